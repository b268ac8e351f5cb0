"""What a game's Python source says about it."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator, Mapping

from bee_web.host.advice import NOT_UTF_8, has_null_bytes

__all__ = [
    "imported_modules",
    "last_name",
    "parsed_modules",
    "syntax_errors",
    "uses_physics",
    "words_in",
]

_PHYSICS = re.compile(
    rb"\.physics\b|\bphysics\s*=|\bimport\b[\w\s,(]{1,200}\bphysics\b|[a-z]Body\b"
)


def uses_physics(files: Mapping[str, bytes]) -> bool:
    """Whether any module mentions the rigid bodies, which need Box2D."""
    return any(_PHYSICS.search(source) for _, source in _modules(files))


def syntax_errors(files: Mapping[str, bytes]) -> list[str]:
    """One ``file:line: message``, and the line's text, for each module that does not compile."""
    errors = []
    for name, source in _modules(files):
        try:
            compile(source, name, "exec", dont_inherit=True)
        except SyntaxError as error:
            text = f"\n    {error.text.strip()}" if error.text else ""
            message = NOT_UTF_8 if has_null_bytes(error) else error.msg
            errors.append(f"{name}:{error.lineno or 1}: {message}{text}")
        except (ValueError, RecursionError, MemoryError) as error:
            errors.append(f"{name}:1: {error}")
    return errors


def imported_modules(files: Mapping[str, bytes]) -> set[str]:
    """Every dotted name that an absolute import in the game may stand for."""
    names: set[str] = set()
    for _, tree in parsed_modules(files):
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.update([node.module, *(f"{node.module}.{a.name}" for a in node.names)])
    return names


def words_in(files: Mapping[str, bytes]) -> set[str]:
    """The names, attributes and whole texts in the game's code, and ``await`` if it awaits."""
    words: set[str] = set()
    for _, tree in parsed_modules(files):
        for node in ast.walk(tree):
            words.update(value for _, value in ast.iter_fields(node) if isinstance(value, str))
            if isinstance(node, ast.Await):
                words.add("await")
    return words


def parsed_modules(files: Mapping[str, bytes]) -> Iterator[tuple[str, ast.Module]]:
    """The name and the syntax tree of each module."""
    for name, source in _modules(files):
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue  # syntax_errors tells of it.
        yield name, tree


def last_name(node: ast.AST) -> str:
    """``b`` for both ``b`` and ``a.b``."""
    return getattr(node, "id", None) or getattr(node, "attr", "")


def _modules(files: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    return ((name, files[name]) for name in sorted(files) if name.endswith(".py"))
