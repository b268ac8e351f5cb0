"""Rows, columns, pins and scrolling."""

import random

import pytest

import bee_web as bee
from bee_web.ui import layout as layout_module


def block(width=40, height=20, **settings):
    return bee.Rectangle(width=width, height=height, **settings)


def test_a_column_fits_its_children_whatever_their_anchor_and_scale():
    a, b = block(), bee.Sprite("hero.png", scale=2)
    column = bee.Column(a, b, spacing=10, padding=(5, 7), center=(400, 300))
    assert (column.width, column.height, column.center) == (74, 108, (400, 300))
    assert (a.position, b.position) == ((17, 7), (37, 69))
    column.add_child(block())
    assert column.bottom == 246 + 138


@pytest.mark.parametrize(
    ("justify", "xs"),
    [("start", [0, 50]), ("center", [55, 105]), ("end", [110, 160]), ("space-between", [0, 160])],
)
def test_justify_shares_out_the_spare_room(justify, xs):
    row = bee.Row(block(), block(), width=200, height=50, spacing=10, justify=justify, align="end")
    assert [child.position for child in row.children] == [(x, 30) for x in xs]


def test_stretching_and_growing_reach_nested_widgets_and_wrap_text(engine):
    label, slider = bee.Label("word " * 12), bee.Slider(grow=1)
    row = bee.Row(block(), slider, spacing=10)
    column = engine.add(bee.Column(label, row, align="stretch", width=300, spacing=0))
    assert (slider.width, len(label.lines), row.y) == (250, 2, label.height)
    column.width = 150
    assert (slider.width, len(label.lines), row.y) == (100, 4, label.height)
    assert slider.detach().width == 200


@pytest.mark.parametrize("make", [block, lambda: bee.Panel(width=40, height=20)])
@pytest.mark.parametrize(
    ("change", "x"),
    [
        (lambda first: first.destroy(), 0),
        (lambda first: first.detach(), 0),
        (lambda first: bee.Row(first), 0),
        (lambda first: setattr(first, "visible", False), 0),
        (lambda first: setattr(first, "width", 70), 80),
        (lambda first: setattr(first, "scale", 2), 90),
    ],
)
def test_a_layout_follows_its_children_by_the_next_frame(engine, make, change, x):
    first, last = make(), block()
    engine.add(bee.Row(bee.Row(first, padding=0), last, spacing=10, align="start"))
    engine.step()
    change(first)
    engine.step()
    assert last.x == (x or 10)


def test_a_pin_holds_an_edge_as_the_size_changes(engine):
    score = bee.Label("9")
    row = engine.add(bee.Row(score, pin="Bottom Right", margin=(10, 20), anchor=(0.5, 0.5)))
    score.text = "99999"
    engine.step()
    assert (row.right, row.bottom, score.right) == pytest.approx((790, 580, 790))
    panel = engine.add(bee.Panel(100, 100))
    close = panel.add_child(bee.Button("x", pin="top-right", margin=0))
    panel.width = 400
    assert (close.right, close.top) == (500, 100)


def test_a_child_that_gets_a_pin_is_no_longer_stretched(engine):
    close = bee.Button("x")
    natural = close.width
    engine.add(bee.Column(close, width=300, align="stretch"))
    close.pin = "top-right"
    assert (close.width, close.right) == (natural, 284)


def test_counting_and_indexing_children_walks_none_of_them(monkeypatch):
    column = bee.Column(*(rows := [block() for _ in range(5)]), framed=True)
    monkeypatch.setattr(type(column.children), "__iter__", None)
    children = column.children
    assert [children[at] for at in range(len(children))] == rows


def test_filling_a_column_lays_it_out_once(engine, monkeypatch):
    column = engine.add(bee.Column())
    runs, place = [], bee.Column._place_children
    monkeypatch.setattr(bee.Column, "_place_children", lambda *a: runs.append(place(*a)))
    for at in range(200):
        column.add_child(bee.Label(at))
    engine.step(2)
    assert len(runs) == 1


@pytest.fixture
def view(engine, player):
    rows = [bee.Button(at, height=50, on_click=player.note(at)) for at in range(20)]
    return engine.add(bee.ScrollView(*rows, width=200, height=200, spacing=0, padding=0))


def test_the_wheel_scrolls_within_the_content_and_only_what_shows_is_hit(engine, player, view):
    player.click(50, 260)
    player.send(type="wheel", dx=0, dy=120, x=50, y=50)
    assert (view.scroll_y, engine.input.wheel) == (120, (0, 0))
    player.click(50, 10)
    player.send(type="wheel", dx=0, dy=5000, x=50, y=50)
    assert view.scroll_y == view.max_scroll.y == 800
    player.send(type="wheel", dx=0, dy=-100, x=500, y=50)
    assert (view.scroll_y, engine.input.wheel, player.heard) == (800, (0, -100), [2])
    for row in view.children[5:]:
        row.destroy()
    assert (view.scroll_y, view.children[-1].bottom) == (50, 200)


def test_a_drag_scrolls_without_clicking_and_a_flick_glides(engine, player, view):
    player.point("down", 50, 180, kind="touch")
    player.point("move", 50, 150, kind="touch")
    assert view.scroll_y == 30
    player.point("up", 50, 120, kind="touch")
    engine.step(3)
    player.click(50, 100, kind="touch")
    stopped = view.scroll_y
    engine.step(10)
    assert view.scroll_y == stopped > 100
    assert player.heard == []


def test_the_bar_can_be_dragged(engine, player):
    view = engine.add(bee.ScrollView(block(height=988), width=200, height=200))
    player.drag((193, 10), (300, 900))
    assert view.scroll_y == 800


def test_the_focus_scrolls_into_view(engine, player, view):
    view.children[0].focus()
    for _ in range(10):
        player.tap("ArrowDown")
    assert engine.ui.focused is view.children[10]
    assert 0 <= engine.ui.focused.top < engine.ui.focused.bottom <= 200


def test_a_focused_view_costs_nothing_for_each_row(engine, monkeypatch):
    view = engine.add(bee.ScrollView(*map(bee.Label, range(30))))
    view.focus()
    engine.step()
    monkeypatch.setattr("bee_web.ui.scroll.descendants", None)
    engine.step()
    assert view.focused


def test_keys_scroll_a_view_that_holds_nothing_focusable(engine, player):
    view = engine.add(bee.ScrollView(block(900), horizontal=True, padding=0))
    for key in ("Tab", "End", "ArrowLeft"):
        player.tap(key)
    assert view.scroll_x == 900 - 240 - 40


def test_a_child_that_leaves_and_returns_within_a_frame_goes_last(engine):
    first, second = block(), block()
    row = engine.add(bee.Row(first, second, spacing=0, padding=0))
    engine.step()
    row.add_child(first.detach())
    engine.step()
    assert (second.x, first.x) == (0, 40)


def test_a_child_that_changes_as_the_layout_is_anchored_anew_still_counts(engine):
    child = block(height=100)
    column = engine.add(bee.Column(child, padding=0))
    engine.step()
    child.scale, column.anchor = 0.5, (0.5, 0.5)
    engine.step()
    assert column.height == 50


def test_a_pinned_widget_stays_at_its_pin_as_its_scale_changes(engine):
    panel = engine.add(bee.Panel(width=100, height=40, pin="bottom-right", margin=10))
    corner = engine.size - (10, 10)
    panel.scale = 2
    assert (panel.right, panel.bottom) == corner
    panel.run_action(bee.Spawn(bee.ScaleTo(1, scale=0.5), bee.MoveBy(1, x=-30)))
    engine.step(30)
    assert (panel.right, panel.bottom) == pytest.approx(corner - (15, 0))
    engine.step(30)
    assert (panel.right, panel.bottom) == pytest.approx(corner - (30, 0))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", [bee.Column, bee.Row, bee.ScrollView, bee.Grid])
def test_mending_a_layout_gives_what_doing_it_afresh_would(engine, kind, seed):
    rng = random.Random(seed)
    labels = [bee.Label(f"Player {at}") for at in range(12)]
    inner = bee.Row(*labels[:3], align="stretch")
    layout = kind(inner, *labels[3:])
    layout.align = ["start", "center", "stretch"][seed % 3]
    layout.justify = rng.choice(["start", "end", "space-between"])
    engine.add(layout).height = rng.choice([None, 900])
    choices = {
        "text": ["", "a few more words", "two\nlines"],
        "visible": [True, True, False],
        "grow": [0, 0, 1],
        "scale": [1, 2],
        "anchor": [(0, 0), (1, 0.5)],
    }
    for _ in range(40):
        for name in rng.sample(list(choices), rng.randint(1, 2)):
            setattr(rng.choice(labels), name, rng.choice(choices[name]))
        if rng.random() < 0.4:
            rng.choice([layout, layout, inner]).add_child(rng.choice(labels).detach())
        if rng.random() < 0.2:
            labels.pop(rng.randrange(len(labels))).destroy()
        if rng.random() < 0.3:
            labels.append(layout.add_child(bee.Label(rng.choice(choices["text"]))))
        engine.step()
        mended = [each.get_world_aabb() for each in (layout, inner, *labels) if each.visible]
        inner._restyle()
        layout._restyle()
        afresh = [each.get_world_aabb() for each in (layout, inner, *labels) if each.visible]
        assert mended == [pytest.approx(box) for box in afresh]


def test_children_overlap_under_a_negative_spacing():
    hand = bee.Row(block(), block(), block(), spacing=-15)
    assert ([card.x for card in hand.children], hand.width) == ([0, 25, 50], 90)


def test_a_grid_aligns_each_way_apart():
    name, field = block(20, 10), bee.Button("Long enough")
    other, short = block(40, 10), bee.Button("A")
    grid = bee.Grid(name, field, other, short, align=("start", "center"), spacing=0)
    assert name.position == (0, (field.height - 10) / 2)
    assert short.width < field.width
    grid.align = ("stretch", "end")
    assert (name.y, short.width) == (field.height - 10, field.width)
    with pytest.raises(ValueError, match="align"):
        grid.align = ("start", "middle")


def test_a_pinned_child_follows_only_its_present_parent():
    badge = bee.Panel(width=10, height=10, pin="bottom-right", margin=0)
    first, second = bee.Panel(width=50, height=50), bee.Panel(width=80, height=80)
    first.add_child(badge)
    first.width = 60
    assert badge.position == (50, 40)
    second.add_child(badge)
    second.height = 100
    assert badge.position == (70, 90)
    badge.x = 5
    first.width = 70
    assert badge.x == 5


def test_a_new_last_child_leaves_the_others_unmeasured(engine, monkeypatch):
    log = engine.add(bee.Column(*(bee.Label("an old line") for _ in range(20)), align="start"))
    engine.step()
    measured, extent = set(), layout_module._extent
    monkeypatch.setattr(layout_module, "_extent", lambda e: measured.add(e) or extent(e))
    new = log.add_child(bee.Label("new"))
    engine.step()
    assert measured == {new}
    assert new.bottom == pytest.approx(log.bottom)


@pytest.mark.parametrize("align", ["center", "stretch"])
def test_a_change_in_a_grid_leaves_the_other_cells_unmeasured(engine, monkeypatch, align):
    labels = [bee.Label("an old line") for _ in range(20)]
    grid = engine.add(bee.Grid(*labels, columns=3, align=align))
    engine.step()
    measured, box_of = set(), layout_module.local_box
    monkeypatch.setattr(layout_module, "local_box", lambda e: measured.add(e) or box_of(e))
    labels[4].text = "short"
    new = grid.add_child(bee.Label("new"))
    engine.step()
    assert measured == {labels[4], new}
    assert new.center == pytest.approx((labels[2].center.x, labels[19].center.y))
