"""Opening examples and lessons, and taking a project away."""

import io
import json
import zipfile

from playwright.sync_api import expect

from bee_web.cli import site_of
from bee_web.playground.catalog import examples, lessons
from tests.e2e.game_page import GamePage


def test_every_example_opens_from_the_gallery_and_runs(learner):
    for example in examples():
        learner.press("Examples")
        learner.page.locator(f".card[href='#example={example.name}']").click()
        expect(learner.page.get_by_label("Project name")).to_have_value(example.title)
        learner.see("#state", "Running")
        assert learner.ask("__doc__.split()[0]") == example.blurb.split()[0]


def test_a_lesson_keeps_its_work_and_leads_to_the_next(learner):
    learner.press("Lessons")
    learner.page.get_by_role("link", name=lessons()[0].title).click()
    learner.see("#lesson", "Lesson 1 of")
    learner.write("# my answer")
    learner.page.get_by_role("link", name="Next lesson").click()
    learner.see(".cm-content", lessons()[1].blurb)
    learner.page.get_by_role("link", name="Back").click()
    learner.see(".cm-content", "# my answer")
    learner.page.get_by_role("link", name="Start this lesson again").click()
    learner.see(".cm-content", lessons()[0].blurb)
    assert lessons()[0].title in learner.projects()


def test_the_downloads_are_the_folder_and_what_bee_web_build_makes_of_it(
    learner, tmp_path, open_game
):
    learner.page.get_by_label("Project name").fill("Honey Hunt!")
    zipfile.ZipFile(io.BytesIO(learner.download("Project folder"))).extractall(tmp_path)
    with zipfile.ZipFile(io.BytesIO(learner.download("Game for the web"))) as archive:
        exported = {name: archive.read(name) for name in archive.namelist()}
    built = site_of(tmp_path / "honey-hunt")
    assert [name for name in {*built, *exported} if built.get(name) != exported.get(name)] == []
    game = open_game.page(GamePage)
    game.page.goto(open_game.serve(exported).url)
    game.wait_until_ready()
    assert game.evaluate("game.find(Player).name") == "player"


def test_an_export_says_what_it_leaves_out_and_stops_if_the_game_needs_that(learner):
    settings = b"[tool]\nbee-web = { title = 'Inline' }"
    learner.drop({"test_level.py": b"", "secrets.json": b"{}", "pyproject.toml": settings})
    learner.see("#notices", "Added 3 files")
    learner.press("Download")
    with learner.page.expect_download() as started:
        learner.page.get_by_role("button", name="Game for the web").click()
    learner.see("dialog[open]", "secrets.json")
    with zipfile.ZipFile(started.value.path()) as archive:
        assert json.loads(archive.read("game.json"))["id"].startswith("playground-")
    learner.page.keyboard.press("Escape")
    learner.open_file("main.py")
    learner.write("import test_level")
    learner.press("Download")
    learner.page.get_by_role("button", name="Game for the web").click()
    learner.see("dialog[open] .problem", "test_level.py")
