"""The host with no page: a folder of files, a queue of events, and no loop."""

from __future__ import annotations

import os
import sys
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bee_web.errors import user_site
from bee_web.host.protocol import Event, Game, ImageInfo
from bee_web.host.storage import MemoryStorage

if TYPE_CHECKING:
    from array import array
    from collections.abc import Collection

_NOT_THE_GAME = frozenset({"node_modules", "__pycache__", "venv"})
_FONT_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf", b"wOFF", b"wOF2")


class HeadlessHost:
    """Runs a game from a folder under CPython, for tests and tools."""

    def __init__(self, folder: str | os.PathLike[str] = ".") -> None:
        self.folder = Path(folder).resolve()
        self.game: Game | None = None
        """The engine on which ``run`` was called."""
        self.script: Path | None = None
        """The script to serve when ``run`` is called, as in ``python main.py``."""
        self.storage = MemoryStorage()
        """Where saves go. Each host starts with none."""
        self._events: list[Event] = []
        self._images_opened = 0

    @classmethod
    def for_main_script(cls) -> HeadlessHost:
        """A host for the game that the calling code is part of, or else the working folder."""
        caller = Path(user_site()[0]).resolve()
        holders = (folder for folder in caller.parents[:3] if (folder / "main.py").is_file())
        host = cls(next(holders, Path.cwd()))
        script = getattr(sys.modules["__main__"], "__file__", None)
        if script and Path(script).name == "main.py" and "pytest" not in sys.modules:
            host.script = Path(script).resolve()
            host.folder = host.script.parent
        return host

    @cached_property
    def game_id(self) -> str:
        """The id that a build of the folder would have."""
        from bee_web.bundle import game_id_of

        return game_id_of(self.folder)

    @cached_property
    def _file_names(self) -> frozenset[str]:
        names = []
        for folder, subfolders, files in os.walk(self.folder):
            subfolders[:] = [s for s in subfolders if s[0] != "." and s not in _NOT_THE_GAME]
            within = Path(folder).relative_to(self.folder)
            names += [(within / name).as_posix() for name in files if name[0] != "."]
        return frozenset(names)

    def file_names(self) -> Collection[str]:
        """Every file in the folder, as it was when first asked."""
        return self._file_names

    def is_loaded(self, name: str) -> bool:
        """Files on disk are always at hand."""
        return name in self._file_names

    def fetch(self, name: str) -> None:
        """Report the file as loaded in the next frame."""
        size = (self.folder / name).stat().st_size
        self.post({"type": "asset", "name": name, "loaded": size, "total": size, "done": True})

    def read_bytes(self, name: str) -> bytes:
        """The content of a file."""
        return (self.folder / name).read_bytes()

    def open_image(self, name: str) -> ImageInfo:
        """An image's size, from its header."""
        import imagesize

        width, height = imagesize.get(str(self.folder / name))
        if width <= 0 or height <= 0:
            raise ValueError("it is not an image, or it is damaged")
        self._images_opened += 1
        return ImageInfo(self._images_opened - 1, int(width), int(height))

    def open_font(self, name: str) -> str:
        """A family name for a font file."""
        if not self.read_bytes(name).startswith(_FONT_SIGNATURES):
            raise ValueError("it is not a font, or it is damaged")
        return Path(name).stem

    def post(self, event: Event) -> None:
        """Queue an event for the next frame."""
        self._events.append(event)

    def poll_events(self) -> list[Event]:
        """Take the queued events."""
        self.storage.settle()
        events, self._events = self._events, []
        return events

    def bridge(self, name: str) -> Any:
        """There is no page, so there are no bridges."""
        return None

    def address_of(self, values: array[Any]) -> int:
        """The array's address."""
        return values.buffer_info()[0]

    def run(self, game: Game) -> None:
        """Keep the game for a test to step; from ``python main.py``, serve and open it."""
        self.game = game
        if self.script is not None:
            from bee_web.cli import run_from_script

            run_from_script(self.script)
