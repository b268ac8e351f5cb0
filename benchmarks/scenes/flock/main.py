from math import atan2, degrees, sqrt

from bench import N, make_game, random, run

import bee_web as bee

SIGHT = 16
# The sky grows with N, so that each bird has about as many neighbours.
SPREAD = (N / 2500) ** 0.5


@bee.kernel
def steer(birds, dt):
    x, y, vx, vy = birds.x, birds.y, birds.vx, birds.vy
    for i in range(birds.count):
        ax = ay = 0.0
        for j in birds.neighbours(i, SIGHT):
            dx, dy = x[j] - x[i], y[j] - y[i]
            apart = 200 / (dx * dx + dy * dy + 1)
            ax += 0.2 * (vx[j] - vx[i]) - apart * dx
            ay += 0.2 * (vy[j] - vy[i]) - apart * dy
        vx[i] += (ax + 4 * (min(max(x[i], 100 * SPREAD), 700 * SPREAD) - x[i])) * dt
        vy[i] += (ay + 4 * (min(max(y[i], 100 * SPREAD), 500 * SPREAD) - y[i])) * dt
        to_cruising = 50 / (sqrt(vx[i] * vx[i] + vy[i] * vy[i]) + 1e-9)
        vx[i] *= to_cruising
        vy[i] *= to_cruising
        birds.rotation[i] = degrees(atan2(vy[i], vx[i]))


game = make_game()
game.camera.zoom, game.camera.position = 1 / SPREAD, (400 * SPREAD, 300 * SPREAD)
flock = game.add(bee.Swarm("sprite.png"))
for _ in range(N):
    x, y = (100 + random() * 600) * SPREAD, (100 + random() * 400) * SPREAD
    flock.spawn(x=x, y=y, vx=random() * 100 - 50, vy=random() * 100 - 50)
flock.update = lambda dt: steer(flock, dt)
run(game)
