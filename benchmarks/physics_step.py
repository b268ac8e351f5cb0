"""Time the physics alone, with no drawing: bee_web against Phaser's Matter, on one pile.

bee_web's time is the step, the move of every entity, and writing their interpolated poses
for the canvas. Phaser's is Matter's step, since its sprites read their pose when drawn.
"""

from __future__ import annotations

import argparse
from contextlib import ExitStack
from statistics import median

from catalog import SCENES
from contestants import NO_GPU, PageContestant, game_site, open_browsers, peer_site, write_game
from playwright.sync_api import Browser

TARGET = 0.5
SETTLING_STEPS = 120
DEFINE_BEE = """() => {
  const game = document.querySelector("bee-game");
  game.evaluate(`
from bee_web.phases import Phase
game.step(dt=1 / 120)  # Off the beat of the steps, as a real loop is, so poses are interpolated.
def step_physics(steps):
    for _ in range(steps):
        for phase in (Phase.PHYSICS, Phase.EVENTS, Phase.POSE):
            game._run_phase(phase, 1 / 60)
`);
  window.runSteps = (steps) => game.evaluate(`step_physics(${steps})`);
}"""
DEFINE_PHASER = "() => { window.runSteps = (steps) => { while (steps--) stepPhysics(); }; }"
TIME_STEPS = """(steps) => {
  const started = performance.now();
  runSteps(steps);
  return (performance.now() - started) / steps;
}"""


def measure(browser: Browser, n: int, rounds: int) -> list[float]:
    """Milliseconds for a step in bee_web and in Phaser. They take turns."""
    files = SCENES["physics"].files(n)
    with ExitStack() as stack:
        sites = [game_site(write_game(stack, files, n)), peer_site("phaser", files, n, "canvas")]
        pages = [PageContestant(stack, browser, site, paints=True).page for site in sites]
        for page, definition in zip(pages, (DEFINE_BEE, DEFINE_PHASER), strict=True):
            page.evaluate(definition)
            page.evaluate(TIME_STEPS, SETTLING_STEPS if n <= 1000 else SETTLING_STEPS // 4)
        steps = max(2, 30_000 // n)
        times = [[page.evaluate(TIME_STEPS, steps) for page in pages] for _ in range(rounds)]
        return [median(column) for column in zip(*times, strict=True)]


def main() -> None:
    """Print a Markdown table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[100, 1000, 10000])
    parser.add_argument("--rounds", type=int, default=9, help="batches to take the median of")
    options = parser.parse_args()
    print("| Bodies | bee_web ms | Matter ms | × Matter | Target |\n|---|---|---|---|---|")
    with ExitStack() as stack:
        [browser] = open_browsers(stack, NO_GPU)
        for n in options.sizes:
            ours, matter = measure(browser, n, options.rounds)
            verdict = "met" if ours <= TARGET * matter else "**missed**"
            target = f"{TARGET} {verdict}" if n == 1000 else ""
            print(f"| {n:,} | {ours:.2f} | {matter:.2f} | {ours / matter:.2f} | {target} |")


if __name__ == "__main__":
    main()
