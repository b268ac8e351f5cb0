import pytest

import bee_web as bee
from bee_web.ui.tooltips import Tooltips


def test_a_grid_sizes_its_tracks_and_follows_its_children(engine):
    sizes = [(10, 10), (30, 20), (20, 40), (10, 10), (5, 5)]
    cells = [bee.Rectangle(0, 0, *size) for size in sizes]
    grid = engine.add(bee.Grid(*cells, columns=2, spacing=2, align="start"))
    engine.step()
    assert [cell.position for cell in cells] == [(0, 0), (22, 0), (0, 22), (22, 22), (0, 64)]
    assert (grid.width, grid.height) == (52, 69)
    cells[0].destroy()
    grid.columns, grid.align = 4, "center"
    engine.step()
    assert [cell.position for cell in cells[1:]] == [(0, 10), (32, 0), (54, 15), (66, 17.5)]
    cells[1].width = 40
    engine.step()
    assert cells[2].x == 42


def test_a_grid_stretches_its_widgets_and_the_arrows_cross_it(engine, player):
    buttons = [bee.Button(text) for text in "aaaa"]
    engine.add(bee.Grid(*buttons, spacing=0, align="stretch", width=300))
    buttons[0].focus()
    player.tap("ArrowDown")
    player.tap("ArrowRight")
    assert (engine.ui.focused, buttons[3].x, buttons[3].width) == (buttons[3], 150, 150)
    assert bee.Grid().width == 0


def tooltip(engine):
    engine.step(40)
    bubble = Tooltips.of(engine).bubble
    return bubble and bubble.caption.plain_text


def test_a_tooltip_follows_the_mouse_the_focus_and_a_finger(engine, player):
    button = engine.add(bee.Button("Buy", tooltip="[b]5[/b] gold", markup=True, pin="top-right"))
    player.point("move", *button.center)
    assert Tooltips.of(engine).bubble is None
    assert tooltip(engine) == "5 gold"
    card = Tooltips.of(engine).bubble._card
    assert card.right <= 800 and card.top > button.bottom
    player.click(*button.center)
    assert tooltip(engine) is None
    player.point("move", 0, 0)
    player.tap("Tab")
    assert tooltip(engine) == "5 gold"
    player.tap("Escape")
    assert tooltip(engine) is None
    player.point("down", *button.center, kind="touch")
    assert tooltip(engine) == "5 gold"
    button.destroy()
    assert tooltip(engine) is None and not engine.entities


@pytest.mark.parametrize("pin", ["top-left", "top-right", "bottom-left", "bottom-right"])
def test_a_tooltip_keeps_to_the_safe_area(engine, player, pin):
    insets = {"left": 240, "right": 260, "top": 120, "bottom": 30}
    player.send(type="screen", width=800, height=600, **insets)
    button = engine.add(bee.Button("?", tooltip="Slows each bug that is near it", pin=pin))
    player.point("move", *button.center)
    assert tooltip(engine)
    card, safe = Tooltips.of(engine).bubble._card, engine.safe_area
    assert safe == (240, 120, 300, 450)
    assert safe.left <= card.left < card.right <= safe.right
    assert safe.top <= card.top < card.bottom <= safe.bottom
    assert not card.collides_with(button)


def test_labels_and_disabled_widgets_have_tooltips_and_the_innermost_wins(engine, player):
    label, button = bee.Label("Gold", tooltip="Yours"), bee.Button("Buy", tooltip="Too dear")
    button.enabled = False
    row = engine.add(bee.Row(label, button, framed=True, pin="center", tooltip="Shop"))
    engine.step()
    places = {"Yours": label.center, "Too dear": button.center, "Shop": (row.x + 5, row.y + 5)}
    for words, place in places.items():
        player.point("move", *place)
        assert tooltip(engine) == words


def test_names_have_no_markup(engine):
    for kind in (bee.Label, bee.Button, bee.CheckBox, bee.Dialog):
        widget = engine.add(kind("[b]Go[/b][img=coin.png]", markup=True))
        assert widget.accessible_name == "Go" and "[b]" not in str(widget._describe_state())


def test_max_length_counts_letters_and_cuts_what_was_just_typed(engine, player):
    field = engine.add(bee.TextInput(max_length=4, lines=3))
    field.focus()
    for typed, kept in [("👨‍👩‍👧🐝\r\n", "👨‍👩‍👧🐝\n"), ("👨‍👩‍👧xyz🐝\n", "👨‍👩‍👧x🐝\n")]:
        player.send(type="ui", action="text", text=typed)
        assert field.text == kept
    field.text = "1\n2\n3\n4"
    assert field._caption.lines == ["1", "2", "3…"]
    assert field.height - bee.TextInput().height == 45


def test_a_speech_is_typed_paged_and_answered(engine, player):
    box = bee.DialogueBox(lines=2, speed=60, on_letter=player.note("blip"))

    async def talk():
        await box.say("one\ntwo\nthree", speaker="Ada", portrait="hero.png")
        return await box.say("Well?", choices=["Yes", "No"])

    task, message = engine.start(talk()), box._message
    engine.step(3)
    assert 0 < message.visible_characters < 4 and player.heard
    assert not player.tap("Space")
    engine.step(30)
    assert message.visible_characters == 8
    player.click(5, 5)
    engine.step(30)
    assert (message.visible_characters, message.y) == (13, -45)
    player.tap("Enter")
    engine.step(30)
    player.tap("Escape")
    player.click(5, 5)
    assert engine.ui.focused.text == "Yes"
    player.tap("ArrowDown")
    player.tap("Enter")
    assert (task.result, engine.ui.modal, list(engine.entities)) == ("No", None, [])
    assert player.tap("Space")


def test_speeches_queue_and_end_with_their_coroutine_or_their_box(engine, player):
    box = engine.add(bee.DialogueBox(speed=0))
    engine.step()
    assert engine.ui.modal is None
    first, second = box.say("a"), box.say("")
    player.tap("Enter")
    assert (first.done, second.done) == (True, False)
    player.tap("Enter")

    async def talk():
        await box.say("b")

    task = engine.start(talk())
    engine.step(2)
    task.stop()
    engine.step(2)
    assert not box.speaking
    last = box.say("c", choices=["x"])
    box.destroy()
    assert last.result is None
    with pytest.raises(bee.UsageError, match="destroyed"):
        box.say("d")


def test_many_choices_stay_on_a_small_screen():
    game = bee.Engine(320, 240)
    box = bee.DialogueBox(speed=0)
    box.say("Pick", speaker="Ada", choices=range(12))
    game.step(2)
    assert box._card.top >= 0 and box._card.bottom <= 240
    assert game.ui.point_on(game.ui.find("11")).y < 240


@pytest.mark.parametrize("frames", [0, 5])
def test_a_change_of_scene_ends_the_speeches_that_wait_their_turn_too(engine, frames):
    box, scene = bee.DialogueBox(), bee.Scene()

    async def talk():
        await box.say("Hello")

    engine.scenes.switch(scene)
    engine.step()
    for _ in range(3):
        scene.start(talk())
    engine.step(frames)
    engine.scenes.switch(bee.Scene())
    engine.step(2)
    assert not box.speaking and engine.ui.modal is None


class PauseMenu(bee.Scene):
    def on_enter(self):
        self.resume = self.add(bee.Button("Resume", on_click=self.engine.scenes.pop))
        self.resume.focus()


@pytest.mark.parametrize(
    ("has_level", "overlay", "paused"),
    [
        (True, True, False),
        (True, False, False),
        (False, True, False),
        (False, False, True),
        (False, False, False),
    ],
)
def test_a_speech_waits_under_a_pushed_scene(engine, player, has_level, overlay, paused):
    if has_level:
        engine.scenes.switch(bee.Scene())
    box, menu = bee.DialogueBox(speed=60), PauseMenu()
    answer = box.say("Shall we go on?", choices=["Yes", "No"])
    engine.step(5)
    typed, engine.paused = box._message.visible_characters, paused
    engine.scenes.push(menu, overlay=overlay)
    engine.step(30)
    assert (engine.ui.modal, engine.ui.focused, box.visible) == (None, menu.resume, False)
    assert box.speaking and box._message.visible_characters == typed
    player.tap("Enter")
    assert engine.ui.modal is box and typed <= box._message.visible_characters < typed + 3
    engine.step(30)
    player.tap("ArrowDown")
    engine.scenes.push(PauseMenu(), overlay=overlay)
    player.tap("Enter")
    player.tap("Enter")
    assert answer.result == "No"


def test_a_speech_from_before_any_scene_goes_on_after_a_switch_that_pauses(engine):
    box, scene = bee.DialogueBox(), bee.Scene()
    scene.on_enter = lambda: setattr(engine, "paused", True)
    box.say("Ready?")
    engine.scenes.switch(scene)
    assert engine.ui.modal is box


def test_a_pushed_scene_can_use_the_box_whose_speech_waits_under_it(engine, player):
    engine.scenes.switch(bee.Scene())
    box = bee.DialogueBox(speed=0)
    first = box.say("Shall we go?", choices=["Go", "Stay"])
    engine.step()
    engine.scenes.push(bee.Scene())
    second = box.say("Quit?", choices=["Quit", "Play"])
    player.tap("Enter")
    assert (first.done, second.result, engine.ui.modal) == (False, "Quit", None)
    engine.scenes.pop()
    player.tap("Enter")
    assert (first.result, list(engine.entities)) == ("Go", [])
    third = box.say("Bye")
    engine.scenes.push(bee.Scene())
    engine.step()
    box.close()
    assert third.done and not box.speaking


@pytest.mark.parametrize("transition", [None, bee.Fade(0.1)])
@pytest.mark.parametrize("change", ["push", "switch"])
def test_a_speech_that_follows_a_request_for_a_scene_is_said_there(engine, change, transition):
    box = bee.DialogueBox()

    async def story():
        await bee.wait()
        getattr(engine.scenes, change)(bee.Scene(), transition=transition)
        await box.say("A cave!")

    engine.scenes.switch(bee.Scene())
    engine.start(story())
    engine.step(20)
    assert engine.ui.modal is box
    engine.scenes.switch(bee.Scene())
    engine.step()
    assert engine.ui.modal is box
    engine.scenes.push(bee.Scene())
    assert engine.ui.modal is None


def test_a_finger_that_rests_to_read_a_tooltip_does_not_click(engine, player):
    sell = engine.add(bee.Button("Sell", tooltip="For good", on_click=player.note("sold")))
    player.point("down", *sell.center, kind="touch")
    assert tooltip(engine) == "For good"
    player.point("up", *sell.center, kind="touch")
    assert not player.heard
    player.click(*sell.center, kind="touch")
    assert player.heard == ["sold"]
