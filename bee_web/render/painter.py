"""Draws one pass: runs of records through the bridge, and ``draw`` hooks between them."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from bee_web.geometry.rect import overlap
from bee_web.render.display_list import has_no_size
from bee_web.render.recording import RecordingContext
from bee_web.scene.boxes import local_box
from bee_web.scene.poses import world_of

if TYPE_CHECKING:
    from bee_web.geometry.rect import Edges
    from bee_web.host import Host
    from bee_web.render.pass_list import Order, Placement
    from bee_web.render.records import Records


def is_in_view(placement: Placement, view: Edges) -> bool:
    """The exact test. The grid passes some records near the view, which the canvas clips."""
    entity = placement.entity
    a, b, c, d, _, _ = world_of(entity)
    if a * d == b * c:
        return False
    if placement.pin is not None or (placement.custom and has_no_size(entity)):
        return True
    return overlap(entity.get_draw_bounds().edges, view)


def _is_due(placement: Placement, view: Edges) -> bool:
    """Whether to call its ``draw``. An earlier hook of this pass may have destroyed it."""
    in_game = placement.entity._stage is not None
    return in_game and placement.alpha > 0 and is_in_view(placement, view)


class Painter:
    """Sends one display list's records to a context."""

    def __init__(self, host: Host, records: Records) -> None:
        self._host = host
        self._records = records
        bridge = host.bridge("replay")
        self._replayer = None if bridge is None else bridge.createReplayer()

    def paint(self, ctx: Any, order: Order, view: Edges, *, snap: bool) -> None:
        """Draw ``order``. With ``snap``, upright images land on whole device pixels."""
        if self._replayer is None or not hasattr(ctx, "js_id"):
            self._paint_without_bridge(ctx, order, view)
            return
        records, replayer, address_of = self._records, self._replayer, self._host.address_of
        if records.unsent:
            replayer.setPaints(json.dumps(list(records.unsent.items())))
            records.unsent.clear()
        replayer.begin(ctx, address_of(records.values), address_of(order.slots), snap)
        start, placements, enter = 0, order.placements, replayer.enter
        try:
            for at in order.customs():
                placement = placements[at]
                if _is_due(placement, view):
                    left, top, _, _ = local_box(placement.entity)
                    enter(start, at, left, top)
                    start = at + 1
                    placement.entity.draw(ctx)
        finally:
            replayer.finish(start, len(placements))

    def _paint_without_bridge(self, ctx: Any, order: Order, view: Edges) -> None:
        start, placements = 0, order.placements
        recording = isinstance(ctx, RecordingContext)
        note_run = ctx.note_run if recording else lambda *_: None
        for at in order.customs():
            placement = placements[at]
            if _is_due(placement, view):
                note_run(placements[start : at + 1])
                start = at + 1
                depth = ctx.enter_hook() if recording else ctx.save()
                ctx.transform(*self._records.pose(placement.slot))
                ctx.translate(*local_box(placement.entity)[:2])
                ctx.globalAlpha = placement.alpha
                placement.entity.draw(ctx)
                if recording:
                    ctx.leave_hook(depth)
                else:
                    ctx.restore()
        note_run(placements[start:])
