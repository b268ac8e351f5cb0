import random
from itertools import pairwise
from math import exp

import pytest
from pytest import approx

import bee_web as bee
from bee_web.errors import UsageError
from bee_web.particles.system import ParticleSystem
from tests.hosts import engine_in

STILL = {"speed": 0, "life": 1}


@pytest.fixture
def engine(tmp_path):
    with engine_in(tmp_path) as engine:
        yield engine


@pytest.mark.parametrize("rate", [30, 144])
@pytest.mark.parametrize("drag", [0, 2])
def test_flight_is_exact_at_any_frame_rate(engine, rate, drag):
    sparks = bee.Particles(10, 20, life=2, speed=100, angle=0, gravity=50, drag=drag)
    engine.add(sparks).burst(1)
    engine.step(rate, dt=1 / rate)
    travel = (1 - exp(-2)) / 2 if drag else 1
    fall = (1 - travel) / 2 if drag else 0.5
    assert sparks.particles()[0].position == approx((10 + 100 * travel, 20 + 50 * fall), abs=0.01)
    assert sparks.position == (10, 20)


def test_size_and_alpha_pass_through_their_stops(engine):
    sparks = engine.add(bee.Particles(**STILL, sizes=(0, 20, 10), alphas=(1, 0))).burst(1)
    engine.step(45)
    (particle,) = sparks.particles()
    assert (particle.size, particle.alpha) == approx((15, 0.25))
    engine.step(15)
    assert sparks.count == 0


@pytest.mark.parametrize("rate", [20, 144])
def test_a_moving_stream_leaves_an_even_trail(engine, rate):
    trail = engine.add(bee.Particles(vx=200, rate=100, speed=0, life=5))
    engine.step(2 * rate, dt=1 / rate)
    xs = [particle.position.x for particle in trail.particles()]
    assert len(xs) == 200
    assert [b - a for a, b in pairwise(xs[5:])] == approx([2] * 194)
    assert xs[-1] == approx(trail.x)


def test_births_follow_the_parents_pose_even_if_the_burst_came_first(engine):
    ship = engine.add(bee.Entity(100, 100, rotation=90, scale=2))
    exhaust = ship.add_child(bee.Particles(10, 0, life=2, speed=10, angle=0, sizes=4).burst(1))
    ship.x = 500
    engine.step(60)
    (particle,) = exhaust.particles()
    assert (*particle.position, particle.size) == approx((100, 140, 8))


def test_the_box_is_the_area_and_at_moves_it(engine):
    rain = engine.add(bee.Particles(400, 0, width=800, **STILL)).burst(500)
    xs, ys = zip(*(particle.position for particle in rain.particles()), strict=True)
    assert 0 <= min(xs) < 50 and 750 < max(xs) <= 800 and set(ys) == {0}
    for local in (False, True):
        point = engine.add(bee.Particles(1, 1, local=local, **STILL)).burst(1, at=(30, 40))
        assert point.particles()[0].position == ((29, 39) if local else (30, 40))
    child = engine.add(bee.Entity(5, 6)).add_child(bee.Entity(1, 1))
    assert engine.add(bee.Particles(**STILL)).burst(1, at=child).particles()[0].position == (6, 7)


def test_randomness_follows_the_seed(engine):
    def run(seed):
        random.seed(seed)
        return bee.Particles(rate=50, spin=(1, 9), size_variation=0.5).fast_forward(1).particles()

    assert run(1) == run(1) != run(2)


def test_a_change_leaves_living_particles_alone(engine):
    sparks = engine.add(bee.Particles(**STILL, sizes=4)).burst(1)
    sparks.sizes, sparks.gravity = 9, (100, 0)
    sparks.burst(1)
    engine.step(30)
    assert [(p.size, round(p.position.x, 3)) for p in sparks.particles()] == [(4, 0), (9, 12.5)]


def test_time_obeys_pause_scale_active_and_suspension(engine):
    scene = bee.Scene()
    engine.scenes.switch(scene)
    sparks = scene.add(bee.Particles(life=9)).burst(1)
    for target, name, off, on in ((engine, "paused", True, False), (sparks, "active", False, True)):
        setattr(target, name, off)
        engine.step(5)
        setattr(target, name, on)
    engine.scenes.push(bee.Scene())
    engine.step(5)
    engine.scenes.pop()
    engine.time_scale = 0.5
    engine.step(60)
    assert sparks.particles()[0].age == approx(0.5)


def test_finish_waits_for_the_last_and_nothing_is_left_behind(engine):
    sparks = engine.add(bee.Particles(rate=10, **STILL)).burst(5).finish()
    idle = engine.add(bee.Particles(**STILL)).burst(1)
    engine.add(bee.Particles(rate=5)).destroy()
    engine.step(59)
    assert (sparks.count, sparks.destroyed) == (5, False)
    engine.step(2)
    assert sparks.destroyed and not idle.destroyed
    assert not ParticleSystem.of(engine).busy


def test_a_stream_holds_bounded_memory_even_over_a_long_step(engine):
    smoke = engine.add(bee.Particles(rate=600, **STILL))
    engine.step(600)
    engine.step(dt=3600)
    assert smoke.count == 600
    engine.step(600)
    assert sum(map(len, smoke._batches)) <= 1250


def test_bounds_hold_every_particle_so_that_culling_is_safe(engine):
    sparks = bee.Particles(-300, 300, rate=200, life=(1, 2), speed=400, gravity=(-20, 90), vy=50)
    far = engine.add(bee.Particles(9000, 0, rate=10))
    engine.add(sparks)
    for _ in range(12):
        engine.step(20)
        bounds = sparks.get_draw_bounds()
        assert all(bounds.contains(*particle.position) for particle in sparks.particles())
    assert sparks in engine.layers.drawn() and far not in engine.layers.drawn()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"color": "red"}, "Did you mean 'colors'"),
        ({"colors": ("red", "bleu")}, "Did you mean 'blue'"),
        ({"life": 0}, "life"),
        ({"life": (1, 2, 3)}, "lowest, highest"),
        ({"speed": float("nan")}, "speed"),
        ({"alphas": (255, 0)}, "alphas goes from 0 to 1"),
        ({"sizes": ()}, "sizes"),
        ({"shape": "circel"}, "'circle'"),
        ({"rate": 1e9}, "rate"),
        ({"gravity": "down"}, "gravity"),
        ({"image": "spark.png"}, "spark.png"),
    ],
)
def test_bad_settings_say_why(engine, settings, message):
    with pytest.raises((TypeError, ValueError), match=message):
        bee.Particles(**settings)


def test_too_many_are_refused_at_once(engine):
    with pytest.raises(UsageError, match="500,000"):
        engine.add(bee.Particles()).burst(10**9)


def test_small_bursts_count_the_others_only_near_the_limit(engine, monkeypatch):
    monkeypatch.setattr("bee_web.particles.emitter.MAX_PARTICLES", 20)
    confetti = engine.add(bee.Particles(**STILL))
    with monkeypatch.context() as patch:
        patch.setattr("bee_web.particles.batch.Batch.first_alive", None)
        for at in range(20):
            confetti.colors = (at, 0, 0)
            confetti.burst(1)
    with pytest.raises(UsageError, match="can hold 20"):
        confetti.burst(1)
    engine.step(61)
    assert confetti.burst(20).count == 20


@pytest.mark.parametrize(
    ("settings", "draws"),
    [({}, 3), (STILL | {"angle": 0}, 0), ({"width": 9, "spin": (1, 2), "size_variation": 0.5}, 7)],
)
def test_a_particle_takes_one_random_number_for_each_range(engine, settings, draws):
    """A recording is replayed from its seed, so a game's later numbers must stay where they are."""
    random.seed(5)
    numbers = [random.random() for _ in range(80)]
    random.seed(5)
    sparks = engine.add(bee.Particles(**settings)).burst(10)
    assert random.random() == numbers[10 * draws]
    if draws:
        lives = [0.4 + 0.4 * number for number in numbers[:10]]
        assert [each.life for each in sparks.particles()] == approx(lives)


def test_an_emitter_is_drawn_only_while_it_has_particles_or_a_draw_of_its_own(engine):
    class Nozzle(bee.Particles):
        def draw(self, ctx):
            super().draw(ctx)

    plain, nozzle = (engine.add(kind(100, 100, **STILL)) for kind in (bee.Particles, Nozzle))
    drawn = []
    for act in (plain.clear, lambda: plain.burst(3), lambda: engine.step(60)):
        act()
        engine.step()
        drawn.append(engine.layers.drawn())
    assert drawn == [[nozzle], [plain, nozzle], [nozzle]]


@pytest.mark.parametrize("local", [False, True])
def test_an_emitter_on_a_name_tag_is_in_screen_pixels_and_bursts_at_world_points(engine, local):
    camera = engine.camera
    camera.position, camera.zoom, camera.rotation = (900, 700), 2, 30
    hero = engine.add(bee.Entity(920, 690, rotation=45, scale=3))
    settings = {"life": 9, "speed": 10, "angle": 0, "gravity": 40, "local": local}
    sparks = hero.add_child(bee.Particles(0, -30, draw_layer="ui", **settings))
    sparks.burst(1).burst(1, at=(800, 750))
    engine.step(60)
    tag = camera.world_to_screen(920, 690) + bee.Vec2(0, -30)
    far, flight = camera.world_to_screen(800, 750), bee.Vec2(10, 20)
    places = [each.position for each in sparks.particles()]
    shown = [tag + place if local else camera.world_to_screen(*place) for place in places]
    assert shown == [approx(tag + flight, abs=0.1), approx(far + flight, abs=0.1)]
