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


def write_site(site: Mapping[str, bytes], out: Path) -> None:
    """Make ``out`` hold ``site``, in place of the build before. Other files stay as they are."""
    if out.exists() and not out.is_dir():
        raise BuildError(f"{out} is a file. Choose a folder for the site.")
    site = {**site, BUILD_RECORD: record_of(site)}
    ours = _written_before(out)
    for name, content in site.items():
        path = out / name
        if not _stays_inside(path, out):
            raise BuildError(f"{path} is behind a link. Choose another folder for the site.")
        is_free = name == BUILD_RECORD or name in ours or not path.exists()
        if not is_free and not (path.is_file() and path.read_bytes() == content):
            raise BuildError(
                f"{path} was not written by bee-web, or has been edited since, and the build "
                "would replace it. Move it away, or choose another folder for the site."
            )
    # The files that point at others go last, so that a build cut short leaves a working site.
    for name in sorted(site, key=lambda name: ("/" not in name, name == BUILD_RECORD)):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(site[name])
    for name in ours - site.keys():
        (out / name).unlink()
        for folder in Path(name).parents[:-1]:
            if not any((out / folder).iterdir()):
                (out / folder).rmdir()


def check_zip_is_ours(path: Path) -> None:
    """Raise unless ``path`` is free, or the archive of a build with nothing added or edited."""
    if path.is_symlink() or (path.exists() and not _is_untouched_zip(path)):
        raise BuildError(
            f"{path} was not written by bee-web, or has been edited since. "
            "Move it away, or choose another name."
        )


def write_zip(site: Mapping[str, bytes], path: Path) -> None:
    """Write ``site`` as an archive, over whatever is there: see ``check_zip_is_ours``."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(zip_site(site))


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


def _written_before(out: Path) -> set[str]:
    """The files of the last build that are still as it left them."""
    record = out / BUILD_RECORD
    if not record.exists():
        return set()
    try:
        content = json.loads(record.read_bytes())
        version, digests = content["version"], dict(content["files"])
    except (ValueError, KeyError, TypeError):
        raise BuildError(f"{record} is damaged. Build into an empty folder.") from None
    if version != RECORD_VERSION:
        raise BuildError(f"{out} was built by another version of bee-web. Use an empty folder.")
    return {
        name
        for name, expected in digests.items()
        if _stays_inside(path := out / name, out)
        and path.is_file()
        and _has_digest(path.read_bytes(), expected)
    }


def _has_digest(content: bytes, expected: str) -> bool:
    """Git on Windows checks a committed site out with CRLF, which is no edit."""
    return digest(content) == expected or digest(content.replace(b"\r\n", b"\n")) == expected


def _stays_inside(path: Path, out: Path) -> bool:
    return not path.is_symlink() and path.resolve().is_relative_to(out.resolve())
