/** @import { Manifest, Project, Source, Stage } from "./types.js" */
import { Bridges } from "./bridges.js";
import { Downloader } from "./download.js";
import { GameFiles } from "./files.js";
import { startInterpreter } from "./interpreter.js";
import { Session } from "./session.js";

/**
 * @typedef {object} BootOptions
 * @property {(line: string) => void} [stdout]
 * @property {(line: string) => void} [stderr]
 * @property {Source[]} [wheels]
 * @property {boolean} [everything] load the deferred modules and bridges too
 * @property {Downloader} [downloader]
 */

/** One Python interpreter, which runs one game at a time. */
export class Runtime {
  /**
   * @param {import("pyodide").PyodideAPI} pyodide
   * @param {unknown} [box2d]
   * @param {Bridges} [bridges]
   */
  constructor(pyodide, box2d, bridges = new Bridges()) {
    this.bridges = bridges;
    this.pyodide = pyodide;
    this.box2d = box2d;
  }

  /**
   * @param {Record<string, Source>} sources the runtime's files. Box2D is loaded if it is there.
   * @param {BootOptions} [options]
   */
  static async boot(sources, options = {}) {
    const { stdout, stderr, wheels = [], downloader = new Downloader() } = options;
    const names = Object.keys(sources).filter((n) => options.everything || !sources[n].deferred);
    const packs = names.filter((name) => name.startsWith("pack-"));
    const bridges = new Bridges(sources);
    const [pyodide, box2d] = await Promise.all([
      startInterpreter(sources, packs, downloader, { stdout, stderr }),
      sources["box2d.js"] && loadBox2D(sources, downloader),
      bridges.loadStartup(names, downloader).then(() => bridges.prepare()),
      // This brings them into the browser's cache, where loadPackage finds them.
      ...wheels.map((wheel) => downloader.bytes(wheel)),
    ]);
    if (wheels.length) await installWheels(pyodide, wheels);
    return new Runtime(pyodide, box2d, bridges);
  }

  /**
   * Boot with no network, as a sandboxed frame must.
   * @param {Record<string, BlobPart>} files the runtime's files, by name
   * @param {BootOptions} [options]
   */
  static fromBytes(files, options) {
    const sources = Object.entries(files).map(([name, bytes]) => {
      const type = name.endsWith(".js") ? "text/javascript" : "application/octet-stream";
      const blob = new Blob([bytes], { type });
      return [name, { url: URL.createObjectURL(blob), size: blob.size }];
    });
    return Runtime.boot(Object.fromEntries(sources), options);
  }

  /**
   * Load a game's files. Its `main.py` runs when the session is started.
   * @param {Project} project
   * @param {Stage} stage
   * @param {AbortSignal} signal
   */
  async open(project, stage, signal) {
    const files = new GameFiles(project.files, signal);
    await Promise.all([files.loadStartup(), this.bridges.prepare()]);
    signal.throwIfAborted();
    return new Session(this, project, files, stage, signal);
  }
}

/**
 * Load a built game and an interpreter of its own, all at once.
 * @param {Manifest} manifest with absolute URLs
 * @param {Stage} stage
 * @param {AbortSignal} signal
 * @param {(loaded: number, total: number) => void} onProgress
 */
export async function openGame(manifest, stage, signal, onProgress) {
  const downloader = new Downloader(signal, onProgress);
  const files = new GameFiles(manifest.files, signal);
  const { wheels } = manifest;
  // A service worker never sees the synchronous request that would fetch a deferred file later.
  const everything = manifest.offline && hasServiceWorker();
  const [runtime] = await Promise.all([
    Runtime.boot(manifest.runtime, { wheels, everything, downloader }),
    files.loadStartup(downloader, manifest.runtime["small-files.bin"]),
  ]);
  signal.throwIfAborted();
  return new Session(runtime, manifest, files, stage, signal);
}

function hasServiceWorker() {
  // In a sandboxed frame, whose origin is "null", even asking throws.
  return origin !== "null" && Boolean(navigator.serviceWorker?.controller);
}

/**
 * @param {Record<string, Source>} sources
 * @param {Downloader} downloader
 */
async function loadBox2D(sources, downloader) {
  const [{ default: createBox2D }, wasmBinary] = await Promise.all([
    downloader.module(sources["box2d.js"]),
    downloader.bytes(sources["box2d.wasm"]),
  ]);
  return createBox2D({ wasmBinary, locateFile: () => sources["box2d.wasm"].url });
}

/**
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {Source[]} wheels
 */
async function installWheels(pyodide, wheels) {
  /** @type {string[]} */
  const errors = [];
  await pyodide.loadPackage(
    wheels.map((wheel) => wheel.url),
    { messageCallback() {}, errorCallback: (message) => errors.push(message) },
  );
  if (errors.length) throw new Error(errors.join("\n"));
}
