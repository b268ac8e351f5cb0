"""Steer with the arrow keys, by writing what happens on every frame."""

import bee_web as bee


class Ball(bee.Circle):
    def update(self, dt):
        if game.input.held("right"):
            self.x += 240 * dt
        if game.input.held("left"):
            self.x -= 240 * dt


game = bee.Engine(640, 480, background="#3d2b56")
game.add(Ball(x=320, y=240, radius=40, color="turquoise"))
game.add(bee.Text("Press left and right", x=20, y=20))
game.run()
