"""A tileset with each kind of solid tile, for the tests of the solver and of rigid bodies."""

import sys

import bee_web as bee
from tests.tilemap.maps import layer, properties, tmx

SOLID = properties(solid=True)
TILES = (
    f'<tile id="1">{properties(solid=False)}</tile>'
    f'<tile id="2">{properties(one_way=True)}</tile>'
    '<tile id="3"><objectgroup><object x="0" y="10" width="4" height="6"/></objectgroup></tile>'
    '<tile id="4"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object>'
    "</objectgroup></tile>"
)
PLAIN, OPEN, LEDGE, POST, RAMP = range(1, 6)
EVERYWHERE = (-1e4, -1e4, 1e4, 1e4)


def load(start, rows, inner=SOLID, **settings):
    game = start(tmx(layer(rows, inner), TILES, width=len(rows[0]), height=len(rows)))
    return game, game.add(bee.TileMap("level.tmx", **settings)).layer("Ground")


def count_calls(work):
    calls = []
    sys.setprofile(lambda frame, event, argument: calls.append(event == "call"))
    try:
        work()
    finally:
        sys.setprofile(None)
    return sum(calls)
