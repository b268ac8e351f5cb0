"""A page with a game in it, as the browser tests see it."""

import io
import textwrap
from pathlib import Path

from PIL import Image


def write_game(folder, source, files):
    for name, content in {"main.py": textwrap.dedent(source), **files}.items():
        if isinstance(content, Path):
            content = content.read_bytes()
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


class WatchedPage:
    """A Playwright page. A test fails unless it takes whatever lands in ``errors``."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        self.console = []
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", self._log)

    def take_errors(self):
        self.page.evaluate("0")  # Lets the messages that are on their way arrive.
        errors, self.errors = self.errors, []
        return errors

    def _log(self, message):
        if message.location["url"].endswith("/favicon.ico"):
            return
        (self.errors if message.type == "error" else self.console).append(message.text)


class GamePage(WatchedPage):
    server = None

    def call(self, method, *arguments):
        script = "([name, args]) => document.querySelector('bee-game')[name](...args)"
        return self.page.evaluate(script, [method, list(arguments)])

    def wait_until_ready(self):
        self.page.locator("bee-game:defined").first.evaluate("game => game.ready")

    def wait_for_error(self):
        """The report of the error that stopped the game. The test then expects it."""
        report = self.page.wait_for_function("document.querySelector('bee-game').error")
        self.take_errors()
        return report.json_value()

    def evaluate(self, code):
        return self.call("evaluate", textwrap.dedent(code))

    def wait_for(self, condition):
        """Let the game run until a Python expression is true."""
        script = "code => document.querySelector('bee-game').evaluate(code)"
        self.page.wait_for_function(script, arg=f"bool({condition})")

    def step(self, frames=1):
        self.call("step", frames)

    def pause(self):
        self.call("pause")

    def resume(self):
        self.call("resume")

    def inject(self, event):
        self.call("inject", event)

    @property
    def canvas(self):
        return self.page.locator("bee-game canvas").first

    def screenshot(self, path=None):
        """The canvas as it is on screen, in device pixels."""
        png = self.page.screenshot(path=path, clip=self.canvas.bounding_box())
        return Image.open(io.BytesIO(png)).convert("RGB")

    def pixel(self, x, y):
        """The colour at CSS pixels from the canvas's corner."""
        ratio = self.page.evaluate("devicePixelRatio")
        return self.screenshot().getpixel((int(x * ratio), int(y * ratio)))
