"""Durations, loops and left-over time."""

import math

import pytest

from bee_web import (
    CallFunc,
    Delay,
    Loop,
    MoveBy,
    MoveTo,
    ScaleBy,
    Sequence,
    Spawn,
)


@pytest.mark.parametrize("frames", [1, 3, 70, 331])
def test_the_result_does_not_depend_on_the_frame_rate(actor, frames):
    seen = []
    note = CallFunc(lambda: seen.append(round(actor.y, 6)))
    hop = Sequence(MoveBy(0.13, x=5, ease="quad_out"), Delay(0.07), note)
    actor.run_action(Spawn(Loop(hop), MoveTo(4, y=420)))
    actor.play(2.265, frames)
    assert actor.position == pytest.approx((10 + 55 + 3.75, 246.5))
    assert seen == [20 + 20 * turn for turn in range(1, 12)]


@pytest.mark.parametrize("frames", [3, 50])
def test_an_action_run_by_on_complete_gets_the_left_over_time(actor, frames):
    actor.run_action(Delay(0.25, on_complete=lambda: actor.run_action(MoveBy(1, x=100))))
    actor.play(0.9, frames)
    assert actor.x == pytest.approx(75)


@pytest.mark.parametrize("times", [0, 1, 3, 5000])
def test_times_is_the_total_of_runs(actor, times):
    handle = actor.run_action(Loop(MoveBy(0.001, x=1), times))
    actor.play(6)
    assert (actor.x, handle.running) == (10 + times, False)


def test_durations():
    assert Sequence(Delay(1), Spawn(Delay(2), Delay(3)), Loop(Delay(0.5), 4)).duration == 6
    assert Loop(Delay(0)).duration == math.inf
    assert Loop(Loop(Delay(1)), 0).duration == 0


def test_zero_duration_and_empty_groups_end_at_once(actor):
    handle = actor.run_action(Sequence(MoveTo(0, x=5), Spawn(), Sequence(), ScaleBy(0, scale=2)))
    actor.play(0)
    assert (actor.x, actor.scale_x, handle.running) == (5, 2, False)


@pytest.mark.parametrize("duration", [0, 1e-12, 1e-5])
def test_an_endless_loop_of_no_duration_runs_once_a_frame(actor, duration):
    actor.run_action(Loop(MoveBy(duration, x=1)))
    actor.play(0.1, 6)
    assert actor.x == pytest.approx(16)
