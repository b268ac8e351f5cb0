"""Which files of a folder are the game."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from bee_web.bundle.config import BuildError, config_of
from bee_web.bundle.ignore_files import (
    IgnoreFile,
    ignore_files_around,
    ignore_files_in,
    is_ignored,
)
from bee_web.bundle.kinds import BUILD_RECORD, Reason, is_art, is_media, reason_by_kind
from bee_web.bundle.needs import check_needs
from bee_web.bundle.private import holds_a_key

__all__ = [
    "BUILD_RECORD",
    "MAX_BYTES",
    "WHEEL_FOLDER",
    "describe_left_out",
    "game_files",
    "read_game",
]

WHEEL_FOLDER = "wheels"
MAX_FILES = 20_000
MAX_BYTES = 1_000_000_000
_MOST_NAMES_SHOWN = 8


def game_files(folder: Path) -> dict[str, Path]:
    """The files that players get, by their names in the game. ``docs/shipping.md`` has the rule."""
    return _Selection(folder).files


def read_game(folder: Path) -> dict[str, bytes]:
    """The content of each of ``game_files``. Raises if the game needs a file that is left out."""
    if not folder.is_dir():
        raise BuildError(f"There is no folder {folder}. 'bee-web new NAME' makes a game.")
    if not (folder / "main.py").is_file():
        raise BuildError(f"{folder.resolve()} has no main.py, which is where a game starts.")
    selection = _Selection(folder)
    if selection.size > MAX_BYTES:
        raise BuildError(
            f"The files in {folder} come to over {MAX_BYTES // 10**6:,} MB. "
            "List what is not part of the game under 'exclude' in [tool.bee-web]."
        )
    files = {name: path.read_bytes() for name, path in selection.files.items()}
    check_needs(folder, files, selection.left_out)
    return files


def describe_left_out(folder: Path) -> str:
    """Lines that say what a build leaves out and why, and which ignored art it ships."""
    selection = _Selection(folder)
    left_out = {n: why for n, why in selection.left_out.items() if n.lower() != "pyproject.toml"}
    groups = {
        f"Left out ({reason.value})": [name for name, why in left_out.items() if why is reason]
        for reason in Reason
    } | {"Shipped, though ignored by git (art; 'exclude' keeps it out)": selection.ignored_art}
    lines = []
    for label, names in groups.items():
        shown = ", ".join(names[:_MOST_NAMES_SHOWN])
        more = len(names) - _MOST_NAMES_SHOWN
        lines += [f"{label}: {shown}{f' and {more:,} more' * (more > 0)}\n"] if names else []
    return "".join(lines)


class _Folder(NamedTuple):
    """A folder that is being walked, with what the folders above it pass down."""

    prefix: str
    """Its name in the game, with a slash at the end. It is empty for the game's own folder."""
    trail: tuple[Path, ...]
    """The real folders that led here, and last this one."""
    ignore_files: tuple[IgnoreFile, ...]
    reason: Reason | None = None
    """Why its files are left out, but for those that are let in one by one."""

    def enter(self, name: str, path: Path, reason: Reason | None) -> _Folder:
        ignore_files = self.ignore_files + ignore_files_in(path)
        return _Folder(f"{name}/", (*self.trail, path), ignore_files, reason)


class _Selection:
    """Sorts all that is in a game's folder into what ships and what does not."""

    def __init__(self, folder: Path) -> None:
        self.files: dict[str, Path] = {}
        self.size = 0
        self.left_out: dict[str, Reason] = {}
        """A name that ends in a slash stands for a whole folder."""
        self.ignored_art: list[str] = []
        self._config = config_of(folder)
        self._root = root = folder.resolve()
        self._top = _Folder("", (root,), ignore_files_around(root) + ignore_files_in(root))
        self._walk(self._top)

    def _walk(self, folder: _Folder) -> None:
        for path in sorted(folder.trail[-1].iterdir()):
            is_folder = path.is_dir()
            if not (is_folder or path.is_file()):
                continue
            name = folder.prefix + path.name
            reason, parent = self._reason(name, path, folder), folder
            # A Windows junction is not a symbolic link, but it too resolves to somewhere else.
            if path.is_symlink() or (is_folder and path.resolve() != path):
                path = path.resolve()
                home = None if path in folder.trail else self._home_of(path)
                if home is None:
                    self.left_out[name + "/" * is_folder] = reason or Reason.LINK
                    continue
                parent = folder._replace(ignore_files=home.ignore_files)
            if is_folder:
                self._add_folder(name, path, reason, parent)
            else:
                self._add_file(name, path, reason)

    def _add_folder(self, name: str, path: Path, reason: Reason | None, parent: _Folder) -> None:
        shipped, left_out = len(self.files), len(self.left_out)
        if self._may_hold_game_files(name, reason):
            self._walk(parent.enter(name, path, reason))
        if reason is not None and len(self.files) == shipped:
            while len(self.left_out) > left_out:
                self.left_out.popitem()
            self.left_out[f"{name}/"] = reason

    def _add_file(self, name: str, path: Path, reason: Reason | None) -> None:
        is_ignored_art = reason is Reason.IGNORED and is_art(path)
        if is_ignored_art:
            reason = None
        # Past the limit nothing is built, so there is no call to read on.
        size = path.stat().st_size
        is_unread = reason is None and self.size + size <= MAX_BYTES
        if is_unread and not self._config.includes_by_name(name):
            reason = Reason.KEY if holds_a_key(path, only_at_start=is_media(name)) else None
        if reason is not None:
            self.left_out[name] = reason
            return
        self.files[name] = path
        self.size += size
        self.ignored_art += [name] * is_ignored_art
        if len(self.files) > MAX_FILES:
            raise BuildError(
                f"{self._root} holds over {MAX_FILES:,} files. Give the game a folder of its own, "
                "or list what is not part of it under 'exclude' in [tool.bee-web]."
            )

    def _reason(self, name: str, path: Path, folder: _Folder) -> Reason | None:
        """Why ``path`` is left out, without a look for keys in it or at where it leads."""
        # Behind a link, a file has another name where it really is.
        if any(map(self._config.is_excluded, {name, path.relative_to(self._root).as_posix()})):
            return Reason.EXCLUDED
        if self._config.includes_by_name(name):
            return None
        reason = reason_by_kind(path)
        if reason not in (None, Reason.TEST):
            return reason  # No glob lets in what may be private.
        if self._config.is_included(name):
            return None
        reason = reason or folder.reason
        if reason is None and name != "main.py" and is_ignored(path, folder.ignore_files):
            return Reason.IGNORED
        return reason

    def _may_hold_game_files(self, name: str, reason: Reason | None) -> bool:
        if reason in (None, Reason.IGNORED):
            return True
        return reason is not Reason.EXCLUDED and self._config.includes_from(name)

    def _home_of(self, target: Path) -> _Folder | None:
        """The folder that holds a link's ``target``, if that ships under its own name too."""
        if not target.is_relative_to(self._root):
            return None
        folder = self._top
        for part in target.relative_to(self._root).parts[:-1]:
            name, path = folder.prefix + part, folder.trail[-1] / part
            reason = self._reason(name, path, folder)
            if not self._may_hold_game_files(name, reason):
                return None
            folder = folder.enter(name, path, reason)
        reason = self._reason(folder.prefix + target.name, target, folder)
        is_ignored_art = reason is Reason.IGNORED and target.is_file() and is_art(target)
        return folder if reason is None or is_ignored_art else None
