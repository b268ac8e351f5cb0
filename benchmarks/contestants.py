"""Opens one scene in bee_web or in a peer, behind one interface."""

from __future__ import annotations

import io
import runpy
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from bee_web.cli import SiteServer, site_of
from bee_web.testing.page import launch_chromium

ROOT = Path(__file__).parents[1]
SHARED = ROOT / "benchmarks" / "shared"
PEER_PAGE = """<!doctype html><body style="margin:0"><script src="phaser.min.js"></script>
<script type="module">
import * as bench from "./bench.js";
import * as hooks from "./{peer}.js";
window.started = bench.start{Peer}(hooks, {n});
</script>"""
START_BEE = """async () => {
  await customElements.whenDefined("bee-game");
  const game = document.querySelector("bee-game");
  await game.ready;
  const setupMs = game.evaluate("__import__('bench').setup_seconds") * 1000;
  window.contestant = { setupMs, step: () => game.step(1) };
}"""
START_PEER = "async () => { window.contestant = await window.started; }"
# From one animation frame to the next, so that the raster is inside the time.
TIME_FRAMES = """async (frames) => {
  const nextFrame = () => new Promise(requestAnimationFrame);
  await nextFrame();
  const started = performance.now();
  for (let frame = 0; frame < frames; frame++) {
    contestant.step();
    await nextFrame();
  }
  return (performance.now() - started) / frames;
}"""


def open_browser(stack: ExitStack) -> Browser:
    """Chromium, with frames as fast as they can be made."""
    playwright = stack.enter_context(sync_playwright())
    flags = ["--disable-frame-rate-limit", "--disable-gpu-vsync"]
    return launch_chromium(playwright, args=flags)


def scene_files(scene: Path, n: int) -> dict[str, bytes]:
    """The shared files, the scene's, and whatever its ``prepare.py`` generates."""
    paths = [path for folder in (SHARED, scene) for path in folder.iterdir() if path.is_file()]
    files = {path.name: path.read_bytes() for path in paths}
    if files.pop("prepare.py", None):
        files |= runpy.run_path(str(scene / "prepare.py"))["files"](n)
    return files | {"size.py": f"N = {n}\n".encode()}


class Contestant:
    """A page that runs a scene. ``name`` is ``bee``, ``phaser`` or ``floor``."""

    def __init__(
        self, stack: ExitStack, browser: Browser, name: str, files: dict[str, bytes], n: int
    ) -> None:
        if name == "bee":
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            for file, content in files.items():
                if not file.endswith(".js"):
                    (folder / file).write_bytes(content)
            site = site_of(folder, paused=True)
        else:
            phaser = (ROOT / "node_modules/phaser/dist/phaser.min.js").read_bytes()
            page = PEER_PAGE.format(peer=name, Peer=name.title(), n=n).encode()
            site = files | {"index.html": page, "phaser.min.js": phaser}
        context = stack.enter_context(browser.new_context(viewport={"width": 800, "height": 600}))
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: print(f"{name}: {error}"))
        self.page.goto(stack.enter_context(SiteServer(site)).url)
        self.page.evaluate(START_BEE if name == "bee" else START_PEER)
        self.setup_ms: float = self.page.evaluate("contestant.setupMs")

    def frame_ms(self, frames: int) -> float:
        """Run some frames, and return the mean time of one."""
        return float(self.page.evaluate(TIME_FRAMES, frames))

    def picture(self) -> Image.Image:
        """What the page shows."""
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")

    def evaluate(self, code: str) -> Any:
        """For bee_web: run Python in the game."""
        return self.page.evaluate("c => document.querySelector('bee-game').evaluate(c)", code)
