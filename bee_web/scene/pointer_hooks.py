"""How any entity opts into the pointer."""

from __future__ import annotations

from bee_web.scene.hooks import hook
from bee_web.scene.node import Node

POINTER_HOOKS = ("on_click",)


class Pointable(Node):
    """Hooks that cost nothing until an entity has one."""

    __slots__ = ()

    @hook
    def on_click(self) -> None:
        """Called after a press and a release on the entity."""
