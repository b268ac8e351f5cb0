from bench import N, make_game, random, run

import bee_web as bee

A_FRAME = 200


class Health:
    points = 3


game = make_game()
game.prefabs.register(
    "spark", lambda spark: spark.add_component(Health()), kind=bee.Sprite, image="sprite.png"
)
# The world grows with N, and is as dense at every size. It lies beside the view.
side = N**0.5 * 40
for _ in range(N):
    game.prefabs.spawn("spark", x=1000 + random() * side, y=random() * side)
sparks = []


@game.add_system
def replace_sparks(engine, dt):
    for spark in sparks:
        spark.destroy()
    sparks[:] = [
        engine.prefabs.spawn("spark", x=random() * 800, y=random() * 600) for _ in range(A_FRAME)
    ]


run(game)
