from bench import N, make_game, random, run

import bee_web as bee

game = make_game()


class Level(bee.Scene):
    def on_enter(self):
        for _ in range(N):
            self.add(bee.Sprite("sprite.png", int(random() * 800), int(random() * 600)))

    def update(self, dt):
        if game.frame % 10 == 5:
            game.scenes.switch(Level())


game.scenes.switch(Level())
run(game)
