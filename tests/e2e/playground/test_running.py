"""Writing and running code. The tests share one page."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from bee_web.bundle import zip_site
from bee_web.cli import site_of
from bee_web.playground.catalog import examples, lessons, starter
from tests.e2e.game_page import GamePage
from tests.e2e.playground.learner import EMPTY_GAME, arrive, link_to
from tests.e2e.playground.reruns import check_reruns

EXPECTED_ERRORS = "^Traceback|GameNotStarted|/probe.*Content Security Policy"
HERO = (Path(__file__).parents[3] / "docs/game/hero.png").read_bytes()


@pytest.fixture(scope="module")
def shared(open_shared_game):
    learner = arrive(open_shared_game)
    learner.see("#state", "Running")
    return learner


@pytest.fixture
def learner(shared):
    """At the starter, which is running. Python's errors are expected; the page's are not."""
    shared.page.keyboard.press("Escape")
    shared.press("Clear the console")
    # Another project would cost another start of Python, so one with the same files is used again.
    is_like_new = shared.page.locator(".file").all_inner_texts() == ["main.py", "bee.png"]
    if is_like_new and shared.page.get_by_label("Project name").input_value() == starter().title:
        shared.open_file("main.py")
        shared.run(starter().files()["main.py"].decode())
        shared.ask("game.saves.clear()")
        shared.run()
    else:
        shared.press("Projects")
        shared.page.get_by_role("link", name="New project").click()
    shared.see("#log", "Hello!")
    shared.see("#state", "Running")
    yield shared
    errors = shared.take_errors()
    assert [each for each in errors if not re.search(EXPECTED_ERRORS, each)] == []


def test_the_first_game_is_drawn_and_has_the_keys(learner):
    learner.page.keyboard.down("ArrowRight")
    learner.frame.wait_for_function(
        "document.querySelector('bee-game').evaluate('game.find(Player).x > 330')"
    )
    learner.page.keyboard.up("ArrowRight")
    picture = Image.open(io.BytesIO(learner.page.locator("#screen").screenshot())).convert("RGB")
    assert picture.getpixel((picture.width // 4, picture.height * 3 // 4)) == (0x2B, 0x6C, 0xA3)
    learner.page.keyboard.press("Control+E")
    expect(learner.page.locator(".cm-content")).to_be_focused()


def test_pause_step_resume_and_stop(learner):
    learner.press("Pause")
    frame = learner.ask("game.frame")
    learner.press("Step")
    learner.press("Step")
    assert learner.ask("game.frame") == frame + 2
    learner.press("Resume")
    learner.frame.wait_for_function(
        f"document.querySelector('bee-game').evaluate('game.frame') > {frame + 2}"
    )
    learner.press("Stop")
    expect(learner.frame.locator("canvas")).to_have_count(0)


def test_an_error_in_a_second_file_links_to_its_line(learner):
    learner.press("New file")
    learner.page.keyboard.type("rules\n")
    learner.see("#file-list [aria-current]", "rules.py")
    learner.write("def share(cake):\n    guests = 0\n    return cake / guests\n")
    learner.open_file("main.py")
    learner.run("import rules\nprint('before')\nrules.share(1)", "Error")
    learner.see("#log", "beforeZeroDivisionError")
    learner.press("main.py, line 3")
    learner.see(".cm-activeLine", "rules.share(1)")
    learner.press("rules.py, line 3")
    learner.see(".cm-activeLine", "return cake / guests")
    learner.see(".cm-lintRange-error", "return cake / guests")


@pytest.mark.parametrize(
    ("loop", "lines"),
    [
        ("while True: pass", "4"),
        ("game.after(0, lambda: spin())\ndef spin():\n    while True: print('again')", "6"),
        ("while True:\n    try:\n        while True: pass\n    except: pass", "[67]"),
        ("@bee.kernel\ndef spin(n):\n    while n > 0: n = n % 5 + 1\nspin(1)", "6"),
    ],
    ids=["plain", "printing in a frame", "catching everything", "in a kernel"],
)
def test_an_endless_loop_is_stopped_at_its_line(learner, loop, lines):
    learner.run(EMPTY_GAME + loop, "Error")
    learner.see("#log", re.compile("EndlessLoopError: This code ran for [2-6] seconds"))
    learner.page.locator(f".line.error >> text=/main.py, line {lines}$/").first.wait_for()
    assert learner.page.locator(".line").count() <= 1000
    learner.run(EMPTY_GAME)


def test_a_slow_machine_gets_longer_for_a_long_start(open_game):
    slow_start = """{
        const instantiate = WebAssembly.instantiate;
        const later = () => new Promise((resolve) => setTimeout(resolve, 2000));
        WebAssembly.instantiate = (...values) => later().then(() => instantiate(...values));
    }"""
    work = "import time\nend = time.time() + 3\nwhile time.time() < end:\n    pass\n"
    learner = arrive(open_game, init_script=slow_start)
    learner.see("#state", "Running")
    learner.run(work + EMPTY_GAME)
    assert learner.ask("time.time() > end")


def test_a_warning_links_to_its_line_and_input_explains_itself(learner):
    learner.run(EMPTY_GAME + "bee.Entity().x = float('nan')\ninput('Name?')", "Error")
    learner.see("#log", "input() would freeze the game")
    learner.press("main.py, line 4")
    learner.see(".cm-activeLine", "float('nan')")


def test_a_run_starts_clean(learner):
    learner.run(
        "import builtins, math, random, bee_web\n"
        "builtins.left = bee_web.Engine.left = math.pi = 3\n"
        "import decimal, gc, logging\n"
        "logging.basicConfig(level=10); decimal.getcontext().prec = 3; gc.disable()\n"
        f"random.seed(1)\nleft_over = 1\n{EMPTY_GAME}"
    )
    learner.run(f"import builtins, decimal, gc, logging, math, random\n{EMPTY_GAME}")
    leftovers = "hasattr(builtins, 'left'), hasattr(game, 'left'), 'left_over' in globals()"
    others = "math.pi == 3, random.random() == random.Random(1).random()"
    assert learner.ask(f"[{leftovers}, {others}]") == [False] * 5
    settings = "logging.root.level, len(logging.root.handlers), decimal.getcontext().prec"
    assert learner.ask(f"[{settings}, gc.isenabled()]") == [30, 0, 28, True]


def test_reruns_leave_nothing_behind(learner):
    check_reruns(learner, 15)


def test_the_entity_tree_is_live(learner):
    learner.run(EMPTY_GAME + "game.add(bee.Entity(name='<b>ship')).add_child(bee.Circle(x=7))")
    learner.page.get_by_role("tab", name="Entities").click()
    learner.page.get_by_role("treeitem", name="Entity <b>ship world").click()
    learner.see("#selected", "Entity")
    learner.page.keyboard.press("ArrowRight")
    learner.page.get_by_role("treeitem", name="Circle").click()
    learner.see("#properties", "x7y0")
    learner.frame.evaluate(
        "document.querySelector('bee-game').evaluate('game.find(bee.Circle).x = 12.5')"
    )
    learner.see("#properties", "x12.5y0")
    learner.see("#layers", "backgroundworldysortui")
    learner.page.get_by_role("tab", name="Console").click()


@pytest.mark.parametrize(
    ("code", "typed", "completed"),
    [
        ("", "bee.Spri", "bee.Sprite"),
        ("game = bee.Engine()\n", "game.input.just_pr", "game.input.just_pressed"),
        ("g = bee.Engine()\ns = g.add(bee.Sprite())\n", "s.flip_d", "s.flip_diagonal"),
        ("class A(bee.Sprite):\n  def f(self):\n    ", "self.engine.camera.sha", "camera.shake"),
        (
            "class A(bee.Scene):\n  def f(s):\n    self.t = bee.Text()\n    ",
            "self.t.font_s",
            "size",
        ),
        ("class A(bee.Sprite):\n    ", "def on_overlap_en", "def on_overlap_enter(self, other):"),
        ("class A(bee.Sprite):\n  def on_overlap_enter(self, it):\n    ", "it.z_o", "it.z_order"),
        ("", "bee.Circle(x=1, blocked_", "blocked_by_solids="),
        ("", 'bee.Sprite("be', 'bee.Sprite("bee.png'),
        ("", "from bee_web.physics import CircleB", "CircleBody"),
    ],
)
def test_completion(shared, code, typed, completed):
    shared.write("import bee_web as bee\n")
    shared.page.keyboard.insert_text(code + typed[:-2])
    shared.page.keyboard.type(typed[-2:])
    # CodeMirror ignores a choice made in the first moments of a list, so Tab cannot be hurried.
    shared.page.locator(".cm-tooltip-autocomplete:not([class*=disabled]) li").first.click()
    shared.see(".cm-activeLine", completed)


def test_completion_follows_a_class_into_another_file(learner):
    learner.drop({"foes.py": b"from bee_web import Sprite\nclass Wasp(Sprite):\n    stings = 1\n"})
    learner.see("#notices", "Added foes.py")
    learner.open_file("main.py")
    learner.write("from foes import Wasp\nwasp = Wasp()\nwasp")
    learner.page.keyboard.type(".st")
    for name in ("stings", "stop_animation"):
        learner.see(".cm-tooltip-autocomplete", name)


def test_hover_shows_the_engines_docstring(learner):
    learner.page.locator(".cm-line span", has_text="Engine").hover()
    learner.see(".api-doc", "What is added to it outlives scenes")


def test_dropped_files_are_used_and_never_replace_one_unasked(learner):
    learner.drop({"Hero.PNG": HERO, "data.py": b"\xef\xbb\xbfSPEED = 5\r\nLIVES = 2\r\n"})
    learner.see("#notices", "Added 2 files")
    learner.drop({"BEE.png": HERO})
    learner.press("Keep both")
    learner.see("#preview", "32 × 32 pixels")
    learner.open_file("main.py")
    learner.run(f"import data\n{EMPTY_GAME}")
    widths = "[bee.Sprite(name).width for name in ('Hero.PNG', 'BEE_2.png', 'bee.png')]"
    assert learner.ask(f"[data.LIVES, {widths}]") == [2, [32, 32, 64]]


def test_names_output_and_errors_stay_text(learner):
    markup = "<img src=x onerror=alert(1)>"
    learner.drop({f"{markup}.txt": b"text"})
    learner.see("#file-list", markup)
    learner.open_file("main.py")
    learner.run(f"print({markup!r})\nraise ValueError({markup!r})", "Error")
    learner.see("#log", f"{markup}ValueError: {markup}")
    assert learner.page.locator("img[src=x]").count() == 0


def test_a_game_that_saves_faster_than_the_disk_can_still_be_edited_and_run(learner):
    learner.page.evaluate("""() => {
        const { put } = IDBObjectStore.prototype;
        window.speedUp = () => { IDBObjectStore.prototype.put = put };
        IDBObjectStore.prototype.put = function (...values) {
            const end = performance.now() + 150 * (this.name === "saves");
            const linger = () => { if (performance.now() < end) this.count().onsuccess = linger };
            linger();
            return put.apply(this, values);
        };
    }""")
    try:
        saver = "game.add(bee.Entity(update=lambda dt: game.saves.update(frame=game.frame)))"
        learner.run(EMPTY_GAME + saver)
        learner.write(EMPTY_GAME + "print('the next run')")
        learner.see("#saved", "Saved")
        learner.run()
        learner.see("#log", "the next run")
    finally:
        learner.page.evaluate("speedUp()")


def test_a_games_saves_outlast_a_run(learner):
    learner.run(EMPTY_GAME + "game.saves['runs'] = game.saves.get('runs', 0) + 1")
    learner.press("Step")
    assert learner.ask("game.saves['runs']") == 1
    learner.run()
    assert learner.ask("game.saves['runs']") == 2


STORE_VERSION_1_SAVES = """async ([id, text]) => {
    const opening = indexedDB.open("bee-web-playground");
    await new Promise((resolve) => opening.onsuccess = resolve);
    const transaction = opening.result.transaction("saves", "readwrite");
    transaction.objectStore("saves").put(new Map([["bee-web:save:playground", text]]), id);
    await new Promise((resolve) => transaction.oncomplete = resolve);
}"""
COUNT_STORED_CHARACTERS = """() => {
    window.stored = 0;
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
        if (this.name === "saves") stored += [...value].join("").length;
        return put.call(this, value, key);
    };
}"""


def test_large_version_1_saves_open_and_a_change_stores_little(learner):
    def reload():
        learner.projects()  # Waits for the saves to be stored.
        learner.page.reload()
        learner.see(".cm-content", "# Hoard")
        learner.run(f"# Hoard\n{EMPTY_GAME}")

    learner.begin("Hoard")
    text = json.dumps({"version": 1, "values": {"best": 7, "map": "x" * 100_000}})
    learner.page.evaluate(STORE_VERSION_1_SAVES, [learner.page.url.partition("=")[2], text])
    reload()
    learner.ask("game.saves.update(runs=1) or game.saves.flush()")
    learner.projects()
    learner.page.evaluate(COUNT_STORED_CHARACTERS)
    learner.ask("game.saves.update(runs=2) or game.saves.flush()")
    learner.projects()
    assert 0 < learner.page.evaluate("stored") < 1000
    reload()
    assert learner.ask("{**game.saves, 'map': len(game.saves['map'])}") == {
        "best": 7,
        "map": 100_000,
        "runs": 2,
    }


LAST_WORDS = """
def save_and_print(dt):
    game.saves["frame"] = game.frame
    print("from the old run")
    if game.input.held("x"):
        until = __import__("time").monotonic() + 1
        while __import__("time").monotonic() < until: pass
        raise KeyError("from the old run")

game.add(bee.Entity()).update = save_and_print
"""


def test_the_end_of_one_run_reaches_neither_the_next_nor_another_projects_saves(learner):
    learner.run(EMPTY_GAME + "game.saves['mine'] = 1")
    learner.see("#saved", "Saved")
    first = learner.page.url.partition("#")[2]
    learner.go("new")
    learner.see("#log", "Hello!")
    learner.run(EMPTY_GAME + LAST_WORDS)
    learner.see("#log", "from the old run")
    # The frame that is under way when the project changes is a long one, and ends badly.
    learner.frame.evaluate(
        """() => {
            const game = document.querySelector("bee-game");
            game.inject({type: "key", code: "KeyX", down: true, repeat: false, shift: false});
            setTimeout(() => { try { game.step() } catch {} });
        }"""
    )
    learner.go(first)
    learner.see(".cm-content", "'mine'")
    learner.see("#state", "Running")
    assert "old run" not in learner.page.inner_text("#log")
    learner.run(EMPTY_GAME)
    assert learner.ask("dict(game.saves)") == {"mine": 1}


LINGERING = """
import sys

class Finder:
    def find_spec(self, name, path, target=None):
        print("left over")

sys.meta_path.insert(0, Finder())
sys.addaudithook(lambda event, _: event == "exec" and print("left over"))
"""


def test_a_project_keeps_its_python_and_leaves_nothing_to_the_next(learner):
    learner.run(EMPTY_GAME + LINGERING)
    frame = learner.frame
    learner.run()
    learner.see("#log", "left over")
    assert learner.frame is frame
    learner.go("new")
    learner.see("#log", "Hello!")
    assert "left over" not in learner.page.inner_text("#log")
    assert frame.is_detached()


def test_a_links_saves_outlast_a_reload_and_move_into_the_project_that_it_becomes(learner):
    def play(fragment):
        learner.go(fragment)
        learner.see("#log", "opened")
        return learner.ask("game.saves.get('best')")

    link = link_to({"main.py": f"{EMPTY_GAME}print('opened')"})
    assert play(link) is None
    learner.ask("game.saves.update(best=7)")
    assert play(link_to({"main.py": f"{EMPTY_GAME}print('opened another')"})) is None
    learner.go(link)
    expect(learner.page.locator(".cm-content")).not_to_contain_text("another")
    learner.page.reload()
    assert play(link) == 7
    learner.write(f"{EMPTY_GAME}print('opened, and changed')")
    learner.page.wait_for_url("**/#project=*")
    changed = learner.page.url.partition("#")[2]
    assert play(link) is None
    assert play(changed) == 7


def test_a_lesson_that_is_started_again_has_no_saves(learner):
    def best():
        learner.see("#lesson", "Lesson 2 of")
        learner.see("#state", "Running")
        return learner.ask("game.saves.get('best')")

    learner.go(f"lesson={lessons()[1].name}")
    assert best() is None
    learner.ask("game.saves.update(best=7)")
    with learner.page.expect_event("framedetached"):
        learner.page.get_by_role("link", name="Start this lesson again").click()
    assert best() is None
    learner.ask("game.saves.update(best=8)")
    learner.press("Stop")
    learner.projects()  # Waits for the saves to be stored.
    learner.page.reload()
    assert best() == 8


def test_two_tabs_keep_each_others_saves(learner):
    learner.drop({"game.zip": zip_site({"main.py": EMPTY_GAME.encode()})})
    learner.page.wait_for_url("**/#project=*")
    # A key that is sent to the old project's frame, as that is removed, is never answered.
    learner.see(".cm-content", "Engine(200, 150)")
    learner.page.locator(".cm-content").click()
    learner.run()
    other = learner.new_tab(learner.page.url)
    other.see(".cm-content", "game.run()")
    other.run()
    assert other.ask("game.saves.update(there=1) or game.saves.flush() or 1")
    learner.page.bring_to_front()
    assert learner.ask("game.saves.update(here=2) or game.saves.flush() or 1")
    other.page.close()
    learner.run()
    assert learner.ask("[game.saves.get('there'), game.saves.get('here')]") == [1, 2]


def test_every_example_opens_from_the_gallery_and_runs(learner):
    for example in examples():
        learner.press("Examples")
        learner.page.locator(f".card[href='#example={example.name}']").click()
        expect(learner.page.get_by_label("Project name")).to_have_value(example.title)
        learner.see("#state", "Running")
        assert learner.ask("__doc__.split()[0]") == example.blurb.split()[0]


def test_a_lesson_keeps_its_work_and_leads_to_the_next(learner):
    learner.press("Lessons")
    learner.page.get_by_role("link", name=lessons()[0].title).click()
    learner.see("#lesson", "Lesson 1 of")
    learner.write("# my answer")
    learner.page.get_by_role("link", name="Next lesson").click()
    learner.see(".cm-content", lessons()[1].blurb)
    learner.page.get_by_role("link", name="Back").click()
    learner.see(".cm-content", "# my answer")
    learner.page.get_by_role("link", name="Start this lesson again").click()
    learner.see(".cm-content", lessons()[0].blurb)
    assert lessons()[0].title in learner.projects()


def test_the_downloads_are_the_folder_and_what_bee_web_build_makes_of_it(
    learner, tmp_path, open_game
):
    learner.page.get_by_label("Project name").fill("Honey Hunt!")
    zipfile.ZipFile(io.BytesIO(learner.download("Project folder"))).extractall(tmp_path)
    with zipfile.ZipFile(io.BytesIO(learner.download("Game for the web"))) as archive:
        exported = {name: archive.read(name) for name in archive.namelist()}
    built = site_of(tmp_path / "honey-hunt")
    assert [name for name in {*built, *exported} if built.get(name) != exported.get(name)] == []
    game = open_game.page(GamePage)
    game.page.goto(open_game.serve(exported).url)
    game.wait_until_ready()
    assert game.evaluate("game.find(Player).name") == "player"


def test_an_export_says_what_it_leaves_out_and_stops_if_the_game_needs_that(learner):
    settings = b"[tool]\nbee-web = { title = 'Inline' }"
    learner.drop({"test_level.py": b"", "secrets.json": b"{}", "pyproject.toml": settings})
    learner.see("#notices", "Added 3 files")
    learner.press("Download")
    with learner.page.expect_download() as started:
        learner.page.get_by_role("button", name="Game for the web").click()
    learner.see("dialog[open]", "secrets.json")
    with zipfile.ZipFile(started.value.path()) as archive:
        assert json.loads(archive.read("game.json"))["id"].startswith("playground-")
    learner.page.keyboard.press("Escape")
    learner.open_file("main.py")
    learner.write("import test_level")
    learner.press("Download")
    learner.page.get_by_role("button", name="Game for the web").click()
    learner.see("dialog[open] .problem", "test_level.py")


def test_game_code_reaches_neither_the_page_nor_its_storage_nor_its_server(learner):
    probe = f"{learner.url}probe"
    learner.run(
        f"""
        import js
        import bee_web as bee
        js.eval('''
            window.leftOver = true;
            const refused = (name, attempt) => (async () => attempt())().then(
                () => "allowed " + name, () => "refused");
            window.outcomes = Promise.all([
                refused("page", () => parent.document.title),
                refused("localStorage", () => localStorage.length),
                refused("indexedDB", () => indexedDB.open("bee-web-playground")),
                refused("fetch", () => fetch("{probe}", {{mode: "no-cors"}})),
            ]); 0''')
        bee.Engine().run()
        """
    )
    assert learner.frame.evaluate("outcomes") == ["refused"] * 4
    assert not any("probe" in path for path in learner.server.requests)
    learner.run(EMPTY_GAME)
    assert learner.frame.evaluate("window.leftOver") is None


def test_a_game_can_catch_that_it_has_no_network(learner):
    learner.run(
        f"""
        import bee_web as bee
        game = bee.Engine()
        async def call():
            url = "{learner.url}probe"
            for attempt in (bee.fetch(url), bee.WebSocket(url.replace("http", "ws", 1))):
                try:
                    await attempt
                except bee.ConnectionFailed:
                    print("refused", type(attempt) is bee.WebSocket)
        game.start(call())
        game.run()
        """
    )
    learner.see("#log", "refused False")
    learner.see("#log", "refused True")
    learner.see("#log", "The playground gives games no network")
    assert all("Content Security Policy" in error for error in learner.take_errors())


def test_a_crash_of_python_costs_only_the_run(learner):
    bottomless = "import sys\nsys.setrecursionlimit(10**6)\ndef f(_): max([0], key=f)\nf(0)"
    learner.run(bottomless, "Error")
    learner.run(EMPTY_GAME)
    assert any("fatal error" in error for error in learner.take_errors())


def test_a_call_that_cannot_be_interrupted_costs_only_the_run(learner):
    learner.run("import itertools\nsum(itertools.repeat(0))", "Stopped")
    learner.see("#log", "The game stopped answering")
    learner.run(EMPTY_GAME)
