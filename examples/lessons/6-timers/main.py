"""Make things happen later, again and again, or smoothly over time."""

import random

import bee_web as bee


class Flower(bee.Sprite):
    def on_enter(self):
        self.run_action(bee.ScaleTo(0.5, scale=1.5, ease="back_out"))
        self.after(3, self.destroy)

    def on_click(self):
        self.destroy()


def sprout():
    place = (random.uniform(60, 580), random.uniform(100, 420))
    game.add(Flower("flower.png", position=place, scale=0))


game = bee.Engine(640, 480, background="#6b4a36")
game.add(bee.Text("Click the flowers before they go", x=20, y=20))
game.every(0.7, sprout)
game.run()
