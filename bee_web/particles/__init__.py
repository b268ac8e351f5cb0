"""Sparks, smoke and rain, held as columns of numbers rather than as entities."""

from bee_web.particles.emitter import Particles

__all__ = ["Particles"]
