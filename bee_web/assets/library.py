"""Finding the game's files by name, and opening each once."""

from __future__ import annotations

import os
import posixpath
import unicodedata
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from bee_web.assets.image import Image
from bee_web.errors import unknown
from bee_web.host import current_host

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.host import Host

T = TypeVar("T")
_SOUND_ENDINGS = (
    ".wav",
    ".mp3",
    ".ogg",
    ".oga",
    ".opus",
    ".m4a",
    ".aac",
    ".flac",
    ".weba",
    ".webm",
)


class AssetError(ValueError):
    """A file of the game is missing, broken or not loaded yet."""


class Assets:
    """The game's files. Names ignore letter case and the direction of slashes."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self._images: dict[str, Image] = {}

    @cached_property
    def _names_by_folded(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name in sorted(self.host.file_names()):
            names.setdefault(_fold(name), []).append(name)
        return names

    def exists(self, name: str) -> bool:
        """Whether the game has such a file."""
        return _fold(_clean(name)) in self._names_by_folded

    def resolve(self, name: str) -> str:
        """The file's name as it is spelt in the game's folder."""
        cleaned = _clean(name)
        matches = self._names_by_folded.get(_fold(cleaned), [])
        if cleaned in matches:
            return cleaned
        if len(matches) > 1:
            raise AssetError(f"{name!r} could be any of {matches}. Spell it as one of them.")
        if not matches:
            raise AssetError(unknown("file", name, self.host.file_names()))
        return matches[0]

    def read_bytes(self, name: str) -> bytes:
        """The content of a file."""
        return self._open(name, self.host.read_bytes)

    def read_text(self, name: str) -> str:
        """The content of a UTF-8 file, with ``\\n`` for line ends."""
        text = self._open(name, lambda exact: self.host.read_bytes(exact).decode("utf-8-sig"))
        return text.replace("\r\n", "\n")

    def image(self, name: str) -> Image:
        """An image, ready to draw."""
        image = self._images.get(name)
        if image is None:
            exact = self.resolve(name)
            if exact not in self._images:
                info = self._open(exact, self.host.open_image)
                self._images[exact] = Image(exact, info, self.host)
            image = self._images[name] = self._images[exact]
        return image

    def font(self, name: str) -> str:
        """The CSS family of a font file."""
        return self._open(name, self.host.open_font)

    def _open(self, name: str, opener: Callable[[str], T]) -> T:
        exact = self.resolve(name)
        if not self.host.is_loaded(exact):
            raise AssetError(
                f"{exact!r} is left out of start-up. First: await engine.assets.load({exact!r})"
            )
        try:
            return opener(exact)
        except (ValueError, OSError) as error:
            raise AssetError(f"Cannot open {exact!r}: {error}") from None


def is_sound(name: str) -> bool:
    """Whether it names a sound file. Start-up never waits for those."""
    return name.lower().endswith(_SOUND_ENDINGS)


def _clean(name: str) -> str:
    if not isinstance(name, str | os.PathLike):
        raise TypeError(f"Expected a file name such as 'hero.png', not {name!r}.")
    return posixpath.normpath(os.fspath(name).replace("\\", "/"))


def _fold(name: str) -> str:
    """macOS stores accents apart from their letters; other systems join them."""
    return unicodedata.normalize("NFC", name).casefold()


_current: Assets | None = None


def current_assets() -> Assets:
    """The assets of the current host. They need no engine."""
    global _current
    host = current_host()
    if _current is None or _current.host is not host:
        _current = Assets(host)
    return _current
