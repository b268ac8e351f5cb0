"""Draws a list of entities, of which some have effects."""

from __future__ import annotations

from array import array
from functools import cached_property
from typing import TYPE_CHECKING, Any

from bee_web.effects.effect import entity_chains
from bee_web.effects.groups import (
    END,
    FIRST,
    GROUP_STRIDE,
    OPACITY,
    OWNER,
    Groups,
    find_groups,
    measure_groups,
    merge_groups,
)
from bee_web.geometry.matrix import Matrix, multiply
from bee_web.render.backends.browser import RecordPainter
from bee_web.render.records import BASE_ALPHA
from bee_web.store.columns import store
from bee_web.store.resolve import opacity

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from bee_web.host import Host
    from bee_web.render.backends.protocol import DrawList
    from bee_web.scene.entity import Entity


class EffectPainter(RecordPainter):
    """A ``Painter`` that puts a picture in the place of each group."""

    def __init__(self, host: Host, *, is_stamping: bool = False) -> None:
        """A stamp includes the children that have layers of their own, and keeps no picture."""
        super().__init__(host)
        self._host, self._is_stamping = host, is_stamping
        self._pictures = host.bridge("effects").groups
        self._pictures.connect(host.bridge("replay"))
        self._groups, self._count = Groups(), 0
        self.within = 0
        """The id of the entity whose group it is drawing the inside of."""

    @cached_property
    def _inner(self) -> EffectPainter:
        inner = EffectPainter(self._host, is_stamping=self._is_stamping)
        inner._groups.viewport = self._groups.viewport
        return inner

    def set_viewport(self, area: Sequence[float], to_list: Matrix) -> None:
        """Say what is shown: an ``(x, y, width, height)``, and its matrix to the list's space."""
        x, y, width, height = area
        self._groups.viewport[:] = array("d", multiply(to_list, (width, 0.0, 0.0, height, x, y)))

    def has_groups(self, listed: DrawList, start: int, stop: int) -> bool:
        """Find the groups of a part of a list."""
        groups, part = self._groups, (start, stop, self.within, self._is_stamping)
        while (count := find_groups(store, entity_chains, listed, groups, *part)) > groups.capacity:
            groups.reserve(count)
        self._count = count
        return count > 0

    def paint(
        self,
        ctx: Any,
        listed: DrawList,
        start: int,
        stop: int,
        shows: Callable[[Entity], bool],
        *,
        snap: bool,
    ) -> None:
        """It takes the groups from the last call of ``has_groups``."""
        groups, drawn_apart, pictures = self._groups, set[int](), 0

        def shows_here(entity: Entity) -> bool:
            return entity._store_id not in drawn_apart and shows(entity)

        if self._count:
            self.begin(ctx, 0, snap=snap)
            self._ask_for_bounds(listed)
            measure_groups(store, listed, self.records, groups, self._count, not self._is_stamping)
        try:
            for group in groups.live[: groups.live_count[0] if self._count else 0]:
                row = groups.values[group * GROUP_STRIDE : (group + 1) * GROUP_STRIDE]
                first, end = int(row[FIRST]), int(row[END])
                drawn_apart.update(listed.drawn[first:end])
                address = self._address_of(groups.values) + 8 * group * GROUP_STRIDE
                if row[OPACITY] and (inside := self._pictures.open(ctx, address)):
                    self._inner.within, pictures = int(row[OWNER]), pictures + 1
                    try:
                        self._inner.has_groups(listed, first, end)
                        self._inner.paint(inside, listed, first, end, shows, snap=snap)
                    finally:
                        self._pictures.close()
            super().paint(ctx, listed, start, stop, shows_here, snap=snap)
        finally:
            if pictures:
                self._pictures.releaseLast(pictures)

    def _ask_for_bounds(self, listed: DrawList) -> None:
        values, boxes = self._groups.values, self._groups.own_bounds.box
        first, end = values[FIRST], values[(self._count - 1) * GROUP_STRIDE + END]
        for place, entity in listed.hooks():
            if first <= place < end and store.has_own_bounds[i := entity._store_id]:
                boxes[4 * i : 4 * i + 4] = array("d", self._bounds_of(entity))

    def _bounds_of(self, entity: Entity) -> Sequence[float]:
        """A world box says nothing of where a name tag draws, so that one gets the whole screen."""
        if entity._stage is not None and not self._is_stamping:
            engine = entity.engine
            if engine.layers.renderer(engine).screen_anchor(entity):
                return 0, 0, *engine.size
        return entity.get_draw_bounds()

    def begin(self, ctx: Any, count: int, *, snap: bool) -> None:
        super().begin(ctx, count, snap=snap)
        if self.within:
            # The picture is faded as a whole. Otherwise an outline would show through its sprite.
            self.records.base[BASE_ALPHA] = 1 / (opacity(store, self.within) or 1.0)

    def _revise_records(self, ctx: Any, listed: DrawList, start: int, stop: int) -> None:
        groups, records, count = self._groups, self.records, self._count
        merge_groups(store, listed, records, groups, count, start, stop, self.within)
        if count:
            addresses = map(self._address_of, (records.values, groups.values))
            self._pictures.fill(ctx, *addresses, count, start)
