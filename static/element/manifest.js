/** @import { Manifest } from "../runtime/types.js" */
import { DownloadError, unlessStalled } from "../runtime/network.js";

const VERSION = 1;

/**
 * The manifest of the game that `element` names, with absolute URLs.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 * @returns {Promise<Manifest>}
 */
export async function loadManifest(element, signal) {
  const url = new URL(element.getAttribute("src") ?? "", document.baseURI);
  if (!url.pathname.endsWith(".json")) url.pathname = url.pathname.replace(/\/?$/, "/game.json");
  if (url.protocol === "file:") {
    throw new Error(
      "This page was opened from file://, where browsers do not let a game load its files. " +
        'Put the folder on a web server, or run "python -m http.server" in it.',
    );
  }
  const text =
    inlineManifest(element)?.textContent ??
    (await unlessStalled(url, (stop) => download(url, stop), signal));
  const manifest = parse(text, url);
  const { runtime, files, wheels } = manifest;
  for (const source of [...Object.values(runtime), ...Object.values(files), ...wheels]) {
    source.url = new URL(source.url, url).href;
  }
  return manifest;
}

/**
 * A built game's own page carries its manifest, which saves a round trip.
 * @param {HTMLElement} element
 */
export function inlineManifest(element) {
  return element.querySelector(':scope > script[type="application/json"]');
}

/**
 * @param {URL} url
 * @param {AbortSignal} signal
 */
async function download(url, signal) {
  // The one file whose name has no hash, so it must never come from a stale cache.
  const response = await fetch(url, { cache: "no-cache", signal }).catch((cause) => {
    const cors = url.origin === origin ? "" : ", or does not allow other sites to use it (CORS)";
    throw new DownloadError(url, `the server cannot be reached${cors}`, { cause });
  });
  if (!response.ok) {
    throw new Error(
      `Could not load ${url}: the server answered ${response.status}. ` +
        'The src of <bee-game> must be a folder made by "bee-web build".',
    );
  }
  return response.text();
}

/**
 * @param {string} text
 * @param {URL} url
 * @returns {Manifest}
 */
function parse(text, url) {
  let manifest;
  try {
    manifest = JSON.parse(text);
  } catch {
    // Some hosts answer any unknown path with their home page.
  }
  if (!manifest?.runtime) throw new Error(`${url} was not made by "bee-web build".`);
  if (manifest.version !== VERSION) {
    throw new Error(
      `${url} has format ${manifest.version}, and this bee-game.js reads format ${VERSION}. ` +
        "Use the bee-game.js that was built with the game.",
    );
  }
  return manifest;
}
