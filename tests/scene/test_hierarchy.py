import gc
import weakref

import pytest
from pytest import approx

import bee_web as bee
from bee_web import Entity


class Logged(Entity):
    def __init__(self, log, name):
        super().__init__(name=name)
        self.log = log

    def on_enter(self):
        self.log.append(f"+{self.name}")

    def on_exit(self):
        self.log.append(f"-{self.name}")

    def update(self, dt):
        self.log.append(self.name)


def test_add_child_moves_a_child_once():
    old, new, child = Entity(), Entity(), Entity()
    view = new.children
    old.add_child(child)
    assert new.add_child(child) is child and new.add_child(child) is child
    assert (list(old.children), view, child.parent) == ([], [child], new)
    assert child.detach() is child and child.parent is None and len(view) == 0


def test_add_child_ignores_nonsense_with_a_warning():
    root, dead = Entity(), Entity()
    leaf = root.add_child(Entity())
    dead.destroy()
    for bad in (None, leaf, root, dead):
        bee.errors.forget_warnings()
        with pytest.warns(bee.FallbackWarning):
            leaf.add_child(bad)
    assert leaf.children == [] and root.parent is None


def test_keep_world():
    parent, child = Entity(10, 20, rotation=90, scale=2), Entity(50, 60, rotation=10, scale=3)
    parent.add_child(child, keep_world=True)
    assert child.world_transform.matrix == approx(bee.Transform(50, 60, 10, 3).matrix)


def test_children_can_be_destroyed_while_looping():
    parent = Entity()
    children = [parent.add_child(Entity()) for _ in range(5)]
    for child in parent.children:
        child.destroy()
    assert all(child.destroyed for child in children)


def test_enter_and_exit_run_parent_first_and_only_in_a_game(engine):
    log = []
    parent, other = Logged(log, "p"), engine.add(Entity())
    child = parent.add_child(Logged(log, "c"))
    assert log == []
    engine.add(parent)
    other.add_child(child)
    parent.add_child(child)
    engine.remove(parent)
    assert log == ["+p", "+c", "-p", "-c"] and not parent.destroyed
    engine.add(parent)
    parent.remove_all_children()
    assert log[4:] == ["+p", "+c", "-c"]


def test_a_parent_updates_before_a_child_that_is_older(engine):
    log = []
    child = engine.add(Logged(log, "c"))
    parent = engine.add(Entity())
    parent.add_child(child)
    parent.update = lambda dt: log.append("p")
    engine.step()
    assert log == ["+c", "p", "c"]


def test_destroy(engine):
    log = []
    root = engine.add(Entity())
    entity = root.add_child(Logged(log, "e"))
    child, collider = entity.add_child(Entity()), entity.add_rect_collider()
    timer = entity.after(0.01, lambda: log.append("timer"))
    entity.destroy()
    entity.destroy()
    engine.step(3)
    assert entity.destroyed and child.destroyed and not entity.active and not entity.visible
    assert (entity.parent, entity.collider, collider.entity) == (None, None, None)
    assert log == ["+e", "-e"] and not timer.running and entity.engine is engine


def test_a_child_can_outlive_its_parent(engine):
    log, scene = [], bee.Scene()
    engine.scenes.switch(scene)
    parent = scene.add(Entity(100, 0, rotation=90))
    child = parent.add_child(Logged(log, "c"))
    child.x, child.destroy_with_parent = 10, False
    parent.destroy()
    assert scene.entities == [child] and log == ["+c"]
    assert child.local_transform == (100, 10, 90, (1, 1))


def test_inactive_stops_the_subtree_but_not_its_drawing(engine):
    log = []
    parent = engine.add(bee.Rectangle(vx=60, active=False))
    parent.add_child(Logged(log, "c")).after(0.01, lambda: log.append("timer"))
    engine.step(3)
    assert (log, parent.x, engine.layers.drawn()) == (["+c"], 0, [parent])
    parent.active = True
    engine.step()
    assert log == ["+c", "timer", "c"] and parent.x == 1


def test_nesting_works_up_to_a_stated_depth(engine):
    root = leaf = engine.add(bee.Rectangle(1))
    for _ in range(255):
        leaf = leaf.add_child(bee.Rectangle(1))
    with pytest.raises(bee.UsageError, match="at most 256 deep"):
        leaf.add_child(Entity())
    engine.step()
    root.x, root.alpha = 2, 0.5
    engine.step()
    assert leaf.world_transform.x == 257 and len(engine.layers.drawn()) == 256
    root.destroy()
    assert leaf.destroyed


def test_find_by_name_tag_and_class_follows_changes(engine):
    parent = engine.add(Entity(tags=["a", "b"]))
    child = parent.add_child(bee.Circle(name="ball"))
    assert engine.find(name="ball") is child and engine.find_all(bee.Circle) == [child]
    child.tags.add("a")
    parent.tags.discard("a")
    child.name = "orb"
    assert engine.find_all(tag="a") == [child] and engine.find(name="ball") is None
    assert engine.find(bee.Circle, tag="b") is None
    parent.destroy()
    assert engine.find_all() == []


@pytest.mark.parametrize(
    ("tags", "cause"), [(["new", 3], "A tag must be a string, not 3"), (None, "tags must be")]
)
def test_tags_that_are_refused_leave_the_old_ones(engine, tags, cause):
    entity = engine.add(Entity(tags="old"))
    with pytest.raises(TypeError, match=cause):
        entity.tags = tags
    assert entity.tags == {"old"} and engine.find(tag="old") is entity


def test_tags_can_be_set_from_themselves(engine):
    entity = engine.add(Entity(tags=["a", "b"]))
    entity.tags |= {"c"}
    entity.tags = (tag for tag in entity.tags if tag != "a")
    assert list(entity.tags) == ["b", "c"] and engine.find(tag="a") is None


def test_nothing_keeps_a_destroyed_entity(engine):
    entity = engine.add(bee.Sprite("hero.png", vx=1, solid=True, draw_layer="ysort", lifetime=99))
    entity.update = entity.on_overlap_enter = lambda _: None
    engine.add(Entity(blocked_by_solids=True))
    engine.step(2)
    engine.find_all()
    gone = weakref.ref(entity)
    entity.destroy()
    del entity
    engine.step(2)
    gc.collect()
    assert gone() is None
