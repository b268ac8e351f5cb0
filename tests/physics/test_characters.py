"""Characters keep up with solid bodies, though those move after the solids were resolved."""

import pytest
from pytest import approx

import bee_web as bee
from bee_web.physics import RectangleBody
from bee_web.store.resolve import drawn_matrix
from tests.physics.worlds import make_engine, spawn

pytestmark = pytest.mark.cpython_only


def add_raft(engine):
    """Its top is at y = 0."""
    return spawn(engine, RectangleBody(fixed_rotation=True), 0, 10, 200, 20, solid=True)


def add_hero(engine, x=0, y=-16, **settings):
    return engine.add(bee.Entity(x, y, 16, 16, gravity=900, blocked_by_solids=True, **settings))


@pytest.mark.parametrize("rate", [30, 60, 144])
@pytest.mark.parametrize("velocity", [(300, 0), (0, 300), (-200, -300), (6000, 0)])
def test_a_pile_of_riders_is_on_its_body_in_every_frame(velocity, rate):
    engine = make_engine()
    raft = add_raft(engine)
    walker, hat = add_hero(engine, solid=True), add_hero(engine, y=-32)
    seen = []
    hat.late_update = lambda dt: seen.append(hat.position - raft.position)
    engine.step(2)
    raft.velocity, walker.vx = velocity, 30
    for frame in range(1, 13):
        engine.step(dt=1 / rate)
        walked = 30 * frame / rate
        assert (walker.x - raft.x, walker.bottom) == approx((walked, raft.top), abs=1e-6)
        assert seen[-1] == approx((walked, -42), abs=1e-6)
        assert walker.ground is raft and hat.ground is walker
    assert raft.position != (0, 10)


def test_a_body_carries_its_rider_no_further_than_a_wall_and_the_contacts_stay():
    engine = make_engine()
    raft, hero = add_raft(engine), add_hero(engine)
    wall = engine.add(bee.Entity(30, -50, 2, 50, solid=True))
    engine.step(2)
    for raft.vx, hero.vx in [(300, 0), (-60, 200)]:
        engine.step(5)
        assert hero.right == approx(30 + min(raft.vx, 0) / 60)
        assert hero.on_wall and [each.entity for each in hero.contacts] == [raft, wall]


def test_a_body_shoves_a_character_in_the_same_frame_and_crushes_it_once():
    engine = make_engine()
    ram = spawn(engine, RectangleBody(velocity=(300, 0)), -40, 0, 40, 40, solid=True)
    wall = engine.add(bee.Entity(60, -50, 2, 100, solid=True))
    crushers = []
    hero = engine.add(bee.Entity(0, 0, 16, 16, blocked_by_solids=True, on_crush=crushers.append))
    for _ in range(16):
        engine.step()
        assert hero.left == approx(min(max(ram.right, 0), wall.left - 16), abs=1e-6)
    assert crushers == [ram]


def test_a_riders_dash_still_hits_what_it_passes_and_it_still_falls_into_holes():
    engine = make_engine()
    raft, hero = add_raft(engine), add_hero(engine, x=-90)
    coin, hits = engine.add(bee.Entity(-40, -10, 2, 2)), []
    hero.on_overlap_enter = hits.append
    engine.step(2)
    raft.vx, hero.vx = 60, 6000
    engine.step()
    assert hits == [coin] and hero.x == approx(11)
    for x in (1000, 1080):
        engine.add(bee.Entity(x, 0, 64, 64, solid=True))
    hero.position, hero.vx = (1001, -16), 130
    engine.step(45)
    assert hero.x == 1064 and hero.y > 0


def test_riders_and_their_camera_are_drawn_between_steps_with_the_body():
    engine = make_engine()
    pile = add_raft(engine), add_hero(engine, solid=True), add_hero(engine, y=-32)
    engine.camera.follow(pile[2])
    engine.step(2)
    pile[0].vx = 600
    engine.step(5, dt=1 / 144)
    start, camera = drawn_matrix(pile[0]._store_id)[4], engine.camera.x
    for frame in range(1, 20):
        engine.step(dt=1 / 144)
        drawn = [drawn_matrix(each._store_id)[4] - start for each in pile]
        assert [*drawn, engine.camera.x - camera] == approx([600 * frame / 144] * 4, abs=0.01)


def test_a_rider_that_a_wall_holds_back_is_drawn_still():
    engine = make_engine()
    pile = add_raft(engine), add_hero(engine, solid=True), add_hero(engine, y=-32)
    engine.add(bee.Entity(28, -10, 2, 10, solid=True))
    engine.step(2)
    pile[0].vx, drawn = 300, []
    for _ in range(24):
        engine.step(dt=1 / 144)
        drawn.append([drawn_matrix(each._store_id)[4] for each in pile[1:]])
    assert drawn == sorted(drawn) and drawn[12:] == [approx([12, 12])] * 12


def test_a_rider_that_flips_as_it_is_written_along_stays_behind_a_thin_wall():
    engine = make_engine()
    raft, hero = add_raft(engine), add_hero(engine, 22, -8, anchor=(0.5, 0.5))
    engine.add(bee.Entity(30, -50, 1, 49, solid=True))
    engine.step(2)
    raft.vx = 6
    hero.run_action(bee.Tween(15 / 60, scale_x=-1))
    for _ in range(20):
        hero.x += 4
        engine.step()
        assert hero.right <= 30 + 1e-6
