"""The keyboard, and dialogs."""

import random
from itertools import product

import pytest

import bee_web as bee
from bee_web.ui.directions import DIRECTIONS, cost_of_step


@pytest.fixture
def grid(engine, player):
    """a b / c d"""
    a, b, c, d = (bee.Button(word, on_click=player.note(word)) for word in "abcd")
    engine.add(bee.Column(bee.Row(a, b), bee.Label("between"), bee.Row(c, d)))
    return a, b, c, d


def after(player, *keys, **fields):
    names = []
    for key in keys:
        player.tap(key, **fields)
        names.append(player.engine.ui.focused.text if player.engine.ui.focused else "-")
    return "".join(names)


def test_tab_goes_through_the_usable_widgets_and_out(player, grid):
    grid[1].enabled = False
    assert after(player, *["Tab"] * 5) == "acd-a"
    assert after(player, "Tab", "Tab", shift=True) == "-d"


def test_arrows_go_by_place_and_stop_at_the_edge(player, grid):
    grid[0].focus()
    assert after(player, "ArrowDown", "ArrowRight", "ArrowRight", "ArrowUp", "ArrowLeft") == "cddba"


def test_keys_are_the_games_until_a_widget_is_focused(engine, player, grid):
    player.click_on(grid[0])
    assert [player.tap(key) for key in ("Space", "ArrowLeft", "Enter")] == [True] * 3
    player.tap("Tab")
    assert [player.tap(key) for key in ("Space", "ArrowLeft", "Enter")] == [False] * 3
    assert player.tap("KeyE")
    player.tap("Enter", repeat=True)
    assert player.heard == ["a"] * 3
    assert after(player, "Escape") == "-"


def test_a_key_that_the_game_holds_is_released_under_a_dialog(engine, player):
    player.send(type="key", code="Space", down=True)
    engine.add(bee.Dialog("Hello"))
    player.send(type="key", code="Space", down=False)
    assert not engine.input.held("space")
    assert engine.ui.modal is not None


def test_a_menu_keeps_its_focus_through_escape_and_stray_clicks(engine, player, grid):
    grid[0].focus()
    player.click(700, 500)
    assert player.tap("Escape")
    assert grid[0].focused


def test_the_ring_shows_and_hiding_takes_the_focus_away(engine, player):
    button = bee.Button("a", on_focus=player.note("focus"), on_blur=player.note("blur"))
    button.focus()
    holder = engine.add(bee.Entity())
    holder.add_child(button)
    engine.step()
    assert engine.layers.drawn()[-1].outline == engine.ui.theme.focus
    holder.visible = False
    assert player.tap("Space")
    assert player.heard == ["focus", "blur"]


def test_the_focus_comes_back_when_a_pushed_scene_ends(engine):
    engine.scenes.switch(bee.Scene())
    button = engine.scenes.current.add(bee.Button("a"))
    button.focus()
    engine.scenes.push(bee.Scene())
    assert engine.ui.focused is None
    engine.scenes.pop()
    assert engine.ui.focused is button


def test_a_gamepad_drives_the_same_focus(engine, player, grid):
    assert not (engine.ui.has_keys or engine.ui.activate())
    assert engine.ui.navigate("down") and engine.ui.navigate("RIGHT") and engine.ui.activate()
    assert player.heard == ["b"]


@pytest.mark.parametrize(
    ("keys", "result"), [(["Enter"], "Yes"), (["ArrowRight", "Space"], "No"), (["Escape"], None)]
)
def test_a_dialog_is_modal_and_awaitable(engine, player, grid, keys, result):
    async def ask():
        return await engine.add(bee.Dialog("Sure?", buttons=["Yes", "No"]))

    grid[3].focus()
    where = engine.ui.point_on(grid[0])
    task = engine.start(ask())
    player.point("down", *where)
    assert not engine.input.held("mouse_left")
    player.point("up", *where)
    assert not player.tap("KeyW")
    with pytest.raises(bee.UsageError, match="behind a dialog"):
        engine.ui.point_on(grid[0])
    assert {player.tap(key) for key in keys} == {False}
    assert (task.result, player.heard, engine.ui.focused) == (result, [], grid[3])


def test_dialogs_stack_take_children_and_may_refuse_escape(engine, player):
    lower = engine.add(bee.Dialog("Name?", dismissible=False, on_close=player.note("lower")))
    field = lower.add_child(bee.TextInput())
    assert engine.ui.focused is field
    engine.add(bee.Dialog("Really?", on_close=player.note("upper")))
    player.tap("Escape")
    player.tap("Escape")
    assert (engine.ui.modal, engine.ui.focused) == (lower, field)
    player.click_on(engine.ui.find("ok"))
    assert player.heard == [("upper", None), ("lower", "OK")]


def test_awaiting_a_dialog_never_hangs(engine):
    async def ask(dialog):
        return await dialog

    with pytest.raises(bee.UsageError, match="Add the dialog"):
        engine.start(ask(bee.Dialog("Unseen")))
    engine.scenes.switch(bee.Scene())
    task = engine.start(ask(engine.scenes.current.add(bee.Dialog("Doomed"))))
    engine.scenes.switch(bee.Scene())
    engine.step()
    assert task.result is None


def test_find_and_point_on_say_what_is_wrong(engine, grid):
    with pytest.raises(LookupError, match="between"):
        engine.ui.find("betwen")
    engine.add(bee.Panel(name="lid"))
    with pytest.raises(bee.UsageError, match="covered by <Panel 'lid'"):
        engine.ui.point_on(grid[0])


def test_a_long_message_scrolls_and_leaves_the_buttons_on_the_screen(engine, player):
    dialog = engine.add(bee.Dialog("Terms and conditions. " * 200, title="Read this"))
    player.send(type="wheel", dx=0, dy=50, x=400, y=300)
    assert engine.find(bee.ScrollView).scroll_y == 50
    player.click_on(engine.ui.find("OK"))
    assert dialog.result == "OK"


def test_a_dialog_shows_only_its_own_children_and_makes_room_for_them(engine):
    dialog = engine.add(bee.Dialog("Terms and conditions. " * 200))
    engine.step()
    before, note = engine.ui.find("OK").get_world_aabb(), dialog.add_child(bee.Label("a"))
    engine.step()
    note.text = "a\n" * 8
    engine.step()
    assert dialog.children == [note]
    assert engine.ui.find("OK").get_world_aabb() == pytest.approx(before)
    dialog.remove_child(note)
    assert (note.parent, dialog.children) == (None, [])


def test_a_dialog_keeps_the_focus_when_its_buttons_change(engine):
    dialog = engine.add(bee.Dialog("Saving", buttons=["Cancel"]))
    engine.step()
    dialog.buttons = ["Done", "Undo"]
    assert engine.ui.focused.text == "Done"
    with pytest.raises(TypeError, match="buttons must be a list of words"):
        dialog.buttons = None


@pytest.mark.parametrize("comes_back", [False, True])
def test_on_blur_may_destroy_or_add_a_widget_that_is_leaving(engine, comes_back):
    field = engine.add(bee.TextInput())
    field.on_blur = (lambda: engine.add(field)) if comes_back else field.destroy
    field.focus()
    engine.remove(field)
    assert engine.ui.widgets == [field] * comes_back


def test_a_widget_that_an_on_blur_destroys_as_it_asks_for_the_focus_gets_none(engine):
    hint = engine.add(bee.Button("Hint"))
    menu = engine.add(bee.Button("Menu", on_blur=lambda: hint.destroy()))
    menu.focus()
    menu.visible = False
    hint.focus()
    assert hint.destroyed and engine.ui.focused is None


def test_find_takes_an_accent_however_it_is_stored(engine):
    button = engine.add(bee.Button("E\u0301pe\u0301e"))
    assert engine.ui.find("épée") is button


def test_a_bound_tab_is_the_games_until_a_widget_has_the_focus(engine, player):
    first, second = engine.add(bee.Button("a")), engine.add(bee.Button("b", y=60))
    engine.input.press("tab")  # Pressing it is not using it.
    engine.step()
    assert first.focused
    first.blur()
    engine.input.bind("map", "tab")
    assert player.tap("Tab") and engine.ui.focused is None
    first.focus()
    assert not player.tap("Tab") and second.focused


@pytest.mark.parametrize(("key", "after"), [("ArrowDown", 101), ("ArrowRight", 100), ("Tab", 101)])
def test_a_key_in_a_long_list_looks_at_few_rows(engine, player, monkeypatch, key, after):
    rows = [bee.Button(f"Row {at}") for at in range(200)]
    engine.add(bee.ScrollView(*rows))
    rows[100].focus()
    engine.step()
    seen, targets = set(), engine.ui._targets
    is_present = targets.is_present
    monkeypatch.setattr(targets, "is_present", lambda e: seen.add(e) or is_present(e))
    player.tap(key)
    assert engine.ui.focused is rows[after]
    assert len(seen) < 10


@pytest.mark.parametrize("seed", range(4))
def test_an_arrow_finds_the_nearest_widget_at_any_distance(engine, seed):
    rng, spread = random.Random(seed), 400 * 6**seed
    buttons = [
        engine.add(bee.Button("B", *(rng.uniform(-spread, spread) for _ in "xy"), draw_layer=layer))
        for layer in ("ui", "world") * 8
    ]
    engine.camera.zoom, engine.camera.position = 0.5, (900, -300)
    engine.step()
    boxes = {button: engine.ui._targets.screen_box(button, None) for button in buttons}
    for start, way in product(buttons, DIRECTIONS):
        costs = {each: cost_of_step(boxes[start], box, way) for each, box in boxes.items()}
        ahead = [each for each in buttons if costs[each] is not None]
        start.focus()
        engine.ui.navigate(way)
        assert engine.ui.focused is min(ahead, key=costs.get, default=start)
