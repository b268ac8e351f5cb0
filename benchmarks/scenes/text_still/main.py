from bench import N, add_movers, make_game, run

import bee_web as bee

game = make_game()
style = {"font_size": 16, "outline": "black", "anchor": (0.5, 0.5)}
add_movers(game, N, lambda x, y: bee.Text(f"Player {int(x)}", x, y, **style))
run(game)
