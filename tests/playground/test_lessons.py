"""Each lesson does what its text says, before and after its tasks are done."""

import shutil

import pytest

from bee_web.playground.catalog import examples, lessons, starter

pytestmark = pytest.mark.cpython_only

LESSONS = {lesson.name: lesson for lesson in lessons()}


@pytest.fixture
def solved(load_game, tmp_path):
    """A lesson with the answers of its "Show me" typed in."""

    def solve(name, tasks=None):
        folder = shutil.copytree(LESSONS[name].folder, tmp_path / name)
        lines = (folder / "main.py").read_text().splitlines()
        for task in tasks or LESSONS[name].lesson["tasks"]:
            landmark = task.get("after") or task["instead_of"]
            assert lines.count(landmark) == 1
            at = lines.index(landmark)
            lines[at + ("after" in task) : at + 1] = task["code"].splitlines()
        (folder / "main.py").write_text("\n".join(lines))
        return load_game(folder)

    return solve


def play(game):
    game.tap("enter")
    game.hold("right", "space", seconds=0.5)
    game.click((300, 200))
    game.run_for(1)
    assert game.drawn()


@pytest.mark.parametrize("template", [starter(), *lessons()], ids=lambda each: each.name)
def test_it_runs_as_given(load_game, template):
    play(load_game(template.folder))


@pytest.mark.parametrize(
    ("name", "number"),
    [(name, n) for name, each in LESSONS.items() for n in range(len(each.lesson["tasks"]))],
)
def test_each_answer_runs_without_the_others(solved, name, number):
    play(solved(name, [LESSONS[name].lesson["tasks"][number]]))


def test_the_square_moves(solved):
    game = solved("square")
    game.run_for(1)
    assert game.main.square.position == pytest.approx((200, 170))


def test_the_ball_is_steered_and_stays_on_the_screen(solved, capsys):
    game = solved("keys")
    game.hold("right", seconds=3)
    game.hold("up", seconds=0.5)
    game.tap("space")
    assert game.find("Ball").position == pytest.approx((600, 120), abs=5)
    assert "The ball is at 600" in capsys.readouterr().out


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


def test_every_card_has_words_and_a_picture():
    thumbnails = starter().folder.parents[2] / "static/playground/thumbnails"
    for template in (*lessons(), *examples()):
        assert template.blurb, template.name
        assert (thumbnails / f"{template.folder.name}.png").is_file(), template.name
