"""Saving, tabs, links and the layout. Most need no game, so Python is kept from loading."""

import json
import os
import re
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bee_web.cli import main
from tests.e2e.playground.learner import EMPTY_GAME, NO_PYTHON, arrive, link_to, start

FIXTURES = Path(__file__).parent / "fixtures"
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
# As Firefox does, which leaves the promise open until its user answers.
ANSWER_PERSIST = """
navigator.storage.persist = () => new Promise((resolve) => { window.answer = resolve });
"""
COUNT_FILES = """async () => {
    const result = (request) => new Promise((resolve) => {
        request.onsuccess = () => resolve(request.result);
    });
    const database = await result(indexedDB.open("bee-web-playground"));
    return result(database.transaction("files").objectStore("files").count());
}"""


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


def test_a_tab_with_no_changes_of_its_own_follows_another(learner):
    other = learner.new_tab(learner.page.url)
    other.open_file("bee.png")
    learner.rename("Ours")
    learner.open_file("bee.png")
    learner.press("Delete bee.png")
    learner.press("Delete")
    learner.see_files("main.py")
    learner.write("# first tab")
    other.see(".cm-content", "# first tab")
    other.see_files("main.py")
    other.see_name("Ours")
    other.write("# second tab")
    learner.see(".cm-content", "# second tab")

    # A tab that is frozen in the background hears nothing, and catches up when it is shown.
    learner.page.evaluate("() => { BroadcastChannel.prototype.postMessage = () => {} }")
    learner.write("# unheard")
    learner.see("#saved", "Saved")
    other.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    other.see(".cm-content", "# unheard")
    other.write("# and on")
    learner.see(".cm-content", "# and on")
    assert learner.projects() == ["Ours"]


def test_two_tabs_with_changes_of_their_own_both_keep_them(learner):
    other = learner.new_tab(learner.page.url)
    other.see(".cm-content", "# mine")
    other.page.evaluate(FILL_DISK)
    other.write("# second tab")
    other.see("#saved", "Not saved")
    learner.write("# first tab")
    learner.see("#saved", "Saved")
    other.page.evaluate(FREE_DISK)
    other.page.keyboard.press("Control+S")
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
    learner.upload("noise.bin", os.urandom(400_000))
    learner.see("#notices", "Added noise.bin")
    learner.press("Share")
    learner.see("#notices", "a link holds 375 kB")
    learner.upload("sent.zip", learner.download("Project folder"))
    learner.see_files("main.py", "bee.png", "noise.bin", "pyproject.toml")
    assert learner.projects() == ["My game", "My game"]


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
    learner.see(".deleted-projects", "Doomed")
    learner.page.keyboard.press("Escape")
    assert learner.projects() == ["My game"]
    other.see("#saved", "Deleted")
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


def test_a_deleted_project_can_be_restored_for_thirty_days(learner):
    def delete(name):
        learner.press("Projects")
        learner.press(f"Delete {name}")
        learner.press("Delete")
        learner.see(".deleted-projects", name)

    def come_back_after(days):
        learner.page.clock.set_fixed_time(datetime.now() + timedelta(days=days))
        learner.page.reload()
        learner.see("#file-list", "main.py")

    mine = learner.page.url.partition("#")[2]
    delete("My game")
    come_back_after(days=29)
    learner.go(mine)
    learner.see("#notices", "You can restore it")
    learner.press("Projects")
    learner.press("Restore My game")
    learner.page.get_by_role("link", name="My game").click()
    learner.see(".cm-content", "# mine")
    learner.see_files("main.py", "bee.png")

    delete("My game")
    learner.page.keyboard.press("Escape")
    learner.begin("Secret")
    delete("Secret")
    learner.press("Delete Secret for good")
    learner.press("Delete")
    expect(learner.page.locator(".deleted-projects li")).to_have_count(1)
    assert learner.page.evaluate(COUNT_FILES) == 2
    come_back_after(days=60)
    learner.press("Projects")
    learner.see("dialog[open]", "My projects")
    assert learner.page.evaluate(COUNT_FILES) == 0


def test_an_only_copy_that_the_browser_may_evict_is_pointed_out_until_it_is_downloaded(open_game):
    learner = start(open_game, "new", ANSWER_PERSIST)
    risk = learner.page.get_by_role("button", name="Not backed up")
    assert learner.page.evaluate("window.answer === undefined"), "There is nothing to keep yet."
    learner.write("# precious")
    risk.click()
    learner.see("dialog[open]", "only in this browser")
    learner.page.keyboard.press("Escape")
    learner.page.evaluate("answer(false)")
    expect(risk).to_be_visible()
    learner.download("Project folder")
    expect(risk).to_be_hidden()
    learner.projects()
    learner.page.reload()
    learner.page.wait_for_function("window.answer !== undefined")
    expect(risk).to_be_hidden()
    learner.write("# more precious")
    expect(risk).to_be_visible()
    learner.page.evaluate("answer(true)")
    expect(risk).to_be_hidden()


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
    learner.page.evaluate(FILL_DISK)
    learner.ask("game.saves.update(lives=3)")
    learner.see("#notices", "could not save")
    learner.page.evaluate(FREE_DISK)
    learner.ask("game.saves.update(level=2)")
    learner.see("#saved", "Saved")
    expect(learner.page.locator("#notices")).to_be_empty()
    learner.page.reload()
    learner.see(".cm-content", "game.run()")
    learner.run()
    assert learner.ask("dict(game.saves)") == {"best": 7, "lives": 3, "level": 2}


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
    breaking = """window.fetch = ((fetchReally) => async (url) => url.includes("pyodide-wasm")
        ? new Response(new ReadableStream({ pull: (stream) => stream.error(new TypeError()) }))
        : fetchReally(url))(fetch)"""
    arrive(open_game, "new", breaking).see("#log", ".bin: the download broke off")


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
    learner.write("x = 2")
    learner.see("#saved", "Saved")
    assert learner.projects() == ["From the future", "My game", "Old work"]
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
    page.get_by_label("Project name").fill("Stored, and so at risk")
    for width, height in [(1024, 768), (768, 1024), (630, 900), (360, 740)]:
        page.set_viewport_size({"width": width, "height": height})
        for selector in ("#run", "#fullscreen", "#screen", "#editor", "#lesson", "#risk", "#theme"):
            box = page.locator(selector).bounding_box()
            assert 0 <= box["x"] < box["x"] + box["width"] <= width, (selector, width)
            assert box["height"] >= 40, (selector, width)
        assert page.locator("#name").bounding_box()["width"] >= 90, width


def test_the_command_writes_a_static_site_with_all_that_its_page_names(tmp_path):
    assert main(["playground", "--out", str(tmp_path)]) == 0
    named = re.findall(r'"([\w/-]+\.[0-9a-f]{16}\.\w+)"', (tmp_path / "index.html").read_text())
    assert len(named) > 30
    assert [path for path in named if not (tmp_path / path).is_file()] == []
