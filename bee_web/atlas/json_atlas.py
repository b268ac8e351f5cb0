"""Reads the JSON that TexturePacker and Aseprite write."""

from __future__ import annotations

import re
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

from bee_web.assets.documents import (
    FormatError,
    Node,
    number,
    parse_json,
    reading,
    resolve_name,
    whole,
)
from bee_web.atlas.aseprite import clips_of
from bee_web.atlas.model import AtlasData, ClipData, FrameData, checked

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.atlas.model import ImageSize

__all__ = ["read_json"]

_ABSOLUTE_FOLDER = re.compile(r"^(?:[A-Za-z]:|(?=[\\/])).*[\\/]")


class _WithRepeats(dict[str, Any]):
    """A JSON object that repeats a key, as Aseprite's does when frames' names have no number."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _keep_repeats(pairs: list[tuple[str, Any]]) -> Node:
    plain = dict(pairs)
    return plain if len(plain) == len(pairs) else _WithRepeats(pairs)


def read_json(name: str, read_bytes: Callable[[str], bytes], image_size: ImageSize) -> AtlasData:
    """The atlas ``name``, with the other sheets of its multipack."""
    atlas = AtlasData([], {})
    animations: dict[str, list[str]] = {}
    files, seen = [name], {name.casefold()}
    for file in files:
        with nullcontext() if file == name else reading(file):
            document = parse_json(read_bytes(file), _keep_repeats)
            meta = document.get("meta", {})
            frames = [
                frame
                for sheet in document.get("textures", [document])
                for frame in _sheet(
                    sheet, sheet.get("image") or meta.get("image"), file, image_size
                )
            ]
            atlas.frames.extend(frames)
            atlas.clips.update(clips_of(frames, meta))
            for clip, names in document.get("animations", {}).items():
                # Each sheet of a multipack lists either the whole animation or its own part.
                known = set(animations.setdefault(clip, []))
                animations[clip] += [frame for frame in names if frame not in known]
            for reference in meta.get("related_multi_packs", ()):
                other = resolve_name(file, reference)
                if other.casefold() not in seen:
                    seen.add(other.casefold())
                    files.append(other)
    by_name = {frame.name: frame for frame in reversed(atlas.frames)}
    for clip, names in animations.items():
        with reading(f"animation {clip!r}"):
            if not names:
                raise FormatError("it has no frames")
            atlas.clips[clip] = ClipData([by_name[frame] for frame in names], loop=True)
    return atlas


def _sheet(sheet: Node, reference: str | None, file: str, image_size: ImageSize) -> list[FrameData]:
    if "frames" not in sheet:
        raise FormatError("it has no 'frames', so it is not a TexturePacker or Aseprite atlas")
    if not reference:
        raise FormatError("it names no image in 'meta'")
    # A path on the artist's own disk leads nowhere here, so look for the sheet beside the file.
    image = resolve_name(file, _ABSOLUTE_FOLDER.sub("", reference))
    size = image_size(image)
    entries = sheet["frames"]
    if isinstance(entries, dict):
        named = entries.pairs if isinstance(entries, _WithRepeats) else list(entries.items())
    else:
        named = [(str(entry.get("filename", index)), entry) for index, entry in enumerate(entries)]
    frames = []
    for name, entry in named:
        with reading(f"frame {name!r}"):
            frames.append(checked(_frame(entry, name, image), size))
    return frames


def _frame(entry: Node, name: str, image: str) -> FrameData:
    if "triangles" in entry or "vertices" in entry:
        raise FormatError("polygon packing is not supported; choose the trim mode 'Trim'")
    x, y, width, height = (whole(entry["frame"], key) for key in "xywh")
    full = entry.get("sourceSize", {"w": width, "h": height})
    full_size = number(full, "w"), number(full, "h")
    # "Crop, keep position" shrinks the full size to the frame, yet still says where that was.
    trim = entry.get("spriteSourceSize") if full_size != (width, height) else None
    pivot = entry.get("pivot") or entry.get("anchor")
    seconds = number(entry, "duration") / 1000 if "duration" in entry else None
    if seconds is not None and not seconds > 0:
        raise FormatError(f"its duration must be above 0, not {entry['duration']!r}")
    return FrameData(
        name,
        image,
        x,
        y,
        width,
        height,
        1 if entry.get("rotated") else 0,
        (number(trim, "x"), number(trim, "y")) if trim else (0, 0),
        full_size,
        (number(pivot, "x"), number(pivot, "y")) if pivot else None,
        seconds,
    )
