"""Actions among the rest of a frame: pauses, hooks, drawing and solids."""

import pytest

import bee_web as bee
from bee_web import (
    MoveBy,
    MoveTo,
)


def test_actions_obey_pause_and_time_scale(engine):
    plain, menu = engine.add(bee.Entity()), engine.add(bee.Entity(runs_when_paused=True))
    for entity in (plain, menu):
        entity.run_action(MoveTo(10, x=100))
    engine.time_scale = 0.5
    engine.step(dt=1)
    engine.paused = True
    engine.step(dt=1)
    assert (plain.x, menu.x) == pytest.approx((5, 15))


def test_actions_wait_while_their_entity_is_out_inactive_or_suspended(engine):
    scene, parent = bee.Scene(), bee.Entity()
    entity = parent.add_child(bee.Entity())
    entity.run_action(MoveTo(10, x=100))
    engine.step(dt=3)
    engine.scenes.switch(scene)
    scene.add(parent)
    for hold, release in [
        (lambda: setattr(parent, "active", False), lambda: setattr(parent, "active", True)),
        (lambda: scene.remove(parent), lambda: scene.add(parent)),
        (lambda: engine.scenes.push(bee.Scene()), engine.scenes.pop),
    ]:
        hold()
        engine.step(dt=3)
        release()
        engine.step(dt=1)
    assert entity.x == pytest.approx(30)


def test_actions_run_between_update_and_late_update(engine):
    seen = []
    entity = engine.add(bee.Entity())
    entity.update = entity.late_update = lambda dt: seen.append(entity.x)
    entity.run_action(MoveTo(1, x=10))
    engine.step(dt=0.5)
    assert seen == [0, 5]


def test_an_entity_added_in_a_frame_first_moves_in_the_next(engine):
    entity = bee.Entity()
    engine.after(0, lambda: engine.add(entity).run_action(MoveTo(1, x=10)))
    engine.step(2, dt=0.25)
    assert entity.x == 2.5


@pytest.mark.parametrize("action", [MoveTo(1, x=8400), MoveBy(1, x=8000)])
def test_drawing_queries_and_children_follow_a_move(engine, action):
    lone, parent = (engine.add(bee.Rectangle(400, y)) for y in (0, 100))
    child = parent.add_child(bee.Rectangle(5, 5))
    assert engine.overlapping((410, 10)) == [lone]
    lone.run_action(action)
    parent.run_action(action)
    engine.step(30)
    assert (lone.world_x, child.world_x) == pytest.approx((4400, 4405))
    assert engine.overlapping((4410, 10)) == [lone]
    assert engine.layers.drawn() == []
    engine.camera.x = 4400
    engine.step(dt=0)
    assert engine.layers.drawn() == [lone, parent, child]


def test_a_rider_is_carried_by_a_platform_that_an_action_moves(engine):
    lift = engine.add(bee.Rectangle(0, 100, 100, 10, solid=True))
    rider = engine.add(bee.Rectangle(20, 68, gravity=900, blocked_by_solids=True))
    engine.step(5)
    lift.run_action(MoveTo(1, x=300, y=400, ease="sine_in_out"))
    engine.step(60)
    assert rider.position == pytest.approx((320, 368))
