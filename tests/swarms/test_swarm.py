import math
import operator
import random

import pytest

import bee_web as bee


def swarm_of(engine, places, **settings):
    swarm = engine.add(bee.Swarm("hero.png", **settings))
    for x, y in places:
        swarm.spawn(x=x, y=y)
    return swarm


def test_members_move_on_game_time(engine):
    swarm = swarm_of(engine, [])
    swarm.spawn(vx=60, vy=-120)
    engine.step()
    engine.paused = True
    engine.step()
    engine.paused, swarm.active = False, False
    engine.step()
    assert (swarm.x[0], swarm.y[0], swarm.scale[0], swarm.alpha[0]) == (1, -2, 1, 1)


def test_a_kill_takes_effect_after_the_frame(engine):
    swarm, counts = swarm_of(engine, [(x, 0) for x in range(5)], fields="hp"), []
    swarm.update = lambda dt: [swarm.kill(i) for i in (1, 4, 1)]
    swarm.late_update = lambda dt: counts.append(swarm.count)
    engine.step()
    assert counts == [5] and list(swarm.x) == [0, 3, 2] and len(swarm.hp) == 3
    with pytest.raises(IndexError):
        swarm.kill(3)


def test_overlapping_follows_the_parent_the_scale_and_kills(engine):
    swarm = swarm_of(engine, [(0, 0), (100, 0), (200, 0), (0, 0)])
    engine.add(bee.Entity(1000, 0)).add_child(swarm)
    swarm.scale[2] = 10
    swarm.kill(3)
    assert swarm.overlapping((1010, 0, 40, 5)) == [0, 2]
    assert swarm.overlapping(bee.Entity(1116, 0)) == [2]
    assert swarm not in engine.overlapping((990, -10, 20, 20))


def tile_layer(engine):
    rows = ["#.#.#.#.#.#.#.#.#.#.#.#."] * 6 + ["." * 23 + "#"] * 18
    level = bee.TileMap.from_rows(
        rows, {"#": 0, ".": None}, image="hero.png", tile_size=8, solid="#"
    )
    return engine.add(level).layer("tiles")


def disc(engine):
    circle = engine.add(bee.Circle(100, 100, 80))
    circle.add_circle_collider()
    return circle


def beam(engine):
    bar = engine.add(bee.Rectangle(0, 0, 280, 20, rotation=45))
    bar.add_polygon_collider([(0, 0), (280, 0), (280, 20), (0, 20)])
    return bar


@pytest.mark.parametrize("make", [disc, beam, tile_layer])
def test_overlapping_goes_by_the_targets_shape_as_it_does_for_a_sprite(engine, make):
    target, rng = make(engine), random.Random(2)
    places = [(rng.uniform(0, 200), rng.uniform(0, 200)) for _ in range(60)]
    swarm, wanted = swarm_of(engine, places, width=10, height=10), []
    swarm.scale[7] = 30  # It covers more tiles than there is room for at first.
    for i, (x, y) in enumerate(places):
        sprite = engine.add(bee.Sprite("hero.png", x, y, width=10, height=10, scale=swarm.scale[i]))
        wanted += [i] * (target in engine.overlapping(sprite))
    assert swarm.overlapping(target) == wanted and 5 < len(wanted) < 50


def test_overlapping_takes_a_point(engine):
    assert swarm_of(engine, [(0, 0), (100, 0)]).overlapping((110, 5)) == [1]


def test_spawning_between_searches_does_not_sort_each_time(engine):
    swarm, sorted_at = swarm_of(engine, [(10 * i, 0) for i in range(400)]), set()
    for i in range(400, 500):
        swarm.spawn(x=10 * i)
        assert sorted(swarm.neighbours(i, 25)) == [i - 2, i - 1]
        assert sorted(swarm.neighbours(i - 1, 15)) == [i - 2, i]
        sorted_at.add(swarm._neighbourhood.sorted_count[0])
    assert len(sorted_at) == 5


def test_neighbours_are_those_within_the_radius_as_members_come_go_and_move(engine):
    rng, swarm, seen = random.Random(1), swarm_of(engine, []), 0
    for _ in range(30):
        for _ in range(rng.randrange(12)):
            swarm.spawn(x=rng.uniform(-90, 90), y=rng.uniform(-90, 90), vx=rng.uniform(-900, 900))
        for i in rng.sample(range(swarm.count), min(swarm.count, 3)):
            radius = rng.choice([0, 20, 70, 5000, math.inf])
            places = list(zip(swarm.x, swarm.y, strict=True))
            near = [
                j for j, at in enumerate(places) if math.dist(at, places[i]) <= radius and j != i
            ]
            assert sorted(swarm.neighbours(i, radius)) == near
            seen += len(near)
            swarm.kill(i)
        engine.step()
    assert seen > 200


def test_searches_go_by_the_positions_at_the_first_of_them(engine):
    swarm = swarm_of(engine, [(0, 0), (500, 0)])
    swarm.x[1] = 5
    assert list(swarm.neighbours(0, 10)) == [1]
    swarm.x[1] = 500
    swarm.x[swarm.spawn(x=900)] = 3
    assert sorted(swarm.neighbours(0, 10)) == [1, 2]
    engine.step()
    assert list(swarm.neighbours(0, 10)) == [2]


def test_one_wide_search_does_not_put_all_members_into_one_cell(engine):
    swarm = swarm_of(engine, [(20 * (i % 30), 20 * (i // 30)) for i in range(900)])
    for _ in range(3):
        engine.step()
        for i in range(swarm.count):
            swarm.neighbours(i, 20)
        assert len(swarm.neighbours(0, 1e9)) == 899
    assert 20 <= swarm._neighbourhood.cell_size[0] < 30


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda swarm: swarm.spawn(hungre=1), "Did you mean 'hunger'"),
        (lambda swarm: swarm.spawn(x=1, y=math.nan), "y must be a finite"),
        (lambda swarm: setattr(swarm, "x", [1]), r"swarm.x\[i\]"),
        (lambda swarm: setattr(swarm, "hunger", 1), r"swarm.hunger\[i\]"),
        (lambda swarm: bee.Swarm(fields=["width"]), "another name"),
        (lambda swarm: operator.imul(swarm.x, 2), r"swarm.x\[i\] \+= 5"),
        (lambda swarm: operator.isub(swarm.hunger, 1), "value for each member"),
        (lambda swarm: swarm.kill(1), "has 1 members"),
        (lambda swarm: swarm.kill(swarm.hunger[0]), r"index is an int, not 0.0"),
        (lambda swarm: swarm.overlapping(bee.Swarm()), "another swarm"),
        (lambda swarm: swarm.overlapping(None), "an entity"),
        (lambda swarm: bee.Swarm(fields={"hp": 3}), "only names"),
        (lambda swarm: swarm.neighbours(-2, 5), "has 1 members"),
        (lambda swarm: setattr(swarm, "repeat", True), "cannot repeat"),
    ],
)
def test_slips_are_named_and_change_nothing(engine, slip, words):
    swarm = swarm_of(engine, [(1, 2)], fields=["hunger"])
    with pytest.raises((TypeError, ValueError, IndexError, bee.UsageError), match=words):
        slip(swarm)
    engine.step()
    assert swarm.count == len(swarm.x) == len(swarm.hunger) == 1


def test_a_column_that_was_resized_by_hand_is_named(engine):
    swarm_of(engine, [(1, 2)]).vx.append(5)
    with pytest.raises(bee.UsageError, match="its vx has 2"):
        engine.step()


def test_actions_and_parents_move_the_whole_swarm(engine):
    swarm = engine.add(bee.Swarm("coin.png"))
    swarm.spawn(x=1)
    swarm.run_action(bee.Spawn(bee.MoveBy(1, x=10), bee.Tween(1, y=20, rotation=90)))
    engine.step(30)
    assert swarm.position == pytest.approx((5, 10)) and swarm.x[0] == 1
    engine.add(bee.Entity(5, 5, scale=2)).add_child(swarm, keep_world=True)
    assert swarm.world_position == pytest.approx((5, 10)) and swarm.scale_x == 0.5


def test_a_stopped_clip_leaves_the_swarm_on_its_own_frame(engine):
    swarm = engine.add(bee.Swarm("coin.png", frame_size=(8, 8)))
    swarm.add_clip("spin", [1, 2]).play("spin")
    swarm.stop_animation()
    assert bee.Sprite.frame.fget(swarm) == 1


def test_fields_may_be_a_class_attribute(engine):
    class Flock(bee.Swarm):
        image = "hero.png"
        fields = ("hunger",)

    flock = engine.add(Flock())
    assert flock.hunger[flock.spawn(hunger=2)] == 2


def test_a_position_that_is_no_number_falls_back_as_any_entitys_does():
    swarm = bee.Swarm("coin.png", position=(1, 2))
    with pytest.warns(bee.FallbackWarning, match="y must be a finite number"):
        swarm.position = (3, "x")
    assert swarm.position == (3, 0)
