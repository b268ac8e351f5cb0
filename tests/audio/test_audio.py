import shutil
from pathlib import Path

import pytest

import bee_web as bee
from bee_web.assets import AssetError
from bee_web.audio.mixer import MAX_PLAYED, MAX_VOICES
from bee_web.audio.tones import BUILT_IN
from bee_web.errors import FallbackWarning
from tests.hosts import engine_in

SOUNDS = Path(__file__).parent / "sounds"


@pytest.fixture
def engine(tmp_path):
    shutil.copytree(SOUNDS, tmp_path / "Sounds")
    for name in ("broken.wav", "broken.ogg", "broken.mp3", "notes.txt"):
        (tmp_path / name).write_text("<html>Not found</html>")
    with engine_in(tmp_path) as engine:
        yield engine


def test_every_built_in_sound_plays_and_ends(engine):
    for name in BUILT_IN:
        engine.audio.play(name.upper())
    assert engine.audio.played == list(BUILT_IN)
    assert len(engine.audio.playing) == len(BUILT_IN)
    engine.step(120)
    assert engine.audio.playing == ()


@pytest.mark.cpython_only
@pytest.mark.parametrize("name", ["500.wav", "1000.ogg", "1500.mp3"])
def test_a_file_lasts_as_long_as_it_is(engine, name):
    sound = engine.audio.play(f"sounds\\{name.upper()}")
    assert sound.name == f"Sounds/{name}"
    engine.step(25)
    assert sound.playing
    engine.step(20)
    assert not sound.playing


@pytest.mark.cpython_only
@pytest.mark.parametrize("name", ["broken.wav", "broken.ogg", "broken.mp3"])
def test_a_broken_file_is_named(engine, name):
    with pytest.raises(AssetError, match=f"{name}.*damaged"):
        engine.audio.play(name)
    assert engine.audio.played == []


def test_pitch_pause_and_loop_change_when_it_ends(engine):
    tune = [bee.Tone(440, 0.5), bee.Tone(880, 0.5)]
    plain, fast, held = (engine.audio.play(tune, pitch=pitch) for pitch in (1, 2, 1))
    looping = engine.audio.play(tune, loop=True)
    held.pause()
    engine.paused = True
    engine.step(35)
    assert engine.audio.playing == (plain, held, looping)
    assert not fast.playing
    held.resume()
    engine.step(35)
    assert engine.audio.playing == (held, looping)
    engine.step(35)
    assert engine.audio.playing == (looping,)


def test_music_replaces_music_but_the_same_file_goes_on(engine):
    first = engine.audio.play_music("sounds/1000.ogg")
    assert engine.audio.play_music("Sounds/1000.OGG", volume=0.5) is first
    assert first.volume == 0.5
    second = engine.audio.play_music("sounds/1500.mp3", fade=1)
    assert (first.playing, engine.audio.music) == (False, second)
    with pytest.raises(AssetError):
        engine.audio.play_music("missing.ogg")
    assert engine.audio.music is second
    engine.audio.stop_music()
    assert engine.audio.music is None


def test_groups_stop_only_their_own(engine):
    voices = engine.audio.add_group("voices")
    assert engine.audio.add_group("voices") is voices
    engine.audio.play("coin", group="voices")
    effect = engine.audio.play("coin")
    voices.stop()
    assert engine.audio.playing == (effect,)
    engine.audio.stop()
    assert engine.audio.playing == ()


def test_a_flood_of_effects_spares_music_and_loops(engine):
    music = engine.audio.play_music("win", loop=False)
    hum = engine.audio.play("step", loop=True)
    engine.audio.played += ["old"] * (2 * MAX_PLAYED)
    for _ in range(3 * MAX_VOICES):
        last = engine.audio.play("click")
    assert len(engine.audio.playing) == MAX_VOICES
    assert music.playing and hum.playing and last.playing
    assert len(engine.audio.played) < 2 * MAX_PLAYED


@pytest.mark.parametrize(
    ("sound", "options", "message"),
    [
        ("cion", {}, "Did you mean 'coin'"),
        ("sounds/500.waw", {}, "Did you mean 'Sounds/500.wav'"),
        ("notes.txt", {}, "notes.txt"),
        (3, {}, "Expected a sound"),
        ([], {}, "from 1 to"),
        ([440], {}, "list of Tone"),
        ([bee.Tone(440, 100)] * 2, {}, "lasts 200"),
        ("coin", {"volume": 80}, "volume goes from 0 to 4"),
        ("coin", {"pitch": 0}, "pitch"),
        ("coin", {"pan": float("nan")}, "pan"),
        ("coin", {"fade_in": -1}, "fade_in"),
        ("coin", {"group": "efects"}, "Did you mean 'effects'"),
    ],
)
def test_bad_requests_say_why_and_play_nothing(engine, sound, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        engine.audio.play(sound, **options)
    assert engine.audio.playing == ()


def test_the_browsers_failures_reach_the_game(engine):
    failure = {"type": "audio", "voice": 1, "name": "a.ogg", "error": "it is damaged"}
    sound = engine.audio.play("coin")
    engine.host.post(failure)
    with pytest.raises(AssetError, match=r"a\.ogg.*damaged"):
        engine.step()
    assert not sound.playing
    engine.host.post(failure | {"offline": True})
    with pytest.warns(FallbackWarning, match="a.ogg"):
        engine.step()
    heard = []
    engine.audio.on_error = heard.append
    engine.host.post(failure)
    engine.step()
    assert "a.ogg" in str(*heard)
