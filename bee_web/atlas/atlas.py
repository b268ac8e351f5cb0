"""Named frames and clips, for sprites to show."""

from __future__ import annotations

import re
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from bee_web.assets import Frame, current_assets
from bee_web.assets.documents import Names, image_size
from bee_web.assets.library import fold
from bee_web.atlas.model import FrameData, distinct, split_ending
from bee_web.atlas.reader import read_atlas
from bee_web.errors import positive, unknown
from bee_web.geometry import Vec2
from bee_web.render.drawables.clip import Clip
from bee_web.render.drawables.sprite import Sprite
from bee_web.scene.keyword_properties import ZERO

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping

__all__ = ["Atlas"]


class Atlas:
    """A sheet's JSON, XML or ``.atlas`` file. ``atlas["name"]`` is an image for a sprite.

    ``fps`` is the speed of animations whose frames have no duration of their own.
    """

    def __init__(self, file: str, *, fps: float = 10) -> None:
        assets = current_assets()
        self.file = assets.resolve(file)
        """The file's name."""
        self._seconds = 1 / positive(fps, "fps")
        data = read_atlas(self.file, assets.read_bytes, image_size)
        named = zip(distinct(frame.name for frame in data.frames), data.frames, strict=True)
        self._frames = Names(f"frame in {self.file}", named, any_extension=True)
        self._clips = {name: self._clip(*clip) for name, clip in data.clips.items()}

    def __repr__(self) -> str:
        return f"<Atlas {self.file!r}>"

    def __getitem__(self, name: str) -> Frame:
        """A frame. Its name's letter case and file extension can be left out."""
        return _frame(self._frames.find(name))

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._frames

    def __iter__(self) -> Iterator[str]:
        """The frames' names, in the file's order."""
        return iter(self._frames)

    def __len__(self) -> int:
        return len(self._frames)

    @property
    def clips(self) -> Mapping[str, Clip]:
        """The animations by name. Give them to a sprite as its ``clips``."""
        return MappingProxyType(self._clips)

    def add_clip(
        self, name: str, frames: str | Iterable[str], *, fps: float | None = None, loop: bool = True
    ) -> Clip:
        """Name an animation: a list of frames, or a pattern such as ``"walk_*"``.

        Frames that match a pattern play in the order of their numbers, so 2 is before 10.
        """
        names = self._matching(frames) if isinstance(frames, str) else frames
        found = [self._frames.find(each) for each in names]
        if fps is not None:
            found = [each._replace(seconds=1 / positive(fps, "fps")) for each in found]
        self._clips[name] = self._clip(found, loop)
        return self._clips[name]

    def sprite(
        self, name: str | None = None, x: float = ZERO, y: float = ZERO, **settings: Any
    ) -> Sprite:
        """A sprite that knows every clip, playing the clip ``name`` or showing that frame."""
        if name in self._clips:
            first = self._clips[name].frames[0]
            return Sprite(first, x, y, clips=self.clips, animation=name, **settings)
        if name is not None and name not in self:
            raise ValueError(unknown(f"clip or frame in {self.file}", name, [*self._clips, *self]))
        return Sprite(self[name or next(iter(self), "")], x, y, clips=self.clips, **settings)

    def _clip(self, frames: list[FrameData], loop: bool) -> Clip:
        made = {each: _frame(each) for each in set(frames)}
        seconds = [each.seconds or self._seconds for each in frames]
        return Clip([made[each] for each in frames], seconds, loop)

    def _matching(self, pattern: str) -> list[str]:
        from fnmatch import fnmatchcase

        def by_number(name: str) -> list[int | str]:
            return [int(p) if i % 2 else p for i, p in enumerate(re.split(r"(\d+)", name))]

        literal = fold(pattern).replace("[", "[[]")
        names = [name for name in self if fnmatchcase(fold(name), literal)]
        if not names:  # As in a frame's name, the file's extension can be left out.
            names = [name for name in self if fnmatchcase(fold(split_ending(name)[0]), literal)]
        if not names:
            raise ValueError(unknown(f"frames in {self.file}", pattern, self))
        return sorted(names, key=by_number)


def _frame(data: FrameData) -> Frame:
    image = current_assets().image(data.image)
    if data.premultiplied:
        image = image._changed("unpremultiply")
    box = (data.x, data.y, data.width, data.height)
    pivot = Vec2(*data.pivot) if data.pivot else None
    return Frame(image, *box, *data.full_size, *data.offset, data.rotated, pivot)
