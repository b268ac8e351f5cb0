from bench import N, make_game, random, run

import bee_web as bee


@bee.kernel
def whirl(sprites, dt):
    for i in range(sprites.count):
        sprites.vx[i] += (400 - sprites.x[i]) * dt
        sprites.vy[i] += (300 - sprites.y[i]) * dt
        sprites.rotation[i] += sprites.vx[i] * dt
        sprites.scale[i] = 0.5 + sprites.y[i] / 600
        sprites.alpha[i] = sprites.x[i] / 800


game = make_game()
swarm = game.add(bee.Swarm("sprite.png"))
for _ in range(N):
    x, y = 100 + random() * 600, 100 + random() * 400
    swarm.spawn(x=x, y=y, vx=random() * 100 - 50, vy=random() * 100 - 50)
swarm.update = lambda dt: whirl(swarm, dt)
run(game)
