import random

import bench

import bee_web as bee

LIFE_IN_FRAMES = 120

# The same numbers as Phaser's scene draws, so that the pictures can be compared.
random.random = bench.random

game = bench.make_game()
sparks = bee.Particles(
    400, 300, image="sprite.png", life=2, speed=(20, 140), sizes=(16, 4), alphas=(1, 0)
)
game.add(sparks)
for _ in range(LIFE_IN_FRAMES):
    sparks.burst(bench.N / LIFE_IN_FRAMES).fast_forward(1 / 60)
sparks.update = lambda dt: sparks.burst(bench.N / LIFE_IN_FRAMES)
bench.run(game)
