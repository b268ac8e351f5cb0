"""A game and the runtime, laid out as the files of a site."""

from __future__ import annotations

import hashlib
import io
import json
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from typing import Any

from bee_web.assets.library import fold
from bee_web.bundle.canvas_size import canvas_size
from bee_web.bundle.config import BuildError, GameConfig
from bee_web.bundle.dead_ends import check_dead_ends
from bee_web.bundle.folder import BUILD_RECORD
from bee_web.bundle.itch import check_itch_limits
from bee_web.bundle.kernels import KERNELS_BRIDGE, kernels_bridge
from bee_web.bundle.offline import offline_files
from bee_web.bundle.page import DEFAULT_ICON, PAGE_FILES, index_page
from bee_web.bundle.preload import GAME_PACK, ModuleGraph
from bee_web.bundle.small_files import SMALL_FILES, join_small_files
from bee_web.bundle.sources import parsed_modules, uses_physics
from bee_web.errors import unknown

__all__ = ["build_site", "digest", "hashed_name", "record_of", "zip_site"]

MANIFEST_VERSION = 1
RECORD_VERSION = 1

_LOADED = ("runtime.js", "pyodide-js.bin", "pyodide-wasm.bin", "stdlib.bin", "engine.bin")
_ON_DEMAND = re.compile(r"pack-.*|bridge-.*|.*-source\.zip")
_BOX2D = ("box2d.js", "box2d.wasm")
_PADDING = b"\0"
# Hosts refuse or even run some kinds of file, so only those that browsers need keep their ending.
_KEPT_ENDING = re.compile(
    r"\.(png|jpe?g|gif|webp|avif|svg|ico|wav|mp3|og[ga]|opus|m4a|aac|flac|web[am]|json)"
)


def build_site(
    files: Mapping[str, bytes],
    runtime: Mapping[str, bytes],
    config: GameConfig,
    *,
    wheels: Mapping[str, bytes] | None = None,
    offline: bool = False,
    paused: bool = False,
    prelude: str = "",
) -> dict[str, bytes]:
    """The site's files by path. The same input always gives the same bytes.

    ``files`` are the game's, and ``wheels`` its dependencies, by file name. ``offline`` makes it
    installable. Test tools may start it ``paused``, and run the Python ``prelude`` first.
    """
    if "main.py" not in files:
        raise BuildError("The game has no main.py, which is where a game starts.")
    check_dead_ends(files, config.dependencies)
    site: dict[str, bytes] = {}

    def add(path: str, content: bytes) -> dict[str, Any]:
        site[path] = content
        return {"url": path, "size": len(content)}

    def add_runtime(name: str, content: bytes) -> dict[str, Any]:
        return add(hashed_name(f"runtime/{name}", content), content)

    def add_game_file(name: str, content: bytes) -> dict[str, Any]:
        if not _would_be_altered(content):
            return add(_site_path(name, content), content)
        padded = _PADDING + content
        return add(_site_path(f"{name}.txt", padded), padded) | {"padding": len(_PADDING)}

    physics = uses_physics(files) if config.physics is None else config.physics
    code = {**files, "<prelude>.py": prelude.encode()}
    loaded, deferred = _runtime_for(code, (wheels or {}).values(), runtime, physics)
    if kernels := kernels_bridge(files):
        loaded[KERNELS_BRIDGE] = kernels
    joined, offsets = join_small_files({n: files[n] for n in files if not config.is_deferred(n)})
    if joined:
        loaded[SMALL_FILES] = joined
    manifest: dict[str, Any] = {
        "version": MANIFEST_VERSION,
        "id": config.id,
        "runtime": {name: add_runtime(name, content) for name, content in loaded.items()}
        | {name: add_runtime(name, each) | {"deferred": True} for name, each in deferred.items()},
        "files": {
            name: add_game_file(name, files[name])
            | ({"deferred": True} if config.is_deferred(name) else {})
            | ({"offset": offsets[name]} if name in offsets else {})
            for name in sorted(files)
        },
        "wheels": [add(f"wheels/{digest(w)}/{n}", w) for n, w in sorted((wheels or {}).items())],
    }
    if config.former_ids:
        manifest["formerIds"] = config.former_ids
    if config.debug:
        manifest["debug"] = True
    if size := canvas_size(tree for _, tree in parsed_modules(files)):
        manifest["canvas"] = size
    if offline:
        manifest["offline"] = True
    if prelude:
        manifest["prelude"] = prelude
    icon_name, icon = _icon(files, config)
    icon_url = add(_site_path(icon_name, icon), icon)["url"]
    urls = {name: add_runtime(name, runtime[name])["url"] for name in PAGE_FILES}
    site["index.html"] = index_page(
        config.title, manifest, urls, icon_url, offline=offline, paused=paused
    )
    site["game.json"] = _json(manifest)
    site["bee-game.js"] = runtime["bee-game.js"]
    site["LICENSES.txt"] = runtime["LICENSES.txt"]
    if offline:
        digests = {path: digest(content) for path, content in site.items()}
        site |= offline_files(config.title, icon_url, digests, runtime["service-worker.js"])
    site[BUILD_RECORD] = record_of(site)
    return dict(sorted(site.items()))


def record_of(site: Mapping[str, bytes]) -> bytes:
    """The list of a site's files, by which the next build knows what it may replace."""
    written = {path: digest(site[path]) for path in sorted(site) if path != BUILD_RECORD}
    return _json({"version": RECORD_VERSION, "files": written})


def zip_site(site: Mapping[str, bytes]) -> bytes:
    """An archive with ``index.html`` at its top, as itch.io wants it, and within its limits."""
    check_itch_limits(site)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(site):
            entry = zipfile.ZipInfo(path)
            entry.create_system = 3
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, site[path], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def digest(content: bytes) -> str:
    """The hash that names ``content`` in a site."""
    return hashlib.sha256(content).hexdigest()[:16]


def hashed_name(name: str, content: bytes) -> str:
    """``name`` with the digest of ``content`` before its ending."""
    stem, ending = posixpath.splitext(name)
    return f"{stem}.{digest(content)}{ending}"


def _runtime_for(
    files: Mapping[str, bytes], wheels: Iterable[bytes], runtime: Mapping[str, bytes], physics: bool
) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The runtime's files that the game starts with, and those that it fetches if it must."""
    graph = ModuleGraph(runtime)
    needed = graph.needed_by(files, wheels)
    names = [*_LOADED, *(_BOX2D * physics), *sorted(needed & runtime.keys())]
    loaded = {name: runtime[name] for name in names} | {GAME_PACK: graph.pack(needed)}
    deferred = {n: runtime[n] for n in sorted(runtime.keys() - names) if _ON_DEMAND.fullmatch(n)}
    return loaded, deferred | {"pyodide.js": zlib.decompress(runtime["pyodide-js.bin"])}


def _would_be_altered(content: bytes) -> bool:
    """Whether a file needs a zero byte in front, which the loader takes off, to arrive unchanged.

    itch.io has the browser unpack whatever starts as gzip does. Git, on the way to a host such as
    GitHub Pages, changes the line endings of any file that has no zero byte.
    """
    return content.startswith(b"\x1f\x8b") or (b"\0" not in content and b"\r\n" in content)


def _site_path(name: str, content: bytes) -> str:
    """A path that needs no quoting on any host or file system, whatever the file was called."""
    stem, ending = posixpath.splitext(posixpath.basename(name).lower())
    label = re.sub(r"[^a-z0-9]+", "-", stem).strip("-")[:40] or "file"
    return f"files/{label}-{digest(content)}{ending if _KEPT_ENDING.fullmatch(ending) else '.txt'}"


def _icon(files: Mapping[str, bytes], config: GameConfig) -> tuple[str, bytes]:
    if config.icon is None:
        return "icon.svg", DEFAULT_ICON
    wanted = posixpath.normpath(fold(config.icon))
    for name in (config.icon, *sorted(files)):
        if name in files and fold(name) == wanted:
            return name, files[name]
    raise BuildError(f"pyproject.toml: {unknown('icon file', config.icon, files)}")


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
