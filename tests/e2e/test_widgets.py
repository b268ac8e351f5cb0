"""Widgets in a real page: the accessibility mirror, typing, Tab, touch, and the two examples."""

import json
import math
from pathlib import Path

import pytest
from playwright.sync_api import expect

EXAMPLES = Path(__file__).parents[2] / "examples"
RECORD = "from bee_web.recording import start_recording; start_recording()"
RECORDED = "from bee_web.recording import recorded_text; recorded_text()"
ACCENT = (255, 196, 61)
GAME = """
    import bee_web as bee

    game = bee.Engine(800, 600)
    heard = []

    def show(*entities):
        heard.clear()
        game.scenes.switch(bee.Scene())
        for entity in entities:
            game.scenes.current.add(entity)

    def button(text, *place, **settings):
        return bee.Button(text, *place, on_click=lambda: heard.append(text), **settings)

    game.run()
"""


@pytest.fixture(scope="module")
def shared(open_shared_game):
    expect.set_options(timeout=30_000)
    return open_shared_game(GAME, viewport=(1000, 750), touch=True)


@pytest.fixture
def show(shared):
    def show(code):
        shared.evaluate(f"show({code})")
        shared.page.mouse.click(995, 745)
        shared.step(2)
        return shared.page

    return show


def heard(game):
    game.step(2)
    return game.evaluate("heard")


def test_the_mirror_has_roles_names_and_states_and_text_stays_text(show, shared):
    page = show("""bee.Column(
        bee.Label("<img src=x onerror=alert(1)>"),
        button('"><b>Go', enabled=False),
        bee.CheckBox("Sound", checked=True),
        bee.RadioButton("Easy"),
        bee.Slider(range=(0, 10), value=4, label="Volume"),
        bee.ProgressBar(value=0.5, label="Health"),
        bee.TextInput("<i>", label="Name"),
        button("Hidden", visible=False),
        label="Options",
    )""")
    group = page.get_by_role("group", name="Options")
    expect(group).to_match_aria_snapshot("""
        - group "Options":
          - text: <img src=x onerror=alert(1)>
          - button "\\"><b>Go" [disabled]
          - checkbox "Sound" [checked]
          - radio "Easy"
          - slider "Volume"
          - progressbar "Health"
          - textbox "Name": <i>
    """)
    assert page.get_by_role("slider").get_attribute("aria-valuenow") == "4"
    assert group.locator("img, b, i").count() == page.get_by_text("Hidden").count() == 0
    shared.evaluate("game.find(bee.Column).alpha = 0")
    expect(group).to_have_count(0)


def test_a_turned_button_is_drawn_mirrored_and_clicked_in_one_place(show, shared):
    page = show("(panel := bee.Panel(300, 200, scale=1.5, draw_layer='world'))")
    shared.evaluate("""
        panel.add_child(button("", 90, 70, label="Play", width=120, height=20, rotation=30))
        game.camera.zoom = 1.2
    """)
    shared.step(2)
    play = page.get_by_role("button", name="Play")
    box = play.bounding_box()
    assert box["width"] == pytest.approx((120 * math.cos(math.pi / 6) + 10) * 2.25, abs=1)
    assert shared.pixel(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) == ACCENT
    page.mouse.click(box["x"] + box["width"] - 10, box["y"] + 10)
    assert heard(shared) == []
    play.click()
    play.tap()
    play.evaluate("node => node.click()")  # As assistive technology may.
    assert len(heard(shared)) == 3


def test_tab_enters_follows_the_widgets_and_leaves_the_game(show, shared):
    page = show("bee.Column(button('a'), bee.TextInput(label='b'), button('c'))")
    page.evaluate("document.body.append(Object.assign(document.createElement('a'), {href: '#'}))")
    stops = [page.get_by_label(name, exact=True) for name in "abc"]
    for name, stop in zip("abc", stops, strict=True):
        page.keyboard.press("Tab")
        shared.step()
        expect(stop).to_be_focused()
        assert shared.evaluate("game.ui.focused.accessible_name") == name
    page.keyboard.press("Space")
    page.keyboard.press("Tab")
    assert heard(shared) == ["c"]
    expect(page.locator("a")).to_be_focused()
    assert shared.evaluate("game.ui.focused") is None
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowUp")
    expect(stops[1]).to_be_focused()


def test_the_keys_go_back_to_the_game_when_the_focused_widget_is_destroyed(show, shared):
    page = show("(only := button('a'))")
    shared.evaluate("only.focus()")
    expect(page.get_by_role("button")).to_be_focused()
    shared.evaluate("only.destroy()")
    shared.step()
    page.keyboard.down("Space")
    shared.wait_for("game.input.held('space')")
    page.keyboard.up("Space")


def test_typing_an_input_method_and_a_filter(show, shared):
    page = show("(field := bee.TextInput(x=50, y=50, on_submit=heard.append))")
    shared.evaluate("""
        def no_digits(text):
            field.text = "".join(c for c in text if not c.isdigit())
        field.on_change = no_digits
        field.update = lambda dt: game.input.held("a") and heard.append("leak")
    """)
    box = page.get_by_role("textbox")
    box.tap()
    page.keyboard.type("a b", delay=30)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.imeSetComposition", {"text": "に", "selectionStart": 1, "selectionEnd": 1})
    shared.step()
    devtools.send("Input.insertText", {"text": "日本"})
    shared.step()
    page.keyboard.press("7")
    expect(box).to_have_value("a b日本")
    page.keyboard.press("Enter")
    assert heard(shared) == ["a b日本"]
    page.keyboard.press("Escape")
    expect(box).not_to_be_focused()


def test_a_scrolled_list_keeps_its_place_under_a_new_parent(show, shared):
    page = show("(view := bee.ScrollView(*map(button, range(30)), scroll_y=400))")
    shared.evaluate("game.scenes.current.add(bee.Panel(300, 0)).add_child(view); None")
    shared.step(2)
    page.mouse.click(*(1.25 * at for at in shared.evaluate("list(view.children[9].center)")))
    assert (heard(shared), shared.evaluate("view.scroll_y")) == ([9], 400)


def test_a_long_list_keeps_its_order_and_the_focus_as_it_fills(show, shared):
    page = show("(menu := bee.Column(*map(button, range(200)), bee.TextInput(label='Filter')))")
    shared.evaluate("for row in menu.children[1:-2]: row.visible = False")
    shared.evaluate("menu.children[-1].focus()")
    shared.step()
    expect(page.get_by_role("button")).to_have_count(2)
    shared.evaluate("for row in menu.children: row.visible = True")
    shared.step()
    names = page.get_by_role("button").evaluate_all("all => all.map((each) => each.ariaLabel)")
    assert names == [str(n) for n in range(200)]
    expect(page.get_by_role("textbox", name="Filter")).to_be_focused()
    siblings = "(node) => node.parentElement.childElementCount"
    assert page.get_by_role("button", name="100", exact=True).evaluate(siblings) < 128


def test_a_list_scrolls_for_the_wheel_and_for_the_browser(show, shared):
    page = show("(view := bee.ScrollView(*(button(f'Level {n}') for n in range(40))))")
    page.get_by_role("button", name="Level 30").click()
    page.get_by_role("button", name="Level 2", exact=True).click()
    assert heard(shared) == ["Level 30", "Level 2"]
    before = shared.evaluate("view.scroll_y")
    page.mouse.wheel(0, 100)
    shared.wait_for(f"view.scroll_y == {before} + 100")


def test_idle_widgets_write_nothing_to_the_page(show, shared):
    page = show("*(button(f'{n}', n % 25 * 32, n // 25 * 30, font_size=9) for n in range(500))")
    count_writes = """game => {
        const observer = new MutationObserver(() => {});
        const all = { subtree: true, childList: true, attributes: true, characterData: true };
        observer.observe(game.shadowRoot, all);
        game.step(30);
        const idle = observer.takeRecords().length;
        game.evaluate("game.find(bee.Button).text = 'new'");
        game.step(1);
        return [idle, new Set(observer.takeRecords().map((r) => r.target)).size];
    }"""
    assert page.get_by_role("button").count() == 500
    idle, nodes_changed = page.locator("bee-game").evaluate(count_writes)
    assert idle == 0
    assert 1 <= nodes_changed <= 2
    show("")


def test_the_settings_example_and_its_headless_replay(open_game, load_game, tmp_path):
    game = open_game(EXAMPLES / "widgets", viewport=(920, 600), prelude=RECORD)
    page, recording = game.page, tmp_path / "settings.json"
    page.get_by_role("textbox", name="Name").fill("Zoë")
    page.get_by_role("radio", name="Suomi").click()
    page.get_by_role("slider", name="Volume").hover()
    page.mouse.down()
    page.mouse.move(900, 20)
    page.mouse.up()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("Saved")
    recorded = game.evaluate(RECORDED)
    page.get_by_role("button", name="Reset").click()
    dialog = page.get_by_role("dialog", name="Reset the settings?")
    expect(dialog.get_by_role("button", name="Keep them")).to_be_focused()
    assert page.get_by_role("button").count() == 2
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("textbox", name="Name")).to_have_value("")

    recording.write_text(recorded)
    replayed = load_game(EXAMPLES / "widgets", recording=recording)
    replayed.replay()
    saved = replayed.saves["settings"]
    assert (saved["name"], saved["language"], saved["volume"]) == ("Zoë", "Suomi", 100)


def test_a_recording_does_not_spell_out_a_password(open_game):
    source = """
        import bee_web as bee

        game = bee.Engine(400, 200)
        secret = game.add(bee.TextInput(label="Secret", password=True))
        game.run()
    """
    game = open_game(source, prelude=RECORD)
    field = game.page.get_by_label("Secret")
    field.press_sequentially("qzq")
    field.press("Enter")
    game.step()
    assert game.evaluate("secret.text") == "qzq"
    frames = json.loads(game.evaluate(RECORDED))["frames"]
    events = [event for _, *events in frames for event in events]
    assert [event["text"] for event in events if "text" in event][-1] == "•••"
    assert [event["code"] for event in events if "code" in event] == ["Enter", "Enter"]
    assert "qz" not in json.dumps(events)


def test_the_flappy_example(open_game):
    game = open_game(EXAMPLES / "flappy", viewport=(420, 640), paused=True)
    game.step()
    game.page.get_by_role("button", name="Play").click()
    game.step(2)
    game.page.mouse.click(200, 100)
    game.step(75)
    again = game.page.get_by_role("button", name="Play again")
    assert again.is_disabled()
    game.step(45)
    assert game.pixel(210, 168) == (255, 244, 214)
    again.click()
    game.step(2)
    assert game.page.get_by_text("to flap").count() == 1
