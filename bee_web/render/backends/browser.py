"""The back end of a page: ``static/bridges/replay.js``, which draws on Canvas 2D contexts."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from bee_web.render.backends.protocol import Target
from bee_web.render.packing import pack_records, paints
from bee_web.render.records import PATH, SNAPS, TEXT, Records
from bee_web.store.columns import store

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from bee_web.geometry.matrix import Matrix
    from bee_web.geometry.rect import Rect
    from bee_web.host import Host
    from bee_web.render.backends.protocol import DrawList
    from bee_web.scene.entity import Entity


class BrowserBackend:
    """A ``Backend``."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._bridge = bridge = host.bridge("replay")
        # Looking a method up on the bridge takes as long as calling it.
        self._clear, self._push_transform = bridge.clear, bridge.pushTransform

    def choose(self, renderer: str) -> None:
        self._bridge.setWebgl(self.webgl if renderer == "webgl" else None, renderer == "auto")

    @property
    def webgl(self) -> Any:
        """By this name, a build gives its file to just the games that say ``"webgl"``."""
        return self._host.bridge("webgl")

    def clear(
        self, ctx: Any, width: float, height: float, smooth: bool, background: str | None
    ) -> None:
        self._clear(ctx, width, height, smooth, background)

    def push_transform(self, ctx: Any, pose: Matrix) -> None:
        self._push_transform(ctx, *pose)

    def push_viewport(self, ctx: Any, area: Rect, background: str | None) -> None:
        self._bridge.pushViewport(ctx, *area, background)

    def call_hook(self, ctx: Any, hook: Callable[[Any], object]) -> None:
        depth = self._bridge.enterHook(ctx)
        try:
            hook(ctx)
        finally:
            self._bridge.leaveHook(ctx, depth)

    def send_paints(self, entities: Iterable[Any]) -> None:
        lists = []
        for entity in entities:
            i, look = entity._store_id, entity._look
            if not (look and entity._has_paint):
                continue
            paint = entity._paint()
            if look == TEXT:
                lists.append((i, paint))
            else:
                paints.write_shape(i, look, paint)
                if look == PATH:
                    lists.append((i, paint[3:]))
        if lists:
            self._bridge.setPaints(json.dumps(lists))

    def create_painter(self) -> RecordPainter:
        return RecordPainter(self._host)

    def create_target(self, width: int, height: int) -> Target:
        return Target(*self._bridge.createTarget(width, height))

    def image_changed(self, handle: int) -> None:
        self._bridge.imageChanged(handle)


class RecordPainter:
    """A ``Painter``. Particles, swarms and tiles pack its records themselves, after ``begin``."""

    def __init__(self, host: Host) -> None:
        self.records = Records()
        self._address_of = host.address_of
        replayer = host.bridge("replay").createReplayer(host.address_of(self.records.base))
        self._replayer, self._begin = replayer, replayer.begin
        self._enter, self._finish = replayer.enter, replayer.finish
        self._finish_copies = replayer.finishCopies
        self._share()

    def _share(self) -> None:
        records = self.records
        self._replayer.use(self._address_of(records.values), self._address_of(records.boxes.values))

    def begin(self, ctx: Any, count: int, *, snap: bool) -> None:
        """Make room for ``count`` records, and take their base from the context."""
        if count > self.records.capacity:
            self.records.reserve(count)
            self._share()
        self.records.base[SNAPS] = snap
        self._begin(ctx)

    def finish(self, count: int) -> None:
        """Draw the first ``count`` records."""
        self._finish(0, count)

    def finish_copies(self, count: int) -> None:
        """Draw ``count`` copies of the first record. ``begin`` must have counted that too."""
        self._finish_copies(count, self.records.varying[0])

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
        if not hasattr(ctx, "js_id"):
            from bee_web.render.backends.headless import HeadlessBackend

            HeadlessBackend().paint(ctx, listed, start, stop, shows, snap=snap)
            return
        records, done = self.records, 0
        self.begin(ctx, stop - start, snap=snap)
        while not pack_records(store, paints, listed, records, start, stop):
            records.boxes.reserve(records.boxes.capacity + 1)
            self._share()
        self._revise_records(ctx, listed, start, stop)
        try:
            if hooks := listed.hooks():
                enter, hook_box = self._enter, records.hook_box
                for at, entity in hooks:
                    if start <= at < stop and shows(entity):
                        enter(done, at - start + 1, hook_box[at - start])
                        done = at - start + 1
                        entity.draw(ctx)
        finally:
            self._finish(done, stop - start)

    def _revise_records(self, ctx: Any, listed: DrawList, start: int, stop: int) -> None:
        """Lets a subclass change what has just been packed."""
