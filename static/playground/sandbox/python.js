/** @import { BeeGame } from "../../element/bee-game.js" */
/** @import { Listener } from "../../live/live-game.js" */
/** @import { Output } from "./output.js" */
/** @import { Runtime } from "../../runtime/index.js" */
import { LiveGame, TOOLS } from "../../live/live-game.js";

/**
 * How long Python may run without giving the page its turn. A slow machine needs longer for the
 * same honest work, so within these bounds it gets a multiple of the time that Python took to start.
 */
const [LEAST_SECONDS, MOST_SECONDS, STARTS] = [2, 6, 3];
const SIGINT = 2;

/** The frame's interpreter, with the tools of `bee_web/playground/sandbox` in it. */
export class Python {
  #files;

  /**
   * @param {Record<string, Blob>} files @param {Output} output
   * @param {BeeGame} game @param {Listener} listener
   */
  static async boot(files, output, game, listener) {
    const started = performance.now();
    const load = (/** @type {string} */ name) =>
      import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
    const [{ Runtime }] = await Promise.all([load("runtime.js"), load("bee-game.js")]);
    /** @type {Runtime} */
    const runtime = await Runtime.fromBytes(files);
    const { pyodide } = runtime;
    pyodide.setStdout(output.writer("out"));
    pyodide.setStderr(output.writer("err"));
    const live = new LiveGame(game, runtime, await bytesOf(files["tools.zip"]), listener);
    const seconds = Math.round((STARTS * (performance.now() - started)) / 1000);
    guardAgainstEndlessLoops(pyodide, Math.min(Math.max(seconds, LEAST_SECONDS), MOST_SECONDS));
    return new Python(runtime, files, live);
  }

  /** @param {Runtime} runtime @param {Record<string, Blob>} files @param {LiveGame} live */
  constructor(runtime, files, live) {
    this.runtime = runtime;
    this.live = live;
    this.#files = files;
  }

  /**
   * @param {string} name of the game's folder
   * @param {Map<string, Uint8Array>} files
   */
  async export(name, files) {
    const { pyodide } = this.runtime;
    const write = (/** @type {string} */ path, /** @type {Uint8Array} */ bytes) => {
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, bytes);
    };
    for (const [path, bytes] of files) write(`/export/game/${name}/${path}`, bytes);
    for (const [path, blob] of Object.entries(this.#files)) {
      write(`/export/runtime/${path}`, await bytesOf(blob));
    }
    pyodide.runPython(`__import__("bee_web").__path__.append("${TOOLS}")`);
    const problem = pyodide
      .pyimport("bee_sandbox.export")
      .export_site(`/export/game/${name}`, "/export/runtime", "/export/site.zip");
    if (problem) throw new Error(problem);
    return pyodide.FS.readFile("/export/site.zip");
  }
}

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/**
 * Python looks at its interrupt buffer every few instructions. This one is a clock, which starts
 * at the first look and stops when JavaScript's stack is empty, so it needs no second thread.
 * @param {import("pyodide").PyodideAPI} pyodide @param {number} seconds
 */
function guardAgainstEndlessLoops(pyodide, seconds) {
  const watchdog = pyodide.pyimport("bee_sandbox.watchdog");
  let deadline = 0;
  let looks = 0;
  let interrupted = false;
  const restartClock = () => {
    deadline = performance.now() + 1000 * seconds;
  };
  function stopClock() {
    if (interrupted) watchdog.stand_down();
    interrupted = false;
    deadline = 0;
  }
  watchdog.install(seconds, restartClock);
  const buffer = {
    get 0() {
      if (!deadline) {
        restartClock();
        queueMicrotask(stopClock);
      }
      // Reading the time is slow, so only every eighth look does.
      if (++looks & 7 || performance.now() < deadline) return 0;
      deadline = performance.now() + 100; // Leaves the handler time to run.
      interrupted = true;
      return SIGINT;
    },
    set 0(_cleared) {},
  };
  pyodide.setInterruptBuffer(/** @type {any} */ (buffer));
}
