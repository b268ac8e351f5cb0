"""A page with a game in it, as the browser tests see it."""

import textwrap
from pathlib import Path

from bee_web.testing.page import GamePage, WatchedPage

__all__ = ["GamePage", "WatchedPage", "write_game"]


def write_game(folder, source, files):
    for name, content in {"main.py": textwrap.dedent(source), **files}.items():
        if isinstance(content, Path):
            content = content.read_bytes()
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
