"""Runs and paints the emitters of one engine."""

from __future__ import annotations

from array import array
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from bee_web.geometry import matrix
from bee_web.particles.packing import Pictures, pack_particles
from bee_web.phases import Phase
from bee_web.render.backends.browser import BrowserBackend
from bee_web.render.left_behind import world_to_hook
from bee_web.render.records import OWN_EVERYTHING, STRIDE
from bee_web.scene.mixins.bounds import local_box

if TYPE_CHECKING:
    from bee_web.particles.batch import Batch
    from bee_web.particles.emitter import Particles
    from bee_web.render.protocols import EngineScreen

__all__ = ["Link", "ParticleSystem"]


class ParticleSystem:
    """Knows the emitters that have something to do."""

    def __init__(self, engine: EngineScreen) -> None:
        self.busy: dict[Particles, None] = {}
        self._engine = engine
        self._painter = None
        if isinstance(backend := engine.canvas._backend, BrowserBackend):
            self._painter = backend.create_painter()
            # Most bursts repeat an earlier one's settings, and so share its table.
            self._pictures_of = lru_cache(128)(Pictures)
            self._pictures: WeakKeyDictionary[Batch, Pictures] = WeakKeyDictionary()
        # After everything has moved, so that a trail starts where its owner is drawn.
        engine.on_phase(Phase.POSE, self._advance)

    @classmethod
    def of(cls, engine: EngineScreen) -> ParticleSystem:
        """The engine's system, made on first use."""
        return engine._stage.feature(cls, engine)

    def close(self) -> None:
        """Forget the emitters."""
        self.busy.clear()

    def paint(self, emitter: Particles, ctx: Any) -> None:
        """Draw an emitter's particles on a context that is set up for its ``draw`` hook."""
        painter = self._painter
        if painter is None or not hasattr(ctx, "js_id"):
            return
        left, top, _, _ = local_box(emitter)
        to_local = (1.0, 0.0, 0.0, 1.0, -left, -top)
        to_world = world_to_hook(emitter) or to_local
        now, records, end = emitter._now, painter.records, STRIDE
        batches = [(b, b.first_alive(now), self._pictures_for(b)) for b in emitter._batches]
        if not batches:
            return
        painter.begin(ctx, 1 + sum([len(batch) - first for batch, first, _ in batches]), snap=False)
        common = batches[0][2]
        is_one_look = all(pictures is common for _, _, pictures in batches)
        varying = records.varying[0] = common.varying if is_one_look else OWN_EVERYTHING
        records.values[:STRIDE] = common.model
        to_target: Any = records.base[:6]
        for batch, first, pictures in batches:
            space = to_local if batch.recipe.local else to_world
            records.base[:6] = array("d", matrix.multiply(to_target, space))
            end = pack_particles(batch, pictures, records, end, first, now)
        painter.finish_copies((end - STRIDE) // varying.bit_count())

    def _pictures_for(self, batch: Batch) -> Pictures:
        if (pictures := self._pictures.get(batch)) is None:
            pictures = self._pictures[batch] = self._pictures_of(batch.recipe.look)
        return pictures

    def _advance(self, _: float) -> None:
        running = self._engine._running_stages
        for emitter in tuple(self.busy):
            if emitter._clock is not None and emitter._stage in running:
                emitter._advance(emitter._clock.dt)
            if not (emitter._batches or emitter._rate or emitter._finishing):
                self.busy.pop(emitter, None)


class Link:
    """Keeps an emitter in the system while it is in the game."""

    def __init__(self, emitter: Particles) -> None:
        self._emitter = emitter

    def refresh(self) -> None:
        emitter = self._emitter
        if emitter._ended:
            emitter.clear()
        if emitter._engine is None:
            return
        busy = ParticleSystem.of(emitter.engine).busy
        if emitter._stage is None:
            busy.pop(emitter, None)
        else:
            if emitter not in busy or emitter._clock is None:
                emitter._last_origin = None
            busy[emitter] = None
            emitter._release_waiting()

    def tick(self, dt: float) -> None:
        self._emitter._release_waiting()
        self._emitter._advance(dt)
