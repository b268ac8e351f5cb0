"""Overlap hooks hear of whatever velocity takes across them, at any frame rate."""

import pytest

import bee_web as bee
from bee_web.collision import stage_boxes


def listen(entity):
    log = []
    entity.on_overlap_enter = lambda other: log.append(("enter", other))
    entity.on_overlap_exit = lambda other: log.append(("exit", other))
    return log


@pytest.mark.parametrize("rate", [30, 60, 144])
@pytest.mark.parametrize("listener", ["wall", "bullet"])
@pytest.mark.parametrize("is_round", [False, True])
def test_every_bullet_enters_and_exits_once(engine, rate, listener, is_round):
    wall = engine.add(bee.Entity(400, 0, 2, 900, vx=-300))
    bullets = [engine.add(bee.Entity(at * 1.37, at * 9, 4, 4, vx=2500 + at)) for at in range(20)]
    for bullet in bullets if is_round else ():
        bullet.add_circle_collider()
    logs = [listen(each) for each in ([wall] if listener == "wall" else bullets)]
    engine.step(rate // 4, dt=1 / rate)
    kinds = [kind for log in logs for kind, _ in log]
    assert kinds.count("enter") == kinds.count("exit") == 20


@pytest.mark.parametrize("listeners", ["targets", "bullet"])
def test_a_bullet_hits_only_the_nearer_target(engine, listeners):
    targets = [engine.add(bee.Entity(x, 0, 4, 20)) for x in (80, 40)]
    bullet = engine.add(bee.Entity(0, 8, 2, 2, vx=9000))
    if listeners == "bullet":
        bullet.on_overlap_enter = lambda other: (other.destroy(), bullet.destroy())
    for each in targets if listeners == "targets" else ():
        each.on_overlap_enter = lambda self, other: (other.destroy(), self.destroy())
    engine.step()
    assert [each.destroyed for each in targets] == [False, True]


def test_a_bullet_that_a_hook_puts_back_in_its_pool_hits_no_more(engine):
    targets, hits = [engine.add(bee.Entity(x, 0, 4, 20)) for x in (80, 40)], []
    bullet = engine.add(bee.Entity(0, 8, 2, 2, vx=9000))
    bullet.on_overlap_enter = lambda other: (
        hits.append(other),
        setattr(bullet, "position", (0, -99)),
    )
    engine.step()
    assert hits == targets[1:]


def test_the_path_is_swept_and_not_the_box_around_it(engine):
    ball = engine.add(bee.Circle(100, 0, 20))
    ball.add_circle_collider()
    log = listen(ball)
    engine.add(bee.Entity(0, -50, 2, 2, velocity=(9000, 9000)))
    engine.add(bee.Entity(37, 30, 2, 2, velocity=(6000, -6000)))  # Through a corner of its box.
    hit = engine.add(bee.Entity(45, 30, 2, 2, velocity=(6000, -6000)))
    engine.step(2)
    assert log == [("enter", hit), ("exit", hit)]


def test_a_teleport_is_not_swept_and_a_parents_velocity_is(engine):
    log = listen(engine.add(bee.Entity(50, 0, 2, 20)))
    jumper = engine.add(bee.Entity(0, 0, 4, 4, vx=1))
    engine.step()
    jumper.x = 99
    sword = engine.add(bee.Entity(0, 0, 0, 0, vx=9000)).add_child(bee.Entity(0, 0, 4, 4))
    engine.step()
    assert log == [("enter", sword)]
    engine.time_scale = 0
    engine.step(4)
    assert log == [("enter", sword), ("exit", sword)]


def test_what_moves_together_or_is_stopped_by_a_solid_meets_nothing(engine):
    lift = engine.add(bee.Entity(0, 16, 99, 9, solid=True, vx=900))
    lift.add_child(bee.Entity(17, -8, 8, 8))
    engine.add(bee.Entity(0, 130, 40, 9, solid=True))
    rider, faller = (
        bee.Entity(0, y, 16, 16, blocked_by_solids=True, gravity=900) for y in (0, 110)
    )
    lift.vx, faller.velocity = 0, (1500, 300)
    logs = [listen(engine.add(each)) for each in (rider, faller)]
    engine.step()
    lift.vx = 900
    engine.step(9)
    assert logs == [[], []]


def test_a_listener_that_another_hook_stops_hears_its_exit_when_it_runs_again(engine):
    first, second, visitor = (engine.add(bee.Entity(x, 0)) for x in (-20, 20, 0))
    first.on_overlap_enter = lambda other: None
    first.on_overlap_exit = lambda other: setattr(second, "active", False)
    log = listen(second)
    engine.step()
    visitor.y = 100
    engine.step(2)
    assert log == [("enter", visitor)]
    second.active = True
    engine.step()
    assert log == [("enter", visitor), ("exit", visitor)]


def test_a_zone_looks_again_only_at_what_changed_inside_it(engine, monkeypatch):
    zone = engine.add(bee.Entity(0, 0, 400, 400))
    coins = [engine.add(bee.Entity(at % 20 * 20, at // 20 * 20, 4, 4)) for at in range(400)]
    walker = engine.add(bee.Entity(5, 5, 4, 4, vx=60))
    log = listen(zone)
    engine.step(2)
    log.clear()
    tested, add_hit_box = [], stage_boxes.add_hit_box
    monkeypatch.setattr(
        stage_boxes, "add_hit_box", lambda *args: tested.append(args) or add_hit_box(*args)
    )
    coins[9].destroy()
    coins[3].x = 500
    coins[5].y += 1
    newcomer = engine.add(bee.Entity(50, 50, 4, 4))
    engine.step(3)
    assert log == [("exit", coins[3]), ("exit", coins[9]), ("enter", newcomer)]
    assert len(tested) < 50
    zone.x = 1000
    engine.step()
    assert len(log) == 3 + 400 and log[-2:] == [("exit", walker), ("exit", newcomer)]
