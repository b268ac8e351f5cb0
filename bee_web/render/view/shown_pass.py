"""One pass of a view, ready to be drawn."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bee_web.geometry.rect import overlap
from bee_web.kernels import kernel
from bee_web.render.view.passes import screen_anchor_of
from bee_web.render.view.visible_set import VisibleSet, is_unbounded, measure_drawn
from bee_web.store.columns import Store, store
from bee_web.store.resolve import has_area, opacity

if TYPE_CHECKING:
    from bee_web.geometry.rect import Edges
    from bee_web.render.backends.protocol import Painter
    from bee_web.scene.entity import Entity

_OUTSIDE, _INSIDE, _ASK = range(3)


class ShownPass:
    """What one view has of one pass, and the painter that draws it."""

    def __init__(self, name: str, visible: VisibleSet, painter: Painter) -> None:
        self.name, self.visible = name, visible
        self.edges: Edges = (0.0, 0.0, 0.0, 0.0)
        """What the view shows of the pass's space."""
        self.snap = False
        self._painter = painter

    def draw(self, ctx: Any, start: int, stop: int) -> None:
        """Draw ``visible.drawn[start:stop]`` on any context that is set to the pass's space."""
        self._painter.paint(ctx, self.visible, start, stop, self._is_due, snap=self.snap)

    def _is_due(self, entity: Entity) -> bool:
        # An earlier hook of this pass may have destroyed it.
        return entity._stage is not None and self.shows(entity)

    def shows(self, entity: Entity) -> bool:
        """The exact test of whether anything of an entity is in view."""
        verdict = test_exactly(store, self.visible, entity._store_id, *self.edges)
        if verdict == _ASK:
            return overlap(entity.get_draw_bounds().edges, self.edges)
        return verdict == _INSIDE

    def spans(self, *, anchored: bool) -> list[tuple[int, int]]:
        """The starts and stops of the stretches that do, or do not, hang from screen anchors."""
        ends = store.found[: find_spans(store, self.visible)]
        return list(zip([0, *ends], [*ends, self.visible.count[0]], strict=True))[anchored::2]


@kernel
def test_exactly(
    store: Store, view: VisibleSet, i: int, left: float, top: float, right: float, bottom: float
) -> int:
    if not (has_area(store, i) and opacity(store, i)):
        return _OUTSIDE
    anchor = measure_drawn(store, view, i)
    if store.has_own_bounds[i]:
        return _INSIDE if anchor else _ASK
    edges = store.numbers
    across, down = edges[0] < right and edges[2] > left, edges[1] < bottom and edges[3] > top
    return _INSIDE if (across and down) or is_unbounded(store, i) else _OUTSIDE


@kernel
def find_spans(store: Store, view: VisibleSet) -> int:
    """List in ``store.found`` the places where anchored members begin or end; return how many."""
    found = 0
    for at in range(view.count[0]):
        is_anchored = 1 if screen_anchor_of(store, view.passes, view.drawn[at]) else 0
        if is_anchored != found & 1:
            store.found[found] = at
            found += 1
    return found
