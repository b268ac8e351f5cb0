from math import ceil, exp

import pytest
from pytest import approx

import bee_web as bee
from bee_web import Entity, wait
from bee_web.actions import CallFunc, Delay, Sequence
from bee_web.store.columns import store


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_a_path_is_the_same_at_any_frame_rate(engine, rate):
    e = engine.add(Entity(vx=100, vy=-500, gravity=1000, air_friction=2, max_fall_speed=301))
    engine.step(rate // 2, dt=1 / rate)
    assert e.y == approx(-125)
    engine.step(rate // 2, dt=1 / rate)
    assert e.y == approx(-125 + 301**2 / 2000 + 301 * (0.5 - 0.301))
    assert (e.x, e.vx, e.vy) == approx((50 * (1 - exp(-2)), 100 * exp(-2), 301))


def test_on_the_ground_there_is_friction_and_no_gravity():
    e = Entity(vx=100, gravity=1000, friction=3, air_friction=9, is_grounded=True)
    e.integrate(0.1)
    assert (e.vx, e.vy, e.y, e.is_grounded) == (approx(100 * exp(-0.3)), 0, 0, False)
    e.is_grounded, e.vy = True, -300
    e.integrate(0.1)
    assert e.vy == approx(-200)


def test_integrate_does_nothing_when_it_should_not():
    inactive, destroyed, timeless = (Entity(vx=10, is_grounded=True) for _ in range(3))
    inactive.active = False
    destroyed.destroy()
    inactive.integrate(1), destroyed.integrate(1), timeless.integrate(0), timeless.integrate(-1)
    assert [(e.x, e.is_grounded) for e in (inactive, destroyed, timeless)] == [(0, True)] * 3


def test_still_entities_mark_nothing_and_leave_the_movers(engine):
    slider, resting = engine.add(Entity(vx=1, air_friction=50)), engine.add(Entity(vx=5))
    resting.vx = 0
    engine.step(60)
    assert slider.vx == 0 and not engine._stage.busy
    resting.integrate(1)
    assert not store.marked_count[0]


def test_lifetime(engine):
    bullet = engine.add(Entity(lifetime=0.5))
    engine.step(29)
    assert not bullet.destroyed and bullet.lifetime == approx(1 / 60)
    engine.step()
    assert bullet.destroyed


def test_coyote_time_and_jump_buffering():
    def jumps(frames):
        assist = bee.JumpAssist(0.1, 0.1)
        return [assist.should_jump(0.04, grounded="g" in f, pressed="p" in f) for f in frames]

    assert jumps(["g", "", "p", "p"]) == [False, False, True, False]
    assert jumps(["g", "", "", "p"]) == [False] * 4
    assert jumps(["p", "", "g", "g"]) == [False, False, True, False]
    assert jumps(["p", "", "", "g"]) == [False] * 4


def test_gravity_given_to_a_steady_mover_applies_at_once(engine):
    mover = engine.add(Entity(vx=1))
    engine.step(5)
    mover.gravity = 60
    engine.step()
    assert mover.vy == approx(1)


def test_a_steady_mover_that_turns_has_a_fresh_world_position(engine):
    mover, lags = engine.add(Entity(vx=60)), []
    mover.late_update = lambda dt: lags.append(mover.x - mover.world_x)
    engine.step(5)
    mover.rotation = 10
    assert mover.world_x == approx(5)
    engine.step()
    assert lags == [0] * 6


@pytest.mark.parametrize("rate", [24, 30, 60, 144])
@pytest.mark.parametrize("lifetime", [0.01, 0.5, 0.51])
def test_a_bullets_reach_is_the_same_at_any_frame_rate(engine, rate, lifetime):
    bullet, hits = engine.add(Entity(-2, 0, 2, 2, vx=1000, lifetime=lifetime)), []
    for name, beyond in (("near", -1), ("far", 1)):
        target = engine.add(Entity(1000 * lifetime + beyond, 0, name=name))
        target.on_overlap_enter = lambda other, name=name: other is bullet and hits.append(name)
    engine.step(ceil(lifetime * rate), dt=1 / rate)
    assert bullet.destroyed and bullet.right == approx(1000 * lifetime) and hits == ["near"]


def test_no_timer_that_is_due_after_a_movers_lifetime_fires(engine):
    bomb, calls = engine.add(Entity(vx=10, lifetime=0.11)), []
    for delay in (0.105, 0.11, 0.115):
        bomb.after(delay, lambda delay=delay: calls.append(delay))
    engine.step(4, dt=1 / 30)
    assert bomb.destroyed and calls == [0.105, 0.11]


def test_a_hit_in_the_last_move_can_give_more_time(engine):
    bullet, calls = engine.add(Entity(-2, 0, 2, 2, vx=1000, lifetime=0.11)), []
    bullet.after(0.115, lambda: calls.append("late"))
    bullet.on_overlap_enter = lambda other: setattr(bullet, "lifetime", 1)
    engine.add(Entity(105, 0))
    engine.step(5, dt=1 / 30)
    assert not bullet.destroyed and calls == ["late"]


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_nothing_else_of_a_mover_or_its_children_runs_after_its_lifetime(engine, rate):
    bomb, fuse, calls = engine.add(Entity(vx=10, lifetime=0.11)), Entity(), []
    bomb.add_child(fuse)

    async def burn():
        await wait(0.115)
        calls.append("coroutine")

    for each in (bomb, fuse):
        each.start(burn())
        each.after(0.115, lambda: calls.append("timer"))
        each.run_action(Sequence(Delay(0.115), CallFunc(lambda: calls.append("action"))))
        each.update = each.late_update = lambda dt: engine.time > 0.11 and calls.append("hook")
    engine.step(rate, dt=1 / rate)
    assert fuse.destroyed and calls == []


def test_a_child_that_outlives_a_mover_misses_no_frame(engine):
    rocket, steps = engine.add(Entity(vx=10, lifetime=0.11)), []
    rocket.add_child(Entity(destroy_with_parent=False, update=steps.append))
    engine.step(6, dt=1 / 30)
    assert rocket.destroyed and len(steps) == 6


def test_a_mover_has_some_lifetime_for_as_long_as_it_moves(engine):
    missile = engine.add(Entity(vx=1, lifetime=0.51))

    def steer(dt):
        if not missile.destroyed:
            missile.vx = (100 - missile.x) / missile.lifetime

    engine.add(Entity(update=steer))
    engine.step(16, dt=1 / 30)
    assert missile.destroyed and missile.x == approx(100)


def test_an_error_as_one_mover_ends_does_not_harm_the_next(engine):
    engine.add(Entity(0, 100, vx=1, lifetime=0.11, on_exit=lambda: 1 / 0))
    spent = engine.add(Entity(0, 200, vx=1000, lifetime=0.11))
    bullet, calls = engine.add(Entity(-2, 0, 2, 2, vx=1000, lifetime=0.11)), []
    bullet.after(0.15, lambda: calls.append("late"))
    bullet.on_overlap_enter = lambda other: setattr(bullet, "lifetime", 1)
    engine.add(Entity(105, 0))
    with pytest.raises(ZeroDivisionError):
        engine.step(4, dt=1 / 30)
    engine.step(2, dt=1 / 30)
    assert spent.destroyed and spent.x == approx(110) and calls == ["late"]


def test_an_error_in_a_movers_last_frame_takes_it_no_further(engine):
    bullet = engine.add(Entity(vx=1000, lifetime=0.11))
    engine.step(3, dt=1 / 30)
    faulty = engine.add(Entity(late_update=lambda dt: 1 / 0))
    with pytest.raises(ZeroDivisionError):
        engine.step(dt=1 / 30)
    faulty.destroy()
    engine.step(dt=1 / 30)
    assert bullet.destroyed and bullet.x == approx(110)


def test_tick_gives_a_bullet_the_same_reach():
    bullet = Entity(vx=1000, lifetime=0.11)
    for _ in range(4):
        bullet.tick(1 / 30)
    assert bullet.destroyed and bullet.x == approx(110)


@pytest.mark.parametrize("vx", [0, 10])
def test_a_clip_does_not_end_after_the_lifetime(engine, vx):
    ended = []
    spark = engine.add(bee.Sprite("hero.png", vx=vx, lifetime=0.11, on_animation_end=ended.append))
    spark.add_clip("fade", ["hero.png"], fps=1 / 0.115, loop=False).play("fade")
    engine.step(5, dt=1 / 30)
    assert spark.destroyed and ended == []
