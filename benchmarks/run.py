"""Time scenes in bee_web and its peers, in one browser, and print a Markdown table.

A scene is a folder of ``scenes/``:

- ``main.py``, which names its engine ``game`` and uses ``shared/bench.py``;
- ``phaser.js`` and ``floor.js``, where there is such a peer (see ``shared/bench.js``);
- ``prepare.py``, if files must be generated: ``files(n)`` returns them by name;
- ``scene.toml``: ``title``, ``sizes`` (small, usual, large), ``target`` (a ratio to Phaser),
  ``also`` (further ratios to print: ``floor``, ``bare``, ``setup``), and
  ``mismatch``, the share of pixels that may differ if that is not 1%, with a comment on why.
"""

from __future__ import annotations

import argparse
import tomllib
from contextlib import ExitStack
from math import inf
from pathlib import Path
from statistics import median
from typing import Any

from contestants import Contestant, open_browser, scene_files
from PIL import Image, ImageChops
from playwright.sync_api import Browser

SCENES = Path(__file__).parent / "scenes"
COLUMNS = "Scene | N | Frame ms | Python ms | Phaser ms | × Phaser | Target | Pixels differ | Also"
WARM_UP_FRAMES = 70
SECONDS_FOR_A_BATCH = 0.15
SLOW_FRAME_MS = 200
"""Slower scenes get three rounds only."""


def mismatch(one: Image.Image, other: Image.Image) -> float:
    """The share of pixels that clearly differ."""
    histogram = ImageChops.difference(one, other).convert("L").histogram()
    return sum(histogram[24:]) / sum(histogram)


def measure(browser: Browser, scene: Path, n: int, options: argparse.Namespace) -> dict[str, Any]:
    """Time one size of one scene. Contestants take turns, so that noise falls on all alike."""
    files = scene_files(scene, n)
    names = ["bee", *(peer for peer in ("phaser", "floor") if f"{peer}.js" in files)]
    with ExitStack() as stack:
        pages = {name: Contestant(stack, browser, name, files, n) for name in names}
        slowest = max(page.frame_ms(WARM_UP_FRAMES) for page in pages.values())
        pictures = {name: page.picture() for name, page in pages.items()}
        if options.pictures:
            options.pictures.mkdir(parents=True, exist_ok=True)
            for name, picture in pictures.items():
                picture.save(options.pictures / f"{scene.name}-{n}-{name}.png")
        # Whole tens, so that work which a scene does every tenth frame is in every batch.
        frames = 10 * max(1, min(6, round(SECONDS_FOR_A_BATCH * 100 / slowest)))
        rounds = [
            {name: page.frame_ms(frames) for name, page in pages.items()}
            for _ in range(3 if slowest > SLOW_FRAME_MS else options.rounds)
        ]
        return {
            "ms": {name: median(each[name] for each in rounds) for name in names},
            "ratios": {name: median(each["bee"] / each[name] for each in rounds) for name in names},
            "setup": {name: page.setup_ms for name, page in pages.items()},
            "python": pages["bee"].evaluate("__import__('bench').python_ms(game)"),
            "mismatch": max(mismatch(pictures["bee"], picture) for picture in pictures.values()),
        }


def row(settings: dict[str, Any], n: int, result: dict[str, Any]) -> str:
    """One line of the table. A scene's target applies at its usual size; 1.5 at the others."""
    ms, ratios, (python, to_bare) = result["ms"], result["ratios"], result["python"]
    target = settings.get("target", 1.5) if n == usual_size(settings) else 1.5
    against_phaser = ("", "", "")
    if "phaser" in ms:
        verdict = "met" if ratios["phaser"] <= target else "**missed**"
        against_phaser = (
            f"{ms['phaser']:.2f}",
            f"{ratios['phaser']:.{2 if target > 0.1 else 3}f}",
            f"{target} {verdict}",
        )
    extras = {
        "floor": f"{ratios.get('floor', 0):.2f}× the floor",
        "bare": f"Python {to_bare:.1f}× a bare loop",
        "setup": f"loads in {result['setup']['bee'] / result['setup'].get('phaser', inf):.2f}×",
    }
    cells = (
        settings["title"],
        f"{n:,}",
        f"{ms['bee']:.2f}",
        f"{python:.2f}",
        *against_phaser,
        f"{result['mismatch']:.1%}" if len(ms) > 1 else "",
        "; ".join(extras[name] for name in settings.get("also", ())),
    )
    return f"| {' | '.join(cells)} |"


def usual_size(settings: dict[str, Any]) -> int:
    """The middle one of a scene's sizes, unless it names one."""
    return int(settings.get("usual", settings["sizes"][len(settings["sizes"]) // 2]))


def main() -> int:
    """Returns 1 if any pictures do not match, since those times compare nothing."""
    every = sorted(path.parent.name for path in SCENES.glob("*/scene.toml"))
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("scenes", nargs="*", help=f"default: all of {', '.join(every)}")
    parser.add_argument("--usual", action="store_true", help="only each scene's usual size")
    parser.add_argument("--size", type=int, help="only this size")
    parser.add_argument("--rounds", type=int, default=9, help="batches to take the median of")
    parser.add_argument("--pictures", type=Path, help="a folder to save the screenshots in")
    options = parser.parse_args()

    unlike = []
    print(f"| {COLUMNS} |\n|{'---|' * (COLUMNS.count('|') + 1)}")
    with ExitStack() as stack:
        browser = open_browser(stack)
        for name in options.scenes or every:
            settings = tomllib.loads((SCENES / name / "scene.toml").read_text("utf-8"))
            sizes = [usual_size(settings)] if options.usual else settings["sizes"]
            for n in [options.size] if options.size else sizes:
                result = measure(browser, SCENES / name, n, options)
                print(row(settings, n, result), flush=True)
                if result["mismatch"] > settings.get("mismatch", 0.01):
                    unlike.append(f"{name} at {n}")
    if unlike:
        print(f"The pictures do not match: {', '.join(unlike)}")
    return 1 if unlike else 0


if __name__ == "__main__":
    raise SystemExit(main())
