"""Hooks that raise or are replaced, and entities that are listed in odd ways."""

from unittest import mock

import pytest

import bee_web as bee


def fail(*_):
    raise KeyError("first")


def test_a_parent_listed_after_its_child_is_still_updated_first(engine):
    order = []
    parent = bee.Entity(update=lambda dt: order.append("parent"))
    engine.add(parent.add_child(bee.Entity(update=lambda dt: order.append("child"))))
    engine.add(parent)
    engine.step()
    assert order == ["parent", "child"]


def test_one_failing_hook_does_not_cost_the_others_theirs(engine):
    log, parent = [], bee.Entity(on_enter=fail, on_exit=fail)
    parent.add_child(bee.Entity(on_enter=lambda: log.append("in"), on_exit=lambda: 1 / 0))
    parent.add_child(bee.Entity(on_exit=lambda: log.append("out")))
    with pytest.raises(KeyError):
        engine.add(parent)
    with pytest.raises(KeyError) as caught:
        parent.destroy()
    assert log == ["in", "out"] and "ZeroDivisionError" in caught.value.__notes__[0]


def test_a_failing_component_leaves_no_timer_or_action_running(engine):
    class Brittle:
        on_removed = fail

    calls, parent = [], engine.add(bee.Entity())
    parent.add_component(Brittle())
    for entity in (parent, parent.add_child(bee.Entity())):
        entity.every(0.01, lambda: calls.append("timer"))
        entity.run_action(bee.Delay(0.01, on_complete=lambda: calls.append("action")))
    with pytest.raises(KeyError):
        parent.destroy()
    engine.step(3)
    assert calls == []


def test_a_scene_ends_whole_though_an_entity_fails_to(engine):
    scene = bee.Scene()
    scene.add(bee.Entity(on_exit=fail))
    shared = engine.add(scene.add(bee.Entity(vx=60)))
    engine.scenes.switch(scene)
    with pytest.raises(KeyError):
        engine.scenes.pop()
    engine.step()
    assert shared.scene is None and shared.x == 1


def test_the_engines_own_entity_outlives_a_parent_in_the_scene(engine):
    engine.scenes.switch(scene := bee.Scene())
    player = scene.add(bee.Entity(100, 0)).add_child(engine.add(bee.Rectangle(x=5)))
    engine.scenes.switch(bee.Scene())
    engine.step()
    assert (player.destroyed, player.parent, player.x) == (False, None, 105)
    assert engine.layers.drawn() == [player]


def test_a_spared_child_stays_in_a_scene_that_has_not_started():
    scene = bee.Scene()
    parent = scene.add(bee.Entity())
    loot = parent.add_child(bee.Entity()).add_child(bee.Entity(destroy_with_parent=False))
    parent.destroy()
    assert scene.entities == [loot]


def test_an_entity_belongs_to_the_engine_that_added_it_last(engine):
    entity = engine.add(bee.Rectangle(vx=60))
    engine.step()
    entity.y = 7
    other = bee.Engine()
    for _ in range(20):
        other.add(bee.Rectangle())
    other.add(entity)
    other.step()
    engine.step()
    assert entity.engine is other and entity.x == 2
    assert entity in other.layers.drawn() and engine.layers.drawn() == []


@pytest.mark.parametrize("name", ["update", "late_update", "draw"])
def test_assigning_over_an_override_works_as_over_an_empty_hook(engine, name):
    log = []
    hero = engine.add(type("Hero", (bee.Entity,), {name: lambda self, _: log.append("class")})())
    for assigned in (lambda self, _: log.append(self), lambda _: log.append("plain"), None):
        setattr(hero, name, assigned)
        engine.step()
    assert log == [hero, "plain", "class"]


def test_an_assigned_hook_can_be_async_and_wrap_an_override_that_calls_super(engine):
    log = []

    class Base(bee.Entity):
        def on_enter(self):
            log.append("base")

    class Hero(Base):
        def on_enter(self):
            super().on_enter()

    async def wrapper():
        original()
        await bee.wait(0)
        log.append("later")

    hero = Hero()
    hero.start = (0, 0)
    original, hero.on_enter = hero.on_enter, wrapper
    engine.add(hero)
    engine.step()
    assert log == ["base", "later"]


def test_a_type_error_in_update_is_raised_and_the_hook_runs_once(engine):
    class Hero(bee.Entity):
        def update(self, dt):
            pass

    calls = []
    engine.add(Hero()).update = lambda dt: calls.append(dt) + 1
    with pytest.raises(TypeError, match="NoneType"):
        engine.step()
    assert len(calls) == 1


def test_a_hook_can_be_mocked_or_given_to_the_class_afterwards(engine):
    class Hero(bee.Entity):
        pass

    Hero.update = mock.Mock()
    hero = engine.add(Hero())
    with mock.patch.object(hero, "late_update") as late_update:
        engine.step()
    engine.step()
    assert (Hero.update.call_count, late_update.call_count) == (2, 1)


def test_an_entity_that_is_false_is_a_parent_like_any_other(engine):
    class Bag(bee.Entity):
        def __len__(self):
            return 0

    bag = engine.add(Bag())
    item = bag.add_child(bee.Rectangle())
    engine.step()
    assert engine.layers.drawn() == [item] and engine.layers.items("world") == [bag]


def test_the_ends_of_children_are_read_without_a_copy():
    parent = bee.Entity()
    first, _, last = (parent.add_child(bee.Entity()) for _ in range(3))
    assert (parent.children[0], parent.children[-1]) == (first, last)
    assert parent._children._snapshot is None


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: bee.Engine(pixelart=True), "Did you mean 'pixel_art'"),
        (lambda: bee.Layers().add("hud", spaec="screen"), "Did you mean 'space'"),
        (lambda: bee.Entity().add_child(bee.Entity(), keep_wolrd=1), "Did you mean 'keep_world'"),
        (lambda: bee.Transform(rotaton=1), "Did you mean 'rotation'"),
        (lambda: bee.Entity().resolve_platform_collision([bee.Entity()]), r"\*platforms"),
    ],
)
def test_slips_are_named(slip, message):
    with pytest.raises(TypeError, match=message):
        slip()


def test_a_subclass_can_replace_only_the_getter_of_a_property():
    class Snapped(bee.Entity):
        @bee.Entity.x.getter
        def x(self):
            return round(super().x)

    assert Snapped(2.7).x == 3


@pytest.mark.parametrize("other", [None, [], "wall"])
def test_collides_with_names_what_is_no_box(other):
    with pytest.raises(TypeError, match="needs one entity or one box"):
        bee.Entity().collides_with(other)
