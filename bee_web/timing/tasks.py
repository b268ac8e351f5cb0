"""Coroutines on game time."""

from __future__ import annotations

import sys
from types import CoroutineType, coroutine
from typing import TYPE_CHECKING, Any, TypeVar

from bee_web.errors import LARGEST, UsageError, callback, non_negative
from bee_web.host import current_host
from bee_web.timing.clock import SHORTEST_INTERVAL, SOONEST, Sleep
from bee_web.timing.future import Future

if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine, Generator

    from bee_web.timing.clock import Timed

__all__ = ["Task", "wait", "wait_until"]

T = TypeVar("T")
_FOREIGN = (
    "A game's coroutine runs on game time, and cannot await asyncio's functions. "
    "Write `await bee.wait(seconds)` for asyncio.sleep and self.start(...) for create_task. "
    "For anything else, await a bee.Future that its callback settles."
)

resumed: list[Task[Any]] = []
"""Ends with the task that its timer is running now. As a class attribute, each write of it would
make Python forget its cached look-ups on every task."""


class Task(Future[T]):
    """A running coroutine. Awaiting it gives what it returns, or None if it was stopped."""

    __slots__ = ("_awaited", "_carries_time", "_coroutine", "_owner", "_stepping", "_timer")

    def __init__(self, owner: Timed, body: Coroutine[Any, Any, T]) -> None:
        if not isinstance(body, CoroutineType):
            name = getattr(body, "__name__", "my_coroutine")
            raise TypeError(
                f"start needs the result of calling an `async def`, not {body!r}. "
                f"Write: start({name}())"
            )
        if body.cr_frame is None or body.cr_running or body.cr_suspended:
            raise UsageError(f"A coroutine runs once. Call {body.__name__}() again for a new one.")
        Future.__init__(self)
        self._owner = owner
        self._coroutine = body
        self._timer = Sleep(self._resume)
        # Whether the time lost in waiting for a frame is carried into what comes next.
        self._carries_time = False
        self._awaited: Future[Any] | None = None
        self._stepping = False
        self._late = resumed[-1]._late if resumed else 0.0
        owner._attach(self)
        if not self._done:
            self._step()

    @property
    def running(self) -> bool:
        """False once it has returned, failed or been stopped."""
        return not self._done

    def stop(self) -> None:
        """End it at the ``await`` where it waits. Its ``finally`` blocks run."""
        if self._done:
            return
        self._timer.stop()
        awaited = self._awaited
        if awaited is not None and awaited._listeners:
            awaited._listeners.pop(self._wake, None)
        if isinstance(awaited, Task) and awaited._error is not None:
            # It was about to receive this error, which nobody else will now see.
            sys.excepthook(type(awaited._error), awaited._error, awaited._error.__traceback__)
        self._late = 0.0
        try:
            self._settle()
        finally:
            if not self._stepping:
                self._close()

    def refresh(self) -> None:
        """End with the owner, or else follow it to its present clock."""
        if self._owner._ended:
            self.stop()
        else:
            self._timer.refresh()

    def tick(self, dt: float) -> None:
        """Nothing: its timer is ticked."""

    def _close(self) -> None:
        try:
            self._coroutine.close()
        except RuntimeError as error:
            if "ignored GeneratorExit" not in str(error):
                raise
            raise UsageError(
                f"{self._coroutine.__qualname__} was stopped, as by the end of its entity or "
                "scene, so it cannot await in a `finally` block. Start what must outlast it on "
                "the engine."
            ) from None

    def _settle(self) -> None:
        # Its timer lets go of it, so that it is freed without waiting for a collection.
        self._awaited, self._timer._call = None, _nothing
        self._owner._detach(self)
        super()._settle()

    def _step(self) -> None:
        settled, body = self._awaited, self._coroutine
        self._awaited, self._stepping = None, True
        try:
            awaited = body.send(None) if settled is None else settled._hand_to(body)
            while not isinstance(awaited, _AWAITABLE):
                awaited = self._take_foreign(awaited)
        except StopIteration as returned:
            self.set_result(returned.value)
        except BaseException as error:
            self._fail(error)
        else:
            self._wait_for(awaited)
        finally:
            self._stepping = False

    def _take_foreign(self, awaited: object) -> object:
        """Follow a promise. Anything else is refused, at the ``await`` that it came from."""
        from bee_web.timing.promises import is_promise

        engine = current_host().engine
        if engine is not None and is_promise(awaited, self._coroutine):
            return engine._promises.follow(awaited)
        return self._coroutine.throw(UsageError(_FOREIGN))

    def _fail(self, error: BaseException) -> None:
        if type(error) is RuntimeError and "no running event loop" in str(error):
            error = UsageError(_FOREIGN).with_traceback(error.__traceback__)
        is_awaited = any(
            isinstance(getattr(call, "__self__", None), Task) for call in self._listeners or ()
        )
        self.set_error(error)
        if not is_awaited or not isinstance(error, Exception):
            raise error

    def _wait_for(self, awaited: Future[Any] | _Seconds) -> None:
        if self._done:
            self._close()
        elif isinstance(awaited, _Seconds):
            is_real = type(awaited) is _RealSeconds
            self._carries_time = not is_real and awaited >= SHORTEST_INTERVAL
            if self._carries_time:
                seconds = awaited - self._late
            else:
                seconds = max(awaited, SOONEST) if is_real else SOONEST
            self._timer.wind(self._owner, seconds, is_real, False)
        else:
            self._awaited = awaited
            awaited.when_done(self._wake)

    def _wake(self, awaited: Future[Any]) -> None:
        if not self._done:
            self._carries_time = True
            self._timer.wind(self._owner, SOONEST, False, True)

    def _resume(self) -> None:
        late = self._timer._late if self._carries_time else 0.0
        if self._awaited is not None:
            late += SOONEST
            # At most a frame's worth, or steps shorter than a frame would run up a debt.
            late += min(self._awaited._late, late)
        self._late = late
        resumed.append(self)
        try:
            self._step()
        finally:
            resumed.pop()


def _nothing() -> None:
    pass


class _Seconds(float):
    """What a coroutine yields in order to wait."""

    __slots__ = ()

    def __repr__(self) -> str:
        # asyncio quotes this when it is handed one.
        return "<bee.wait works only in a coroutine begun with self.start(...), not in asyncio>"


class _RealSeconds(_Seconds):
    __slots__ = ()


_AWAITABLE = (_Seconds, Future)


@coroutine
def sleep(seconds: float, real_time: bool = False) -> Generator[_Seconds, None, None]:
    """Hand the task back to its clock."""
    yield _RealSeconds(seconds) if real_time else _Seconds(seconds)


async def wait(seconds: float = 0, *, real_time: bool = False) -> None:
    """Go on after ``seconds`` of game or real time. With none, or under 0.001, next frame."""
    if type(seconds) is not float or not 0.0 <= seconds <= LARGEST:
        seconds = non_negative(seconds, "seconds")
    await sleep(seconds, real_time)


async def wait_until(condition: Callable[[], object]) -> None:
    """Go on once ``condition()`` is true. It is asked now, and then once a frame."""
    callback(condition, "wait_until")
    while not (answer := condition()):
        await sleep(0.0)
    if isinstance(answer, CoroutineType):  # It would count as true at once.
        answer.close()
        raise TypeError(
            f"wait_until needs a plain function, but {answer.__name__} is async. Await it directly."
        )
