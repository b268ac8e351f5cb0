"""Usage: translate_kernels.py OUT. Writes the engine's kernels as one JavaScript module."""

from __future__ import annotations

import ast
import builtins
import importlib
import json
import sys
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))  # While a wheel is built, the package is not installed.

from bee_web.translation.javascript import to_javascript  # noqa: E402
from bee_web.translation.subset import FUNCTIONS, KernelCode  # noqa: E402

_NUMBERS = {"int": "numbers[{}] | 0", "bool": "numbers[{}] !== 0", "float": "numbers[{}]"}


def engine_kernels() -> list[Any]:
    """Every function of the package that is declared with ``@kernel``."""
    for path in sorted((ROOT / "bee_web").rglob("*.py")):
        if b"\n@kernel" in path.read_bytes():
            importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    declared: list[Any] = importlib.import_module("bee_web.kernels.calls").DECLARED
    return sorted(declared, key=lambda function: function.__name__)


@cache
def _definitions(file: str) -> dict[str, ast.FunctionDef]:
    tree = ast.parse(Path(file).read_bytes())
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def code_of(function: Any, kernels: dict[str, Any]) -> KernelCode:
    """One kernel, among all of them by name."""

    def meaning(name: str) -> object:
        value = function.__globals__.get(name, vars(builtins).get(name))
        if isinstance(value, int | float):
            return value
        if getattr(value, "__name__", None) in kernels:
            return value.__name__
        return FUNCTIONS.get(value) if callable(value) else None

    def callee(name: str) -> KernelCode | None:
        other = kernels.get(str(meaning(name)))
        return other and code_of(other, kernels)

    file = function.__code__.co_filename
    return KernelCode(_definitions(file)[function.__name__], file, meaning, callee)


def entry(function: Any) -> str | None:
    """How Python calls a kernel. One that takes an array or a function is for kernels only."""
    arguments, table_bits = [], 0
    for at, name in enumerate(function.__code__.co_varnames[: function.__code__.co_argcount]):
        kind = function.__annotations__[name]
        kind = getattr(kind, "__name__", kind)
        if kind in ("Floats", "Ints", "Any") or not kind.isidentifier():
            return None
        arguments.append(_NUMBERS.get(kind, "tables[{}]").format(at))
        table_bits |= (kind not in _NUMBERS) << at
    call = f"(numbers, tables) => {function.__name__}({', '.join(arguments)})"
    return f"{function.__name__}: [{call}, {table_bits}],"


def module_of(functions: list[Any]) -> str:
    """The JavaScript module that exports each function, and ``entries`` for Python's calls."""
    names = [function.__name__ for function in functions]
    if repeated := {name for name in names if names.count(name) > 1}:
        raise NameError(f"Two kernels are called {min(repeated)}.")
    entries = ["export const entries = {", *filter(None, map(entry, functions)), "};\n"]
    kernels = dict(zip(names, functions, strict=True))
    exports = [f"export {to_javascript(code_of(each, kernels))}" for each in functions]
    return "\n".join([*exports, *entries])


def layout() -> str:
    """The layout of a record, for the hand-written code that replays one."""
    names = vars(importlib.import_module("bee_web.render.records"))
    numbers = {name: value for name, value in names.items() if type(value) is int}
    return f"export const layout = {json.dumps(numbers)};\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes((module_of(engine_kernels()) + layout()).encode())
