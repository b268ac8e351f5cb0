"""What a game's source tells: which code sets it up, and what keeps it from repeating."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

__all__ = ["EVERY_FRAME", "Outline", "SetUp", "outline_of"]

EVERY_FRAME = frozenset({"update", "late_update", "draw", "draw_world", "draw_ui", "on_render"})
"""The hooks that run again in the next frame."""
_TOP_LEVEL = "<module>"
_RUN_ONCE = (_TOP_LEVEL, "__init__", "__post_init__", "on_enter", "on_added")
_CACHES = ("cache", "lru_cache", "cached_property")
_CLOCKS = ("time", "monotonic", "perf_counter", "process_time")
_UNREPEATABLE = frozenset(
    {f"time.{clock}{unit}" for clock in _CLOCKS for unit in ("", "_ns")}
    | {f"datetime.{name}" for name in ("datetime.now", "datetime.today", "date.today")}
    | {"uuid.uuid1", "uuid.uuid4", "os.urandom", "random.SystemRandom"}
)
_BROWSER_MODULES = ("js", "pyodide", "pyodide_js")


class Outline:
    """One file's syntax tree, and what each of its functions uses. Functions go by bare name."""

    def __init__(self, source: bytes, path: str) -> None:
        self.tree = ast.parse(source, path)
        self.code = compile(self.tree, path, "exec", dont_inherit=True)
        self.calls: defaultdict[str, set[str]] = defaultdict(set)
        self.variables: defaultdict[str, set[str]] = defaultdict(set)
        self.attributes: defaultdict[str, set[str]] = defaultdict(set)
        self.run_once: set[str] = set()
        """The functions that will not run again: cached ones, and start-up systems."""
        self.imported: dict[str, str] = {}
        """The full dotted name of what each import binds."""
        self.browser_import: int | None = None
        """The line of an import through which the game can reach the page."""
        self._dotted_calls: list[tuple[int, list[str]]] = []
        self._read_tree()

    def unrepeatable_call(self) -> tuple[int, str] | None:
        """The line and the name of a call that gives something else on each run."""
        for line, (first, *rest) in sorted(self._dotted_calls):
            name = ".".join([self.imported.get(first, ""), *rest])
            if name in _UNREPEATABLE or name.startswith("secrets."):
                return line, name
        return None

    def _read_tree(self) -> None:
        pending: list[tuple[ast.AST, str]] = [(self.tree, _TOP_LEVEL)]
        while pending:
            node, owner = pending.pop()
            if isinstance(node, ast.Name):
                if isinstance(node.ctx, ast.Load):
                    self.variables[owner].add(node.id)
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                pending += [(part, owner) for part in (node.args, *node.decorator_list)]
                pending += [(statement, node.name) for statement in node.body]
                if any(_last_name(each) in _CACHES for each in node.decorator_list):
                    self.run_once.add(node.name)
            elif isinstance(node, ast.Lambda):
                pending += [(node.args, owner), (node.body, "<lambda>")]
            elif isinstance(node, ast.Import | ast.ImportFrom):
                self._note_import(node)
            elif not isinstance(node, ast.Constant):
                if isinstance(node, ast.Call):
                    self._note_call(node, owner)
                elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
                    self.attributes[owner].add(node.attr)
                pending += [(child, owner) for child in ast.iter_child_nodes(node)]

    def _note_call(self, call: ast.Call, owner: str) -> None:
        callee, parts = call.func, list[str]()
        while isinstance(callee, ast.Attribute):
            parts.insert(0, callee.attr)
            callee = callee.value
        if isinstance(callee, ast.Name):
            parts.insert(0, callee.id)
            self._dotted_calls.append((call.lineno, parts))
        self.calls[owner].update(parts[-1:])
        if parts[-1:] == ["add_system"]:
            arguments = [*call.args, *(each.value for each in call.keywords)]
            if any(
                isinstance(each, ast.Constant) and each.value == "startup" for each in arguments
            ):
                self.run_once.update(filter(None, map(_last_name, arguments)))

    def _note_import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                bound, name = alias.asname or alias.name, f"{node.module}.{alias.name}"
            else:
                name = alias.name if alias.asname else alias.name.partition(".")[0]
                bound = alias.asname or name
            self.imported[bound] = name
            if name.partition(".")[0] in _BROWSER_MODULES:
                self.browser_import = node.lineno


def _last_name(node: ast.expr) -> str:
    """``b`` for each of ``b``, ``a.b`` and ``a.b()``."""
    node = node.func if isinstance(node, ast.Call) else node
    return getattr(node, "id", None) or getattr(node, "attr", "")


def outline_of(source: bytes, path: str) -> Outline:
    """Parsed once. Syntax trees are large, so only a file's last two versions are kept."""
    return _recent_outlines(path)(source)


@lru_cache(maxsize=256)
def _recent_outlines(path: str) -> Callable[[bytes], Outline]:
    return lru_cache(maxsize=2)(lambda source: Outline(source, path))


class SetUp:
    """The code that makes a game's objects: it has run already, and what it made is still there.

    That is the top level of each file, constructors, ``on_enter``, start-up systems, cached
    functions, and all that they call. Calls are followed by name alone, which at worst restarts a
    game that did not need it.
    """

    def __init__(self, outlines: Iterable[Outline]) -> None:
        outlines = list(outlines)
        self.functions = set(_RUN_ONCE).union(*(each.run_once for each in outlines))
        pending = list(self.functions)
        while pending:
            caller = pending.pop()
            called = {name for each in outlines for name in each.calls.get(caller, ())}
            # Otherwise a call of a dict's update() would mark every update hook as set-up code.
            found = called - self.functions - EVERY_FRAME
            self.functions |= found
            pending += found
        places = [(each, function) for each in outlines for function in self.functions]
        self.variables = {name for each, at in places for name in each.variables.get(at, ())}
        self.attributes = {name for each, at in places for name in each.attributes.get(at, ())}
        self.top_level = {name for each in outlines for name in each.variables.get(_TOP_LEVEL, ())}
        """The variables that are read outside any function, as in a class's body."""
