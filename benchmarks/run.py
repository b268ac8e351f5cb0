"""Time scenes in bee_web and its peers, in one run, and print Markdown tables.

By default a frame's time is the CPU time of the page's main thread, with all contestants on WebGL
and its draw calls emptied. docs/performance.md has the method, and scenes.toml the scenes.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from catalog import PEERS, SCENES, SIZES, Scene
from checkouts import ROOT, add_against_option
from contestants import (
    IDLE_GPU,
    NO_GPU,
    SOFTWARE_GPU,
    Contestant,
    HeadlessContestant,
    PageContestant,
    game_site,
    open_browsers,
    peer_site,
    write_game,
)
from PIL import Image, ImageChops
from playwright.sync_api import Browser
from profiles import browser_profile, python_profile
from tables import PEER_LABELS, Result, SizesTable, Table

BATCH_MS = 80
MOST_FRAMES_IN_A_BATCH = 2000
SETTLING_FRAMES = 100
"""Run after the warm-up and before the first round, so that the JIT has done its work."""
SLOW_FRAME_MS = 50
"""A scene in which any contestant is slower gets three rounds at most."""


def batch_size(frame_ms: float) -> int:
    """Whole tens of frames, so that work which a scene does every tenth frame is in each batch."""
    return min(MOST_FRAMES_IN_A_BATCH, 10 * max(1, round(BATCH_MS / 10 / max(frame_ms, 0.001))))


def warm_up(scene: Scene, contestants: Mapping[str, Contestant]) -> dict[str, float]:
    """Bring all to the same frame. Returns about how long each takes for one, on the clock."""
    paces = {}
    for name, contestant in contestants.items():
        contestant.run(scene.warm_up - 5, back_to_back=True)
        paces[name] = contestant.run(5, back_to_back=scene.back_to_back).wall_ms
    return paces


def take_turns(
    scene: Scene, contestants: Mapping[str, Contestant], paces: Mapping[str, float], rounds: int
) -> list[dict[str, float]]:
    """Time a batch of each contestant in turn, so that noise falls on all alike."""
    for name, contestant in contestants.items():
        contestant.run(SETTLING_FRAMES if paces[name] < SLOW_FRAME_MS else 10, back_to_back=True)
    return [
        {
            name: contestant.run(batch_size(paces[name]), back_to_back=scene.back_to_back).ms
            for name, contestant in contestants.items()
        }
        for _ in range(min(3, rounds) if max(paces.values()) > SLOW_FRAME_MS else rounds)
    ]


def mismatch(one: Image.Image, other: Image.Image) -> float:
    """The share of pixels that clearly differ."""
    histogram = ImageChops.difference(one, other).convert("L").histogram()
    return sum(histogram[24:]) / sum(histogram)


def bee_games(
    stack: ExitStack, scene: Scene, files: dict[str, bytes], n: int, options: argparse.Namespace
) -> dict[str, tuple[Path, Path]]:
    """The game's folder and the checkout, for each contestant that is bee_web."""
    renderer, other = "canvas" if options.canvas else "webgl", options.against
    game = write_game(stack, files, n, renderer=renderer)
    games = {"bee": (game, ROOT)}
    if scene.plain:
        games["plain"] = (write_game(stack, files, n, plain=True, renderer=renderer), ROOT)
    if other:
        games["other"] = (game, other)
    return games


def measure_headless(scene: Scene, n: int, options: argparse.Namespace) -> Result:
    """Time one size of one scene on CPython."""
    with ExitStack() as stack:
        games = bee_games(stack, scene, scene.files(n), n, options)
        processes = {name: HeadlessContestant(stack, *game) for name, game in games.items()}
        rounds = take_turns(scene, processes, warm_up(scene, processes), options.rounds)
    # The targets against a peer or another checkout are for the browser.
    targets = {name: ratio for name, ratio in scene.targets.items() if name == "plain"}
    return Result(scene.title, n, rounds, targets, scene.plain)


def open_pages(
    stack: ExitStack, browser: Browser, scene: Scene, n: int, options: argparse.Namespace
) -> dict[str, PageContestant]:
    """A page for each contestant that can play the scene."""
    files = scene.files(n)
    games = bee_games(stack, scene, files, n, options)
    sites = {name: game_site(*game) for name, game in games.items()}
    for peer in options.peers:
        if f"{peer}.js" in files:
            sites[peer] = peer_site(peer, files, n, "canvas" if options.canvas else "webgl")
    return {
        name: PageContestant(stack, browser, site, paints=options.canvas)
        for name, site in sites.items()
    }


def compare_pictures(browser: Browser, scene: Scene, options: argparse.Namespace) -> float:
    """The most that any picture differs from ours, at the usual size."""
    with ExitStack() as stack:
        pages = open_pages(stack, browser, scene, scene.named_sizes["usual"], options)
        for name, page in pages.items():
            page.set_painting(options.canvas or (scene.has_tiles and name not in PEERS))
            page.run(scene.warm_up, back_to_back=True)
        pictures = {name: page.picture() for name, page in pages.items()}
    if options.pictures:
        options.pictures.mkdir(parents=True, exist_ok=True)
        for name, picture in pictures.items():
            picture.save(options.pictures / f"{scene.name}-{name}.png")
    ours = pictures.pop("bee")
    return max((mismatch(ours, picture) for picture in pictures.values()), default=0.0)


def measure_in_browser(
    browser: Browser, scene: Scene, n: int, options: argparse.Namespace
) -> Result:
    """Time one size of one scene in the browser."""
    with ExitStack() as stack:
        pages = open_pages(stack, browser, scene, n, options)
        paces = warm_up(scene, pages)
        rounds = take_turns(scene, pages, paces, options.rounds)
        setup_ms = {name: page.setup_ms for name, page in pages.items()}
        result = Result(scene.title, n, rounds, scene.targets, scene.plain, setup_ms)
        if options.profile:
            frames = 5 * batch_size(paces["bee"])
            in_browser = browser_profile(pages["bee"], frames, back_to_back=scene.back_to_back)
            in_python = python_profile(pages["bee"], frames)
            title = f"{scene.name} at {n:,}, over {frames} frames"
            print("", title, in_browser, in_python, "", sep="\n\n", file=sys.stderr)
        return result


def measure(browser: Browser | None, scene: Scene, n: int, options: argparse.Namespace) -> Result:
    """One row. A page that stalls, as is possible on a busy machine, gets a second try."""
    if browser is None:
        return measure_headless(scene, n, options)
    try:
        return measure_in_browser(browser, scene, n, options)
    except TimeoutError as error:
        print(f"Trying {scene.name} at {n:,} again. {error}", file=sys.stderr)
        return measure_in_browser(browser, scene, n, options)


def table_for(options: argparse.Namespace, *, plain: bool) -> Table:
    """The columns for the scenes that have a plain case, or for the others."""
    rivals = {"plain": "plain"} if plain else {peer: PEER_LABELS[peer] for peer in options.peers}
    if options.against:
        rivals["other"] = options.against.name
    targets = plain or not (options.canvas or options.headless)
    return Table(rivals, targets=targets, loading=options.canvas)


def sizes_of(scene: Scene, options: argparse.Namespace) -> dict[str, int]:
    """The sizes that the options ask for, by name."""
    if options.size.isdecimal():
        return {options.size: int(options.size)}
    return {size: n for size, n in scene.named_sizes.items() if options.size in (size, "all")}


def parse_options() -> argparse.Namespace:
    """The command line, with the defaults that depend on the mode filled in."""
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("scenes", nargs="*", help=f"default: all of {', '.join(SCENES)}")
    add(
        "--size",
        help="small, usual, large, a number or all (default; usual on Canvas or headless)",
    )
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--canvas", action="store_true", help="time whole frames on Canvas 2D, with no GPU")
    mode("--headless", action="store_true", help="time frames on CPython, with no browser")
    mode("--back-to-back", action="store_true", help="leave out the browser's cost for a frame")
    add_against_option(parser)
    add("--peers", nargs="*", choices=PEERS, default=PEERS, help="which to run (default: both)")
    add("--rounds", type=int, default=5, help="batches to take the median of")
    add("--profile", action="store_true", help="print bee_web's top functions to stderr")
    pictures = parser.add_mutually_exclusive_group().add_argument
    pictures("--pictures", type=Path, metavar="FOLDER", help="save the screenshots there")
    pictures("--no-pictures", action="store_true", help="do not compare pictures, to save time")
    options = parser.parse_args()

    if unknown := [name for name in options.scenes if name not in SCENES]:
        parser.error(f"no scene is called {unknown[0]}; there are {', '.join(SCENES)}")
    options.size = options.size or ("usual" if options.canvas or options.headless else "all")
    if options.size not in (*SIZES, "all") and not options.size.isdecimal():
        parser.error(f"--size takes small, usual, large, all or a number, not {options.size}")
    if options.rounds < 1:
        parser.error("--rounds takes 1 or more")
    if options.headless and (options.profile or options.pictures):
        parser.error("--profile and --pictures need the browser, so they cannot go with --headless")
    if options.headless:
        options.peers = []
    elif options.canvas:
        options.peers = [peer for peer in options.peers if peer == "phaser"]
    every = [name for name, scene in SCENES.items() if scene.canvas or not options.canvas]
    options.scenes = [SCENES[name] for name in options.scenes or every]
    if options.back_to_back:
        options.scenes = [replace(scene, back_to_back=True) for scene in options.scenes]
    return options


def print_tables(browser: Browser | None, options: argparse.Namespace) -> None:
    """One table for the scenes that have a plain case, and one for the others."""
    for plain in (False, True):
        scenes = [scene for scene in options.scenes if bool(scene.plain) == plain]
        if not scenes:
            continue
        table = table_for(options, plain=plain)
        by_size = SizesTable(table.rivals) if options.size == "all" and table.rivals else None
        print((by_size or table).heading())
        for scene in scenes:
            sizes = sizes_of(scene, options).items()
            results = {size: measure(browser, scene, n, options) for size, n in sizes}
            rows = [by_size.row(results)] if by_size else map(table.row, results.values())
            print(*rows, sep="\n", flush=True)
        print()


def main() -> int:
    """Returns 1 if any pictures do not match, since those times compare nothing."""
    options = parse_options()
    if options.headless:
        print_tables(None, options)
        return 0
    with ExitStack() as stack:
        kinds = (NO_GPU, NO_GPU) if options.canvas else (IDLE_GPU, SOFTWARE_GPU)
        timer, painter = open_browsers(stack, *kinds)
        print_tables(timer, options)
        if options.no_pictures:
            return 0
        shares = {scene.name: compare_pictures(painter, scene, options) for scene in options.scenes}
    unlike = [name for name, share in shares.items() if share > SCENES[name].mismatch]
    for name in unlike:
        print(f"The pictures of {name} differ in {shares[name]:.1%} of pixels.", file=sys.stderr)
    return 1 if unlike else 0


if __name__ == "__main__":
    raise SystemExit(main())
