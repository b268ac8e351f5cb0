"""A result that comes later."""

from __future__ import annotations

from types import CoroutineType
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

from bee_web.errors import UsageError, callback, first_of
from bee_web.host import current_host

if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine, Generator

__all__ = ["Future"]

T = TypeVar("T")


class Future(Generic[T]):
    """Something that a coroutine can ``await``. It has nothing to do with ``asyncio``.

    The first ``set_result`` or ``set_error`` settles it, and later ones do nothing.
    """

    __slots__ = ("_done", "_error", "_late", "_listeners", "_result")

    def __init__(self) -> None:
        self._done = False
        self._result: T | None = None
        self._error: BaseException | None = None
        self._listeners: dict[Callable[[Any], object], None] | None = None
        # Seconds between the moment it was due and the frame that settled it.
        self._late = 0.0

    @property
    def done(self) -> bool:
        """Whether it has a result or an error."""
        return self._done

    @property
    def error(self) -> BaseException | None:
        """The error that it ended with, if any."""
        return self._error

    @property
    def result(self) -> T:
        """The result. Reading it raises the error, if it ended with one."""
        if not self._done:
            raise UsageError("There is no result yet: await it, or check `done` first.")
        if self._error is not None:
            raise self._error
        return cast("T", self._result)

    def set_result(self, result: T) -> None:
        """Settle it. Coroutines that await it go on when timers next run."""
        if not self._done:
            self._result = result
            self._settle()

    def set_error(self, error: BaseException) -> None:
        """Settle it so that ``await`` raises ``error``."""
        if not isinstance(error, BaseException):
            raise TypeError(f"set_error needs an exception, not {error!r}.")
        if not self._done:
            self._error = error
            self._settle()

    def when_done(self, call: Callable[[Self], object]) -> None:
        """Call ``call(future)`` as soon as it is settled, or now if it is already.

        An ``async def`` is started on the engine.
        """
        callback(call, "when_done", ("future",))
        if self._done:
            self._tell(call)
        elif self._listeners is None:
            self._listeners = {call: None}
        else:
            self._listeners[call] = None

    def __await__(self) -> Generator[Any, None, T]:
        if not self._done:
            yield self
        return self.result

    def _hand_to(self, coroutine: Coroutine[Any, Any, Any]) -> object:
        """Run a coroutine that awaited this, up to what it awaits next."""
        return coroutine.send(None)

    def _settle(self) -> None:
        self._done = True
        listeners, self._listeners = self._listeners, None
        failure = None
        for call in listeners or ():
            try:
                self._tell(call)
            except Exception as error:  # The others would otherwise wait for ever.
                failure = first_of(failure, error)
        if failure is not None:
            raise failure

    def _tell(self, call: Callable[[Self], object]) -> None:
        result = call(self)
        if isinstance(result, CoroutineType):
            engine = current_host().engine
            if engine is None:
                result.close()
                raise UsageError(
                    f"when_done starts the async {result.__name__} on the engine. Make one first."
                )
            engine._start_if_async(result)
