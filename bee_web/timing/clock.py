"""Game time, and the timers that wait on it."""

from __future__ import annotations

from heapq import heapify, heappop, heappush
from types import CoroutineType
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from bee_web.errors import callback, first_of, non_negative, number

if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine

    from bee_web.timing.tasks import Task

T = TypeVar("T")

SLACK = 1e-9
"""Sixty sums of 1/60 fall just short of a second; this much early still counts as due."""

SOONEST = 2 * SLACK
"""No timer is due at once, so that one which restarts itself cannot hang the frame."""

SHORTEST_INTERVAL = 0.001


class Attachment(Protocol):
    """Something that lives as long as its owner: a timer, an action, a body."""

    def refresh(self) -> None:
        """The owner joined, left, was switched on or off, changed clock or ended."""

    def tick(self, dt: float) -> None:
        """``Entity.tick`` is running the owner by hand."""


class Runner(Protocol):
    """A batch of work that a clock runs in the action phase."""

    def run(self, dt: float) -> None:
        """Advance by ``dt`` seconds."""


class Alarm(Protocol):
    """Something that waits in a clock's heap."""

    def fire(self, due: float) -> None:
        """Its time, ``due``, has come."""


class Clock:
    """One stage's time. Waiting timers sit in a heap and cost nothing until they are due."""

    __slots__ = ("_cancelled", "_pushed", "dt", "now", "real", "runners", "waiting")

    def __init__(self, real: Clock | None = None) -> None:
        self.real = real
        """The same stage's clock of real time, which no pause, time scale or hit stop touches."""
        self.now = 0.0
        self.dt = 0.0
        self.runners: dict[type, Runner] = {}
        self.waiting: list[list[Any]] = []
        """A heap of entries: when each is due, a number to break ties, and the timer."""
        self._pushed = 0
        self._cancelled = 0

    def schedule(self, due: float, timer: Alarm) -> list[Any]:
        """Queue a timer, and return the entry with which to cancel it."""
        self._pushed += 1
        entry = [due, self._pushed, timer]
        heappush(self.waiting, entry)
        return entry

    def cancel(self, entry: list[Any]) -> None:
        """Blank an entry, and sweep the heap once most of it is blank."""
        entry[2] = None
        self._cancelled += 1
        if self._cancelled > 64 + len(self.waiting) // 2:
            self.waiting[:] = [kept for kept in self.waiting if kept[2]]
            heapify(self.waiting)
            self._cancelled = 0

    def fire_due(self) -> None:
        """Run the timers that are due, earliest first."""
        heap, limit = self.waiting, self.now + SLACK
        while heap and heap[0][0] <= limit:
            due, _, timer = heappop(heap)
            if timer is None:
                self._cancelled -= 1
            else:
                timer.fire(due)
        if not self.dt and heap and heap[0][0] <= limit + SOONEST:
            self._fire_wake_ups(limit + SOONEST)

    def _fire_wake_ups(self, limit: float) -> None:
        """Time stands still, but a coroutine whose answer has come need not wait for it."""
        for entry in sorted(each for each in self.waiting if each[0] <= limit):
            if isinstance(timer := entry[2], Sleep) and timer.is_wake_up:
                self.cancel(entry)
                timer.fire(self.now)


class Timer:
    """A call that waits on game time, or on real time. It stops and ends with its owner."""

    __slots__ = ("_call", "_clock", "_entry", "_interval", "_late", "_owner", "_real_time", "_wait")

    def __init__(
        self,
        owner: Timed,
        delay: float,
        call: Callable[[], object],
        interval: float | None = None,
        head_start: float = 0.0,
        real_time: bool = False,
    ) -> None:
        callback(call, "A timer")
        self._interval = None if interval is None else _checked_interval(interval)
        self._call = call
        self._real_time = real_time
        # How long after its moment the last call was made, since calls wait for a frame.
        self._late = 0.0
        self._owner: Timed | None = owner
        self._wait = max(delay, SOONEST) - head_start
        self._clock: Clock | None = None
        self._entry: list[Any] | None = None
        owner._attach(self)

    @property
    def interval(self) -> float | None:
        """Seconds between calls, or None for one call. A call may change it for the next."""
        return self._interval

    @interval.setter
    def interval(self, seconds: float | None) -> None:
        self._interval = None if seconds is None else _checked_interval(seconds)

    @property
    def running(self) -> bool:
        """False once it has finished or been stopped."""
        return self._owner is not None

    @property
    def remaining(self) -> float:
        """Seconds until the next call; 0 once it has ended."""
        if self._clock and self._entry:
            return max(0.0, float(self._entry[0]) - self._clock.now)
        return max(0.0, self._wait) if self._owner is not None else 0.0

    def stop(self) -> None:
        """Make no more calls."""
        if self._owner is not None:
            if self._clock and self._entry:
                self._clock.cancel(self._entry)
            self._owner._detach(self)
            self._owner = self._clock = self._entry = None

    def refresh(self) -> None:
        """Follow the owner to its present clock."""
        owner = self._owner
        if owner is None or owner._ended:
            self.stop()
            return
        clock = owner._clock
        if self._real_time and clock:
            clock = clock.real
        if clock is not self._clock:
            if self._entry and self._clock:
                self._wait = self._entry[0] - self._clock.now
                self._clock.cancel(self._entry)
            self._clock = clock
            self._entry = clock.schedule(clock.now + self._wait, self) if clock else None

    def tick(self, dt: float) -> None:
        """Count down by hand, while no clock does."""
        if self._clock is None:
            self._wait -= dt
            while self._owner is not None and self._wait <= SLACK:
                self._late = -self._wait
                self._run()
                self._wait += self._interval or 0.0

    def fire(self, due: float) -> None:
        """Make the call. Repeats count from ``due``, so they do not drift."""
        clock, self._entry, self._wait = self._clock, None, self._interval or 0.0
        self._late = clock.now - due if clock else 0.0
        try:
            self._run()
        finally:
            if self._interval and clock and clock is self._clock and not self._entry:
                self._entry = clock.schedule(due + self._interval, self)

    def _run(self) -> None:
        owner = self._owner
        repeats = self._interval is not None
        if not repeats:
            self.stop()
        if owner is not None and (result := self._call()) is not None:
            owner._start_if_async(result)
        if repeats and self._interval is None:  # The call has made itself the last.
            self.stop()


def _checked_interval(seconds: float) -> float:
    """With a shorter one, a frame's calls might never catch up with the clock."""
    if number(seconds, "interval") < SHORTEST_INTERVAL:
        raise ValueError(
            f"interval must be at least {SHORTEST_INTERVAL} seconds, not {seconds!r}. "
            "For every frame, use update(dt)."
        )
    return seconds


class Sleep(Timer):
    """The one timer of a coroutine, which is wound again for each of its waits.

    Its task passes ``refresh`` on. It is attached itself only while it has no clock, for ``tick``.
    """

    __slots__ = ("is_wake_up",)

    def __init__(self, resume: Callable[[], object]) -> None:
        self._interval = self._owner = self._clock = self._entry = None
        self._call, self._real_time, self._late = resume, False, 0.0
        self.is_wake_up = False
        """Whether it waits only for its clock's next frame, even one in which no time passes."""

    def wind(self, owner: Timed, seconds: float, real_time: bool, is_wake_up: bool) -> None:
        """Begin a wait, which is under way already if ``seconds`` is negative."""
        clock = owner._clock
        if real_time and clock:
            clock = clock.real
        self._owner, self._clock, self._wait = owner, clock, seconds
        self._real_time, self.is_wake_up = real_time, is_wake_up
        if clock:
            self._entry = clock.schedule(clock.now + seconds, self)
        else:
            owner._attach(self)

    def refresh(self) -> None:
        """Follow the owner to its present clock."""
        super().refresh()
        if (owner := self._owner) is not None:
            if self._clock:
                owner._detach(self)
            elif self not in (owner._attachments or ()):
                owner._attach(self)

    def tick(self, dt: float) -> None:
        """Count down by hand. The next wait begins to count with the next tick."""
        if self._clock is None and self._owner is not None:
            self._wait -= dt
            if self._wait <= SLACK:
                self._late = -self._wait
                self._run()

    def fire(self, due: float) -> None:
        """Resume the coroutine."""
        if (clock := self._clock) is not None:
            self._owner = self._clock = self._entry = None
            self._late = clock.now - due
            self._call()


class Timed:
    """What entities, scenes and the engine share: things that last as long as they do."""

    __slots__ = ("_attachments", "_clock", "_ended")

    _attachments: dict[Attachment, None] | None
    _clock: Clock | None
    """The clock that the owner runs on now; None while it is out of the game or inactive."""
    _ended: bool

    def __init__(self) -> None:
        self._attachments = self._clock = None
        self._ended = False

    def after(self, delay: float, call: Callable[[], object], *, real_time: bool = False) -> Timer:
        """Call ``call()`` once, ``delay`` seconds of game time from now.

        With ``real_time``, the seconds pass whatever the pause, the time scale and a hit stop.
        """
        return Timer(self, non_negative(delay, "delay"), call, real_time=real_time)

    def every(
        self, interval: float, call: Callable[[], object], *, real_time: bool = False
    ) -> Timer:
        """Call ``call()`` every ``interval`` seconds (0.001 or more) of game time, or real time."""
        return Timer(self, number(interval, "interval"), call, interval, real_time=real_time)

    def start(self, coroutine: Coroutine[Any, Any, T]) -> Task[T]:
        """Run a coroutine on game time: at once up to its first ``await``, then frame by frame.

        It pauses with its owner, and ends with it.
        """
        from bee_web.timing.tasks import Task

        return Task(self, coroutine)

    def _invoke(self, call: Callable[..., object], *arguments: object) -> object:
        """Call a game's callback. One that gives a coroutine is started, and gives its task."""
        result = call(*arguments)
        return None if result is None else self._start_if_async(result)

    def _start_if_async(self, result: object) -> object:
        # By the class, as a game may well keep a `start` of its own on an entity.
        return Timed.start(self, result) if isinstance(result, CoroutineType) else result

    def _attach(self, attachment: Attachment) -> None:
        if self._attachments is None:
            self._attachments = {}
        self._attachments[attachment] = None
        attachment.refresh()

    def _detach(self, attachment: Attachment) -> None:
        if self._attachments:
            self._attachments.pop(attachment, None)

    def _refresh_attachments(self) -> None:
        failure = None
        for attachment in tuple(self._attachments or ()):
            try:
                attachment.refresh()
            except Exception as error:
                failure = first_of(failure, error)
        if failure is not None:
            raise failure
