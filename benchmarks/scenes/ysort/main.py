from bench import N, add_movers, make_game, run

import bee_web as bee


def character(x, y):
    body = bee.Sprite("sprite.png", x, y, draw_layer="ysort")
    body.add_child(bee.Sprite("sheet.png", 0, -10, frame_size=16))
    return body


game = make_game()
add_movers(game, N, character)
run(game)
