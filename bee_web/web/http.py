"""``bee.fetch``."""

from __future__ import annotations

import re
from base64 import b64decode
from collections.abc import Mapping
from json import loads
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from bee_web.errors import choice, positive
from bee_web.timing.future import Future
from bee_web.web.errors import ConnectionFailed, ConnectionLost, StatusError, WebError, WebTimeout
from bee_web.web.network import (
    LIMIT,
    as_base64,
    checked_bytes,
    checked_url,
    current_network,
    json_text,
    shown,
)

if TYPE_CHECKING:
    from bee_web.host import Event

_METHODS = ("get", "post", "put", "patch", "delete", "head", "options")
_HEADER_NAME = re.compile(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+")
_HEADER_VALUE = re.compile(r"[\t -~\x80-\xff]*")
_FAILURES: dict[str, tuple[type[WebError], str]] = {
    "failed": (
        ConnectionFailed,
        "got no answer. The player is offline, the server is down, or it does not allow this "
        "page to call it (CORS); browsers do not say which",
    ),
    "dropped": (ConnectionLost, "lost its connection part of the way through the reply"),
    "overflow": (WebError, f"got a reply that is over {LIMIT}"),
}


class Response:
    """A server's whole reply to ``fetch``."""

    def __init__(self, url: str, status: int, headers: dict[str, str], content: bytes) -> None:
        self.url = url
        """The address that was asked for."""
        self.status = status
        """The HTTP status, such as 200."""
        self.headers = headers
        """The headers that the browser lets a page see, by their names in lower case."""
        self.content = content
        """The body."""

    def __repr__(self) -> str:
        return f"<Response {self.status} from {shown(self.url)}>"

    @property
    def text(self) -> str:
        """The body, read as UTF-8."""
        return self.content.decode("utf-8-sig", "replace")

    def json(self) -> Any:
        """The body, read as JSON. Anything else, such as a login page, is a ``WebError``."""
        return parsed_json(self.text, f"The reply from {shown(self.url)}")


def fetch(
    url: str,
    *,
    method: str | None = None,
    json: object = None,
    data: str | bytes | None = None,
    params: Mapping[str, object] | None = None,
    headers: Mapping[str, str] | None = None,
    timeout: float = 10,
) -> Future[Response]:
    """Send a request now. Awaiting the result gives the ``Response``, or raises a ``WebError``.

    The body is ``json`` or ``data``, and with one the ``method`` is POST unless it is given.
    ``params`` are escaped and added to the address. ``timeout`` is in seconds of real time.
    """
    url = _with_params(checked_url(url, ("https", "http")), params)
    headers = _checked_headers(headers or {})
    if json is not None:
        if data is not None:
            raise TypeError("A request has one body. Give json= or data=, not both.")
        data = json_text(json)
        headers.setdefault("content-type", "application/json")
    elif isinstance(data, str):
        headers.setdefault("content-type", "text/plain;charset=UTF-8")
    body = None if data is None else as_base64(checked_bytes(data, "The body"))
    method = choice(method or ("get" if body is None else "post"), "method", _METHODS).upper()
    if body is not None and method in ("GET", "HEAD"):
        raise ValueError(f"A {method} request has no body. Use params=, or method='POST'.")
    return _Request(url, method, headers, body, positive(timeout, "timeout"))


def parsed_json(text: str | bytes, subject: str) -> Any:
    """What a server sent as JSON. It is not the game's fault if it is something else."""
    try:
        return loads(text)
    except (ValueError, RecursionError) as error:
        raise WebError(f"{subject} is not JSON: {error}") from None


class _Request(Future[Response]):
    def __init__(
        self, url: str, method: str, headers: dict[str, str], body: str | None, timeout: float
    ) -> None:
        super().__init__()
        self._url = url
        self._subject = f"{method} {shown(url)}"
        network = current_network()
        number = network.begin(
            "fetch", self._on_event, url=url, method=method, headers=headers, body=body
        )
        late = WebTimeout(f"{self._subject} got no whole reply within {timeout:g} s.")
        timer = network.engine.after(timeout, lambda: self.set_error(late), real_time=True)
        self.when_done(lambda _: timer.stop())
        self.when_done(lambda _: network.end(number))

    def _on_event(self, event: Event) -> None:
        if event["kind"] != "response":
            error, cause = _FAILURES.get(event["kind"], _FAILURES["failed"])
            self.set_error(error(f"{self._subject} {cause}."))
            return
        content = b64decode(event.get("body", ""))
        response = Response(self._url, event.get("status", 200), event.get("headers", {}), content)
        if response.status < 400:
            self.set_result(response)
        else:
            message = f"{self._subject} was answered with status {response.status}."
            self.set_error(StatusError(message, response))


def _with_params(url: str, params: Mapping[str, object] | None) -> str:
    if not params:
        return url
    if isinstance(params, str | bytes):
        raise TypeError(f"params must be a dict such as {{'top': 3}}, not {type(params).__name__}.")
    pairs = params.items() if isinstance(params, Mapping) else params
    given = [(name, value) for name, value in pairs if value is not None]
    if not given:
        return url
    address = url.partition("#")[0]
    return f"{address}{'&' if '?' in address else '?'}{urlencode(given, doseq=True)}"


def _checked_headers(headers: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(headers, Mapping):
        raise TypeError(f"headers must be a dict of text, not {type(headers).__name__}.")
    for name, value in headers.items():
        if not (isinstance(name, str) and _HEADER_NAME.fullmatch(name)):
            raise ValueError(f"{name!r} cannot be the name of a header.")
        if not (isinstance(value, str) and _HEADER_VALUE.fullmatch(value)):
            raise ValueError(f"The header {name!r} must be one line of Latin-1 text.")
    return {name.lower(): value for name, value in headers.items()}
