"""No value written to any property may poison a later frame."""

import contextlib
import re
from math import inf, isfinite, nan

import pytest

import bee_web as bee

pytestmark = pytest.mark.filterwarnings("ignore::bee_web.FallbackWarning")
MAKERS = {
    "Entity": lambda: bee.Entity(blocked_by_solids=True, vx=5),
    "Sprite": lambda: bee.Sprite("coin.png", frame_size=16, draw_layer="ysort"),
    "Rectangle": lambda: bee.Rectangle(solid=True),
    "Circle": bee.Circle,
    "Line": lambda: bee.Line([(0, 0), (9, 9)]),
    "Text": lambda: bee.Text("some words"),
}
VALUES = [
    nan,
    inf,
    -inf,
    1e308,
    -1e12,
    1e12,
    1e-320,
    10**400,
    0,
    -1,
    None,
    "x",
    (nan, 1),
    (1e12, 0),
]


def writable(thing):
    cls = type(thing)
    members = {name: getattr(cls, name, None) for name in dir(cls) if not name.startswith("_")}
    return [name for name, each in members.items() if isinstance(each, property) and each.fset]


@pytest.mark.parametrize("kind", MAKERS)
def test_entities_refuse_or_survive(engine, kind):
    for name in writable(MAKERS[kind]()):
        for value in VALUES:
            entity = engine.add(MAKERS[kind]())
            entity.add_child(bee.Circle())
            with contextlib.suppress(TypeError, ValueError):
                setattr(entity, name, value)
            engine.step(2)
            engine.overlapping(entity)
            assert isfinite(entity.x) and isfinite(entity.y), (name, value)
            entity.destroy()


def readings(entity):
    return {name: repr(getattr(entity, name)) for name in writable(entity)}


@pytest.mark.parametrize("kind", MAKERS)
def test_a_refused_value_changes_nothing_and_is_named(engine, kind):
    entity = engine.add(MAKERS[kind]())
    entity.tags = "old"
    for name in writable(entity):
        for value in (7.5, ["new", 3], (3, "x"), (3, 4, nan, 1), [(1, 2), (3, "x"), (5, 6)]):
            before = readings(entity)
            try:
                setattr(entity, name, value)
            except (TypeError, ValueError, bee.UsageError) as error:
                assert readings(entity) == before, (name, value)
                assert not re.search("iterable|hashable|unpack|argument", str(error)), name


def test_the_camera_and_the_engine_refuse_or_survive():
    for part in (lambda e: e, lambda e: e.camera, lambda e: e.canvas):
        for name in writable(part(bee.Engine())):
            for value in VALUES:
                engine = bee.Engine(pixel_art=True)
                engine.add(bee.Circle(vx=5))
                with contextlib.suppress(TypeError, ValueError):
                    setattr(part(engine), name, value)
                engine.step(2)
                assert isfinite(sum(engine.camera.view) + engine.time), (name, value)
