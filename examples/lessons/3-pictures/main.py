"""Swap shapes for sprites, and make one follow the pointer."""

import bee_web as bee


class Follower(bee.Sprite):
    def update(self, dt):
        gap = game.input.pointer_world - self.position
        self.velocity = gap * 3


game = bee.Engine(640, 480, background="#3f8f5a")
player = game.add(Follower("bee.png", x=320, y=240, z_order=1))
game.add(bee.Sprite("flower.png", x=160, y=320, scale=1.5))
game.add(bee.Text("Move the mouse, or a finger", x=20, y=20))
game.run()
