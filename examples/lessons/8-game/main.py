"""Put it all together: a menu, a game to lose, and a best score that is kept."""

import random

import bee_web as bee


class Dodger(bee.Sprite):
    def update(self, dt):
        self.x += 340 * dt * game.input.axis("left", "right")
        self.x = bee.clamp(self.x, 32, game.width - 32)

    def on_overlap_enter(self, other):
        if "flower" in other.tags:
            other.destroy()
            self.scene.add_point()
        elif "rain" in other.tags:
            game.audio.play("lose")
            game.scenes.switch(Menu(f"You picked {self.scene.score}"))


class Play(bee.Scene):
    def on_enter(self):
        self.score = 0
        self.label = self.add(bee.Text("0", x=20, y=20, font_size=36))
        player = self.add(Dodger("bee.png", x=320, y=420))
        player.add_rect_collider(width=44, height=40, ox=10, oy=18)
        self.every(0.9, lambda: self.drop("flower.png", "flower"))
        self.every(0.6, lambda: self.drop("raindrop.png", "rain"))

    def drop(self, picture, tag):
        speed = 200
        x = random.randint(30, 610)
        self.add(bee.Sprite(picture, x, -30, scale=0.7, vy=speed, tags=tag, lifetime=4))

    def add_point(self):
        self.score += 1
        self.label.text = self.score
        game.audio.play("coin")
        game.saves["best"] = max(self.score, game.saves.get("best", 0))


class Menu(bee.Scene):
    def __init__(self, heading):
        super().__init__()
        self.heading = heading

    def on_enter(self):
        title = bee.Label(self.heading, font_size=48)
        best = bee.Label(f"Best: {game.saves.get('best', 0)}")
        button = bee.Button("Play", on_click=lambda: game.scenes.switch(Play()))
        self.add(bee.Column(title, best, button, pin="center"))
        button.focus()


game = bee.Engine(640, 480, background="#40577d")
game.scenes.switch(Menu("Rainy Day"))
game.run()
