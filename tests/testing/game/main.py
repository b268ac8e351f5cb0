"""A small game that uses each thing that the test kit can see."""

import random

import rules

import bee_web as bee


class Hero(bee.Rectangle):
    def update(self, dt):
        self.vx = rules.SPEED * self.engine.input.axis("left", "right")
        if self.engine.input.just_pressed("space"):
            drop_coin()
        if self.engine.input.just_pressed("x"):
            rules.explode()


def drop_coin():
    coins.append(game.add(bee.Circle(x=random.uniform(0, 320), y=60, tags=["coin"])))
    game.audio.play("coin")
    game.saves["coins"] = game.saves.get("coins", 0) + 1
    score.text = f"Coins: {game.saves['coins']}"


game = bee.Engine(320, 240, background="#000")
coins = []
luck = random.Random().random()
hero = game.add(Hero(x=20, y=100, width=20, height=20, name="hero"))
score = game.add(bee.Text("Ready"))
game.add(bee.Rectangle(x=5000, name="far"))
game.add(bee.Button("Drop", 10, 140, name="drop", on_click=drop_coin))
game.add(bee.TextInput(x=10, y=190, name="player"))
game.run()
