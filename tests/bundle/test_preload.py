"""What a game downloads before its first frame, with the real runtime."""

import io
import json
import marshal
import zipfile
import zlib

import pytest

from bee_web.bundle import build_site, parse_config
from bee_web.bundle.page import PAGE_FILES
from bee_web.cli.runtime import load_runtime
from bee_web.testing.headless import BUILT_INTO_A_PAGE

pytestmark = pytest.mark.cpython_only


@pytest.fixture(scope="module")
def runtime():
    return load_runtime()


class StartUp:
    def __init__(self, runtime, source="", files=None, **options):
        main = f"import bee_web as bee\ngame = bee.Engine()\n{source}\ngame.run()".encode()
        config = parse_config(None, "game")
        site = build_site({"main.py": main, **(files or {})}, runtime, config, **options)
        sources = json.loads(site["game.json"])["runtime"]
        loaded = {name: site[s["url"]] for name, s in sources.items() if not s.get("deferred")}
        page = [site["index.html"], *(runtime[name] for name in PAGE_FILES)]
        self.size = sum(map(len, [*loaded.values(), *page]))
        self.parts = {*loaded, *marshal.loads(loaded["pack-game.bin"])}


def test_an_empty_game_is_under_5_mb_with_no_feature_in_it(runtime):
    empty = StartUp(runtime)
    assert empty.size < 4_990_000
    assert [part for part in empty.parts if part.startswith(("bee_web", "bridge-"))] == []


@pytest.mark.parametrize(
    ("module", "most"), [("datetime", 1), ("logging", 50), ("gettext", 20), ("js", 0)]
)
def test_a_standard_module_adds_its_own_size(runtime, module, most):
    added = StartUp(runtime, f"import {module}").size - StartUp(runtime).size
    assert added <= most * 1000


@pytest.mark.parametrize(
    ("source", "wanted", "unwanted"),
    [
        ("import logging", "logging threading", "logging.handlers"),
        ("from xml.dom import minidom", "xml xml.dom.minidom", "xml.sax"),
        ("from datetime import date\ndate.strptime", "datetime _strptime", "_pydatetime"),
        ("import js\nasync def f(): await js.fetch('a')", "asyncio pyodide.webloop", ""),
        ("async def f(): await bee.wait(1)", "", "asyncio"),
        ("import js\nasync def f(): await js.a", "bee_web.timing.promises bridge-promises.js", ""),
        ("bee.fetch('a')", "bee_web.web.http bridge-web.js", "asyncio bridge-promises.js"),
        ("bee.Surface(1, 1)", "bridge-surfaces.js", "bridge-effects.js bee_web.effects"),
        (
            "bee.Blur()",
            "bridge-effects.js bee_web.effects.compositor bee_web.scene.effect_list",
            "",
        ),
        ("game.ambient = 'red'", "bridge-effects.js bee_web.lights.lighting", "bee_web.surfaces"),
        ("bee.Trail()", "bridge-trails.js", "bridge-effects.js"),
        ("game.input.next_control", "bee_web.input.capture", "bee_web.input.labels"),
        ("game.input.label('a')", "bee_web.input.labels", "bee_web.web"),
        ("bee.Text('a')", "bridge-font.js", "bee_web.ui bee_web.text.tables"),
        ("bee.Text('a', width=9)", "bee_web.text.line_breaks", ""),
        ("bee.Text('a', markup=True)", "bee_web.render.rich_text.view", "bee_web.text.bmfont"),
        ("bee.Text('a', font='a.fnt')", "bee_web.text.bmfont", "bee_web.ui"),
        ("bee.Label('a')", "bee_web.ui", "bee_web.render.rich_text.view"),
        ("bee.DialogueBox()", "bee_web.render.rich_text.view bridge-ui.js", ""),
        ("bee.Button('a')", "bee_web.ui bridge-ui.js bridge-font.js", "bee_web.host.headless"),
        ("class A(bee.Entity):\n def on_click(self): pass", "bee_web.ui", ""),
        ("game.audio.play('a.ogg')", "bee_web.audio bridge-audio.js", "bridge-font.js"),
        ("from bee_web import Particles", "bee_web.particles", ""),
        ("getattr(bee, 'Atlas')", "bee_web.atlas", "bee_web.tilemap"),
        ("bee.TileMap('a.tmx')", "bridge-tiles.js xml.etree.ElementTree", "bee_web.physics"),
        ("bee.TileMap('a.tmx', physics=True)", "bee_web.tilemap.bodies bridge-physics.js", ""),
        ("bee.TileMap('a.tmx')", "", "bee_web.ui bee_web.effects bee_web.actions"),
        ("bee.MoveBy(1, x=1), bee.Light(), bee.Particles()", "bee_web.actions", "bee_web.swarms"),
        ("from bee_web import *", "bee_web.ui bee_web.tilemap bee_web.saves", ""),
        ("# A Button for audio\nprint('Press the Button')", "", "bee_web.ui bee_web.audio"),
    ],
)
def test_a_game_gets_what_its_source_names(runtime, source, wanted, unwanted):
    parts = StartUp(runtime, source).parts
    assert set(wanted.split()) - parts == set()
    assert set(unwanted.split()) & parts == set()


def test_a_module_of_the_game_hides_the_standard_one(runtime):
    assert "calendar" in StartUp(runtime, "import calendar").parts
    assert "calendar" not in StartUp(runtime, "import calendar", {"calendar.py": b""}).parts


def test_the_test_kit_knows_which_standard_modules_no_game_can_hide(runtime):
    with zipfile.ZipFile(io.BytesIO(zlib.decompress(runtime["stdlib.bin"]))) as archive:
        core = marshal.loads(archive.read("core.marshal"))
    assert {name for name in core if name.isalpha()} - {"pyodide"} <= BUILT_INTO_A_PAGE
    assert BUILT_INTO_A_PAGE.isdisjoint(json.loads(runtime["modules.json"])["packs"])


def test_a_dependency_brings_what_it_imports(runtime):
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("dice/__init__.py", "from fractions import Fraction\r\n")
        archive.writestr("dice/tests/test_it.py", "import unittest\n")
    parts = StartUp(runtime, wheels={"dice-1-py3-none-any.whl": wheel.getvalue()}).parts
    assert {"fractions", "numbers", "zipfile"} <= parts
    assert "unittest" not in parts
