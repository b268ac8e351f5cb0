from bench import N, make_game, random, run

import bee_web as bee


async def hop(sprite, frames, distance):
    while True:
        await bee.wait(frames / 60)
        sprite.x += distance
        distance = -distance


game = make_game()
for _ in range(N):
    sprite = game.add(bee.Sprite("sprite.png", random() * 800, random() * 600))
    sprite.start(hop(sprite, int(10 + random() * 100) - 0.37, 20))
run(game)
