import copy
import gc
import pickle
import random
import weakref

import pytest

import bee_web as bee
from bee_web.store.changes import OWN_CHANGE, RESTRUCTURING, Subscription
from bee_web.store.columns import store


def settings_of(entity):
    names = "position rotation scale width anchor velocity gravity max_fall_speed alpha visible"
    return [getattr(entity, name) for name in (names + " z_order sort_y lifetime left").split()]


def make_and_drop(make, count):
    for _ in range(count):
        make()
    gc.collect()


def test_a_row_that_is_used_again_keeps_nothing(engine):
    fresh = settings_of(bee.Entity())

    def family():
        parent = bee.Sprite("coin.png", 5, 6, rotation=7, scale=2, gravity=9, alpha=0.5, z_order=3)
        parent.add_child(bee.Entity(1, 2, 3, 4, vx=5, lifetime=1, visible=False, sort_y=4))

    make_and_drop(family, 50)
    entities = [engine.add(bee.Entity()) for _ in range(100)]
    engine.step()
    assert all(settings_of(each) == fresh for each in entities)
    assert engine.overlapping((1, 1)) == entities


def test_rows_are_given_back_whatever_the_class_does_at_its_end():
    ended = []

    class Quiet(bee.Entity):
        def __del__(self):
            ended.append(None)

    class Polite(Quiet):
        def __del__(self):
            super().__del__()

    capacity = store.capacity
    for cls in (bee.Entity, Quiet, Polite):
        make_and_drop(lambda cls=cls: setattr(cls(), "x", 5), capacity + 1)
    assert store.capacity < 2 * capacity and len(ended) == 2 * (capacity + 1)
    entities = [Polite() for _ in range(10)]
    assert len({each._store_id for each in entities}) == 10


@pytest.mark.filterwarnings("error")
def test_a_coroutine_can_tidy_up_as_its_game_is_collected():
    seen = []

    async def show(popup):
        try:
            await bee.wait(9)
        finally:
            popup.destroy()
            seen.append(popup.x)

    game = bee.Engine()
    game.start(show(game.add(bee.Entity(x=7))))
    del game
    bee.Engine()  # The host holds the newest.
    gc.collect()
    assert seen == [7]


def test_a_destroyed_entity_can_still_be_read(engine):
    gone = engine.add(bee.Entity(3, 4, vx=5))
    gone.destroy()
    engine.step()
    engine.add(bee.Entity(100, 200))
    assert (gone.position, gone.vx, gone.right) == ((3, 4), 5, 35)


def test_a_copy_has_numbers_of_its_own(engine):
    template = bee.Sprite("coin.png", 5, 6, rotation=90, vx=60, flip_x=True, frame_size=16)
    twin = copy.copy(template)
    assert settings_of(twin) == settings_of(template) and twin.flip_x
    engine.add(twin)
    engine.step()
    assert (twin.x, template.x) == (6, 5) and engine.layers.drawn() == [twin]
    with pytest.raises(bee.UsageError, match="cannot be copied"):
        copy.copy(twin)


def once_had_a_component():
    entity = bee.Entity()
    entity.add_component(random.Random())
    entity.remove_component(random.Random)
    return entity


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (bee.Light, "light"),
        (bee.Particles, "particle emitter"),
        (bee.Trail, "trail"),
        (bee.Label, "widget"),
        (lambda: bee.Swarm("hero.png"), "swarm"),
        (lambda: bee.Entity(focusable=True), "focusable"),
        (lambda: bee.Entity(effects=[bee.Blur()]), "effects"),
        (lambda: bee.Scene().add(bee.Entity()), "a scene"),
        (once_had_a_component, "has had a component"),
        (lambda: bee.TileMap("level.tmx"), "make the map again"),
    ],
)
def test_a_refused_copy_names_the_entity_and_its_reason(engine, make, reason):
    refused = make()
    with pytest.raises(bee.UsageError, match=f"<{type(refused).__name__} .* copied.*{reason}"):
        copy.deepcopy(refused)


def test_a_pickle_keeps_the_numbers_that_it_was_made_with():
    entity = bee.Entity(3, 4, vx=5, draw_layer="ui")
    saved, expected = pickle.dumps(entity), settings_of(entity)
    entity.x = 9
    assert settings_of(pickle.loads(saved)) == expected


@pytest.mark.parametrize("start", [0, 1])
def test_a_deep_copy_takes_the_family_along(engine, start):
    body = bee.Rectangle(3, 4)
    family = [body, body.add_child(bee.Text("name", 1, 2))]
    twin = copy.deepcopy(family[start])
    twin = engine.add(twin.parent or twin)
    twin.x, twin.children[0].text = 20, "other"
    engine.step()
    assert engine.layers.drawn() == [twin, *twin.children]
    assert (twin.children[0].world_x, family[1].world_x) == (21, 4)
    with pytest.raises(bee.UsageError, match="deepcopy"):
        copy.copy(family[start])


def test_a_deep_copy_of_a_sprite_plays_on_at_its_own_speed(engine):
    sprite = bee.Sprite("coin.png", frame_size=16).add_clip("spin", range(4), fps=10)
    sprite.play("spin")
    twin = engine.add(copy.deepcopy(sprite))
    twin.clips["spin"].durations = 1
    engine.add(sprite)
    engine.step(20)
    assert (sprite.frame, twin.frame) == (3, 1)


def test_a_scene_that_is_not_drawn_lets_go_of_what_is_destroyed(engine):
    for scene in (level := bee.Scene(), bee.Scene()):
        engine.scenes.push(scene)
        engine.step()
    text = weakref.ref(level.add(bee.Text("gone")))
    text().destroy()
    engine.step()
    gc.collect()
    assert text() is None


def test_subscriptions_tell_kinds_of_change_apart(engine):
    parent = engine.add(bee.Entity())
    child = parent.add_child(bee.Entity())
    engine.step()
    kinds = [Subscription(), Subscription(OWN_CHANGE), Subscription(RESTRUCTURING)]
    for each in kinds:
        each.add(child, as_changed=False)
    for target, name, value, told in [
        (parent, "x", 5, [1, 0, 0]),
        (child, "y", 5, [1, 1, 0]),
        (parent, "visible", False, [1, 0, 1]),
        (parent, "width", 5, [0, 0, 0]),
        (child, "width", 5, [1, 1, 0]),
        (child, "alpha", 0.5, [0, 0, 0]),
    ]:
        setattr(target, name, value)
        assert [len(each.take()) for each in kinds] == told, name


def test_a_change_is_still_told_after_the_log_was_compacted(engine):
    once, busy = engine.add(bee.Entity()), [engine.add(bee.Entity(vx=1)) for _ in range(200)]
    still = [engine.add(bee.Entity()) for _ in range(300)]
    engine.step()
    subscription = Subscription()
    for each in (once, *still):
        subscription.add(each, as_changed=False)
    once.x = 5
    engine.step(len(store.log_ids) // len(busy) + 1)
    assert list(subscription.take()) == [once]


@pytest.mark.parametrize("seed", range(8))
def test_overlap_hooks_hear_what_asking_in_every_frame_would(engine, seed):
    rng, heard, entities = random.Random(seed), {}, []

    def listen(entity):
        touching = heard[entity] = set()
        entity.on_overlap_enter, entity.on_overlap_exit = touching.add, touching.remove

    engine.scenes.switch(bee.Scene())
    engine.layers.add("far")
    for _ in range(60):
        entities.append(rng.choice([engine, engine.scenes.current]).add(bee.Entity(width=60)))
        entities[-1].position = (rng.uniform(0, 300), rng.uniform(0, 200))
        if rng.random() < (0.1, 0.9)[seed % 2]:
            listen(entities[-1])
    total = 0
    for _ in range(80):
        one, other = rng.sample([each for each in entities if not each.destroyed], 2)
        name, value = rng.choice(
            [("x", rng.uniform(0, 300)), ("height", rng.choice([0, 90])), ("draw_layer", "far")]
        )
        rng.choice(
            [
                *[lambda: setattr(one, name, value)] * 4,  # noqa: B023
                lambda: setattr(one, "active", not one.active),  # noqa: B023
                lambda: one.parent or other.children or one.add_child(other),  # noqa: B023
                lambda: rng.random() < 0.3 and one.destroy(),  # noqa: B023
                lambda: one in heard or listen(one),  # noqa: B023
                lambda: engine.layers.configure("far", parallax=rng.choice([1, 0.5])),
            ]
        )()
        engine.step()
        for entity, touching in heard.items():
            if entity._ticking:
                assert touching == set(engine.overlapping(entity))
                total += len(touching)
    assert total > 100
