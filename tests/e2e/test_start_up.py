"""What a page really downloads: at start-up, and for a use that the source does not name."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import Error

from bee_web.testing.page import GamePage
from tests.e2e.web_hosts import GitHubPages, Itch, PlainHost

EMPTY = "import bee_web as bee\ngame = bee.Engine(200, 100)\ngame.run()"
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def open_on(opener, kind, site):
    """The page, and the size of each answer that the host sends, by its path."""
    host, sent = opener.host(kind, site), {}
    answer = host.answer

    def counting(path, headers):
        reply = answer(path, headers)
        sent[path] = sent.get(path, 0) + len(reply.body)
        return reply

    host.answer = counting
    opened = opener.page(GamePage)
    opened.page.goto(host.game_url)
    opened.wait_until_ready()
    opened.host, opened.sent = host, sent
    return opened


@pytest.fixture(scope="module")
def empty(open_shared_game):
    opened = open_on(open_shared_game, PlainHost, open_shared_game.site(EMPTY))
    opened.at_start = dict(opened.sent)
    return opened


def test_an_empty_game_downloads_at_most_5_mb_from_any_host(empty):
    assert 4e6 < sum(empty.at_start.values()) <= 5e6
    names = [path.partition("game/")[2] or "index.html" for path in empty.at_start]
    for kind in (GitHubPages, Itch):
        host = kind().upload(empty.host.files)
        replies = [host.answer(f"/{host.folder}{n}", {"Accept-Encoding": "gzip"}) for n in names]
        host.close()
        assert {reply.status for reply in replies} == {200}
        assert sum(len(reply.body) for reply in replies) <= 5e6


def fetched_by(game, code):
    game.sent.clear()
    return game.evaluate(code), dict(game.sent)


def test_a_late_import_fetches_a_small_part_of_the_library(empty):
    value, sent = fetched_by(empty, "__import__('quopri').encodestring(b'=').decode()")
    assert value == "=3D"
    assert 0 < sum(sent.values()) < 400_000
    assert empty.evaluate("'é'.encode('cp850').hex()") == "82"


def test_text_that_was_not_foreseen_is_measured_in_its_font_at_once(empty):
    measure = "game.host.text_measurer('40px bee-default')('Hello')"
    first, sent = fetched_by(empty, measure)
    assert [Path(path).name.split(".")[0] for path in sent] == ["bridge-font"]
    empty.page.evaluate("document.fonts.ready")
    assert first == empty.evaluate(measure) != empty.evaluate(measure.replace("bee-", "no-"))


def test_a_late_feature_brings_its_bridge(empty):
    _, sent = fetched_by(empty, "game.add(bee.Button('Go')); game.step()")
    assert {"pack-ui", "bridge-ui"} <= {Path(path).name.split(".")[0] for path in sent}
    empty.page.get_by_role("button", name="Go").wait_for(state="attached")


def test_a_late_download_that_fails_says_why_and_can_be_tried_again(empty):
    files = empty.host.files
    empty.host.files = {}
    for code in ("bee.Particles", "import asyncio; asyncio.Event"):
        with pytest.raises(Error, match=r"could not be downloaded.*answered 404"):
            empty.evaluate(code)
    empty.host.files = files
    assert empty.evaluate("bee.Particles.__name__, asyncio.Event.__name__") == [
        "Particles",
        "Event",
    ]
    assert all("404" in error for error in empty.take_errors())


@pytest.mark.parametrize("name", ["platformer", "adventure"])
def test_an_example_needs_nothing_that_the_build_did_not_foresee(open_game, name):
    game = open_on(open_game, PlainHost, open_game.site(EXAMPLES / name, paused=True))
    for key in ("Enter", "Space", "ArrowRight"):
        game.page.keyboard.press(key)
        game.step(20)
    runtime = json.loads(game.host.files["game.json"])["runtime"]
    deferred = tuple(source["url"] for source in runtime.values() if source.get("deferred"))
    assert [path for path in game.sent if path.endswith(deferred)] == []


def test_ctypes_reaches_pythons_own_functions(open_game):
    game = open_game(EMPTY)
    game.evaluate("import ctypes; f = ctypes.pythonapi.PyLong_FromLong")
    assert game.evaluate("f.restype = ctypes.py_object; f(42)") == 42


def shared_library():
    """A library with the addresses of two of Pyodide's functions, and one in JavaScript."""

    def sized(content):
        assert len(content) < 128
        return bytes([len(content)]) + content

    def section(kind, *items):
        return bytes([kind]) + sized(bytes([len(items)]) + b"".join(items))

    script = b"(int n)<::>{ return _PyLong_AsLong(_PyLong_FromLong(n)) + _toupper(97); }\0"
    return b"".join(
        [
            b"\0asm\1\0\0\0\0",
            sized(sized(b"dylink.0") + b"\1" + sized(bytes([len(script), 0, 0, 0]))),
            section(1, b"\x60\0\1\x7f"),
            section(
                2,
                sized(b"env") + sized(b"memory") + b"\2\0\0",
                sized(b"env") + sized(b"__memory_base") + b"\3\x7f\0",
                sized(b"GOT.func") + sized(b"PyLong_FromLong") + b"\3\x7f\1",
                sized(b"GOT.func") + sized(b"emscripten_glFlush") + b"\3\x7f\1",
            ),
            section(3, b"\0", b"\0"),
            section(6, b"\x7f\0\x41\0\x0b"),
            section(
                7,
                sized(b"python_address") + b"\0\0",
                sized(b"opengl_address") + b"\0\1",
                sized(b"__em_js__add_65") + b"\3\3",
            ),
            section(10, sized(b"\0\x23\1\x0b"), sized(b"\0\x23\2\x0b")),
            section(11, b"\0\x23\0\x0b" + sized(script)),
        ]
    )


def test_a_shared_library_is_linked_though_start_up_put_that_off(open_game):
    game = open_game(EMPTY)
    game.evaluate(f"open('/tmp/library.so', 'wb').write({shared_library()!r})")
    game.evaluate("import ctypes, pyodide_js; library = ctypes.CDLL('/tmp/library.so')")
    game.evaluate("module = pyodide_js._module; function_at = module.wasmTable.get")
    assert game.evaluate("function_at(library.python_address()) == module._PyLong_FromLong")
    assert game.evaluate("function_at(library.opengl_address()).typeof") == "function"
    game.evaluate("loaded = getattr(module.LDSO.loadedLibsByName, '/tmp/library.so')")
    assert game.evaluate("loaded.exports.add_65(1)") == 66


def test_small_files_come_in_one_request_and_unchanged(open_game):
    files = {f"data/{n}.txt": f"line\r\n{n}".encode() for n in range(7)} | {"empty.txt": b""}
    files["large.txt"] = b"large" * 7000
    game = open_on(open_game, PlainHost, open_game.site(EMPTY, files))
    fetched = [Path(path).name.split("-")[0] for path in game.sent if "/files/" in path]
    assert set(fetched) - {"icon"} == {"large"}
    for name, content in files.items():
        assert game.evaluate(f"open({name!r}, 'rb').read().hex()") == content.hex()


def test_a_worker_compiles_python_and_then_ends(open_game):
    game = open_game.page(GamePage)
    game.page.add_init_script("delete WebAssembly.compileStreaming")
    game.page.goto(open_game.host(PlainHost, open_game.site(EMPTY)).game_url)
    game.wait_until_ready()
    for worker in game.page.workers:
        with worker.expect_event("close"):
            pass
    assert game.evaluate("1 + 1") == 2
