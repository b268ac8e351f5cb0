"""Reads the JSON that TexturePacker and Aseprite write."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, NamedTuple

from bee_web.assets.documents import FormatError, number, parse_json, reading, resolve_name, whole

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

__all__ = ["MAX_CLIP_FRAMES", "AtlasData", "ClipData", "FrameData", "read_atlas"]

MAX_CLIP_FRAMES = 1_000_000
"""In all of an atlas's tags together, with their repeats."""

_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")


class FrameData(NamedTuple):
    """``width`` and ``height`` are the upright size, even when the frame is stored rotated."""

    name: str
    image: str
    x: int
    y: int
    width: int
    height: int
    rotated: bool
    offset: tuple[float, float]
    full_size: tuple[float, float]
    pivot: tuple[float, float] | None
    seconds: float | None


class ClipData(NamedTuple):
    frames: list[FrameData]
    loop: bool


class AtlasData(NamedTuple):
    frames: dict[str, FrameData]
    clips: dict[str, ClipData]


def read_atlas(
    name: str, read_bytes: Callable[[str], bytes], image_size: Callable[[str], tuple[int, int]]
) -> AtlasData:
    """The atlas ``name``, with the other sheets of its multipack."""
    atlas = AtlasData({}, {})
    animations: dict[str, list[str]] = {}
    files, seen = [name], {name.casefold()}
    for file in files:
        with reading(file if file == name else f"{name}: {file}"):
            document = parse_json(read_bytes(file))
            meta = document.get("meta", {})
            frames = [
                frame
                for sheet in document.get("textures", [document])
                for frame in _sheet(
                    sheet, sheet.get("image") or meta.get("image"), file, image_size
                )
            ]
            for frame in frames:
                atlas.frames.setdefault(frame.name, frame)
            atlas.clips.update(_tags(meta.get("frameTags", []), frames))
            for clip, names in document.get("animations", {}).items():
                # Each sheet of a multipack lists either the whole animation or its own part.
                known = set(animations.setdefault(clip, []))
                animations[clip] += [frame for frame in names if frame not in known]
            for reference in meta.get("related_multi_packs", ()):
                other = resolve_name(file, reference)
                if other.casefold() not in seen:
                    seen.add(other.casefold())
                    files.append(other)
    for clip, names in animations.items():
        with reading(f"{name}: animation {clip!r}"):
            if not names:
                raise FormatError("it has no frames")
            atlas.clips[clip] = ClipData([atlas.frames[frame] for frame in names], loop=True)
    return atlas


def _sheet(
    sheet: dict[str, Any],
    reference: str | None,
    file: str,
    image_size: Callable[[str], tuple[int, int]],
) -> list[FrameData]:
    if "frames" not in sheet:
        raise FormatError("it has no 'frames', so it is not a TexturePacker or Aseprite atlas")
    if not reference:
        raise FormatError("it names no image in 'meta'")
    image = resolve_name(file, reference)
    size = image_size(image)
    entries = sheet["frames"]
    if isinstance(entries, dict):
        entries = [entry | {"filename": name} for name, entry in _in_order(entries)]
    frames = []
    for index, entry in enumerate(entries):
        name = str(entry.get("filename", index))
        with reading(f"frame {name!r}"):
            frames.append(_frame(entry, name, image, size))
    return frames


def _in_order(entries: dict[str, Any]) -> Iterable[tuple[str, Any]]:
    """Tags count frames, but a tool that sorts keys puts Aseprite's frame 10 before its 2."""
    numbered = {}
    for name, entry in entries.items():
        match = re.search(r" (\d{1,9})\.ase(prite)?$", name)
        numbered[int(match[1]) if match else -1] = (name, entry)
    if numbered.keys() == set(range(len(entries))):
        return [numbered[index] for index in range(len(entries))]
    return entries.items()


def _frame(entry: dict[str, Any], name: str, image: str, size: tuple[int, int]) -> FrameData:
    if "triangles" in entry or "vertices" in entry:
        raise FormatError("polygon packing is not supported; choose the trim mode 'Trim'")
    x, y, width, height = (whole(entry["frame"], key) for key in "xywh")
    rotated = bool(entry.get("rotated"))
    across, down = (height, width) if rotated else (width, height)
    if min(x, y, width, height) < 0 or x + across > size[0] or y + down > size[1]:
        raise FormatError(f"it lies outside {image}, which is {size[0]}×{size[1]}")
    trim = entry.get("spriteSourceSize", {"x": 0, "y": 0})
    full = entry.get("sourceSize", {"w": width, "h": height})
    full_size = number(full, "w"), number(full, "h")
    if min(full_size) < 1:
        raise FormatError(f"its size is {full_size[0]:g}×{full_size[1]:g}, which is under a pixel")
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
        rotated,
        (number(trim, "x"), number(trim, "y")),
        full_size,
        (number(pivot, "x"), number(pivot, "y")) if pivot else None,
        seconds,
    )


def _tags(tags: list[dict[str, Any]], frames: list[FrameData]) -> dict[str, ClipData]:
    if not tags and frames and frames[0].seconds is not None:
        return {"default": ClipData(frames, loop=True)}
    clips = {}
    room = MAX_CLIP_FRAMES
    for tag in tags:
        with reading(f"tag {tag['name']!r}"):
            first, last, repeat = whole(tag, "from"), whole(tag, "to"), whole(tag, "repeat", 0)
            direction = tag.get("direction", "forward").lower()
            if not 0 <= first <= last < len(frames):
                raise FormatError(f"it spans frames {first} to {last} of only {len(frames)}")
            if direction not in _DIRECTIONS:
                raise FormatError(f"the direction {direction!r} is not supported")
            room -= (last - first + 1) * max(repeat, 2)
            if room < 0:
                raise FormatError(f"the tags pass the limit of {MAX_CLIP_FRAMES:,} frames")
            if tag["name"] in clips:
                raise FormatError("another tag has the same name")
            clips[tag["name"]] = _play(frames[first : last + 1], direction, repeat)
    return clips


def _play(frames: list[FrameData], direction: str, repeat: int) -> ClipData:
    """Lay out a tag as Aseprite plays it: each leg of a ping-pong counts as one repeat."""
    if direction.endswith("reverse"):
        frames = frames[::-1]
    if not direction.startswith("pingpong") or len(frames) == 1:
        return ClipData(frames * max(repeat, 1), loop=repeat <= 0)
    if repeat <= 0:
        return ClipData(frames + frames[-2:0:-1], loop=True)
    legs = (frames[1:], frames[-2::-1])
    return ClipData([frames[0], *(f for leg in range(repeat) for f in legs[leg % 2])], loop=False)
