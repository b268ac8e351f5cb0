/** @import { Runtime } from "../runtime/index.js" */
/** @import { Session } from "../runtime/session.js" */
/** @import { ErrorReport, Project, Stage } from "../runtime/types.js" */
import { importModule } from "../runtime/network.js";
import { Loop, USUAL_FRAME } from "./loop.js";
import { inlineManifest, loadManifest } from "./manifest.js";
import { View } from "./view.js";

/** `<bee-game src="folder/">`: a game in a page. See docs/embedding.md. */
export class BeeGame extends HTMLElement {
  static observedAttributes = ["src", "paused"];

  /**
   * Why the game stopped, if it did.
   * @type {ErrorReport | null}
   */
  error = null;

  #view = new View(this);
  #loop = new Loop(
    (elapsed) => this.#advance(elapsed),
    (running) => this.#announce(running),
  );
  #ready = promiseWithResolvers();
  /** @type {AbortController | null} */
  #run = null;
  /** @type {Session | null} */
  #session = null;
  /** @type {object[]} */
  #earlyEvents = [];
  #inPython = false;
  /** Whether `src` is to be loaded when the element is next put into a page. */
  #isLoadDue = true;
  /** @type {(() => void) | undefined} */
  #reload;

  /** Kept at the first frame, and broken if the game fails before it. */
  get ready() {
    return this.#ready.promise;
  }

  get src() {
    return this.getAttribute("src") ?? "";
  }

  set src(value) {
    this.setAttribute("src", value);
  }

  /** Whether the page has stopped the loop. A game that starts so runs no frame until asked. */
  get paused() {
    return this.hasAttribute("paused");
  }

  set paused(value) {
    this.toggleAttribute("paused", Boolean(value));
  }

  /** Whether frames are running: the game is loaded, in view and not paused. */
  get running() {
    return this.#loop.running;
  }

  pause() {
    this.paused = true;
  }

  resume() {
    this.paused = false;
  }

  /** Run whole frames of 1/60 s now. Throws if the game does. */
  step(frames = 1) {
    if (!Number.isInteger(frames) || frames < 0) {
      throw new RangeError(`step() takes a whole number of frames, not ${frames}.`);
    }
    const session = this.#requireSession();
    if (this.error) throw new Error(`The game has stopped:\n${this.error.traceback}`);
    try {
      this.#enter(() => session.step(frames));
    } catch (error) {
      this.#failIn(session, error);
      throw error;
    }
  }

  /**
   * Run Python in `main.py`'s namespace, and return the value of its last expression.
   * An exception is thrown to the caller, and the game goes on.
   * @param {string} code
   */
  evaluate(code) {
    requireText(code, "evaluate() takes Python");
    const session = this.#requireSession();
    return this.#enter(() => session.evaluate(code));
  }

  /**
   * Queue an event for the next frame, as a bridge would.
   * @param {{type: string, [field: string]: unknown}} event
   */
  inject(event) {
    if (typeof event?.type !== "string") throw new TypeError('An event needs a "type".');
    if (this.#session) this.#session.emit(event);
    else this.#earlyEvents.push(JSON.parse(JSON.stringify(event)));
  }

  /**
   * Send the game an event, for `engine.page.on(name, ...)`.
   * @param {string} name
   * @param {unknown} [detail] JSON values
   */
  send(name, detail = null) {
    requireText(name, "send() takes the event's name");
    this.inject({ type: "page", name, detail });
  }

  /**
   * Run a game on an interpreter that outlives it, in place of `src`.
   * @param {Runtime} runtime
   * @param {Project} project
   */
  run(runtime, project) {
    this.#begin(async (stage, signal) => [await runtime.open(project, stage, signal), project]);
    return this.ready;
  }

  /** Go on after an exception, as the tools do once its cause has been mended. */
  recover() {
    this.#requireSession();
    this.error = null;
    this.#view.hideOverlay();
    this.#loop.hold("no game", false);
  }

  /** End the game, and free all that it holds. */
  stop() {
    const [run, session] = [this.#run, this.#session];
    if (!run) return;
    this.#loop.hold("no game", true);
    this.#run = this.#session = this.error = null;
    this.#earlyEvents = [];
    this.#ready.reject(new DOMException("The game was stopped.", "AbortError"));
    this.#ready = promiseWithResolvers();
    this.#view.clear();
    const end = () => {
      run.abort();
      try {
        session?.end();
      } catch (error) {
        console.error(error); // A broken interpreter must not keep the next game from starting.
      }
    };
    if (this.#inPython) queueMicrotask(end);
    else end();
  }

  connectedCallback() {
    if (!this.hasAttribute("tabindex")) this.tabIndex = 0;
    // A property that was set before this script ran hides the class's own.
    for (const name of ["paused", "src"]) {
      if (!Object.hasOwn(this, name)) continue;
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    if (this.#isLoadDue) this.#load();
  }

  disconnectedCallback() {
    // An element that is only being moved is back by then.
    queueMicrotask(() => this.isConnected || this.#unload());
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} value
   */
  attributeChangedCallback(name, before, value) {
    if (name === "paused") return this.#loop.hold("paused", value !== null);
    if (value === before) return;
    // It describes the game that the page came with.
    if (before !== null) inlineManifest(this)?.remove();
    if (this.isConnected) this.#load();
    else this.#unload();
  }

  #unload() {
    this.stop();
    this.#isLoadDue = true;
  }

  #load() {
    if (!this.hasAttribute("src")) return this.stop();
    const reload = () => {
      // The game's own page names the files of one build, which a newer one may have replaced.
      if (inlineManifest(this)) return location.reload();
      this.#load();
      this.focus({ preventScroll: true });
    };
    this.#begin(async (stage, signal) => {
      const showProgress = this.#view.showProgress();
      const manifest = await this.#view.makeRoomFor(loadManifest(this, signal), signal);
      /** @type {typeof import("../runtime/index.js")} */
      const { openGame } = await importModule(manifest.runtime["runtime.js"].url);
      const session = await openGame(manifest, stage, signal, (loaded, total) => {
        showProgress(loaded / total);
        this.dispatchEvent(
          new ProgressEvent("progress", { lengthComputable: true, loaded, total }),
        );
      });
      return [session, manifest];
    }, reload);
  }

  /**
   * @param {(stage: Stage, signal: AbortSignal) => Promise<[Session, Project]>} open
   * @param {() => void} [reload] what the error panel's button does, if it is to have one
   */
  async #begin(open, reload) {
    this.stop();
    this.#isLoadDue = false;
    this.#reload = reload;
    const run = new AbortController();
    this.#run = run;
    try {
      this.#loop.followVisibility(this, run.signal);
      const [session, { prelude }] = await open(this.#view.newStage(), run.signal);
      if (this.#run !== run) return session.end();
      this.#session = session;
      this.#view.hideOverlay();
      for (const event of this.#earlyEvents.splice(0)) session.emit(event);
      if (this.hasAttribute("take-focus")) this.focus({ preventScroll: true });
      this.#enter(() => {
        session.start(prelude);
        if (!this.paused) session.advance(USUAL_FRAME);
      });
      if (this.#run !== run) return;
      this.#loop.hold("no game", false);
      if (!this.running) this.#announce(false);
      this.#ready.resolve();
      this.dispatchEvent(new Event("ready"));
    } catch (error) {
      if (this.#run !== run) return;
      this.#fail(error);
      if (!this.#session) run.abort();
    }
  }

  /** @param {number} elapsed */
  #advance(elapsed) {
    const session = this.#session;
    try {
      this.#enter(() => session?.advance(elapsed));
    } catch (error) {
      this.#failIn(session, error);
    }
  }

  /**
   * @template T
   * @param {() => T} call
   */
  #enter(call) {
    const outer = this.#inPython;
    this.#inPython = true;
    try {
      return call();
    } finally {
      this.#inPython = outer;
    }
  }

  /** @param {boolean} running */
  #announce(running) {
    this.#session?.setRunning(running);
  }

  /**
   * A listener of the page may have stopped or replaced the game in the middle of its frame.
   * @param {Session | null} session
   * @param {unknown} error
   */
  #failIn(session, error) {
    if (session === this.#session) this.#fail(error);
    else console.error(error);
  }

  /** @param {any} error */
  #fail(error) {
    const type = this.#session ? "The game stopped" : "The game could not be loaded";
    const message = String(error?.message ?? error);
    const traceback = `${type}: ${message}`;
    /** @type {ErrorReport} */
    const report = error?.report ?? {
      type,
      message,
      traceback,
      notes: [],
      frames: [],
      file: null,
      line: null,
    };
    this.error = report;
    this.#loop.hold("no game", true);
    this.#session?.setRunning(false); // It may have failed before the loop began.
    this.#view.showError(report, this.#reload);
    console.error(error?.report ? report.traceback : error);
    this.#ready.reject(error);
    this.dispatchEvent(new CustomEvent("error", { detail: report }));
  }

  #requireSession() {
    if (this.#session) return this.#session;
    throw new Error(this.error?.traceback ?? "The game has not loaded yet: await its `ready`.");
  }
}

/** @param {unknown} value @param {string} wanted */
function requireText(value, wanted) {
  if (typeof value !== "string") throw new TypeError(`${wanted} as a string, not ${typeof value}.`);
}

/** A promise that may be broken with nobody listening: the element shows its errors itself. */
function promiseWithResolvers() {
  let resolve = () => {};
  let reject = (/** @type {unknown} */ _reason) => {};
  /** @type {Promise<void>} */
  const promise = new Promise((keep, fail) => {
    resolve = keep;
    reject = fail;
  });
  promise.catch(() => {});
  return { promise, resolve, reject };
}

// Each built game brings a copy of this script, and a page may have several.
if (!customElements.get("bee-game")) customElements.define("bee-game", BeeGame);
