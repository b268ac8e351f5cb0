import codecs
import io
import json
import re
import zipfile
import zlib

import pytest

from bee_web.bundle import (
    BuildError,
    build_site,
    parse_config,
    syntax_errors,
    uses_physics,
    zip_site,
)


def stand_in_runtime():
    """A site only copies these files. ``test_preload.py`` has the real ones."""
    names = "runtime.js bee-game.js service-worker.js stdlib.bin engine.bin LICENSES.txt"
    names += " pyodide-js.bin pyodide-wasm.bin box2d.js box2d.wasm page.js page.css"
    graph = {key: {} for key in ("packs", "always", "imports", "later", "names", "wantedBy")}
    files = {name: zlib.compress(name.encode()) for name in names.split()}
    return files | {"modules.json": json.dumps(graph).encode()}


def build(files=None, toml="", **options):
    files = {"main.py": b"pass", **(files or {})}
    return build_site(files, stand_in_runtime(), parse_config(toml.encode(), "folder"), **options)


def manifest(site):
    return json.loads(site["game.json"])


def test_the_same_input_in_any_order_gives_the_same_bytes():
    first = zip_site(build({"a.png": b"1", "b.py": b"2"}, offline=True))
    assert first == zip_site(build({"b.py": b"2", "a.png": b"1"}, offline=True))
    assert "index.html" in zipfile.ZipFile(io.BytesIO(first)).namelist()


def test_a_changed_file_gets_a_new_name_and_the_others_keep_theirs():
    before, after = build({"a.png": b"1"}), build({"a.png": b"2"})
    assert len(after.keys() - before.keys()) == 1
    changed = {path for path in before.keys() & after.keys() if before[path] != after[path]}
    assert changed == {"index.html", "game.json", "bee-web-build.json"}


def test_awkward_file_names_get_plain_urls():
    names = ["a b#?%.PNG", "图/héros.png", "x.php", "</script>.html"]
    site = build({name: name.encode() for name in names})
    for name in names:
        url = manifest(site)["files"][name]["url"]
        assert re.fullmatch(r"files/[a-z0-9-]+\.(png|txt)", url)
        assert site[url] == name.encode()
    assert site["index.html"].count(b"</script>") == 3


def test_the_title_stays_text():
    page = build(toml='[tool.bee-web]\ntitle = "</title><b>&"')["index.html"].decode()
    assert "<title>&lt;/title&gt;&lt;b&gt;&amp;</title>" in page


def test_settings_fall_back_on_the_project_and_then_the_folder():
    assert parse_config(None, "folder").id == "folder"
    toml = b'[project]\r\nname = "p"\r\ndependencies = ["Bee_Web[physics]>=1", "bee-webby"]\r\n'
    config = parse_config(codecs.BOM_UTF8 + toml, "folder")
    assert (config.id, config.title, config.dependencies) == ("p", "p", ("bee-webby",))


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("[tool.bee-web]\ntitel = 'x'", "Did you mean 'title'"),
        ("[tool.bee-web]\ndeferred = 'x'", "deferred must be a list"),
        ("[tool.bee-web]\nexclude = [1]", "exclude must be a list of texts"),
        ("[tool.bee-web]\nicon = 'logo.pgn'", "Did you mean 'logo.png'"),
        ("[tool", "cannot be read"),
    ],
)
def test_bad_settings_name_their_cause(toml, message):
    with pytest.raises(BuildError, match=message):
        build({"logo.png": b""}, toml)


def test_deferred_globs_never_cover_code():
    files = dict.fromkeys(["Levels/2/a.png", "levels/b.py", "c.ogg", "d.png"], b"")
    site = build(files, "[tool.bee-web]\ndeferred = ['levels', '**/*.ogg']")
    deferred = {name for name, file in manifest(site)["files"].items() if file.get("deferred")}
    assert deferred == {"Levels/2/a.png", "c.ogg"}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("from bee_web.physics import X", True),
        ("from bee_web import (Sprite,\n physics)", True),
        ("bee.CircleBody(3)", True),
        ("TileMap('a.tmx', physics=True)", True),
        ("# simple physics for the body", False),
    ],
)
def test_box2d_comes_only_with_physics(source, expected):
    files = {"lib/a.py": source.encode()}
    assert uses_physics(files) is expected
    assert ("box2d.wasm" in manifest(build(files))["runtime"]) is expected


def test_syntax_errors_give_file_line_and_text():
    files = {"ok.py": codecs.BOM_UTF8 + b"x = 1\r\n", "lib/bad.py": b"x = 1\nif x\n", "a.txt": b"("}
    assert syntax_errors(files) == ["lib/bad.py:2: expected ':'\n    if x"]
    assert "Save it as UTF-8" in syntax_errors({"main.py": "x = 1".encode("utf-16")})[0]


def test_the_icon_is_found_as_an_asset_would_be():
    site = build({"art/e\u0301.png": b"icon"}, "[tool.bee-web]\nicon = '.\\Art\\É.PNG'")
    assert site[re.search('rel="icon" href="(.*?)"', site["index.html"].decode())[1]] == b"icon"
