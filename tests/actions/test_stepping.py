"""The kernels that go from step to step, and the rows that they work on."""

import copy
import gc
import random
import subprocess
import sys

import pytest
from pytest import approx

import bee_web as bee
from bee_web.actions.running import RunningAction
from bee_web.actions.tables import nodes, performers, timelines, tracks


def random_action(rng, depth, ease_for, note):
    seconds, amount = rng.uniform(0.02, 0.3), rng.uniform(-90, 90)
    ease = ease_for(rng.choice(["linear", "quad_out", "back_in_out"]))
    if depth:
        parts = [random_action(rng, rng.randrange(depth), ease_for, note) for _ in range(3)]
        return rng.choice([bee.Sequence(*parts), bee.Spawn(*parts), bee.Loop(parts[0], 3)])
    return rng.choice(
        [
            bee.MoveTo(seconds, x=amount, ease=ease),
            bee.MoveBy(seconds, x=amount, y=5, ease=ease),
            bee.RotateTo(seconds, degrees=3 * amount, ease=ease),
            bee.RotateBy(seconds, degrees=amount, ease=ease),
            bee.ScaleTo(seconds, scale=1 + amount / 200, ease=ease),
            bee.ScaleBy(seconds, scale=1 + amount / 900, ease=ease),
            bee.Tween(seconds, y=amount, width=100 + amount, ease=ease),
            bee.Delay(seconds, on_complete=note),
        ]
    )


def play(seed, frames, ease_for):
    """What three actions at once do to a box, as their callbacks and the last frame find it."""
    rng, game, seen = random.Random(seed), bee.Engine(), []
    box = game.add(bee.Rectangle())

    def note():
        seen.extend((box.x, box.y, box.rotation, box.scale_x, box.width))

    for _ in range(3):
        box.run_action(bee.Loop(random_action(rng, 3, ease_for, note)))
    game.step(frames, dt=1.5 / frames)
    note()
    return seen


@pytest.mark.parametrize("seed", range(12))
def test_any_actions_do_the_same_at_any_frame_rate_in_kernels_or_in_python(seed):
    def own_easing(name):
        return lambda t: bee.EASINGS[name](t)

    expected = approx(play(seed, 45, str))
    assert play(seed, 2, str) == expected
    assert play(seed, 216, str) == expected
    assert play(seed, 45, own_easing) == expected


def test_steps_end_soonest_first_and_then_in_the_order_of_starting(engine):
    rng, ended = random.Random(1), []
    handles = {}
    for number in range(300):
        key = (rng.randrange(1, 40), number)
        delay = bee.Delay(key[0] / 8, on_complete=lambda key=key: ended.append(key))
        handles[key] = engine.add(bee.Entity()).run_action(delay)
    for _ in range(10):
        engine.step(dt=0.5)
        for handle in rng.sample(list(handles.values()), 20):
            handle.stop()
    assert ended == sorted(key for key, handle in handles.items() if handle.result)
    assert 150 < len(ended) < 250


def test_python_is_asked_only_for_callbacks(engine, monkeypatch):
    child = engine.add(bee.Entity()).add_child(bee.Entity())
    there = bee.Spawn(bee.MoveBy(0.1, x=6), bee.FadeOut(0.2, ease="sine_in"))
    child.run_action(bee.Loop(bee.Sequence(there, bee.Delay(0.1), bee.Tween(0.2, alpha=1))))
    child.run_action(bee.Loop(bee.RotateBy(0.3, degrees=3)))
    monkeypatch.setattr(RunningAction, "_serve", pytest.fail)
    engine.step(120)
    assert (child.x, child.alpha, child.rotation) == approx((24, 1, 20))


def test_a_step_that_was_taken_over_hands_on_the_value_of_its_moment(engine):
    box = engine.add(bee.Entity())
    box.run_action(bee.Sequence(bee.MoveTo(1, x=-50), bee.MoveTo(1, x=0)))
    box.run_action(bee.MoveTo(2, x=200))
    engine.step(dt=1.5)
    assert box.x == 50


def test_an_action_with_a_billion_steps_starts_at_once():
    walk, box = bee.MoveBy(1, x=1), bee.Entity()
    for _ in range(30):
        walk = bee.Sequence(walk, walk)
    box.run_action(bee.Loop(walk))
    box.tick(1100.5)
    assert box.x == 1100.5


def test_a_scale_that_grows_without_end_is_refused():
    box = bee.Entity()
    handle = box.run_action(bee.Loop(bee.ScaleBy(1, scale=1000)))
    with pytest.raises(ValueError, match="scale_x must be a finite number"):
        box.tick(500)
    assert not handle.running


def test_rows_are_used_again_whether_actions_end_or_are_abandoned():
    pools = (nodes, tracks, performers, timelines)
    action = bee.Sequence(bee.MoveBy(1, x=1), bee.Tween(1, width=5))

    def rows_in_use():
        gc.collect()
        return [pool.capacity - len(pool.free_rows) - len(pool.retired) for pool in pools]

    before, capacity = rows_in_use(), nodes.capacity
    for _ in range(50):
        bee.Rectangle().run_action(action)
    box = bee.Rectangle()
    for _ in range(capacity // 3 + 200):
        box.run_action(action).stop()
    assert rows_in_use() == before
    assert nodes.capacity <= max(2 * capacity, 512)


def test_a_finally_that_the_collector_runs_may_use_its_actions():
    seen = []

    async def walk(box):
        box.run_action(bee.MoveBy(2, x=20))
        try:
            await bee.wait(9)
        finally:
            for _ in range(min(len(nodes.free_rows) + 1, 900)):
                box.run_action(bee.Delay(0.5))
            box.tick(1)
            seen.append(box.x)

    gc.collect()
    box = bee.Entity()
    box.run_action(bee.MoveBy(2, x=20))
    box.start(walk(box))
    del box
    gc.collect()
    assert seen == [20]


def test_an_entity_that_keeps_a_finished_handle_can_be_copied():
    box = bee.Entity()
    box.walk = box.run_action(bee.MoveBy(1, x=10))
    with pytest.raises(bee.UsageError, match="while it runs"):
        copy.copy(box.walk)
    box.tick(1)
    twin = copy.deepcopy(box)
    assert (twin.walk.entity, twin.walk.result, twin.x) == (twin, True, 10)


@pytest.mark.cpython_only
def test_dropping_the_engines_modules_frees_them_and_their_hook_in_the_collector():
    program = """
import gc, sys, typing, weakref
gc.callbacks.append(other := lambda *_: None)
from bee_web.actions.tables import Pool
pool = weakref.ref(Pool)
del Pool
for name in [name for name in sys.modules if name.startswith("bee_web")]:
    del sys.modules[name]
for clear_cache in (*typing._cleanups, typing.clear_overloads):
    clear_cache()
gc.collect()
assert pool() is None and gc.callbacks == [other]
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.parametrize("way", ["loops", "starts while off", "starts and blinks"])
def test_callbacks_that_switch_their_entity_off_and_on_do_not_hang_the_frame(engine, way):
    box, calls = engine.add(bee.Entity()), []

    def blink():
        calls.append(engine.frame)
        assert len(calls) < 50
        if way == "starts and blinks":
            box.run_action(bee.CallFunc(blink))
        box.active = False
        if way == "starts while off":
            box.run_action(bee.CallFunc(blink))
        box.active = True

    for _ in range(2):
        box.run_action(bee.Loop(bee.CallFunc(blink)) if way == "loops" else bee.CallFunc(blink))
    engine.step(10)
    assert set(calls) == set(range(10)) and len(calls) <= 20


@pytest.mark.parametrize("frames", [4, 7, 64])
@pytest.mark.parametrize(
    ("factor", "other", "result"),
    [
        (-1, bee.ScaleBy(1, scale=2), -2),
        (-1, bee.ScaleTo(1, scale=2), -2),
        (0, bee.ScaleTo(2, scale=2), 0),
    ],
)
def test_a_scale_through_zero_keeps_other_scaling_at_any_frame_rate(frames, factor, other, result):
    box = bee.Entity()
    box.run_action(bee.Spawn(bee.ScaleBy(1, scale=factor), other))
    for _ in range(2 * frames):
        box.tick(1 / frames)
    assert box.scale_x == approx(result)
