/** @import { Downloader } from "./download.js" */
/** @import { BridgeModule, Source } from "./types.js" */
import { builtIn, shared } from "bee:bridges";
import { downloadNow } from "./download.js";

const FILE_NAME = /^bridge-(.+)\.js$/;

/**
 * The bridges that prepare the document, by URL. Its games share them, so that it is done once.
 * @type {Map<string, BridgeModule>}
 */
const pageWide = new Map();

/**
 * The bridges that `runtime.js` has, and those in files of their own. Such a file exports one
 * function, which takes the modules that it shares with `runtime.js`: see `bundle.js`.
 */
export class Bridges {
  /** @type {Map<string, BridgeModule>} */
  #modules = new Map(Object.entries(builtIn));
  #sources;

  /** @param {Record<string, Source>} [sources] the runtime's files, by name */
  constructor(sources = {}) {
    this.#sources = sources;
  }

  /**
   * Load what a game starts with. That is every bridge, if `get` could not run one later.
   * @param {string[]} names
   * @param {Downloader} downloader
   */
  loadStartup(names, downloader) {
    return this.#preload(mayEval() ? names : Object.keys(this.#sources), downloader);
  }

  /**
   * Load the bridges among the runtime's files `names`.
   * @param {string[]} names
   * @param {Downloader} downloader
   */
  async #preload(names, downloader) {
    const load = async (/** @type {string} */ file) => {
      const name = FILE_NAME.exec(file)?.[1];
      if (name) this.#add(name, (await downloader.module(this.#sources[file])).default);
    };
    await Promise.all(names.map(load));
  }

  /** As `get`, but the page does not wait. @param {string} name @param {Downloader} downloader */
  async load(name, downloader) {
    if (!this.#modules.has(name)) await this.#preload([`bridge-${name}.js`], downloader);
    return this.get(name);
  }

  /** Let each bridge that is here do the waiting that it needs, before a game starts. */
  prepare() {
    return Promise.all(Array.from(this.#modules.values(), (module) => module.prepare?.()));
  }

  /**
   * A bridge that was not preloaded is fetched now, while the page waits.
   * @param {string} name
   */
  get(name) {
    const source = this.#sources[`bridge-${name}.js`];
    if (source && !this.#modules.has(name)) {
      const script = new TextDecoder().decode(downloadNow(source));
      this.#add(name, new Function(script.replace("export default", "return"))());
    }
    return this.#modules.get(name)?.default;
  }

  /** @param {string} name @param {(require: (path: string) => object) => BridgeModule} define */
  #add(name, define) {
    const { url } = this.#sources[`bridge-${name}.js`];
    const module = pageWide.get(url) ?? define((path) => shared[path]);
    if (module.prepare) pageWide.set(url, module);
    this.#modules.set(name, module);
  }
}

/** Whether the page's Content Security Policy lets text be run as a script. */
function mayEval() {
  try {
    return Boolean(new Function(""));
  } catch {
    return false;
  }
}
