"""A damaged file works, or is refused by name. ``FUZZ_ROUNDS=5000`` looks harder."""

import contextlib
import os
import random
from types import SimpleNamespace

import pytest

import bee_web as bee
from bee_web.host import ImageInfo, use_host
from bee_web.host.headless import HeadlessHost
from bee_web.recording import parse_recording
from bee_web.render.backends.browser import RecordPainter
from bee_web.render.color_channels import channels
from tests.fuzz.mutation import mutate
from tests.fuzz.originals import COLORS, FILES
from tests.text.bitmap_fonts import FONTS

ROUNDS = int(os.environ.get("FUZZ_ROUNDS") or 150)


class Canvas:
    """Stands in for the tile bridge and its buffers, so that Python's half of drawing runs."""

    js_id = 1

    def __getattr__(self, name):
        return lambda *_: self


class MemoryHost(HeadlessHost):
    game_id = "fuzz"

    def __init__(self, files):
        super().__init__()
        self.file_names, self.read_bytes = files.keys, files.__getitem__
        self.is_loaded = files.__contains__

    def open_image(self, name):
        return ImageInfo(0, 64, 64)

    def bridge(self, name):
        return (
            SimpleNamespace(createBuffer=Canvas().create, recolor=lambda *_: 0)
            if name == "tiles"
            else None
        )


def painter_with_no_page(host):
    return RecordPainter(SimpleNamespace(bridge=lambda name: Canvas(), address_of=id))


@pytest.fixture(autouse=True)
def keep_host(monkeypatch):
    monkeypatch.setattr("bee_web.tilemap.packing.RecordPainter", painter_with_no_page)
    before = use_host(None)
    yield
    use_host(before)


def play_map(name):
    def play(game, data):
        level = game.add(bee.TileMap(name))
        game.add(bee.Entity(4, -4, gravity=900, blocked_by_solids=True))
        for game.camera.zoom in (1, 0.1):
            game.step(2)
            for each in level.layers:
                if isinstance(each, bee.TileLayer):
                    each.draw(Canvas())
        assert len(level.objects) < 1000

    return play


ATLASES = ("atlas.json", "files.json", "tags.json", "atlas.xml", "gdx.atlas")


def play_atlas(file):
    def play(game, data):
        atlas = bee.Atlas(file)
        for name in [*atlas.clips, *atlas]:
            game.add(atlas.sprite(name))
        game.step(3)

    return play


def play_font(file):
    def play(game, data):
        text = "[b]AV[/b] [wave]VA?"
        game.add(bee.Text(text, font=file, markup=True, width=20, outline="red", shadow="red"))
        game.step()

    return play


def play_recording(game, data):
    game.add(bee.Button("Play"))
    for dt, events in parse_recording(data, "play.json").frames:
        for event in events:
            game.host.post(event)
        game.step(dt=dt)


def read_config(game, data):
    from bee_web.bundle import BuildError, parse_config

    try:
        parse_config(data, "game").is_deferred("levels/2.png")
    except BuildError as error:
        raise bee.AssetError(error) from error


def damaged(original):
    """The original, and then damaged copies."""
    yield original
    for seed in range(ROUNDS):
        yield mutate(original, random.Random(seed))


@pytest.mark.parametrize(
    ("name", "use", "named"),
    [
        ("map.tmx", play_map("map.tmx"), "map.tmx"),
        ("thing.tx", play_map("map.tmx"), "map.tmx"),
        ("hexagons.tmx", play_map("hexagons.tmx"), "hexagons.tmx"),
        ("map.tmj", play_map("map.tmj"), "map.tmj"),
        ("set.tsj", play_map("map.tmj"), "map.tmj"),
        ("game.tiled-project", play_map("map.tmj"), ("game.tiled-project", "map.tmj")),
        *((name, play_atlas(name), name) for name in ATLASES),
        *((name, play_font(name), name) for name in FONTS),
        ("play.json", play_recording, "play.json"),
        pytest.param(
            "pyproject.toml", read_config, "pyproject.toml", marks=pytest.mark.cpython_only
        ),
    ],
)
def test_a_file_works_or_is_refused_by_name(name, use, named):
    refused, faults = [], {}
    for data in damaged(FILES[name]):
        use_host(MemoryHost(FILES | {name: data}))
        try:
            use(bee.Engine(320, 240), data)
        except Exception as error:
            refused.append(data)
            if not (isinstance(error, bee.AssetError) and str(error).startswith(named)):
                faults.setdefault(f"{error!r:.70}", data[:3000])
    assert not faults
    assert FILES[name] not in refused and 0 < len(refused) < ROUNDS


def test_a_save_is_read_or_kept():
    kinds = set()
    for data in damaged(FILES["save"]):
        use_host(host := MemoryHost({}))
        text = host.storage.items["bee-web:save:fuzz"] = data.decode(errors="surrogateescape")
        saves = bee.Engine().saves
        kinds.add(kind := saves.problem and saves.problem.kind)
        saves["new"] = 1
        assert saves.flush() == (kind != "newer"), text
        assert kind is None or text in host.storage.items.values()
    assert kinds == {None, "damaged", "newer"}


@pytest.mark.parametrize("color", COLORS)
def test_a_colour_is_taken_or_refused(color):
    for data in damaged(color):
        text = data.decode("latin-1")
        try:
            bee.Circle(color=text)
        except ValueError as error:
            assert data != color and "colour" in str(error)
        else:
            with contextlib.suppress(ValueError):
                assert len(channels(text, "color")) == 4


def test_markup_is_shown_or_refused_and_always_escapes():
    use_host(MemoryHost(FILES))
    game, refused = bee.Engine(), 0
    text = game.add(bee.Text(markup=True, width=60, visible_characters=5))
    markup = "[b]a [i]b\xad[/b]c[/i] [[\n[size=9.5][color=#fc0]é[img=land.png][wave]אב [shake]🐝x"
    for data in damaged(markup.encode()):
        written = data.decode(errors="replace")[:300]
        try:
            text.text = written
        except (ValueError, bee.AssetError):
            refused += 1
        game.step()
        assert bee.Text(bee.escape_markup(written), markup=True).plain_text == written
    assert 0 < refused < ROUNDS
