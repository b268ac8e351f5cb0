// The service worker of a build made with --offline. `bee_web/bundle/offline.py` puts FILES before
// it. A new build changes FILES, so the browser installs this script again.

/** How long the server has to send a file before the kept copy is used. */
const PATIENCE_MS = 3000;

const PREFIX = `bee-web ${registration.scope} `;
const CACHE = PREFIX + FILES["index.html"];

/** @param {string} path */
const isHashed = (path) => path.includes("/");

/** @param {Cache} cache @param {string} path */
async function store(cache, path) {
  const kept = isHashed(path) && (await caches.match(path));
  const addFromServer = () => cache.add(new Request(path, { cache: "reload" }));
  if (kept) await cache.put(path, kept);
  // The browser's own cache has most of them by now, but it may also have kept a 404.
  else if (isHashed(path)) await cache.add(path).catch(addFromServer);
  else await addFromServer();
}

async function install() {
  const cache = await caches.open(CACHE);
  const queue = Object.keys(FILES).values();
  const work = async () => {
    for (const path of queue) await store(cache, path);
  };
  await Promise.all(Array.from({ length: 8 }, work));
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

/** @param {Request} request @param {string} path */
async function answer(request, path) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(path, { ignoreVary: true });
  if (!kept) return fetch(request);
  if (!isHashed(path)) {
    // The server is asked first, so a player who is online always starts the newest build.
    // The copy is made anew, because a page cannot be answered with a response that was redirected.
    return (await fetchInTime(request)) ?? new Response(kept.body, kept);
  }
  // The page asks like this when it finds that a file is damaged.
  const fresh = request.cache === "reload" ? await fetch(request).catch(() => null) : null;
  if (fresh?.status !== 200) return requestedPart(kept, request.headers.get("Range"));
  await cache.put(path, fresh.clone());
  return fresh;
}

/**
 * The server's answer, or null if it fails or does not send all of it in time.
 * @param {Request} request
 * @returns {Promise<Response | null>}
 */
function fetchInTime(request) {
  const fetchWhole = async () => {
    const response = await fetch(request);
    await response.clone().blob();
    return response.status < 500 ? response : null;
  };
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS, null);
    fetchWhole().then(resolve, () => resolve(null));
  });
}

/**
 * Safari plays sound only from a server that answers its ranges. Anything but one valid range is
 * answered with the whole file, as HTTP allows.
 * @param {Response} whole
 * @param {string | null} range a Range header
 */
async function requestedPart(whole, range) {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(range ?? "") ?? [];
  if (!(first || last) || (last && Number(last) < Number(first))) return whole;
  const file = await whole.blob();
  // With no first byte, the number is the length of the file's tail.
  const start = first ? Number(first) : Math.max(file.size - Number(last), 0);
  const end = first && last ? Math.min(Number(last) + 1, file.size) : file.size;
  if (start >= end) {
    const headers = { "Content-Range": `bytes */${file.size}` };
    return new Response(null, { status: 416, headers });
  }
  const headers = {
    "Accept-Ranges": "bytes",
    "Content-Length": String(end - start),
    "Content-Range": `bytes ${start}-${end - 1}/${file.size}`,
    "Content-Type": file.type,
  };
  return new Response(file.slice(start, end), { status: 206, headers });
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !url.startsWith(registration.scope)) return;
  const path = url.slice(registration.scope.length) || "index.html";
  if (Object.hasOwn(FILES, path)) event.respondWith(answer(event.request, path));
});
