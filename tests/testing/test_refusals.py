"""A headless game has no sockets, threads or processes. Only our own server is called."""

import importlib
import socket
import subprocess
import sys
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import bee_web as bee
from bee_web.errors import FallbackWarning
from bee_web.testing import open_headless

pytestmark = [pytest.mark.cpython_only, pytest.mark.filterwarnings("ignore:The game tried to")]

SCORES = """\
import socket
from urllib.request import ProxyHandler, build_opener

get = build_opener(ProxyHandler({})).open


def download(port):
    return get(f"http://127.0.0.1:{port}/").read()


def call(method, *arguments, kind=socket.SOCK_STREAM):
    with socket.socket(type=kind) as line:
        getattr(line, method)(*arguments)
"""
MAIN = "import socket\nimport bee_web as bee\nimport scores\n{}\ngame = bee.Engine()\ngame.run()"
get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"120")

        def setup(self):
            server.visits += 1
            super().setup()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.visits, server.url = 0, f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "scores.py").write_text(SCORES)
    (tmp_path / "main.py").write_text(MAIN.format(""))
    return tmp_path


@pytest.fixture
def refused(server):
    yield partial(pytest.raises, bee.UsageError, match=r"no sockets.*bee\.fetch")
    assert server.visits == 0


@pytest.mark.parametrize(
    "line",
    [
        "scores.download(PORT)",
        "scores.call('connect', ('localhost', PORT))",
        "scores.call('connect_ex', ('127.0.0.1', PORT))",
        "scores.call('sendto', b'1', ('127.0.0.1', PORT), kind=socket.SOCK_DGRAM)",
        "socket.gethostbyname('localhost')",
    ],
)
def test_a_game_cannot_connect_as_it_starts(folder, server, refused, line):
    (folder / "main.py").write_text(MAIN.format(line.replace("PORT", str(server.server_port))))
    with refused(), open_headless(folder):
        pass


def test_nor_in_a_function_that_the_test_calls(folder, server, refused):
    with open_headless(folder) as game, refused():
        game.main.scores.download(server.server_port)


def test_nor_through_a_package_that_a_frame_calls(folder, server, refused):
    with open_headless(folder) as game, refused():
        game.engine.after(0, partial(get, server.url))
        game.step(2)


def test_a_game_that_catches_the_error_is_warned_at_its_line(folder, server):
    attempt = f"try: scores.download({server.server_port})\nexcept Exception: pass"
    (folder / "main.py").write_text(MAIN.format(attempt))
    with pytest.warns(FallbackWarning, match="no sockets") as caught, open_headless(folder):
        assert [(each.filename, each.lineno) for each in caught] == [(str(folder / "main.py"), 4)]


def test_the_test_keeps_its_sockets(folder, server):
    (folder / "tool.py").write_text(SCORES)
    with open_headless(folder) as game, ThreadPoolExecutor(1) as pool:
        replies = [get(server.url).read(), pool.submit(get, server.url).result().read()]
        replies.append(importlib.import_module("tool").download(server.server_port))
        game.engine.after(0, lambda: replies.append(get(server.url).read()))
        game.step(2)
    assert replies == [b"120"] * 4


def test_a_game_may_have_a_pair_of_sockets_made_as_on_windows(folder, server):
    pair = f"def socketpair(): socket.create_connection({server.server_address}).close()"
    library = {"socket": socket}
    exec(pair, library)
    with open_headless(folder) as game:
        game.main.socketpair = library["socketpair"]
        game.evaluate("socketpair()")
    assert get(server.url).read() == b"120" and server.visits == 2


STARTERS = "import _thread, multiprocessing, os, subprocess, sys, threading, concurrent.futures"


@pytest.mark.parametrize(
    ("line", "error", "word"),
    [
        ("threading.Timer(0, int).start()", RuntimeError, "thread"),
        ("_thread.start_new_thread(int, ())", RuntimeError, "thread"),
        ("concurrent.futures.ThreadPoolExecutor().submit(int)", RuntimeError, "thread"),
        ("subprocess.run([sys.executable, '-V'])", OSError, "process"),
        ("os.system('exit')", OSError, "process"),
        ("os.popen('exit').close()", OSError, "process"),
        ("multiprocessing.Process(target=int).start()", OSError, "process"),
    ],
)
def test_a_game_cannot_start_a_thread_or_a_process(folder, line, error, word):
    (folder / "main.py").write_text(MAIN.format(f"{STARTERS}\ngo = lambda: {line}"))
    with open_headless(folder) as game, pytest.raises(error, match=f"start a {word}") as raised:
        game.engine.after(0, game.main.go)
        game.step(2)
    assert isinstance(raised.value, bee.UsageError)


def test_the_test_and_box2d_still_can(folder):
    """In a new interpreter, where Box2D and ``platform`` have yet to start theirs."""
    body = "game.add(bee.Circle()).add_component(CircleBody())\ngame.step()"
    start = "import platform\nfrom bee_web.physics import CircleBody\nplatform.processor()"
    (folder / "main.py").write_text(f"{MAIN.format(start)}\n{body}")
    script = "from bee_web.testing import open_headless as o\nwith o('.') as g: g.step()"
    with open_headless(folder):
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
