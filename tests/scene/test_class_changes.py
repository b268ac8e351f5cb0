"""Properties and hooks that are assigned to a class when it has entities already."""

import gc
import weakref

import pytest

import bee_web as bee


@pytest.mark.parametrize("body", [{}, {"vx": 10}])
def test_new_entities_start_with_it_and_the_others_keep_theirs(engine, body):
    Runner = type("Runner", (bee.Entity,), body)
    old = engine.add(Runner())
    for speed in (50, 70):
        Runner.vx = speed
        new = engine.add(Runner())
        engine.step(dt=1)
        assert (new.x, new.vx, old.vx, Runner.vx) == (speed, speed, body.get("vx", 0), speed)


def test_the_property_works_again_by_the_next_frame_and_keeps_what_was_written(engine):
    class Runner(bee.Entity):
        def update(self, dt):
            self.vy = 3

    written, left_alone = engine.add(Runner()), engine.add(Runner())
    Runner.vx = Runner.vy = 50
    written.vx = 20
    engine.step(dt=1)
    assert (written.position, left_alone.position, left_alone.vx) == ((20, 3), (0, 3), 0)


@pytest.mark.parametrize("bases", [(), (bee.Entity,)])
def test_it_reaches_the_heirs_of_a_mixin_or_a_base(engine, bases):
    Flying = type("Flying", bases, {"gravity": 1})

    class Bat(Flying, bee.Rectangle):
        pass

    class Vampire(Bat):
        pass

    class Ghost(Bat):
        gravity = 0

    for gravity in (1, 5, 7):
        Flying.gravity = gravity
        assert [cls().gravity for cls in (Vampire, Ghost, Bat)] == [gravity, 0, gravity]
        assert Vampire.gravity == gravity


@pytest.mark.parametrize("body", [{}, {"gravity": 900}])
def test_a_patch_can_be_undone(monkeypatch, body):
    Hero = type("Hero", (bee.Entity,), body)
    before = Hero().gravity
    with monkeypatch.context() as patch:
        patch.setattr(Hero, "gravity", 5)
        hero = Hero()
    assert (hero.gravity, Hero().gravity) == (5, before)


def test_a_hook_is_called_on_every_entity_until_it_is_taken_away(engine):
    class Coin(bee.Entity):
        pass

    calls = []
    old = engine.add(Coin())
    Coin.update = lambda self, dt: calls.append(self)
    new = engine.add(Coin())
    engine.step()
    assert calls == [old, new]
    del Coin.update
    engine.step()
    assert calls == [old, new]

    gone = weakref.ref(old)
    old.destroy()
    del old, calls[:]
    engine.step(2)
    gc.collect()
    assert gone() is None


def test_an_async_hook_is_started(engine):
    class Door(bee.Entity):
        pass

    async def swing(self):
        await bee.wait(1)
        self.rotation = 90

    Door()
    Door.on_enter = swing
    door = engine.add(Door())
    engine.step(2, dt=1)
    assert door.rotation == 90


def test_a_counter_on_the_class_is_left_alone_and_a_new_attribute_is_a_keyword():
    class Card(bee.Entity):
        made = 0

        def __init__(self, **settings):
            super().__init__(**settings)
            Card.made += 1

    Card(name="ace")
    Card.suit = "hearts"
    assert (Card(suit="clubs").suit, Card().suit, Card.made) == ("clubs", "hearts", 3)


def test_a_stage_does_not_keep_a_class_alive(engine):
    Spark = type("Spark", (bee.Entity,), {})
    engine.add(Spark()).destroy()
    gone = weakref.ref(Spark)
    del Spark
    engine.step(2)
    gc.collect()
    engine.step()
    assert gone() is None


def test_a_class_of_scene_takes_hooks_too(engine):
    class Title(bee.Scene):
        pass

    calls = []

    async def greet(self):
        calls.append("entered")

    Title.on_enter = greet
    engine.scenes.switch(Title())
    Title.draw_ui = lambda self, ctx: calls.append("drawn")
    engine.step()
    assert calls == ["entered", "drawn"]


def test_an_async_hook_that_is_assigned_to_a_mixin_is_started(engine):
    class Swinging:
        pass

    class Door(Swinging, bee.Entity):
        pass

    async def swing(self):
        self.rotation = 90

    Door()
    Swinging.on_enter = swing
    assert engine.add(Door()).rotation == 90


def test_a_property_is_noticed_when_another_attribute_goes_at_the_same_time(engine):
    class Runner(bee.Entity):
        tired = True

    Runner()
    del Runner.tired
    Runner.vx = 50
    runner = engine.add(Runner())
    engine.step(dt=1)
    assert runner.x == 50


def test_entities_get_a_new_hook_in_their_order_of_joining(engine):
    class Coin(bee.Entity):
        pass

    coins, calls = [Coin() for _ in range(3)], []
    joined = [engine.add(coins[at]) for at in (1, 2, 0)]
    Coin.update = lambda self, dt: calls.append(self)
    engine.step()
    assert calls == joined


def test_none_takes_a_hook_from_a_class(engine):
    class Runner(bee.Entity):
        def update(self, dt):
            self.x += 1

    runner = engine.add(Runner())
    engine.step()
    Runner.update = None
    engine.step()
    assert runner.x == 1
