"""A page with a running game, which the tests of one module share."""

import re

import pytest

from bee_web.playground.catalog import starter
from tests.e2e.playground.learner import arrive

EXPECTED_ERRORS = "^Traceback|GameNotStarted|/probe.*Content Security Policy"


@pytest.fixture(scope="module")
def shared(open_shared_game):
    learner = arrive(open_shared_game)
    learner.see("#state", "Running")
    return learner


@pytest.fixture
def learner(shared):
    """At the starter, which is running. Python's errors are expected; the page's are not."""
    shared.page.keyboard.press("Escape")
    shared.press("Clear the console")
    # Another project would cost another start of Python, so one with the same files is used again.
    is_like_new = shared.page.locator(".file").all_inner_texts() == ["main.py", "bee.png"]
    if is_like_new and shared.page.get_by_label("Project name").input_value() == starter().title:
        shared.open_file("main.py")
        shared.run(starter().files()["main.py"].decode())
        shared.ask("game.saves.clear()")
        shared.run()
    else:
        shared.press("Projects")
        shared.page.get_by_role("link", name="New project").click()
    shared.see("#log", "Hello!")
    shared.see("#state", "Running")
    yield shared
    errors = shared.take_errors()
    assert [each for each in errors if not re.search(EXPECTED_ERRORS, each)] == []
