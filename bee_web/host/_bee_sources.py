"""Fetches Python source the first time that it is needed.

A game starts with bytecode alone, and only for the usual standard modules. The other modules, and
the source lines of tracebacks, come from archives that most players never download. In the
browser this is a top-level module, so that it outlives the engine's modules between runs.
"""

from __future__ import annotations

import gc
import os
import sys
import zipimport
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec

__all__ = ["install"]

_LIBRARY = "/lib/bee"


def install(download: Callable[[str], None]) -> None:
    """``download(name)`` puts one of the runtime's files into the library folder, or raises."""
    get_packed_source = zipimport.zipimporter.get_source

    def source_importer(archive: str, module: str) -> zipimport.zipimporter:
        path = archive.removesuffix(".zip") + "-source.zip"
        if not os.path.exists(path):
            try:
                download(os.path.basename(path))
            except Exception as error:
                raise ImportError(f"{module} could not be downloaded. {error}") from None
        return zipimport.zipimporter("/".join([path, *module.split(".")[:-1]]))

    def get_source(importer: zipimport.zipimporter, fullname: str) -> str | None:
        source = get_packed_source(importer, fullname)
        if source is None and importer.archive.startswith(_LIBRARY):
            return get_packed_source(source_importer(importer.archive, fullname), fullname)
        return source

    class RestOfStandardLibrary:
        @staticmethod
        def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
            if name not in _left_out():
                return None
            return source_importer(f"{_LIBRARY}/stdlib.zip", name).find_spec(name)

    zipimport.zipimporter.get_source = get_source  # type: ignore[method-assign,assignment]
    sys.meta_path.append(RestOfStandardLibrary)
    # Start-up is over. What it made is there for good, so no collection need look at it again.
    gc.freeze()
    gc.enable()


@cache
def _left_out() -> frozenset[str]:
    archive = zipimport.zipimporter(f"{_LIBRARY}/stdlib.zip")
    return frozenset(archive.get_data("left-out.txt").decode().split())
