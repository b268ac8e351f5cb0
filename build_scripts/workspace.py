"""Sets a checkout up. Each step is skipped while its inputs stay the same."""

from __future__ import annotations

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"


def python_in(environment: Path) -> Path:
    """The interpreter of a virtual environment."""
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


PYTHON = python_in(VENV)


def run(*command: str | Path) -> None:
    """Run a command in the checkout, and exit if it fails."""
    if subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(f"This failed: {' '.join(map(str, command))}")


def set_up(*, dev: bool) -> None:
    """Make ``.venv`` and ``node_modules``; with ``dev``, with the tools of the checks too."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs on whatever Python is at hand.
        sys.exit("bee_web needs Python 3.11 or later.")
    npm = shutil.which("npm") or sys.exit("A checkout of bee_web needs Node 20 or later, with npm.")
    install_npm_packages([npm], dev=dev)
    if not PYTHON.exists():
        run(sys.executable, "-m", "venv", VENV)
    stamp = VENV / "bee-web-installed"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest() + " dev" * dev
    if not (stamp.exists() and stamp.read_text().startswith(wanted)):
        print("Installing into .venv ...", flush=True)
        run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[dev]" if dev else ".")
        stamp.write_text(wanted)


def install_npm_packages(npm: Sequence[str], *, dev: bool) -> None:
    """Install exactly what ``package-lock.json`` lists. Tools that are there already stay."""
    installed = ROOT / "node_modules" / ".package-lock.json"
    has_tools = (ROOT / "node_modules" / "typescript").exists()
    locked_at = (ROOT / "package-lock.json").stat().st_mtime
    if installed.exists() and installed.stat().st_mtime >= locked_at and (has_tools or not dev):
        return
    tools = "--include=dev" if dev or has_tools else "--omit=dev"
    run(*npm, "ci", "--no-audit", "--no-fund", "--ignore-scripts", tools)


def find_or_install_chromium() -> str | None:
    """The path of a Chromium, or None for Playwright's own."""
    names = (os.environ.get("BEE_WEB_BROWSER", ""), "chromium", "google-chrome")
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    # Ubuntu's chromium is a snap, which a container cannot install.
    is_debian = shutil.which("apt-get") and platform.freedesktop_os_release()["ID"] == "debian"
    if is_debian and apt_install("chromium"):
        return shutil.which("chromium")
    run(PYTHON, "-m", "playwright", "install", "chromium")
    return None


def apt_install(*packages: str) -> bool:
    """Install system packages where that needs no password, and say whether it did."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    run("apt-get", "update", "-qq")
    run("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-qq", "-y", *packages)
    return True
