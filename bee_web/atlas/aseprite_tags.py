"""Finds the frames of each of Aseprite's tags.

An export lists every tag of every file, numbered by its own file's frames, whichever of those
were exported. It does not say which file a tag is from.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from bee_web.assets.documents import FormatError
from bee_web.atlas.aseprite_runs import LONGEST_NAME, SEPARATORS, Run, has_default_names, runs_of

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from bee_web.assets.documents import Node
    from bee_web.atlas.model import FrameData

__all__ = ["Span", "Tag", "spans_of"]


class Tag(NamedTuple):
    name: str
    first: int
    last: int
    direction: str = "forward"
    repeat: int = 0


class Span(NamedTuple):
    """A tag's frames in one layer of one file."""

    tag: Tag
    run: Run
    frames: list[FrameData]


File = list[Run]
"""A run for each layer, or just one if layers were not split."""


def spans_of(frames: list[FrameData], tags: list[Tag], meta: Node) -> Iterator[Span]:
    """Each tag, once for each layer. A span is empty if none of its frames were exported."""
    layers = {layer["name"] for layer in meta.get("layers", ())}
    runs = runs_of(frames, {tag.name for tag in tags}, layers)
    if not tags:
        return _untagged(frames, runs)
    default = has_default_names(frames)
    if all(run.tag for run in runs) and _are_split_tags(runs, tags, default):
        return _split_tags(runs if default else [_renumbered(run) for run in runs], tags)
    if _are_numbered_by_file(runs, tags, default):
        if not default:
            runs = _counted_from_zero(runs, tags)
        if _renumbers_tags(meta):
            runs = [run if run.layer else _renumbered(run) for run in runs]
        if owned := _tags_by_file(_files(runs), tags):
            return (span for file, own in owned for span in _file_spans(file, own))
        if default or len(_groups(tags, _may_start_file)) > 1:
            raise FormatError(
                "it holds several of Aseprite's files, and does not show which has which tag. "
                "Export it with --split-tags, or with --tagname-format '{title}/{tag}'"
            )
    return _by_position(frames, tags)


def _untagged(frames: list[FrameData], runs: list[Run]) -> Iterator[Span]:
    """Each run is an animation. Single images, or names that tell nothing, are one together."""
    if len(runs) > 1 and (not has_default_names(frames) or len(runs) == len(frames)):
        runs = [Run("", "", "", dict(enumerate(frames)))]
    for run in runs:
        name = run.tag if run.tag and len(runs) > 1 else "default"
        yield Span(Tag(name, 0, len(run.frames) - 1), run, _in_order(run))


def _by_position(frames: list[FrameData], tags: list[Tag]) -> Iterator[Span]:
    """Where the names hold no numbers to go by, the frames are taken to be all of one file's."""
    for tag in tags:
        if tag.last >= len(frames):
            raise FormatError(
                f"tag {tag.name!r}: it spans frames {tag.first} to {tag.last} of only "
                f"{len(frames)}. If some were left out, export with the default item filename"
            )
    return _spans(Run("", "", "", dict(enumerate(frames))), tags)


def _spans(run: Run, tags: Iterable[Tag], start: int = 0) -> Iterator[Span]:
    """``start`` is the frame of its file that the run's numbers count from."""
    numbers, frames = sorted(run.frames), _in_order(run)
    for tag in tags:
        low, high = bisect_left(numbers, tag.first - start), bisect_right(numbers, tag.last - start)
        yield Span(tag, run, frames[low:high])


def _in_order(run: Run) -> list[FrameData]:
    """By number, since a tool that sorts keys puts frame 10 before frame 2."""
    return [run.frames[number] for number in sorted(run.frames)]


def _renumbered(run: Run) -> Run:
    return run._replace(frames=dict(enumerate(_in_order(run))))


# Names that hold the tag


def _with_tags(runs: list[Run], tags: list[Tag]) -> Iterator[tuple[Run, Tag]]:
    """Runs and tags come in the same order, so the second "walk" is the second such tag."""
    by_name: dict[str, list[Tag]] = {}
    for tag in tags:
        by_name.setdefault(tag.name, []).append(tag)
    met = Counter[str]()
    current, layers = None, set[str]()
    for run in runs:
        if (run.title, run.tag) != current or run.layer in layers:
            current, layers = (run.title, run.tag), set()
            met[run.tag] += 1
        layers.add(run.layer)
        namesakes = by_name[run.tag]
        yield run, namesakes[min(met[run.tag], len(namesakes)) - 1]


def _are_split_tags(runs: list[Run], tags: list[Tag], default: bool) -> bool:
    """Without "Split Tags" a name holds the innermost tag, so outer ones would lack frames."""
    return all(
        (max(run.frames) <= tag.last - tag.first)
        if default
        else (len(run.frames) == tag.last - tag.first + 1)
        for run, tag in _with_tags(runs, tags)
    )


def _split_tags(runs: list[Run], tags: list[Tag]) -> Iterator[Span]:
    pairs = list(_with_tags(runs, tags))
    if len({(run.title, tag) for run, tag in pairs}) > 1:
        return (Span(tag, run, _in_order(run)) for run, tag in pairs)
    outer = pairs[0][1]
    inner = [tag for tag in tags if outer.first <= tag.first and tag.last <= outer.last]
    return (span for run in runs for span in _spans(run, inner, outer.first))


# Names that hold the frame's number


def _are_numbered_by_file(runs: list[Run], tags: list[Tag], default: bool) -> bool:
    """Whether the numbers in the names are those of the tags, and tell more than the order."""
    last = max(tag.last for tag in tags)
    count = sum(len(run.frames) for run in runs)
    # The number in a lone frame's name may be a part of the title, as in "enemy 2.aseprite".
    if any(run.tag for run in runs) or (count == 1 and last == 0):
        return False
    # Tags that run on through the whole sheet were put right by some script.
    runs_on = len(_groups(tags, _may_start_file)) == 1 and len(_files(runs)) > 1
    if runs_on and max(max(run.frames) for run in runs) < last < count:
        return False
    if default:
        return True
    if any(list(run.frames) != sorted(run.frames) for run in runs):
        return False
    if len(runs) > 1:
        return all(min(run.frames) <= 1 for run in runs) and count > len(runs)
    lowest, highest = min(runs[0].frames), max(runs[0].frames)
    # Digits at the end of a title or a tag run into the number: "player1" and 10 give 110.
    joined = [int(f"{lowest // 10}{lowest % 10 + place}") for place in range(count)]
    has_gaps = highest - lowest >= count and list(runs[0].frames) != joined
    return (has_gaps and lowest <= last) or (lowest > 0 and last >= count)


def _counted_from_zero(runs: list[Run], tags: list[Tag]) -> list[Run]:
    """``{frame1}`` counts from 1. A tag that reaches the last number shows an empty frame 0."""
    numbers = [number for run in runs for number in run.frames]
    if min(numbers) != 1 or max(numbers) <= max(tag.last for tag in tags):
        return runs
    return [run._replace(frames={n - 1: frame for n, frame in run.frames.items()}) for run in runs]


def _renumbers_tags(meta: Node) -> bool:
    """For a while, Aseprite moved the tags up to close the gaps that empty frames left."""
    version = re.match(r"1\.2\.(\d\d?)\b", str(meta.get("version", "")))
    return version is not None and int(version[1]) < 34


def _files(runs: list[Run]) -> list[File]:
    files: list[File] = []
    for run in runs:
        if files and run.layer and files[-1][-1].layer and run.title == files[-1][-1].title:
            files[-1].append(run)
        else:
            files.append([run])
    return files


def _last_frame(file: File) -> int:
    return max(max(run.frames) for run in file)


def _file_spans(file: File, tags: list[Tag]) -> Iterator[Span]:
    last = _last_frame(file)
    has_gaps = len(file[0].frames) <= last or file[0].layer
    if not has_gaps and (beyond := next((tag for tag in tags if tag.first > last), None)):
        # The frames may be any stretch of the file, since their numbers would start again at 0.
        raise FormatError(
            f"tag {beyond.name!r}: it spans frames {beyond.first} to {beyond.last} of only "
            f"{last + 1}. Export all frames, or a tag, rather than a range of frames"
        )
    return (span for run in file for span in _spans(run, tags))


# Which file a tag is from


def _tags_by_file(files: list[File], tags: list[Tag]) -> list[tuple[File, list[Tag]]] | None:
    """The files that have tags, each with its own; None if there is more than one way to tell."""
    if len(files) == 1:
        return [(files[0], tags)]
    if named := _by_title(files, tags):
        return named
    # Two tags that start on one frame may be of one file or of two, so there are two groupings.
    fewest, most = _groups(tags, _starts_file), _groups(tags, _may_start_file)
    if len(fewest) == len(files):
        return list(zip(files, fewest, strict=True))
    if len(most) not in (len(fewest), len(files)):
        return None
    # Some files have no tags. Tell them by length: a file's last tag mostly ends where it does.
    lasts = [_last_frame(file) for file in files]
    ends = [max(tag.last for tag in group) for group in most]
    earliest = _matches(ends, enumerate(lasts))
    latest = _matches(reversed(ends), reversed(list(enumerate(lasts))))
    if len(earliest) != len(most) or earliest != latest[::-1]:
        return None
    return [(files[index], group) for index, group in zip(earliest, most, strict=True)]


def _by_title(files: list[File], tags: list[Tag]) -> list[tuple[File, list[Tag]]] | None:
    """For tags that are all named after their files, as ``--tagname-format`` can have it."""
    owned: dict[str, list[Tag]] = {file[0].title: [] for file in files}
    if len(owned) != len(files):
        return None
    for tag in tags:
        name = tag.name[:LONGEST_NAME]
        starts = (name[:end] for end in range(len(name) - 1, 0, -1) if name[end] in SEPARATORS)
        if (title := next((start for start in starts if start in owned), None)) is None:
            return None
        owned[title].append(tag)
    return list(zip(files, owned.values(), strict=True))


def _starts_file(before: Tag, tag: Tag) -> bool:
    """A file lists its tags by their first frames, and the outer before the inner."""
    return (tag.first, -tag.last) <= (before.first, -before.last)


def _may_start_file(before: Tag, tag: Tag) -> bool:
    return tag.first <= before.first


def _groups(tags: list[Tag], starts_group: Callable[[Tag, Tag], bool]) -> list[list[Tag]]:
    groups = [[tags[0]]]
    for before, tag in pairwise(tags):
        if starts_group(before, tag):
            groups.append([])
        groups[-1].append(tag)
    return groups


def _matches(wanted: Iterable[int], offered: Iterable[tuple[int, int]]) -> list[int]:
    """The index of the first offer that equals each wanted value, going through both in order."""
    offers = iter(offered)
    found = (next((index for index, each in offers if each == value), None) for value in wanted)
    return [index for index in found if index is not None]
