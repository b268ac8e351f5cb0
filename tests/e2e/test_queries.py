"""In a browser, positions reach the index of boxes in bulk, through the bridge."""

SOURCE = """
    import random
    import bee_web as bee

    game, rng = bee.Engine(400, 400), random.Random(1)
    game.scenes.switch(scene := bee.Scene())

    class Drifter(bee.Rectangle):
        def update(self, dt):
            self.x += 7

    def spawn():
        entity = rng.choice([bee.Rectangle, bee.Entity, Drifter])(width=16, height=16)
        entity.position = (rng.uniform(0, 400), rng.uniform(0, 400))
        entity.velocity = (rng.uniform(-200, 200), rng.uniform(-200, 200))
        return rng.choice([game, scene]).add(entity)

    def play_a_frame():
        if game.frame % 3 == 0:
            entities.pop(rng.randrange(400)).destroy()
            entities.append(spawn())
        game.step()
        area = bee.Rect(rng.uniform(0, 300), rng.uniform(0, 300), 90, 90)
        expected = {each for each in entities if each.get_world_aabb().overlaps(area)}
        return len(expected), len(expected ^ set(game.overlapping(area)))

    entities = [spawn() for _ in range(400)]
    game.run()
"""


def test_queries_among_hundreds_of_movers_agree_with_testing_each(open_game):
    game = open_game(SOURCE, paused=True)
    hits, wrong = zip(*game.evaluate("[play_a_frame() for _ in range(60)]"), strict=True)
    assert sum(hits) > 300 and sum(wrong) == 0
