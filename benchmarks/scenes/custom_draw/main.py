from bench import N, add_movers, make_game, random, run

import bee_web as bee

game = make_game()


class Bar(bee.Entity):
    def draw(self, ctx):
        ctx.fillStyle = "#40c060"
        ctx.fillRect(0, 0, 16, 4)
        ctx.fillRect(0, 6, 10, 4)


add_movers(
    game, N, lambda x, y: Bar(x, y, 16, 10) if random() < 0.2 else bee.Sprite("sprite.png", x, y)
)
run(game)
