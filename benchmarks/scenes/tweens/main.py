from bench import N, make_game, random, run

import bee_web as bee

game = make_game()
for _ in range(N):
    x, y, to_x, to_y = random() * 800, random() * 600, random() * 800, random() * 600
    seconds = 1 + random() * 2
    there = bee.MoveTo(seconds, x=to_x, y=to_y, ease="sine_in_out")
    back = bee.MoveTo(seconds, x=x, y=y, ease="sine_in_out")
    game.add(bee.Sprite("sprite.png", x, y)).run_action(bee.Loop(bee.Sequence(there, back)))
run(game)
