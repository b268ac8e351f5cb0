"""What the commands that serve a page share."""

from __future__ import annotations

import argparse
import threading
import webbrowser
from collections.abc import Callable

from bee_web.bundle import BuildError
from bee_web.cli.server import SiteServer

__all__ = ["add_server_options", "append_to_page", "serve_until_interrupted"]


def append_to_page(page: bytes, html: bytes) -> bytes:
    """``page`` with ``html`` at the end of its body."""
    return page.replace(b"</body>", html + b"</body>")


def add_server_options(parser: argparse.ArgumentParser, first_port: int = 8000) -> None:
    """Add the options that ``serve_until_interrupted`` reads."""
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets your phone in (default: this machine only)",
    )
    parser.add_argument("--port", type=int, help=f"default: the first free one from {first_port}")
    parser.set_defaults(usual_ports=range(first_port, first_port + 20))
    parser.add_argument("--no-open", action="store_true", help="do not open a browser")


def serve_until_interrupted(
    start: Callable[[str, int], SiteServer], options: argparse.Namespace
) -> None:
    """Start a server with ``start(host, port)``, say where it is, open it, and wait for Ctrl+C."""
    # Saves belong to an address, so the port is the same from one day to the next if it can be.
    *preferred, last = (*options.usual_ports, 0) if options.port is None else (options.port,)
    for port in preferred:
        try:
            server = start(options.host, port)
            break
        except BuildError:
            continue
    else:
        server = start(options.host, last)
    print(f"Serving at {server.url} (Ctrl+C stops)", flush=True)
    if not options.no_open:
        threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
    server.wait()
