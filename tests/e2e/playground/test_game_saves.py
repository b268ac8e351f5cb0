"""What a game saves, across runs, reloads, links and tabs."""

import json

from playwright.sync_api import expect

from bee_web.bundle import zip_site
from bee_web.playground.catalog import lessons
from tests.e2e.playground.learner import EMPTY_GAME, link_to


def test_a_game_that_saves_faster_than_the_disk_can_still_be_edited_and_run(learner):
    learner.page.evaluate("""() => {
        const { put } = IDBObjectStore.prototype;
        window.speedUp = () => { IDBObjectStore.prototype.put = put };
        IDBObjectStore.prototype.put = function (...values) {
            const end = performance.now() + 150 * (this.name === "saves");
            const linger = () => { if (performance.now() < end) this.count().onsuccess = linger };
            linger();
            return put.apply(this, values);
        };
    }""")
    try:
        saver = "game.add(bee.Entity(update=lambda dt: game.saves.update(frame=game.frame)))"
        learner.run(EMPTY_GAME + saver)
        learner.write(EMPTY_GAME + "print('the next run')")
        learner.see("#saved", "Saved")
        learner.run()
        learner.see("#log", "the next run")
    finally:
        learner.page.evaluate("speedUp()")


def test_a_games_saves_outlast_a_run(learner):
    learner.run(EMPTY_GAME + "game.saves['runs'] = game.saves.get('runs', 0) + 1")
    learner.press("Step")
    assert learner.ask("game.saves['runs']") == 1
    learner.run()
    assert learner.ask("game.saves['runs']") == 2


STORE_VERSION_1_SAVES = """async ([id, text]) => {
    const opening = indexedDB.open("bee-web-playground");
    await new Promise((resolve) => opening.onsuccess = resolve);
    const transaction = opening.result.transaction("saves", "readwrite");
    transaction.objectStore("saves").put(new Map([["bee-web:save:playground", text]]), id);
    await new Promise((resolve) => transaction.oncomplete = resolve);
}"""
COUNT_STORED_CHARACTERS = """() => {
    window.stored = 0;
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
        if (this.name === "saves") stored += [...value].join("").length;
        return put.call(this, value, key);
    };
}"""


def test_large_version_1_saves_open_and_a_change_stores_little(learner):
    def reload():
        learner.projects()  # Waits for the saves to be stored.
        learner.page.reload()
        learner.see(".cm-content", "# Hoard")
        learner.run(f"# Hoard\n{EMPTY_GAME}")

    learner.begin("Hoard")
    text = json.dumps({"version": 1, "values": {"best": 7, "map": "x" * 100_000}})
    learner.page.evaluate(STORE_VERSION_1_SAVES, [learner.page.url.partition("=")[2], text])
    reload()
    learner.ask("game.saves.update(runs=1) or game.saves.flush()")
    learner.projects()
    learner.page.evaluate(COUNT_STORED_CHARACTERS)
    learner.ask("game.saves.update(runs=2) or game.saves.flush()")
    learner.projects()
    assert 0 < learner.page.evaluate("stored") < 1000
    reload()
    assert learner.ask("{**game.saves, 'map': len(game.saves['map'])}") == {
        "best": 7,
        "map": 100_000,
        "runs": 2,
    }


def test_a_links_saves_outlast_a_reload_and_move_into_the_project_that_it_becomes(learner):
    def play(fragment):
        learner.go(fragment)
        learner.see("#log", "opened")
        return learner.ask("game.saves.get('best')")

    link = link_to({"main.py": f"{EMPTY_GAME}print('opened')"})
    assert play(link) is None
    learner.ask("game.saves.update(best=7)")
    assert play(link_to({"main.py": f"{EMPTY_GAME}print('opened another')"})) is None
    learner.go(link)
    expect(learner.page.locator(".cm-content")).not_to_contain_text("another")
    learner.page.reload()
    assert play(link) == 7
    learner.write(f"{EMPTY_GAME}print('opened, and changed')")
    learner.page.wait_for_url("**/#project=*")
    changed = learner.page.url.partition("#")[2]
    assert play(link) is None
    assert play(changed) == 7


def test_a_lesson_that_is_started_again_has_no_saves(learner):
    def best():
        learner.see("#lesson", "Lesson 2 of")
        learner.see("#state", "Running")
        return learner.ask("game.saves.get('best')")

    learner.go(f"lesson={lessons()[1].name}")
    assert best() is None
    learner.ask("game.saves.update(best=7)")
    with learner.page.expect_event("framedetached"):
        learner.page.get_by_role("link", name="Start this lesson again").click()
    assert best() is None
    learner.ask("game.saves.update(best=8)")
    learner.press("Stop")
    learner.projects()  # Waits for the saves to be stored.
    learner.page.reload()
    assert best() == 8


def test_two_tabs_keep_each_others_saves(learner):
    learner.drop({"game.zip": zip_site({"main.py": EMPTY_GAME.encode()})})
    learner.page.wait_for_url("**/#project=*")
    learner.see(".cm-content", "Engine(200, 150)")
    learner.see("#state", "Running")
    other = learner.new_tab(learner.page.url)
    other.see(".cm-content", "game.run()")
    other.run()
    assert other.ask("game.saves.update(there=1) or game.saves.flush() or 1")
    learner.page.bring_to_front()
    assert learner.ask("game.saves.update(here=2) or game.saves.flush() or 1")
    other.page.close()
    learner.run()
    assert learner.ask("[game.saves.get('there'), game.saves.get('here')]") == [1, 2]
