"""A game's settings, from its optional ``pyproject.toml``."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bee_web.assets.library import fits_glob, fold
from bee_web.errors import unknown

__all__ = [
    "BuildError",
    "GameConfig",
    "config_of",
    "local_id",
    "made_up_id",
    "parse_config",
    "settings_file",
]

_SETTINGS = {
    "title": str,
    "id": str,
    "former-ids": list,
    "icon": str,
    "deferred": list,
    "exclude": list,
    "include": list,
    "physics": bool,
}
_KINDS = {str: "text", list: "a list of texts", bool: "true or false", dict: "a table"}


class BuildError(Exception):
    """Something about the game that its author must put right. The message says what."""


@dataclass(frozen=True)
class GameConfig:
    """The ``[tool.bee-web]`` table, with its defaults filled in."""

    id: str
    """Names the game's saves."""
    title: str
    has_own_id: bool = True
    """Whether the game sets ``id``. If not, that must be replaced before the game is published."""
    former_ids: tuple[str, ...] = ()
    """Ids whose save a player takes over, if they have none under ``id``."""
    debug: bool = False
    """Whether the debug keys work unasked. Tools set this, and ``pyproject.toml`` cannot."""
    icon: str | None = None
    deferred: tuple[str, ...] = ()
    """Globs of the files that start-up does not wait for."""
    exclude: tuple[str, ...] = ()
    """Globs of the files that are not part of the game."""
    include: tuple[str, ...] = ()
    """Globs of the files that ship, though a build would leave them out."""
    physics: bool | None = None
    """Whether to load Box2D. None leaves it to a look at the source."""
    dependencies: tuple[str, ...] = ()
    """The requirements of ``[project]``, without the engine itself."""

    def is_deferred(self, name: str) -> bool:
        """Whether start-up leaves the file ``name`` out. It never leaves out code."""
        return not name.endswith(".py") and _matches(name, self.deferred)

    def is_excluded(self, name: str) -> bool:
        """Whether ``exclude`` covers the file or folder ``name``."""
        return _matches(name, self.exclude)

    def is_included(self, name: str) -> bool:
        """Whether ``include`` covers the file or folder ``name``."""
        return _matches(name, self.include)

    def includes_by_name(self, name: str) -> bool:
        """Whether ``include`` spells out ``name`` itself."""
        return any(_tidy(glob) == fold(name) for glob in self.include)

    def includes_from(self, folder: str) -> bool:
        """Whether ``include`` spells out a path through ``folder``."""
        return any(_tidy(glob).startswith(f"{fold(folder)}/") for glob in self.include)


def parse_config(pyproject: bytes | None, default_name: str) -> GameConfig:
    """The settings in the content of a ``pyproject.toml``, if there is one."""
    document = _parse_toml(pyproject) if pyproject else {}
    project = _field(document, "project", dict) or {}
    table_name, table = _own_table(document)
    for key in table:
        if key not in _SETTINGS:
            raise BuildError(f"pyproject.toml: {unknown('bee-web setting', key, _SETTINGS)}")
    settings = {key: _field(table, key, kind) for key, kind in _SETTINGS.items()}
    name = _field(project, "name", str) or default_name
    requirements = _field(project, "dependencies", list) or ()
    former_ids = tuple(settings["former-ids"] or ())
    if settings["id"] and table_name != "bee-web" and settings["former-ids"] is None:
        former_ids = (name,)  # bee_web 0.1 did not read such a table, and kept the saves there.
    return GameConfig(
        id=settings["id"] or name,
        has_own_id=bool(settings["id"]),
        former_ids=former_ids,
        title=settings["title"] or name,
        icon=settings["icon"],
        deferred=tuple(settings["deferred"] or ()),
        exclude=tuple(settings["exclude"] or ()),
        include=tuple(settings["include"] or ()),
        physics=settings["physics"],
        dependencies=tuple(
            requirement
            for requirement in requirements
            if not re.match(r"\s*bee[-_.]web(?![\w.-])", requirement, re.IGNORECASE)
        ),
    )


def config_of(folder: Path) -> GameConfig:
    """The settings of the game in ``folder``. If it sets no id, it has its ``local_id``."""
    path = settings_file(folder)
    config = parse_config(path.read_bytes() if path else None, folder.resolve().name)
    if config.has_own_id:
        return config
    return replace(config, id=local_id(folder), former_ids=(*config.former_ids, config.id))


def local_id(folder: Path) -> str:
    """Keeps a game's saves apart from those of the others that are served on this machine."""
    return made_up_id("local", os.fsencode(folder.resolve()))


def made_up_id(name: str, *traits: bytes) -> str:
    """The words of ``name``, and a digest of what tells the game from others of that name."""
    digest = hashlib.sha256(b"".join(hashlib.sha256(trait).digest() for trait in traits))
    return "-".join([*re.findall(r"[a-z0-9]+", name.lower()), digest.hexdigest()[:12]])


def settings_file(folder: Path) -> Path | None:
    """The game's ``pyproject.toml``, in any letter case, as Windows and macOS would find it."""
    found = (path for path in folder.glob("*") if path.name.lower() == "pyproject.toml")
    return max((path for path in found if path.is_file()), default=None)


def _parse_toml(content: bytes) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise BuildError(f"pyproject.toml cannot be read: {error}") from None


def _own_table(document: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The name and content of ``[tool.bee-web]``, which may be spelt as the import is."""

    def own_names(table: object) -> list[str]:
        keys = table if isinstance(table, dict) else ()
        return [key for key in keys if re.fullmatch(r"bee[-_ ]?web", key, re.IGNORECASE)]

    misplaced = own_names(document) + [
        f"{key}.{name}"
        for key in document
        if key.lower() in ("tool", "tools") and key != "tool"
        for name in own_names(document[key])
    ]
    if misplaced:
        raise BuildError(f"pyproject.toml: [{misplaced[0]}] must be written [tool.bee-web].")
    tools = _field(document, "tool", dict) or {}
    name, *others = own_names(tools) or ["bee-web"]
    if others:
        raise BuildError(
            f"pyproject.toml has both [tool.{name}] and [tool.{others[0]}]. Make one table of them."
        )
    return name, _field(tools, name, dict) or {}


def _field(table: dict[str, Any], key: str, kind: type) -> Any:
    value = table.get(key)
    items = value if isinstance(value, list) else ()
    if value is None or (isinstance(value, kind) and all(isinstance(i, str) for i in items)):
        return value
    raise BuildError(f"pyproject.toml: {key} must be {_KINDS[kind]}, not {value!r}.")


def _matches(name: str, globs: Iterable[str]) -> bool:
    """``*`` crosses folders, ``**/`` may match none, and a folder's name covers what is in it."""
    name = fold(name)
    for glob in map(_tidy, globs):
        for pattern in (glob, glob.replace("**/", "")):
            if fits_glob(name, pattern) or fits_glob(name, f"{pattern}/*"):
                return True
    return False


def _tidy(glob: str) -> str:
    return fold(glob).removeprefix("./").strip("/")
