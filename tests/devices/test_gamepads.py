import pytest
from pytest import approx

import bee_web as bee
from bee_web.input.names import PAD_BUTTONS
from tests.hosts import engine_in


@pytest.fixture
def engine(tmp_path):
    with engine_in(tmp_path) as engine:
        engine.input.bind("jump", "space", "pad_a")
        yield engine


def push(engine, *down, axes=(0, 0), **fields):
    buttons = [name in down for name in PAD_BUTTONS]
    engine.host.post({"type": "gamepad", "index": 0, "buttons": buttons, "axes": axes, **fields})
    engine.step()


def test_a_pad_works_with_no_set_up_and_costs_nothing_before(engine):
    engine.step()
    assert "gamepads" not in vars(engine)
    push(engine, "pad_a", "pad_left")
    assert engine.input.just_pressed("jump") and engine.input.axis("left", "right") == -1
    engine.step()
    assert engine.input.held("jump") and not engine.input.just_pressed("jump")
    push(engine)
    assert engine.input.just_released("jump")


def test_the_dead_zone_is_round_and_leaves_no_step(engine):
    for axes, wanted in [((0.14, 0.14), (0, 0)), ((0.6, 0), (0.5, 0)), ((-0.6, 0.8), (-0.6, 0.8))]:
        push(engine, axes=axes)
        assert engine.input.vector() == approx(wanted)
    engine.gamepads.dead_zone = 0.7
    push(engine, axes=(0.6, 0, 0, -1))
    assert (engine.input.vector(), engine.input.strength("right_stick_up")) == ((0, 0), approx(1))
    with pytest.raises(ValueError, match="dead_zone"):
        engine.gamepads.dead_zone = 1


def test_unplugging_releases_only_what_that_pad_held(engine):
    log = []
    engine.gamepads.on_connect = lambda pad: log.append(("in", pad.index))
    engine.gamepads.on_disconnect = lambda pad: log.append(("out", pad.index))
    push(engine, "pad_a", "pad_left")
    push(engine, "pad_a", "pad_down", index=3)
    one, other = engine.gamepads.connected
    assert (one.vector(), other.vector()) == ((-1, 0), (0, 1))
    assert other.just_pressed("jump") and one.held("jump") and not one.just_pressed("jump")
    push(engine, connected=False)
    assert engine.input.held("jump") and not engine.input.held("left")
    assert log == [("in", 0), ("in", 3), ("out", 0)]


def menu(engine, clicks):
    return [
        engine.add(bee.Button(str(row), 100, 60 * row, on_click=lambda r=row: clicks.append(r)))
        for row in range(4)
    ]


def test_a_pad_works_a_menu_and_the_game_does_not_see_those_presses(engine):
    clicks = []
    buttons = menu(engine, clicks)
    engine.step()
    push(engine, axes=(0, 1))
    assert engine.ui.focused is buttons[0]
    engine.step(26)
    assert engine.ui.focused is buttons[1]
    push(engine, "pad_a")
    engine.step(60)
    assert clicks == [1] and not engine.input.held("jump")


def test_a_button_on_the_hud_does_not_steal_the_stick(engine):
    menu(engine, [])
    engine.add(bee.Entity(update=lambda dt: engine.input.vector()))
    engine.step()
    push(engine, "pad_a", axes=(0, 1))
    assert engine.ui.focused is None
    assert engine.input.held("down") and engine.input.held("jump")


def test_pad_b_is_the_menus_while_that_has_the_focus(engine):
    play, backs = bee.Button("Play"), []
    column = engine.add(bee.Column(play))
    play.focus()
    push(engine, "pad_b")
    assert play.focused and not engine.input.held("pad_b")
    column.on_cancel = lambda: backs.append(engine.frame)
    push(engine)
    push(engine, "pad_b")
    engine.input.press("escape")
    engine.step()
    assert len(backs) == 2 and not engine.input.held("pad_b") and not engine.input.held("escape")
    play.blur()
    push(engine)
    push(engine, "pad_b")
    assert len(backs) == 2 and engine.input.just_pressed("pad_b")


@pytest.fixture
def two_players(engine):
    engine.input.bind("gas1", "w", "pad_a@1")
    engine.input.bind("gas2", "arrow_up", "PAD_A@2", "left_stick_up@2")
    return engine


def test_a_numbered_control_is_heard_from_that_pad_alone(two_players):
    engine, controls = two_players, two_players.input
    push(engine, index=5)
    push(engine, "pad_a", index=2)
    assert controls.just_pressed("gas2") and controls.held("jump") and not controls.held("gas1")
    first, second = engine.gamepads.connected
    assert second.just_pressed("gas2") and second.held("gas2") and not second.held("gas1")
    push(engine, "pad_a", index=5)
    assert controls.just_pressed("gas1") and not first.held("gas2")
    push(engine, axes=(0, -0.4), index=2)
    assert controls.just_released("gas2") and controls.strength("gas2") == approx(0.25)
    assert second.axis("up", "down") == approx(-0.25)


def test_a_pad_keeps_its_number_and_a_new_one_fills_the_gap(two_players):
    engine = two_players
    push(engine, "pad_a")
    push(engine, "pad_a", index=1)
    push(engine, connected=False)
    assert engine.input.held("gas2") and not engine.input.held("gas1")
    push(engine, index=7)
    assert [(pad.index, pad.number) for pad in engine.gamepads.connected] == [(1, 2), (7, 1)]


def test_each_players_hint_names_their_own_device(two_players):
    engine = two_players
    assert engine.input.hint("{gas1}, {gas2}") == "W, Up Arrow"
    push(engine, "pad_a")
    assert engine.input.hint("{gas1}, {gas2}") == "Pad A, Up Arrow"
    engine.input.press("gas2")
    engine.step()
    assert engine.input.hint("{gas1}, {gas2}, {pad_b@2}") == "Pad A, Up Arrow, Pad B"


def test_a_game_that_steers_with_a_numbered_stick_keeps_it_from_the_widgets(two_players):
    engine = two_players
    engine.add(bee.Button("Menu"))
    engine.add(bee.Entity(update=lambda dt: engine.input.held("gas2")))
    push(engine)
    push(engine, axes=(0, -1), index=1)
    assert engine.ui.focused is None and engine.input.held("gas2")


@pytest.mark.parametrize("name", ["pad_a@0", "pad_a@", "pad_a@x", "space@1", "@1", "pad_a@1@2"])
def test_only_a_pads_control_takes_a_number_from_one_up(engine, name):
    with pytest.raises(ValueError, match=name):
        engine.input.bind("gas", name)


@pytest.mark.parametrize("connected", [True, False])
def test_pulling_a_pad_out_cancels_what_it_held(engine, connected):
    push(engine, "pad_a")
    push(engine, connected=connected)
    for name in ("jump", "pad_a@1"):
        assert engine.input.just_released(name)
        assert engine.input.just_cancelled(name) is not connected


@pytest.mark.parametrize(
    ("button", "result"), [("pad_a", "Yes"), ("pad_a@2", "Yes"), ("pad_b", None)]
)
def test_a_button_that_code_presses_works_a_menu_as_a_real_one_does(engine, button, result):
    dialog = engine.add(bee.Dialog("Sure?", buttons=["Yes", "No"]))
    engine.input.press(button)
    engine.step()
    assert (dialog.destroyed, dialog.result) == (True, result)
    assert not engine.input.any_just_pressed


def test_a_button_that_code_presses_on_one_pad_is_down_on_any_pad(engine):
    controls = engine.input
    for act, button, held in [
        (controls.press, "pad_a@1", True),
        (controls.press, "pad_a@2", True),
        (controls.release, "pad_a@1", True),
        (controls.release, "pad_a@2", False),
    ]:
        act(button)
        engine.step()
        assert controls.held("jump") is held


def test_a_hint_names_an_action_whatever_its_name_is_made_of(engine):
    engine.input.bind("use item", "e")
    engine.input.bind("air-dash", "q")
    assert engine.input.hint("{use item} or {air-dash}") == "E or Q"


@pytest.mark.parametrize(
    "opens", [lambda game: game.add(bee.Dialog("Hi")), lambda _: bee.DialogueBox().say("Hi")]
)
def test_a_dialog_lets_go_of_what_was_held(engine, opens):
    engine.input.press("up")
    push(engine, "pad_x", axes=(1, 0))
    opens(engine)
    cancelled = []
    engine.add(bee.Entity(update=lambda _: cancelled.append(engine.input.just_cancelled("up"))))
    engine.step(3)
    assert (engine.input.vector(), sum(cancelled)) == ((0, 0), 1)
    for axes in [(0.9, 0), (0, 0), (-0.4, 0)]:
        push(engine, "pad_x", axes=axes)
        assert engine.input.vector() == (0, 0) and not engine.input.held("pad_x")
    engine.ui.modal.close()
    push(engine, axes=(-1, 0))
    assert engine.input.vector() == (-1, 0)


def test_a_dialog_keeps_every_control_of_a_pad_from_the_game_as_it_keeps_keys(engine):
    tool = engine.add(bee.CheckBox("Tool", shortcut="pad_x"))
    dialog = engine.add(bee.Dialog("Hi"))
    engine.step(2)
    push(engine, "pad_x", axes=(0, 0, 0.4, 0))
    assert not (engine.input.any_just_pressed or engine.gamepads.connected[0].held("pad_x"))
    assert engine.input.strength("right_stick_right") == 0
    dialog.close()
    push(engine)
    push(engine, "pad_x")
    assert tool.checked


def test_a_button_that_is_held_through_a_loss_of_focus_is_not_pressed_again(engine):
    push(engine, "pad_a")
    engine.host.post({"type": "blur"})
    engine.step()
    push(engine, "pad_a", axes=(1, 0))
    assert not engine.input.just_pressed("jump") and engine.input.held("right")
    push(engine)
    push(engine, "pad_a")
    assert engine.input.just_pressed("jump")


def test_a_tap_shorter_than_a_frame_is_held_for_that_frame_on_its_own_pad_too(engine):
    engine.host.post({"type": "gamepad", "index": 0, "buttons": [1]})
    push(engine)
    (pad,) = engine.gamepads.connected
    assert pad.held("jump") and engine.input.held("jump")
    engine.step()
    assert not pad.held("jump")


def test_a_stick_on_its_way_through_a_menu_does_not_nudge_the_hero(engine):
    button = engine.add(bee.Button("Use"))
    button.focus()
    push(engine, axes=(0.45, 0, 0.6, 0))
    assert engine.input.vector() == (0, 0)
    assert engine.input.strength("right_stick_right") == approx(0.5)
