"""The list of entities that a scene and the engine each hold."""

from __future__ import annotations

from typing import TYPE_CHECKING, overload

from bee_web.errors import warn_once
from bee_web.scene.entity import E, Entity
from bee_web.scene.entity_set import EntityView
from bee_web.scene.hooks import Hooked
from bee_web.scene.lifecycle import sync_subtrees
from bee_web.timing.clock import Timed

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from bee_web.scene.stage import Label, Stage


class EntityContainer(Timed, Hooked):
    """Holds entities. A scene searches its own; the engine searches the running scene's too."""

    _stage: Stage

    def _searched(self) -> Sequence[Stage]:
        return (self._stage,)

    @property
    def entities(self) -> EntityView:
        """What was added, in order: a read-only view that leaves children out."""
        return EntityView(self._stage.listed)

    def add(self, entity: E) -> E:
        """Put an entity and its children in the list, and return it."""
        if not isinstance(entity, Entity):
            hint = f" Call it: {entity.__name__}(...)." if isinstance(entity, type) else ""
            raise TypeError(f"add needs an entity, not {entity!r}.{hint}")
        if entity._ended:
            warn_once("add was given a destroyed entity, and did nothing.")
        elif self._stage not in entity._listings:
            self._stage.enlist(entity)
            sync_subtrees((entity,))
        return entity

    def remove(self, entity: Entity) -> None:
        """Take an entity off the list without destroying it. It can be added again."""
        if entity in self._stage.listed:
            self._stage.unlist(entity)
            sync_subtrees((entity,))

    @overload
    def find_all(
        self, kind: type[E], *, name: str | None = None, tag: str | None = None
    ) -> list[E]: ...
    @overload
    def find_all(self, *, name: str | None = None, tag: str | None = None) -> list[Entity]: ...
    def find_all(
        self, kind: type[Entity] = Entity, *, name: str | None = None, tag: str | None = None
    ) -> Sequence[Entity]:
        """Every entity, children included, that has the class, name and tag given."""
        found: list[Entity] = []
        for stage in self._searched():
            found += _find(stage, kind, name, tag)
        return found

    @overload
    def find(
        self, kind: type[E], *, name: str | None = None, tag: str | None = None
    ) -> E | None: ...
    @overload
    def find(self, *, name: str | None = None, tag: str | None = None) -> Entity | None: ...
    def find(
        self, kind: type[Entity] = Entity, *, name: str | None = None, tag: str | None = None
    ) -> Entity | None:
        """The first entity that ``find_all`` would give, or None."""
        found = (entity for stage in self._searched() for entity in _find(stage, kind, name, tag))
        return next(found, None)


def check_kind(kind: object) -> None:
    """Raise unless a search was given a class."""
    if not isinstance(kind, type):
        raise TypeError(f"Expected a class, not {kind!r}. For a string, use name= or tag=.")


def check_tag(tag: object) -> None:
    """Raise unless a search was given one tag, or none."""
    if not (tag is None or isinstance(tag, str)):
        raise TypeError(f'tag is one string, such as "wall", not {tag!r}.')


def _find(stage: Stage, kind: type[Entity], name: str | None, tag: str | None) -> Iterator[Entity]:
    check_kind(kind)
    check_tag(tag)
    wanted: list[Label] = [("class", kind), ("name", name), ("tag", tag)]
    groups = sorted((stage.labelled(label) for label in wanted if label[1] is not None), key=len)
    found: Iterator[Entity] = iter(groups[0])
    for group in groups[1:]:
        found = filter(group.__contains__, found)
    return found
