"""The ship, the hornets and what they fire."""

import itertools
import random

import bee_web as bee

WIDTH, HEIGHT = 800, 600
MARGIN = 20


def explode(entity, count, colors=("white", "gold", "crimson")):
    sparks = bee.Particles(*entity.position, colors=colors, sizes=(9, 0), speed=(40, 320), drag=3)
    entity.scene.add(sparks).burst(count).finish()


class Bullet(bee.Sprite):
    """It has no `update`: a velocity and a lifetime cost far less, by the thousand."""

    z_order = 3

    @classmethod
    def fire(cls, source, color, angle, speed):
        x, y = source.position
        vx, vy = bee.Vec2.from_angle(angle, speed)
        across = (WIDTH + MARGIN - x if vx > 0 else x + MARGIN) / max(abs(vx), 1)
        down = (HEIGHT + MARGIN - y if vy > 0 else y + MARGIN) / max(abs(vy), 1)
        lifetime = max(0, min(across, down))
        source.scene.add(cls(f"art/{color}.png", x, y, vx=vx, vy=vy, lifetime=lifetime))


class Laser(bee.Rectangle):
    width, height, corner_radius = 4, 22, 2
    anchor = (0.5, 0.5)
    color = "#7df9ff"
    vy = -900

    def update(self, dt):
        for hornet in self.scene.overlapping(self, Hornet):
            hornet.hurt()
            self.destroy()
            return
        if self.bottom < 0:
            self.destroy()


class Ship(bee.Sprite):
    image = "art/ship.png"
    width = height = 48
    z_order = 2
    shielded = False

    def on_enter(self):
        self.add_child(bee.Circle(0, 0, 3, color="crimson", outline="white"))
        flame = {"angle": (80, 100), "life": 0.25, "speed": (120, 200), "sizes": (8, 0)}
        self.add_child(bee.Particles(0, 14, rate=70, colors=("white", "blue"), z_order=-1, **flame))
        self.every(0.1, self.shoot)

    def update(self, dt):
        controls = self.engine.input
        self.velocity = controls.vector() * (120 if controls.held("slow") else 280)

    def late_update(self, dt):
        self.position = bee.clamp(self.x, 16, WIDTH - 16), bee.clamp(self.y, 16, HEIGHT - 16)
        near = self.scene.overlapping(self, Bullet)
        if not self.shielded and any(bee.distance(self, bullet) < 6 for bullet in near):
            self.scene.lose_life()

    def shoot(self):
        for side in (-16, 16):
            self.scene.add(Laser(self.x + side, self.y - 10))
        self.engine.audio.play("shoot", volume=0.06, pitch=random.uniform(1.2, 1.4))

    async def recover(self):
        self.shielded = True
        blink = bee.Sequence(bee.FadeTo(0.1, alpha=0.2), bee.FadeIn(0.1))
        await self.run_action(bee.Loop(blink, 10))
        self.shielded = False


class Hornet(bee.Sprite):
    health, worth = 4, 100
    z_order = 4

    def hurt(self):
        self.health -= 1
        self.scene.score += 1
        if self.health == 0:
            self.scene.score += self.worth
            self.engine.audio.play("explosion", volume=0.4)
            explode(self, int(self.width))
            self.destroy()


class Drone(Hornet):
    image = "art/drone.png"
    width = height = 52

    async def on_enter(self):
        await self.run_action(bee.MoveTo(1, y=random.uniform(80, 220), ease="back_out"))
        for _ in range(3):
            aim = bee.angle_to(self, self.scene.ship)
            for spread in range(-30, 31, 15):
                Bullet.fire(self, "amber", aim + spread, 150)
            await bee.wait(0.8)
        await self.run_action(bee.MoveTo(1, y=-40, ease="back_in"))
        self.destroy()


class Queen(Hornet):
    image = "art/queen.png"
    width = height = 160
    health = full_health = 600
    worth = 5000

    async def on_enter(self):
        self.add_rect_collider(30, 30, 100, 90)
        await self.run_action(bee.MoveTo(1.5, y=170, ease="cubic_out"))
        sway = [bee.MoveTo(5, x=x, ease="sine_in_out") for x in (470, 330)]
        self.run_action(bee.Loop(bee.Sequence(*sway)))
        for pattern in itertools.cycle((self.flower, self.rings, self.spiral)):
            await pattern()
            await bee.wait(1)

    def ring(self, count, color, turn, speed):
        for n in range(count):
            Bullet.fire(self, color, turn + 360 * n / count, speed)

    async def flower(self):
        for step in range(90):
            self.ring(12, "rose", step * 2.2, 75)
            self.ring(12, "violet", step * -2.2, 60)
            await bee.wait(0.07)

    async def rings(self):
        for step in range(12):
            self.ring(72, "amber", step * 2.5, 90)
            self.engine.audio.play(bee.Tone(220, 0.2, wave="triangle", slide_to=80), volume=0.3)
            await bee.wait(0.45)

    async def spiral(self):
        for step in range(200):
            self.ring(7, ("rose", "violet", "amber")[step // 10 % 3], step * 7, 85)
            await bee.wait(0.03)
