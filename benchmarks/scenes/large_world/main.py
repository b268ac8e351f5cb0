from bench import N, make_game, random, run

import bee_web as bee

# The world grows with N, so that the same number is in view: 8000 by 6000 for 100,000.
SPAN = (N / 100_000) ** 0.5


def spawn():
    x, y = int(random() * 8000 * SPAN), int(random() * 6000 * SPAN)
    return game.add(bee.Sprite("sprite.png", x, y))


def scroll_and_replace(dt):
    travelled = game.frame % 500
    game.camera.position = (400 + travelled * 3, 300 + travelled * 2)
    for _ in range(20):
        at = int(random() * N)
        sprites[at].destroy()
        sprites[at] = spawn()


game = make_game()
sprites = [spawn() for _ in range(N)]
game.add(bee.Entity(update=scroll_and_replace))
run(game)
