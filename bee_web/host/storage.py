"""Stands in for the browser's storage, and for ``static/bridges/storage.js``."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

__all__ = ["MemoryStorage"]


class MemoryStorage:
    """Text by key, for as long as its host lasts. Tests can make it small, or block it."""

    def __init__(self) -> None:
        self.capacity = 5_000_000
        """How many characters fit, which is about what browsers allow."""
        self.blocked = False
        """Refuse everything, as a browser does when the player has turned storage off."""
        self.persistent = False
        """Whether the game has asked that its saves are never evicted."""
        self._items: dict[str, str] = {}
        self._waiting: list[Callable[[], object]] = []

    @property
    def items(self) -> dict[str, str]:
        """What is stored, with every change made so far."""
        self.settle()
        return self._items

    def read(self, key: str, most: int | None = None) -> tuple[str, str]:
        """``"found"`` and the text up to ``most`` characters; or ``"absent"`` or ``"blocked"``."""
        if self.blocked:
            return "blocked", ""
        return ("found", self.items[key][:most]) if key in self.items else ("absent", "")

    def write(self, key: str, text: str) -> str:
        """Store the text, and return ``"stored"``, ``"full"`` or ``"blocked"``."""
        if self.blocked:
            return "blocked"
        if sum(len(k) + len(v) for k, v in (self._items | {key: text}).items()) > self.capacity:
            return "full"
        self._items[key] = text
        return "stored"

    def remove(self, key: str) -> None:
        """Forget the text, if there is any."""
        if not self.blocked:
            self._items.pop(key, None)

    def persist(self) -> None:
        """Ask that what is stored is kept until the player deletes it. A browser may say no."""
        self.persistent = True

    def soon(self, call: Callable[[], object]) -> None:
        """Make the call before the next frame, and before anything is read."""
        self._waiting.append(call)

    def on_leaving(self, call: Callable[[], object]) -> None:
        """Call whenever the page is hidden or the game ends. Memory does not outlast that."""

    def settle(self) -> None:
        """Make the calls that are waiting."""
        while self._waiting:
            self._waiting.pop(0)()
