"""Runs one scene in bee_web or in a peer, in a page or on CPython, behind one interface."""

from __future__ import annotations

import io
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from catalog import FOLDER
from checkouts import ROOT, build_site, python_of
from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from bee_web.cli import SiteServer
from bee_web.testing.page import launch_chromium

NO_GPU = ["--disable-frame-rate-limit", "--disable-gpu-vsync"]
"""Chromium's arguments for frames as fast as they can be made."""
SOFTWARE_GPU = [
    *NO_GPU,
    "--use-gl=angle",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--ignore-gpu-blocklist",
    "--enable-gpu-rasterization",
]
IDLE_GPU = [*SOFTWARE_GPU, "--disable-gl-drawing-for-tests"]
"""The GPU's process paints nothing, so it leaves the cores and their caches to the page, as a real
GPU does. The page still makes and sends every call of its own.
"""
LIBRARIES = {"phaser": "phaser/dist/phaser.min.js", "pixi": "pixi.js/dist/pixi.min.js"}
PEER_PAGE = """<!doctype html><link rel="icon" href="data:,"><body style="margin:0">
<script src="library.js"></script>
<script type="module">
import {{ start{Peer} }} from "./peers.js";
import * as hooks from "./{peer}.js";
window.started = start{Peer}(hooks, {n}, "{renderer}");
</script>"""
PATIENCE_MS = 120_000


class Timing(NamedTuple):
    """The mean of a batch of frames."""

    ms: float
    """What is compared: CPU time, or the time on the clock for whole frames on Canvas 2D."""
    wall_ms: float


class Contestant(Protocol):
    """Something that has a scene ready to run."""

    def run(self, frames: int, *, back_to_back: bool = False) -> Timing:
        """Run and time some frames."""


def open_browsers(stack: ExitStack, *kinds: list[str]) -> list[Browser]:
    """A Chromium for each of ``NO_GPU``, ``SOFTWARE_GPU`` or ``IDLE_GPU``."""
    playwright = stack.enter_context(sync_playwright())
    return [launch_chromium(playwright, args=arguments) for arguments in kinds]


def write_game(
    stack: ExitStack,
    files: dict[str, bytes],
    n: int,
    *,
    plain: bool = False,
    renderer: str = "webgl",
) -> Path:
    """A scene as a game in a temporary folder."""
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    for name, content in files.items():
        if not name.endswith(".js"):
            (folder / name).write_bytes(content)
    (folder / "settings.py").write_text(f"N = {n}\nPLAIN = {plain}\nRENDERER = {renderer!r}\n")
    return folder


def game_site(game: Path, checkout: Path = ROOT) -> dict[str, bytes]:
    """The site of a scene in bee_web."""
    return build_site(checkout, game, paused=True)


def peer_site(peer: str, files: dict[str, bytes], n: int, renderer: str) -> dict[str, bytes]:
    """The site of a scene in ``phaser`` or ``pixi``. ``renderer`` is ``webgl`` or ``canvas``."""
    page = PEER_PAGE.format(peer=peer, Peer=peer.title(), n=n, renderer=renderer)
    library = (ROOT / "node_modules" / LIBRARIES[peer]).read_bytes()
    return files | {"index.html": page.encode(), "library.js": library}


class PageContestant:
    """A page that runs a scene. Unless it ``paints``, WebGL draws only for ``picture``."""

    def __init__(
        self, stack: ExitStack, browser: Browser, site: dict[str, bytes], *, paints: bool
    ) -> None:
        self._paints = paints
        url = stack.enter_context(SiteServer(site)).url
        context = stack.enter_context(browser.new_context(viewport={"width": 800, "height": 600}))
        context.set_default_timeout(PATIENCE_MS)
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: print(error, file=sys.stderr))
        harness = (FOLDER / "harness.js").read_text("utf-8")
        self.page.add_init_script(f"{harness}harness.setPainting({str(paints).lower()});")
        self.page.goto(url)
        self.devtools = context.new_cdp_session(self.page)
        self.setup_ms = self._call("harness.start()")
        self.devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def _call(self, code: str) -> float:
        # Playwright's own evaluate would add its scripts' time to the page's.
        reply = self.devtools.send("Runtime.evaluate", {"expression": code, "awaitPromise": True})
        if "exceptionDetails" in reply:
            message = reply["result"].get("description", str(reply["result"]))
            raise (TimeoutError if "The page stalled" in message else RuntimeError)(message)
        return float(reply["result"]["value"])

    def _cpu_seconds(self) -> float:
        metrics = self.devtools.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

    def run(self, frames: int, *, back_to_back: bool = False) -> Timing:
        """Run and time some frames."""
        before = self._cpu_seconds()
        wall_ms = self._call(f"harness.run({frames}, {str(back_to_back).lower()})") / frames
        cpu_ms = (self._cpu_seconds() - before) * 1000 / frames
        return Timing(wall_ms if self._paints else cpu_ms, wall_ms)

    def set_painting(self, paints: bool) -> None:
        """Whether WebGL's draw calls are real."""
        self.page.evaluate("paints => harness.setPainting(paints)", paints)

    def picture(self) -> Image.Image:
        """Run one frame with the real drawing calls, and return what the page then shows."""
        self.set_painting(True)
        self.run(1)
        picture = Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
        self.set_painting(self._paints)
        return picture

    def evaluate(self, code: str) -> Any:
        """For bee_web: run Python in the game."""
        return self.page.evaluate("c => document.querySelector('bee-game').evaluate(c)", code)


class HeadlessContestant:
    """A CPython process that runs a scene with a checkout's engine. See ``bench.run``."""

    def __init__(self, stack: ExitStack, game: Path, checkout: Path) -> None:
        command = [python_of(checkout), "main.py"]
        pipe = subprocess.PIPE
        process = subprocess.Popen(command, cwd=game, stdin=pipe, stdout=pipe, text=True)
        self._process = stack.enter_context(process)

    def run(self, frames: int, *, back_to_back: bool = False) -> Timing:
        """Run and time some frames, which are always back to back."""
        assert self._process.stdin and self._process.stdout
        print(frames, file=self._process.stdin, flush=True)
        reply = self._process.stdout.readline()
        if not reply:
            raise RuntimeError("The scene stopped, with the error above.")
        ms = float(reply) * 1000 / frames
        return Timing(ms, ms)
