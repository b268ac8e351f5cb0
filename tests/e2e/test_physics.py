"""Box2D in a real page, through Pyodide."""

from pathlib import Path

import pytest

from bee_web.host import use_host
from bee_web.host.headless import HeadlessHost

EXAMPLES = Path(__file__).parents[2] / "examples"

PILE = """
import random
import struct

import bee_web as bee
from bee_web.physics import *

rng = random.Random(5)
game = bee.Engine(800, 600)
game.physics.gravity = (0, 700)
bowl = ChainBody([(0, -900), (0, 560), (400, 600), (800, 560), (800, -900)])
game.add(bee.Entity()).add_component(bowl)
dart = [(-8, -8), (9, 0), (-8, 8), (-3, 0)]
shapes = [BoxBody, CircleBody, RectangleBody, CapsuleBody, lambda **o: PolygonBody(dart, **o)]
pile, heard = [], []
for index in range(500):
    x, y = 30 + index % 30 * 25 + rng.random(), 500 - index // 30 * 25
    entity = game.add(bee.Rectangle(x, y, width=12, height=18, rotation=rng.random() * 360))
    entity.add_component(shapes[index % 5](restitution=rng.random() / 2))
    pile.append(entity)
RevoluteJoint(pile[2], motor_speed=400)
DistanceJoint(pile[40], pile[41], frequency=2)


def grow(self, other, contact):
    heard.extend((pile.index(other) if other in pile else -1, *contact.normal, contact.speed))
    self.scale = min(self.scale_x + 0.25, 2)


for entity in pile[::50]:
    entity.on_collision_enter = grow
pile[7].update = lambda dt: pile[7].get_component(Body).apply_force((300, -200))


def play():
    game.step(150)
    game.step(100, dt=1 / 144)
    numbers = [part for each in pile for part in (*each.position, each.rotation, *each.velocity)]
    return [struct.pack(f"{len(each)}d", *each).hex() for each in (numbers, heard)]


game.run()
"""


def test_500_bodies_end_bit_for_bit_the_same_in_chromium_and_cpython(open_game, tmp_path):
    in_page = open_game(PILE, paused=True).evaluate("play()")
    before, names = use_host(HeadlessHost(tmp_path)), {"__name__": "pile"}
    try:
        exec(PILE, names)
        assert names["play"]() == in_page
    finally:
        use_host(before)
    assert len(names["heard"]) > 100
    assert min(entity.y for entity in names["pile"]) > 200


def test_billiards_is_played_with_the_mouse(open_game):
    game = open_game(EXAMPLES / "billiards", viewport=(960, 580), paused=True)
    game.step(1)
    ivory = pytest.approx((248, 244, 230), abs=4)
    assert game.pixel(285, 322) == ivory
    mouse = game.page.mouse
    mouse.move(400, 320)
    mouse.down()
    game.step(1)
    mouse.move(220, 320)
    game.step(1)
    mouse.up()
    game.step(6)
    x = game.evaluate("game.scenes.current.cue_ball.x")
    assert x > 400
    assert game.pixel(round(x), 322) == ivory
    assert game.pixel(285, 322) != ivory


def test_a_game_built_without_box2d_says_how_to_load_it(open_game):
    source = "import bee_web as bee\ngame = bee.Engine()\ngame.run()\n"
    game = open_game(source, paused=True)
    with pytest.raises(Exception, match="physics = true"):
        game.evaluate("game.physics")
