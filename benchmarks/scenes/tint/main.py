from bench import N, add_movers, make_game, run

import bee_web as bee

game = make_game()
TINTS = [(255, 16 * step, 255 - 16 * step) for step in range(16)]


def recolor(dt):
    for index in range(game.frame % 10, N, 10):
        sprites[index].tint = TINTS[(index + game.frame) // 7 % 16]


sprites = add_movers(game, N, lambda x, y: bee.Sprite("sprite.png", x, y, tint="red"))
game.add(bee.Entity(update=recolor))
run(game)
