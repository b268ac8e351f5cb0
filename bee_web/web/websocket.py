"""``bee.WebSocket``."""

from __future__ import annotations

from base64 import b64decode
from collections import deque
from typing import TYPE_CHECKING, Any, Self

from bee_web.errors import positive
from bee_web.timing.future import Future
from bee_web.web.errors import ConnectionFailed, ConnectionLost, WebError, WebTimeout
from bee_web.web.http import parsed_json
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
    from collections.abc import Generator, Sequence

    from bee_web.host import Event

# Close codes, from RFC 6455, section 7.4.
_NORMAL, _GOING_AWAY, _NO_CODE, _DROPPED = 1000, 1001, 1005, 1006
_OWN_CODES = range(3000, 5000)
_LONGEST_REASON = 123


class WebSocket:
    """A connection to a server, which it starts to make at once. ``await`` it until it is open.

    It lasts until either side closes it, or to the end of an ``async with``. ``async for`` gives
    its messages. ``timeout`` is the seconds of real time that opening may take.
    """

    def __init__(self, url: str, *, protocols: Sequence[str] = (), timeout: float = 10) -> None:
        self.url = checked_url(url, ("wss", "ws"))
        """The address that was asked for."""
        self.protocol = ""
        """The one of ``protocols`` that the server chose."""
        self.close_code: int | None = None
        """The code that it closed with, such as 1000, or 1006 if it dropped. None until then."""
        self.close_reason = ""
        """The words that it was closed with."""
        timeout = positive(timeout, "timeout")
        protocols = [protocols] if isinstance(protocols, str) else list(map(str, protocols))
        self._subject = f"The WebSocket to {shown(self.url)}"
        self._opened: Future[Any] = Future()
        self._inbox: deque[str | bytes] = deque()
        self._news: Future[None] = Future()
        self._ending: WebError | None = None
        self._network = current_network()
        self._id = self._network.begin("open", self._on_event, url=self.url, protocols=protocols)
        late = WebTimeout(f"{self._subject} did not open within {timeout:g} s.")
        timer = self._network.engine.after(timeout, lambda: self._end(late), real_time=True)
        self._opened.when_done(lambda _: timer.stop())

    def __repr__(self) -> str:
        state = "open" if self.connected else "closed" if self._ending else "connecting"
        return f"<WebSocket {shown(self.url)} {state}>"

    def __await__(self) -> Generator[Any, None, Self]:
        return self._opened.__await__()

    async def __aenter__(self) -> Self:
        try:
            return await self
        except GeneratorExit:  # Its coroutine was stopped, and __aexit__ will not be called.
            self.close()
            raise

    async def __aexit__(self, *_: object) -> None:
        self.close()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> str | bytes:
        try:
            return await self.receive()
        except ConnectionLost:
            if self.close_code in (_NORMAL, _GOING_AWAY, _NO_CODE):
                raise StopAsyncIteration from None
            raise

    @property
    def connected(self) -> bool:
        """Whether it is open."""
        return self._opened.done and self._ending is None

    def send(self, message: str | bytes) -> None:
        """Send text or bytes: now, or once it is open. Raises a ``WebError`` if it has ended."""
        content = checked_bytes(message, "A message")
        self._raise_if_ended()
        if isinstance(message, str):
            self._network.order("send", self._id, text=message)
        else:
            self._network.order("send", self._id, bytes=as_base64(content))

    def send_json(self, value: object) -> None:
        """Send JSON values as text."""
        self.send(json_text(value))

    async def receive(self, timeout: float | None = None) -> str | bytes:
        """The next message. Once it has ended and all have been read, raises a ``WebError``.

        After ``timeout`` seconds of real time it raises ``WebTimeout``, and stays open.
        """
        timer, engine = None, self._network.engine
        if timeout is not None:
            timer = engine.after(positive(timeout, "timeout"), self._wake, real_time=True)
        try:
            while not self._inbox:
                self._raise_if_ended()
                if timer is not None and not timer.running:
                    raise WebTimeout(f"{self._subject} got no message within {timeout:g} s.")
                await self._news
        finally:
            if timer is not None:
                timer.stop()
        return self._take(1)[0]

    async def receive_json(self, timeout: float | None = None) -> Any:
        """The next message, read as JSON."""
        return parsed_json(await self.receive(timeout), f"A message from {shown(self.url)}")

    def poll(self) -> list[str | bytes]:
        """Take the messages that have arrived, without waiting, as an ``update`` needs to."""
        return self._take(len(self._inbox))

    def close(self, code: int = _NORMAL, reason: str = "") -> None:
        """End it, after what was sent while it was open. ``code`` is 1000, or from 3000 to 4999."""
        if not isinstance(code, int) or (code != _NORMAL and code not in _OWN_CODES):
            raise ValueError(f"code must be 1000, or from 3000 to 4999, not {code!r}.")
        if not isinstance(reason, str) or len(reason.encode()) > _LONGEST_REASON:
            raise ValueError(f"reason must be text of at most {_LONGEST_REASON} bytes.")
        self._network.end(self._id, code=code, reason=reason)
        self._end(ConnectionLost(f"{self._subject} was closed by the game."), code, reason)

    def _take(self, count: int) -> list[str | bytes]:
        if count:
            self._network.order("read", self._id, count=count)
        return [self._inbox.popleft() for _ in range(count)]

    def _raise_if_ended(self) -> None:
        if self._ending is not None:
            # Raised again in every frame, its traceback would grow without end.
            raise self._ending.with_traceback(None)

    def _on_event(self, event: Event) -> None:
        kind = event["kind"]
        if kind == "open":
            self.protocol = event.get("protocol", "")
            self._opened.set_result(self)
        elif kind == "message":
            self._inbox.append(event["text"] if "text" in event else b64decode(event["bytes"]))
            self._wake()
        elif kind == "overflow":
            cause = f"its messages that were unread or unsent passed {LIMIT}"
            self._end(ConnectionLost(f"{self._subject} was closed, since {cause}."))
        elif not self._opened.done:
            cause = "The player is offline, or the server is down or refused"
            self._end(ConnectionFailed(f"{self._subject} could not be opened. {cause}."))
        else:
            code, reason = event.get("code", _DROPPED), event.get("reason", "")
            how = "dropped" if code == _DROPPED else f"was closed by the server with code {code}"
            self._end(ConnectionLost(f"{self._subject} {how}."), code, reason)

    def _end(self, error: WebError, code: int = _DROPPED, reason: str = "") -> None:
        if self._ending is None:
            self._ending, self.close_code, self.close_reason = error, code, reason
            self._network.end(self._id)
            self._opened.set_error(error)
            self._wake()

    def _wake(self) -> None:
        news, self._news = self._news, Future()
        news.set_result(None)
