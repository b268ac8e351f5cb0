"""Keeps the records and the pass lists in step with the journal."""

from __future__ import annotations

from math import hypot, inf, sqrt
from typing import TYPE_CHECKING

from bee_web.errors import unknown, warn_once
from bee_web.geometry.grid import ANYWHERE
from bee_web.render.pass_list import PassList, Placement
from bee_web.render.records import ALPHA, NOTHING, RECORD_BYTES, STRIDE, Records
from bee_web.scene.boxes import Boxed, local_box, world_box
from bee_web.scene.fences import fence_in, forget_record
from bee_web.scene.poses import world_of
from bee_web.scene.watch import Watch

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from bee_web.render.layers import LayerSpec
    from bee_web.scene.entity import Entity
    from bee_web.scene.journal import Journal
    from bee_web.scene.stage import Stage

_ROOM_TO_GROW = 2.0
"""Something that outgrew its cell may well keep growing, so it is given this much slack."""


class DisplayList:
    """A placement for each visible entity, and a record for each one that draws."""

    def __init__(
        self, journal: Journal, specs: Mapping[str, LayerSpec], stages: Iterable[Stage]
    ) -> None:
        """Take over a journal from whichever list read it before, and start afresh."""
        self.journal = journal
        self.specs = specs
        self.records = Records()
        self.placements: dict[Entity, Placement] = {}
        self.passes: dict[Stage, dict[str, PassList]] = {}
        if isinstance(journal.reader, DisplayList):
            journal.reader._y_sorted.close()
            journal.reader._pinned.close()
        journal.flush()
        journal.reader, journal.records = self, self.records.values
        journal.forget_places()
        self._y_sorted: Watch = Watch(journal)
        self._pinned: Watch = Watch(journal)
        for stage in stages:
            for entity in stage.members:
                forget_record(entity)
            journal.restructured.update(stage.members)

    def catch_up(self) -> None:
        """Apply everything that the journal lists."""
        journal, placements = self.journal, self.placements
        journal.flush()
        if journal.restructured:
            self._restructure()
        if journal.faded:
            for entity in _topmost(journal.faded):
                if entity in placements:
                    self._fade(entity, _inherited(entity, placements)[1])
            journal.faded.clear()
        if journal.restyled:
            set_look = self.records.set_look
            for entity in journal.restyled:
                placement = placements.get(entity)
                if placement is not None and placement.slot:
                    set_look(placement.slot, *_look_of(entity))
            journal.restyled.clear()
        if journal.outgrown:
            for entity in journal.outgrown:
                if entity in placements:
                    self._locate(placements[entity])
            journal.outgrown.clear()
        if journal.strayed:
            journal.sort_strays()
        if journal.left_cell:
            for entity in journal.left_cell:
                placement = placements.get(entity)
                if placement is not None and placement.cell is not None:
                    world = world_of(entity)
                    cell = placement.cell.level.cell_at(world[4], world[5])
                    fence_in(entity, cell, entity._square)
                    placement.pass_list.put(placement, cell)  # type: ignore[union-attr]
            journal.left_cell.clear()
        for entity in self._y_sorted.take():
            head = placements[entity]
            head.y = world_box(entity)[3] if entity._sort_y is None else entity._sort_y
            head.pass_list.y_order = None  # type: ignore[union-attr]
        for entity in self._pinned.take():
            self._file_pinned(placements[entity])

    def _file_pinned(self, placement: Placement) -> None:
        pin, pass_list = placement.pin, placement.pass_list
        if pin is not None and pass_list is not None:
            pins_pass = self.placements[pin].pass_list
            bounded = not _is_unbounded(placement.entity, placement.custom)
            layer = pins_pass.name if pins_pass else ""
            pass_list.pins.file(placement, pin, layer, bounded=bounded)

    def _restructure(self) -> None:
        changed, self.journal.restructured = self.journal.restructured, {}
        self.journal.forget_places()
        for entity in _topmost(changed):
            self._place_subtree(entity)
        for stage in [stage for stage in self.passes if not stage.is_open]:
            del self.passes[stage]

    def _place_subtree(self, entity: Entity) -> None:
        if entity in self.journal.sighted:
            self.journal.resighted.add(entity)
        stage = entity._stage
        shown, alpha = _inherited(entity, self.placements)
        if shown and entity._visible and stage is not None and stage.journal is self.journal:
            self._place(entity, stage, alpha)
        elif entity in self.placements:
            self._drop(entity)
        for child in entity._children or ():
            self._place_subtree(child)

    def _withdraw(self, placement: Placement) -> None:
        if placement.pass_list is not None:
            placement.pass_list.withdraw(placement)
            if placement.pass_list.by_y:
                self._y_sorted.discard(placement.entity)
            if placement.pin is not None:
                self._pinned.discard(placement.entity)

    def _drop(self, entity: Entity) -> None:
        placement = self.placements.pop(entity)
        self._withdraw(placement)
        del placement.head  # A head refers to itself.
        if placement.slot:
            self.records.free(placement.slot)
        if entity._stage is None or entity._stage.journal is self.journal:
            forget_record(entity)

    def _place(self, entity: Entity, stage: Stage, alpha: float) -> None:
        placement = self.placements.get(entity)
        if placement is None:
            placement = self.placements[entity] = Placement(entity)
        else:
            self._withdraw(placement)
        placement.alpha = alpha * entity._alpha
        placement.custom = "draw" in entity._hooks

        parent = entity._parent
        above = None if parent is None else self.placements.get(parent)
        layer = entity._draw_layer or (above.layer if above else entity._root_layer)
        placement.layer = layer
        if parent is not None and above and layer == above.layer and not entity._lifted:
            rank = parent._children[entity]  # type: ignore[index]
            placement.key = (*above.key[:-1], entity._z_order, rank, 0)
            placement.head, placement.pin = above.head, above.pin
            placement.pass_list = above.pass_list
            placement.clip = above.slot if parent._clip_children else above.clip
        else:
            self._make_head(placement, stage, above)

        pass_list = placement.pass_list
        if pass_list is not None and placement.pin is not None:
            pass_list.pinned[placement] = None
            self._pinned.add(entity)
        self._write_record(placement)

    def _make_head(self, placement: Placement, stage: Stage, above: Placement | None) -> None:
        entity = placement.entity
        z = inf if entity._lifted else entity._z_order
        # The -inf keeps everything drawn with this head before any head that is below it.
        placement.key = (z, stage.scene is None, *_tree_path(entity, stage), -inf, 0)
        placement.head, placement.clip, placement.pin = placement, 0, None
        pass_list = placement.pass_list = self._pass_list(stage, entity, placement.layer)
        if pass_list is None:
            return
        pass_list.heads[placement] = None
        if pass_list.by_y:
            self._y_sorted.add(entity)
        if pass_list.on_screen and above is not None:
            on_screen = above.pass_list is not None and above.pass_list.on_screen
            placement.pin = above.pin if on_screen else above.entity

    def _pass_list(self, stage: Stage, entity: Entity, layer: str) -> PassList | None:
        spec = self.specs.get(layer)
        if spec is None:
            if layer == entity._draw_layer and entity._layer_site:
                message = unknown("layer", layer, self.specs)
                warn_once(f"{message} Drawing in 'world'.", entity._layer_site)
            spec = self.specs.get("world")
            if spec is None:
                return None
        if entity._lifted:
            view = (spec.space, spec.parallax, True)
            alike = [s for s in self.specs.values() if (s.space, s.parallax, s.visible) == view]
            spec = alike[-1] if alike else spec
        lists = self.passes.get(stage)
        if lists is None:
            lists = self.passes[stage] = {}
        if spec.name not in lists:
            by_y, on_screen = spec.sort == "y", spec.space == "screen"
            lists[spec.name] = PassList(spec.name, by_y=by_y, on_screen=on_screen)
        return lists[spec.name]

    def _write_record(self, placement: Placement) -> None:
        entity, records = placement.entity, self.records
        forget_record(entity)
        if not (entity._look or placement.custom or entity._clip_children):
            if placement.slot:
                records.free(placement.slot)
                placement.slot = 0
            return
        slot = placement.slot = placement.slot or records.allocate()
        records.set_pose(slot, world_of(entity))
        records.set_context(slot, placement.alpha, placement.clip)
        records.set_look(slot, *_look_of(entity))
        if placement.pin is None:
            entity._pose_at = slot * RECORD_BYTES
        self._locate(placement)

    def _locate(self, placement: Placement) -> None:
        """File a drawable by its position and a radius, so that turning never moves it."""
        entity, pass_list = placement.entity, placement.pass_list
        if pass_list is None or not (entity._look or placement.custom):
            return
        if placement.pin is not None:
            self._pinned.add(entity)
            return
        if _is_unbounded(entity, placement.custom):
            fence_in(entity, ANYWHERE, entity._square)
            entity._max_stretch = inf
            pass_list.put(placement, None)
            return
        a, b, c, d, x, y = world_of(entity)
        stretch = a * a + b * b + c * c + d * d
        if placement.cell is None:
            entity._max_stretch = stretch * 1.001
        elif stretch > entity._max_stretch:
            entity._max_stretch = stretch * _ROOM_TO_GROW
        left, top, width, height = local_box(entity)
        radius = hypot(max(-left, left + width), max(-top, top + height))
        reach = (radius + 1.5 * entity._draw_margin()) * sqrt(entity._max_stretch)
        cell = pass_list.grid.level_for(reach).cell_at(x, y)
        fence_in(entity, cell, entity._square)
        pass_list.put(placement, cell)

    def _fade(self, entity: Entity, inherited: float) -> None:
        if entity in self.journal.sighted:
            self.journal.resighted.add(entity)
        placement = self.placements[entity]
        alpha = placement.alpha = inherited * entity._alpha
        self.records.values[placement.slot * STRIDE + ALPHA] = alpha
        for child in entity._children or ():
            if child in self.placements:
                self._fade(child, alpha)


def _topmost(entities: dict[Entity, None]) -> list[Entity]:
    """Those with no ancestor among the others."""
    found = []
    for entity in entities:
        ancestor = entity._parent
        while ancestor is not None and ancestor not in entities:
            ancestor = ancestor._parent
        if ancestor is None:
            found.append(entity)
    return found


def _inherited(entity: Entity, placements: dict[Entity, Placement]) -> tuple[bool, float]:
    """Whether every ancestor, listed or not, is visible, and the product of their alphas."""
    alpha, ancestor = 1.0, entity._parent
    if ancestor in placements:
        return True, placements[ancestor].alpha
    while ancestor is not None:
        if not ancestor._visible:
            return False, 0.0
        alpha, ancestor = alpha * ancestor._alpha, ancestor._parent
    return True, alpha


def _tree_path(entity: Entity, stage: Stage) -> tuple[float, ...]:
    parent = entity._parent
    if parent is None or parent._stage is None or parent._children is None:
        return (stage.listed.get(entity, 0),)
    return (*_tree_path(parent, stage), entity._z_order, parent._children[entity])


def _look_of(entity: Entity) -> tuple[tuple[float, ...], object]:
    if entity._look:
        return entity._describe()  # type: ignore[attr-defined, no-any-return]
    return (*local_box(entity), NOTHING, 0, 0, 0, 0, 0, 0, 0), None


def has_no_size(entity: Entity) -> bool:
    """Whether a ``draw`` hook could paint anywhere, for all the engine knows."""
    if type(entity).get_draw_bounds is not Boxed.get_draw_bounds:
        return False
    return not ((entity._sized or entity._look) and entity._width and entity._height)


def _is_unbounded(entity: Entity, custom: bool) -> bool:
    # Bounds of the user's own can change unannounced, so they are asked for on each frame.
    own_bounds = type(entity).get_draw_bounds is not Boxed.get_draw_bounds
    return own_bounds or (custom and has_no_size(entity))
