import gc
import weakref

import pytest

import bee_web as bee


def nothing(entity):
    pass


@pytest.fixture
def prefabs(engine):
    return engine.prefabs


def test_register_find_and_list(prefabs):
    crate = prefabs.register("crate", nothing)

    @prefabs.register("goblin", kind=bee.Sprite, image="hero.png")
    def goblin(entity):
        entity.name = "Grik"

    assert (prefabs.find("crate"), prefabs.find("goblin")) == (crate, goblin)
    assert prefabs.find("absent") is None
    assert list(prefabs) == ["crate", "goblin"]
    spawned = prefabs.spawn(goblin)
    assert (type(spawned), spawned.name, spawned.width) == (bee.Sprite, "Grik", 32)


def test_a_taken_name_keeps_the_first_and_warns_at_the_users_line(prefabs):
    first = prefabs.register("crate", nothing)
    with pytest.warns(bee.FallbackWarning, match="'crate' already") as warned:
        assert prefabs.register("crate", pytest.fail) is first
    assert warned[0].filename == __file__


def test_build_sees_transform_engine_and_scene_and_precedes_on_enter(engine, prefabs):
    log, scene = [], bee.Scene()
    engine.scenes.switch(scene)

    class Goblin(bee.Entity):
        def on_enter(self):
            log.append("goblin enters")

    def build_sword(sword):
        sword.on_enter = lambda: log.append("sword enters")
        log.append((sword.world_x, sword.scene, sword.engine))

    def build(goblin):
        log.append((goblin.local_transform, goblin.scene, goblin.engine))
        goblin.runs_when_paused = True
        prefabs.spawn_child("sword", goblin, y=-5)
        log.append("built")

    prefabs.register("sword", build_sword)
    prefabs.register("goblin", build, kind=Goblin)
    goblin = prefabs.spawn("goblin", x=10, y=20, rotation=90, scale=2)
    assert log == [
        (bee.Transform(10, 20, 90, 2), scene, engine),
        (20, scene, engine),
        "built",
        "goblin enters",
        "sword enters",
    ]
    assert (list(scene.entities), list(engine.entities)) == ([goblin], [])


def test_who_owns_what_is_spawned(engine, prefabs):
    prefabs.register("local", nothing)
    prefabs.register("lasting", nothing, scene_owned=False)
    before = prefabs.spawn("local")
    engine.scenes.switch(bee.Scene())
    local, lasting = prefabs.spawn("local"), prefabs.spawn("lasting")
    engine.scenes.switch(bee.Scene())
    assert list(engine.entities) == [before, lasting]
    assert local.destroyed


def test_a_child_of_a_running_parent_is_prepared_built_then_entered(engine, prefabs):
    log = []
    prefabs.register("hat", lambda hat: log.append(hat.size), on_enter=lambda: log.append("in"))
    parent = engine.add(bee.Entity(100, 0))
    hat = prefabs.spawn_child("hat", parent, x=5, prepare=lambda hat: setattr(hat, "size", (7, 7)))
    assert (log, hat.parent, hat.world_x) == ([(7, 7), "in"], parent, 105)
    assert list(engine.entities) == [parent]


def test_spawned_in_a_frame_it_is_drawn_in_it_and_updated_in_the_next(engine, prefabs):
    updates = []
    prefabs.register("dot", nothing, kind=bee.Circle, update=lambda dt: updates.append(dt))
    engine.after(0, lambda: prefabs.spawn("dot", x=50, y=50))
    engine.step()
    assert (len(engine.layers.drawn()), len(updates)) == (1, 0)
    engine.step()
    assert len(updates) == 1


def test_a_failed_build_leaves_nothing_behind(engine, prefabs):
    prefabs.register("broken", lambda entity: 1 / 0, on_enter=lambda: pytest.fail("entered"))
    prefabs.register("endless", lambda entity: prefabs.spawn("endless"))
    with pytest.raises(ZeroDivisionError):
        prefabs.spawn("broken")
    with pytest.raises(bee.UsageError, match="always spawn itself"):
        prefabs.spawn("endless")
    assert list(engine.entities) == []


def test_destroyed_prefabs_are_freed(engine, prefabs):
    prefabs.register("spark", lambda spark: spark.add_component(3), kind=bee.Circle)
    gone = weakref.ref(prefabs.spawn("spark", lifetime=0.1))
    assert len(list(engine.query(int))) == 1
    engine.step(10)
    gc.collect()
    assert gone() is None


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda prefabs: prefabs.spawn("gobin"), "Did you mean 'goblin'"),
        (lambda prefabs: prefabs.spawn(None), "prefab's name"),
        (lambda prefabs: prefabs.spawn("goblin", rotaton=3), "Did you mean 'rotation'"),
        (lambda prefabs: prefabs.spawn_child("goblin", None), "parent must be an entity"),
        (lambda prefabs: prefabs.register(nothing), "needs a name"),
        (lambda prefabs: prefabs.register("a", bee.Sprite), "kind=Sprite"),
        (lambda prefabs: prefabs.register("a")(bee.Sprite), "kind=Sprite"),
        (lambda prefabs: prefabs.register("a", nothing, kind=int), "class of entity"),
        (lambda prefabs: prefabs.register("a", nothing, scene_own=False), "'scene_owned'"),
    ],
)
def test_slips_are_named(engine, prefabs, slip, message):
    prefabs.register("goblin", nothing)
    with pytest.raises((TypeError, ValueError), match=message):
        slip(prefabs)
    assert list(engine.entities) == []


def test_a_restarted_level_replaces_the_prefab_of_the_one_that_ended(engine, prefabs):
    class Level(bee.Scene):
        def on_enter(self):
            self.coins = []
            prefabs.register("coin", self.coins.append)
            prefabs.spawn("coin")

    first, second = Level(), Level()
    for level in (first, second, second):
        engine.scenes.switch(level)
    assert (len(first.coins), len(second.coins)) == (1, 1)
    engine.scenes.switch(bee.Scene())
    assert prefabs.spawn("coin") is second.coins[1]


def test_a_class_needs_no_build_function(prefabs):
    dot = prefabs.register("dot", kind=bee.Circle, radius=3)
    assert prefabs.find("dot") is dot
    assert [prefabs.spawn(each).radius for each in (dot, "dot")] == [3, 3]


def test_a_decorated_build_does_not_join_the_prefab_that_has_its_name(prefabs):
    dot = prefabs.register("dot", kind=bee.Circle)
    with pytest.warns(bee.FallbackWarning, match="already"):
        assert prefabs.register("dot")(lambda entity: entity.destroy()) is dot
    assert not prefabs.spawn("dot").destroyed


def test_spawn_passes_a_constructor_its_own_parameters(engine):
    class Foe(bee.Entity):
        def __init__(self, kind_name, y, *, health=1, **settings):
            super().__init__(y=y, **settings)
            self.stats = kind_name, health

    engine.prefabs.register("foe", kind=Foe, health=3)
    strong = engine.prefabs.spawn("foe", kind_name="orc", health=9, x=5, y=6)
    plain = engine.prefabs.spawn("foe", kind_name="bat", y=0)
    assert (strong.stats, strong.position, plain.stats) == (("orc", 9), (5, 6), ("bat", 3))
