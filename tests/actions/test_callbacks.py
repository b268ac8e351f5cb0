"""Callbacks, and stopping an action."""

import gc
import weakref

import pytest

import bee_web as bee
from bee_web import (
    CallFunc,
    Delay,
    Loop,
    MoveBy,
    MoveTo,
    Sequence,
    Spawn,
)


def test_a_callback_that_restarts_itself_runs_once_a_frame(actor):
    calls = []

    def again():
        calls.append(1)
        actor.run_action(Sequence(CallFunc(again), Delay(1)))

    actor.run_action(CallFunc(again))
    actor.play(0.1, 4)
    assert len(calls) == 4


def test_callbacks_come_in_order_after_the_values(actor):
    log = []
    move = MoveTo(
        1,
        x=20,
        ease="back_in",
        on_progress=log.append,
        on_complete=lambda: log.append(("moved", actor.x)),
    )
    whole = Sequence(
        move,
        Delay(1),
        on_progress=lambda part: log.append(f"all {part}"),
        on_complete=lambda: log.append("end"),
    )
    actor.run_action(whole)
    actor.play(3, 6)
    assert log == ["all 0.25", 0.5, 1.0, ("moved", 20), "all 0.5", "all 0.75", "all 1.0", "end"]


def test_progress_follows_each_pass_of_an_endless_loop(actor):
    log = []
    actor.run_action(Loop(Delay(1), on_progress=log.append))
    actor.play(2.25, 3)
    assert log == [0.75, 0.5, 0.25]


@pytest.mark.parametrize(
    "stop",
    [
        lambda actor, handle: handle.stop(),
        lambda actor, handle: actor.stop_all_actions(),
        lambda actor, handle: actor.stop_action_by_tag("walk"),
        lambda actor, handle: actor.run_action(Delay(9, tag="walk")),
        lambda actor, handle: actor.destroy(),
    ],
)
def test_stopping_leaves_the_value_and_fires_no_completion(actor, stop):
    walk = MoveBy(1, x=10, on_complete=pytest.fail)
    handle = actor.run_action(Sequence(walk, tag="walk", on_complete=pytest.fail))
    actor.play(0.5)
    stop(actor, handle)
    actor.play(1)
    assert (actor.x, handle.running, handle.result) == (15, False, False)


def test_a_tag_stops_only_its_own_action(actor):
    actor.run_action(MoveBy(1, x=10, tag="a"))
    actor.run_action(MoveBy(1, y=10, tag="b"))
    actor.stop_action_by_tag("a")
    actor.stop_action_by_tag("absent")
    actor.play(1)
    assert actor.position == (10, 30)


@pytest.mark.parametrize("how", ["destroy", "stop_all_actions"])
def test_a_callback_may_end_its_own_action(actor, how):
    ending = Sequence(Delay(0.5), CallFunc(getattr(actor, how)), CallFunc(pytest.fail))
    actor.run_action(Spawn(ending, MoveBy(1, x=10, on_progress=lambda _: None)))
    actor.play(2)
    assert actor.x == 15


def test_on_progress_may_destroy_other_entities(engine):
    entities = [engine.add(bee.Entity()) for _ in range(3)]
    calls = []

    def destroy_all(_):
        calls.append([entity.destroy() for entity in entities])

    for entity in entities:
        entity.run_action(MoveTo(1, x=5, on_progress=destroy_all))
    engine.step(3)
    assert len(calls) == 1


def test_a_callback_may_switch_its_entity_off_and_no_time_is_lost(engine):
    entity = engine.add(bee.Entity())
    off = CallFunc(lambda: setattr(entity, "active", False))
    entity.run_action(Sequence(Delay(0.25), off, Delay(0.1), MoveTo(1, x=100)))
    engine.step(5, dt=0.5)
    assert entity.x == 0
    entity.active = True
    engine.step(dt=0.1)
    assert entity.x == pytest.approx(25)


def test_an_error_in_a_callback_shows_and_spares_other_actions(actor):
    broken = actor.run_action(CallFunc(lambda: 1 / 0))
    actor.run_action(MoveTo(1, x=0))
    with pytest.raises(ZeroDivisionError):
        actor.play(0.5)
    actor.play(0.5)
    assert (broken.running, actor.x) == (False, 0)


def test_nothing_keeps_a_destroyed_entity(engine):
    entity = engine.add(bee.Entity())
    entity.run_action(Loop(Spawn(MoveTo(99, x=1), Delay(500, on_progress=lambda _: None))))
    engine.step()
    entity.destroy()
    gone = weakref.ref(entity)
    del entity
    engine.step()
    gc.collect()
    assert gone() is None


def test_an_easing_that_raises_leaves_the_moves_before_it_reported(engine):
    parent = engine.add(bee.Entity())
    child, other = parent.add_child(bee.Entity()), engine.add(bee.Entity())
    engine.step()
    parent.run_action(bee.MoveTo(1, x=60))
    other.run_action(bee.MoveTo(1, x=60, ease=lambda t: t / 0))
    with pytest.raises(ZeroDivisionError):
        engine.step()
    assert child.world_x == parent.x == pytest.approx(1)
