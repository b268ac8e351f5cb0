"""Time a path across a maze, a crowd on a flow field and making a map, in Chromium."""

from __future__ import annotations

import json
import random
import subprocess
from contextlib import ExitStack
from itertools import permutations
from statistics import median

from catalog import FOLDER
from checkouts import ROOT
from contestants import IDLE_GPU, PageContestant, game_site, open_browsers, peer_site, write_game

GAME = FOLDER / "worlds_game"
ROUNDS = 7
CORNERS = ((1, 1), (253, 1), (253, 253), (1, 253))
TRIPS = list(permutations(CORNERS, 2))
"""Each way between each two corners, since a search's luck depends on the end that it starts at."""
PATH_FINDERS = ("easystarjs", "PathFinding.js, A*", "PathFinding.js, breadth first")


def maze(side: int, rng: random.Random) -> list[str]:
    """Corridors one cell wide, with exactly one way between any two cells."""
    cells = [["#"] * side for _ in range(side)]
    cells[1][1], trail = ".", [(1, 1)]
    while trail:
        x, y = trail[-1]
        near = ((x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2))
        ways = [(u, v) for u, v in near if 0 < min(u, v) <= max(u, v) < side - 1]
        if ways := [(u, v) for u, v in ways if cells[v][u] == "#"]:
            u, v = rng.choice(ways)
            cells[v][u] = cells[(y + v) // 2][(x + u) // 2] = "."
            trail.append((u, v))
        else:
            trail.pop()
    return ["".join(row) for row in cells]


def scattered(side: int, rng: random.Random) -> list[str]:
    """A fifth of the cells are walls."""
    return ["".join(rng.choices(".#", (4, 1), k=side)) for _ in range(side)]


def timed(page: PageContestant, script: str) -> tuple[float, float]:
    """A script's result, and the main thread's CPU time for it in milliseconds."""
    before = page._cpu_seconds()
    result = page._call(f"new Promise((resolve) => setTimeout(() => resolve({script})))")
    return result, (page._cpu_seconds() - before) * 1000


def main() -> None:
    """Print a Markdown table. The contestants take turns, and each figure is a median."""
    rng = random.Random(1)
    maps = [maze(256, rng), scattered(256, rng), scattered(500, rng), TRIPS]
    files = {path.name: path.read_bytes() for path in (FOLDER / "shared").glob("*.*")}
    files |= {"main.py": (GAME / "main.py").read_bytes(), "maps.json": json.dumps(maps).encode()}
    files["phaser.js"] = b"export const create = (scene) => { window.scene = scene; };"
    bundler = [ROOT / "node_modules/.bin/esbuild", "--bundle", GAME / "rivals.js"]
    with ExitStack() as stack:
        [browser] = open_browsers(stack, IDLE_GPU)
        ours = PageContestant(stack, browser, game_site(write_game(stack, files, 0)), paints=False)
        peer = PageContestant(stack, browser, peer_site("phaser", files, 0, "webgl"), paints=False)
        peer.page.add_script_tag(content=subprocess.check_output(bundler, text=True))
        peer.page.evaluate("maps => { window.rivals = makeRivals(maps); }", maps)

        def compare(title: str, call: str, rival: str, tasks: int) -> None:
            rounds = []
            for _ in range(ROUNDS):
                peer.page.evaluate("name => { window.task = rivals[name](); }", rival)
                result, mine = timed(ours, f"document.querySelector('bee-game').evaluate({call!r})")
                expected, other = timed(peer, "task()")
                if result != expected:
                    raise SystemExit(f"{rival} gave {expected}, and bee_web {result}.")
                rounds.append((mine / tasks, other / tasks))
            mine, other = map(median, zip(*rounds, strict=True))
            print(f"| {title} | {mine:.2f} | {rival} | {other:.2f} | {mine / other:.2f} |")

        print("| Task | bee_web, ms | Against | ms | Ratio |\n|---|---|---|---|---|")
        for finder in PATH_FINDERS:
            compare("A path across a 256×256 maze", "find_paths()", finder, len(TRIPS))
        compare("Making a 500×500 map", "make_map()", "Phaser", 1)

        ours.evaluate("release_chasers()")
        ours.run(120, back_to_back=True)
        frames: dict[bool, list[float]] = {True: [], False: []}
        for steering in (True, False) * 5:
            ours.evaluate(f"steering = {steering}")
            frames[steering].append(ours.run(80).ms)
        whole, coasting = median(frames[True]), median(frames[False])
        shares = {"Steering": whole - coasting, "A whole frame with": whole}
        for title, ms in shares.items():
            row = f"{ms:.2f} | A 60 Hz frame | 16.67 | {ms * 0.06:.2f}"
            print(f"| {title} 1,000 chasers on 256×256 cells | {row} |")


if __name__ == "__main__":
    main()
