"""Serves a site from memory. It never reads the disk, so it can give away nothing else."""

from __future__ import annotations

import ipaddress
import json
import posixpath
import re
import socket
import socketserver
import sys
import threading
import time
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import unquote, urlsplit

from bee_web.bundle import BuildError

__all__ = ["RequestError", "SiteServer", "content_type"]

_MAX_REQUEST_BYTES = 128 * 2**20

# Not the mimetypes module: on Windows it reads the registry, which is often wrong about .js.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


def content_type(path: str) -> str:
    """The media type to serve ``path`` as."""
    return _TYPES.get(posixpath.splitext(path)[1], "application/octet-stream")


class RequestError(Exception):
    """A page has asked for something that cannot be done. It is sent the message."""


class SiteServer:
    """Serves ``site``, files by path, from a thread until it is closed. Port 0 is any free one."""

    def __init__(self, site: Mapping[str, bytes], host: str = "127.0.0.1", port: int = 0) -> None:
        self.site = site
        """May be replaced or changed at any time."""
        self.requests: list[str] = []
        """The paths most recently asked for."""
        try:
            self._server = _Server((host, port), self)
        except (OSError, OverflowError) as error:
            cause = str(error).removesuffix(".")
            raise BuildError(
                f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
            ) from error
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        self.url = (
            f"http://{f'[{shown}]' if ':' in shown else shown}:{self._server.server_address[1]}/"
        )
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def find(self, path: str) -> bytes | None:
        """The content at ``path``, which has no leading slash."""
        return self.site.get(path)

    def answer(self, path: str, request: Any, *, is_local: bool) -> object:
        """Reply to a POST, in JSON values. ``is_local`` if the page is on this machine."""
        raise RequestError(f"There is nothing to ask at {path}.")

    def wait(self) -> None:
        """Serve until the user presses Ctrl+C."""
        try:
            while True:
                time.sleep(3600)
        except KeyboardInterrupt:
            self.close()

    def close(self) -> None:
        """Stop serving."""
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128
    allow_reuse_address = sys.platform != "win32"  # There it would share a port that is in use.

    def __init__(self, address: tuple[str, int], owner: SiteServer) -> None:
        self.owner = owner
        self.address_family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
        super().__init__(address, _Handler)

    def server_bind(self) -> None:
        # HTTPServer would look up this machine's name, which can take seconds.
        socketserver.TCPServer.server_bind(self)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A tab was closed or reloaded.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        self.wfile.write(self._send_head())

    def do_HEAD(self) -> None:
        self._send_head()

    def do_POST(self) -> None:
        # A browser lets no other site's page send a header of our own.
        if not self._is_meant_for_us() or "X-Bee-Web" not in self.headers:
            self.send_error(HTTPStatus.FORBIDDEN)
            return
        size = self.headers.get("Content-Length", "")
        if not (size.isdecimal() and len(size) < 12 and int(size) <= _MAX_REQUEST_BYTES):
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            return
        is_local = self.client_address[0] == self.connection.getsockname()[0]
        try:
            request = json.loads(self.rfile.read(int(size)))
            answer = self.server.owner.answer(self.path[1:], request, is_local=is_local)
            status, reply = HTTPStatus.OK, json.dumps(answer).encode()
        except (RequestError, ValueError, TypeError, KeyError, RecursionError) as error:
            status, reply = HTTPStatus.BAD_REQUEST, str(error).encode(errors="replace")
        self.send_response(status)
        self.send_header("Content-Type", content_type(".txt"))
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not news."""

    def _send_head(self) -> bytes:
        if not self._is_meant_for_us():
            self.send_error(HTTPStatus.FORBIDDEN, "Use localhost as the host name")
            return b""
        path = unquote(self.path.partition("?")[0]).removeprefix("/")
        if not path or path.endswith("/"):
            path += "index.html"
        owner = self.server.owner
        owner.requests.append(path)
        del owner.requests[:-1000]
        content = owner.find(path)
        if content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        part = _requested_range(self.headers.get("Range", ""), len(content))
        self.send_response(HTTPStatus.PARTIAL_CONTENT if part else HTTPStatus.OK)
        if part:
            self.send_header("Content-Range", f"bytes {part.start}-{part[-1]}/{len(content)}")
            content = content[part.start : part.stop]
        is_hashed = re.search(r"[0-9a-f]{16}", path)
        self.send_header("Cache-Control", "max-age=31536000" if is_hashed else "no-cache")
        self.send_header("Content-Type", content_type(path))
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Accept-Ranges", "bytes")
        self.end_headers()
        return content

    def _is_meant_for_us(self) -> bool:
        """Another site could point its own name at loopback, and read the game through it."""
        if not ipaddress.ip_address(self.server.socket.getsockname()[0]).is_loopback:
            return True
        try:
            name = urlsplit(f"//{self.headers.get('Host', 'localhost')}").hostname or ""
            return f".{name}".endswith(".localhost") or ipaddress.ip_address(name).is_loopback
        except ValueError:
            return False


def _requested_range(header: str, size: int) -> range:
    """Browsers seek in music by ranges. An empty range stands for the whole file."""
    match = re.fullmatch(r"bytes=(\d{1,18})-(\d{0,18})", header)
    return range(int(match[1]), min(int(match[2] or size) + 1, size)) if match else range(0)
