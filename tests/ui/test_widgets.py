"""Each widget's own behaviour, and the theme."""

import sys
from pathlib import Path

import pytest

import bee_web as bee
from bee_web.ui.parts import Skin


def fills(engine):
    engine.step()
    return [part.color for part in engine.layers.drawn() if isinstance(part, bee.Rectangle)]


def words(engine):
    engine.step()
    return [part.text for part in engine.layers.drawn() if isinstance(part, bee.Text)]


def test_parts_are_hidden_from_children_and_searches(engine):
    panel = engine.add(bee.Panel(draw_layer="world"))
    label = panel.add_child(bee.Label("Hi"))
    assert panel.children == [label]
    assert (len(panel.children), panel.children[0], len(label.children)) == (1, label, 0)
    assert engine.find_all() == engine.overlapping((5, 5)) == [panel, label]
    panel.remove_all_children()
    assert fills(engine) == [engine.ui.theme.panel]


def test_a_subclass_needs_no_super_in_its_hooks(engine, player):
    class Quit(bee.Button):
        text = "Quit"
        pin = "center"

        def on_enter(self):
            player.heard.append("enter")

        def on_click(self):
            player.heard.append("click")

    assert engine.add(Quit()).center == (400, 300)
    player.click(400, 300)
    assert player.heard == ["enter", "click"]


def test_a_button_has_four_looks(engine, player):
    looks = {"color": "red", "hover_color": "pink", "pressed_color": "maroon"}
    button = engine.add(bee.Button("Go", disabled_color="gray", **looks))
    seen = [fills(engine)[-1]]
    for phase in ("move", "down"):
        player.point(phase, 5, 5)
        seen.append(fills(engine)[-1])
    button.enabled = False
    assert [*seen, fills(engine)[-1]] == ["red", "pink", "maroon", "gray"]


def test_an_image_button_takes_its_size_and_changes_frame(engine, player):
    up, down, *_ = engine.assets.image("coin.png").grid(16)
    button = engine.add(bee.Button(image=up, pressed_image=down))
    player.point("down", 5, 5)
    assert (button.width, button.height) == (16, 16)
    assert [part.image for part in engine.layers.drawn()] == [down]


def test_an_image_button_has_a_picture_for_the_mouse_and_for_being_disabled(engine, player):
    up, over, off, _ = engine.assets.image("coin.png").grid(16)
    button = engine.add(bee.Button(image=up, hover_image=over, disabled_image=off))
    player.point("move", 5, 5)
    assert [part.image for part in engine.layers.drawn()] == [over]
    button.enabled = False
    engine.step()
    assert [(part.image, part.tint) for part in engine.layers.drawn()] == [(off, None)]


def test_the_colours_of_a_buttons_text_and_of_a_track(engine):
    engine.add(bee.Button("Go", text_color="teal"))
    engine.add(bee.Slider(track_color="navy"))
    engine.add(bee.ProgressBar(track_color="olive"))
    assert {"navy", "olive"} <= set(fills(engine))
    assert [part.color for part in engine.layers.drawn() if isinstance(part, bee.Text)] == ["teal"]


@pytest.mark.parametrize(("align", "top"), [("top", 0), ("middle", 37.5), ("bottom", 75)])
def test_a_label_places_its_words_in_a_taller_box(engine, align, top):
    engine.add(bee.Label("Hi", font_size=20, height=100, vertical_align=align))
    engine.step()
    assert [part.top for part in engine.layers.drawn()] == [pytest.approx(top, abs=0.5)]


def test_scroll_to_moves_as_little_as_shows_a_row(engine):
    rows = [bee.Label(str(row), height=30) for row in range(30)]
    view = engine.add(bee.ScrollView(*rows, width=100, height=100))
    for row, edge in ((rows[20], "bottom"), (rows[5], "top")):
        view.scroll_to(row)
        engine.step()
        assert view.top <= row.top and row.bottom <= view.bottom
        assert getattr(row, edge) == pytest.approx(getattr(view, edge), abs=10)
    with pytest.raises(ValueError, match="is not inside"):
        view.scroll_to(bee.Label("elsewhere"))


def test_click_from_code_obeys_enabled_and_visible(engine, player):
    button = bee.Button("Go", on_click=player.note("go"))
    row = engine.add(bee.Row(button, enabled=False))
    button.click()
    row.enabled, row.visible = True, False
    button.click()
    row.visible = True
    button.click()
    assert player.heard == ["go"]


def test_a_label_wraps_to_its_width_and_stays_in_its_parents_pass(engine):
    card = engine.add(bee.Entity(200, 200))
    label = card.add_child(bee.Label("one two three", width=80))
    assert label.lines == ["one two", "three"]
    label.width = None
    assert label.lines == ["one two three"]
    assert not engine.layers.is_on_screen(label)
    assert engine.layers.is_on_screen(engine.add(bee.Label("root")))


def test_only_the_players_changes_call_on_change(engine, player):
    box = engine.add(bee.CheckBox("Sound", on_change=player.note("box")))
    box.checked = True
    player.click_on(box)
    assert (box.checked, player.heard) == (False, [("box", False)])


def test_radio_buttons_exclude_siblings_or_their_named_group(engine, player):
    a, b = bee.RadioButton("a", checked=True), bee.RadioButton("b", checked=True)
    near, far = (bee.RadioButton(text, group="g", value=0, checked=True) for text in "nf")
    a.on_change = player.note("chose")
    engine.add(bee.Column(a, b, near))
    engine.add(bee.Row(far, x=300))
    assert [each.checked for each in (a, b, near, far)] == [False, True, False, True]
    player.click_on(a)
    player.click_on(a)
    assert (b.selected, near.selected, far.value) == (a, far, 0)
    assert player.heard == [("chose", "a")]


def test_a_slider_snaps_and_its_drag_goes_on_outside_it(engine, player):
    slider = engine.add(bee.Slider(100, 100, value=20, range=(10, 30), step=5))
    slider.on_change = player.note("to")
    player.point("down", 204, 110)
    for x, y in ((250, 500), (252, 0), (799, 0), (-50, 300)):
        player.point("move", x, y)
    player.point("up", -50, 300)
    player.point("move", 250, 110)
    assert player.heard == [("to", 25), ("to", 30), ("to", 10)]


def test_a_vertical_slider_grows_upwards_in_exact_steps(engine, player):
    slider = engine.add(bee.Slider(vertical=True, step=0.1, range=(0, 0.75)))
    player.click(10, 1)
    assert slider.value == 0.7
    slider.focus()
    for _ in range(4):
        player.tap("ArrowDown")
    assert slider.value == 0.3


@pytest.mark.parametrize(
    ("direction", "filled"),
    [
        ("right", (0, 0, 25, 40)),
        ("left", (75, 0, 25, 40)),
        ("DOWN", (0, 0, 100, 10)),
        ("up", (0, 30, 100, 10)),
    ],
)
def test_a_progress_bar_fills_in_four_directions(engine, direction, filled):
    engine.ui.theme.corner_radius = 0
    engine.add(bee.ProgressBar(width=100, height=40, range=(-1, 3), value=0, direction=direction))
    engine.step()
    assert engine.layers.drawn()[-1].get_world_aabb() == filled


def test_a_nine_slice_keeps_its_corners(engine):
    engine.add(bee.Panel(image="hero.png", insets=(4, 6, 8, 10), width=200, height=100))
    engine.step()
    boxes = {tuple(part.region): part.get_world_aabb() for part in engine.layers.drawn()}
    assert len(boxes) == 9
    assert boxes[0, 0, 4, 6] == (0, 0, 4, 6)
    assert boxes[24, 22, 8, 10] == (192, 90, 8, 10)
    assert boxes[4, 6, 20, 16] == pytest.approx((4, 6, 188, 84), abs=1)


def test_a_nine_slice_of_a_trimmed_and_turned_atlas_frame(engine):
    image = engine.assets.image("coin.png")
    holder = engine.add(bee.Entity())
    frame = bee.Frame(image, 20, 0, 10, 14, 12, 16, 2, 1, rotated=True)
    Skin(holder).show((0, 0, 100, 100), frame, (4, 4, 4, 4))
    engine.step()
    top_left = next(part.image for part in engine.layers.drawn() if part.position == (0, 0))
    assert top_left == bee.Frame(image, 31, 0, 2, 3, 4, 4, 2, 1, rotated=True)


def test_a_text_input_takes_whole_values_and_keeps_keys_from_the_game(engine, player):
    field = engine.add(bee.TextInput(max_length=5, on_change=player.note("change")))
    field.on_submit = player.note("submit")
    player.send(type="ui", action="text", text="lost")
    player.click_on(field)
    player.send(type="ui", action="text", text="日本\r\n語です")
    assert not any([player.tap("KeyW"), player.tap("Space"), player.tap("Enter")])
    assert player.heard == [("change", "日本 語で"), ("submit", "日本 語で")]
    field.password = True
    assert words(engine) == ["•••••"]
    player.click(700, 500)
    assert player.tap("KeyW")


def test_long_text_stays_inside_its_input(engine):
    field = engine.add(bee.TextInput("wide " * 40))
    assert words(engine)[0].endswith("…")
    assert engine.layers.drawn()[-1].right <= field.right


def test_the_theme_is_live_inherited_and_each_games_own(engine):
    plain = engine.add(bee.Button("a"))
    engine.add(bee.Row(bee.Button("b"), theme=bee.Theme(accent="teal")))
    height = plain.height
    engine.ui.theme.accent = "red"
    assert fills(engine)[1::2] == ["red", "teal"]
    engine.ui.theme = bee.Theme(font_size=36)
    assert plain.height == pytest.approx(2 * height, abs=1)
    assert bee.Engine().ui.theme.font_size == 18


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: bee.Button("a", on_clik=print), "on_click"),
        (lambda: bee.Theme(acent="red"), "accent"),
        (lambda: bee.Theme(accent="rde"), "red"),
        (lambda: bee.Label("a", pin="topleft"), "top-left"),
        (lambda: bee.Slider(range=(3, 3)), "low below high"),
        (lambda: bee.Slider(value=float("nan")), "finite"),
        (lambda: bee.Panel(image="hero.png", insets=16), "no middle"),
        (lambda: bee.Row([bee.Label()]), "Unpack"),
        (lambda: bee.Column(padding=(1, 2, 3)), "padding"),
        (lambda: bee.TextInput(max_length=2.5), "whole number"),
    ],
)
def test_bad_settings_are_named(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


def test_idle_widgets_add_no_calls_to_a_frame(engine, player, no_collections):
    def calls_in_a_frame():
        engine.step(3)
        calls = []
        sys.setprofile(lambda _, event, __: event == "call" and calls.append(event))
        engine.step()
        sys.setprofile(None)
        return len(calls)

    def add(count):
        for _ in range(count):
            kinds = (bee.Button, bee.Slider, bee.CheckBox, bee.TextInput)
            engine.add(bee.Row(*(kind() for kind in kinds), y=2000))

    engine.add(bee.Button("Under the mouse")).focus()
    player.point("move", 5, 5)
    add(1)
    few = calls_in_a_frame()
    add(100)
    assert calls_in_a_frame() == few


def test_a_widget_is_placed_at_the_size_that_the_games_theme_gives_it(engine):
    engine.ui.theme.font_size = 40
    assert engine.add(bee.Button("Play", center=(400, 300))).center == (400, 300)


def test_text_reads_back_as_a_string_and_a_label_can_name_a_widget():
    caption = bee.Label(42)
    assert caption.text == bee.Slider(label=caption).accessible_name == "42"


@pytest.mark.parametrize(("fill", "ink"), [("white", "accent_text"), ((20, 40, 90), "text")])
def test_a_buttons_text_shows_on_its_own_colour(engine, fill, ink):
    engine.add(bee.Button("Go", color=fill))
    engine.step()
    assert engine.layers.drawn()[-1].color == getattr(engine.ui.theme, ink)


def test_the_largest_corner_radius_is_just_round(engine):
    column = engine.add(bee.Column(bee.Slider(), bee.Button("Go"), framed=True))
    engine.ui.theme.corner_radius = 1e12
    engine.step()
    radii = [getattr(part, "corner_radius", 0) or 0 for part in engine.layers.drawn()]
    assert 0 < max(radii) <= column.width


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda: bee.Button("Go", print), "on_click="),
        (lambda: bee.CheckBox("Music", 10, print), "on_change="),
        (lambda: bee.Slider(print), "on_change="),
        (lambda: bee.Button(print), "on_click="),
        (lambda: bee.CheckBox("Music", True), "checked=True"),
        (lambda: bee.CheckBox("Music", value=True), "checked="),
        (lambda: bee.TextInput(value="Bee"), "text="),
    ],
)
def test_a_misplaced_argument_says_which_keyword_to_write(make, advice):
    with pytest.raises(TypeError, match=advice):
        make()


def test_an_image_can_be_named_by_a_path(engine):
    assert engine.add(bee.Panel(image=Path("hero.png"))).width == 32
