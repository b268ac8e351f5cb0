"""Random edits and errors from inside every kind of hook, checked against the naive reference."""

import random
from collections import Counter
from contextlib import suppress

import pytest

import bee_web as bee
from tests.render.test_retained import check, edit

pytestmark = pytest.mark.filterwarnings("ignore::bee_web.FallbackWarning")


class DeliberateError(Exception):
    pass


@pytest.mark.parametrize("seed", range(4))
def test_any_hook_may_change_anything_or_raise(engine, seed):
    rng, entities = random.Random(seed), [engine.add(bee.Rectangle())]
    updates, balance, fitted, edits_left = Counter(), Counter(), set(), 0

    def meddle(*_):
        nonlocal edits_left
        if edits_left > 0 and rng.random() < 0.3:
            edits_left -= 1
            luck = rng.random()
            if luck < 0.02:
                raise DeliberateError
            if luck < 0.03:
                rng.choice([engine.scenes.switch, engine.scenes.push])(bee.Scene())
            elif engine.scenes.current is not None:
                edit(rng, engine, entities)

    def fit(entity):
        balance[entity] = int(entity._entered)
        entity.update = lambda dt: (updates.update([entity]), meddle())
        entity.on_enter = lambda: (balance.update([entity]), meddle())
        entity.on_exit = lambda: (balance.subtract([entity]), meddle())
        entity.late_update = entity.on_overlap_enter = entity.on_overlap_exit = meddle
        entity.every(0.05, meddle)
        entity.run_action(bee.Loop(bee.MoveBy(0.04, x=1, on_complete=meddle, on_progress=meddle)))

    engine.layers.add("far", order=-1, sort="y", parallax=0.5)
    checked = 0
    for _ in range(40):
        if engine.scenes.current is None:
            engine.scenes.switch(bee.Scene())
        for _ in range(5):
            edit(rng, engine, entities)
        for entity in entities[len(fitted) :]:
            fitted.add(entity)
            fit(entity)
        for allowed in (30, 0):
            edits_left = allowed
            updates.clear()
            with suppress(DeliberateError):
                engine.step()
            assert max(updates.values(), default=1) == 1
        assert all(balance[entity] == (entity._stage is not None) for entity in fitted)
        if len(engine.scenes.stack) == 1:
            checked += check(engine)
        else:
            engine.scenes.pop()
    assert checked > 10
