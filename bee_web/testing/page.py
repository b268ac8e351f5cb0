"""Finding Chromium, and driving a page that holds a ``<bee-game>``."""

from __future__ import annotations

import io
import os
import shutil
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bee_web.errors import UsageError

if TYPE_CHECKING:
    import re
    from collections.abc import Sequence

    from PIL.Image import Image
    from playwright.sync_api import Browser, ConsoleMessage, Locator, Page, Playwright

    from bee_web.cli import SiteServer

__all__ = ["GamePage", "WatchedPage", "find_chromium", "launch_chromium", "new_page"]

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
_TIMEOUT_MS = 90_000


def find_chromium(playwright: Playwright) -> str:
    """The path of ``$BEE_WEB_BROWSER``, else of Playwright's Chromium or one on the ``PATH``."""
    chosen = os.environ.get("BEE_WEB_BROWSER")
    candidates = [chosen] if chosen else [playwright.chromium.executable_path, *_PROGRAMS]
    path = next(filter(None, map(shutil.which, candidates)), None)
    if path is None:
        raise UsageError(
            f"BEE_WEB_BROWSER is {chosen!r}, which is not a program."
            if chosen
            else "No browser was found. Run 'playwright install chromium', or set "
            "BEE_WEB_BROWSER to the path of Chrome, Chromium or Edge."
        )
    return path


def launch_chromium(
    playwright: Playwright, *, headed: bool = False, args: Sequence[str] = ()
) -> Browser:
    """Start the browser of ``find_chromium``, with ``args`` on its command line."""
    path = find_chromium(playwright)
    return playwright.chromium.launch(executable_path=path, headless=not headed, args=list(args))


def new_page(
    browser: Browser,
    *,
    viewport: tuple[int, int] = (800, 600),
    dpr: float = 1,
    touch: bool = False,
    **options: Any,
) -> Page:
    """A blank page in a profile of its own. Other options are Playwright's for a context."""
    context = browser.new_context(
        viewport={"width": viewport[0], "height": viewport[1]},
        device_scale_factor=dpr,
        has_touch=touch,
        **options,
    )
    context.set_default_timeout(_TIMEOUT_MS)
    return context.new_page()


class WatchedPage:
    """A Playwright page, with what it logged in ``console`` and what went wrong in ``errors``."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.errors: list[str] = []
        self.console: list[str] = []
        self.expected_errors: re.Pattern[str] | None = None
        """Errors in the console that begin like this count as plain lines."""
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", self._log)

    def take_errors(self) -> list[str]:
        """Return the errors so far, and forget them."""
        self.page.evaluate("0")  # Lets the messages that are on their way arrive.
        errors, self.errors = self.errors, []
        return errors

    def _log(self, message: ConsoleMessage) -> None:
        is_expected = self.expected_errors and self.expected_errors.match(message.text)
        is_error = message.type == "error" and not is_expected
        if not message.location["url"].endswith("/favicon.ico"):
            (self.errors if is_error else self.console).append(message.text)


class GamePage(WatchedPage):
    """The first ``<bee-game>`` of a page, by the element's own methods."""

    server: SiteServer | None = None

    def call(self, method: str, *arguments: Any) -> Any:
        script = "([name, args]) => document.querySelector('bee-game')[name](...args)"
        return self.page.evaluate(script, [method, list(arguments)])

    def wait_until_ready(self) -> None:
        self.page.locator("bee-game:defined").first.evaluate("game => game.ready")

    def wait_for_error(self) -> Any:
        """The report of the error that stopped the game, which then counts as expected."""
        report = self.page.wait_for_function("document.querySelector('bee-game').error")
        self.take_errors()
        return report.json_value()

    def evaluate(self, code: str) -> Any:
        return self.call("evaluate", textwrap.dedent(code))

    def wait_for(self, condition: str) -> None:
        """Let the game run until a Python expression is true."""
        script = "code => document.querySelector('bee-game').evaluate(code)"
        self.page.wait_for_function(script, arg=f"bool({condition})")

    def step(self, frames: int = 1) -> None:
        self.call("step", frames)

    def pause(self) -> None:
        self.call("pause")

    def resume(self) -> None:
        self.call("resume")

    @property
    def canvas(self) -> Locator:
        return self.page.locator("bee-game canvas").first

    def screenshot(self, path: str | Path | None = None) -> Image:
        """The canvas as it is on screen, in device pixels."""
        from PIL.Image import open as open_image

        png = self.page.screenshot(path=path, clip=self.canvas.bounding_box())
        return open_image(io.BytesIO(png)).convert("RGB")

    def pixel(self, x: float, y: float) -> Any:
        """The colour at CSS pixels from the canvas's corner."""
        ratio = self.page.evaluate("devicePixelRatio")
        return self.screenshot().getpixel((int(x * ratio), int(y * ratio)))
