"""Each lesson does what its text says, before and after its tasks are done."""

import re
import shutil
import sys

import pytest

from bee_web.playground.catalog import examples, lessons, starter
from bee_web.testing import open_headless
from bee_web.testing.playground import outcome_of
from tests.playground.answers import answered

pytestmark = pytest.mark.cpython_only

LESSONS = {lesson.name: lesson for lesson in lessons()}
TASKS = [(name, n) for name, each in LESSONS.items() for n in range(len(each.lesson["tasks"]))]


def with_answers(name, tasks, folder):
    """A copy of a lesson, with the answers of some tasks typed in."""
    shutil.copytree(LESSONS[name].folder, folder)
    for task in tasks:
        path = folder / task.get("file", "main.py")
        path.write_text(answered(path.read_text(), task))
    return folder


@pytest.fixture
def solved(load_game, tmp_path):
    return lambda name: load_game(
        with_answers(name, LESSONS[name].lesson["tasks"], tmp_path / name)
    )


def first_failure(folder, task):
    for check in task["checks"]:
        with open_headless(folder) as game:
            if report := outcome_of(game, "checks.py", check):
                return report
    return None


def play(game):
    game.tap("enter")
    game.hold("right", "space", seconds=0.5)
    game.click((300, 200))
    game.run_for(1)
    assert game.drawn()


@pytest.mark.parametrize("template", [starter(), *lessons()], ids=lambda each: each.name)
def test_it_runs_as_given(load_game, template):
    play(load_game(template.folder))


@pytest.mark.parametrize(("name", "number"), TASKS)
def test_a_check_passes_with_its_answer_and_says_why_not_without(name, number, tmp_path):
    tasks = LESSONS[name].lesson["tasks"]
    task, others = tasks[number], tasks[:number] + tasks[number + 1 :]
    assert first_failure(with_answers(name, [task], tmp_path / "alone"), task) is None
    assert first_failure(with_answers(name, tasks, tmp_path / "all"), task) is None
    report = first_failure(with_answers(name, others, tmp_path / "others"), task)
    assert (report["type"], report["file"]) == ("AssertionError", "checks.py")
    assert report["message"]


@pytest.mark.parametrize(("name", "number"), TASKS)
def test_an_answer_needs_no_name_that_the_learner_has_not_been_given(name, number):
    lesson = LESSONS[name]
    task = lesson.lesson["tasks"][number]
    in_sight = [lesson.lesson["text"], task["text"]]
    in_sight += [text.decode() for path, text in lesson.files().items() if path.endswith(".py")]
    code = re.sub(r'"[^"]*"', "", task["code"])
    needed = set(re.findall(r"\.([A-Za-z]\w*)|(\w+)[=(]", code))
    given = set(re.findall(r"\w+", " ".join(in_sight)))
    assert {"".join(each) for each in needed} - given == set()


def test_a_test_that_cannot_fail_is_not_accepted(tmp_path):
    task = LESSONS["test"].lesson["tasks"][0]
    idle = task | {"code": "def test_left_flies_left(game):\n    assert True"}
    report = first_failure(with_answers("test", [idle], tmp_path / "idle"), task)
    assert "cannot fly left" in report["message"]


def test_a_project_gets_a_lessons_test_but_not_its_checks():
    assert set(LESSONS["test"].files()) == {"main.py", "bee.png", "test_game.py"}


def test_the_square_moves(solved):
    game = solved("square")
    game.run_for(1)
    assert game.main.square.position == pytest.approx((200, 170))


def test_the_ball_is_steered_and_stays_on_the_screen(solved, capsys):
    game = solved("keys")
    game.hold("right", "down", seconds=3)
    game.tap("space")
    assert (game.find("Ball").right, game.find("Ball").bottom) == (640, 480)
    assert "The ball is at" in capsys.readouterr().out


def test_the_bee_follows_the_pointer(solved):
    game = solved("pictures")
    game.point_at((100, 100))
    game.run_for(3)
    assert game.main.player.position == pytest.approx((100, 100), abs=1)
    assert game.main.player.flip_x


def test_six_flowers_win(solved):
    game = solved("collecting")
    for _ in range(6):
        game.step(2)
        game.find("Collector").position = game.find(tag="flower").position
        game.step(2)
    assert game.texts() == ["You win!"]
    assert len(game.find_all(tag="flower")) == 6


def test_the_first_platform_is_in_reach_and_a_fall_is_not_the_end(solved):
    game = solved("jumping")
    player = game.main.player
    game.run_until(lambda: player.is_grounded)
    game.hold("right", "space", seconds=0.7)
    game.run_until(lambda: player.is_grounded)
    assert player.bottom == pytest.approx(310)
    player.position = (-200, 0)
    game.step()
    game.run_until(lambda: player.is_grounded)
    assert player.x == 100


def test_flowers_sprout_are_clicked_and_wilt(solved):
    game = solved("timers")
    game.run_for(1.3)
    first = game.find("Flower")
    game.click(first)
    assert first.destroyed
    game.run_for(0.5)
    second = game.find("Flower")
    game.run_until(lambda: second.destroyed, within=3.1)


def test_a_click_sets_off_a_firework(load_game):
    game = load_game(LESSONS["effects"].folder)
    game.run_for(2)
    assert not game.find_all("Particles")
    game.click((100, 120), touch=True)
    assert game.find("Particles").position == (100, 120)
    assert game.engine.audio.played == ["explosion", "explosion"]


def test_the_whole_game_is_played_lost_and_remembered(solved):
    game = solved("game")
    game.step()
    game.click(game.find("Button"))
    for tag in ("flower", "rain"):
        falling = game.run_until(lambda tag=tag: game.find_all(tag=tag))[0]
        falling.position = game.find("Dodger").position
        game.step(2)
    assert {"You picked 1", "Best: 1"} <= set(game.texts())


def test_the_bee_walks_through_the_new_door_to_a_flower(solved):
    game = solved("map")
    game.find("Walker").position = (180, 180)
    game.hold("right", seconds=0.9)
    game.hold("up", seconds=0.2)
    game.hold("right", seconds=0.5)
    assert game.played == ["coin"]


def test_the_street_light_is_blocked_by_a_block(solved):
    game = solved("light")
    game.step()
    street_light = game.find("Light", shadows=True)
    assert street_light.reaches((210, 150)) and not street_light.reaches((130, 150))


def test_every_card_has_words_and_a_picture():
    thumbnails = starter().folder.parents[2] / "static/playground/thumbnails"
    for template in (*lessons(), *examples()):
        assert template.blurb, template.name
        assert (thumbnails / f"{template.folder.name}.png").is_file(), template.name


def test_a_test_that_imports_pytest_is_told_where_it_can_run(tmp_path, monkeypatch):
    (tmp_path / "main.py").write_text("import bee_web as bee\nbee.Engine().run()")
    (tmp_path / "test_it.py").write_text("\nimport pytest")
    with open_headless(tmp_path) as game, monkeypatch.context() as patch:
        patch.setitem(sys.modules, "pytest", None)
        report = outcome_of(game, "test_it.py", "test_it")
    assert "download the project's folder" in report["message"] and report["line"] == 2
