"""``<bee-game>`` in somebody else's page."""

import pytest

from tests.e2e.starter import under

GAME = """
import bee_web as bee
game = bee.Engine(300, 200)
steps = []
game.add(bee.Entity()).update = steps.append
game.page.on("ask", lambda number: game.page.send("answer", {"double": number * 2}))
game.run()
"""
PAGE = b"""<!doctype html><script type="module" src="games/one/bee-game.js"></script>
<script>
window.seen = [];
addEventListener("progress", (e) => e.target.id === "a" && seen.push([e.loaded, e.total]), true);
const instantiate = WebAssembly.instantiate;
window.memories = [];
WebAssembly.instantiate = async (module, imports) => {
  const instance = await instantiate(module, imports);
  const memory = instance.exports?.memory ?? imports?.env?.memory;
  if (memory) memories.push(new WeakRef(memory));
  return instance;
};
</script>
<input><bee-game id="a" src="games/one"></bee-game><bee-game id="b" src="games/one/"></bee-game>
<div style="height: 3000px"></div>"""


@pytest.fixture(scope="module")
def site(open_shared_game):
    return open_shared_game.site(GAME)


@pytest.fixture(scope="module")
def page(open_shared_game, site):
    server = open_shared_game.serve({"index.html": PAGE, **under("games/one", site)})
    page = open_shared_game.page().page
    page.goto(server.url)
    page.evaluate("Promise.all([a.ready, b.ready])")
    return page


def test_progress_counts_real_bytes(page):
    seen = page.evaluate("seen")
    assert len({loaded for loaded, _ in seen}) > 5
    assert seen[-1][0] == seen[-1][1] > 4_000_000
    assert page.get_by_role("progressbar").count() == 0


def test_the_element_takes_the_size_of_its_game(page):
    assert page.evaluate("[a.offsetWidth, a.offsetHeight]") == [300, 200]
    page.evaluate("a.setAttribute('style', 'margin: 1px')")
    assert page.evaluate("[a.offsetWidth, a.offsetHeight]") == [300, 200]


def test_two_games_share_neither_state_nor_keys_and_leave_the_pages_alone(page):
    page.evaluate("a.evaluate('bee.mark = 1')")
    assert page.evaluate("""b.evaluate("hasattr(bee, 'mark')")""") is False
    page.click("#b")
    page.keyboard.down("ArrowDown")
    page.wait_for_function("""b.evaluate("game.input.held('down')")""")
    assert page.evaluate("""[a.evaluate("game.input.held('down')"), scrollY]""") == [False, 0]
    page.keyboard.up("ArrowDown")
    page.click("input")
    page.keyboard.type("was d")
    assert page.input_value("input") == "was d"


def test_game_and_page_exchange_events(page):
    answer = page.evaluate("""new Promise((resolve) => {
        a.addEventListener("answer", (event) => resolve(event.detail));
        a.send("ask", 21);
    })""")
    assert answer == {"double": 42}
    for method in ("send", "evaluate"):
        assert "as a string" in page.evaluate(f"try {{ a.{method}() }} catch (e) {{ e.message }}")


SET_HIDDEN = """Object.defineProperty(document, "hidden", { value: %s, configurable: true });
document.dispatchEvent(new Event("visibilitychange"))"""


@pytest.mark.parametrize(
    ("away", "back"),
    [
        ("scrollTo(0, 2000)", "scrollTo(0, 0)"),
        ("a.hidden = true", "a.hidden = false"),
        (SET_HIDDEN % "true", SET_HIDDEN % "false"),
    ],
    ids=["scrolled", "hidden element", "hidden tab"],
)
def test_a_game_out_of_sight_pauses_and_comes_back_without_a_jump(page, away, back):
    page.evaluate(away)
    page.wait_for_function("!a.running")
    page.evaluate("a.evaluate('steps.clear()')")
    page.wait_for_timeout(150)
    assert page.evaluate("a.evaluate('steps')") == []
    page.evaluate(back)
    page.wait_for_function("a.evaluate('len(steps)')")
    assert page.evaluate("a.evaluate('steps[0]')") == pytest.approx(1 / 60)


def test_moving_keeps_a_game_and_removing_frees_its_interpreter(page):
    page.evaluate("document.body.prepend(a)")
    assert page.evaluate("a.evaluate('bee.mark')") == 1
    assert page.evaluate("memories.length") == 2
    page.evaluate("window.kept = [a, b]; b.remove()")
    for _ in range(3):
        page.request_gc()
    assert page.evaluate("memories.filter((memory) => memory.deref()).length") == 1


def test_a_game_removed_just_as_its_download_ends_starts_no_interpreter(page):
    started = page.evaluate("""async () => {
        const [game, before, RealResponse] = [a.cloneNode(), memories.length, Response];
        window.Response = function (body, options) {
            if (body instanceof Uint8Array) game.remove();  // Pyodide's own first request.
            return new RealResponse(body, options);
        };
        document.body.append(game);
        await game.ready.catch(() => {});
        window.Response = RealResponse;
        document.body.append(game);
        await game.ready;
        return memories.length - before;
    }""")
    assert started == 1


def test_a_new_src_is_loaded_however_it_is_set_and_a_move_alone_loads_nothing(open_game, site):
    opened = open_game.page()
    page = opened.page
    page.goto(open_game.serve(site).url)
    page.evaluate("void (window.game = document.querySelector('bee-game'))")
    outcome = "game.ready.then(() => 'loaded', (error) => error.message)"
    # This page holds the manifest of its own game.
    assert "first/game.json" in page.evaluate(f"game.src = 'first'; {outcome}")
    move = "game.remove(); game.src = 'second'; document.body.append(game)"
    assert "second/game.json" in page.evaluate(f"{move}; {outcome}")
    page.evaluate("game.stop(); document.body.prepend(game)")
    assert page.evaluate("game.shadowRoot.childElementCount") == 0
    opened.take_errors()


@pytest.mark.parametrize(
    ("part", "damage", "message"),
    [
        ("game.json", None, "answered 404"),
        ("game.json", b"<html>", "was not made by"),
        ("game.json", b'{"runtime": {}, "version": 99}', "format 99"),
        ("pyodide-wasm.", None, "answered 404"),
        ("pyodide-wasm.", b"\0asm", "broke off or is damaged"),
        ("runtime/stdlib.", b"\x1f\x8b", "broke off or is damaged"),
    ],
)
def test_a_failed_load_names_its_cause(open_game, site, part, damage, message):
    path = next(path for path in site if part in path)
    html = b'<script type="module" src="bee-game.js"></script><bee-game src="."></bee-game>'
    opened = open_game.page()
    opened.page.goto(open_game.serve({**site, "index.html": html, path: damage}).url)
    shown = opened.page.get_by_role("alert").inner_text()
    assert path in shown
    assert message in shown
    assert opened.page.locator("bee-game").evaluate("game => game.ready.catch(() => 'broken')")
    opened.take_errors()


def test_a_download_that_stalls_is_given_up(open_game, site):
    opened = open_game.page()
    opened.page.clock.install()
    held = []
    opened.page.route("**/pyodide-wasm.*", lambda route: held.append(route))
    with opened.page.expect_request("**/pyodide-wasm.*"):
        opened.page.goto(open_game.serve(site).url)
    for _ in range(20):
        opened.page.clock.run_for(31_000)
        if opened.page.get_by_role("alert").count():
            break
    assert "the download stalled" in opened.page.get_by_role("alert").inner_text()
    held[0].abort()
    opened.take_errors()
