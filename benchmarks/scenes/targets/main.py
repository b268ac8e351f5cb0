from bench import N, make_game, random, run

import bee_web as bee

game = make_game()
game.hits = 0


class Target(bee.Sprite):
    def on_overlap_enter(self, other):
        game.hits += 1


def fire(dt):
    for _ in range(N // 60):
        velocity = (random() * 1800 - 900, random() * 1500 - 750)
        game.add(bee.Sprite("sprite.png", 400, 300, velocity=velocity, lifetime=1))


for at in range(20):
    game.add(Target("sheet.png", 40 + at % 10 * 80, 40 + at // 10 * 520, frame_size=16))
game.add(bee.Entity(update=fire))
run(game)
