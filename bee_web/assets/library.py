"""Finding the game's files by name, and opening each once."""

from __future__ import annotations

import os
import posixpath
import unicodedata
from functools import cached_property
from typing import TYPE_CHECKING, Protocol, TypeVar

from bee_web.assets.image import Frame, Image
from bee_web.errors import UsageError, unknown
from bee_web.host import current_host
from bee_web.host.file_types import is_font, is_image

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.assets.progress import Loading
    from bee_web.host import Host

    class _Loader(Protocol):
        def load(
            self, names: list[str], on_progress: Callable[[float], object] | None
        ) -> Loading: ...


T = TypeVar("T")


class AssetError(ValueError):
    """A file of the game is missing, broken or not loaded yet."""


class Assets:
    """The game's files. Names ignore letter case and the direction of slashes."""

    def __init__(self, host: Host) -> None:
        self.host = host
        """Where the files come from: the page, or a folder."""
        self._images: dict[str, Image] = {}
        self._are_pixel_art = False
        """The engine's setting, for a ``Surface``, which needs no engine."""
        self._loader: Callable[[], _Loader] | None = None

    @cached_property
    def _names_by_folded(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name in sorted(self.host.file_names()):
            names.setdefault(fold(name), []).append(name)
        return names

    def exists(self, name: str) -> bool:
        """Whether the game has such a file."""
        return fold(_clean(name)) in self._names_by_folded

    def resolve(self, name: str) -> str:
        """The file's name as it is spelt in the game's folder."""
        cleaned = _clean(name)
        matches = self._names_by_folded.get(fold(cleaned), [])
        if cleaned in matches:
            return cleaned
        if len(matches) > 1:
            raise AssetError(f"{name!r} could be any of {matches}. Spell it as one of them.")
        if not matches:
            raise AssetError(unknown("file", name, self.host.file_names()))
        return matches[0]

    def names(self, pattern: str = "*") -> list[str]:
        """The files that a name, a folder or a pattern such as ``"levels/*.tmx"`` stands for."""
        if self.exists(pattern):
            return [self.resolve(pattern)]
        wanted = fold(_clean(pattern))
        return sorted(
            name
            for folded, names in self._names_by_folded.items()
            if folded.startswith(f"{wanted}/") or fits_glob(folded, wanted)
            for name in names
        )

    def is_loaded(self, name: str) -> bool:
        """Whether a file can be used now, or has to wait for ``load``."""
        return self.host.is_loaded(self.resolve(name))

    def load(self, *names: str, on_progress: Callable[[float], object] | None = None) -> Loading:
        """Fetch files that start-up left out: ``await engine.assets.load("levels/2/*")``.

        Each name is as for ``names``. ``on_progress`` is given a number from 0 to 1.
        """
        if self._loader is None:
            raise UsageError("Make the Engine before loading files: it is what waits for them.")
        # A pattern that matches nothing is no file either, so resolving it raises.
        exact = [each for name in names for each in self.names(name) or [self.resolve(name)]]
        return self._loader().load(list(dict.fromkeys(exact)), on_progress)

    def read_bytes(self, name: str) -> bytes:
        """The content of a file."""
        return self._open(name, self.host.read_bytes)

    def read_text(self, name: str) -> str:
        """The content of a UTF-8 file, with ``\\n`` for line ends."""
        text = self._open(name, lambda exact: self.host.read_bytes(exact).decode("utf-8-sig"))
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def image(self, name: str) -> Image:
        """An image, ready to draw."""
        try:
            return self._images[name]
        except (KeyError, TypeError):  # For what is no name at all, `resolve` has a better error.
            pass
        exact = self.resolve(name)
        if exact not in self._images:
            self._images[exact] = Image(exact, self._open(exact, self.host.open_image), self.host)
        image = self._images[name] = self._images[exact]
        return image

    def font(self, name: str) -> str:
        """The CSS family of a font file."""
        return self._open(name, self.host.open_font)

    def _check(self, name: str) -> None:
        """Raise if a loaded image or font is broken."""
        if is_image(name):
            self.image(name)
        elif is_font(name):
            self.font(name)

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


def _clean(name: str) -> str:
    if not isinstance(name, str | os.PathLike):
        raise TypeError(f"Expected a file name such as 'hero.png', not {name!r}.")
    return posixpath.normpath(os.fspath(name).replace("\\", "/"))


def fold(name: str) -> str:
    """A name without its letter case, slash direction or way of storing accents."""
    return unicodedata.normalize("NFC", name).replace("\\", "/").casefold()


def fits_glob(name: str, glob: str) -> bool:
    """Brackets may be a set of characters, or part of a name such as ``art [old]``."""
    from fnmatch import fnmatchcase

    return fnmatchcase(name, glob) or fnmatchcase(name, glob.replace("[", "[[]"))


_current: Assets | None = None


def current_assets() -> Assets:
    """The assets of the current host. They need no engine."""
    global _current
    host = current_host()
    if _current is None or _current.host is not host:
        _current = Assets(host)
    return _current


def as_frame(picture: str | Image | Frame) -> Frame:
    """A frame as it is, or all of an image or of an image file."""
    if isinstance(picture, Frame):
        return picture
    return (picture if isinstance(picture, Image) else current_assets().image(picture)).whole
