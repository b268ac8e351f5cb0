"""A Box2D world, as seen through the bridge: commands are queued and cross together."""

from __future__ import annotations

import gc
import json
import math
import weakref
from array import array
from itertools import count, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from bee_web.errors import UsageError

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.host.protocol import Host

__all__ = ["GROUND", "STEP", "TOP_SPEED", "Link", "Motion", "Pose", "Stepped", "World", "link_of"]

STEP = 1 / 60
"""Seconds in one step."""

TOP_SPEED = 100_000.0
"""In px/s."""

GROUND = 0
"""The key of a body with no shape, which joints to the world hold on to."""

Pose = tuple[float, float, float]
"""x, y and degrees, in world space."""

_MOST_WORLDS = 128
_SUBSTEPS = 4
_COLUMNS = 9
_SINGLE_READS = 4
"""Bodies whose motion is fetched alone after a step, before all are fetched at once."""

_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


class Motion(NamedTuple):
    """How a dynamic body is moving, in px/s and degrees/s."""

    vx: float = 0.0
    vy: float = 0.0
    spin: float = 0.0
    awake: bool = True

    def plus(self, vx: float, vy: float) -> Motion:
        """After an impulse. Box2D holds the speed to its limit in the same way."""
        vx, vy = self.vx + vx, self.vy + vy
        share = TOP_SPEED / max(math.hypot(vx, vy), TOP_SPEED)
        return Motion(vx * share, vy * share, self.spin)


class Stepped(NamedTuple):
    """What a frame's steps did."""

    touches: list[float]
    """Records for ``Touches.read``."""
    columns: list[list[float]]
    """For the dynamic bodies that moved: key, pose, pose a step ago, cosine and sine."""
    lost: int
    """The key of a body whose numbers overflowed, which spoils the world; 0 for none."""


class Link:
    """One instance of Box2D, and the worlds that are open in it."""

    def __init__(self, run: Callable[[str], bytes]) -> None:
        self.crossings = 0
        self._run = run
        self._keys = count()
        self._open: set[int] = set()
        self._finished: list[int] = []

    def open(self) -> int:
        """Reserve a world."""
        if len(self._open) >= _MOST_WORLDS:
            gc.collect()  # An engine that was dropped frees its world when it is collected.
        if len(self._open) >= _MOST_WORLDS:
            raise UsageError(
                f"Box2D holds at most {_MOST_WORLDS} worlds, and that many engines have "
                "bodies in them. Drop the engines that are no longer in use."
            )
        key = next(self._keys)
        self._open.add(key)
        return key

    def close(self, key: int) -> None:
        """Free a world on the next crossing. Safe from a finalizer, which may run at any time."""
        self._finished.append(key)
        self._open.discard(key)

    def send(self, key: int | None, commands: list[tuple[Any, ...]]) -> array[float]:
        """Cross the bridge."""
        finished = [self._finished.pop() for _ in range(len(self._finished))]
        self.crossings += 1
        return array("d", self._run(_encode([finished, key, commands])))

    def usage(self) -> tuple[int, int]:
        """The number of worlds in Box2D, and the bytes of its heap that are in use."""
        worlds, used = self.send(None, [])
        return int(worlds), int(used)


_links: dict[bool, Link] = {}


def link_of(host: Host) -> Link:
    """The page's Box2D, or without a page, mini-racer's."""
    bridge = host.bridge("physics")
    in_page = bridge is not None
    if in_page not in _links:
        if in_page:
            if not bridge.loaded:
                raise UsageError(
                    "Box2D was not loaded with this game. Put `physics = true` under "
                    "[tool.bee-web] in its pyproject.toml."
                )
            _links[in_page] = Link(lambda text: bridge.run(text).to_bytes())
        else:
            from bee_web.host.box2d import box2d_runner

            _links[in_page] = Link(box2d_runner())
    return _links[in_page]


class World:
    """The commands are those of ``static/bridges/physics/``, in pixels and degrees."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._key = link.open()
        self.close = weakref.finalize(self, link.close, self._key)
        self.restless = True
        """False when a step would change nothing."""
        self._commands: list[tuple[Any, ...]] = [("create", GROUND, "static", (0, 0, 0), False)]
        self._motions: dict[float, Motion] = {}
        self._reads = 0

    def tell(self, *command: object) -> None:
        """Queue a change."""
        self._commands.append(command)
        self.restless = True

    def flush(self) -> None:
        """Send the queued changes."""
        if self._commands:
            self.ask(*self._commands.pop())

    def ask(self, *command: object) -> array[float]:
        """Send the queued changes and a question."""
        commands, self._commands = self._commands, []
        commands.append(command)
        return self._link.send(self._key, commands)

    def step(self, steps: int, forces: list[tuple[int, float, float, float]]) -> Stepped:
        """Run steps, with each force (key, x, y, torque) acting throughout."""
        self._commands.append(("beginSteps",))
        each_step = [*(("force", *force, STEP) for force in forces), ("step", STEP, _SUBSTEPS)]
        self._commands += each_step * steps
        numbers = self.ask("endSteps")
        moved, awake, lost = map(int, numbers[-3:])
        start = len(numbers) - 3 - _COLUMNS * moved
        self.restless = awake > 0
        self._motions.clear()
        self._reads = 0
        edges = [start + column * moved for column in range(_COLUMNS + 1)]
        columns = [numbers[first:last].tolist() for first, last in pairwise(edges)]
        return Stepped(numbers[:start].tolist(), columns, lost)

    def motion_of(self, key: int) -> Motion:
        """A dynamic body's motion. Reading that of every body costs a few crossings in all."""
        if key not in self._motions:
            self._reads += 1
            rows = iter(self.ask("motions", None if self._reads == _SINGLE_READS + 1 else key))
            for body, vx, vy, spin, awake in zip(*[rows] * 5, strict=True):
                self._motions[body] = Motion(vx, vy, spin, bool(awake))
        return self._motions[key]

    def set_motion(self, key: int, motion: Motion) -> None:
        """Give a dynamic body a velocity."""
        self.tell("setVelocity", key, *motion[:3])
        self._motions[key] = motion

    def known_motion(self, key: int) -> Motion | None:
        """Take what was last read of a body's motion, since it is about to change."""
        return self._motions.pop(key, None)

    def expect_motion(self, key: int, motion: Motion) -> None:
        """Record what a queued change will do, so that reading it back needs no crossing."""
        self._motions[key] = motion
