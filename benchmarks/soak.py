"""Plays ``soak_game`` in Chromium, and fails if anything that it uses keeps growing.

    python benchmarks/soak.py                  # 100,000 frames
    python benchmarks/soak.py --frames 5000 --each-frame "kept.append([])"    # must fail

The first half of a run is left for bounded caches to fill. A measure grows if, in the second
half, its last samples all lie above its first ones by more than its noise.
"""

from __future__ import annotations

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from bee_web.cli import SiteServer, site_of
from bee_web.testing.page import launch_chromium

ROOT = Path(__file__).parents[1]
ROUND = 250
"""The game is in the same state after each this many frames."""
SAMPLES = 12
NOISE = {
    "Python objects": 20,
    "Python KiB": 24,
    "JsProxies": 2,
    "PyProxies": 2,
    "Python wasm KiB": 6500,  # It grows by a fifth at a time, and one such step is no trend.
    "Box2D wasm KiB": 0,
    "Box2D used KiB": 16,
    "JS heap KiB": 200,
    "Images": 3,  # The picture of each colour of glow is kept for a while after its last use.
    "Texture KiB": 0,
    "Audio nodes": 2,
    "DOM nodes": 2,
    "Listeners": 2,
}

Sample = dict[str, int]

WATCH_MEMORIES = """{
  window.memories = [];
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...parts) => {
    const made = await instantiate(...parts);
    const exported = Object.values((made.instance ?? made).exports);
    memories.push(...exported.filter((each) => each instanceof WebAssembly.Memory));
    return made;
  };
}"""
WATCH_TEXTURES = """{
  window.textureBytes = new Map();
  const gl = WebGL2RenderingContext.prototype;
  const watch = (name, note) => {
    const call = gl[name];
    gl[name] = function (...given) {
      note(this.getParameter(this.TEXTURE_BINDING_2D), ...given);
      call.apply(this, given);
    };
  };
  watch("texImage2D", (bound, ...given) => {
    const { width, height } = given.length === 6 ? given[5] : { width: given[3], height: given[4] };
    textureBytes.set(bound, 4 * width * height);
  });
  watch("texStorage2D", (bound, ...given) => textureBytes.set(bound, 4 * given[3] * given[4]));
  watch("deleteTexture", (_, texture) => textureBytes.delete(texture));
}"""
PLAY = """async (frames) => {
  const game = document.querySelector("bee-game");
  for (let done = 0; done < frames; done += 25) {
    game.step(25);
    await new Promise(requestAnimationFrame);
  }
}"""


class Soak:
    """The game in a page."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._devtools = page.context.new_cdp_session(page)
        self._devtools.send("Performance.enable")

    def evaluate(self, code: str) -> Any:
        """Run Python among the game's globals."""
        return self._page.evaluate("c => document.querySelector('bee-game').evaluate(c)", code)

    def on_each_frame(self, code: str) -> None:
        """Have each frame run a Python expression too, which can use the list ``kept``."""
        self.evaluate(f"kept = []; game.add_system(lambda engine, dt: {code}, 'update')")

    def samples(self, frames: int, count: int = SAMPLES) -> Iterator[Sample]:
        """Play at least ``frames`` frames, and measure ``count`` times on the way."""
        for _ in range(count):
            self._page.evaluate(PLAY, -(-frames // (count * ROUND)) * ROUND)
            yield self._measure()

    def _measure(self) -> Sample:
        sample: Sample = self.evaluate("__import__('probe').measure(game)")
        for _ in range(3):
            # Sounds fade out, and the audio thread lets go of its nodes only after a collection.
            self._page.wait_for_timeout(60)
            self._devtools.send("HeapProfiler.collectGarbage")
        listed = self._devtools.send("Performance.getMetrics")["metrics"]
        metrics = {each["name"]: int(each["value"]) for each in listed}
        texture_bytes = self._page.evaluate("[...textureBytes.values()]")
        return sample | {
            "Texture KiB": sum(texture_bytes) // 1024,
            "JS heap KiB": metrics["JSHeapUsedSize"] // 1024,
            "Audio nodes": metrics["AudioHandlers"],
            "DOM nodes": metrics["Nodes"],
            "Listeners": metrics["JSEventListeners"],
        }


@contextmanager
def open_soak(browser: Browser) -> Iterator[Soak]:
    """Start the game, with sound allowed."""
    with tempfile.TemporaryDirectory() as folder:
        for part in ("docs/game", "benchmarks/soak_game"):
            shutil.copytree(ROOT / part, folder, dirs_exist_ok=True)
        site = site_of(Path(folder), prelude="import probe; probe.prepare()")
    with SiteServer(site) as server, browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(WATCH_MEMORIES + WATCH_TEXTURES)
        page.goto(server.url)
        page.locator("bee-game:defined").evaluate("game => game.ready", timeout=120_000)
        page.locator("bee-game").click()
        yield Soak(page)


def growing(samples: Sequence[Sample]) -> list[str]:
    """The measures that still rise in the second half of a run."""
    settled = samples[len(samples) // 2 :]
    third = max(1, len(settled) // 3)
    return [
        name
        for name, noise in NOISE.items()
        if min(each[name] for each in settled[-third:])
        > max(each[name] for each in settled[:third]) + noise
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--frames", type=int, default=100_000)
    parser.add_argument("--each-frame", metavar="CODE", help="Python to run on each frame too")
    options = parser.parse_args()
    samples = []
    with sync_playwright() as tool, open_soak(launch_chromium(tool)) as soak:
        if options.each_frame:
            soak.on_each_frame(options.each_frame)
        print("  Frame", *NOISE, sep=" | ")
        for sample in soak.samples(options.frames):
            samples.append(sample)
            cells = (f"{sample[name]:{len(name)},}" for name in NOISE)
            print(f"{soak.evaluate('game.frame'):7,}", *cells, sep=" | ", flush=True)
    if names := growing(samples):
        sys.exit(f"Still growing: {', '.join(names)}.")
    print("Nothing keeps growing.")


if __name__ == "__main__":
    main()
