"""Builds what a player's browser needs, from npm's packages and this checkout.

Each part is kept under ``build/runtime`` by a hash of its inputs, so only what changed is built
again. A part appears by one rename, which makes it safe for several processes to build at once.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterable
from importlib.metadata import distribution
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / "build" / "runtime"
TOOLS = ROOT / "build_scripts" / "runtime"
NPM = ROOT / "node_modules"
BOX2D = NPM / "box2d3-wasm"
BOOT = ROOT / "bee_web" / "host" / "_bee_boot.py"
NOT_FOR_PLAYERS = ("bundle/", "cli/", "live/", "playground/", "testing/", "_built/")
KEEP_SECONDS = 1800


class RuntimeBuildError(Exception):
    """A tool is missing, or failed."""


def runtime_files() -> dict[str, Path]:
    """The runtime's files by name, built if their sources have changed."""
    pinned = [ROOT / "package-lock.json", Path(__file__), BOOT, *_files_in(TOOLS)]
    licenses = [ROOT / "LICENSE", *_files_in(ROOT / "build_scripts" / "licenses")]
    scripts = ("bridges", "element", "offline", "page", "runtime")
    loader = [path for name in scripts for path in _files_in(ROOT / "static" / name)]
    vendor = _part("vendor", pinned + licenses, lambda out: _build_vendor(out, licenses))
    kernels = translated_kernels()
    parts = [
        vendor,
        _part(
            "loader",
            pinned + loader,
            lambda out: node("bundle.js", "loader", out, kernels),
            also=kernels.read_bytes(),
        ),
        _part(
            "engine", [*pinned, *engine_files().values()], lambda out: _build_engine(out, vendor)
        ),
    ]
    return {path.name: path for part in parts for path in part.iterdir() if path.is_file()}


def translated_kernels() -> Path:
    """The engine's kernels as a JavaScript module."""
    script = ROOT / "build_scripts" / "translate_kernels.py"

    def build(out: Path) -> None:
        # In a process of its own, which imports the engine as it is on disk now.
        _run([sys.executable, script, out / "kernels.js"], script.name)

    return _part("kernels", [script, *engine_files().values()], build) / "kernels.js"


def playground_files() -> dict[str, Path]:
    """Each ``NAME.entry.js`` or ``.css`` of the playground and the dev page, bundled."""
    inputs = [
        ROOT / "package-lock.json",
        *_files_in(TOOLS),
        *_files_in(ROOT / "static/live"),
        *_files_in(ROOT / "static/playground"),
        *_files_in(ROOT / "static/runtime"),
    ]
    part = _part("playground", inputs, lambda out: node("bundle.js", "playground", out))
    return {path.name: path for path in part.iterdir()}


def engine_files() -> dict[str, Path]:
    """The part of the package that runs in a player's browser, by its path in an archive."""
    package = ROOT / "bee_web"
    return {
        f"bee_web/{name}": path
        for path in _files_in(package)
        if not (name := path.relative_to(package).as_posix()).startswith(NOT_FOR_PLAYERS)
    }


def node(script: str, *arguments: str | Path, env: dict[str, str] | None = None) -> None:
    """Run one of the scripts in ``build_scripts/runtime``."""
    program = shutil.which("node")
    if program is None or not (NPM / "pyodide").is_dir():
        raise RuntimeBuildError(
            "A checkout of bee_web needs Node and its npm packages. "
            f"Install Node 20.16 or later, and run 'npm ci' in {ROOT}."
        )
    _run([program, TOOLS / script, *arguments], script, env)


def _run(command: list[str | Path], script: str, env: dict[str, str] | None = None) -> None:
    environment = {**os.environ, **(env or {})}
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=False)
    if result.returncode:
        output = (result.stdout + result.stderr).decode(errors="replace")
        raise RuntimeBuildError(f"{script} failed:\n{output[-4000:]}")


def _files_in(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    )


def _part(
    name: str, inputs: Iterable[Path], build: Callable[[Path], None], also: bytes = b""
) -> Path:
    digest = hashlib.sha256(also)
    for path in inputs:
        digest.update(path.relative_to(ROOT).as_posix().encode() + b"\0" + path.read_bytes())
    folder = CACHE / f"{name}-{digest.hexdigest()[:16]}"
    if not folder.is_dir():
        CACHE.mkdir(parents=True, exist_ok=True)
        # Named as the part is, so that one left by a killed build is tidied away too.
        with tempfile.TemporaryDirectory(prefix=f"{name}-", dir=CACHE) as scratch:
            _move_unused(name, Path(scratch))
            out = Path(scratch, name)
            out.mkdir()
            build(out)
            try:
                out.rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another process got there first.
                    raise
    folder.touch()
    return folder


def _move_unused(name: str, scratch: Path) -> None:
    """A part goes by one rename too: half of one would be taken for the whole."""
    for folder in CACHE.glob(f"{name}-*"):
        try:
            if folder.stat().st_mtime < time.time() - KEEP_SECONDS:
                folder.rename(scratch / folder.name)
        except FileNotFoundError:
            continue  # Another process is tidying too.


def _compile(part: str, *folders: Path, stdlib: Path | None = None) -> None:
    script = (TOOLS / "compile_python.py").relative_to(ROOT).as_posix()
    paths = [folder.relative_to(ROOT).as_posix() for folder in folders]
    env = {
        "BEE_STDLIB": str(stdlib or ""),
        # It starts as it does in a page, so that it imports the same modules.
        "BEE_SITECUSTOMIZE": str(BOOT),
        # The columns that a traceback underlines are a fifth of the download.
        "PYTHONNODEBUGRANGES": "1",
    }
    node("run_in_pyodide.js", script, part, *paths, env=env)


def _deflate(source: Path, target: Path) -> None:
    """Not gzip: itch.io tells the browser to unpack any file that starts as gzip does."""
    target.write_bytes(zlib.compress(source.read_bytes(), 9))


def _build_vendor(out: Path, licenses: list[Path]) -> None:
    node("bundle.js", "box2d", out)
    copies = {
        "stdlib-source.zip": NPM / "pyodide/python_stdlib.zip",
        "box2d.wasm": BOX2D / "build/dist/es/compat/Box2D.compat.wasm",
    }
    for name, source in copies.items():
        shutil.copyfile(source, out / name)
    (out / "tools" / "bytecode").mkdir(parents=True)
    node("patch_pyodide.js", out / "tools" / "pyodide.js")
    # Many hosts compress nothing, and others only lightly.
    _deflate(out / "tools" / "pyodide.js", out / "pyodide-js.bin")
    _deflate(NPM / "pyodide/pyodide.asm.wasm", out / "pyodide-wasm.bin")
    _compile("stdlib", out)
    _deflate(out / "tools" / "stdlib.zip", out / "stdlib.bin")
    _list_pyodide_wheels(out / "pyodide-wheels.json")
    texts = {"bee_web": licenses[0], **{p.stem: p for p in licenses[1:]}}
    texts["box2d3-wasm"] = BOX2D / "LICENSE"
    texts["Nunito"] = NPM / "@fontsource-variable/nunito/LICENSE"
    texts["PScript"] = next(_pscript_file("").glob("pscript-*.dist-info/**/LICENSE*"))
    sections = [f"{'=' * 20} {n} {'=' * 20}\n\n{p.read_text('utf-8')}" for n, p in texts.items()]
    (out / "LICENSES.txt").write_bytes("\n".join(sections).encode())


def _list_pyodide_wheels(target: Path) -> None:
    """What Pyodide's own release has, for a build to point to where pip finds nothing."""
    packages = json.loads((NPM / "pyodide/pyodide-lock.json").read_bytes())["packages"]
    version = json.loads((NPM / "pyodide/package.json").read_bytes())["version"]
    wheels = {
        name: package["file_name"]
        for name, package in packages.items()
        if package["file_name"].endswith(".whl")
    }
    target.write_text(json.dumps({"version": version, "wheels": wheels}))


def _pscript_file(name: str) -> Path:
    return Path(str(distribution("pscript").locate_file(name)))


def _build_engine(out: Path, vendor: Path) -> None:
    files = engine_files()
    files["_bee_sources.py"] = files.pop("bee_web/host/_bee_sources.py")
    files["sitecustomize.py"] = files.pop("bee_web/host/_bee_boot.py")
    # For the playground and the dev server, which translate a game's kernels in the page.
    files |= {
        f"pscript/{path.name}": path for path in sorted(_pscript_file("pscript").glob("*.py"))
    }
    with zipfile.ZipFile(out / "engine-source.zip", "w") as archive:
        for name, path in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # The same bytes on Windows.
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    _compile("engine", out, vendor, stdlib=vendor / "tools" / "whole-stdlib.zip")
    _deflate(out / "engine.zip", out / "engine.bin")
    (out / "engine.zip").unlink()


if __name__ == "__main__":
    print(f"The runtime has {len(runtime_files())} files, under {CACHE}.")
