"""The game's own Python in two scenes, on plain objects. Each gives the function for a frame."""

from itertools import count

_seed = 1


def random():
    global _seed
    _seed = _seed * 48271 % 2147483647
    return _seed / 2147483647


class Sprite:
    def __init__(self, image, x, y):
        self.image, self.x, self.y = image, x, y


class Mover(Sprite):
    def __init__(self, x, y):
        super().__init__("sprite.png", x, y)
        self.dx, self.dy = random() * 100 - 50, random() * 100 - 50

    def update(self, dt):
        self.x += self.dx * dt
        self.y += self.dy * dt


def own_update(n):
    movers = [Mover(random() * 800, random() * 600) for _ in range(n)]

    def frame():
        for mover in movers:
            mover.update(1 / 60)

    return frame


def scene_change(n):
    sprites, frames = [], count()

    def frame():
        if next(frames) % 10 == 0:
            sprites.clear()
            for _ in range(n):
                sprites.append(Sprite("sprite.png", int(random() * 800), int(random() * 600)))

    return frame
