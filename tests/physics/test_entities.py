"""How a body and its entity move each other."""

import itertools

import pytest
from pytest import approx

import bee_web as bee
from bee_web.physics import (
    Category,
    ChainBody,
    CircleBody,
    CompoundBody,
    PolygonBody,
    RectangleBody,
)
from bee_web.store.resolve import drawn_matrix
from tests.physics.worlds import ball, crate, floor, listen, make_engine, spawn

pytestmark = pytest.mark.cpython_only


def drawn_x(entity):
    return drawn_matrix(entity._store_id)[4]


@pytest.mark.parametrize("anchor", [(0, 0), (0.5, 0.5), (1, 0.25)])
def test_the_shape_sits_on_the_box_and_follows_its_size(anchor):
    engine = make_engine((0, 900))
    floor(engine)
    box = engine.add(bee.Entity(0, 0, 30, 50, anchor=anchor))
    body = box.add_component(RectangleBody(fixed_rotation=True))
    engine.step(50)
    assert box.bottom == approx(100, abs=0.3)
    box.height = 20
    engine.step(40)
    assert box.bottom == approx(100, abs=0.3)
    assert body.mass == approx(600 / 1024)
    assert body.center_of_mass == approx(box.center)


def test_velocity_goes_to_the_body_and_is_not_applied_twice():
    engine = make_engine()
    mover = spawn(engine, CircleBody(), vx=60)
    mover.vy = -120
    assert mover.body.velocity == (60, -120)
    engine.step(30)
    assert mover.position == approx((30, -60), abs=0.01)
    mover.remove_component(CircleBody)
    engine.step(30)
    assert mover.position == approx((60, -120), abs=0.01)
    assert engine.physics.bodies == []


def test_writing_the_pose_teleports_and_keeps_the_velocity():
    engine = make_engine()
    mover = ball(engine, velocity=(60, 0))
    engine.step(5)
    mover.position, mover.rotation = (500, 300), 725
    assert engine.physics.at((500, 300)) == [mover]
    engine.step()
    assert (*mover.position, mover.rotation) == approx((501, 300, 725), abs=0.01)


def test_poses_read_from_the_heap_match_the_public_getters():
    engine = make_engine((30, 500))
    floor(engine)
    crates = [crate(engine, 7 * i, -25 * i, angular_velocity=200 * i) for i in range(12)]
    crates.pop(3).destroy()
    engine.step(50)
    for each in crates:
        x, y, degrees = engine.physics._simulation.world.ask("pose", each.body._binding.key)
        assert (x, y) == each.position
        assert (each.rotation - degrees + 180) % 360 == approx(180)


def test_a_swarm_can_carry_a_body_and_be_turned_by_one():
    engine = make_engine()
    swarm = engine.add(bee.Swarm(width=10, height=10))
    swarm.add_component(CircleBody(5, type="kinematic", angular_velocity=90))
    arm = swarm.add_child(bee.Entity(100, 0))
    arm.add_component(CircleBody(5, type="kinematic"))
    engine.step(60)
    assert arm.world_position == approx((0, 100), abs=0.1)


def test_drawing_and_the_camera_are_smooth_while_entities_report_steps():
    engine = make_engine()
    mover, carrier = ball(engine, velocity=(600, 0)), ball(engine, 0, 100, velocity=(600, 0))
    label = carrier.add_child(bee.Rectangle(5, 0))
    engine.camera.follow(mover)
    engine.step(5, dt=1 / 144)
    rows = []
    for _ in range(30):
        engine.step(dt=1 / 144)
        rows.append((mover.x, drawn_x(mover), drawn_x(label), engine.camera.x))
    reported, *shown = ([b - a for a, b in itertools.pairwise(c)] for c in zip(*rows, strict=True))
    assert {round(gap) for gap in reported} == {0, 10}
    for gaps in shown:
        assert gaps == approx([600 / 144] * 29, abs=0.01)


def test_whole_steps_are_drawn_where_they_are_and_a_teleport_does_not_smear():
    engine = make_engine()
    mover = ball(engine, velocity=(600, 0))
    engine.step(3)
    assert drawn_x(mover) == mover.x
    mover.x = 400
    engine.step(dt=1 / 200)
    assert drawn_x(mover) == 400


def test_moves_reach_culling_and_the_engines_own_queries():
    engine = make_engine()
    mover = ball(engine, -5000, 300, velocity=(5400, 0))
    engine.step()
    assert mover not in engine.layers.drawn()
    assert engine.overlapping((350, 250, 100, 100)) == []
    engine.step(59)
    assert mover in engine.layers.drawn()
    assert engine.overlapping((350, 250, 100, 100)) == [mover]


def test_catching_up_is_bounded_and_a_pause_stops_time():
    engine = make_engine()
    mover = ball(engine, velocity=(60, 0))
    engine.step(dt=100)
    assert mover.x == approx(8)
    engine.paused = True
    mover.body.apply_force((1e5, 0))
    engine.step(10)
    engine.paused, engine.time_scale = False, 20
    engine.step()
    assert mover.x == approx(28, abs=0.01)


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_a_kinematic_body_carries_and_stops(rate):
    engine = make_engine((0, 900))
    lift = spawn(engine, RectangleBody(type="kinematic", friction=1), 0, 20, 200, 20)
    rider = crate(engine, friction=1)
    engine.step(rate, dt=1 / rate)
    assert rider.body.sleeping
    lift.velocity = (40, -20)
    engine.step(rate, dt=1 / rate)
    assert lift.position == approx((40, 0), abs=1e-6)
    assert rider.position == approx((39, -20), abs=1)
    assert rider.velocity == approx((40, -20), abs=0.5)
    lift.velocity = (0, 0)
    engine.step(rate, dt=1 / rate)
    assert engine.physics.settled


def test_a_kinematic_body_pushes_but_not_when_it_jumps():
    engine = make_engine()
    paddle, puck = crate(engine, type="kinematic"), ball(engine, 50)
    for _ in range(30):
        paddle.x += 2
        engine.step()
    assert puck.vx == approx(120, rel=0.05)
    puck.position, puck.velocity = (1021, 0), (0, 0)
    paddle.x = 1000
    engine.step(3)
    assert puck.vx == 0
    assert engine.physics.at((1000, 0)) == [paddle]


def test_a_kinematic_body_spins_its_entity():
    engine = make_engine()
    blade = spawn(engine, RectangleBody(type="kinematic", angular_velocity=90), 0, 0, 200, 10)
    engine.step(60)
    assert blade.rotation == approx(90)
    assert engine.physics.at((0, 90)) == [blade]


@pytest.mark.parametrize("change", ["move", "destroy", "shrink", "sensor", "mask", "inactive"])
def test_a_sleeper_falls_when_its_floor_goes(change):
    engine = make_engine((0, 900))
    ground, sleeper = floor(engine), crate(engine, 0, 90)
    engine.step(40)
    assert sleeper.body.sleeping
    {
        "move": lambda: setattr(ground, "y", 900),
        "destroy": ground.destroy,
        "shrink": lambda: setattr(ground, "scale", 0),
        "sensor": lambda: setattr(ground.body, "sensor", True),
        "mask": lambda: setattr(ground.body, "mask", ~Category.DEFAULT),
        "inactive": lambda: setattr(ground, "active", False),
    }[change]()
    engine.step(30)
    assert sleeper.y > 180


@pytest.mark.parametrize("scale", [2, (-2, 2), (2, 3)])
def test_a_child_falls_in_world_space(scale):
    engine = make_engine((0, 900))
    floor(engine, top=300)
    parent = engine.add(bee.Entity(100, 50, rotation=90, scale=scale))
    child = spawn(parent, RectangleBody(), 10, 0)
    x = child.world_x
    engine.step(80)
    assert (child.world_x, child.bottom) == approx((x, 300), abs=0.5)
    assert child.body.mass == approx(400 * abs(parent.scale_x * parent.scale_y) / 1024)


def test_a_dynamic_child_keeps_its_world_pose_and_others_ride_along():
    engine = make_engine()
    parent = ball(engine, velocity=(60, 0), angular_velocity=90)
    free = crate(parent, 0, 100)
    nested = crate(free, 0, 100, velocity=(0, 60))
    fixed = crate(parent, 300, 0, type="static")
    engine.step(60)
    assert (*free.world_position, free.world_transform.rotation) == approx((0, 100, 0), abs=1e-3)
    assert nested.world_position == approx((0, 260), abs=0.01)
    assert engine.physics.at((60, 300)) == [fixed]
    free.x = 0
    wanted = free.world_position
    assert engine.physics.at(wanted) == [free]


@pytest.mark.parametrize("scaled", ["self", "parent"])
@pytest.mark.parametrize("axes", [("scale_x",), ("scale_x", "scale_y")])
@pytest.mark.parametrize(
    "make", [CircleBody, lambda: PolygonBody([(-9, -9), (9, 0), (-9, 9), (0, 0)])]
)
def test_scaling_through_zero(scaled, axes, make):
    engine = make_engine((0, 900))
    floor(engine)
    parent = engine.add(bee.Entity())
    entity = spawn(parent, make(), 0, 90)
    mass = entity.body.mass
    for tenth in (*range(10, -11, -1), *[-10] * 20):
        for axis in axes:
            setattr(entity if scaled == "self" else parent, axis, tenth / 10)
        engine.step(30 if tenth == 0 else 1)
    assert entity.body.mass == approx(mass)
    assert 70 < entity.world_y < 101


def test_the_type_can_change_with_no_false_events():
    engine = make_engine((0, 900))
    ground, box = floor(engine), crate(engine, type="static")
    log = listen(box)
    engine.step(10)
    assert box.y == 0
    box.body.type = "Dynamic"
    engine.step(60)
    ground.body.type = "kinematic"
    engine.step(5)
    assert box.y == approx(90, abs=0.3)
    assert log == [("enter", ground)]


def test_live_friction_and_filters():
    engine = make_engine((0, 900))
    floor(engine, category=Category.WORLD)
    box = crate(engine, 0, 90, friction=0, velocity=(100, 0))
    ghost = crate(engine, 60, 90, category=1 << 31, mask=Category.WORLD)
    engine.step(60)
    assert (box.vx, ghost.x, ghost.y) == approx((100, 60, 90), abs=0.3)
    box.body.friction = 1
    engine.step(20)
    assert box.vx == approx(0, abs=0.01)


@pytest.mark.parametrize("direction", [1, -1])
def test_a_chain_has_no_seams_in_either_direction(direction):
    engine = make_engine((0, 900))
    points = [(x, 100) for x in range(-20, 400, 10)][::direction]
    spawn(engine, ChainBody(points, friction=0))
    box = crate(engine, 0, 90, velocity=(300, 0))
    engine.step(60)
    assert (box.vx, box.y, box.rotation) == approx((300, 90, 0), abs=0.5)


def test_a_loop_holds_things_in_and_out():
    engine = make_engine((0, 900))
    spawn(engine, ChainBody([(-100, 0), (100, 0), (0, 100)], loop=True))
    inside, outside = ball(engine, 10, 30), ball(engine, 0, -50)
    engine.step(120)
    assert (inside.y, outside.y) == approx((100 - 10 * 2**0.5, -10), abs=1)


def test_a_polygon_body_copies_its_entity_and_keeps_its_hollow():
    engine = make_engine((0, 900))
    cup = engine.add(
        bee.Polygon(
            [(-40, 0), (-30, 0), (-30, 90), (30, 90), (30, 0), (40, 0), (40, 99), (-40, 99)]
        )
    )
    cup.add_component(PolygonBody(type="static"))
    dropped = ball(engine)
    engine.step(60)
    assert dropped.y == approx(80, abs=0.3)


def test_a_compound_body_can_be_edited():
    engine = make_engine((0, 900))
    tiles = spawn(engine, CompoundBody([(-50, 10, 100, 9), (-50, 60, 100, 9)], type="static"))
    box = crate(engine)
    engine.step(40)
    tiles.body.rectangles = tiles.body.rectangles[1:]
    engine.step(40)
    assert box.y == approx(50, abs=0.3)
    tiles.body.rectangles = []
    engine.step(20)
    assert box.y > 80


def test_actions_move_turn_and_scale_bodies():
    engine = make_engine()
    paddle, puck, grower = crate(engine, type="kinematic"), ball(engine, 50), ball(engine, 0, 300)
    wall = spawn(engine, RectangleBody(type="static"), 0, -300, 200, 10)
    mass = grower.body.mass
    paddle.run_action(bee.MoveBy(0.5, x=60))
    wall.run_action(bee.RotateBy(0.5, degrees=90))
    grower.run_action(bee.Spawn(bee.ScaleTo(0.5, scale=3), bee.MoveTo(0.5, x=-200)))
    engine.step(32)
    assert puck.vx == approx(120, rel=0.05)
    assert engine.physics.at((0, -390)) == [wall]
    assert engine.physics.at((-228, 300)) == [grower]
    assert grower.body.mass == approx(9 * mass)


def test_a_prefab_can_build_and_push_a_body():
    engine = make_engine()

    def build(shot):
        body = shot.add_component(CircleBody(4, mass=2))
        body.apply_impulse((120, 0))

    engine.prefabs.register("shot", build)
    shot = engine.prefabs.spawn("shot", x=10, y=20)
    engine.step(30)
    assert shot.position == approx((40, 20), abs=0.01)


def test_a_draggable_entity_gathers_no_speed_while_it_is_held():
    engine = make_engine((0, 900))
    held = ball(engine, 100, 100)
    held.draggable = True
    for phase, y, frames in (("down", 100, 1), ("move", 50, 120), ("up", 50, 1)):
        where = {"id": 1, "kind": "mouse", "button": 0, "x": 100, "y": y}
        engine.host.post({"type": "pointer", "phase": phase, **where})
        engine.step(frames)
    assert held.y == pytest.approx(50, abs=1) and held.vy < 50


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_a_body_makes_its_last_steps_before_its_lifetime_ends(rate):
    engine = bee.Engine()
    shell = engine.add(bee.Circle(0, 0, 4, lifetime=0.5))
    shell.add_component(CircleBody(velocity=(1000, 0)))
    engine.step(rate // 2, dt=1 / rate)
    assert shell.destroyed and shell.x == pytest.approx(500, abs=0.01)
