"""Notice when two things touch, and keep the score."""

import random

import bee_web as bee


class Collector(bee.Sprite):
    score = 0

    def update(self, dt):
        self.velocity = game.input.vector() * 280

    def on_overlap_enter(self, other):
        if "flower" in other.tags:
            other.destroy()
            self.score += 1
            label.text = f"Flowers: {self.score}"


def plant():
    x, y = random.randint(40, 600), random.randint(90, 440)
    game.add(bee.Sprite("flower.png", x=x, y=y, tags="flower"))


game = bee.Engine(640, 480, background="#2f7d6d")
label = game.add(bee.Text("Collect them with the arrow keys", x=20, y=20))
game.add(Collector("bee.png", x=320, y=40, z_order=1))
for _ in range(6):
    plant()
game.run()
