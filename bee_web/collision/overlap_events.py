"""The hooks ``on_overlap_enter`` and ``on_overlap_exit``.

An overlap begins or ends only when one of its two entities changes. So a frame looks again only
at the pairs in which one side changed. What moved by velocity is swept, so it meets whatever it
passed in the course of the frame.
"""

from __future__ import annotations

from itertools import count
from operator import itemgetter
from typing import TYPE_CHECKING

from bee_web.collision.narrow_phase import INSIDE, MISS
from bee_web.collision.queries import boxes_of
from bee_web.collision.shapes import is_box, meeting_time, overlaps
from bee_web.collision.stage_boxes import EVER, StageBoxes, follow_stage, search_trail
from bee_web.kernels import kernel
from bee_web.store.changes import (
    IdSet,
    Subscription,
    add_id,
    changed_since,
    discard_id,
    first_entry_after,
)
from bee_web.store.columns import PIXELS, Store, store
from bee_web.store.resolve import flush

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from bee_web.scene.entity import Entity
    from bee_web.scene.stage import Stage

    _Event = tuple[float, Entity, Entity, bool]
    """The fraction of the frame, the listener, the other, and whether the overlap begins."""
    _Searched = list[tuple[dict[int, Entity], StageBoxes]]
    """The members and the index of each running stage that has any."""


class Overlaps:
    """One engine's overlaps, as its listeners last heard of them."""

    def __init__(self) -> None:
        self._touching: dict[Entity, dict[Entity, int]] = {}
        """By listener: what it overlaps, numbered in the order of meeting."""
        self._numbers = count()
        self._touched_by: dict[Entity, set[Entity]] = {}
        """By each side of an overlap, the listeners to look at when it changes."""
        self._involved: Subscription[Entity] = Subscription()
        self._due: dict[Entity, list[Entity]] = {}
        """The listeners to look at, each with those of its overlaps that have changed."""
        self._due_in_full: set[Entity] = set()
        """Those among them whose unchanged neighbours must be looked at too."""
        self._due_again: set[Entity] = set()
        """Listeners whose overlaps can end with no further change: passers-by, and pixels."""
        self._met = IdSet()
        self._read_at = self._reported_at = EVER
        """The times up to which changes have been searched, and up to which hooks have run."""
        self._context: tuple[Sequence[Stage], object] | None = None

    def report(self, stages: Sequence[Stage], *, swept: bool) -> None:
        """Run the hooks for whatever began or ceased to overlap."""
        listening = stages[0].overlap_listeners.place[0] or stages[-1].overlap_listeners.place[0]
        if not (listening or self._touching):
            self._due_again.clear()
            if self._context is not None and self._context[0] is not stages:
                self._context = None  # Or it would keep a scene that has ended alive.
            return
        flush()
        for entity in self._involved.take():
            for listener in self._touched_by[entity]:
                self._due.setdefault(listener, []).append(entity)
        self._due_in_full |= self._due_again
        self._make_due(self._due_again)
        self._due_again.clear()
        searched = [(stage.members, boxes_of(stage)) for stage in stages if stage.members]
        self._find_meetings(stages, [boxes for _, boxes in searched])
        for listener in [each for each in self._due if each._stage not in stages]:
            del self._due[listener]
            if listener._stage is None:
                for other in list(self._touching.get(listener, ())):
                    self._part(listener, other)
        events: list[_Event] = []
        for listener in sorted([each for each in self._due if each._ticking], key=_hook_order):
            self._list_events(listener, searched, swept, events)
        found_at = store.now[0]
        # In order of time, so that a bullet hits the nearer of two targets.
        for _, listener, other, begins in sorted(events, key=itemgetter(0)):
            if not begins:
                # One that an earlier hook has stopped hears of the exit when it runs again.
                if listener._ticking:
                    self._part(listener, other)
                    listener.on_overlap_exit(other)
            elif _still_holds(listener, other, found_at):
                self._meet(listener, other)
                listener.on_overlap_enter(other)
        # Only now, so that a hook which raises costs the other listeners nothing.
        self._due.clear()
        self._due_in_full.clear()
        self._reported_at = self._read_at

    def _make_due(self, listeners: Iterable[Entity]) -> None:
        for listener in listeners:
            self._due.setdefault(listener, [])

    def _find_meetings(self, stages: Sequence[Stage], searched: list[StageBoxes]) -> None:
        context = (stages, searched and searched[0].planes.version)
        if context != self._context:
            self._context, self._read_at = context, EVER
            self._reported_at = EVER
            self._make_due(self._touching)
        if self._read_at != store.now[0]:
            for stage in stages:
                for boxes in searched if stage.overlap_listeners else ():
                    own, listeners = boxes_of(stage), stage.overlap_listeners
                    find_meetings(store, own, listeners, boxes, self._met, self._read_at)
                if self._met:
                    met = store.found[: take_ids(store, self._met)]
                    self._make_due(map(stage.members.__getitem__, met))
            self._read_at = store.now[0]

    def _list_events(
        self, listener: Entity, searched: _Searched, swept: bool, events: list[_Event]
    ) -> None:
        """Add a listener's exits, in the order of meeting, and then its entries."""
        i, before = listener._store_id, self._touching.get(listener, {})
        since, changed_at, ending = self._reported_at, store.changed_at, {}
        if changed_at[i] > since or listener in self._due_in_full:
            since, ending = EVER, dict(before)
        elif before:
            for each in self._due[listener]:
                if changed_at[each._store_id] > since and each in before:
                    ending[each] = before[each]
        start, is_plain = len(events), is_box(listener)
        for members, boxes in searched:
            times, lasting = boxes.meetings.time, boxes.meetings.lasts
            for j in store.found[: search_trail(store, boxes, i, since)]:
                other, time, lasts = members[j], times[j], lasting[j] != 0
                if not (is_plain and is_box(other)):
                    if PIXELS in (store.shape[i], store.shape[j]):
                        self._due_again.add(listener)
                    lasts = lasts and overlaps(listener, other)
                    if swept and time != MISS and not (lasts and other in before):
                        time = meeting_time(listener, other)
                if not lasts:
                    passed = swept and time != MISS and not (time == INSIDE and other in before)
                    if passed and not _goes_around(listener, other):
                        self._due_again.add(listener)
                        events.append((max(time, 0.0), listener, other, True))
                elif other in before:
                    ending.pop(other, None)
                else:
                    events.append((time if 0.0 < time < MISS else 0.0, listener, other, True))
        if ending:
            ended = sorted(ending, key=ending.__getitem__) if len(ending) > 1 else ending
            events[start:start] = [(0.0, listener, other, False) for other in ended]

    def _meet(self, listener: Entity, other: Entity) -> None:
        self._touching.setdefault(listener, {})[other] = next(self._numbers)
        for side in (listener, other):
            if side not in self._touched_by:
                self._touched_by[side] = set()
                self._involved.add(side, as_changed=False)
            self._touched_by[side].add(listener)

    def _part(self, listener: Entity, other: Entity) -> None:
        touching = self._touching[listener]
        del touching[other]
        if not touching:
            del self._touching[listener]
        for side in (other,) if touching else (other, listener):
            self._touched_by[side].remove(listener)
            if not self._touched_by[side]:
                del self._touched_by[side]
                self._involved.discard(side)


def _goes_around(one: Entity, other: Entity) -> bool:
    """Whether the solver took either around the other, whatever a straight line would cut."""
    for mover, solid in ((one, other), (other, one)):
        if solid._solid and mover._blocked_by_solids and not solid.one_way:
            tags = mover._blocking_tags
            if not (tags and tags.isdisjoint(solid._tags_as_solid())):
                return True
    return False


def _still_holds(listener: Entity, other: Entity, found_at: float) -> bool:
    """An earlier hook may have destroyed or moved either side: a bullet hits only one enemy."""
    if not listener._ticking or other._stage is None:
        return False
    flush()
    changed_at = store.changed_at
    if changed_at[listener._store_id] <= found_at and changed_at[other._store_id] <= found_at:
        return True
    return overlaps(listener, other) or meeting_time(listener, other) != MISS


def _hook_order(listener: Entity) -> tuple[bool, bool, int]:
    """The scene's before the engine's, and those with an enter hook before the others."""
    stage = listener._stage
    assert stage is not None
    rank = stage.hooked["on_overlap_enter"].get(listener)
    return stage.scene is None, not rank, rank or stage.hooked["on_overlap_exit"].get(listener, 0)


@kernel
def find_meetings(
    store: Store, own: StageBoxes, listeners: IdSet, others: StageBoxes, met: IdSet, time: float
) -> None:
    """Add to ``met`` each listener in an overlap that changed after ``time``.

    ``own`` is the listeners' stage, and ``others`` the one searched. The searches start from
    whichever are fewer: the listeners, or the entities that changed.
    """
    follow_stage(store, own)
    follow_stage(store, others)
    if listeners.place[0] <= store.log_count[0] - first_entry_after(store, time):
        for at in range(listeners.place[0]):
            i = listeners.ids[at]
            if search_trail(store, others, i, EVER if store.changed_at[i] > time else time):
                add_id(met, i)
        return
    for at in range(changed_since(store, time)):
        i = store.changed[at]
        if listeners.place[i] and search_trail(store, others, i, EVER):
            add_id(met, i)
        if store.stage[i] == others.stage[0]:
            for index in range(search_trail(store, own, i, EVER)):
                if listeners.place[store.found[index]]:
                    add_id(met, store.found[index])


@kernel
def take_ids(store: Store, ids: IdSet) -> int:
    """Empty a set into ``store.found``, and return how many there were."""
    count = ids.place[0]
    for at in range(count - 1, -1, -1):
        store.found[at] = ids.ids[at]
        discard_id(ids, ids.ids[at])
    return count
