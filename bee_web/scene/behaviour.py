"""An entity's components."""

from __future__ import annotations

from typing import Any, TypeVar

from bee_web.scene.node import Node

C = TypeVar("C")


class Behaving(Node):
    """Any object can be a component. It may define ``on_added`` and ``on_removed(entity)``."""

    __slots__ = ()

    _components: tuple[Any, ...] = ()

    def add_component(self, component: C) -> C:
        """Attach any object, and return it."""
        if hasattr(component, "on_added"):
            component.on_added(self)
        self._components += (component,)
        return component

    def get_component(self, cls: type[C]) -> C | None:
        """The component of a class, or None."""
        return next((each for each in self._components if isinstance(each, cls)), None)

    def remove_component(self, cls: type[C]) -> C | None:
        """Take off the component of a class, and return it."""
        component = self.get_component(cls)
        self._components = tuple(each for each in self._components if each is not component)
        if component is not None and hasattr(component, "on_removed"):
            component.on_removed(self)
        return component
