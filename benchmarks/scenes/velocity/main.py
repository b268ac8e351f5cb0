from bench import N, add_movers, make_game, run

import bee_web as bee

game = make_game()
add_movers(game, N, lambda x, y: bee.Sprite("sprite.png", x, y))
run(game)
