"""Writes a site to disk, and touches no file that an earlier build did not write."""

from __future__ import annotations

import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

from bee_web.bundle import BuildError, zip_site
from bee_web.bundle.folder import BUILD_RECORD, MAX_BYTES
from bee_web.bundle.site import RECORD_VERSION, digest, record_of

__all__ = ["check_zip_is_ours", "write_site", "write_zip"]

_PARTIAL = ".bee-web-partial"


def write_site(site: Mapping[str, bytes], out: Path) -> None:
    """Make ``out`` hold ``site``, in place of the build before. Other files stay as they are.

    Killed at any point, it leaves a site that works, and a record of every file that it wrote.
    """
    if out.exists() and not out.is_dir():
        raise BuildError(f"{out} is a file. Choose a folder for the site.")
    record = record_of(site)
    site = {name: content for name, content in site.items() if name != BUILD_RECORD}
    ours = _written_before(out)
    for name, content in {**site, BUILD_RECORD: record}.items():
        path = out / name
        if not _stays_inside(path, out):
            raise BuildError(f"{path} is behind a link. Choose another folder for the site.")
        is_free = name == BUILD_RECORD or name in ours or not path.exists()
        if not is_free and not (path.is_file() and path.read_bytes() == content):
            raise BuildError(
                f"{path} was not written by bee-web, or has been edited since, and the build "
                "would replace it. Move it away, or choose another folder for the site."
            )
    scratch = out / _PARTIAL
    unfinished = json.loads(record) | {"replacing": ours}
    _write_whole(out / BUILD_RECORD, json.dumps(unfinished).encode(), scratch)
    # The files that point at others go last.
    for name in sorted(site, key=lambda name: ("/" not in name, name == "index.html")):
        _write_whole(out / name, site[name], scratch)
    for name in ours.keys() - site.keys():
        (out / name).unlink()
        for folder in Path(name).parents[:-1]:
            if not any((out / folder).iterdir()):
                (out / folder).rmdir()
    _write_whole(out / BUILD_RECORD, record, scratch)


def check_zip_is_ours(path: Path) -> None:
    """Raise unless ``path`` is free, or the archive of a build with nothing added or edited."""
    if path.is_symlink() or (path.exists() and not _is_untouched_zip(path)):
        raise BuildError(
            f"{path} was not written by bee-web, or has been edited since. "
            "Move it away, or choose another name."
        )


def write_zip(site: Mapping[str, bytes], path: Path) -> None:
    """Write ``site`` as an archive, over whatever is there: see ``check_zip_is_ours``."""
    _write_whole(path, zip_site(site), path.with_name(f".{path.name}{_PARTIAL}"))


def _write_whole(path: Path, content: bytes, scratch: Path) -> None:
    """The name ``scratch`` is the same each time, so the next build takes up what one leaves."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch.unlink(missing_ok=True)  # Were it a link, the write would follow it.
    scratch.write_bytes(content)
    scratch.replace(path)


def _is_untouched_zip(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
            if sum(entry.file_size for entry in entries) > 2 * MAX_BYTES:
                return False
            site = {entry.filename: archive.read(entry) for entry in entries}
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError):
        return False
    return site.get(BUILD_RECORD) == record_of(site)


def _written_before(out: Path) -> dict[str, str]:
    """The digests of the files that are still as the last build left them, finished or not."""
    record = out / BUILD_RECORD
    if not record.exists():
        return {}
    try:
        content = json.loads(record.read_bytes())
        version = content["version"]
        digests = [*content["files"].items(), *content.get("replacing", {}).items()]
    except (ValueError, KeyError, TypeError, AttributeError):
        raise BuildError(f"{record} is damaged. Build into an empty folder.") from None
    if version != RECORD_VERSION:
        raise BuildError(f"{out} was built by another version of bee-web. Use an empty folder.")
    return {
        name: expected
        for name, expected in digests
        if _stays_inside(path := out / name, out)
        and path.is_file()
        and _has_digest(path.read_bytes(), expected)
    }


def _has_digest(content: bytes, expected: str) -> bool:
    """Git on Windows checks a committed site out with CRLF, which is no edit."""
    return digest(content) == expected or digest(content.replace(b"\r\n", b"\n")) == expected


def _stays_inside(path: Path, out: Path) -> bool:
    return not path.is_symlink() and path.resolve().is_relative_to(out.resolve())
