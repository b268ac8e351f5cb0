"""Where a batch of entities stands in a packed array."""

from __future__ import annotations

from array import array
from collections import deque
from struct import pack
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.scene.entity import Entity


class Places:
    """Remembers its last answers, since the same entities tend to move in frame after frame."""

    def __init__(self, look_up: Callable[[list[Entity]], list[int]]) -> None:
        self._look_up = look_up
        self._known: deque[tuple[list[Entity], array[int]]] = deque(maxlen=4)

    def of(self, entities: list[Entity]) -> array[int]:
        """The byte at which each one's numbers start. The list must not change afterwards."""
        for known, places in self._known:
            if known == entities:
                return places
        places = array("i", pack(f"{len(entities)}i", *self._look_up(entities)))
        self._known.appendleft((entities, places))
        return places

    def forget(self) -> None:
        """Some entity has a new place."""
        self._known.clear()
