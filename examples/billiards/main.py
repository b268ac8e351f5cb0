"""Billiards: pot all fifteen balls in as few shots as you can."""

from match import Match

import bee_web as bee

game = bee.Engine(960, 580, background="#151a24")
game.scenes.switch(Match())
game.run()
