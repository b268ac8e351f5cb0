from bench import N, add_movers, make_game, run

import bee_web as bee

game = make_game()
# The room grows with N, so that each query finds about as much.
SPREAD = (N / 2000) ** 0.5


def search(dt):
    game.found = sum(len(game.overlapping(sprite)) for sprite in sprites[::10])


sprites = add_movers(game, N, lambda x, y: bee.Sprite("sprite.png", x * SPREAD, y * SPREAD))
game.add(bee.Entity(late_update=search))
run(game)
