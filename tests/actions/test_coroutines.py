import pytest

import bee_web as bee
from bee_web.host import current_host


@pytest.fixture
def hero(engine):
    return engine.add(bee.Entity())


async def count(log, seconds=1):
    try:
        while True:
            await bee.wait(seconds)
            log.append("tick")
    finally:
        log.append("closed")


def test_a_cut_scene_runs_to_its_first_await_at_once_and_keeps_time(engine, hero):
    log = []

    async def cut_scene():
        log.append("begun")
        log.append(await hero.run_action(bee.MoveBy(1, x=80)))
        await bee.wait(0.5)
        return engine.time

    task = hero.start(cut_scene())
    assert log == ["begun"]
    engine.step(89)
    assert (log, hero.x, task.running) == (["begun", True], 80, True)
    engine.step()
    assert task.result == pytest.approx(1.5)


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize("rate", [20, 30, 60, 140])
def test_waits_and_actions_do_not_drift_with_the_frame_rate(engine, rate, by_hand):
    hero = bee.Entity() if by_hand else engine.add(bee.Entity())

    async def patrol():
        while True:
            await hero.run_action(bee.MoveBy(0.213, x=10))
            await hero.run_action(bee.MoveBy(0.1, y=1))
            await bee.wait(0.124)

    hero.start(patrol())
    for _ in range(rate * 5):
        hero.tick(1 / rate) if by_hand else engine.step(dt=1 / rate)
    assert hero.position == pytest.approx((110 + 10 * (5 - 11 * 0.437) / 0.213, 11))


@pytest.mark.parametrize("seconds", [0, 1e-9])
def test_the_shortest_wait_is_one_frame(engine, seconds):
    log = []
    task = engine.start(count(log, seconds))
    engine.step(3)
    assert len(log) == 3
    task.stop()


def test_steps_shorter_than_a_frame_run_up_no_debt(engine, hero):
    async def fidget():
        for _ in range(100):
            await hero.run_action(bee.Delay(0.001))
        hero.run_action(bee.MoveTo(1, x=60))

    task = hero.start(fidget())
    while task.running:
        engine.step()
    assert 0 < hero.x < 3


def test_coroutines_obey_pause_time_scale_and_active(engine, hero):
    game, menu = [], []
    hero.start(count(game))
    engine.add(bee.Entity(runs_when_paused=True)).start(count(menu))
    engine.time_scale = 2
    engine.step(60)
    engine.paused = True
    engine.step(60)
    engine.paused, hero.active = False, False
    engine.step(60)
    assert (len(game), len(menu)) == (2, 5)


def test_a_result_waits_for_the_pause_to_end(engine, hero):
    future = bee.Future()

    async def receive():
        return await future

    task = hero.start(receive())
    engine.paused = True
    future.set_result(7)
    future.set_result(8)
    engine.step(3)
    assert task.running
    engine.paused = False
    engine.step()
    assert task.result == 7


def test_coroutines_end_with_their_entity_or_scene(engine, hero):
    of_hero, of_scene, scene = [], [], bee.Scene()
    engine.scenes.switch(scene)
    hero.start(count(of_hero))
    scene.start(count(of_scene))
    engine.step(60)
    hero.destroy()
    engine.scenes.switch(bee.Scene())
    engine.step(120)
    assert of_hero == of_scene == ["tick", "closed"]
    assert not hero.start(count(of_hero)).running
    assert of_hero == ["tick", "closed"]


def test_a_coroutine_may_destroy_its_owner(engine, hero):
    log = []

    async def die():
        await bee.wait()
        hero.destroy()
        log.append("after destroy")
        await bee.wait()
        log.append("never")

    hero.start(die())
    engine.step(4)
    assert log == ["after destroy"]


def test_awaiting_the_actions_of_a_destroyed_entity_gives_false_once_a_frame(engine, hero):
    log = []

    async def direct():
        while True:
            log.append(await hero.run_action(bee.Delay(1)))

    engine.start(direct())
    hero.destroy()
    engine.step(3)
    assert log == [False] * 3


def test_wait_until_and_awaiting_a_task(engine, hero):
    async def arrive():
        await bee.wait_until(lambda: hero.x >= 10)
        return "there"

    async def watch():
        return await hero.start(arrive())

    task = engine.start(watch())
    engine.step(5)
    assert task.running
    hero.x = 10
    engine.step(2)
    assert task.result == "there"


async def fail():
    await bee.wait(0.1)
    raise KeyError("lost")


def test_an_error_comes_out_of_the_frame_with_the_users_line(engine, hero):
    hero.start(fail())
    with pytest.raises(KeyError) as caught:
        engine.step(10)
    assert caught.traceback[-1].name == "fail"


def test_an_error_goes_to_whoever_awaits_it(engine, hero):
    future = bee.Future()

    async def careful():
        with pytest.raises(KeyError):
            await hero.start(fail())
        with pytest.raises(OSError, match="gone"):
            await future
        return "caught"

    task = engine.start(careful())
    engine.step(10)
    future.set_error(OSError("gone"))
    engine.step()
    assert task.result == "caught"


def test_an_error_is_shown_if_its_awaiter_is_stopped_first(engine, hero, monkeypatch):
    shown = []
    monkeypatch.setattr("sys.excepthook", lambda kind, *_: shown.append(kind))

    async def waiter():
        await engine.start(fail())

    hero.start(waiter())
    engine.step(6)
    hero.destroy()
    assert shown == [KeyError]


def test_async_callbacks_are_started(engine, hero):
    log = []

    async def note():
        await bee.wait(0.1)
        log.append(1)

    hero.after(0.1, note)
    hero.run_action(bee.CallFunc(note, on_complete=note))
    engine.step(30)
    assert log == [1, 1, 1]


def test_event_hooks_may_be_async(engine, hero):
    log = []

    class Title(bee.Scene):
        async def on_enter(self):
            await bee.wait(0.1)
            log.append("title")

    class Sequel(Title):
        async def on_enter(self):
            await super().on_enter()
            log.append("sequel")

    engine.scenes.switch(Sequel())
    late = engine.add(bee.Entity(on_enter=lambda: count(log, 0.2)))
    engine.step(15)
    late.destroy()
    assert log == ["title", "sequel", "tick", "closed"]
    with pytest.raises(TypeError, match="cannot be async"):
        hero.on_exit = fail


@pytest.mark.parametrize("seconds", [0, 1])
def test_awaiting_asyncio_teaches(engine, seconds):
    import asyncio

    async def wrong():
        await asyncio.sleep(seconds)

    with pytest.raises(bee.UsageError, match=r"await bee\.wait"):
        engine.start(wrong())


def test_slips_are_named(engine):
    with pytest.raises(TypeError, match=r"start\(fail\(\)\)"):
        engine.start(fail)
    body = fail()
    engine.start(body)
    with pytest.raises(bee.UsageError, match="runs once"):
        engine.start(body)
    with pytest.raises(ValueError, match="seconds cannot be negative"):
        engine.start(bee.wait(-1))
    with pytest.raises(bee.UsageError, match="no result yet"):
        _ = bee.Future().result


def test_an_async_condition_is_refused(engine):
    async def never():
        return False

    with pytest.raises(TypeError, match="never is async"):
        engine.start(bee.wait_until(never))


def test_async_handlers_of_events_and_components_are_started(engine, hero):
    heard = []

    async def on_offline(event):
        heard.append(event["type"])

    class Fuse:
        async def on_added(self, entity):
            await bee.wait()
            heard.append(entity)

    engine.on_event("offline", on_offline)
    engine.host.post({"type": "offline"})
    hero.add_component(Fuse())
    engine.step(2)
    assert heard == ["offline", hero]


@pytest.mark.parametrize("is_settled", [False, True])
def test_when_done_starts_an_async_function(engine, is_settled):
    future, log = bee.Future(), []

    async def report(done):
        log.append(done.result)
        await bee.wait(1)
        log.append("later")

    if is_settled:
        future.set_result(7)
    future.when_done(report)
    future.set_result(7)
    assert log == [7]
    engine.step(60)
    assert log == [7, "later"]


def test_an_async_when_done_outlives_the_owner_of_its_task(engine, hero):
    log = []

    async def mourn(task):
        await bee.wait(0.5)
        log.append(task.result)

    hero.start(bee.wait(9)).when_done(mourn)
    hero.destroy()
    engine.step(30)
    assert log == [None]


def test_an_async_when_done_with_no_engine_is_refused(monkeypatch):
    monkeypatch.setattr(current_host(), "engine", None)
    future = bee.Future()

    async def report(done):
        pytest.fail("It has no clock to run on.")

    future.when_done(report)
    with pytest.raises(bee.UsageError, match="async report on the engine"):
        future.set_result(1)


def test_an_await_in_the_finally_block_of_a_stopped_coroutine_is_explained(engine):
    async def linger():
        try:
            await bee.wait(5)
        finally:
            await bee.wait(1)

    ghost = engine.add(bee.Entity())
    ghost.start(linger())
    with pytest.raises(bee.UsageError, match=r"linger was stopped.*`finally`"):
        ghost.destroy()
    assert ghost.destroyed
