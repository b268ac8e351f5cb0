"""Comparing a picture with the one kept beside the test."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import reduce
from typing import TYPE_CHECKING

from bee_web.errors import non_negative

if TYPE_CHECKING:
    from pathlib import Path

    from PIL.Image import Image

__all__ = ["Screenshots"]

_UPDATE = "run pytest with --bee-update-screenshots"
_MARK = (255, 0, 64)


@dataclass(frozen=True)
class Screenshots:
    """The expected pictures in ``folder``. With ``update``, one that differs is replaced."""

    folder: Path
    update: bool = False

    def check(self, actual: Image, name: str, tolerance: float, threshold: float) -> None:
        """Raise ``AssertionError`` unless ``actual`` is like the picture called ``name``."""
        __tracebackhide__ = True
        if not isinstance(name, str) or not re.fullmatch(r"\w[\w .-]*", name):
            raise ValueError(f"A screenshot needs a plain name such as 'title', not {name!r}.")
        if non_negative(tolerance, "tolerance") >= 1:
            raise ValueError(f"tolerance is a share of the pixels, below 1, not {tolerance!r}.")
        if non_negative(threshold, "threshold") >= 255:
            raise ValueError(f"threshold is a step in colour, below 255, not {threshold!r}.")
        stem = name[:-4] if name.lower().endswith(".png") else name
        expected, found, diff = (
            self.folder / f"{stem}{ending}.png" for ending in ("", ".actual", ".diff")
        )
        fault, picture = _compare(expected, actual, tolerance, threshold)
        for stale in (found, diff):
            stale.unlink(missing_ok=True)
        if fault is None:
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        if self.update:
            actual.save(expected)
            return
        actual.save(found)
        lines = [f"Screenshot {stem!r} {fault}.", f"Expected: {expected}", f"Actual:   {found}"]
        if picture is not None:
            picture.save(diff)
            lines.append(f"Diff:     {diff}")
        raise AssertionError("\n".join([*lines, f"If the actual picture is right, {_UPDATE}."]))


def _compare(
    path: Path, actual: Image, tolerance: float, threshold: float
) -> tuple[str | None, Image | None]:
    """How the pictures differ, if they do, and a faded copy with those pixels marked."""
    from PIL import ImageChops
    from PIL.Image import open as open_image

    if not path.exists():
        return "has no expected picture yet", None
    try:
        with open_image(path) as stored:
            if stored.size != actual.size:
                sizes = (f"{each.width}×{each.height}" for each in (actual, stored))
                return "is {}, not {}".format(*sizes), None
            expected = stored.convert("RGB")
    except OSError as error:
        return f"has an expected picture that cannot be read ({error})", None
    steps = reduce(ImageChops.lighter, ImageChops.difference(expected, actual).split())
    changed = steps.point(lambda step: 255 * (step > threshold))
    count, total = changed.histogram()[255], actual.width * actual.height
    if count <= tolerance * total:
        return None, None
    picture = expected.convert("L").point(lambda grey: 170 + grey // 3).convert("RGB")
    picture.paste(_MARK, mask=changed)
    return f"differs in {count:,} pixels ({count / total:.3%}; {tolerance:.3%} may)", picture
