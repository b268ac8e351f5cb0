"""The ``index.html`` of a build, under a strict policy and when its own files go wrong."""

from functools import partial

import pytest
from playwright.sync_api import expect

from bee_web.testing.page import GamePage
from tests.e2e.test_start_up_faults import GAME, STRICT, SpoilingHost
from tests.e2e.web_hosts import PlainHost

WINDOW = {"x": 0, "y": 0, "width": 800, "height": 600}


class StrictHost(PlainHost):
    def _send(self, name, content, headers):
        reply = super()._send(name, content, headers)
        return reply._replace(headers=reply.headers | {"Content-Security-Policy": STRICT})


@pytest.fixture(scope="module")
def site(open_shared_game):
    return open_shared_game.site(GAME, offline=True)


def path_of(site, stem, ending):
    return next(p for p in site if p.startswith(f"runtime/{stem}.") and p.endswith(ending))


def test_it_fills_the_window_and_installs_under_a_strict_policy(open_game, site):
    host, game = open_game.host(StrictHost, site), open_game.page(GamePage)
    with game.page.context.expect_event("serviceworker"):
        game.page.goto(host.page_url)
        game.wait_until_ready()
        assert game.page.locator("bee-game").bounding_box() == WINDOW
    game.page.evaluate("navigator.serviceWorker.ready")
    host.files = {}
    game.page.context.set_offline(True)
    game.page.reload()
    game.wait_until_ready()
    assert game.page.locator("bee-game").bounding_box() == WINDOW
    assert [error for error in game.take_errors() if "blob:" not in error] == []


@pytest.mark.parametrize("lost", ["runtime/bee-game.", "runtime/"])
def test_it_explains_a_missing_script_and_reloads_under_a_strict_policy(open_game, site, lost):
    kept = {path: content for path, content in site.items() if not path.startswith(lost)}
    host, opened = open_game.host(StrictHost, kept), open_game.page()
    opened.page.goto(host.page_url)
    expect(opened.page.get_by_role("alert")).to_contain_text("it is missing", timeout=20_000)
    host.files["index.html"] = b"A newer build"
    opened.page.get_by_role("button", name="Reload").click()
    opened.page.get_by_text("A newer build").wait_for()
    assert not any("inline" in error for error in opened.take_errors())


def test_the_runtime_downloads_without_waiting_for_the_pages_other_files(open_game, site):
    host, page = open_game.host(PlainHost, site), open_game.page().page
    host.hanging = lambda path: "/runtime/page." in path
    with page.expect_request(f"**/{path_of(site, 'pyodide-wasm', '.bin')}") as request:
        page.goto(host.page_url, wait_until="commit")
    assert request.value.response().ok


def test_the_failure_is_not_shown_while_the_script_is_on_its_way(open_game, site):
    host, page = open_game.host(PlainHost, site), open_game.page().page
    host.hanging = lambda path: "/runtime/bee-game." in path
    page.goto(host.page_url, wait_until="domcontentloaded")
    expect(page.get_by_text("Could not load")).to_be_hidden()
    page.evaluate("document.getAnimations()[0].currentTime = 31_000")
    expect(page.get_by_role("alert")).to_contain_text("the download stalled")


@pytest.mark.parametrize("status", [200, 404])
def test_it_gets_past_a_spoilt_cache_and_installs(open_game, site, status):
    host, game = open_game.host(partial(SpoilingHost, status), site), open_game.page(GamePage)
    host.spoilt.add(path_of(site, "page", ".js"))
    game.page.goto(host.page_url)
    game.page.locator("bee-game:defined").wait_for()
    game.wait_until_ready()
    assert game.page.locator("bee-game").bounding_box() == WINDOW
    game.page.wait_for_function("navigator.serviceWorker.controller")
    game.take_errors()  # The browser logs each first answer.
