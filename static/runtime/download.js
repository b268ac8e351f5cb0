/** @import { Source } from "./types.js" */

const STALL_SECONDS = 30;

/** Fetches files, adds up their progress and names the cause of a failure. */
export class Downloader {
  loaded = 0;
  total = 0;

  /**
   * @param {AbortSignal} [signal]
   * @param {(loaded: number, total: number) => void} [onProgress] in bytes
   */
  constructor(signal, onProgress) {
    this.signal = signal;
    this.onProgress = onProgress;
  }

  /** @param {Source} source */
  bytes(source) {
    return this.#watched(source, async () => this.#read(source, await this.#open(source)));
  }

  /**
   * The content of a gzipped file. The browser inflates far faster than Python would.
   * @param {Source} source
   */
  inflated(source) {
    return this.#watched(source, async () => {
      const body = this.#counted(await this.#open(source));
      return collect(source, body.pipeThrough(new DecompressionStream("gzip")));
    });
  }

  /** @param {Source} source */
  wasm(source) {
    return this.#watched(source, () => this.#compile(source));
  }

  /** @param {Source} source */
  module(source) {
    return this.#watched(source, () => this.#import(source));
  }

  /**
   * Give up when nothing at all arrives: one file may well wait its turn behind the others.
   * @template T
   * @param {Source} source
   * @param {() => Promise<T>} load
   * @returns {Promise<T>}
   */
  #watched(source, load) {
    let timer = 0;
    return new Promise((resolve, reject) => {
      let [seen, quietSeconds] = [this.loaded, 0];
      // Ticks are counted, not the clock, so that a busy or sleeping page is not taken for a stall.
      timer = setInterval(() => {
        quietSeconds = this.loaded === seen ? quietSeconds + 1 : 0;
        seen = this.loaded;
        if (quietSeconds >= STALL_SECONDS) reject(failure(source, "the download stalled"));
      }, 1000);
      load().then(resolve, reject);
    }).finally(() => clearInterval(timer));
  }

  /** @param {Source} source */
  async #compile(source) {
    const response = await this.#open(source);
    if (response.headers.get("Content-Type") !== "application/wasm") {
      return WebAssembly.compile(await this.#read(source, response));
    }
    // Compiling from the response itself overlaps the download, and the browser keeps the code.
    const counting = this.#counted(response.clone()).pipeTo(new WritableStream());
    try {
      return (await Promise.all([WebAssembly.compileStreaming(response), counting]))[0];
    } catch (cause) {
      throw failure(source, "the download broke off or is damaged", cause);
    }
  }

  /** @param {Source} source */
  async #import(source) {
    this.total += source.size;
    try {
      return await import(source.url);
    } catch (cause) {
      throw failure(source, "it is missing, or is not served as JavaScript", cause);
    } finally {
      this.#advance(source.size);
    }
  }

  /** @param {Source} source */
  async #open(source) {
    this.total += source.size;
    const response = await fetch(source.url, { signal: this.signal }).catch((cause) => {
      throw failure(source, "the server cannot be reached", cause);
    });
    if (!response.ok) throw failure(source, `the server answered ${response.status}`);
    return response;
  }

  /**
   * @param {Source} source
   * @param {Response} response
   */
  #read(source, response) {
    return collect(source, this.#counted(response));
  }

  /** @param {Response} response */
  #counted(response) {
    return (response.body ?? new Blob().stream()).pipeThrough(
      new TransformStream({
        transform: (chunk, controller) => {
          this.#advance(chunk.length);
          controller.enqueue(chunk);
        },
      }),
    );
  }

  /** @param {number} count */
  #advance(count) {
    this.loaded += count;
    this.onProgress?.(Math.min(this.loaded, this.total), this.total);
  }
}

/**
 * Fetch while the page waits: Python's `import` cannot give way to the event loop.
 * @param {Source} source
 */
export function downloadNow(source) {
  const request = new XMLHttpRequest();
  request.open("GET", source.url, false);
  // A synchronous request can only give text. This encoding keeps each byte in a character.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  try {
    request.send();
  } catch (cause) {
    throw failure(source, "the server cannot be reached", cause);
  }
  if (request.status !== 200) throw failure(source, `the server answered ${request.status}`);
  const text = request.responseText;
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * @param {Source} source
 * @param {ReadableStream} stream
 */
async function collect(source, stream) {
  try {
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch (cause) {
    throw failure(source, "the download broke off or is damaged", cause);
  }
}

/**
 * @param {Source} source
 * @param {string} reason
 * @param {unknown} [cause]
 */
function failure(source, reason, cause) {
  return new Error(`Could not load ${source.url}: ${reason}.`, { cause });
}
