"""Saving, tabs, links and the layout. Most need no game, so Python is kept from loading."""

import io
import json
import os
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bee_web.bundle import parse_config, zip_site
from bee_web.cli import main
from tests.e2e.playground.learner import EMPTY_GAME, arrive, link_to

FIXTURES = Path(__file__).parent / "fixtures"
NO_PYTHON = """{
    const fetchReally = fetch;
    window.fetch = (url) => url.startsWith("runtime/") ? new Promise(() => {}) : fetchReally(url);
}"""
FILL_DISK = """() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (record) {
        if (this.name !== "projects") throw new DOMException("full", "QuotaExceededError");
        return put.call(this, record);
    };
}"""
FREE_DISK = "() => { IDBObjectStore.prototype.put = put }"
# Asking for an older version than is there fails as a busy disk does: later, in the request.
REFUSE_DATABASE = """
IDBFactory.prototype.open.call(indexedDB, "newer", 2);
indexedDB.open = () => IDBFactory.prototype.open.call(indexedDB, "newer", 1);
"""


def start(opener, fragment="", script="", **options):
    learner = arrive(opener, fragment, NO_PYTHON + script, **options)
    learner.page.context.add_init_script(NO_PYTHON)
    learner.page.locator("#file-list li").first.wait_for()
    return learner


@pytest.fixture
def learner(open_game):
    """With some work of their own, saved."""
    learner = start(open_game)
    learner.write("# mine")
    learner.see("#saved", "Saved")
    return learner


def test_work_is_there_after_a_reload_and_on_the_next_visit(learner):
    learner.page.keyboard.type(", all mine")
    learner.see("#saved", "Saved")
    learner.page.reload()
    learner.see(".cm-content", "# mine, all mine")
    learner.new_tab(learner.url).see(".cm-content", "# mine, all mine")


def test_examples_and_links_become_projects_of_their_own_once_changed(learner):
    mine = learner.page.url
    learner.go("lesson=keys")
    learner.see("#lesson", "Take the controls")
    learner.go(link_to({"main.py": "# theirs"}, name="My+game"))
    learner.see(".cm-content", "# theirs")
    assert learner.projects() == ["My game"]
    learner.write("# theirs, changed")
    assert learner.projects() == ["My game", "My game"]
    learner.page.goto(mine)
    learner.see(".cm-content", "# mine")


def test_two_tabs_both_keep_their_work(learner):
    other = learner.new_tab(learner.page.url)
    other.see(".cm-content", "# mine")
    learner.write("# first tab")
    learner.see("#saved", "Saved")
    other.write("# second tab")
    other.see("#notices", "Another tab has changed this project")
    other.see("#saved", "Saved")
    for tab, text in ((learner, "# first tab"), (other, "# second tab")):
        tab.page.reload()
        tab.see(".cm-content", text)
        tab.see("#file-list", "bee.png")
    assert learner.projects() == ["My game", "My game (copy)"]


def test_a_shared_link_opens_in_another_profile(learner, open_game):
    learner.write("print('héllo 🐝')")
    learner.page.get_by_label("Project name").fill("Bees & <i>wasps")
    learner.press("Share")
    fragment = learner.page.get_by_label("Link").input_value().partition("#")[2]
    friend = start(open_game, fragment)
    friend.see(".cm-content", "print('héllo 🐝')")
    expect(friend.page.get_by_label("Project name")).to_have_value("Bees & <i>wasps")
    friend.open_file("bee.png")
    friend.see("#preview", "64 × 64 pixels")


def test_bad_links_say_why_and_lose_nothing(learner):
    mine = learner.page.url
    for fragment, reason in [
        (link_to({"main.py": "x"})[:-40], "damaged"),
        (link_to({"main.py": "x"}, version=2), "another version"),
        (link_to({"main.py": "x", "../up.py": "x"}), "cannot be a file's name"),
        (link_to({"other.py": "x"}), "needs a main.py"),
        (link_to({"main.py": bytes(51_000_000)}), "at most 50 MB"),
        ("share=1&zip=" + "A" * 500_000, "longer than the limit"),
        ("project=gone", "not in this browser"),
        ("example=platfromer", "platformer"),
    ]:
        learner.go(fragment)
        learner.see("#notices", reason)
        expect(learner.page).to_have_url(mine)
    learner.see(".cm-content", "# mine")


def test_a_project_too_big_for_a_link_travels_as_a_zip(learner):
    noise = {"name": "noise.bin", "mimeType": "a/b", "buffer": os.urandom(400_000)}
    learner.page.set_input_files("#picker", noise)
    learner.see("#notices", "Added noise.bin")
    learner.press("Share")
    learner.see("#notices", "a link holds 375 kB")
    archive = learner.download("Project folder")
    learner.page.set_input_files("#picker", {**noise, "name": "sent.zip", "buffer": archive})
    expect(learner.page.get_by_label("Project name")).to_have_value("sent")
    names = learner.page.locator(".file").all_inner_texts()
    assert names == ["main.py", "bee.png", "noise.bin", "pyproject.toml"]
    assert learner.projects() == ["My game", "sent"]


def test_games_of_one_name_are_downloaded_with_ids_of_their_own(learner):
    def settings():
        with zipfile.ZipFile(io.BytesIO(learner.download("Project folder"))) as archive:
            return parse_config(archive.read("my-game/pyproject.toml"), "")

    first = settings()
    assert settings() == first
    learner.go("new")
    learner.see(".cm-content", "import bee_web")
    learner.write("# another")
    learner.page.get_by_label("Project name").fill('My "game"')
    second = settings()
    assert (first.title, second.title) == ("My game", 'My "game"')
    learner.go("example=flappy")
    expect(learner.page.get_by_label("Project name")).to_have_value("Flappy Bee")
    learner.page.get_by_label("Project name").fill("My game")
    assert len({first.id, second.id, settings().id} - {""}) == 3


@pytest.mark.parametrize(
    ("settings", "is_kept"),
    [
        ("[tool.ruff]\r\nline-length = 100", False),
        ("\ufeff[[tool.uv.index]]\nname = 'x'\n [ tool.bee-web ] # Mine\r\nphysics = false", False),
        ("[tool.bee-web]\r\nexclude = [\r\n]\r\nid = 'mine'\r\n", True),
        ("[project]\nname = 'mine'\n[tool.bee-web]", True),
        ("[tool]\nbee-web = { id = 'mine' }", True),
    ],
)
def test_a_download_has_an_id_whatever_its_settings_hold(learner, settings, is_kept):
    learner.drop({"pyproject.toml": settings.encode()})
    learner.see("#notices", "Added pyproject.toml")
    with zipfile.ZipFile(io.BytesIO(learner.download("Project folder"))) as archive:
        given = parse_config(archive.read("my-game/pyproject.toml"), "").id
    assert given == "mine" if is_kept else given.startswith("playground-")


def test_a_zip_that_does_not_mark_its_names_as_utf_8_keeps_them(learner):
    archive = zip_site({"main.py": b"", "he__ros.txt": b""})
    learner.drop({"From a Mac.zip": archive.replace(b"he__ros", "he\u0301ros".encode())})
    expect(learner.page.locator(".file")).to_have_text(["main.py", "he\u0301ros.txt"])


def test_deleting_a_project_asks_first_and_takes_no_other_work_with_it(learner):
    learner.go("new")
    learner.see(".cm-content", "import bee_web")
    learner.page.get_by_label("Project name").fill("Doomed")
    learner.see("#saved", "Saved")
    other = learner.new_tab(learner.page.url)
    other.see(".cm-content", "import bee_web")
    learner.press("Projects")
    learner.press("Delete Doomed")
    learner.press("Keep it")
    expect(learner.page.locator(".projects b")).to_have_text(["Doomed", "My game"])
    learner.press("Delete Doomed")
    learner.press("Delete")
    expect(learner.page).to_have_url(f"{learner.url}#new")
    learner.page.keyboard.press("Escape")
    assert learner.projects() == ["My game"]
    other.write("# still at it")
    other.see("#notices", "Doomed (copy)")
    other.see("#saved", "Saved")
    other.page.reload()
    other.see(".cm-content", "# still at it")
    other.see("#file-list", "bee.png")
    learner.press("Projects")
    learner.page.get_by_role("link", name="My game").click()
    learner.see(".cm-content", "# mine")
    learner.see("#file-list", "bee.png")


def test_files_are_renamed_and_deleted_for_good(learner):
    learner.open_file("bee.png")
    learner.press("Rename bee.png")
    learner.page.get_by_label("File name").fill("MAIN.py")
    learner.press("OK")
    learner.see("dialog[open]", "already a file called")
    learner.page.get_by_label("File name").fill("art/queen.png")
    learner.press("OK")
    learner.see("#saved", "Saved")
    learner.page.reload()
    learner.open_file("art/queen.png")
    learner.press("Delete art/queen.png")
    learner.press("Delete")
    expect(learner.page.locator(".file")).to_have_text(["main.py"])
    learner.see("#saved", "Saved")
    learner.page.reload()
    expect(learner.page.locator(".file")).to_have_text(["main.py"])


def test_a_full_disk_is_told_and_the_work_is_held_until_there_is_room(learner):
    learner.page.evaluate(FILL_DISK)
    learner.write("# precious")
    learner.see("#notices", "could not save")
    learner.go("new")
    learner.press("Stay")
    learner.see(".cm-content", "# precious")
    learner.page.evaluate(FREE_DISK)
    learner.page.keyboard.press("Control+S")
    learner.see("#saved", "Saved")
    learner.page.reload()
    learner.see(".cm-content", "# precious")
    assert learner.projects() == ["My game"]


def test_a_games_saves_that_could_not_be_stored_are_tried_again(open_game):
    learner = arrive(open_game, "new")
    learner.see("#state", "Running")
    learner.run(EMPTY_GAME)
    learner.page.evaluate(FILL_DISK)
    learner.ask("game.saves.update(best=7)")
    learner.see("#saved", "Not saved")
    learner.page.evaluate(FREE_DISK)
    learner.page.keyboard.press("Control+S")
    learner.see("#saved", "Saved")
    learner.page.reload()
    learner.see(".cm-content", "game.run()")
    learner.run()
    assert learner.ask("dict(game.saves)") == {"best": 7}


def test_a_database_that_fails_to_open_once_is_tried_again(open_game):
    learner = start(open_game, "new", REFUSE_DATABASE)
    learner.write("# precious")
    learner.see("#notices", "could not save")
    learner.page.evaluate("delete indexedDB.open")
    learner.page.keyboard.press("Control+S")
    learner.see("#saved", "Saved")


def test_naming_a_project_that_has_not_arrived_stores_no_empty_one(open_game):
    learner = arrive(open_game, "new", NO_PYTHON.replace('"runtime/"', '""'))
    learner.page.get_by_label("Project name").fill("Too soon")
    assert learner.projects() == []


def test_a_download_of_python_that_breaks_off_is_named(open_game):
    breaking = """window.fetch = ((fetchReally) => async (url) => url.endsWith(".wasm")
        ? new Response(new ReadableStream({ pull: (stream) => stream.error(new TypeError()) }))
        : fetchReally(url))(fetch)"""
    arrive(open_game, "new", breaking).see("#log", ".wasm: the download broke off")


def test_a_version_1_link_and_stored_project_still_open(learner):
    learner.go((FIXTURES / "link-v1.txt").read_text().strip())
    learner.see(".cm-content", "A bee that you can fly")
    learner.see("#file-list", "bee.png")
    learner.page.evaluate(
        """async (stores) => {
            const opening = indexedDB.open("bee-web-playground");
            await new Promise((resolve) => opening.onsuccess = resolve);
            const transaction = opening.result.transaction(["projects", "files"], "readwrite");
            for (const record of stores.projects) transaction.objectStore("projects").put(record);
            for (const file of stores.files)
                transaction.objectStore("files").put({...file, bytes: new Uint8Array(file.bytes)});
            await new Promise((resolve) => transaction.oncomplete = resolve);
        }""",
        json.loads((FIXTURES / "projects-v1.json").read_text()),
    )
    learner.go("project=11-22")
    learner.see(".cm-content", "x = 1")
    learner.see("#lesson", "A moving square")
    learner.go("project=33-44")
    learner.see("#notices", "saved by another version")


def test_the_theme_follows_the_system_until_it_is_chosen(open_game):
    learner = start(open_game, color_scheme="dark")
    expect(learner.page.locator("html")).to_have_css("color-scheme", "dark")
    learner.press("Light or dark")
    learner.page.reload()
    expect(learner.page.locator("html")).to_have_attribute("data-theme", "light")


def test_the_keyboard_gets_out_of_the_editor_and_to_run(learner):
    for key in ("Escape", "Tab", "Tab"):
        learner.page.keyboard.press(key)
    expect(learner.page.get_by_role("button", name="Run", exact=True)).to_be_focused()


def test_nothing_sticks_out_of_a_small_screen(open_game):
    page = start(open_game, "lesson=game", touch=True).page
    for width, height in [(1024, 768), (768, 1024), (360, 740)]:
        page.set_viewport_size({"width": width, "height": height})
        for selector in ("#run", "#fullscreen", "#screen", "#editor", "#lesson", "#theme"):
            box = page.locator(selector).bounding_box()
            assert 0 <= box["x"] < box["x"] + box["width"] <= width, (selector, width)
            assert box["height"] >= 40, (selector, width)


def test_the_command_writes_a_static_site_with_all_that_its_page_names(tmp_path):
    assert main(["playground", "--out", str(tmp_path)]) == 0
    named = re.findall(r'"([\w/-]+\.[0-9a-f]{16}\.\w+)"', (tmp_path / "index.html").read_text())
    assert len(named) > 30
    assert [path for path in named if not (tmp_path / path).is_file()] == []
