"""Finds the wheels that a game's dependencies need in the browser."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import lru_cache
from pathlib import Path

from bee_web.bundle import BuildError, GameConfig
from bee_web.bundle.folder import WHEEL_FOLDER
from bee_web.cli.runtime import load_runtime

__all__ = ["PYTHON_VERSION", "wheels_for"]

PYTHON_VERSION = (3, 14)
"""The Python of the bundled Pyodide."""

_PLATFORMS = ("pyemscripten_2026_0_wasm32", "pyodide_2026_0_wasm32")
_PYODIDE_RELEASES = "https://github.com/pyodide/pyodide/releases"
_VERSION = "{}.{}".format(*PYTHON_VERSION)
_MARKERS = {
    **dict.fromkeys(("python_full_version", "implementation_version"), f"{_VERSION}.0"),
    "python_version": _VERSION,
    "implementation_name": "cpython",
    "platform_python_implementation": "CPython",
    "os_name": "posix",
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "platform_release": "0",
    "platform_version": "#1",
}
# pip's --platform and --python-version choose among wheels, but no option reaches the markers.
_PIP_WITH_MARKERS = """
import json, runpy, sys
environment, home = json.loads(sys.argv.pop(1)), sys.argv.pop(1)
if home:
    sys.path.append(home)
from pip._vendor.packaging import markers
markers.default_environment = environment.copy
runpy.run_module("pip", run_name="__main__", alter_sys=True)
"""


def wheels_for(folder: Path, config: GameConfig) -> dict[str, bytes]:
    """Wheels by file name, from the game's ``wheels`` folder if it has them all, else by pip."""
    if not config.dependencies:
        return {}
    local = folder.resolve() / WHEEL_FOLDER
    stamp = tuple((path, path.stat().st_mtime_ns) for path in sorted(local.glob("*.whl")))
    return _download(config.dependencies, local, stamp)


@lru_cache(maxsize=4)
def _download(requirements: tuple[str, ...], local: Path, stamp: object) -> dict[str, bytes]:
    """``stamp`` only keys the cache, which spares the dev server a run of pip on each save."""
    with tempfile.TemporaryDirectory() as target:
        command = [
            *_pip(),
            *("download", "--quiet", "--disable-pip-version-check", "--dest", target),
            *("--only-binary=:all:", "--implementation=cp"),
            f"--python-version={_VERSION}",
            *(f"--platform={platform}" for platform in _PLATFORMS),
        ]
        attempts: list[list[str]] = [[]]
        if local.is_dir():
            attempts = [["--find-links", str(local), *index] for index in (["--no-index"], [])]
        for options in attempts:
            result = subprocess.run(
                [*command, *options, "--", *requirements],
                capture_output=True,
                text=True,
                errors="replace",
                check=False,
            )
            if result.returncode == 0:
                return {path.name: path.read_bytes() for path in Path(target).glob("*.whl")}
    raise BuildError(
        f"The game's dependencies could not be fetched for the browser:\n{result.stderr.strip()}\n"
        + _where_to_get(result.stderr, local)
    )


def _where_to_get(pip_errors: str, local: Path) -> str:
    """What to do about the package that pip did not find."""
    release = json.loads(load_runtime()["pyodide-wheels.json"])
    missing = re.search(r"No matching distribution found for ([\w.-]+)", pip_errors)
    name = re.sub(r"[-_.]+", "-", missing[1]).lower() if missing else ""
    if wheel := release["wheels"].get(name):
        return (
            f"Pyodide builds {name} itself. Download pyodide-{release['version']}.tar.bz2 from "
            f"{_PYODIDE_RELEASES}, and copy its {wheel} into {local}. "
            "If you have pinned a version, it must be that file's."
        )
    return (
        f"Each needs a pure-Python wheel, or one built for {_PLATFORMS[0]}. Where a package has "
        "only source, 'pip wheel --no-deps NAME' makes the first kind, and pyodide-build's "
        f"'pyodide build' the second, for one with compiled code. Put the wheel in {local}."
    )


def _pip() -> list[str]:
    """The command for a pip that reads environment markers as a browser's Python would."""
    from importlib.util import find_spec

    command = [sys.executable, "-P", "-c", _PIP_WITH_MARKERS, json.dumps(_MARKERS)]
    if find_spec("pip"):
        return [*command, ""]
    if program := shutil.which("pip") or shutil.which("pip3"):
        about = subprocess.run([program, "--version"], capture_output=True, check=False).stdout
        if place := re.match(r"pip \S+ from (.+) \(python", os.fsdecode(about)):
            return [*command, str(Path(place[1]).parent)]
    raise BuildError("Fetching a game's dependencies needs pip. Run 'python -m ensurepip'.")
