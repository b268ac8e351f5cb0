"""Put a square on the screen, and set it moving."""

import bee_web as bee

game = bee.Engine(640, 480, background="#27304d")

square = bee.Rectangle(x=80, y=200, width=80, height=80, color="gold")
square.vx = 40
game.add(square)

game.run()
