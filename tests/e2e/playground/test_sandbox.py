"""What a game cannot reach, or leave behind for the next."""

from tests.e2e.playground.learner import EMPTY_GAME
from tests.e2e.playground.reruns import check_reruns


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


IMPORTS = "import asyncio, cmath, colorsys, fractions, os.path, string, sys, textwrap\n"
MEDDLING = """
string.digits = os.path.sep = cmath.pi = sys.byteorder = asyncio.QueueFull = "changed"
string.extra, fractions.Fraction.__str__ = 1, lambda self: "changed"
del textwrap.dedent, string.Template.delimiter
sys.modules["colorsys"] = sys.modules["wave"] = string
"""
TRACES = """[
string.digits, os.path.sep, cmath.pi > 3, sys.byteorder, asyncio.QueueFull.__name__,
hasattr(string, "extra"), str(fractions.Fraction(1, 2)), textwrap.dedent(" a"),
string.Template.delimiter, colorsys.__name__, __import__("wave").__name__,
"webloop" in asyncio.run.__code__.co_filename
]""".replace("\n", " ")


def test_what_a_run_replaces_in_the_standard_library_is_put_back(learner):
    learner.run(IMPORTS + MEDDLING + EMPTY_GAME)
    learner.run(IMPORTS + EMPTY_GAME)
    assert learner.ask(TRACES) == [
        *("0123456789", "/", True, "little", "QueueFull", False, "1/2", "a", "$"),
        *("colorsys", "wave", True),
    ]


IN_PLACE = """
import calendar, copyreg, csv, html.entities, json, keyword, os, warnings
before = [
    calendar.mdays[2], len(keyword.kwlist), html.entities.name2codepoint.get("amp"),
    csv.list_dialects(), range in copyreg.dispatch_table, os.environ.get("LEVEL"),
    json.dumps([1, 2]), len(warnings.filters), json.decoder.BACKSLASH["n"],
]
calendar.mdays[2] = os.environ["LEVEL"] = json.decoder.BACKSLASH["n"] = "29"
keyword.kwlist.clear()
del html.entities.name2codepoint["amp"]
csv.register_dialect("mine")
json._default_encoder.item_separator = ",  "
warnings.filterwarnings("ignore", str(len(warnings.filters)))
copyreg.pickle(range, repr)
"""


def test_what_a_run_changes_in_place_is_put_back(learner):
    learner.run(IN_PLACE + EMPTY_GAME)
    first = learner.ask("before")
    assert first[:3] == [28, 35, 38]
    learner.run()
    assert learner.ask("before") == first


def test_reruns_leave_nothing_behind(learner):
    check_reruns(learner, 15)


def test_names_output_and_errors_stay_text(learner):
    markup = "<img src=x onerror=alert(1)>"
    learner.drop({f"{markup}.txt": b"text"})
    learner.see("#file-list", markup)
    learner.open_file("main.py")
    learner.run(f"print({markup!r})\nraise ValueError({markup!r})", "Error")
    learner.see("#log", f"{markup}ValueError: {markup}")
    assert learner.page.locator("img[src=x]").count() == 0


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
