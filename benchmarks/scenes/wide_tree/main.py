from bench import N, make_game, random, run

import bee_web as bee

game = make_game()
parent = game.add(bee.Entity())
for _ in range(N):
    parent.add_child(bee.Sprite("sprite.png", int(random() * 700), int(random() * 500)))
parent.update = lambda dt: setattr(parent, "position", (game.frame % 100, game.frame % 100))
run(game)
