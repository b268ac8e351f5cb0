"""A long list scrolls at the cost of what shows, and shows what a short one would."""

import random

import pytest

import bee_web as bee
from bee_web.scene.poses import world_of
from bee_web.scene.watch import Watch


def long_list(engine, rows, horizontal=False):
    buttons = [bee.Button(f"Row {n}") for n in range(rows)]
    view = engine.add(bee.ScrollView(*buttons, horizontal=horizontal, width=200, height=200))
    engine.step()
    return view


def test_a_scroll_redraws_few_rows_and_the_rest_follow(engine):
    view = long_list(engine, 300)
    watch, last = Watch(engine._journal), view.children[-1]
    for row in view.children:
        watch.add(row)
    watch.take()
    before = last.world_y
    view.scroll_y = 30
    assert last.world_y == pytest.approx(before - 30)
    engine.step()
    early = watch.take()
    assert len(early) < 40
    engine.step(30)
    assert len(early | watch.take()) == 300


@pytest.mark.parametrize("horizontal", [False, True])
def test_whatever_shows_is_drawn_where_it_is(engine, horizontal):
    view, chance = long_list(engine, 120, horizontal), random.Random(1)
    axis = "scroll_x" if horizontal else "scroll_y"
    display = engine.layers.renderer(engine).display
    for _ in range(120):
        jump = chance.choice([9, -9, 150, chance.uniform(-4000, 4000)])
        setattr(view, axis, getattr(view, axis) + jump)
        row = chance.choice(list(view.children))
        match chance.randrange(10):
            case 0:
                view.position = chance.uniform(-900, 900), chance.uniform(-900, 900)
            case 1:
                view.width = view.height = chance.choice([100, 900])
            case 2:
                row.destroy()
            case 3:
                row.visible = not row.visible
        engine.step()
        window = view.get_world_aabb()
        for row in view.children:
            for part in (part for part in row._children if part in display.placements):
                drawn, true = display.records.pose(display.placements[part].slot), world_of(part)
                if window.contains(*drawn[4:]) or window.contains(*true[4:]):
                    assert drawn == pytest.approx(true)


def test_far_rows_are_found_and_follow_the_games_own_moves_at_once(engine):
    view = long_list(engine, 300)
    probe, last = engine.add(bee.Entity(0, 0, 1, 1, draw_layer="ui")), view.children[-1]
    engine.overlapping(probe)
    view.scroll_y = 700
    probe.center = last.center
    assert last in engine.overlapping(probe)
    view.scroll_y = 1400
    last.y = 20
    engine.step()
    assert any(part is last or part.parent is last for part in engine.layers.drawn())
