import pytest
from pytest import approx

import bee_web as bee
from bee_web.audio.mixer import MAX_VOICES
from tests.hosts import engine_in

LONG = bee.Tone(440, 1)


@pytest.fixture
def engine(tmp_path):
    with engine_in(tmp_path) as engine:
        yield engine


def heard(sound):
    return sound.heard_volume, sound.heard_pan


@pytest.mark.parametrize(
    ("point", "wanted"),
    [
        ((400, 300), (1, 0)),
        ((800, 300), (0.5, 0.8)),
        ((200, 300), (0.75, -0.4)),
        ((400, 700), (0.5, 0)),
        ((-2000, 300), (0, -0.8)),
    ],
)
def test_a_point_is_heard_from_the_middle_of_the_view(engine, point, wanted):
    assert heard(engine.audio.play(LONG, at=point)) == approx(wanted)


def test_a_sound_follows_its_entity_and_the_camera(engine):
    bat = engine.add(bee.Entity(300, 300)).add_child(bee.Entity(100, 0))
    sound = engine.audio.play(LONG, at=bat, volume=0.5, reach=400)
    assert heard(sound) == approx((0.5, 0))
    bat.x += 200
    engine.step()
    assert heard(sound) == approx((0.25, 0.4))
    engine.camera.x += 400
    engine.step()
    assert heard(sound) == approx((0.25, -0.4))
    engine.camera.rotation = 180
    engine.step()
    assert heard(sound) == approx((0.25, 0.4))


def test_the_listener_hears_until_it_is_destroyed(engine):
    hero = engine.audio.listener = engine.add(bee.Entity(800, 300))
    sound = engine.audio.play(LONG, at=(800, 300))
    assert heard(sound) == approx((1, 0))
    hero.destroy()
    engine.step()
    assert heard(sound) == approx((0.5, 0.8))


def test_destroying_an_entity_stops_its_loops_and_leaves_its_last_cry(engine):
    bat = engine.add(bee.Entity(500, 300)).add_child(bee.Entity(100, 0))
    wings, cry = (engine.audio.play(LONG, at=bat, loop=loop) for loop in (True, False))
    bat.destroy()
    engine.step()
    assert not wings.playing and cry.playing
    assert heard(cry) == approx((0.75, 0.4))


def test_a_menu_on_top_does_not_move_a_sound(engine):
    engine.scenes.switch(bee.Scene())
    engine.camera.x += 5000
    sound = engine.audio.play(LONG, at=(5400, 300))
    engine.scenes.push(bee.Scene(), overlay=True)
    engine.step()
    assert heard(sound) == approx((1, 0))


def test_a_sound_out_of_reach_gives_up_its_voice_first(engine):
    near, far = (engine.audio.play(LONG, at=(x, 300)) for x in (400, 9000))
    for _ in range(MAX_VOICES - 1):
        engine.audio.play(LONG)
    assert near.playing and not far.playing


@pytest.mark.parametrize(
    "settings", [{"at": "bat"}, {"at": (1, 2), "reach": 0}, {"reach": 10}, {"at": (1, None)}]
)
def test_a_bad_place_plays_nothing(engine, settings):
    with pytest.raises((TypeError, ValueError), match=r"at|reach"):
        engine.audio.play(LONG, **settings)
    assert engine.audio.played == []


def test_a_paused_group_holds_its_old_and_new_sounds_and_no_others(engine):
    audio, effects = engine.audio, engine.audio.group("effects")
    old, own, music = audio.play(LONG), audio.play(LONG), audio.play(LONG, group="music")
    own.pause()
    effects.pause()
    new = audio.play(LONG)
    old.resume()
    engine.step(70)
    assert audio.playing == (old, own, new) and not music.playing
    assert effects.paused and old.paused
    effects.resume()
    engine.step(70)
    assert audio.playing == (own,)


def test_pausing_all_sound_leaves_a_group_its_own_pause(engine):
    audio = engine.audio
    effect, music = audio.play(LONG), audio.play(LONG, group="music")
    audio.group("music").pause()
    audio.pause()
    engine.step(70)
    assert audio.playing == (effect, music)
    audio.resume()
    engine.step(70)
    assert audio.playing == (music,)


def test_a_group_reaches_a_sound_that_is_fading_out(engine):
    audio, voices = engine.audio, engine.audio._output._voices
    audio.play_music("win")
    audio.stop_music(fade=60)
    audio.group("music").pause()
    assert [voice.held for voice in voices.values()] == [True]
    audio.stop()
    assert not voices
    audio.play("win", loop=True).stop(fade=0.1)
    engine.step(10)
    assert not (voices or audio._fading)


def test_a_sound_is_heard_through_the_camera_that_shows_its_entity(engine):
    first, second = bee.Scene(), bee.Scene()
    engine.scenes.switch(first)
    carried, own = first.add(bee.Circle(5400, 300)), engine.add(bee.Circle(5400, 300))
    sounds = [engine.audio.play(LONG, at=each) for each in (carried, own)]
    first.remove(carried)
    engine.scenes.switch(second)
    second.add(carried)
    second.camera.x += 5000
    engine.scenes.push(bee.Scene(), overlay=True)
    engine.step()
    assert [heard(sound) for sound in sounds] == [approx((1, 0))] * 2


def test_a_loop_at_a_point_ends_with_its_scene(engine):
    engine.scenes.switch(bee.Scene())
    loop, once = (engine.audio.play(LONG, at=(400, 300), loop=loop) for loop in (True, False))
    engine.scenes.push(bee.Scene())
    engine.step()
    assert loop.playing
    engine.scenes.switch(bee.Scene())
    engine.step()
    assert (loop.playing, once.playing) == (False, True)
