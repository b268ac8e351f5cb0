"""A platformer: rain has soaked Bea's wings, so she must run home to the hive."""

from screens import Title

import bee_web as bee

game = bee.Engine(480, 270, background="#5cb2f0", pixel_art=True)
game.input.bind("jump", "space", "arrow_up", "w", "z", "pad_a")
game.input.bind("start", "space", "enter", "mouse_left", "pad_a", "pad_start")
for order, (name, parallax) in enumerate(
    {"sky": 0, "clouds": 0.1, "far": 0.2, "near": 0.45}.items()
):
    game.layers.add(name, order=order - 10, parallax=parallax)

game.scenes.switch(Title())
game.run()
