"""The ``bee-web`` command. CPython only."""

from __future__ import annotations

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from bee_web.bundle import BuildError
from bee_web.cli.games import serve_game, site_of
from bee_web.cli.server import SiteServer

__all__ = ["SiteServer", "main", "run_from_script", "serve_game", "site_of"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    from importlib.metadata import version

    from bee_web.cli import build, dev, new, playground, record

    parser = argparse.ArgumentParser(
        prog="bee-web",
        description="Make 2D games for the browser in Python.",
        epilog="Start with 'bee-web new my-game'. Each command has a --help of its own.",
    )
    parser.add_argument("--version", action="version", version=version("bee-web"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (playground, new, dev, build, record):
        module.add_command(commands)
    options = parser.parse_args(arguments)
    if "run" not in options:
        parser.print_help()
        return 2
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file's name may have letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options.run(options)
    except (BuildError, OSError) as error:
        print(f"bee-web: {error}", file=sys.stderr)
        return 1
    return 0


def run_from_script(script: Path) -> None:
    """What ``python main.py`` does: ``bee-web dev`` on its folder, with the script's arguments."""
    if status := main(["dev", str(script.parent), *sys.argv[1:]]):
        raise SystemExit(status)
