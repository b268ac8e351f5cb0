"""Where the files that are not Python are, under CPython."""

from __future__ import annotations

from pathlib import Path

__all__ = ["BUILT", "project_root"]

BUILT = Path(__file__).resolve().parent.parent / "_built"
"""What the build hook put into a wheel. A checkout has no such folder."""


def project_root() -> Path:
    """The checkout, or a wheel's copy of the parts of it that ``hatch_hook.py`` lists."""
    return BUILT / "project" if BUILT.is_dir() else BUILT.parent.parent
