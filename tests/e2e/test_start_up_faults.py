"""Start-up under a strict Content Security Policy, from a spoilt cache, and beside other games."""

import re
from functools import partial

import pytest

from bee_web.testing.page import GamePage
from tests.e2e import test_sound
from tests.e2e.starter import under
from tests.e2e.web_hosts import PlainHost, Reply

GAME = """
import bee_web as bee
game = bee.Engine(100, 60)
mover = game.add(bee.Text("Hello", vx=6))
game.run()
"""
SCRIPT = '<script src="one/bee-game.js"></script>'
STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
PHYSICS = """
import bee_web as bee
from bee_web.physics import BoxBody, ChainBody, CircleBody, PolygonBody, RevoluteJoint

game = bee.Engine(200, 200)
game.physics.gravity = (0, 500)
game.add(bee.Entity()).add_component(ChainBody([(0, 150), (100, 190), (200, 150)]))
bodies = [BoxBody(), CircleBody(), PolygonBody([(-8, -8), (9, 0), (-8, 8)])]
pile = [game.add(bee.Rectangle(80 + 9 * n, 40 * n, 20, 20)) for n in range(3)]
for entity, body in zip(pile, bodies):
    entity.add_component(body)
RevoluteJoint(pile[2], motor_speed=400)
game.step(90)
hits = game.physics.raycast((98, 0), (98, 200))
outcome = [(*each.position, each.rotation) for each in pile], [tuple(hit.point) for hit in hits]
game.run()
"""


@pytest.fixture(scope="module")
def site(open_shared_game):
    return under("one", open_shared_game.site(GAME))


def open_page(open_game, site, html, kind=PlainHost):
    opened = open_game.page(GamePage)
    opened.page.goto(open_game.host(kind, {**site, "index.html": html.encode()}).page_url)
    return opened


def test_a_strict_policy_leaves_physics_and_late_features_working(open_game):
    policy = f'<meta http-equiv="Content-Security-Policy" content="{STRICT}">'
    site = under("one", open_game.site(PHYSICS))
    plain, strict = (
        open_page(open_game, site, f'{head}{SCRIPT}<bee-game src="one"></bee-game>')
        for head in ("", policy)
    )
    plain.wait_until_ready()
    strict.wait_until_ready()
    assert strict.evaluate("outcome") == plain.evaluate("outcome")
    assert strict.evaluate("len(hits)") >= 2
    strict.evaluate("game.add(bee.Button('Go')); game.step()")
    strict.page.get_by_role("button", name="Go").wait_for(state="attached")
    refused = strict.take_errors()
    assert len(refused) == 2 and all("blob:" in error for error in refused)


class SpoilingHost(PlainHost):
    """Its first answer for each file with a hash is a home page, to be cached for ever."""

    def __init__(self, status=200):
        super().__init__()
        self.spoilt, self._status = set(), status

    def _send(self, name, content, headers):
        reply = super()._send(name, content, headers)
        if not re.search(r"(runtime|files)/", name) or name in self.spoilt:
            return reply
        self.spoilt.add(name)
        cached = reply.headers | {"Cache-Control": "max-age=31536000, immutable"}
        return Reply(self._status, cached, b"<html>")


@pytest.mark.parametrize("status", [200, 404])
def test_a_damaged_or_missing_file_is_fetched_again_past_the_cache(open_game, site, status):
    html = f"""<bee-game id=a src=one></bee-game>
        <script>a.onprogress = (event) => (window.last = event)</script>{SCRIPT}"""
    game = open_page(open_game, site, html, partial(SpoilingHost, status))
    game.wait_until_ready()
    loaded, total = game.page.evaluate("[last.loaded, last.total]")
    assert loaded == total < 6e6
    game.evaluate("game.add(bee.Button('Go')); game.step()")
    game.page.get_by_role("button", name="Go").wait_for(state="attached")
    if status == 404:
        game.take_errors()  # The browser logs each first answer.


def test_music_that_was_missing_is_fetched_again_past_the_cache(open_game):
    site = open_game.site(test_sound.SOURCE, test_sound.FILES)
    host = open_game.host(partial(SpoilingHost, 404), site)
    host.spoilt |= {name for name in site if not name.endswith(".mp3")}
    game = open_game.page(GamePage)
    game.page.add_init_script(test_sound.MICROPHONE)
    game.page.goto(host.page_url)
    game.wait_until_ready()
    game.page.keyboard.press("a")
    game.evaluate("audio.play_music('1500.mp3')")
    test_sound.hear(game, "near(hertz, 1500, 25)")
    assert not game.evaluate("errors")
    assert all("404" in error for error in game.take_errors())


def test_a_download_that_waits_behind_another_games_has_not_stalled(open_game, site):
    opened = open_page(open_game, site, f"{SCRIPT}<bee-game id=a></bee-game><bee-game id=b>")
    page, held = opened.page, []
    page.clock.install()
    page.route("**/two/game.json", lambda route: held.append(route))
    page.evaluate("a.src = 'two'")
    page.clock.run_for(16_000)
    page.evaluate("b.paused = true; b.src = 'one'; b.ready")
    page.clock.run_for(16_000)
    assert page.evaluate("a.error") is None
    page.clock.run_for(16_000)
    assert "stalled" in page.get_by_role("alert").inner_text()
    held[0].abort()
    opened.take_errors()


def test_four_games_keep_apart_and_come_back_after_removal(open_game, site):
    # The properties are set before the element is defined.
    html = f"""{"<bee-game></bee-game>" * 4}<script>
        const games = [...document.querySelectorAll("bee-game")];
        for (const game of games) Object.assign(game, {{ src: "one", paused: true }});
    </script>{SCRIPT}"""
    page = open_page(open_game, site, html).page
    assert page.locator("bee-game[src][paused]").count() == 4
    play = """async () => {
        await Promise.all(games.map((game) => game.ready));
        games.forEach((game, n) => game.step(10 * n));
        return games.map((game) => game.evaluate("round(mover.x)"));
    }"""
    assert page.evaluate(play) == [0, 1, 2, 3]
    fonts = page.evaluate("document.fonts.size")
    page.evaluate("games[1].remove()")
    page.evaluate("document.body.append(games[1])")
    assert page.evaluate(play) == [0, 1, 4, 6]
    assert page.evaluate("document.fonts.size") == fonts > 0


def test_a_game_that_fails_as_it_is_replaced_spares_the_next(open_game, site):
    game = open_page(open_game, site, f"{SCRIPT}<bee-game id=a src=one></bee-game>")
    game.wait_until_ready()
    replace = """async (code) => {
        const over = new Promise((resolve) => {
            a.addEventListener("over", () => resolve(a.setAttribute("src", "one/")));
        });
        a.evaluate(code);
        await over;
        await a.ready;
        return a.error;
    }"""
    in_its_frame = "game.after(0, lambda: [game.page.send('over'), 1 / 0])"
    assert game.page.evaluate(replace, in_its_frame) is None
    assert ["ZeroDivisionError" in error for error in game.take_errors()] == [True]

    game.evaluate("import os; del os.chdir")  # The interpreter can no longer be tidied up.
    assert game.page.evaluate("a.src = 'one'; a.shadowRoot.textContent") == "Loading"
    game.wait_until_ready()
    assert ["chdir" in error for error in game.take_errors()] == [True]
