/** @import { Downloader } from "./download.js" */
/** @import { Source } from "./types.js" */
import { loadPyodide } from "pyodide";
import { downloadNow } from "./download.js";

const LIBRARY = "/lib/bee";

/**
 * Start Python with the precompiled standard library and engine.
 * @param {Record<string, Source>} sources the runtime's files, by name
 * @param {string[]} packs the names of those packs of modules that are to be fetched now
 * @param {Downloader} downloader
 * @param {{stdout?: (line: string) => void, stderr?: (line: string) => void}} streams
 */
export async function startInterpreter(sources, packs, downloader, streams) {
  const wasm = downloader.wasm(sources["pyodide-wasm.bin"]);
  const glue = loadGlue(sources, downloader);
  const library = Promise.all([
    downloader.inflated(sources["stdlib.bin"]),
    downloader.inflated(sources["engine.bin"]),
    ...packs.map((name) => downloader.bytes(sources[name])),
  ]);

  // The wasm is most of the download, so Pyodide's JavaScript sets itself up meanwhile.
  const started = Promise.all([glue, library]).then(
    async ([{ default: createModule }, [stdlib, engine, ...packed]]) => {
      const pyodide = await loadPyodide({
        ...streams,
        indexURL: "data:,", // Nothing is fetched from there: see `empty-files.js`.
        packageBaseUrl: "data:,",
        lockFileContents: PYODIDE_LOCK,
        env: { PYTHONPATH: `${LIBRARY}/stdlib.zip:${LIBRARY}/engine.zip` },
        createPyodideModule: (settings) =>
          instantiate(createModule, settings, wasm, downloader.signal),
        async fsInit(FS) {
          FS.mkdirTree(LIBRARY);
          write(FS, "stdlib.zip", stdlib);
          write(FS, "engine.zip", engine);
          for (const [i, name] of packs.entries()) write(FS, name, packed[i]);
        },
      });
      const download = (/** @type {string} */ name) =>
        write(pyodide.FS, name, downloadNow(sources[name]));
      pyodide.pyimport("_bee_sources").install_packs(download);
      return pyodide;
    },
  );
  const [pyodide] = await Promise.all([started, wasm]);
  return pyodide;
}

/** @param {any} FS @param {string} name @param {Uint8Array} bytes */
function write(FS, name, bytes) {
  FS.writeFile(`${LIBRARY}/${name}`, bytes, { canOwn: true });
}

/**
 * Pyodide's JavaScript, which comes deflated since it is large and a host may not compress it.
 * @param {Record<string, Source>} sources
 * @param {Downloader} downloader
 */
async function loadGlue(sources, downloader) {
  const script = await downloader.inflated(sources["pyodide-js.bin"]);
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  try {
    return await import(url);
  } catch (error) {
    // The page's Content Security Policy may allow no script from a blob: URL.
    if (!sources["pyodide.js"]) throw error;
    return downloader.module(sources["pyodide.js"]);
  } finally {
    URL.revokeObjectURL(url);
  }
}

/**
 * @param {(settings: object) => Promise<any>} createModule
 * @param {any} settings
 * @param {Promise<WebAssembly.Module>} wasm
 * @param {AbortSignal} [signal]
 */
function instantiate(createModule, settings, wasm, signal) {
  signal?.throwIfAborted(); // Nothing would ever free it.
  const completeImports = settings.instantiateWasm;
  return new Promise((resolve, reject) => {
    settings.instantiateWasm = (/** @type {any} */ imports, /** @type {Function} */ done) =>
      completeImports(imports, () =>
        wasm
          .then(async (module) => {
            signal?.throwIfAborted();
            done(await WebAssembly.instantiate(module, imports), module);
          })
          .catch(reject),
      );
    withRevocableHooks(() => createModule(settings), signal).then(resolve, reject);
  });
}

/**
 * As it starts, Pyodide listens on the window and opens a message channel. Either would keep the
 * interpreter's memory for the life of the page, so both are made to end with `signal`.
 * @template T
 * @param {() => T} start
 * @param {AbortSignal} [signal]
 */
function withRevocableHooks(start, signal) {
  const { addEventListener, MessageChannel } = window;
  const wasInherited = !Object.hasOwn(window, "addEventListener");
  Object.assign(window, {
    addEventListener: (
      /** @type {string} */ type,
      /** @type {EventListener} */ listener,
      /** @type {boolean} */ capture,
    ) => addEventListener(type, listener, { capture, signal }),
    MessageChannel: class extends MessageChannel {
      constructor() {
        super();
        signal?.addEventListener("abort", () => this.port1.close(), { once: true });
      }
    },
  });
  try {
    return start();
  } finally {
    Object.assign(window, { addEventListener, MessageChannel });
    if (wasInherited) Reflect.deleteProperty(window, "addEventListener");
  }
}
