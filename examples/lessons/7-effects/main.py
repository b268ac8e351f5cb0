"""Make it feel good, with sound, particles and a shake."""

import bee_web as bee


def firework(place):
    sparks = bee.Particles(position=place, speed=(40, 260), life=(0.8, 1.6), gravity=120)
    sparks.colors = ("white", "gold", "deeppink")
    game.add(sparks).burst(150).finish()
    game.audio.play("explosion", volume=0.4)


class Sky(bee.Entity):
    def update(self, dt):
        if game.input.just_pressed("mouse_left"):
            firework(game.input.pointer_world)


game = bee.Engine(640, 480, background="#141432")
game.add(Sky())
game.add(bee.Text("Click or tap the sky", x=20, y=20))
firework((320, 220))
game.run()
