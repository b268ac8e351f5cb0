from bench import N, make_game, random, run

import bee_web as bee

game = make_game()
game.add(bee.TileMap("level.json")).layer("walls").solid = True


class Patrol(bee.Sprite):
    def update(self, dt):
        if self.on_wall:
            self.vx = -self.wall_side * self.speed
        if self.is_grounded and (game.frame + self.beat) % 150 == 0:
            self.vy = -300


class Lift(bee.Sprite):
    def update(self, dt):
        self.vx = 50 if game.frame % 240 < 120 else -50


for row in range(6):
    lift = Lift("sprite.png", 100 + row * 90, row * 96 + 64, scale=(4, 0.5))
    game.add(lift).solid = True
for index in range(N):
    x, speed = 30 + random() * 740, 40 + random() * 120
    patrol = Patrol("sheet.png", x, index % 6 * 96 + 40, frame_size=16, vx=speed, gravity=900)
    patrol.speed, patrol.beat, patrol.blocked_by_solids = speed, index, True
    game.add(patrol)
run(game)
