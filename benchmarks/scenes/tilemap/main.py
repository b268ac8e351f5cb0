from bench import N, make_game, run

import bee_web as bee


def bounce(distance, room):
    return room - abs(distance % (2 * room) - room)


def scroll(dt):
    frame = game.frame + 1
    game.camera.x = 400 + bounce(5 * frame, 16 * N - 800)
    game.camera.y = 300 + bounce(3 * frame, 16 * N - 600)


game = make_game()
game.add(bee.TileMap("level.json", update=scroll))
run(game)
