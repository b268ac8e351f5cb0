"""The files that a module's source names: by importing them, or in its texts."""

from __future__ import annotations

import ast
import glob
import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from bee_web.bundle.sources import last_name

__all__ = ["Mention", "imported_files", "mentions_in"]

_OPTIONAL_MARK = b"# bee-web: optional"
_IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError"}
_IMPORTERS = {"import_module", "__import__"}
_JOINERS = {"join", "joinpath", "Path"}
_FILE_READERS = {"open", "read_text", "read_bytes"}
_FOLDER_READERS = {"load", "names", "listdir", "scandir"}
_ANY = "\0"
"""Stands for the part of a text that is only known when the game runs."""
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\d*[sd]")


class Mention(NamedTuple):
    """What may be the name of a file of the game."""

    line: int
    name: str
    """From the game's folder, or from the folder of the file that mentions it."""
    is_pattern: bool = False
    """Whether ``name`` is a glob: it had wildcards, or parts that the game fills in."""


def mentions_in(module: str, source: bytes, tree: ast.AST) -> Iterator[Mention]:
    """What the file ``module`` names, other than what it only writes or can do without."""
    lines = enumerate(source.splitlines(), 1)
    optional = {number for number, line in lines if _OPTIONAL_MARK in line}
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        line = getattr(node, "lineno", 0)
        if line not in optional:
            yield from (Mention(line, name) for name in imported_files(module, node))
            yield from _named_files(node, line)
        waiting += _children_that_matter(node)


def imported_files(module: str, node: ast.AST) -> Iterator[str]:
    """The files that ``node``, in the file ``module``, may load if it is an import."""
    package: list[str] = []
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        package = module.split("/")[: -node.level] if node.level else []
        names = [f"{node.module or ''}.{alias.name}" for alias in node.names]
    elif isinstance(node, ast.Call) and last_name(node.func) in _IMPORTERS and node.args:
        names = [_text_of(node.args[0])]
    else:
        return
    for name in names:
        parts = [*package, *filter(None, name.split("."))]
        for length in range(1, len(parts) + 1):
            stem = "/".join(parts[:length])
            yield from (f"{stem}.py", f"{stem}/__init__.py")


def _named_files(node: ast.AST, line: int) -> Iterator[Mention]:
    called = last_name(node.func) if isinstance(node, ast.Call) else ""
    if isinstance(node, ast.Call) and node.args and called in _FILE_READERS | _FOLDER_READERS:
        if _only_writes(node):
            return
        # Anywhere else, a word with no ending is taken for a word and not for a name.
        text = _text_of(node.args[0])
        texts = [f"{text}/*" if called in _FOLDER_READERS else text]
    else:
        text = _text_of(node)
        texts = [text] if "." in text or "/" in text or "\\" in text else []
    for text in (_PLACEHOLDER.sub(_ANY, each) for each in texts):
        # What comes before the first slash, if it is unknown, is taken to be the game's folder.
        name = posixpath.normpath(text.replace("\\", "/").lstrip(f"{_ANY}/") or ".")
        if text.startswith(_ANY) and not text.lstrip(_ANY).startswith("/"):
            name = _ANY + name
        if "\n" in name:
            continue
        if _ANY in name or "*" in name:
            parts = name.replace(_ANY, "*").split("*")
            yield Mention(line, "*".join(map(glob.escape, parts)), is_pattern=True)
        else:
            yield Mention(line, name)


def _text_of(node: ast.AST, depth: int = 0) -> str:
    """The text or path that an expression gives, as far as it can be told."""
    parts, separator = _parts_of(node)
    if parts and depth < 20:
        return separator.join(_text_of(part, depth + 1) for part in parts)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else _ANY


def _parts_of(node: ast.AST) -> tuple[list[ast.expr], str]:
    """The expressions that ``node`` joins into one text or path, and what it puts between them."""
    if isinstance(node, ast.JoinedStr):
        return node.values, ""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Div):
        return [node.left, node.right], "/" if isinstance(node.op, ast.Div) else ""
    if isinstance(node, ast.Call) and last_name(node.func) in _JOINERS:
        return node.args, "/"
    return [], ""


def _children_that_matter(node: ast.AST) -> list[ast.AST]:
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.If) and last_name(node.test) == "TYPE_CHECKING":
        return [*node.orelse]
    if isinstance(node, ast.Try) and _catches_import_errors(node):
        return [each for each in children if not _is_import_in(each, node.body)]
    if isinstance(node, ast.Call) and _only_writes(node):
        return []
    if isinstance(node, ast.JoinedStr):
        # A piece of an f-string, such as ".env", is not a name by itself.
        return [each for each in children if not isinstance(each, ast.Constant)]
    return children


def _catches_import_errors(node: ast.Try) -> bool:
    caught = (part for each in node.handlers if each.type for part in ast.walk(each.type))
    return any(last_name(part) in _IMPORT_ERRORS for part in caught)


def _is_import_in(node: ast.AST, body: list[ast.stmt]) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom) and node in body


def _only_writes(call: ast.Call) -> bool:
    modes = [*call.args[1:2], *(each.value for each in call.keywords if each.arg == "mode")]
    is_open = last_name(call.func) == "open"
    return is_open and any(_text_of(mode).startswith(("w", "a", "x")) for mode in modes)
