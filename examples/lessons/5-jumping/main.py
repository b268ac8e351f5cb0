"""Add gravity, solid ground and a jump."""

import bee_web as bee


class Jumper(bee.Sprite):
    gravity = 1500
    blocked_by_solids = True

    def update(self, dt):
        self.vx = 240 * game.input.axis("left", "right")
        if game.input.just_pressed("jump") and self.is_grounded:
            self.vy = -640


def platform(x, y, width):
    game.add(bee.Rectangle(x, y, width, 30, color="#58b368", corner_radius=8, solid=True))


game = bee.Engine(640, 480, background="#34558b")
game.input.bind("jump", "space", "up")
platform(20, 420, 600)
platform(240, 310, 140)
player = game.add(Jumper("bee.png", x=100, y=300))
game.add(bee.Text("Arrows to walk, Space to jump", x=20, y=20))
game.run()
