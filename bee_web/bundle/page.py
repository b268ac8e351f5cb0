"""The page of a built game."""

from __future__ import annotations

import json
from collections.abc import Mapping
from html import escape
from typing import Any

__all__ = ["DEFAULT_ICON", "PAGE_FILES", "index_page", "script_json"]

PAGE_FILES = ("bee-game.js", "page.css", "page.js")
"""The runtime's files that the page links to itself."""

DEFAULT_ICON = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">\
<path d="M32 2l26 15v30L32 62 6 47V17z" fill="#ffc43d"/>\
<path d="M6 24h52v6H6zm0 12h52v6H6z" fill="#14151c"/></svg>"""

_APP_MANIFEST = '<link rel="manifest" href="app.webmanifest">\n'


def index_page(
    title: str,
    manifest: dict[str, Any],
    urls: Mapping[str, str],
    icon: str,
    *,
    offline: bool,
    paused: bool,
) -> bytes:
    """A page that the game fills. It carries ``manifest``, so all that it names is one build.

    ``urls`` has each of ``PAGE_FILES``. No style or script is inline, since a Content Security
    Policy may forbid that. The element's script is ``async`` so that it does not wait for the
    style sheet, and follows the element so that it finds the manifest there.
    """
    script = urls["bee-game.js"]
    preloads = "".join(
        f'<link rel="modulepreload" href="{source["url"]}">\n'
        for name, source in manifest["runtime"].items()
        if name.endswith(".js") and not source.get("deferred")
    )
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<title>{escape(title)}</title>
<link rel="icon" href="{icon}">
<link rel="preload" as="script" href="{script}">
{preloads}<link rel="stylesheet" href="{urls["page.css"]}">
{_APP_MANIFEST if offline else ""}</head>
<body>
<bee-game src="./" take-focus{" paused stepped" if paused else ""}>
<script type="application/json">{script_json(manifest)}</script>
<div><noscript>This game needs JavaScript.</noscript></div>
<form><span role="alert">Could not load {script}: it is missing, or the download stalled.</span>
<button>Reload</button></form>
</bee-game>
<script async src="{script}"></script>
<script defer src="{urls["page.js"]}"></script>
</body>
</html>
""".encode()


def script_json(value: object) -> str:
    """JSON that can stand in a ``<script>`` element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
