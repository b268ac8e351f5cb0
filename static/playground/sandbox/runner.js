/** @import { Files } from "../project/files.js" */
/** @import { Project } from "../project/project.js" */
/** @import { SaveChanges } from "../project/saves.js" */
/** @import { Source } from "../../runtime/types.js" */
import { Downloader } from "../../runtime/download.js";
import { MAX_SAVES, sizeOfSaves, withChanges } from "../project/saves.js";
import { Sandbox } from "./sandbox.js";

/** @typedef {"stopped" | "starting" | "running" | "paused" | "replaying" | "failed"} RunState */

const PING_MS = 500;
/** Longer than the frame's own patience, which can name the line. */
const MAX_MISSED_PINGS = 16;
/** @type {RunState[]} */
const STATES_OF_A_GAME = ["running", "paused", "replaying", "failed"];
const REACHES_THE_BROWSER = /\b(?:import|from)\s[^\n#]{0,200}?\b(?:js|pyodide|pyodide_js)\b/;

/**
 * Runs one game at a time. Python is slow to start, so the runs of one project share a sandbox.
 * Two projects never do: a game can leave code behind that would see the next one's files and saves.
 */
export class Runner {
  /** @type {RunState} */
  state = "stopped";
  /** @type {Files | null} those that the game was last given */
  gameFiles = null;
  /** @type {Promise<Record<string, Blob>> | null} */
  #files = null;
  /** @type {Promise<Sandbox> | null} */
  #booted = null;
  /** @type {Sandbox | null} */
  #sandbox = null;
  /** @type {Project | null} the only one whose game the frame has had */
  #project = null;
  /** Settles when the last sandbox has gone. The next one waits for that. */
  #retired = Promise.resolve();
  /** Whether that game's output and errors would be taken for those of what comes after it. */
  #muted = false;
  #runs = 0;
  /** Builds share the game's thread, and may keep it from answering. */
  #builds = 0;
  /** Whether the last game may have left timers or listeners that the engine knows nothing of. */
  #tainted = false;
  #parent;
  #sources;
  #onEvent;
  #onFrameEvent;

  /**
   * @param {HTMLElement} parent
   * @param {Record<string, Source>} sources what a `Sandbox` needs
   * @param {(event: string, detail: any) => void} onEvent hears `state`, `progress` and `problem`
   * @param {(event: string, detail: any) => void} onFrameEvent
   */
  constructor(parent, sources, onEvent, onFrameEvent) {
    this.#parent = parent;
    parent.tabIndex = -1;
    this.#sources = sources;
    this.#onEvent = onEvent;
    this.#onFrameEvent = onFrameEvent;
  }

  /** Whether there is a game to look into, even one that has failed. */
  get hasGame() {
    return this.#sandbox !== null && this.state !== "stopped" && this.state !== "starting";
  }

  /** Start Python now, so that the first run need not wait. A failure is left to that run. */
  warmUp() {
    this.#boot().catch(() => {});
  }

  /**
   * @param {Project} project
   * @param {() => boolean} wantsFocus asked once Python is ready
   */
  async run(project, wantsFocus) {
    const [run, { files }] = [++this.#runs, project];
    this.#muted = true;
    if (this.#tainted || this.#project !== project) this.#retire();
    this.#setState("starting");
    try {
      let sandbox = await this.#boot();
      // Whatever the last game still has to say or save arrives before the answer to this.
      await sandbox.call("reset").catch(async () => {
        if (run !== this.#runs) return;
        this.#discard();
        sandbox = await this.#boot();
      });
      if (run !== this.#runs) return;
      [this.#project, this.#muted] = [project, false];
      [this.gameFiles, this.#tainted] = [files, reachesTheBrowser(files)];
      const focus = wantsFocus();
      if (focus) sandbox.frame.focus();
      const started = await sandbox.call("run", { files, saves: project.saves, focus });
      if (run !== this.#runs || this.state !== "starting") return;
      this.#setState(started ? "running" : "failed");
    } catch (error) {
      if (run === this.#runs) this.#giveUp(/** @type {Error} */ (error).message);
    }
  }

  stop() {
    this.#runs++;
    if (this.#tainted) this.#retire();
    else if (this.state !== "stopped") this.#tell("stop");
    this.#setState("stopped");
  }

  /** Be done with the project. Resolves when it has had its game's last saves. */
  dismiss() {
    this.#muted = true;
    this.#retire();
    this.stop();
    return this.#retired;
  }

  pause() {
    if (this.state === "running") this.#tell("pause");
  }

  togglePause() {
    if (this.state !== "paused") return this.pause();
    this.#tell("resume");
    this.#sandbox?.frame.focus();
  }

  step() {
    if (this.state === "running" || this.state === "paused") this.#tell("step");
  }

  /** Bring changed files into the game, which keeps its state. @param {Files} files */
  update(files) {
    if (!this.hasGame) return;
    this.gameFiles = files;
    this.#tainted ||= reachesTheBrowser(files);
    const sandbox = this.#sandbox;
    // This fails only if the game has crashed Python.
    return sandbox?.call("update", { files, tainted: this.#tainted }).catch(() => {
      if (sandbox === this.#sandbox) this.#onFrameEvent("rerun", null);
    });
  }

  /** @param {number} frame */
  seek(frame) {
    return this.#tell("seek", frame);
  }

  /** @returns {Promise<{recording: unknown, test: unknown} | null | undefined>} */
  async testFiles() {
    return this.#tell("testFiles");
  }

  /**
   * Hand the game what another tab has changed in a project's saves, if it is that project's.
   * @param {Project} project
   * @param {SaveChanges} changes
   */
  changeSaves(project, changes) {
    if (project === this.#project) this.#tell("changeSaves", changes);
  }

  /** @param {string} code */
  evaluate(code) {
    this.#tainted ||= REACHES_THE_BROWSER.test(code);
    return this.#tell("evaluate", code);
  }

  /** @param {{toggled: string[], selected: string | null}} request */
  async inspect(request) {
    return this.hasGame ? this.#tell("inspect", request) : null;
  }

  /**
   * Build the game's site, in an interpreter where no game has run.
   * @param {string} name
   * @param {Files} files
   * @returns {Promise<{zip: Uint8Array<ArrayBuffer>, printed: string}>} `printed` says what is left out
   */
  async export(name, files) {
    let printed = "";
    const builder = await this.openHiddenSandbox((event, chunks) => {
      if (event === "output") for (const [, text] of chunks) printed += text;
    });
    this.#builds++;
    try {
      await builder.ready;
      const zip = await builder.call("export", { name, files });
      return { zip, printed };
    } finally {
      this.#builds--;
      builder.close();
    }
  }

  /** Another Python, for the caller to close. @param {(event: string, detail: any) => void} [onEvent] */
  async openHiddenSandbox(onEvent) {
    const sandbox = new Sandbox(document.body, await this.#download(), onEvent);
    sandbox.frame.hidden = true;
    return sandbox;
  }

  /**
   * A game's errors come as events, so a call that fails has nothing to add.
   * @param {string} method
   * @param {unknown} [argument]
   */
  #tell(method, argument) {
    return this.#sandbox?.call(method, argument).catch(() => null);
  }

  #download() {
    const onProgress = (/** @type {number} */ fraction) => this.#onEvent("progress", fraction);
    this.#files ??= downloadAll(this.#sources, onProgress).catch((error) => {
      this.#files = null;
      throw error;
    });
    return this.#files;
  }

  #boot() {
    this.#booted ??= (async () => {
      await this.#retired;
      const sandbox = new Sandbox(this.#parent, await this.#download(), (event, detail) =>
        this.#hear(event, detail),
      );
      await sandbox.ready.catch((error) => {
        sandbox.close();
        throw new Error(`Python could not start: ${error.message}`);
      });
      this.#sandbox = sandbox;
      this.#watch(sandbox);
      return sandbox;
    })().catch((error) => {
      this.#booted = null;
      throw error;
    });
    return this.#booted;
  }

  /** @param {string} event @param {any} detail */
  #hear(event, detail) {
    if (event === "saves") {
      /** @type {SaveChanges} */
      const changes = new Map(
        Array.from(detail, ([key, text]) => [`${key}`, text === null ? null : `${text}`]),
      );
      const project = this.#project;
      if (project && sizeOfSaves(withChanges(project.saves, changes)) <= MAX_SAVES)
        project.keepSaves(changes);
    } else if (!this.#muted || event === "command" || event === "drag") {
      if (event === "error" && this.state !== "stopped") this.#setState("failed");
      const state = event === "timeline" && STATES_OF_A_GAME.find((each) => each === detail.state);
      if (state && state !== this.state && this.hasGame) this.#setState(state);
      this.#onFrameEvent(event, detail);
    }
  }

  /**
   * The last resort, for one call that Python cannot interrupt, such as `sum(range(10**12))`.
   * Pings are counted, not seconds, so a laptop that slept is not taken for a game that hung.
   * @param {Sandbox} sandbox
   */
  #watch(sandbox) {
    let missed = 0;
    const timer = setInterval(async () => {
      if (this.#sandbox !== sandbox) return clearInterval(timer);
      if (!this.#builds && ++missed > MAX_MISSED_PINGS) {
        return this.#giveUp(
          "The game stopped answering, so Python was shut down. Look for one very long " +
            "calculation, such as sum() of a huge range.",
        );
      }
      await this.#tell("ping");
      missed = 0;
    }, PING_MS);
  }

  /** @param {string} message */
  #giveUp(message) {
    this.#runs++;
    this.#discard();
    this.#setState("stopped");
    this.#onEvent("problem", message);
  }

  /** Close a sandbox in which a game has run, but let that game hand in its saves first. */
  #retire() {
    const sandbox = this.#sandbox;
    if (!sandbox || !this.#project) return;
    this.#forgetSandbox();
    this.#retired = sandbox.stopAndClose().then(() => {
      this.#project = null;
    });
  }

  /** Close a sandbox that is past answering. */
  #discard() {
    const sandbox = this.#sandbox;
    this.#forgetSandbox();
    sandbox?.close();
    this.#project = null;
  }

  #forgetSandbox() {
    // Keys that are on their way to a frame are lost with it, and so is the focus. So the parent
    // holds that for the next frame.
    if (document.activeElement === this.#sandbox?.frame)
      this.#parent.focus({ preventScroll: true });
    this.#sandbox = this.#booted = null;
    this.#tainted = false;
  }

  /** @param {RunState} state */
  #setState(state) {
    this.state = state;
    this.#onEvent("state", state);
  }
}

/** @param {Record<string, Source>} sources @param {(fraction: number) => void} onProgress */
async function downloadAll(sources, onProgress) {
  const downloader = new Downloader(undefined, (loaded, total) => onProgress(loaded / total));
  const entries = Object.entries(sources).map(async ([name, source]) => [
    name,
    new Blob([await downloader.bytes(source)]),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}

/** @param {Files} files */
function reachesTheBrowser(files) {
  const decoder = new TextDecoder();
  return [...files].some(
    ([name, bytes]) => name.endsWith(".py") && REACHES_THE_BROWSER.test(decoder.decode(bytes)),
  );
}
