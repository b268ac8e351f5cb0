from bench import N, make_game, random, run

import bee_web as bee

game = make_game()
for index in range(N):
    coin = bee.Sprite("sheet.png", int(random() * 800), int(random() * 600), frame_size=16)
    game.add(coin).add_clip("spin", range(4), fps=7 + index % 7).play("spin")
run(game)
