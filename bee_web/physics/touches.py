"""Turns Box2D's events, which are for pairs of shapes, into one enter and one exit for each
pair of entities."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from bee_web.geometry.vector import Vec2

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from bee_web.physics.binding import Binding
    from bee_web.scene.entity import Entity

    _Call = tuple[Entity, object, str, tuple[object, ...]]

__all__ = ["HOOKS", "Contact", "Touches", "listens"]

HOOKS = ("on_collision_enter", "on_collision_exit", "on_trigger_enter", "on_trigger_exit")

_RECORD_LENGTH = 11
_STEP_END, _BEGIN = 0, 1


class Contact(NamedTuple):
    """How two bodies met."""

    point: Vec2
    """In world space."""
    normal: Vec2
    """The way in which this side was pushed: (0, -1) for one that landed on a floor."""
    speed: float
    """How fast the two were closing along the normal, in px/s."""


def _audience(binding: Binding) -> list[object]:
    """The entity, its components and the body's listeners, each once."""
    everyone = (binding.entity, *binding.entity._components, *binding.body._listeners)
    return list({id(each): each for each in everyone}.values())


def listens(binding: Binding) -> bool:
    """Whether anything would hear of this body's contacts."""
    return not binding.entity._hooks.isdisjoint(HOOKS) or any(
        hasattr(each, name) for each in _audience(binding)[1:] for name in HOOKS
    )


class _Pair:
    __slots__ = ("a", "b", "contact", "heard", "kind", "shapes", "touching")

    def __init__(self, a: Binding, b: Binding, kind: str) -> None:
        self.a, self.b, self.kind = a, b, kind
        self.shapes: set[tuple[float, float]] = set()
        self.touching = False
        self.contact: Contact | None = None
        """The hardest so far, as ``a`` felt it."""
        self.heard: list[tuple[Binding, object]] = []
        """Those who were there for the enter, and so are owed the exit."""


class Touches:
    """The pairs that touch, of those in which one side listens."""

    def __init__(self) -> None:
        self._pairs: dict[Binding, dict[tuple[Binding, str], _Pair]] = {}
        self._in_doubt: dict[_Pair, None] = {}
        self._changes: deque[tuple[_Pair, bool]] = deque()
        self._calls: deque[_Call] = deque()

    @property
    def waiting(self) -> bool:
        """Whether ``deliver`` has anything to do."""
        return bool(self._changes or self._calls)

    def read(self, records: list[float], bindings: Mapping[float, Binding]) -> None:
        """Take in what a frame's steps reported."""
        for record in zip(*[iter(records)] * _RECORD_LENGTH, strict=True):
            change, sensor, key_a, key_b, shape_a, shape_b, x, y, across, down, speed = record
            if change == _STEP_END:
                self._decide()
                continue
            a, b = bindings[key_a], bindings[key_b]
            kind = "trigger" if sensor else "collision"
            pair = self._pairs.get(a, {}).get((b, kind))
            if change == _BEGIN:
                if a.type == b.type == "static":
                    continue
                pair = pair or self._add(a, b, kind)
                pair.shapes.add((shape_a, shape_b))
                if not pair.touching and (pair.contact is None or speed > pair.contact.speed):
                    sign = -1.0 if a is pair.a else 1.0
                    pair.contact = Contact(Vec2(x, y), _scaled((across, down), sign), speed)
            elif pair is not None:
                pair.shapes.discard((shape_a, shape_b))
            if pair is not None:
                self._in_doubt[pair] = None

    def reshaped(self, binding: Binding) -> None:
        """A body has new shapes. The next step shows which of its contacts still hold."""
        for pair in self._pairs.get(binding, {}).values():
            pair.shapes.clear()
            self._in_doubt[pair] = None

    def left(self, binding: Binding) -> None:
        """A body is out of the world. Two that are suspended together go on touching."""
        for pair in tuple(self._pairs.get(binding, {}).values()):
            if not (pair.a.suspended and pair.b.suspended):
                self._part(pair)

    def deliver(self) -> None:
        """Call the hooks, which may change anything. What an exception leaves waits its turn."""
        while self._calls or self._changes:
            if self._calls:
                entity, receiver, name, arguments = self._calls.popleft()
                if (hook := getattr(receiver, name, None)) is not None:
                    entity._invoke(hook, *arguments)
            else:
                pair, entered = self._changes.popleft()
                self._calls += self._enters(pair) if entered else self._exits(pair)

    def _add(self, a: Binding, b: Binding, kind: str) -> _Pair:
        pair = _Pair(a, b, kind)
        self._pairs.setdefault(a, {})[b, kind] = self._pairs.setdefault(b, {})[a, kind] = pair
        return pair

    def _decide(self) -> None:
        doubted, self._in_doubt = self._in_doubt, {}
        for pair in doubted:
            if not pair.shapes:
                if not (pair.a.suspended and pair.b.suspended):
                    self._part(pair)
            elif not pair.touching:
                pair.touching = True
                self._changes.append((pair, True))

    def _part(self, pair: _Pair) -> None:
        for one, other in ((pair.a, pair.b), (pair.b, pair.a)):
            del self._pairs[one][other, pair.kind]
            if not self._pairs[one]:
                del self._pairs[one]
        self._in_doubt.pop(pair, None)
        self._changes.append((pair, False))

    @staticmethod
    def _enters(pair: _Pair) -> Iterable[_Call]:
        # An earlier hook may have ended one side: a coin is collected only once.
        if pair.contact is None or not (pair.a.running and pair.b.running):
            return
        contact = pair.contact
        for side, other in ((pair.a, pair.b), (pair.b, pair.a)):
            arguments = (other.entity,) if pair.kind == "trigger" else (other.entity, contact)
            for receiver in _audience(side):
                pair.heard.append((side, receiver))
                yield side.entity, receiver, f"on_{pair.kind}_enter", arguments
            contact = contact._replace(normal=_scaled(contact.normal, -1.0))

    @staticmethod
    def _exits(pair: _Pair) -> Iterable[_Call]:
        for side, receiver in pair.heard:
            if side.entity._ended or any(each is receiver for each in _audience(side)):
                other = pair.b if side is pair.a else pair.a
                yield side.entity, receiver, f"on_{pair.kind}_exit", (other.entity,)


def _scaled(normal: tuple[float, float], sign: float) -> Vec2:
    # Adding zero turns -0.0 into 0.0.
    return Vec2(normal[0] * sign + 0.0, normal[1] * sign + 0.0)
