"""A game on its way from ``bee-web new`` to a player."""

import sys

import pytest

from bee_web.cli import main
from tests.bundle.games import wheel
from tests.e2e.starter import score_a_point, serving, site_in, under


@pytest.fixture
def game(tmp_path):
    assert main(["new", str(tmp_path / "game")]) == 0
    return tmp_path / "game"


def test_python_main_py_serves_the_game_and_follows_its_folder(open_game, game):
    opened = open_game.page()
    with serving(sys.executable, "main.py", cwd=game) as url:
        opened.page.goto(url)
        score_a_point(opened.page)
        (game / "pyproject.toml").write_text("[tool.bee-web]\ntitel = 'x'")
        opened.page.get_by_role("status").get_by_text("Did you mean 'title'").wait_for()
        (game / "main.py").write_text("x = (")
        (game / "pyproject.toml").unlink()
        opened.page.get_by_role("alert").get_by_text("main.py, line 1").wait_for()
        opened.page.goto("about:blank")
    assert any("SyntaxError" in error for error in opened.take_errors())


def test_a_build_opened_from_disk_says_what_to_do(open_game, game):
    assert main(["build", str(game)]) == 0
    opened = open_game.page()
    opened.page.goto((game / "dist/index.html").as_uri())
    assert "opened from file://" in opened.page.get_by_role("alert").inner_text()
    opened.take_errors()


def test_an_offline_build_updates_and_then_plays_with_no_server(open_game, game):
    page = open_game.page().page

    def deploy(host, title):
        (game / "pyproject.toml").write_text(f"[tool.bee-web]\ntitle = '{title}'")
        assert main(["build", str(game), "--offline"]) == 0
        host.site = under("play", site_in(game / "dist"))
        page.goto(f"{host.url}play/")
        assert page.title() == title
        page.evaluate("new Promise((done) => navigator.serviceWorker.oncontrollerchange = done)")

    host = open_game.serve({})
    deploy(host, "first")
    deploy(host, "second")
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    devtools.send("Network.clearBrowserCache")
    host.site = {}
    page.context.set_offline(True)
    page.reload()
    assert page.title() == "second"
    score_a_point(page)
    lazy = "game => game.evaluate('import fractions; str(fractions.Fraction(2, 4))')"
    assert page.locator("bee-game").evaluate(lazy) == "1/2"
    page.locator("bee-game").evaluate("""game => game.evaluate("game.add(bee.Button('Late'))")""")
    page.get_by_role("button", name="Late").wait_for(state="attached")


def test_dependencies_and_theirs_come_along(open_game):
    dice = wheel("dice", "from pips import N", "Requires-Dist: pips\n")
    files = {
        "pyproject.toml": "[project]\nname = 'g'\ndependencies = ['bee-web', 'dice']",
        "wheels/dice-1.0-py3-none-any.whl": dice,
        "wheels/pips-1.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl": wheel("pips", "N = 6"),
    }
    game = open_game("import bee_web as bee, dice\nbee.Engine(80, 60).run()", files)
    assert game.evaluate("dice.N") == 6
