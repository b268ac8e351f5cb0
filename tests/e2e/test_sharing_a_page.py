"""Who gets a key, a finger or the wheel: the game, or the page around it."""

import json
from collections import Counter

import pytest

from tests.e2e.game_page import GamePage
from tests.e2e.starter import under
from tests.e2e.web_hosts import Itch, PlainHost

GAME = """
import bee_web as bee
SIZE = 400, 300
game = bee.Engine(*SIZE)
pressed = []
def update(dt):
    names = ("space", "tab", "mouse_left", "mouse_back") if listening else ()
    pressed.extend(name for name in names if game.input.just_pressed(name))
listening = False
game.add(bee.Entity(update=update))
game.run()
"""
PAGE = b"""<!doctype html><meta name="viewport" content="width=device-width">
<button id="before">Before</button><script type="module" src="game/bee-game.js"></script>
<bee-game id="game" src="game"></bee-game><button id="after">After</button>
<div style="height: 5000px"></div>
<script>
const heights = [];
const sizes = new ResizeObserver(() => heights.push([game.offsetHeight, game.running]));
customElements.whenDefined("bee-game").then(() => sizes.observe(game));
let prevented;
for (const type of ["keydown", "mouseup", "wheel"]) {
  addEventListener(type, (event) => { prevented = event.defaultPrevented; });
}
</script>"""


@pytest.fixture(scope="module")
def site(open_shared_game):
    return open_shared_game.site(GAME)


@pytest.fixture(scope="module")
def shared(open_shared_game, site):
    host = open_shared_game.host(PlainHost, {"index.html": PAGE, **under("game", site)})
    opened = open_shared_game.page(GamePage, touch=True)
    opened.page.goto("data:text/html,The page before")
    opened.page.goto(host.page_url)
    opened.wait_until_ready()
    return opened


@pytest.fixture
def game(shared):
    shared.resume()
    scroll_to_top(shared.page)
    shared.page.focus("#before")
    frames_pass(shared)
    shared.evaluate("pressed.clear()")
    return shared


def frames_pass(game):
    game.wait_for(f"game.frame > {game.evaluate('game.frame') + 2}")


def scroll_to_top(page):
    """Until it stays there: a scroll that a key or a finger began goes on for a while."""
    page.evaluate("""async () => {
        for (let still = 0; still < 5; still = scrollY ? 0 : still + 1) {
            scrollTo(0, 0);
            await new Promise(requestAnimationFrame);
        }
    }""")


def is_kept_from_the_browser(page, key):
    page.keyboard.press(key)
    return page.evaluate("prevented")


def focused(page):
    return page.evaluate("document.activeElement.id")


def swipe_up(page, x=200, y=280):
    session = page.context.new_cdp_session(page)
    points = [("touchStart", y), *(("touchMove", y - 20 * step) for step in range(1, 7))]
    for kind, height in points:
        touch = {"type": kind, "touchPoints": [{"x": x, "y": height}]}
        session.send("Input.dispatchTouchEvent", touch)
    page.wait_for_timeout(100)  # A finger that rests before it lifts starts no fling.
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_the_element_has_its_size_before_python_loads_and_never_another(shared):
    assert shared.page.evaluate("heights.filter(([height]) => height)") == [[300, False]]


def test_tab_passes_through_a_game_that_does_not_use_it_and_shows_where_it_is(game):
    page, sign = game.page, game.page.locator(".focus-sign")
    page.keyboard.press("Tab")
    assert (focused(page), sign.is_visible(), sign.inner_text()) == ("game", True, "")
    assert page.evaluate("getComputedStyle(game).outlineStyle") == "solid"
    page.keyboard.press("Tab")
    assert (focused(page), sign.is_visible()) == ("after", False)


def test_the_focus_ring_does_not_make_the_browser_paint_the_page_in_each_frame(game):
    page, browser = game.page, game.page.context.browser
    page.keyboard.press("Tab")
    assert page.evaluate("game.matches(':focus-visible')")
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.evaluate(
        "async () => { for (let n = 30; n--; ) await new Promise(requestAnimationFrame) }"
    )
    events = Counter(event["name"] for event in json.loads(browser.stop_tracing())["traceEvents"])
    assert events["PrePaint"] > 20
    assert events["Paint"] < 10


def test_shortcuts_are_the_browsers_unless_the_game_uses_all_their_keys(game):
    game.canvas.click()
    keys = ["Alt+ArrowLeft", "Control+KeyD", "F2", "Enter"]
    assert [is_kept_from_the_browser(game.page, key) for key in keys] == [True, False, False, False]
    game.evaluate("game.input.bind('crouch', 'control', 'f2'); game.input.held('enter')")
    assert [is_kept_from_the_browser(game.page, key) for key in keys] == [True] * 4
    game.evaluate("game.input.bind('crouch', 'c')")
    assert [is_kept_from_the_browser(game.page, key) for key in keys] == [True, False, False, True]


@pytest.mark.parametrize(
    ("stop", "key"),
    [("scrollTo(0, 1000)", "Space"), ("scrollTo(0, 1000)", "PageDown"), ("game.pause()", "Space")],
)
def test_keys_scroll_the_page_while_the_game_is_stopped_and_are_not_played_later(game, stop, key):
    page = game.page
    game.evaluate("listening = True")
    game.canvas.click()
    page.keyboard.down("KeyD")
    game.wait_for("game.input.held('right')")
    page.evaluate(stop)
    page.wait_for_function("!game.running")
    page.keyboard.up("KeyD")
    start = page.evaluate("scrollY")
    page.keyboard.press(key)
    page.wait_for_function(f"scrollY > {start + 400}")
    scroll_to_top(page)
    game.resume()
    frames_pass(game)
    assert game.evaluate("pressed, game.input.held('right')") == [["mouse_left"], False]
    assert is_kept_from_the_browser(page, key)


def test_a_game_that_uses_tab_keeps_it_and_says_how_to_leave(game):
    page = game.page
    game.evaluate("listening = True")
    frames_pass(game)
    page.keyboard.press("Tab")
    assert "hold Esc and press Tab" in page.get_by_role("status").inner_text()

    def after(*keys):
        page.focus("#game")
        for key in keys:
            page.keyboard.press(key)
        return focused(page)

    assert [after("Escape", "Tab"), after("Shift+Tab")] == ["after", "before"]
    frames_pass(game)
    assert game.evaluate("pressed") == []
    assert [after("Tab"), after("Escape", "KeyA", "Tab")] == ["game", "game"]
    game.wait_for("'tab' in pressed")
    game.evaluate("game.input.bind('menu', 'escape')")
    assert [after("Escape", "Tab"), after("Escape+Tab")] == ["game", "after"]
    game.evaluate("buttons = [game.add(bee.Button(text, x=0, y=0)) for text in 'AB']")
    frames_pass(game)
    page.focus("#game")
    page.keyboard.down("Escape")
    assert after("Tab", "Tab", "Tab") == "after"
    page.keyboard.up("Escape")
    game.evaluate("[button.destroy() for button in buttons]")


def test_the_back_button_of_a_mouse_stays_in_a_game_that_uses_it(game):
    game.evaluate("listening = True")
    frames_pass(game)
    session = game.page.context.new_cdp_session(game.page)
    for kind in ("mousePressed", "mouseReleased"):
        button = {"type": kind, "button": "back", "x": 100, "y": 100, "clickCount": 1}
        session.send("Input.dispatchMouseEvent", button)
    game.wait_for("'mouse_back' in pressed")
    assert game.page.evaluate("prevented")


def test_a_swipe_scrolls_the_page_until_a_tap_starts_the_game(game):
    page = game.page
    game.evaluate("listening = True; button = game.add(bee.Button('Play', x=170, y=230))")
    frames_pass(game)
    for x in (50, 200):  # The second is over the button.
        swipe_up(page, x)
        page.wait_for_function("scrollY > 50")
        scroll_to_top(page)
    game.evaluate("button.destroy()")
    frames_pass(game)
    assert (focused(page), game.evaluate("pressed")) == ("before", [])
    page.touchscreen.tap(200, 200)
    game.wait_for("pressed == ['mouse_left']")
    frames_pass(game)
    swipe_up(page)
    game.wait_for("len(pressed) == 2 and not game.input.touches")
    assert page.evaluate("scrollY") == 0


def test_the_wheel_goes_on_to_the_page_at_the_end_of_a_list(game):
    page = game.page
    game.evaluate("""
        rows = [bee.Label(str(row)) for row in range(30)]
        view = game.add(bee.ScrollView(*rows, x=0, y=0, width=200, height=200))
    """)
    frames_pass(game)
    page.mouse.move(100, 150)
    page.mouse.wheel(0, 5000)
    game.wait_for("view.scroll_y == view.max_scroll.y > 0")
    frames_pass(game)
    assert page.evaluate("scrollY") == 0
    page.mouse.wheel(0, 40)
    page.wait_for_function("scrollY > 0")
    game.evaluate("view.destroy()")


def test_a_captured_wheel_leaves_the_page_where_it_is(game):
    page = game.page
    game.canvas.click()
    game.evaluate("""
        turns = []
        listener = game.add(bee.Entity(update=lambda dt: turns.append(game.input.wheel.y)))
        game.input.capture_wheel()
    """)
    page.mouse.wheel(0, 40)
    game.wait_for("sum(turns) > 0")
    frames_pass(game)
    assert page.evaluate("scrollY") == 0
    game.evaluate("game.input.capture_wheel(False); listener.destroy()")
    page.mouse.wheel(0, 40)
    page.wait_for_function("scrollY > 0")


def test_a_crashed_game_leaves_the_keys_to_the_page_and_can_be_reloaded(game):
    game.canvas.click()
    game.evaluate("listening = True; game.add(bee.Button('Under the error'))")
    frames_pass(game)
    game.evaluate("game.add(bee.Entity(update=lambda dt: 1 / 0))")
    assert game.wait_for_error()["type"] == "ZeroDivisionError"
    game.page.keyboard.press("PageDown")
    game.page.wait_for_function("scrollY > 400")
    scroll_to_top(game.page)
    game.page.keyboard.press("Tab")
    game.page.keyboard.press("Enter")
    game.wait_until_ready()
    assert (focused(game.page), game.evaluate("listening")) == ("game", False)
    assert {height for height, _ in game.page.evaluate("heights")} <= {0, 300}


def test_a_game_in_a_frame_leaves_swipes_and_keys_to_the_page_in_the_same_way(open_game, site):
    host = open_game.host(Itch, site)
    page = open_game.page(touch=True).page
    page.goto(host.page_url)
    frame = host.game_frame(page)
    frame.locator("bee-game:defined").evaluate("game => game.ready")
    frame.evaluate("window.game = document.querySelector('bee-game')")
    frame.evaluate("game.evaluate('listening = True')")
    swipe_up(page)
    page.wait_for_function("scrollY > 0")  # From any frame, Chromium passes on only part of it.
    scroll_to_top(page)
    page.touchscreen.tap(200, 200)
    frame.wait_for_function("""game.evaluate("pressed == ['mouse_left']")""")
    page.evaluate("scrollTo(0, 1000)")
    frame.wait_for_function("!game.running", polling=50)
    page.keyboard.press("PageDown")
    page.wait_for_function("scrollY > 1400")
