from bench import N, make_game, random, run

import bee_web as bee

game = make_game()


def fire(dt):
    for _ in range(N // 60):
        velocity = (random() * 600 - 300, random() * 500 - 250)
        game.add(bee.Sprite("sprite.png", 400, 300, velocity=velocity, lifetime=1))


game.add(bee.Entity(update=fire))
run(game)
