"""Which files of a folder are the game."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from bee_web.bundle.config import BuildError, GameConfig, config_of

__all__ = ["BUILD_RECORD", "MAX_BYTES", "WHEEL_FOLDER", "game_files", "read_game"]

BUILD_RECORD = "bee-web-build.json"
"""Lists what a build wrote, and so marks its folder or zip as a build."""

WHEEL_FOLDER = "wheels"
MAX_FILES = 20_000
MAX_BYTES = 1_000_000_000

_TEST_MODULE = re.compile(r"test_.*|.*_test", re.IGNORECASE)
_FOLDERS_LEFT_OUT = re.compile(r"__pycache__|node_modules|tests|.*\.egg-info", re.IGNORECASE)
_FILES_LEFT_OUT = re.compile(
    rf"({_TEST_MODULE.pattern}|conftest)\.py|pyproject\.toml|uv\.lock|poetry\.lock|thumbs\.db"
    r"|desktop\.ini|.*\.(pyc|whl|swp|bak|orig)|.*~|#.*#"
    r"|.*\.(env|pem|key|p12|pfx|jks|keystore)|id_(rsa|ecdsa|ed25519)",
    re.IGNORECASE,
)
_NOT_SOURCE = ("pyvenv.cfg", "conda-meta", BUILD_RECORD)
_RECORDING_START = re.compile(rb'"format":\s*"bee-web recording"')


def game_files(folder: Path) -> dict[str, Path]:
    """The files that players get, by their names in the game.

    Left out are dotfiles, secrets, virtual environments, tests with their screenshots and
    recordings, earlier builds, what the game's ``exclude`` lists, and links to any of those or to
    anything outside the folder.
    """
    root = folder.resolve()
    files = {}
    for name, path in _walk(root, (root,), "", config_of(folder)):
        files[name] = path
        if len(files) > MAX_FILES:
            raise BuildError(
                f"{folder} holds over {MAX_FILES:,} files. Give the game a folder of its own, or "
                "list what is not part of it under 'exclude' in [tool.bee-web]."
            )
    return files


def read_game(folder: Path) -> dict[str, bytes]:
    """The content of each of ``game_files``."""
    if not folder.is_dir():
        raise BuildError(f"There is no folder {folder}. 'bee-web new NAME' makes a game.")
    if not (folder / "main.py").is_file():
        raise BuildError(f"{folder} has no main.py, which is where a game starts.")
    files = game_files(folder)
    if sum(path.stat().st_size for path in files.values()) > MAX_BYTES:
        raise BuildError(
            f"The files in {folder} come to over {MAX_BYTES // 10**6:,} MB. "
            "List what is not part of the game under 'exclude' in [tool.bee-web]."
        )
    return {name: path.read_bytes() for name, path in files.items()}


def _walk(
    root: Path, trail: tuple[Path, ...], prefix: str, config: GameConfig
) -> Iterator[tuple[str, Path]]:
    for path in sorted(trail[-1].iterdir()):
        name = prefix + path.name
        if not path.exists() or config.is_excluded(name) or _is_left_out(path):
            continue
        if path.is_symlink():
            path = path.resolve()
            if path in trail or not _is_fair_target(path, root, config):
                continue
        if path.is_dir():
            yield from _walk(root, (*trail, path), f"{name}/", config)
        else:
            yield name, path


def _is_fair_target(target: Path, root: Path, config: GameConfig) -> bool:
    if not target.is_relative_to(root):
        return False
    inner = target.relative_to(root)
    steps = [root / step for step in (inner, *inner.parents[:-1])]
    return not config.is_excluded(inner.as_posix()) and not any(map(_is_left_out, steps))


def _is_left_out(path: Path) -> bool:
    if path.name.startswith("."):
        return True
    if path.is_dir():
        is_named = _FOLDERS_LEFT_OUT.fullmatch(path.name) or (
            path.parent.name.lower() == "screenshots" and _TEST_MODULE.fullmatch(path.name)
        )
        return bool(is_named) or any((path / marker).exists() for marker in _NOT_SOURCE)
    if _FILES_LEFT_OUT.fullmatch(path.name) or not path.is_file():
        return True
    ending = path.suffix.lower()
    return (ending == ".zip" and _holds_a_build(path)) or (
        ending == ".json" and _is_recording(path)
    )


def _holds_a_build(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return any(name.rpartition("/")[2] == BUILD_RECORD for name in archive.namelist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False


def _is_recording(path: Path) -> bool:
    """A recording holds its player's saves, and all that they typed."""
    with path.open("rb") as file:
        return bool(_RECORDING_START.search(file.read(64)))
