"""Calls and setters that go straight to a translated kernel behave as their Python does."""

import copy
import sys
from array import array
from fractions import Fraction

import pytest

import bee_web as bee
from bee_web.kernels import Table
from bee_web.store.changes import IdSet, add_id
from bee_web.store.columns import store
from bee_web.store.motion import wake
from bee_web.store.resolve import opacity
from bee_web.store.rows import is_below
from bee_web.store.setters import set_y

NAMES = ["x", "y", "rotation", "scale_x", "scale_y", "vx", "vy", "z_order"]
translated = pytest.mark.skipif(sys.platform != "emscripten", reason="it runs in Pyodide")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("value", [-1, -1.0, True, Fraction(1, 4), 1e12, -0.5])
def test_a_setter_takes_any_number(name, value):
    entity = bee.Entity()
    setattr(entity, name, value)
    assert getattr(entity, name) == value and type(getattr(entity, name)) is float


@pytest.mark.parametrize("name", NAMES[2:])
@pytest.mark.parametrize("value", ["5", None, 10**400, float("nan"), 2e12])
def test_a_setter_names_itself_when_it_refuses(name, value):
    entity = bee.Entity()
    before = getattr(entity, name)
    with pytest.raises((TypeError, ValueError), match=f"{name} must be a"):
        setattr(entity, name, value)
    assert getattr(entity, name) == before


@pytest.mark.parametrize("value", [0, -0.0, 7, -7, 2**30 - 1, 2**30, -(2**30), 2**39 + 1, 0.1])
def test_a_number_of_any_size_reaches_a_kernel_whole(value):
    entity = bee.Entity()
    entity.x = value
    set_y(store, entity._store_id, value)
    assert repr(entity.x) == repr(entity.y) == repr(float(value))


def test_a_setter_finds_the_row_whatever_the_class():
    class Slotted(bee.Sprite):
        __slots__ = ("health",)

    entities = [bee.Entity(), Slotted(), bee.Rectangle(), Slotted()]
    for at, entity in enumerate(entities):
        entity.x = at + 0.5
    assert [entity.x for entity in entities] == [0.5, 1.5, 2.5, 3.5]
    for no_row in (Slotted.__new__(Slotted), object()):
        with pytest.raises(AttributeError, match="_store_id"):
            bee.Entity.x.fset(no_row, 1.0)


def test_setters_keep_no_reference():
    entity, number, pair = bee.Entity(), float("2.5"), (2.0, float("3"))
    before = [sys.getrefcount(each) for each in (entity, number, pair)]
    for _ in range(50):
        entity.x, entity.scale = number, pair
    assert [sys.getrefcount(each) for each in (entity, number, pair)] == before


def test_a_velocity_wakes_what_has_come_to_rest_on_any_stage(engine):
    scene, mover = bee.Scene(), bee.Entity(vx=60)
    engine.scenes.switch(scene)
    for owner in (scene, engine, scene):
        owner.add(mover)
        mover.position = mover.velocity = (0, 0)
        engine.step(2)
        mover.vx = 60
        mover.vy = 120
        engine.step()
        assert mover.position == (1, 2)
        owner.remove(mover)


def test_results_have_their_python_values():
    entity = bee.Entity(alpha=0.25)
    i = entity._store_id
    assert opacity(store, i) == 0.25 and is_below(store, i, i) is True
    assert add_id(IdSet(), i) is None


def test_the_copy_of_a_table_is_a_table_of_its_own():
    first = IdSet()
    add_id(first, 1)
    second = copy.deepcopy(first)
    add_id(second, 2)
    assert (len(first), len(second)) == (1, 2)


@translated
def test_a_wrong_argument_or_a_failing_kernel_raises_and_python_goes_on():
    with pytest.raises(TypeError, match="real number"):
        add_id(IdSet(), "one")
    lacking = Table()
    lacking.ids = array("i", [0])
    with pytest.raises(RuntimeError, match="A kernel failed"):
        add_id(lacking, 1)
    assert opacity(store, bee.Entity()._store_id) == 1


def test_a_copy_may_land_where_its_first_original_was():
    for _ in range(20):
        first = IdSet()
        add_id(first, 1)
        second = copy.deepcopy(first)
        del first
        third = copy.deepcopy(second)
        add_id(third, 2)
        assert (len(second), len(third)) == (1, 2)


@translated
def test_a_finalizer_may_call_a_kernel_while_another_call_shares_its_table():
    class Interrupted(IdSet):
        def __float__(self):
            add_id(other, 3)
            return super().__float__()

    other, busy, entity = IdSet(), Interrupted(), bee.Entity()
    wake(store, busy, entity._store_id)
    assert (busy.ids[0], other.ids[0]) == (entity._store_id, 3)


def test_a_table_whose_growth_was_interrupted_is_whole():
    class Failing(array):
        def frombytes(self, _):
            raise KeyboardInterrupt

    ids = IdSet()
    add_id(ids, 1)
    rows = 50 * ids.capacity
    ids._columns.append((Failing("i"), 1))
    with pytest.raises(KeyboardInterrupt):
        ids.reserve(rows)
    ids._columns.pop()
    add_id(ids, 2)
    assert len(ids) == 2
    ids.reserve(rows)
    assert len(ids.ids) == rows
