"""The page of `bee-web dev`: saving files, the time line and the terminal."""

import io
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from bee_web.cli.dev import DevServer
from bee_web.testing.page import GamePage
from tests.bundle.games import wheel

PATIENCE = 60_000
GAME = """import warnings
import bee_web as bee


class Hero(bee.Sprite):
    speed = 1

    def update(self, dt):
        self.x += self.speed * game.input.axis("left", "right")
        if game.frame % 10 == 0:
            game.audio.play("coin")
            game.saves["frame"] = game.frame


game = bee.Engine(200, 100)
hero = game.add(Hero("hero.png", 20, 50))
game.add(bee.Sprite("hero.png", 180, 50, region=(0, 0, 8, 8), tint="#808080"))
game.audio.play(bee.Tone(200, 1), loop=True)
print("started")
game.run()
"""
# Every sound that a page makes begins with one of these calls.
LISTEN = """{
    const { start } = AudioBufferSourceNode.prototype;
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function (...given) {
        heard.push(this);
        return start.apply(this, given);
    };
}"""


def picture(color, size=16):
    buffer = io.BytesIO()
    Image.new("RGB", (size, size), color).save(buffer, "PNG")
    return buffer.getvalue()


class Author(GamePage):
    folder = None

    def after(self, action, words):
        self.page.evaluate("document.getElementById('notice').textContent = ''")
        action()
        expect(self.page.locator("#notice")).to_contain_text(words, timeout=PATIENCE)

    def save(self, old, new, words):
        path = self.folder / "main.py"
        assert old in path.read_text()
        self.after(lambda: path.write_text(path.read_text().replace(old, new)), words)

    def press(self, button):
        self.page.get_by_role("button", name=button, exact=True).click()

    def restart(self):
        """Start afresh, and pause at the first frame."""
        self.page.evaluate("""() => {
            const game = document.querySelector("bee-game");
            window.restarted = new Promise((resolve) =>
                game.addEventListener("ready", () => resolve(game.pause()), { once: true }));
        }""")
        self.page.keyboard.press("Control+Enter")
        self.page.evaluate("restarted")

    def see_state(self, state):
        expect(self.page.locator("#bar")).to_have_attribute("data-state", state, timeout=PATIENCE)

    def see_frame(self, frame):
        expect(self.page.locator("output")).to_contain_text(f"· frame {frame}", timeout=PATIENCE)

    def go_to(self, frame):
        self.see_frame(self.evaluate("game.frame"))
        self.page.get_by_label("Frame", exact=True).fill(str(frame))

    def type(self, code, answer):
        self.page.get_by_label("Python to run in the game").fill(code)
        self.page.keyboard.press("Enter")
        expect(self.page.locator("#log")).to_contain_text(answer, timeout=PATIENCE)

    def color_at(self, x, y):
        return self.page.evaluate(
            """([x, y]) => {
                const { shadowRoot } = document.querySelector("bee-game");
                const copy = new OffscreenCanvas(200, 100).getContext("2d");
                copy.drawImage(shadowRoot.querySelector("canvas"), 0, 0, 200, 100);
                return [...copy.getImageData(x, y, 1, 1).data.slice(0, 3)];
            }""",
            [x, y],
        )


@pytest.fixture(scope="module")
def shared(open_shared_game, tmp_path_factory):
    folder = tmp_path_factory.mktemp("live")
    (folder / "main.py").write_text(GAME)
    (folder / "hero.png").write_bytes(picture("#ff0000"))
    author = open_shared_game.page(Author)
    author.folder = folder
    author.page.add_init_script(LISTEN)
    with DevServer(folder) as server:
        author.page.goto(server.url, timeout=0)  # In a checkout this may build the runtime.
        author.wait_until_ready()
        author.press("Inspect")
        yield author
        author.page.goto("about:blank")


@pytest.fixture
def author(shared):
    """Paused at frame 60 of a clean run, in the last 30 of which the hero has walked."""
    if (text := (shared.folder / "main.py").read_text()) != GAME:
        shared.save(text, GAME, ".")
    shared.restart()
    shared.step(29)
    shared.page.locator("bee-game").evaluate(
        "g => g.inject({type: 'key', code: 'KeyD', down: true})"
    )
    shared.step(30)
    return shared


def test_saved_code_and_pictures_change_the_game_where_it_stands(author):
    author.save("speed = 1", "speed = 2", "Applied main.py")
    author.step(5)
    assert author.evaluate("game.frame, hero.x") == [65, 60]

    assert author.color_at(180, 50) == [128, 0, 0]
    author.after(lambda: (author.folder / "hero.png").write_bytes(picture("#0000ff")), "Applied")
    assert [author.color_at(x, 50) for x in (60, 180)] == [[0, 0, 255], [0, 0, 128]]

    author.type("hero.x = 100; 'moved'", "'moved'\n")
    expect(author.page.locator("#entities")).to_contain_text("Hero")
    assert author.color_at(100, 50) == [0, 0, 255]

    author.save("20, 50", "20, 40", "Restarted, because the set-up code in the top level changed")
    assert author.evaluate("game.frame, hero.x, hero.y") == [65, 100, 40]


def test_a_near_miss_of_a_property_is_shown(author):
    author.type("hero.angle = 90", "Did you mean 'rotation'?")


def test_mistakes_reach_the_terminal_and_mending_them_goes_on(author, capfd):
    main = author.folder / "main.py"
    author.save("dt):", "dt)", "main.py, line 8: expected ':'")
    author.step(1)
    author.save(
        "dt)\n        self.x +=", "dt):\n        warnings.warn('Mind'); self.xx +=", "Applied"
    )
    author.press("Resume")
    author.see_state("failed")
    assert "bee_live" not in "".join(author.take_errors())
    author.save("self.xx", "self.x", "went on from frame 62")
    author.see_state("running")
    assert author.evaluate("hero.x") >= 51
    assert author.page.get_by_role("alert").count() == 0

    shown = ""
    while "went on" not in shown:
        author.page.wait_for_timeout(20)
        shown += capfd.readouterr().err
    for words in (
        f'File "{main}", line 8',
        f"{main}:9: UserWarning: Mind",
        f'"{main}", line 9, in',
    ):
        assert words in shown


def test_the_time_line_goes_back_in_silence_and_plays_on(author, load_game):
    stored = "Object.values(localStorage).join()"
    author.page.wait_for_timeout(100)
    author.page.evaluate("heard.length = 0")
    author.go_to(45)
    author.see_frame(45)
    assert author.evaluate("game.frame, hero.x, game.saves['frame']") == [45, 35, 40]
    assert author.color_at(35, 50) != author.color_at(50, 50)
    author.press("One frame back")
    author.see_frame(44)
    author.press("Step")
    author.see_frame(45)
    assert author.evaluate("hero.x") == 35
    assert author.page.evaluate("heard.length") == 0
    assert "50" in author.page.evaluate(stored)

    author.after(lambda: author.press("Save as a test"), "Saved tests/test_recorded_1.py")
    assert "approx((35.0, 50.0)" in (author.folder / "tests/test_recorded_1.py").read_text()
    replayed = load_game(author.folder, recording=author.folder / "tests/test_recorded_1.json")
    replayed.replay()
    assert replayed.find("Hero").x == 35

    author.press("Resume")
    author.page.wait_for_function("heard.some((source) => source.loop)")
    assert author.evaluate("hero.x") == 35


def test_a_game_that_does_not_repeat_shows_no_past(author):
    author.save("self.speed *", "__import__('time').time() % 1 *", "Applied")
    author.step(10)
    author.after(lambda: author.go_to(65), "not repeatable: by frame 6")
    assert author.evaluate("game.frame, hero.x") == [1, 20]

    author.step(10)
    author.save("import warnings", "import time\nimport warnings", "Applied")
    author.save("__import__('time')", "time", "Applied")
    author.after(lambda: author.go_to(5), "main.py, line 10, calls time.time()")
    assert author.evaluate("game.frame") == 11


def test_a_loop_is_not_heard_behind_an_error_at_start_up(author):
    author.save("game.run()", "oops", "stopped on an error")
    author.page.evaluate("heard.length = 0")
    author.press("Restart")
    author.page.wait_for_timeout(500)
    author.page.get_by_role("alert").click()
    author.page.wait_for_timeout(200)
    assert author.page.evaluate("heard.every((source) => source.context.state !== 'running')")
    assert "NameError" in author.take_errors()[-1]


def test_a_syntax_error_at_the_start_is_mended_in_the_same_page(author):
    author.save("dt):", "dt)", "expected ':'")
    author.press("Restart")
    author.see_state("failed")
    author.save("dt)\n", "dt):\n", "Restarted, because the last start failed")
    assert author.evaluate("hero.x") == 20
    assert "SyntaxError" in author.take_errors()[0]


def test_breakpoint_is_a_prompt_in_the_terminal(open_game, tmp_path, monkeypatch, capfd):
    keyboard = io.StringIO("p secret * 2\nc\n")
    keyboard.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", keyboard)
    code = "import bee_web as bee\nsecret = 21\nbreakpoint()\nbee.Engine().run()\n"
    (tmp_path / "main.py").write_text(code)
    opened = open_game.page(GamePage)
    with DevServer(tmp_path) as server:
        opened.page.goto(server.url)
        opened.wait_until_ready()
        opened.page.goto("about:blank")
    shown = capfd.readouterr().out
    assert f"> {tmp_path / 'main.py'}(3)" in shown and "(Pdb) 42" in shown


DICE = """
SIDES, LOOT = 6, {"common": ["rope"], "rare": []}
class Die:
    def roll(self): return 4
"""
LARGE = "#" * 400_000
DEPENDENCIES = {
    "dice": f"{DICE}\nfrom itertools import count\nids = count()",
    "ships": "from bee_web import Entity\nclass Ship(Entity): pass",
    "big_dice": f"{DICE}\nfrom pips import Pip\n{LARGE}\n"
    "def name(): exec('made = 1', globals()); name.__code__ = (lambda: made).__code__; return 1",
    "fleets": f"from bee_web import Entity\nclass Fleet(Entity): pass\n{LARGE}",
    "atlas": f"""{LARGE}
PLACES, _is_filled = {{"home": 0}}, False
def find(place):
    global _is_filled
    if not _is_filled:
        PLACES["inn"] = _is_filled = True
    return place in PLACES""",
    "pips": "class Pip: pass",
    "loaded_dice": f"import big_dice\nbig_dice.LOOT['loaded'] = []\n{LARGE}",
}
MEDDLER = """import bee_web as bee, pips, big_dice, dice, ships, fleets, atlas
found = [[d.SIDES, d.LOOT["common"][:], d.Die().roll(), [*d.LOOT]] for d in (dice, big_dice)]
found += [next(dice.ids), isinstance(ships.Ship(), bee.Entity), big_dice.Pip is pips.Pip]
found += [big_dice.name(), isinstance(fleets.Fleet(), bee.Entity), atlas.find("inn")]
for d in (dice, big_dice):
    d.SIDES, d.Die.roll, d.LOOT["mine"] = 20, lambda self: 1, 1
    d.LOOT["common"].append("gold")
import loaded_dice
game = bee.Engine(200, 100)
game.run()
"""


def test_each_run_finds_its_dependencies_as_they_were_imported(open_game, tmp_path):
    (tmp_path / "wheels").mkdir()
    for name, source in DEPENDENCIES.items():
        (tmp_path / f"wheels/{name}-1.0-py3-none-any.whl").write_bytes(wheel(name, source))
    (tmp_path / "pyproject.toml").write_text(
        f"[project]\nname = 'g'\ndependencies = {[*DEPENDENCIES]}"
    )
    (tmp_path / "main.py").write_text(MEDDLER)
    author = open_game.page(Author)
    with DevServer(tmp_path) as server:
        author.page.goto(server.url, timeout=0)
        author.wait_until_ready()
        clean = [6, ["rope"], 4, ["common", "rare"]]
        assert author.evaluate("found") == [clean, clean, 0, True, True, 1, True, True]
        author.restart()
        # What a package that stays loaded has added to another stays too.
        added_to = [*clean[:3], ["common", "rare", "loaded"]]
        assert author.evaluate("found") == [clean, added_to, 0, True, True, 1, True, True]
        author.page.goto("about:blank")
