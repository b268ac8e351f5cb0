"""A bee that you can fly. Change anything, then press Run."""

import bee_web as bee


class Player(bee.Sprite):
    def update(self, dt):
        keys = self.engine.input
        self.vx = 260 * keys.axis("left", "right")
        self.vy = 260 * keys.axis("up", "down")
        if self.vx:
            self.flip_x = self.vx < 0


game = bee.Engine(640, 480, background="#2b6ca3")
game.add(Player("bee.png", x=320, y=240, name="player"))
game.add(bee.Text("Fly with the arrow keys", x=20, y=20))
print("Hello! New here? Start with Lessons, at the top.")
game.run()
