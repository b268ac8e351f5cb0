from math import sqrt

from bench import N, make_game, random, run

import bee_web as bee
from bee_web.physics import BoxBody, CircleBody, RectangleBody

ZOOM = sqrt(1000 / N)
WIDTH, HEIGHT = 800 / ZOOM, 600 / ZOOM
COLUMNS = int(WIDTH / 18)

game = make_game()
game.physics.gravity = (0, 1000)
game.camera.zoom = ZOOM
game.camera.position = (WIDTH / 2, HEIGHT / 2)
for box in ((-100, HEIGHT, WIDTH + 200, 100), (-100, 0, 100, HEIGHT), (WIDTH, 0, 100, HEIGHT)):
    game.add(bee.Entity(*box)).add_component(RectangleBody(type="static"))
for index in range(N):
    row, column = divmod(index, COLUMNS)
    sprite = game.add(bee.Sprite("sprite.png", 9 + 18 * column + random(), HEIGHT - 9 - 17 * row))
    sprite.add_component((CircleBody if random() < 0.5 else BoxBody)(can_sleep=False))
run(game)
