"""The order of a line that reads in both directions, by Unicode Standard Annex 9.

Each character gets a level, which is odd if it is set from right to left. Comments name the rules.
"""

from __future__ import annotations

import unicodedata
from itertools import groupby

from bee_web.text.direction import ISOLATES, is_right_to_left

__all__ = ["levels_of", "mirrored", "visual_order"]

_MAX_LEVEL, _MAX_BRACKETS = 125, 63
_EMBEDDINGS = ("LRE", "RLE", "LRO", "RLO")
_UNSEEN = (*_EMBEDDINGS, "PDF", "BN")
_BLANK = (*_UNSEEN, *ISOLATES, "PDI", "WS")
_SIDES = {"L": "L", "R": "R", "EN": "R", "AN": "R"}
"""How each kind of character pulls the neutral ones beside it."""
_MIRRORS = dict(zip("<>«»‹›≤≥", "><»«›‹≥≤", strict=True))


def levels_of(line: str, base: int) -> list[int]:
    """The level of each character. ``base`` is 1 in a paragraph that reads from the right."""
    given = [unicodedata.bidirectional(character) or "L" for character in line]
    ends = _isolate_ends(given)
    kinds, embedded = _embedded(line, given, ends, base)
    seen = [at for at, kind in enumerate(given) if kind not in _UNSEEN]
    around = [base, *(embedded[at] for at in seen), base]
    levels = embedded[:]
    for sequence in _sequences(seen, embedded, ends):
        places = [seen[each] for each in sequence]
        level = embedded[places[0]]
        after = base if given[places[-1]] in ISOLATES else around[sequence[-1] + 2]
        first, last = ("LR"[max(level, other) % 2] for other in (around[sequence[0]], after))
        own = [first, *(kinds[at] for at in places), last]
        _resolve_weak(own)
        _resolve_brackets(own, " " + "".join(line[at] for at in places) + " ", "LR"[level % 2])
        _resolve_neutral(own, "LR"[level % 2])
        for at, kind in zip(places, own[1:], strict=False):  # I1, I2
            levels[at] += kind != "R" if level % 2 else {"L": 0, "R": 1}.get(kind, 2)
    for at, kind in enumerate(given):
        if kind in _UNSEEN:
            levels[at] = levels[at - 1] if at else base
    is_trailing = True
    for at in reversed(range(len(line))):  # L1
        is_trailing = given[at] in ("S", "B") or (is_trailing and given[at] in _BLANK)
        if is_trailing:
            levels[at] = base
    return levels


def visual_order(levels: list[int]) -> list[int]:
    """The indexes of things with those levels, from left to right (L2)."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        for start, end in _spans([False, *(levels[at] >= level for at in order), False]):
            order[start - 1 : end - 1] = reversed(order[start - 1 : end - 1])
    return order


def mirrored(character: str) -> str:
    """What stands for it at an odd level: a bracket faces the other way."""
    return _MIRRORS.get(character) or _other_bracket(character) or character


def _other_bracket(character: str) -> str | None:
    """A closing bracket comes just after its opening one in Unicode, or next but one."""
    step = {"Ps": 1, "Pe": -1}.get(unicodedata.category(character))
    if not step or not unicodedata.mirrored(character):
        return None
    near = (chr(ord(character) + distance) for distance in (step, 2 * step))
    wanted = "Pe" if step > 0 else "Ps"
    return next((each for each in near if unicodedata.category(each) == wanted), None)


def _isolate_ends(kinds: list[str]) -> dict[int, int]:
    ends, opened = {}, []
    for at, kind in enumerate(kinds):
        if kind in ISOLATES:
            opened.append(at)
        elif kind == "PDI" and opened:
            ends[opened.pop()] = at
    return ends


def _embedded(
    line: str, given: list[str], ends: dict[int, int], base: int
) -> tuple[list[str], list[int]]:
    """The kinds and levels that the line's control characters ask for (X1 to X8)."""
    kinds, levels = [], []
    stack = [(base, "")]
    """Each level with the kind of the control that opened it."""
    isolates_over = embeddings_over = 0
    for at, kind in enumerate(given):
        if kind == "PDI" and isolates_over:
            isolates_over -= 1
        elif kind == "PDI" and any(control in ISOLATES for _, control in stack):
            embeddings_over = 0
            while stack.pop()[1] not in ISOLATES:
                pass
        elif kind == "PDF" and not isolates_over:
            if embeddings_over:
                embeddings_over -= 1
            elif stack[-1][1] in _EMBEDDINGS:
                stack.pop()
        level, control = stack[-1]
        levels.append(level)
        kinds.append(control[0] if control in ("LRO", "RLO") else kind)
        if kind in ISOLATES or kind in _EMBEDDINGS:
            has_room = not (isolates_over or embeddings_over)
            is_odd = kind[0] == "R" or (
                has_room and kind == "FSI" and is_right_to_left(line[at + 1 : ends.get(at)])
            )
            level += 2 if level % 2 == is_odd else 1
            if has_room and level <= _MAX_LEVEL:
                stack.append((level, kind))
            elif kind in ISOLATES:
                isolates_over += 1
            elif not isolates_over:
                embeddings_over += 1
    return kinds, levels


def _sequences(seen: list[int], levels: list[int], ends: dict[int, int]) -> list[list[int]]:
    """Indexes into ``seen`` in runs of one level, which go on after an isolate (X10)."""
    sequences: list[list[int]] = []
    waiting: dict[int | None, list[int]] = {}
    for _, group in groupby(range(len(seen)), lambda each: levels[seen[each]]):
        run = list(group)
        sequence = waiting.pop(seen[run[0]], [])
        if not sequence:
            sequences.append(sequence)
        sequence += run
        waiting[ends.get(seen[run[-1]])] = sequence
    return sequences


def _resolve_weak(kinds: list[str]) -> None:
    """Accents, digits and the signs that go with them (W1 to W7)."""
    letter, after_latin = kinds[0], []
    for at in range(1, len(kinds) - 1):
        if kinds[at] == "NSM":
            # One on a neutral stays as it is, to go with that if it is a bracket.
            kinds[at] = "NSM" if kinds[at - 1] == "ON" else kinds[at - 1]
        elif kinds[at] in ("L", "R", "AL"):
            letter, kinds[at] = kinds[at], "L" if kinds[at] == "L" else "R"
        elif kinds[at] == "EN" and letter == "AL":
            kinds[at] = "AN"
        after_latin.append(letter == "L")
    for at in range(1, len(kinds) - 1):
        if (kinds[at], kinds[at + 1]) in (("ES", "EN"), ("CS", "EN"), ("CS", "AN")):
            kinds[at] = kinds[at + 1] if kinds[at - 1] == kinds[at + 1] else "ON"
    for start, end in _spans([kind == "ET" for kind in kinds]):
        if "EN" in (kinds[start - 1], kinds[end]):
            kinds[start:end] = ["EN"] * (end - start)
    for at, is_latin in enumerate(after_latin, 1):
        if is_latin and kinds[at] == "EN":
            kinds[at] = "L"


def _resolve_brackets(kinds: list[str], text: str, side: str) -> None:
    """Both brackets of a pair go the same way (N0)."""
    pairs = []
    opened: list[tuple[str, int]] = []
    for at, character in enumerate(text):
        if kinds[at] != "ON" or not (other := _other_bracket(character)):
            continue
        if other > character:
            if len(opened) == _MAX_BRACKETS:
                return
            opened.append((other, at))
        elif depths := [depth for depth, (each, _) in enumerate(opened) if each == character]:
            pairs.append((opened[depths[-1]][1], at))
            del opened[depths[-1] :]
    for start, end in sorted(pairs):
        if inside := {_SIDES[kind] for kind in kinds[start:end] if kind in _SIDES}:
            before = (_SIDES[kinds[at]] for at in reversed(range(start)) if kinds[at] in _SIDES)
            kinds[start] = kinds[end] = side if side in inside else next(before)
            for at in (start, end):
                while kinds[at + 1] == "NSM":
                    kinds[at + 1], at = kinds[at], at + 1


def _resolve_neutral(kinds: list[str], side: str) -> None:
    """Spaces and punctuation go as both their neighbours do, or else as the line does (N1, N2)."""
    for start, end in _spans([kind not in _SIDES for kind in kinds]):
        before, after = _SIDES[kinds[start - 1]], _SIDES[kinds[end]]
        kinds[start:end] = [before if before == after else side] * (end - start)


def _spans(flags: list[bool]) -> list[tuple[int, int]]:
    """Where each run of true flags starts and ends. The first and the last flag are false."""
    edges = [at for at in range(1, len(flags)) if flags[at] != flags[at - 1]]
    return list(zip(edges[::2], edges[1::2], strict=True))
