"""One browser for all the tests, and ways to open a game in it."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from bee_web.cli import SiteServer, site_of
from tests.e2e.game_page import GamePage, WatchedPage, write_game


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = os.environ.get("BEE_WEB_BROWSER") or shutil.which("chromium")
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


class Opener:
    """Opens pages and games, and fails on any error of theirs that was not expected."""

    def __init__(self, browser, tmp_path_factory):
        self._browser = browser
        self._tmp_path_factory = tmp_path_factory
        self._servers = []
        self._pages = []

    def serve(self, site):
        """A server for files by path."""
        self._servers.append(SiteServer(site))
        return self._servers[-1]

    def site(self, game, files=None, **options):
        """The site of a folder, or of main.py's text and other files."""
        if not isinstance(game, Path):
            game = write_game(self._tmp_path_factory.mktemp("game"), game, files or {})
        return site_of(game, **options)

    def page(self, kind=WatchedPage, *, viewport=(800, 600), dpr=1, touch=False, **options):
        """A blank page in a profile of its own. Other options are Playwright's for a context."""
        context = self._browser.new_context(
            viewport={"width": viewport[0], "height": viewport[1]},
            device_scale_factor=dpr,
            has_touch=touch,
            **options,
        )
        context.set_default_timeout(90_000)
        self._pages.append(kind(context.new_page()))
        return self._pages[-1]

    def __call__(
        self, game, files=None, *, paused=False, prelude="", wait=True, init_script=None, **options
    ):
        server = self.serve(self.site(game, files, paused=paused, prelude=prelude))
        opened = self.page(GamePage, **options)
        opened.server = server
        if init_script:
            opened.page.add_init_script(init_script)
        opened.page.goto(server.url)
        if wait:
            opened.wait_until_ready()
        return opened

    def close(self):
        for opened in self._pages:
            opened.page.context.close()
        for server in self._servers:
            server.close()
        errors = [error for opened in self._pages for error in opened.errors]
        assert not errors, "The page reported errors:\n" + "\n".join(errors)


@pytest.fixture
def open_game(browser, tmp_path_factory):
    opener = Opener(browser, tmp_path_factory)
    yield opener
    opener.close()


@pytest.fixture(scope="module")
def open_shared_game(browser, tmp_path_factory):
    """As ``open_game``, for a page that the tests of one module share."""
    opener = Opener(browser, tmp_path_factory)
    yield opener
    opener.close()
