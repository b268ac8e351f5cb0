"""An exception as data, for a page to show."""

from __future__ import annotations

import os
import re
import traceback
from typing import TYPE_CHECKING, Any

from bee_web.host.advice import NOT_UTF_8, explain_missing_module, has_null_bytes

if TYPE_CHECKING:
    from collections.abc import Iterator

__all__ = ["describe_error"]

_MAX_FRAMES = 30
_PLUMBING = re.compile(
    r"/_pyodide/|/bee_live/|/pyodide/webloop\.py|/_bee_sources\.py|/sitecustomize\.py"
)


def describe_error(error: BaseException, game_folder: str) -> dict[str, Any]:
    """The ``ErrorReport`` of ``static/runtime/types.d.ts``.

    The engine's frames are left out, unless the game has none in the traceback: then the fault
    is the engine's, and they are what a bug report needs.
    """
    explain_missing_module(error)
    if isinstance(error, SyntaxError) and has_null_bytes(error):
        _blame_encoding(error, game_folder)
    prefix = f"{game_folder}/"
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    is_syntax_error = isinstance(error, SyntaxError) and error.filename is not None
    blames_game = is_syntax_error or any(f.filename.startswith(prefix) for f in summary.stack)
    _hide_frames(summary, "/bee_web/" if blames_game else "/bee_web/host/", prefix)

    places = [(f.filename, f.lineno, f.name, f.line) for f in summary.stack]
    message = _headline(summary).partition(": ")[2]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno, "<module>", _point_at(error)))
        message = error.msg
    frames = [
        {
            "file": file.removeprefix(prefix),
            "line": line,
            "function": function,
            "source": source or "",
            "own": file.startswith(prefix),
        }
        # A runaway recursion repeats its places a thousand times.
        for file, line, function, source in reversed(dict.fromkeys(reversed(places)))
    ]
    innermost = next((frame for frame in reversed(frames) if frame["own"]), {})
    return {
        "type": type(error).__name__,
        "message": message,
        "notes": [str(note) for note in getattr(error, "__notes__", ())],
        "frames": frames[-_MAX_FRAMES:],
        "file": innermost.get("file"),
        "line": innermost.get("line"),
        "traceback": "".join(summary.format()).replace(f'File "{prefix}', 'File "'),
    }


def _blame_encoding(error: SyntaxError, game_folder: str) -> None:
    """Python names neither a file nor a line for null bytes."""
    error.filename = error.filename or next(_modules_with_null_bytes(game_folder), None)
    if error.filename:
        error.msg, error.lineno = NOT_UTF_8, 1


def _modules_with_null_bytes(game_folder: str) -> Iterator[str]:
    for folder, _, names in os.walk(game_folder):
        for path in sorted(f"{folder}/{name}" for name in names if name.endswith(".py")):
            with open(path, "rb") as file:
                if b"\0" in file.read():
                    yield path


def _headline(summary: traceback.TracebackException) -> str:
    """``Type: message``, with Python's "Did you mean" and without the notes."""
    return next(iter(summary.format_exception_only())).rstrip("\n")


def _point_at(error: SyntaxError) -> str:
    text = (error.text or "").rstrip()
    column = (error.offset or 0) - 1 - (len(text) - len(text.lstrip()))
    return text.lstrip() + (f"\n{' ' * column}^" if text and column >= 0 else "")


def _hide_frames(summary: traceback.TracebackException, hidden: str, own_prefix: str) -> None:
    pending = [summary]
    while pending:
        current = pending.pop()
        current.stack[:] = [
            frame
            for frame in current.stack
            if frame.filename.startswith(own_prefix)
            or not (hidden in f"/{frame.filename}" or _PLUMBING.search(frame.filename))
        ]
        linked = [current.__cause__, current.__context__, *(current.exceptions or ())]
        pending += [other for other in linked if other is not None]
