def test_walking_into_a_gem_collects_and_saves_it(game):
    hero = game.find("Robin")
    game.hold("down", seconds=0.8)
    game.hold("right", seconds=1)
    assert "1 / 8" in game.texts()
    assert "coin" in game.engine.audio.played

    game.engine.scenes.switch(game.main.Glade())
    game.step(2)
    assert len(game.find_all(game.main.Gem)) == 7
    assert abs(game.find("Robin").y - hero.y) < 1


def test_finding_every_gem_wins_and_the_game_can_start_again(game):
    for gem in game.find_all(game.main.Gem):
        game.find("Robin").position = gem.position
        game.step(2)
    assert "win" in game.engine.audio.played
    game.tap("r")
    game.step(2)
    assert len(game.find_all(game.main.Gem)) == 8


def test_the_pond_is_in_the_way(game):
    hero = game.find("Robin")
    game.hold("up", seconds=0.6)
    game.hold("right", seconds=3)
    assert 360 < hero.x < 400


def test_the_hero_passes_behind_the_keeper_and_is_spoken_to(game):
    hero, keeper = game.find("Robin"), game.find("Keeper")
    for dy, behind in ((-10, True), (10, False)):
        hero.position = (keeper.x, keeper.y + dy)
        game.step(2)
        drawn = game.drawn()
        assert (drawn.index(hero.hat) < drawn.index(keeper)) is behind
    assert "I dropped my gems! Can you find 8 more?" in game.texts()


def test_every_gem_can_be_reached(game):
    level = game.find("TileMap")
    solids = [layer for layer in level.layers if layer.solid]
    reached, edge = set(), [(int(game.find("Robin").x) // 8, int(game.find("Robin").y) // 8)]
    while edge:
        x, y = cell = edge.pop()
        feet = (8 * x - 4, 8 * y - 5, 8 * x + 4, 8 * y + 3)
        inside = 0 < x < level.width / 8 and 2 < y < level.height / 8
        if inside and cell not in reached and not any(s.solid_boxes(*feet) for s in solids):
            reached.add(cell)
            edge += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    assert {(gem.x // 8, gem.y // 8) for gem in game.find_all(game.main.Gem)} <= reached
