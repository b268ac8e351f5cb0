"""Stands in for every server that a game calls. A browser is sent this file's text."""

from __future__ import annotations

import re
from base64 import b64decode, b64encode
from json import dumps, loads
from typing import TYPE_CHECKING, Any, NamedTuple

from bee_web.errors import UsageError

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

__all__ = ["Request", "SocketServer", "Web"]

Order = dict[str, Any]
"""What ``bee_web.web.network.Network`` tells the page to do."""


class Request(NamedTuple):
    """A request that the game made."""

    method: str
    url: str
    headers: dict[str, str]
    content: bytes

    def json(self) -> Any:
        """The body, read as JSON."""
        return loads(self.content)


class _Rule(NamedTuple):
    urls: re.Pattern[str]
    methods: tuple[str, ...] | None
    """None for any. A WebSocket's is ``_SOCKET``."""
    answer: Callable[[Order], object]

    def matches(self, order: Order) -> bool:
        method = order.get("method", _SOCKET)
        return bool(self.urls.fullmatch(order["url"])) and method in (self.methods or (method,))


_SOCKET = "WebSocket"
_HTTP_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")


class Web:
    """``game.web``. Nothing leaves the machine, and a request waits until a rule answers it.

    A rule answers the waiting and the later calls whose whole address matches ``url``, in which
    ``*`` stands for any text. The newest rule that matches is used.
    """

    def __init__(self, host: Any) -> None:
        self._host = host
        self._requests: list[Request] = []
        self._rules: list[_Rule] = []
        self._waiting: dict[int, list[Order]] = {}
        """By id: the order that began it, then what the game has sent on it."""
        self._routes: dict[int, Callable[[Order], object]] = {}
        self._page_bridge = host.bridge
        host.bridge = lambda name: self if name == "web" else self._page_bridge(name)

    @property
    def requests(self) -> tuple[Request, ...]:
        """Every ``fetch`` so far, oldest first."""
        return tuple(self._requests)

    def reply(
        self,
        url: str,
        *,
        json: object = None,
        data: str | bytes = b"",
        status: int = 200,
        headers: Mapping[str, str] | None = None,
        method: str | None = None,
    ) -> None:
        """Answer requests in the next frame, with ``json`` or ``data`` as the body."""
        named = {name.lower(): value for name, value in (headers or {}).items()}
        if json is not None:
            data = dumps(json)
            named.setdefault("content-type", "application/json")
        body = _as_base64(data.encode() if isinstance(data, str) else data, "json=")
        fields = {"status": status, "headers": named, "body": body}
        methods = _HTTP_METHODS if method is None else (method.upper(),)
        self._add_rule(url, methods, lambda order: self._post(order["id"], "response", **fields))

    def refuse(self, url: str = "*") -> None:
        """Fail requests and WebSockets, as being offline does."""
        self._add_rule(url, None, lambda order: self._post(order["id"], "failed"))

    def drop(self, url: str) -> None:
        """Break off the replies to requests."""
        self._add_rule(url, _HTTP_METHODS, lambda order: self._post(order["id"], "dropped"))

    def accept(self, url: str) -> SocketServer:
        """Let WebSockets open, and give the server's end of them."""
        server = SocketServer(self._post)

        def connect(order: Order) -> None:
            self._routes[order["id"]] = server._hear
            server._hear(order)

        self._add_rule(url, (_SOCKET,), connect)
        return server

    def run(self, text: str) -> None:
        """Take an order from the game, as the page's bridge would."""
        order = loads(text)
        number, kind = order["id"], order["order"]
        if kind == "fetch":
            content = b64decode(order["body"] or "")
            self._requests.append(Request(order["method"], order["url"], order["headers"], content))
        if kind in ("fetch", "open"):
            self._waiting[number] = [order]
            self._answer(number)
        elif number in self._waiting:
            self._waiting[number].append(order)
        elif number in self._routes:
            self._routes[number](order)
        if kind == "end":
            self._waiting.pop(number, None)
            self._routes.pop(number, None)

    @property
    def _has_real_calls(self) -> bool:
        return self._forward in self._routes.values()

    def _allow(self, url: str) -> None:
        self._add_rule(url, None, self._forward)

    def _forward(self, order: Order) -> None:
        self._routes[order["id"]] = self._forward
        self._page_bridge("web").run(dumps(order))

    def _add_rule(
        self, url: str, methods: tuple[str, ...] | None, answer: Callable[[Order], object]
    ) -> None:
        self._rules.insert(0, _Rule(url_pattern(url), methods, answer))
        for number in tuple(self._waiting):
            self._answer(number)

    def _answer(self, number: int) -> None:
        first, *later = self._waiting[number]
        if rule := next((rule for rule in self._rules if rule.matches(first)), None):
            del self._waiting[number]
            rule.answer(first)
            for order in later if number in self._routes else ():
                self._routes[number](order)

    def _post(self, number: int, kind: str, **fields: object) -> None:
        self._host.post({"type": "web", "id": number, "kind": kind, **fields})


class SocketServer:
    """The server's end of the WebSockets that one ``web.accept`` let open."""

    def __init__(self, post: Callable[..., None]) -> None:
        self._post = post
        self._open: list[int] = []
        self._received: list[str | bytes] = []

    @property
    def connections(self) -> int:
        """How many are open."""
        return len(self._open)

    @property
    def received(self) -> tuple[str | bytes, ...]:
        """What the game has sent, oldest first."""
        return tuple(self._received)

    def send(self, message: str | bytes) -> None:
        """Send text or bytes to each open socket, for the next frame."""
        if isinstance(message, str):
            self._tell_all("message", text=message)
        else:
            self._tell_all("message", bytes=_as_base64(message, "send_json"))

    def send_json(self, value: object) -> None:
        """Send JSON values as text."""
        self.send(dumps(value))

    def close(self, code: int = 1000, reason: str = "") -> None:
        """Close each open socket."""
        self._tell_all("close", code=code, reason=reason)
        self._open.clear()

    def drop(self) -> None:
        """Cut each connection with no goodbye, as a lost signal does."""
        self.close(1006)

    def _tell_all(self, kind: str, **fields: object) -> None:
        if not self._open:
            raise UsageError("The game has no open WebSocket to this server.")
        for number in self._open:
            self._post(number, kind, **fields)

    def _hear(self, order: Order) -> None:
        number, kind = order["id"], order["order"]
        if kind == "open":
            self._open.append(number)
            self._post(number, "open", protocol=next(iter(order["protocols"]), ""))
        elif kind == "send" and number in self._open:
            self._received.append(order["text"] if "text" in order else b64decode(order["bytes"]))
        elif kind == "end" and number in self._open:
            self._open.remove(number)


def _as_base64(content: bytes, instead: str) -> str:
    if not isinstance(content, bytes | bytearray | memoryview):
        raise TypeError(
            f"A server sends text or bytes, not {content!r:.60}. Use {instead} for that."
        )
    return b64encode(content).decode()


def url_pattern(url: str) -> re.Pattern[str]:
    """Only ``*`` is special, since ``?`` and brackets are parts of addresses."""
    if not isinstance(url, str):
        raise TypeError(f"Expected an address such as 'https://example.com/*', not {url!r}.")
    return re.compile(".*".join(map(re.escape, url.split("*"))))
