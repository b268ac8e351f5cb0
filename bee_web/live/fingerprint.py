"""A number that stands for a game's state, to check a replay against the run."""

from __future__ import annotations

import random
import sys
from array import array
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bee_web import Engine

__all__ = ["fingerprint", "frames_per_sweep"]

_ENTITIES_PER_FRAME = 32
_PLAIN = frozenset({int, float, str, bool})
_SIZED = frozenset({list, dict, set})


def fingerprint(engine: Engine, position: int) -> int:
    """Of the game after ``position`` frames.

    The entities take turns, a few in each frame, so that a large game costs what a small one does.
    """
    try:
        return hash((random.getstate()[1], *_state(engine, position)))
    except Exception:  # A property of the game's own has failed. Looking must not stop the game.
        return 0


def _state(engine: Engine, position: int) -> list[object]:
    groups = _entity_groups(engine)
    start = position % frames_per_sweep(engine) * _ENTITIES_PER_FRAME
    scene = engine.scenes.current
    state: list[object] = [
        *map(len, groups),
        engine.time,
        engine.camera.position,
        type(scene).__name__,
        scene and _own_values(scene),
        _own_values(sys.modules["__main__"]),
    ]
    for each in islice(chain(*groups), start, start + _ENTITIES_PER_FRAME):
        text = getattr(each, "text", None)
        state += (_sample(part, position) for part in (each.x, each.y, each.rotation, each.alpha))
        state += (type(each).__name__, each.visible, isinstance(text, str) and text)
        state.append(_own_values(each))
    return state


def _sample(value: object, position: int) -> object:
    """A number as it is. A swarm has a column in its place, and its members take turns too."""
    if not isinstance(value, array):
        return value
    start = position * _ENTITIES_PER_FRAME % (len(value) or 1)
    return len(value), value[start : start + _ENTITIES_PER_FRAME].tobytes()


def frames_per_sweep(engine: Engine) -> int:
    """How many frames it takes for every entity to have had its turn."""
    return sum(map(len, _entity_groups(engine))) // _ENTITIES_PER_FRAME + 1


def _entity_groups(engine: Engine) -> list[Any]:
    return [stage.members.values() for stage in engine._running_stages]


def _own_values(thing: object) -> tuple[object, ...]:
    """Its public numbers and texts, and the lengths of its collections.

    NaN is left out, as each one has another hash.
    """
    public = [value for name, value in vars(thing).items() if name[0] != "_"]
    plain = [value for value in public if type(value) in _PLAIN and value == value]
    return (*plain, *[len(value) for value in public if type(value) in _SIZED])
