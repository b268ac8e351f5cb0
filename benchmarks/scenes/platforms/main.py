from bench import N, make_game, random, run

import bee_web as bee

game = make_game()


class Runner(bee.Sprite):
    def update(self, dt):
        if self.x < 20 or self.x > 780:
            self.vx = 60 if self.x < 20 else -60
        if self.is_grounded and (game.frame + self.beat) % 90 == 0:
            self.vy = -250


for row in range(1, 7):
    for column in range(50):
        game.add(bee.Sprite("sheet.png", column * 16 + 8, row * 96, frame_size=16, solid=True))
for index in range(N):
    x, y = 30 + random() * 740, index % 6 * 96 + 60
    runner = game.add(Runner("sprite.png", x, y, vx=60, gravity=900, blocked_by_solids=True))
    runner.beat = index
run(game)
