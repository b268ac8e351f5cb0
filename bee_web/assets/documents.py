"""What the readers of maps and atlases share: bounded JSON, and names relative to a file."""

from __future__ import annotations

import posixpath
from contextlib import contextmanager
from itertools import accumulate
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Iterator

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_NESTING",
    "FormatError",
    "check_nesting",
    "check_size",
    "parse_json",
    "reading",
    "resolve_name",
]

MAX_FILE_BYTES = 128 * 2**20
MAX_NESTING = 100

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))


class FormatError(ValueError):
    """A file is broken, past a limit, or uses a feature that is not supported."""


@contextmanager
def reading(place: str) -> Iterator[None]:
    """Prefix errors with ``place``, and report a missing or ill-typed field as one."""
    try:
        yield
    except (KeyError, IndexError, TypeError, AttributeError, OverflowError, ValueError) as error:
        if isinstance(error, ValueError):
            cause = str(error)
        elif isinstance(error, KeyError):
            cause = f"{error} is missing"
        else:
            cause = f"a field has the wrong form ({error})"
        raise FormatError(f"{place}: {cause}") from error


def check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise FormatError(f"the file is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise FormatError(f"the file is nested deeper than the limit of {MAX_NESTING} levels")


def parse_json(data: bytes) -> dict[str, Any]:
    """The JSON object in ``data``."""
    import json

    check_size(data)
    # Measured before parsing, because overflowing the stack is fatal in WebAssembly.
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_STRUCTURE)
    brackets = b"".join(marks.split(b'"')[::2])
    check_nesting(max(accumulate(1 if mark in b"[{" else -1 for mark in brackets), default=0))
    try:
        document = json.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise FormatError(f"the file is not UTF-8 text (at byte {error.start})") from error
    except ValueError as error:
        raise FormatError(f"the file is not valid JSON: {error}") from error
    if not isinstance(document, dict):
        raise FormatError("the file must hold one JSON object")
    return document


def resolve_name(owner: str, reference: str) -> str:
    """The game's name for what the file ``owner`` calls ``reference``."""
    path = reference.replace("\\", "/")
    name = posixpath.normpath(posixpath.join(posixpath.dirname(owner.replace("\\", "/")), path))
    if ":" in path or name.split("/")[0] in ("", ".."):
        raise FormatError(
            f"{reference!r} is outside the game's folder; move it in and link it again"
        )
    return name
