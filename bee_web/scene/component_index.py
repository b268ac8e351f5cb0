"""Which of a stage's entities have which components."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bee_web.errors import first_of

if TYPE_CHECKING:
    from bee_web.scene.mixins.components import ComponentsMixin
    from bee_web.scene.stage import Stage

Kinds = tuple[type, ...]
Group = dict["ComponentsMixin", tuple[Any, ...]]
"""Entities whose components have the same classes in the same order, and those components."""


class ComponentIndex:
    """Groups entities by their components' classes, so a query never visits a non-match."""

    def __init__(self) -> None:
        self._groups: dict[Kinds, Group] = {}
        self._matches: dict[Kinds, list[tuple[Group, list[int]]]] = {}

    def group(self, kinds: Kinds) -> Group:
        """The group of the entities with exactly these classes."""
        if kinds not in self._groups:
            self._groups[kinds] = {}
            self._matches.clear()
        return self._groups[kinds]

    def matching(self, wanted: Kinds) -> list[tuple[Group, list[int]]]:
        """The groups that have every wanted class, and where in their components each is."""
        if wanted not in self._matches:
            found = []
            for kinds, group in self._groups.items():
                places = [_place(cls, kinds) for cls in wanted]
                if -1 not in places:
                    found.append((group, places))
            self._matches[wanted] = found
        return self._matches[wanted]

    def close(self) -> None:
        """The scene ended."""
        self._matches.clear()


def _place(cls: type, kinds: Kinds) -> int:
    return next((place for place, kind in enumerate(kinds) if issubclass(kind, cls)), -1)


class Membership:
    """Keeps one entity in the right group, and tells its components when it is destroyed."""

    __slots__ = ("_components", "_entity", "_group", "_stage")

    def __init__(self, entity: ComponentsMixin) -> None:
        self._entity = entity
        self._components: tuple[Any, ...] = ()
        self._stage: Stage | None = None
        self._group: Group | None = None

    def refresh(self) -> None:
        """Follow a change of stage or of components."""
        entity = self._entity
        stage, components = entity._stage, entity._components
        if stage is not self._stage or components is not self._components:
            self._stage, self._components = stage, components
            if self._group is not None:
                del self._group[entity]
                self._group = None
            if stage is not None and components:
                group = stage.feature(ComponentIndex).group(tuple(map(type, components)))
                group[entity] = components
                self._group = group
        if entity._ended and entity._membership is self:
            entity._membership = None
            entity._detach(self)
            failure = None
            for component in components:
                if hasattr(component, "on_removed"):
                    try:
                        component.on_removed(entity)
                    except Exception as error:
                        failure = first_of(failure, error)
            if failure is not None:
                raise failure

    def tick(self, dt: float) -> None:
        """Components have no time of their own."""
