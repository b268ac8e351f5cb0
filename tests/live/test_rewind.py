import json
import sys
from types import SimpleNamespace

import pytest

from bee_web.host.headless import HeadlessHost
from bee_web.live.speakers import HeldOutput
from bee_web.recording import parse_recording

GAME = """
import random


class Hero(bee.Entity):
    def update(self, dt):
        self.x += game.input.axis("left", "right") * 1
        self.y += random.random()


def bloom():
    flowers.append(1)


game = bee.Engine(100, 100)
hero, flowers = game.add(Hero()), []
game.after(0.5, bloom)
print("set up")
"""


@pytest.fixture
def game(desk):
    desk.open(GAME).key("ArrowRight")
    desk.step(10)
    return desk


def test_the_past_comes_back_quietly_with_the_code_and_commands_of_its_time(game, capsys):
    game.edit("* 1", "* 2")
    game.step(5)
    game.timeline.evaluate("hero.x += 100")
    game.step(5)
    then = game.main.hero.position
    game.edit("* 2", "* 3")
    game.step(20)
    capsys.readouterr()
    game.rewind(20)
    assert then.x == 130 and game.main.hero.position == then
    assert game.status["divergedAt"] is None
    assert capsys.readouterr().out == ""


def test_playing_on_has_the_newest_code_and_no_keys_held(game):
    game.edit("* 1", "* 5")
    game.rewind(4)
    game.timeline.evaluate("hero.x += 100")
    assert game.status["length"] == 10
    assert game.timeline.play_on({}) == ""
    game.step()
    game.key("ArrowRight")
    game.step()
    assert (game.main.hero.x, game.status["length"]) == (109, 6)
    game.rewind(6)
    assert (game.main.hero.x, game.status["divergedAt"]) == (109, None)


def test_new_set_up_code_gets_the_same_input(game):
    assert game.edit("Hero())", "Hero(x=50))")
    game.timeline.keep_only_input(True)
    game.rewind(10)
    assert (game.main.hero.x, game.status["divergedAt"]) == (60, None)


def test_a_replay_that_differs_in_any_of_many_entities_is_noticed(desk, monkeypatch):
    monkeypatch.setattr(sys, "outside", 1, raising=False)
    desk.open("""
        import sys
        game = bee.Engine()
        things = [game.add(bee.Entity()) for _ in range(300)]
        game.after(0.2, lambda: setattr(things[170], "x", sys.outside))
    """).step(40)
    desk.rewind(33)
    assert desk.status["divergedAt"] is None
    sys.outside = 2
    desk.rewind(33)
    assert 12 <= desk.status["divergedAt"] <= 33


def test_a_property_that_raises_does_not_stop_the_game(desk):
    desk.open(GAME + "Hero.text = property(lambda self: 1 / 0)").step(3)
    assert desk.status["length"] == 3


def test_a_draw_hook_that_uses_random_repeats_when_every_frame_is_drawn(desk):
    desk.open(GAME + "hero.draw = lambda ctx: random.random()").step(10)
    desk.timeline.evaluate("hero.x")
    desk.step(10)
    desk.rewind(20)
    assert desk.status["divergedAt"]
    desk.rewind(20, draws_every_frame=True)
    assert desk.status["divergedAt"] is None


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import time\ntime.time()", "main.py, line 3, calls time.time()"),
        ("from datetime import datetime as d\nd.now()", "calls datetime.datetime.now()"),
        ("def f():\n    from js import window", "line 3, reaches into the page"),
    ],
)
def test_a_known_cause_of_difference_is_named(desk, code, words):
    assert words in desk.open(f"{code}\ngame = bee.Engine()").timeline.obstacle()


def test_a_mended_update_goes_on_and_its_failure_is_part_of_the_past(game):
    game.edit("random.random()", "randm.random()")
    with pytest.raises(NameError):
        game.step()
    assert game.edit("randm", "random") == ""
    assert game.timeline.recover()
    game.step(4)
    game.rewind(15)
    assert (game.main.hero.x, game.status["divergedAt"]) == (15, None)


def test_a_mended_timer_gets_its_turn_again(game):
    game.edit("flowers.append", "flowers.add")
    with pytest.raises(AttributeError):
        game.step(60)
    position = game.status["position"]
    assert game.edit("flowers.add", "flowers.append") == ""
    assert not game.timeline.recover()
    game.rewind(position)
    assert (game.main.flowers, game.main.hero.x, game.status["divergedAt"]) == ([1], position, None)


def test_a_deferred_file_arrives_in_the_same_frame_again(desk):
    desk.open(
        """
        game = bee.Engine()
        async def load():
            global text, frame
            await game.assets.load("b.txt")
            text, frame = game.assets.read_text("b.txt"), game.frame
        game.start(load())
        """,
        b_txt="late",
        pyproject_toml="[tool.bee-web]\ndeferred = ['b.txt']",
    ).step(9)
    frame = desk.main.frame
    desk.start(quiet=True)
    desk.timeline.run._fetch("b.txt")  # As the page does, before any frame.
    desk.host.poll_events()
    desk.timeline.aim(9)
    desk.step(9)
    assert (desk.main.text, desk.main.frame, desk.status["divergedAt"]) == ("late", frame, None)


def test_breakpoint_pauses_with_its_variables_at_the_prompt_but_not_in_a_replay(game, capsys):
    game.edit("        self.y +=", "        step = 7; breakpoint(); step = 8\n        self.y +=")
    game.step()
    game.timeline.evaluate("step, self.x")
    assert capsys.readouterr().out.endswith("(7, 11.0)\n")
    game.rewind(11)
    assert game.pauses == [("main.py", 9)]


def test_breakpoint_is_pdb_where_there_is_a_terminal(game, capsys):
    game.read_line = iter(["p self.x * 3\n", "self.x = 500\n", ""]).__next__
    game.edit("        self.y +=", "        breakpoint()\n        self.y +=")
    game.step()
    assert "(Pdb) 33.0" in capsys.readouterr().out
    assert game.main.hero.x == 500


def test_only_music_and_loops_are_heard_after_a_replay():
    class Speaker:
        def __getattr__(self, method):
            return lambda *arguments: heard.append((method, *arguments))

    held, heard = HeldOutput(), []
    for voice, loop in ((1, False), (2, True), (3, True)):
        held.start(voice, "file", "a.ogg", "effects", loop)
        held.fade(voice, 0.5, 3)
    held.stop(3, 1)
    assert held.hand_over(Speaker(), [1, 2, 3]) == [1, 3]
    assert heard == [("start", 2, "file", "a.ogg", "effects", True), ("fade", 2, 0.5, 0)]


def test_a_replay_asks_no_server_again_and_ends_what_was_open(desk, monkeypatch):
    sent = []
    bridge = SimpleNamespace(run=sent.append)
    monkeypatch.setattr(HeadlessHost, "bridge", lambda _, name: bridge if name == "web" else None)
    desk.open("""
        game, log = bee.Engine(), []
        async def talk():
            log.append((await bee.fetch("/scores")).status)
            try:
                await bee.fetch("/more")
            except bee.ConnectionFailed:
                log.append("failed")
        game.start(talk())
    """).step()
    desk.host.post({"type": "web", "id": 1, "kind": "response", "status": 201})
    desk.step(4)
    sent.clear()
    desk.rewind(5)
    desk.step(3)
    assert desk.main.log == [201, "failed"]
    assert not [order for order in sent if "fetch" in order]


def test_a_password_is_replayed_but_never_written_out(desk):
    desk.open("game = bee.Engine()\nfield = game.add(bee.TextInput(password=True))\nfield.focus()")
    desk.step()
    desk.host.post({"type": "ui", "action": "text", "text": "hunter2"})
    desk.step(2)
    desk.rewind(3)
    assert desk.main.field.text == "hunter2"
    assert "hunter2" not in desk.timeline.test_files()


@pytest.mark.cpython_only
def test_a_saved_test_passes_until_the_game_changes(game, load_game):
    game.step(30)
    game.rewind(25)
    made = json.loads(game.timeline.test_files())
    game.close()
    assert len(parse_recording(made["recording"].encode(), "it").frames) == 25
    (game.folder / "test_it.json").write_text(made["recording"])
    test = {"__file__": "test_it.py"}
    exec(made["test"], test)

    def load(recording):
        return load_game(game.folder, recording=game.folder / recording)

    test["test_the_recorded_game"](load)
    (game.folder / "main.py").write_bytes(game.files["main.py"].replace(b"* 1", b"* 2"))
    with pytest.raises(AssertionError):
        test["test_the_recorded_game"](load)


@pytest.mark.cpython_only
def test_a_saved_test_expects_markup_as_it_reads(desk, load_game):
    desk.open("""
        game = bee.Engine()
        game.add(bee.Text("[b]Score[/b] 3", markup=True))
        game.add(bee.Label("[wave]Go[/wave]!", 0, 50, markup=True))
    """).step()
    made = json.loads(desk.timeline.test_files())
    desk.close()
    checks = [line.strip() for line in made["test"].splitlines() if "texts()" in line]
    assert checks == ["assert 'Score 3' in game.texts()", "assert 'Go!' in game.texts()"]
    game = load_game(desk.folder)
    game.step()
    exec("\n".join(checks), {"game": game})


@pytest.mark.parametrize("write", ["hero.x = sys.outside", "flock.x[0] = sys.outside"])
def test_a_replay_with_a_swarm_is_compared_too(desk, monkeypatch, write):
    monkeypatch.setattr(sys, "outside", 1, raising=False)
    desk.open(f"""
        import sys
        game = bee.Engine()
        hero, flock = game.add(bee.Entity()), game.add(bee.Swarm(bee.Surface(4, 4)))
        flock.spawn(x=1, y=2, vy=60)
        {write}
    """).step(5)
    desk.rewind(5)
    assert desk.status["divergedAt"] is None
    sys.outside = 2
    desk.rewind(5)
    assert desk.status["divergedAt"] == 1
