// What every download shares, those that `bee-game.js` makes before it has the runtime included.

const STALL_SECONDS = 30;

/**
 * One count for the whole page, and for each game's copy of this module. A download may well wait
 * its turn behind any other, since a browser opens few connections to a host.
 * @type {{arrivals: number}}
 */
const traffic = Reflect.get(globalThis, Symbol.for("bee-web traffic")) ?? { arrivals: 0 };
Reflect.set(globalThis, Symbol.for("bee-web traffic"), traffic);

/** Some bytes came, so no download is stalled. */
export function noteArrival() {
  traffic.arrivals++;
}

/** A file did not arrive. */
export class DownloadError extends Error {
  /**
   * @param {string | URL} url
   * @param {string} reason
   * @param {{cause?: unknown, offline?: boolean}} [details]
   */
  constructor(url, reason, { cause, offline = false } = {}) {
    super(`Could not load ${url}: ${reason}.`, { cause });
    this.reason = reason;
    /** Whether the network failed, rather than the file. */
    this.offline = offline;
  }
}

/**
 * Run `load`, and give up on it when nothing has arrived for a long time.
 * @template T
 * @param {string | URL} url
 * @param {(signal: AbortSignal) => Promise<T>} load its signal follows `signal`, and a stall
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export function unlessStalled(url, load, signal) {
  const request = new AbortController();
  const abort = () => request.abort();
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  let timer = 0;
  return new Promise((resolve, reject) => {
    let [seen, quietSeconds] = [traffic.arrivals, 0];
    // Ticks are counted, not the clock, so that a busy or sleeping page is not taken for a stall.
    timer = setInterval(() => {
      quietSeconds = traffic.arrivals === seen ? quietSeconds + 1 : 0;
      seen = traffic.arrivals;
      if (quietSeconds < STALL_SECONDS) return;
      reject(new DownloadError(url, "the download stalled", { offline: true }));
      abort();
    }, 1000);
    load(request.signal).then(resolve, reject);
  }).finally(() => {
    clearInterval(timer);
    signal?.removeEventListener("abort", abort);
  });
}

/**
 * The query to add to each URL whose import has failed or stalled.
 * @type {Map<string, string>}
 */
const retries = new Map();

/**
 * @param {string} url
 * @returns {Promise<any>}
 */
export async function importModule(url) {
  try {
    return await importAnew(url);
  } catch (error) {
    // Files are cached for ever, so a damaged copy or a 404 would outlive the host's fault.
    if (/** @type {DownloadError} */ (error).offline || !(await refreshCache(url))) throw error;
    return importAnew(url);
  }
}

/** Whether the server has the file. @param {string} url */
function refreshCache(url) {
  const refresh = async (/** @type {AbortSignal} */ signal) => {
    const response = await fetch(url, { cache: "reload", signal });
    await response.blob();
    return response.ok;
  };
  return unlessStalled(url, refresh).catch(() => false);
}

/**
 * A browser remembers a failed import for the life of the page, so each new try has a new URL.
 * @param {string} url
 */
async function importAnew(url) {
  const retry = retries.get(url) ?? "";
  const load = () =>
    import(url + retry).catch((cause) => {
      const reason = "it is missing or damaged, or is not served as JavaScript";
      throw new DownloadError(url, reason, { cause });
    });
  try {
    return await unlessStalled(url, load);
  } catch (error) {
    retries.set(url, uncachedQuery());
    throw error;
  }
}

/** A query that makes a URL one that no cache has, from this visit or an earlier one. */
export const uncachedQuery = () => `?retry=${Math.random().toString(36).slice(2)}`;
