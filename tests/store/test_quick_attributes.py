"""The objects that every frame reads stay on the interpreter's short way to an attribute."""

import dis
import sys

import pytest

from bee_web.store.columns import store


def how_read(owner, name):
    namespace = {}
    exec(f"def read(owner):\n    for _ in range(500): owner.{name}", namespace)
    namespace["read"](owner)
    instructions = dis.get_instructions(namespace["read"], adaptive=True)
    return next(each.opname for each in instructions if each.argval == name)


@pytest.mark.skipif(sys.platform != "emscripten", reason="it is the page's Python that matters")
def test_the_store_the_engine_and_a_shared_table_are_read_quickly(engine):
    float(engine._stage.busy)
    reads = [(store, "x"), (store, "visible"), (engine, "_stage"), (engine._stage.busy, "place")]
    assert [name for owner, name in reads if how_read(owner, name) == "LOAD_ATTR"] == []
