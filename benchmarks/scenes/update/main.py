from bench import N, make_game, random, run

import bee_web as bee


class Mover(bee.Sprite):
    def __init__(self, x, y):
        super().__init__("sprite.png", x, y)
        self.dx, self.dy = random() * 100 - 50, random() * 100 - 50

    def update(self, dt):
        self.x += self.dx * dt
        self.y += self.dy * dt


game = make_game()
places = [(100 + random() * 600, 100 + random() * 400) for _ in range(N)]
sprites = [game.add(Mover(x, y)) for x, y in places]


class Turner(bee.Scene):
    def update(self, dt):
        for sprite in sprites[game.frame % 120 :: 120]:
            sprite.dx, sprite.dy = -sprite.dx, -sprite.dy


game.scenes.switch(Turner())
run(game)
