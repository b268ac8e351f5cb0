"""``bee-web build``: write a game as a static site."""

from __future__ import annotations

import argparse
import json
import sys
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from bee_web.bundle import BuildError, describe_left_out, read_game, syntax_errors
from bee_web.bundle.itch import check_itch_limits
from bee_web.bundle.small_files import SMALL_FILES
from bee_web.cli.dependencies import PYTHON_VERSION
from bee_web.cli.game_id import give_id
from bee_web.cli.games import add_game_argument, site_of
from bee_web.cli.media import unusable_media
from bee_web.cli.output import check_zip_is_ours, write_site, write_zip

__all__ = ["add_command"]


def add_command(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser(
        "build",
        help="make a site that any static host can serve",
        description="Write a game as a self-contained static site.",
    )
    add_game_argument(parser)
    parser.add_argument(
        "-o", "--out", type=Path, help="the site's folder, or NAME.zip (default: GAME/dist)"
    )
    parser.add_argument("--zip", action="store_true", help="also write OUT.zip, for itch.io")
    parser.add_argument(
        "--offline", action="store_true", help="make the game installable and playable offline"
    )
    parser.add_argument(
        "--no-syntax-check",
        action="store_true",
        help="for a game whose syntax is newer than the Python that runs this command",
    )
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    game: Path = options.game
    out: Path = options.out or game / "dist"
    files = read_game(game)
    if game.resolve().is_relative_to(out.resolve()):
        raise BuildError(f"{out} holds the game itself. Choose another folder, such as dist.")
    if out.resolve().is_relative_to(game.resolve()):
        inner = out.resolve().relative_to(game.resolve()).as_posix()
        if any(name.startswith(f"{inner}/") for name in files):
            raise BuildError(f"{out} holds files of the game. Choose another folder for the site.")
    if not options.no_syntax_check:
        _check_syntax(files)
    give_id(game)
    print(describe_left_out(game), end="")
    site = site_of(game, offline=options.offline)
    only_zip = out.suffix.lower() == ".zip" and (options.zip or not out.is_dir())
    wants_zip = options.zip or only_zip
    archive = out if only_zip else out.resolve().with_name(f"{out.resolve().name}.zip")
    if wants_zip:
        check_itch_limits(site)
        check_zip_is_ours(archive)
    if not only_zip:
        write_site(site, out)
        print(f"Built {out}")
    if wants_zip:
        write_zip(site, archive)
        print(f"Built {archive} ({_size(archive.stat().st_size)})")
    _print_sizes(site)
    # Not an error, since the game may never open them.
    if unusable := list(unusable_media(files)):
        print("Players' browsers cannot use these files:", *unusable, sep="\n  ", file=sys.stderr)


def _check_syntax(files: Mapping[str, bytes]) -> None:
    if errors := syntax_errors(files):
        if sys.version_info < PYTHON_VERSION:
            errors.append(
                "(Checked by Python {}.{}. Games run on {}.{}: if this is syntax that only it "
                "has, pass --no-syntax-check.)".format(*sys.version_info[:2], *PYTHON_VERSION)
            )
        raise BuildError("\n".join(["The game has syntax errors, so nothing was built.", *errors]))


def _print_sizes(site: Mapping[str, bytes]) -> None:
    manifest = json.loads(site["game.json"])
    runtime, files = manifest["runtime"], manifest["files"]
    runtime.pop(SMALL_FILES, None)  # They are counted as the game's.
    groups = {
        "Python and the engine": [s for s in runtime.values() if not s.get("deferred")],
        "Dependencies": manifest["wheels"],
        "The game's files": [s for s in files.values() if not s.get("deferred")],
        "Only when needed": [s for s in (*runtime.values(), *files.values()) if s.get("deferred")],
    }
    print(f"  {'':24}{'size':>10}{'gzipped':>10}")
    for label, sources in groups.items():
        if sources:
            _print_row(label, [site[source["url"]] for source in sources])
    print("The game's largest files:")
    for name in sorted(files, key=lambda name: -files[name]["size"])[:3]:
        _print_row(name, [site[files[name]["url"]]])


def _print_row(label: str, contents: Iterable[bytes]) -> None:
    sizes = [(len(content), min(len(content), len(zlib.compress(content)))) for content in contents]
    print(
        f"  {label:24}"
        + "".join(f"{_size(sum(column)):>10}" for column in zip(*sizes, strict=True))
    )


def _size(count: int) -> str:
    return f"{count / 1e6:.2f} MB" if count >= 1e6 else f"{count / 1e3:.1f} kB"
