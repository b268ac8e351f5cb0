"""Start-up: navigation to a game's first frame, beside a bare ``loadPyodide()`` of the npm files.

Run ``python benchmarks/startup.py``. Both come from a host that gzips, except in the rows that say
otherwise, and are timed in turn. A cold run has a new browser with an empty profile; a warm one
loads the page a second time.
"""

from __future__ import annotations

import argparse
import gzip
import re
import statistics
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from checkouts import ROOT, add_against_option, build_site, stock_pyodide
from playwright.sync_api import Page, Playwright, sync_playwright
from tables import heading, line

from bee_web.cli.server import content_type
from bee_web.testing.page import find_chromium

EMPTY_GAME = "import bee_web as bee\n\nbee.Engine(800, 600).run()\n"
STOCK_PAGE = b"""<!doctype html><link rel="icon" href="data:,"><script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
dispatchEvent(new Event("ready"));
</script>"""
STOPWATCH = """window.started = new Promise((resolve, reject) => {
  addEventListener("ready", () => resolve(performance.now()), true);
  addEventListener("error", (event) => reject(event.detail?.traceback ?? event.message), true);
})"""
CONDITIONS = {
    "cold": "Cold",
    "plain": "Cold, from a host that does not compress",
    "throttled": "Cold, at 20 Mbit/s",
    "warm": "Warm cache",
}
# Hosts go by the type, and leave archives and unknown files alone.
GZIPPED_TYPES = re.compile(r"^text/|javascript|json|wasm|svg")
THROTTLED = {
    "offline": False,
    "latency": 20,
    "downloadThroughput": 20e6 / 8,
    "uploadThroughput": -1,
}


@contextmanager
def serve(site: dict[str, bytes], *, compress: bool) -> Iterator[tuple[str, list[int]]]:
    """The site's URL, and the size of each body that has been sent."""
    gzipped = {path for path in site if compress and GZIPPED_TYPES.search(content_type(path))}
    packed = site | {path: gzip.compress(site[path], 6) for path in gzipped}
    sent: list[int] = []

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            path = self.path[1:] or "index.html"
            self.send_response(200)
            self.send_header("Content-Type", content_type(path))
            if path in gzipped:
                self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(packed[path])))
            self.send_header("Cache-Control", "max-age=3600")
            self.end_headers()
            sent.append(len(packed[path]))
            self.wfile.write(packed[path])

        def log_message(self, *arguments: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", sent
        server.shutdown()


@contextmanager
def new_browser(playwright: Playwright) -> Iterator[Page]:
    # A profile on disk: the cache of a private window is too small to keep the wasm.
    with tempfile.TemporaryDirectory() as profile:
        path = find_chromium(playwright)
        with playwright.chromium.launch_persistent_context(
            profile, executable_path=path
        ) as context:
            page = context.pages[0]
            page.add_init_script(STOPWATCH)
            page.wait_for_timeout(700)  # The browser's own start would compete for the cores.
            yield page


def load(page: Page, url: str) -> float:
    """Milliseconds from navigation until the page is ready."""
    page.goto(url, wait_until="commit")
    milliseconds = float(page.evaluate("started"))
    page.goto("about:blank")
    return milliseconds


def time_once(playwright: Playwright, url: str, condition: str) -> float:
    with new_browser(playwright) as page:
        if condition == "throttled":
            devtools = page.context.new_cdp_session(page)
            devtools.send("Network.enable")
            devtools.send("Network.emulateNetworkConditions", THROTTLED)
        elif condition == "warm":
            load(page, url)
            page.wait_for_timeout(500)
        return load(page, url)


def stock_site() -> dict[str, bytes]:
    return {"index.html": STOCK_PAGE, **stock_pyodide()}


def empty_site(checkout: Path) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.py").write_text(EMPTY_GAME)
        return build_site(checkout, Path(folder))


def download_size(playwright: Playwright, site: dict[str, bytes], *, compress: bool) -> float:
    """The megabytes that a cold start fetches."""
    with serve(site, compress=compress) as (url, sent):
        time_once(playwright, url, "cold")
        return sum(sent) / 1e6


def show(label: str, values: list[float], unit: str, digits: int) -> None:
    """Print a row. Ours is the first value."""
    amounts = [f"{value:,.{digits}f} {unit}" for value in values]
    print(line([label, *amounts, *(f"{values[0] / each:.2f}" for each in values[1:])]), flush=True)


def main() -> None:
    rows = [*CONDITIONS, "size"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--game", type=Path, help="default: the platformer, from --against if given"
    )
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=rows, default=rows)
    add_against_option(parser)
    options = parser.parse_args()
    others = [options.against] if options.against else []
    checkouts = [ROOT, *others]
    # Both engines play the same game, so it must be one that the older can run.
    game = options.game or checkouts[-1] / "examples" / "platformer"

    rivals = [*(other.name for other in others), "stock Pyodide"]
    print(heading(["", "bee_web", *rivals, *(f"× {rival}" for rival in rivals)]))
    with sync_playwright() as playwright, ExitStack() as stack:
        sites = [*(build_site(checkout, game) for checkout in checkouts), stock_site()]
        for condition in (row for row in CONDITIONS if row in options.only):
            compress = condition != "plain"
            urls = [stack.enter_context(serve(site, compress=compress))[0] for site in sites]
            runs = [
                [time_once(playwright, url, condition) for url in urls] for _ in range(options.runs)
            ]
            medians = [statistics.median(times) for times in zip(*runs, strict=True)]
            show(CONDITIONS[condition], medians, "ms", 0)
        if "size" in options.only:
            sites = [*map(empty_site, checkouts), stock_site()]
            for compress, host in ((True, ""), (False, ", from a host that does not compress")):
                sizes = [download_size(playwright, site, compress=compress) for site in sites]
                show(f"Download of an empty game{host}", sizes, "MB", 2)


if __name__ == "__main__":
    main()
