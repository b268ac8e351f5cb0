"""What every scene's main.py shares. ``bench.js`` is its twin for the peers."""

from math import inf
from statistics import median
from time import perf_counter

from size import N

import bee_web as bee

__all__ = ["N", "add_movers", "make_game", "random", "run"]

_seed = 1
_started = perf_counter()
setup_seconds = 0.0


def random():
    """The same numbers from 0 to 1 as ``bench.js`` gives."""
    global _seed
    _seed = _seed * 48271 % 2147483647
    return _seed / 2147483647


def make_game():
    return bee.Engine(800, 600, background="#203040", pixel_art=True, scaling="fixed")


def add_movers(game, n, make):
    """Entities from ``make(x, y)``. Each turns every two seconds, which keeps it on the screen."""
    movers = [game.add(make(100 + random() * 600, 100 + random() * 400)) for _ in range(n)]
    for mover in movers:
        mover.velocity = (random() * 100 - 50, random() * 100 - 50)

    def turn_some_round(dt):
        for mover in movers[game.frame % 120 :: 120]:
            mover.vx, mover.vy = -mover.vx, -mover.vy

    game.add(bee.Entity(update=turn_some_round))
    return movers


def run(game):
    """The last line of a scene."""
    global setup_seconds
    setup_seconds = perf_counter() - _started
    game.run()


def _ms(call, times):
    started = perf_counter()
    for _ in range(times):
        call()
    return (perf_counter() - started) * 1000 / times


def python_ms(game):
    """A frame with the replay left out, and its ratio to a bare loop over N pairs of floats."""
    from bee_web.render.painter import Painter

    class Point:
        __slots__ = ("vx", "vy", "x", "y")

        def __init__(self):
            self.x, self.y, self.vx, self.vy = random(), random(), random(), random()

    points = [Point() for _ in range(N)]

    def bare(dt=1 / 60):
        for point in points:
            point.x += point.vx * dt
            point.y += point.vy * dt

    paint, Painter.paint = Painter.paint, lambda *_, **__: None
    # In turns, so that noise falls on both; and in tens, since the page's clock is coarse.
    pairs = [(_ms(game.step, 10), _ms(bare, 20)) for _ in range(9 if N <= 10_000 else 3)]
    Painter.paint = paint
    return median(frame for frame, _ in pairs), median(frame / (b or inf) for frame, b in pairs)
