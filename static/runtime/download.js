/** @import { Source } from "./types.js" */
import { compileDeflated } from "./compile.js";
import {
  DownloadError,
  importModule,
  noteArrival,
  uncachedQuery,
  unlessStalled,
} from "./network.js";

const [CARRIAGE_RETURN, LINE_FEED] = [13, 10];

/** The answer is an error, or is not the file that was built. A cache may have kept it. */
class WrongAnswer extends DownloadError {
  /**
   * @param {string} url
   * @param {string} reason
   * @param {number} received in bytes
   * @param {unknown} [cause]
   */
  constructor(url, reason, received, cause) {
    super(url, reason, { cause });
    this.received = received;
  }
}

/** Fetches files, checks their sizes, adds up their progress and names the cause of a failure. */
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

  /** @param {Source | {url: string}} source with no size, any size will do */
  bytes(source) {
    return this.#fetch(source, (response) => this.#read(source, response));
  }

  /**
   * The content of a file in zlib's format. The browser inflates far faster than Python would.
   * @param {Source} source
   */
  inflated(source) {
    return this.#fetch(source, (response) => this.#decode(source, response, inflate));
  }

  /** @param {Source} source in zlib's format. It is compiled while it downloads. */
  wasm(source) {
    return this.#fetch(source, (response) => this.#decode(source, response, compileDeflated));
  }

  /** @param {Source} source */
  async module(source) {
    this.total += source.size;
    const module = await importModule(source.url);
    this.#advance(source.size);
    return module;
  }

  /**
   * @template T
   * @param {Source | {url: string}} source
   * @param {(response: Response) => Promise<T>} read
   */
  #fetch(source, read) {
    const { url } = source;
    this.total += "size" in source ? source.size : 0;
    /** @param {AbortSignal} signal @param {RequestCache} cache */
    const attempt = async (signal, cache) => {
      const response = await fetch(url, { signal, cache }).catch((cause) => {
        throw unreachable(url, cause);
      });
      if (!response.ok) throw refused(url, response.status);
      return read(response);
    };
    // Files are cached for ever, so a damaged copy or a 404 would outlive the host's fault.
    const load = (/** @type {AbortSignal} */ signal) =>
      attempt(signal, "default").catch((error) => {
        if (!(error instanceof WrongAnswer)) throw error;
        this.loaded -= error.received;
        return attempt(signal, "reload");
      });
    return unlessStalled(url, load, this.signal);
  }

  /**
   * @param {Source | {url: string}} source
   * @param {Response} response
   */
  async #read(source, response) {
    const bytes = await collect(this.#counted(response)).catch((cause) => {
      throw brokeOff(source.url, cause);
    });
    return "size" in source ? asBuilt(source, bytes) : bytes;
  }

  /**
   * Hand `decode` the response as it streams in, and count a copy of it meanwhile.
   * @template T
   * @param {Source} source
   * @param {Response} response
   * @param {(content: ReadableStream) => Promise<T>} decode
   */
  async #decode(source, response, decode) {
    let size = 0;
    const counter = new WritableStream({
      write(chunk) {
        size += chunk.length;
      },
    });
    const [counted, decoded] = await Promise.allSettled([
      this.#counted(response.clone()).pipeTo(counter),
      decode(bodyOf(response)),
    ]);
    if (counted.status === "rejected") throw brokeOff(source.url, counted.reason);
    checkSize(source, size);
    if (decoded.status === "fulfilled") return decoded.value;
    const reason = `it is damaged, or this browser cannot read it (${decoded.reason.message})`;
    throw new WrongAnswer(source.url, reason, size, decoded.reason);
  }

  /** @param {Response} response */
  #counted(response) {
    return bodyOf(response).pipeThrough(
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
    noteArrival();
    this.loaded += count;
    // An import cannot be aborted, so it may end after its game has.
    if (this.signal?.aborted) return;
    this.onProgress?.(Math.min(this.loaded, this.total), this.total);
  }
}

/**
 * Fetch while the page waits: Python's `import` cannot give way to the event loop.
 * @param {Source} source
 */
export function downloadNow(source) {
  try {
    return requestNow(source, "");
  } catch (error) {
    if (error instanceof WrongAnswer) return requestNow(source, uncachedQuery());
    throw error;
  }
}

/** @param {Source} source @param {string} query */
function requestNow(source, query) {
  const { url } = source;
  const request = new XMLHttpRequest();
  request.open("GET", url + query, false);
  // A synchronous request can only give text. This encoding keeps each byte in a character.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  try {
    request.send();
  } catch (cause) {
    throw unreachable(url, cause);
  }
  if (request.status !== 200) throw refused(url, request.status);
  const text = request.responseText;
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return asBuilt(source, bytes);
}

/**
 * The file as its author had it. See `_would_be_altered` in `bee_web/bundle/site.py`.
 * @param {Source} source
 * @param {Uint8Array<ArrayBuffer>} received
 */
function asBuilt(source, received) {
  // Git on Windows checks a site's text out with CRLF. Text that had its own is padded, and safe.
  const withoutReturns = () =>
    received.filter((byte, at) => byte !== CARRIAGE_RETURN || received[at + 1] !== LINE_FEED);
  const bytes = received.length > source.size ? withoutReturns() : received;
  if (bytes.length !== source.size) checkSize(source, received.length);
  return source.padding ? bytes.slice(source.padding) : bytes;
}

/** @param {Source} source @param {number} received */
function checkSize({ url, size }, received) {
  if (received === size) return;
  const sizes = `${received} bytes came, and it was built with ${size}`;
  throw new WrongAnswer(url, `the download broke off or is damaged: ${sizes}`, received);
}

/** @param {Response} response */
const bodyOf = (response) => response.body ?? new Blob().stream();

/** @param {ReadableStream} stream */
const collect = async (stream) => new Uint8Array(await new Response(stream).arrayBuffer());

/** @param {ReadableStream} stream in zlib's format */
const inflate = (stream) => collect(stream.pipeThrough(new DecompressionStream("deflate")));

/** @param {string} url @param {unknown} [cause] */
export const unreachable = (url, cause) =>
  new DownloadError(url, "the server cannot be reached", { cause, offline: true });

/** @param {string} url @param {number} status */
const refused = (url, status) => new WrongAnswer(url, `the server answered ${status}`, 0);

/** @param {string} url @param {unknown} cause */
const brokeOff = (url, cause) =>
  new DownloadError(url, "the download broke off", { cause, offline: true });
