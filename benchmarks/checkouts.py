"""Builds and runs games with the engine of any checkout, so that two versions can be compared."""

from __future__ import annotations

import argparse
import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

from bee_web.cli import site_of

ROOT = Path(__file__).resolve().parents[1]
STOCK_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
SAVE_SITE = """
import pathlib, pickle, sys
from bee_web.cli import site_of
site = site_of(pathlib.Path(sys.argv[1]), paused=sys.argv[2] == "True")
pathlib.Path(sys.argv[3]).write_bytes(pickle.dumps(dict(site)))
"""


def stock_pyodide() -> dict[str, bytes]:
    """Pyodide's files, as npm ships them."""
    folder = ROOT / "node_modules" / "pyodide"
    return {name: (folder / name).read_bytes() for name in (*STOCK_FILES, "python_stdlib.zip")}


def python_of(checkout: Path) -> Path:
    """The interpreter that imports this checkout's engine."""
    if checkout == ROOT:
        return Path(sys.executable)
    return checkout / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def build_site(checkout: Path, game: Path, *, paused: bool = False) -> dict[str, bytes]:
    """The site of the game in the folder ``game``, with this checkout's runtime."""
    if checkout == ROOT:
        return site_of(game, paused=paused)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "site.pickle")
        command = [python_of(checkout), "-c", SAVE_SITE, game.resolve(), str(paused), file]
        subprocess.run(command, cwd=checkout, check=True)
        return dict(pickle.loads(file.read_bytes()))


def add_against_option(parser: argparse.ArgumentParser, *, required: bool = False) -> None:
    """Add ``--against CHECKOUT``."""

    def checkout(text: str) -> Path:
        folder = Path(text).resolve()
        if not python_of(folder).exists():
            raise argparse.ArgumentTypeError(
                f"{folder} has no .venv. Run 'python build_scripts/check.py ruff' there first."
            )
        return folder

    parser.add_argument(
        "--against",
        type=checkout,
        required=required,
        metavar="CHECKOUT",
        help="another checkout, as a contestant",
    )
