"""Runs inside Pyodide, whose bytecode only it can write.

Usage: compile_python.py stdlib OUT | engine OUT VENDOR

What every game needs goes into a table, and the other modules into packs. Both are described in
``bee_web/host/_bee_sources.py``. Their imports go into the graph of ``bee_web/bundle/preload.py``.
"""

from __future__ import annotations

import builtins
import hashlib
import importlib
import importlib.machinery
import importlib.util
import json
import marshal
import os
import sys
import warnings
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent))
from engine_imports import Needs, needs_of
from features import ALWAYS, NEVER, WANTED_BY

# A pack for each standard module would use up a fifth of the files that itch.io allows a game.
STDLIB_PACKS = 24
ACT_WHEN_IMPORTED = ("antigravity", "this", "__main__")
# Python imports these from the zip, before anything can read the table.
BEFORE_TABLE = ("encodings", "__future__", "sitecustomize", "_bee_sources")


def bytecode(source: bytes, path: str, archive: str) -> bytes:
    """A marshalled code object."""
    # Docstrings are a quarter of the download. Only these two read their own.
    optimize = 0 if path.startswith(("_pyodide", "pscript/commonast")) else 2
    filename = f"/lib/bee/{archive}-source.zip/{path}"
    return marshal.dumps(compile(source, filename, "exec", dont_inherit=True, optimize=optimize))


def write_zip(path: Path, modules: dict[str, bytes], others: dict[str, bytes]) -> None:
    """Stored and undated: the whole is deflated later, and the same input gives the same bytes."""
    # The flags say that a .pyc is never checked against the hash of its source, which follows.
    header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    files = {f"{name}c": header + code for name, code in modules.items()} | others
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])


def write_core(path: Path, modules: dict[str, bytes], others: dict[str, bytes]) -> None:
    """A zip that has ``modules`` in its table, except for those that must be files."""
    files = {p: code for p, code in modules.items() if p.startswith(BEFORE_TABLE)}
    table = {module_name(p): (modules[p], p) for p in sorted(modules.keys() - files)}
    write_zip(path, files, others | {"core.marshal": marshal.dumps(table, 2)})


def write_packs(out: Path, modules: dict[str, bytes]) -> dict[str, tuple[str, str]]:
    """Takes bytecode by path, and gives each module's pack and path."""
    packs: dict[str, dict[str, bytes]] = defaultdict(dict)
    index = {}
    for path, code in sorted(modules.items()):
        name = module_name(path)
        packs[pack_of(name)][name] = zlib.compress(code, 9)
        index[name] = (pack_of(name), path)
    for pack, content in packs.items():
        (out / pack).write_bytes(marshal.dumps(content, 2))
    return index


def pack_of(name: str) -> str:
    """The modules of a package mostly import each other, so they share a pack."""
    package, _, inner = name.partition(".")
    if package == "bee_web":
        return f"pack-{inner.partition('.')[0]}.bin"
    if package == "pscript":
        return "pack-translation.bin"
    group = name if package == "encodings" else package
    return f"pack-stdlib-{zlib.crc32(group.encode()) % STDLIB_PACKS}.bin"


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def watch_imports(names: Iterable[str]) -> dict[str, set[str]]:
    """Import each module, and see what it imports. Its source would also show unused fallbacks."""
    imports: dict[str, set[str]] = defaultdict(set)
    real_import = builtins.__import__

    def watched(
        name: str, scope: Any = None, _: Any = None, wanted: Any = (), level: int = 0
    ) -> Any:
        module = real_import(name, scope, None, wanted, level)
        if level:
            name = importlib.util.resolve_name("." * level + name, scope["__package__"])
        frame = sys._getframe()
        while frame.f_code.co_name != "<module>" and frame.f_back:
            frame = frame.f_back
        imports[frame.f_globals["__name__"]] |= {name, *(f"{name}.{n}" for n in wanted or ())}
        return module

    builtins.__import__ = watched  # type: ignore[assignment]
    for name in names:
        if name.rpartition(".")[2] not in ACT_WHEN_IMPORTED:
            # Some modules are for other operating systems.
            with suppress(Exception), warnings.catch_warnings(action="ignore"):
                # Asking for a name makes the stand-ins of _bee_boot.py load.
                hasattr(importlib.import_module(name), "anything")
    builtins.__import__ = real_import
    return imports


def compile_stdlib(out: Path) -> None:
    # What comes before runpy, which runs this script, is what Pyodide imported as it started.
    imported = list(sys.modules)
    core = {name for name in imported[: imported.index("runpy")] if _has_own_spec(name)}
    with zipfile.ZipFile("node_modules/pyodide/python_stdlib.zip") as stock:
        compiled = {
            path: bytecode(stock.read(path), path, "stdlib")
            for path in stock.namelist()
            if path.endswith(".py") and not _is_frozen(module_name(path))
        }
    rest = {path: code for path, code in compiled.items() if module_name(path) not in core}
    write_core(out / "tools/stdlib.zip", {p: compiled[p] for p in compiled.keys() - rest}, {})
    write_zip(out / "tools/whole-stdlib.zip", compiled, {})  # The engine's compiler starts on it.
    index = write_packs(out, rest)
    for name in index.keys() & imported:
        if _has_own_spec(name):
            del sys.modules[name]  # This script imported it, with nothing watching.
    imports = watch_imports(index)
    graph = {name: sorted(imports[name] & index.keys()) for name in index}
    (out / "tools/stdlib.json").write_text(json.dumps({"index": index, "imports": graph}))


def _has_own_spec(name: str) -> bool:
    """A stand-in has none, and ``importlib._bootstrap`` is another name for a frozen module."""
    return getattr(sys.modules[name].__spec__, "name", None) == name


def _is_frozen(name: str) -> bool:
    """Whether the module is built into Python's wasm."""
    return importlib.machinery.FrozenImporter.find_spec(name) is not None


def compile_cached(path: str, source: bytes, cache: Path) -> tuple[bytes, Needs]:
    cached = cache / hashlib.sha256(path.encode() + source).hexdigest()
    if not cached.exists():
        content = marshal.dumps((bytecode(source, path, "engine"), json.dumps(needs_of(source))))
        partial = cached.with_suffix(f".{os.urandom(8).hex()}")
        partial.write_bytes(content)
        partial.replace(cached)
    code, needs = marshal.loads(cached.read_bytes())
    return code, json.loads(needs)


def core_modules(needs: dict[str, Needs]) -> set[str]:
    core = ["sitecustomize", "_bee_sources", *(name for name in ALWAYS if name in needs)]
    for name in core:  # It grows on the way.
        needed = {*needs[name]["at_import"], name.rpartition(".")[0]}
        core += needed.intersection(needs).difference(core)
    return set(core)


def compile_engine(out: Path, vendor: Path) -> None:
    compiled, others, needs = {}, {}, {}
    with zipfile.ZipFile(out / "engine-source.zip") as sources:
        for path in sources.namelist():
            source = sources.read(path)
            if path.endswith(".py"):
                compiled[path], needs[module_name(path)] = compile_cached(
                    path, source, vendor / "tools/bytecode"
                )
            else:
                others[path] = source
    core = core_modules(needs)
    rest = {path: code for path, code in compiled.items() if module_name(path) not in core}
    stdlib = json.loads((vendor / "tools/stdlib.json").read_text())
    index = stdlib["index"] | write_packs(out, rest)
    others["packs.marshal"] = marshal.dumps(index, 2)
    write_core(out / "engine.zip", {p: compiled[p] for p in compiled.keys() - rest}, others)

    def optional(names: Iterable[str]) -> list[str]:
        return sorted({n for n in names if n in index or n.startswith("bridge-")}.difference(NEVER))

    features = {name: needs[name] for name in sorted(needs.keys() - core)}
    wanted_by = defaultdict(set, {target: set(words) for target, words in WANTED_BY.items()})
    for name in core:
        for word, target in needs[name]["in_functions"]:
            wanted_by[target].add(word)
    # A module that imports some other `Grid` must not bring in the widgets for `bee.Grid`. So
    # public names are left out: a module that needs the real one imports its module anyway.
    public = {word for word, _ in needs["bee_web"]["in_functions"]}
    graph = {
        "packs": {name: pack for name, (pack, _) in index.items()},
        "always": optional([*ALWAYS, *(n for name in core for n in needs[name]["at_import"])]),
        "imports": stdlib["imports"] | {n: optional(f["at_import"]) for n, f in features.items()},
        "later": {n: optional(t for _, t in f["in_functions"]) for n, f in features.items()},
        "names": {name: sorted(set(each["names"]) - public) for name, each in features.items()},
        "wantedBy": {target: sorted(wanted_by[target]) for target in optional(wanted_by)},
    }
    (out / "modules.json").write_text(json.dumps(graph))


if __name__ == "__main__":
    folders = [Path(argument) for argument in sys.argv[2:]]
    if sys.argv[1] == "stdlib":
        compile_stdlib(*folders)
    else:
        compile_engine(*folders)
