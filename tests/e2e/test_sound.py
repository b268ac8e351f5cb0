"""Listens to what reaches the speakers."""

from pathlib import Path

import pytest

from bee_web.audio.tones import BUILT_IN

SOUNDS = Path(__file__).parents[1] / "audio" / "sounds"
FILES = {name: SOUNDS / name for name in ("500.wav", "1000.ogg", "1500.mp3")}
SOURCE = """
    import bee_web as bee
    game = bee.Engine(200, 100)
    audio, errors = game.audio, []
    audio.on_error = lambda error: errors.append(str(error))
    game.run()
"""
MICROPHONE = """
    const connect = AudioNode.prototype.connect;
    let ears = [];
    AudioNode.prototype.connect = function (target, ...rest) {
      if (target === this.context.destination && this.context instanceof AudioContext) {
        window.speakers = this.context;
        const splitter = connect.call(this, new ChannelSplitterNode(speakers));
        ears = [0, 1].map((side) => connect.call(
          splitter, new AnalyserNode(speakers, { smoothingTimeConstant: 0 }), side));
      }
      return connect.call(this, target, ...rest);
    };
    window.listen = () => {
      const [samples, spectrum] = [new Float32Array(2048), new Float32Array(1024)];
      const [left = 0, right = 0] = ears.map((ear) => {
        ear.getFloatTimeDomainData(samples);
        return Math.max(...samples.map(Math.abs));
      });
      ears[0]?.getFloatFrequencyData(spectrum);
      const hertz = spectrum.indexOf(Math.max(...spectrum)) * window.speakers?.sampleRate / 2048;
      return { left, right, hertz };
    };
    window.near = (value, wanted, slack) => Math.abs(value - wanted) < slack;
"""
HOLD_DECODING = """(late) => {
    const { start } = AudioBufferSourceNode.prototype;
    const { decodeAudioData } = BaseAudioContext.prototype;
    const held = new Promise((resolve) => (window.finishDecoding = resolve));
    window.loops = 0;
    AudioBufferSourceNode.prototype.start = function (...rest) {
      AudioBufferSourceNode.prototype.start = start;
      window.loops += this.loop;
      start.apply(this, rest);
    };
    if (!late) return;
    BaseAudioContext.prototype.decodeAudioData = function (bytes) {
      BaseAudioContext.prototype.decodeAudioData = decodeAudioData;
      return held.then(() => this.decodeAudioData(bytes));
    };
}"""
COUNT_DECODING = """() => {
    const { decodeAudioData } = BaseAudioContext.prototype;
    window.decoded = 0;
    BaseAudioContext.prototype.decodeAudioData = function (bytes) {
      return decodeAudioData.call(this, bytes).finally(() => (window.decoded += 1));
    };
}"""


def hear(game, condition):
    script = f"() => {{ const {{ left, right, hertz }} = listen(); return {condition}; }}"
    game.page.wait_for_function(script, polling=5, timeout=30_000)


@pytest.fixture(scope="module")
def shared(open_shared_game):
    files = FILES | {"broken.mp3": "<html>", "gone.ogg": "gone"}
    files |= dict.fromkeys(("early.wav", "late.wav"), FILES["500.wav"])
    game = open_shared_game(SOURCE, files, init_script=MICROPHONE)
    game.canvas.click()
    return game


@pytest.fixture
def game(shared):
    yield shared
    shared.evaluate("audio.stop(); errors.clear()")
    hear(shared, "left + right === 0")


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("call", ["play", "play_music"])
def test_each_format_is_decoded_and_streamed(game, name, call):
    game.evaluate(f"audio.{call}({name!r}, loop=True)")
    hear(game, f"near(hertz, {Path(name).stem}, 25) && near(left, 0.5, 0.08) && left === right")


@pytest.mark.parametrize("late", [False, True])
def test_a_short_music_loop_comes_to_repeat_with_no_gap(game, late):
    """Only a decoded sound is gapless. If that comes late, the stream plays until it ends."""
    game.page.evaluate(HOLD_DECODING, late)
    game.evaluate(f"music = audio.play_music('{'late' if late else '500'}.wav')")
    hear(game, "near(hertz, 500, 25) && near(left, 0.5, 0.08)")
    if late:
        assert game.page.evaluate("loops") == 0
        game.page.evaluate("finishDecoding()")
    hear(game, "loops === 1 && near(hertz, 500, 25) && near(left, 0.5, 0.08)")
    game.evaluate("music.pause()")
    hear(game, "left === 0")
    game.evaluate("music.pitch = 2; music.resume()")
    hear(game, "near(hertz, 1000, 25) && near(left, 0.5, 0.08)")
    assert game.evaluate("music.playing")


@pytest.mark.parametrize("fader", ["sound", "sound.group"])
def test_a_fade_passes_through_the_volumes_between(game, fader):
    game.evaluate("sound = audio.play('500.wav', loop=True)")
    hear(game, "near(left, 0.5, 0.03)")
    game.evaluate(f"{fader}.fade_to(0, 15)")
    hear(game, "left > 0.1 && left < 0.49")
    hear(game, "left > 0.1 && left < 0.47")
    game.evaluate(f"{fader}.volume = 1")


def test_a_preloaded_effect_is_decoded_once_and_before_it_plays(game):
    game.page.evaluate(COUNT_DECODING)
    game.evaluate("audio.preload('early.wav')")
    game.page.wait_for_function("decoded === 1")
    game.evaluate("audio.play('early.wav', loop=True)")
    hear(game, "near(hertz, 500, 25) && near(left, 0.5, 0.08)")
    assert game.page.evaluate("decoded") == 1


def test_sounds_end_unless_they_loop(game):
    game.evaluate("music = audio.play_music('1000.ogg'); hum = audio.play('500.wav', loop=True)")
    for _ in range(2):
        game.evaluate("once = audio.play('1500.mp3', volume=0)")
        game.wait_for("not once.playing")
    assert game.evaluate("audio.playing == (music, hum)")
    game.evaluate("hum.stop()")
    hear(game, "near(hertz, 1000, 25) && near(left, 0.5, 0.08)")
    game.evaluate("audio.play_music('500.wav', loop=False)")
    game.wait_for("audio.music is None and not errors")


@pytest.mark.parametrize("call", ["play", "play_music"])
def test_pitch_pan_pause_and_every_volume(game, call):
    game.evaluate(f"sound = audio.{call}('500.wav', loop=True, volume=0.8); sound.pitch = 2")
    hear(game, "near(hertz, 1000, 25) && near(left, 0.4, 0.03)")
    game.evaluate("sound.group.volume = audio.volume = 0.5")
    hear(game, "near(left, 0.1, 0.01)")
    game.evaluate("sound.group.volume = audio.volume = 1; sound.pan = -1")
    hear(game, "left > 0.3 && right < 0.001")
    for off, on in (
        ("audio.muted = True", "audio.muted = False"),
        ("sound.pause()", "sound.resume()"),
    ):
        game.evaluate(off)
        hear(game, "left === 0")
        game.evaluate(on)
        hear(game, "left > 0.3")


def test_fades_pass_through_the_volumes_between(game):
    game.evaluate("sound = audio.play('500.wav', loop=True, fade_in=60)")
    hear(game, "left > 0.002 && left < 0.2")
    game.evaluate("sound.volume = 1")
    hear(game, "left > 0.49")
    game.evaluate("sound.stop(fade=3)")
    hear(game, "left < 0.4 && left > 0.05")


def test_every_built_in_sound_is_heard(game):
    for name in BUILT_IN:
        game.evaluate(f"audio.play({name!r}, loop=True)")
        hear(game, "left > 0.05 && left < 1")
        game.evaluate("audio.stop()")
        hear(game, "left === 0")
    game.evaluate("audio.play(bee.Tone(750, 5, wave='sine'))")
    hear(game, "near(hertz, 750, 25)")


@pytest.mark.parametrize("call", ["play", "play_music"])
def test_broken_and_missing_files_are_named(game, call):
    game.page.route("**/gone*", lambda route: route.fulfill(status=404))
    game.evaluate(f"audio.{call}('broken.mp3')")
    game.wait_for("errors")
    game.evaluate(f"audio.{call}('gone.ogg')")
    game.wait_for("len(errors) == 2 and not audio.playing")
    broken, gone = game.evaluate("tuple(errors)")
    assert "'broken.mp3': it is damaged" in broken
    assert "'gone.ogg': the server answered 404" in gone
    assert all("404" in error for error in game.take_errors())


def test_sound_comes_back_after_an_interruption_and_rests_with_the_loop(game):
    game.evaluate("audio.play_music('500.wav')")
    hear(game, "left > 0.4")
    game.page.evaluate("speakers.suspend()")
    game.page.keyboard.press("a")
    hear(game, "speakers.state === 'running'")
    game.pause()
    hear(game, "speakers.state === 'suspended'")
    game.resume()
    hear(game, "speakers.state === 'running' && left > 0.4")


def test_start_up_does_not_wait_and_music_begins_at_the_first_gesture(open_game):
    source = """
        import bee_web as bee
        game = bee.Engine(200, 100)
        game.audio.play_music("1000.ogg")
        effect = game.audio.play(bee.Tone(300, 60))

        async def report():
            await bee.wait_until(lambda: not effect.playing)
            print("dropped")

        game.start(report())
        game.run()
    """
    # Playwright's evaluate counts as a gesture, so the page is only heard through its console.
    game = open_game(source, FILES, init_script=MICROPHONE, wait=False)
    if "dropped" not in game.console:
        game.page.wait_for_event("console", lambda message: message.text == "dropped")
    assert not [request for request in game.server.requests if "1500" in str(request)]
    game.page.mouse.click(400, 300)
    hear(game, "near(hertz, 1000, 25) && near(left, 0.5, 0.08)")
    game.call("stop")
    hear(game, "speakers.state === 'closed'")


def test_a_sound_with_a_place_follows_it_and_pauses_with_its_group(game):
    game.evaluate("bat = game.add(bee.Entity(100, 50)); audio.play('500.wav', loop=True, at=bat)")
    hear(game, "near(left, 0.5, 0.08) && left === right")
    game.evaluate("bat.y = 150")
    hear(game, "near(left, 0.25, 0.04) && near(right, 0.25, 0.04)")
    game.evaluate("bat.position = (0, 50)")
    hear(game, "right > 0.02 && left > 4 * right")
    game.evaluate("audio.group('effects').pause()")
    hear(game, "left + right === 0")
    game.evaluate("bat.x = 200; audio.group('effects').resume()")
    hear(game, "left > 0.02 && right > 4 * left")
