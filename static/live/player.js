/** @import { BeeGame } from "../element/bee-game.js" */
/** @import { Runtime } from "../runtime/index.js" */
/** @import { Files, LiveProject, Status } from "./types.js" */
import { Downloader } from "../runtime/download.js";
import { swapPicture } from "./pictures.js";
import { RewindableSaves } from "./saves.js";

/** A replay gives the page a turn about this often. */
const SLICE_MS = 150;
const WARM_UP_MS = 100;

/**
 * Starts the runs of a `<bee-game>`, and replays their history. It is the JavaScript half of
 * `bee_web.live.timeline.Timeline`.
 */
export class Player {
  /** @type {LiveProject} with the newest files that Python could read */
  project = { id: "", files: {}, storage: NO_STORAGE };
  /** @type {{files: import("../runtime/files.js").GameFiles, canvas: HTMLCanvasElement, signal: AbortSignal} | null} */
  #run = null;
  /** Set for a game whose `draw` hooks are known to change it, by using `random` for example. */
  #drawsEveryFrame = false;
  #saves = new RewindableSaves(NO_STORAGE);
  #game;
  #runtime;
  #baseline;

  /**
   * @param {BeeGame} game
   * @param {Runtime} runtime with `bee_live` on its path
   * @param {{readLine?: () => string, pauseAt: (file: string, line: number) => void}} page
   */
  constructor(game, runtime, page) {
    this.#game = game;
    this.#runtime = runtime;
    const { pyodide } = runtime;
    this.#baseline = pyodide.pyimport("bee_live.baseline").Baseline();
    this.timeline = pyodide.pyimport("bee_live.timeline").Timeline("/game", {
      read_line: page.readLine,
      pause_at: page.pauseAt,
      keep_saves: () => this.#saves.keep(),
    });
  }

  get hasRun() {
    return this.#run !== null;
  }

  /** @returns {Status} */
  get status() {
    const text = this.#run && unlessCrashed(() => this.timeline.status());
    return text ? JSON.parse(text) : NO_STATUS;
  }

  /** End the run. Throws if it has left Python unfit for another. */
  stop() {
    this.#game.stop();
    this.#runtime.pyodide.runPython(""); // Throws after a crash, such as an overflow of the stack.
    this.#baseline.restore();
  }

  /** Begin a new history. @param {LiveProject} project */
  start(project) {
    this.stop();
    this.timeline.forget();
    [this.project, this.#drawsEveryFrame] = [project, false];
    this.#saves = new RewindableSaves(project.storage);
    const started = this.#startRun(false);
    started.then(() => this.#warmUp()).catch(() => {}); // It only saves time.
    return started;
  }

  /**
   * Run `main.py` again, and then the history up to `position`. The game is left paused.
   * @param {number} position
   * @param {boolean} quiet whether to keep back what it prints
   * @param {AbortSignal} signal
   */
  async replay(position, quiet, signal) {
    const hasFrames = this.status.length > 0;
    this.#game.pause();
    this.stop();
    if (hasFrames) this.#saves.rewind();
    await this.#startRun(quiet);
    await this.advance(position, signal);
    if (this.status.divergedAt === null || this.#drawsEveryFrame) return;
    this.#drawsEveryFrame = true;
    await this.replay(position, true, signal);
  }

  /**
   * Go on through the history up to `position`, unless the game fails or the replay differs.
   * @param {number} position
   * @param {AbortSignal} signal
   */
  async advance(position, signal) {
    signal.throwIfAborted();
    if (this.#game.error) return;
    this.timeline.aim(position);
    let sliceEnd = performance.now() + SLICE_MS;
    for (let now = this.status; now.position < position && now.divergedAt === null; ) {
      try {
        this.#game.step(Math.min(position - now.position, 20));
      } catch (error) {
        if (this.#game.error) return;
        throw error;
      }
      if (performance.now() > sliceEnd) {
        await nextTask();
        signal.throwIfAborted();
        sliceEnd = performance.now() + SLICE_MS;
      }
      now = this.status;
    }
  }

  /**
   * Show another picture in the running game. Resolves to whether that could be done.
   * @param {string} name
   * @param {Files[string]} file
   */
  async swapPicture(name, file) {
    const run = this.#run;
    if (!run || !(await swapPicture(run, run.files, name, file))) return false;
    run.signal.throwIfAborted();
    const { images } = run.files;
    this.timeline.refresh_picture(name, (/** @type {number} */ from, /** @type {number} */ to) => {
      images[to] = images[from];
    });
    return true;
  }

  /**
   * Make this frame the present, with any changed files. Returns the reason if that takes a restart.
   * @param {Map<string, Uint8Array>} [contents]
   */
  playOn(contents = new Map()) {
    return this.#callWithFiles("play_on", contents);
  }

  /**
   * @param {Map<string, Uint8Array>} contents
   * @returns {import("../runtime/types.js").ErrorReport | null} on the first that Python cannot read
   */
  syntaxErrorIn(contents) {
    return JSON.parse(this.#callWithFiles("syntax_error", contents) || "null");
  }

  /**
   * @param {"syntax_error" | "play_on"} method
   * @param {Map<string, Uint8Array>} contents
   * @returns {string}
   */
  #callWithFiles(method, contents) {
    const files = this.#runtime.pyodide.toPy(contents);
    try {
      return this.timeline[method](files);
    } finally {
      files.destroy();
    }
  }

  async #warmUp() {
    const signal = this.#run?.signal;
    const steps = this.timeline.warm_up();
    do await new Promise((resolve) => setTimeout(resolve, WARM_UP_MS));
    while (signal?.aborted === false && !steps.next().done);
    steps.destroy();
  }

  /** Resolves to whether the game has started. @param {boolean} quiet */
  #startRun(quiet) {
    /** @type {Runtime["open"]} */
    const open = async (project, stage, signal) => {
      const session = await this.#runtime.open(project, stage, signal);
      const { files } = session;
      try {
        /** @type {string[]} */
        const fetched = JSON.parse(this.timeline.fetched_files());
        const names = fetched.filter((name) => Object.hasOwn(project.files, name));
        await Promise.all(names.map((name) => files.load(name, new Downloader(signal))));
        signal.throwIfAborted();
      } catch (error) {
        session.end();
        throw error;
      }
      files.writeTo(this.#runtime.pyodide.FS, "/game");
      this.timeline.begin_run(quiet, this.#drawsEveryFrame);
      this.#run = { files, canvas: stage.canvas, signal };
      signal.addEventListener("abort", () => {
        this.#run = null;
        unlessCrashed(() => this.timeline.end_run());
      });
      return session;
    };
    const project = { ...this.project, storage: this.#saves };
    return this.#game.run(/** @type {Runtime} */ ({ open }), project).then(
      () => true,
      () => false,
    );
  }
}

/**
 * A game can crash Python, which the element reports. After that every call into it throws.
 * @param {() => string} call
 */
function unlessCrashed(call) {
  try {
    return call();
  } catch {
    return "";
  }
}

/** @type {Status} */
const NO_STATUS = { position: 0, length: 0, seconds: 0, divergedAt: null, canAdvance: false };
const NO_STORAGE = { getItem: () => null, setItem() {}, removeItem() {} };

/** Not a timer, which a hidden tab runs only once a second. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
