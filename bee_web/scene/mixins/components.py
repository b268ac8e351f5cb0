"""An entity's components."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from bee_web.scene.component_index import Membership
from bee_web.scene.hooks import check_listener
from bee_web.scene.node import Node
from bee_web.timing.acting import Acting

if TYPE_CHECKING:
    from collections.abc import Callable

C = TypeVar("C")


class ComponentsMixin(Node, Acting):
    """Any object can be a component. It may define ``on_added`` and ``on_removed(entity)``."""

    __slots__ = ()

    _components: tuple[Any, ...] = ()
    _membership: Membership | None = None
    _building = False
    """Keeps a prefab's entity out of the game until it is complete."""

    def add_component(self, component: C) -> C:
        """Attach any object, in place of one of the very same class, and return it."""
        if component is None or isinstance(component, type):
            hint = "" if component is None else f" Call it: {component.__name__}(...)."
            raise TypeError(f"add_component needs an object, not {component!r}.{hint}")
        check_listener(component)
        for old in self._components:
            if old is component:
                return component
            if type(old) is type(component):
                self._take_off(old)
                try:
                    self._put_on(component)
                except Exception:
                    self._put_on(old)
                    raise
                return component
        self._put_on(component)
        return component

    # The Callable admits abstract classes, which type checkers refuse as a type[C].
    def get_component(self, cls: type[C] | Callable[..., C]) -> C | None:
        """The first component of a class or its subclasses, or None."""
        if not isinstance(cls, type):
            raise TypeError(f"Expected a component's class, not {cls!r}.")
        for component in self._components:
            if isinstance(component, cls):
                return component  # type: ignore[return-value]
        return None

    def remove_component(self, cls: type[C] | Callable[..., C]) -> C | None:
        """Take off the component that ``get_component`` would give, and return it."""
        component = self.get_component(cls)
        if component is not None:
            self._take_off(component)
        return component

    def _put_on(self, component: Any) -> None:
        # First, so that it can refuse by raising.
        if not self._ended and hasattr(component, "on_added"):
            self._invoke(component.on_added, self)
        self._components += (component,)
        if self._membership is not None:
            self._refresh_attachments()
        elif not self._ended:
            if self._attachments:
                self._refresh_attachments()
            self._membership = Membership(self)
            self._attach(self._membership)

    def _take_off(self, component: Any) -> None:
        self._components = tuple([each for each in self._components if each is not component])
        try:
            if self._membership is not None and hasattr(component, "on_removed"):
                component.on_removed(self)
        finally:
            self._refresh_attachments()
