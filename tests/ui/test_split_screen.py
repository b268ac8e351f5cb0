"""Widgets and drags that only an added camera shows."""

import pytest
from pytest import approx

import bee_web as bee
from bee_web.ui.tooltips import Tooltips


@pytest.fixture(autouse=True)
def right(engine):
    """The left half shows the world's origin, and the right half what lies at (5000, 0)."""
    engine.camera.viewport = (0, 0, 400, 600)
    camera = engine.add_camera((400, 0, 400, 600))
    camera.position = (5200, 300)
    return camera


def button(engine, x, y, **settings):
    return engine.add(bee.Button("Buy", x, y, draw_layer="world", **settings))


def tooltip_x(engine):
    engine.step(40)
    return Tooltips.of(engine).bubble._card.center.x


def test_a_point_on_a_widget_is_in_a_viewport_that_shows_it(engine, player):
    player.click_on(button(engine, 5100, 100, on_click=player.note("buy")))
    assert player.heard == ["buy"]


def test_the_tooltip_of_the_focus_is_in_the_viewport_that_shows_it(engine, player, right):
    shop = button(engine, 5100, 100, tooltip="3 gold")
    player.tap("Tab")
    assert tooltip_x(engine) == approx(right.world_to_screen(*shop.center).x)


@pytest.mark.parametrize(("phase", "kind"), [("move", "mouse"), ("down", "touch")])
def test_a_tooltip_is_in_the_viewport_of_the_pointer(engine, player, right, phase, kind):
    engine.camera.position = right.position
    shop = button(engine, 5100, 100, tooltip="3 gold")
    for camera in (right, engine.camera):
        point = camera.world_to_screen(*shop.center)
        player.point(phase, *point, kind=kind)
        assert tooltip_x(engine) == approx(point.x)
        player.point("cancel", *point, kind=kind)


def test_the_arrows_go_as_the_viewport_of_the_focus_shows(engine, player, right):
    right.rotation = 180
    first, second = button(engine, 5200, 300), button(engine, 5200, 200)
    first.focus()
    player.tap("ArrowDown")
    assert engine.ui.focused is second


def test_the_keyboard_carries_to_a_taker_in_the_same_viewport(engine, player):
    slot = engine.add(bee.Rectangle(5300, 100, 40, 40, on_drop=player.note("drop")))
    card = engine.add(bee.Rectangle(5100, 100, 40, 40, draggable=True, focusable=True))
    card.focus()
    for key in ("Enter", "ArrowRight", "Enter"):
        player.tap(key)
    assert player.heard == [("drop", card)] and card.position == approx(slot.position)


def test_the_hud_that_is_drawn_over_a_name_tag_gets_its_clicks(engine):
    hud = engine.add(bee.Button("Menu", 100, 100))
    tag = engine.add(bee.Entity(100, 100)).add_child(bee.Button("Talk", draw_layer="ui"))
    engine.step()
    assert engine.ui.entity_at(110, 110) is hud
    engine.remove_camera(engine.cameras[0])
    engine.camera.viewport = None
    engine.step()
    assert engine.ui.entity_at(110, 110) is tag


def test_tab_skips_what_every_camera_leaves_out(engine, player, right):
    shop = button(engine, 100, 100)
    tag = engine.add(bee.Entity(100, 200)).add_child(bee.Button("Talk", draw_layer="ui"))
    hud = engine.add(bee.Button("Menu"))
    engine.camera.hidden_layers = ["world", "ui"]
    assert engine.ui.widgets == [shop, tag, hud]
    right.layers = ["background"]
    player.tap("Tab")
    assert engine.ui.focused is hud and engine.ui.widgets == [hud]


def test_a_focused_widget_that_every_camera_leaves_out_is_not_pressed(engine, player, right):
    button(engine, 100, 100, on_click=player.note("buy")).focus()
    engine.camera.hidden_layers = right.hidden_layers = ["world"]
    player.tap("Enter")
    assert player.heard == []


def test_a_dialog_that_every_camera_leaves_out_shuts_nothing_out(engine, right):
    dialog = engine.add(bee.Dialog("Sure?", draw_layer="world"))
    assert engine.ui.modal is dialog
    engine.camera.layers = right.layers = ["background"]
    assert engine.ui.modal is None
