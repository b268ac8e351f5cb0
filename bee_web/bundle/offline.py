"""What makes a built game installable, and playable with no network."""

from __future__ import annotations

import json
from collections.abc import Mapping

__all__ = ["offline_files"]

_BACKGROUND = "#14151c"
"""That of ``static/page/page.css``."""


def offline_files(
    title: str, icon: str, digests: Mapping[str, str], worker: bytes
) -> dict[str, bytes]:
    """The web app manifest, and the script ``worker`` set to keep every file in ``digests``."""
    app = {
        "name": title,
        "start_url": "./",
        "display": "fullscreen",
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
        "icons": [{"src": icon, "sizes": "any"}],
    }
    files = {**digests, "app.webmanifest": ""}
    listing = f"const FILES = {json.dumps(files, sort_keys=True)};\n".encode()
    return {"app.webmanifest": json.dumps(app).encode(), "service-worker.js": listing + worker}
