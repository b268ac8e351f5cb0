from bench import N, make_game, random, run

import bee_web as bee

game = make_game()


class Root(bee.Entity):
    def update(self, dt):
        self.rotation += 30 * dt


for _ in range(N // 50):
    link = game.add(Root(100 + random() * 600, 100 + random() * 400))
    for _ in range(50):
        link = link.add_child(bee.Sprite("sprite.png", 6, 0, rotation=4))
run(game)
