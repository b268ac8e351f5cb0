"""What makes a built game installable, and playable with no network."""

from __future__ import annotations

import json
from collections.abc import Mapping

from bee_web.bundle.page import BACKGROUND

__all__ = ["offline_files"]

# A new build changes FILES, so the browser installs this script again. Names without a hash are
# asked of the network first, so a player who is online always starts the newest build.
_WORKER = """
const PREFIX = `bee-web ${registration.scope} `;
const CACHE = PREFIX + FILES["index.html"];
const isHashed = (path) => path.includes("/");

async function store(cache, path) {
  const kept = isHashed(path) && (await caches.match(path));
  if (kept) await cache.put(path, kept);
  else await cache.add(new Request(path, { cache: isHashed(path) ? "default" : "reload" }));
}

addEventListener("install", (event) => event.waitUntil((async () => {
  const cache = await caches.open(CACHE);
  const queue = Object.keys(FILES).values();
  const work = async () => { for (const path of queue) await store(cache, path); };
  await Promise.all(Array.from({ length: 8 }, work));
  await skipWaiting();
})()));

addEventListener("activate", (event) => event.waitUntil((async () => {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
})()));

async function answer(request, path) {
  const kept = await caches.match(path, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fetch(request);
  if (isHashed(path)) return kept;
  // Made anew, because a page cannot be answered with a response that was redirected.
  const fallback = () => new Response(kept.body, kept);
  return fetch(request).then((fresh) => (fresh.status < 500 ? fresh : fallback()), fallback);
}

addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !url.startsWith(registration.scope)) return;
  const path = url.slice(registration.scope.length) || "index.html";
  if (Object.hasOwn(FILES, path)) event.respondWith(answer(event.request, path));
});
"""


def offline_files(title: str, icon: str, digests: Mapping[str, str]) -> dict[str, bytes]:
    """The web app manifest, and a service worker that keeps every file in ``digests``."""
    app = {
        "name": title,
        "start_url": "./",
        "display": "fullscreen",
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "icons": [{"src": icon, "sizes": "any"}],
    }
    files = {**digests, "app.webmanifest": ""}
    worker = f"const FILES = {json.dumps(files, sort_keys=True)};{_WORKER}"
    return {"app.webmanifest": json.dumps(app).encode(), "service-worker.js": worker.encode()}
