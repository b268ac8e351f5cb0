from bench import N, add_movers, make_game, random, run

import bee_web as bee

game = make_game()


def shape(x, y):
    color, kind = (int(random() * 255), 160, 90), random()
    if kind < 0.4:
        return bee.Rectangle(x, y, 14, 10, color=color)
    if kind < 0.8:
        return bee.Circle(x, y, 7, color=color)
    return bee.Polygon([(0, 0), (14, 3), (5, 14)], x, y, color=color)


add_movers(game, N, shape)
run(game)
