/** @import { BeeGame } from "../element/bee-game.js" */
/** @import { Runtime } from "../runtime/index.js" */
/** @import { ErrorReport } from "../runtime/types.js" */
/** @import { Files, LiveProject, Notice, Progress } from "./types.js" */
import { IMAGE } from "../runtime/files.js";
import { changedNames, contentsOf } from "./changes.js";
import { Player } from "./player.js";

/** Where Python finds the tools. */
export const TOOLS = "/lib/tools.zip";

/**
 * @typedef {object} Listener
 * @property {(notice: Notice) => void} onNotice
 * @property {(report: ErrorReport) => void} onSyntaxError
 * @property {(file: string, line: number) => void} onBreakpoint
 * @property {() => Promise<boolean>} [needsNewPython] asked before a restart. If the answer is yes,
 * the page has taken the restart over.
 * @property {() => string} [readLine] waits for a line from the terminal, for `breakpoint()`
 */

/** A game that can be edited as it runs, and taken back to any frame. See docs/live.md. */
export class LiveGame {
  #game;
  #listener;
  #player;
  #inspector;
  /** Aborted by a clean start, which ends whatever is under way. */
  #history = new AbortController();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #isReplaying = false;
  /** @type {number | null} the frame that a restart has yet to get back to */
  #goal = null;
  /** @type {number | null} */
  #wantedFrame = null;
  /** Whether the game is to run once the task in hand, which may have to pause it, is done. */
  #isPlaying = true;

  /**
   * @param {BeeGame} game
   * @param {Runtime} runtime
   * @param {Uint8Array} tools the zip that holds `bee_live` and `bee_sandbox`
   * @param {Listener} listener
   */
  constructor(game, runtime, tools, listener) {
    const { pyodide } = runtime;
    pyodide.FS.writeFile(TOOLS, tools);
    pyodide.runPython(`__import__("sys").path.append("${TOOLS}")`);
    this.#inspector = pyodide.pyimport("bee_sandbox.inspector");
    this.#game = game;
    this.#listener = listener;
    const pauseAt = (/** @type {string} */ file, /** @type {number} */ line) => {
      // Pausing calls into the bridges, which must not happen in the middle of a frame.
      queueMicrotask(() => this.pause());
      listener.onBreakpoint(file, line);
    };
    this.#player = new Player(game, runtime, { readLine: listener.readLine, pauseAt });
    new ResizeObserver(() => {
      if (game.paused)
        this.#inTurn(() => this.progress.state === "paused" && this.#player.timeline.refit());
    }).observe(game);
  }

  /** @returns {Progress} */
  get progress() {
    const { position, length, seconds } = this.#player.status;
    /** @type {Progress["state"]} */
    let state = this.#game.paused ? "paused" : "running";
    if (this.#isReplaying) state = "replaying";
    else if (this.#game.error) state = "failed";
    else if (!this.#player.hasRun) state = "stopped";
    return { position, length, seconds, state };
  }

  /** End the game. Throws if it has left Python unfit for another. */
  stop() {
    this.#history.abort();
    this.#history = new AbortController();
    this.#goal = this.#wantedFrame = null;
    this.#setReplaying(false);
    this.#player.stop();
  }

  /**
   * Start cleanly. Resolves to whether the game reached its first frame.
   * @param {LiveProject} project
   */
  start(project) {
    this.stop();
    this.#game.resume();
    const started = this.#player.start(project);
    this.#queue = started;
    return started;
  }

  pause() {
    this.#isPlaying = false;
    this.#game.pause();
  }

  /** Play on from this frame. Whatever came after it is forgotten. */
  resume() {
    return this.#inTurn(async (signal) => {
      this.#isPlaying = true;
      if (this.#game.error) return;
      const reason = this.#player.playOn();
      if (reason) await this.#restart(reason, signal);
    });
  }

  /** Go one frame on: through the history if there is more of it. */
  step() {
    this.pause();
    return this.#inTurn(async (signal) => {
      const { position, length } = this.#player.status;
      if (position < length) await this.#goTo(position + 1, signal);
      else if (!this.#game.error) {
        const reason = this.#player.playOn();
        if (reason) await this.#restart(reason, signal);
        await this.#player.advance(position + 1, signal);
      }
    });
  }

  /** Pause at a frame of this run. Of several requests in a row, the last counts. @param {number} frame */
  seek(frame) {
    this.#wantedFrame = frame;
    return this.#inTurn(async (signal) => {
      const wanted = this.#wantedFrame;
      this.#wantedFrame = null;
      if (wanted !== null) await this.#goTo(wanted, signal);
    });
  }

  /** Run a line from the prompt. @param {string} code */
  evaluate(code) {
    return this.#inTurn(() => this.#player.hasRun && this.#player.timeline.evaluate(code));
  }

  /** The entity tree, as `bee_sandbox.inspector` describes it. @param {object} request */
  inspect(request) {
    if (this.#isReplaying || !this.#player.hasRun) return null;
    return JSON.parse(this.#inspector.describe_running_game(JSON.stringify(request)));
  }

  /**
   * Make the game's files these, in the way that keeps the most of its state.
   * @param {Files} files
   */
  update(files) {
    return this.#inTurn(async (signal) => {
      const player = this.#player;
      const before = player.project.files;
      const names = changedNames(before, files);
      if (!names.length) return this.#tell("The game has the newest code.");
      const texts = names.filter((name) => Object.hasOwn(files, name) && !IMAGE.test(name));
      const contents = await contentsOf(files, texts);
      signal.throwIfAborted();
      const report = player.syntaxErrorIn(contents);
      if (report) return this.#refuse(report);
      player.project = { ...player.project, files };
      const unpaired = names.find(
        (name) => Object.hasOwn(before, name) !== Object.hasOwn(files, name),
      );
      const reason = unpaired
        ? `${unpaired} was ${Object.hasOwn(files, unpaired) ? "added" : "removed"}`
        : await this.#apply(names, contents);
      if (reason) await this.#restart(reason, signal);
      else await this.#goOn(names.join(", "), signal);
    });
  }

  /** @returns {Promise<{recording: string, test: string} | undefined>} for the frames up to this one */
  testFiles() {
    return this.#inTurn(async (signal) => {
      const { timeline, status } = this.#player;
      if (!status.position) return this.#tell("There are no frames to save yet.", true);
      if (this.#refusesToRepeat("A test would not play the same game")) return;
      // A recording holds input alone, so the test must expect what that leads to.
      if (timeline.keep_only_input(false)) {
        await this.#replaying(() => this.#player.replay(status.position, true, signal));
        if (status.position === status.length) this.#player.playOn();
        this.#tell("The game was played again with today's code, and nothing from the prompt.");
      }
      return JSON.parse(timeline.test_files());
    });
  }

  /**
   * Resolves to the reason, if these changes cannot take effect in the running game.
   * @param {string[]} names
   * @param {Map<string, Uint8Array>} contents of those that are not pictures
   */
  async #apply(names, contents) {
    const player = this.#player;
    if (this.#game.error && (this.#goal !== null || !player.status.position)) {
      return "the last start failed";
    }
    for (const name of names.filter((name) => !contents.has(name))) {
      if (!(await player.swapPicture(name, player.project.files[name]))) {
        return `${name} has another size, or was not loaded`;
      }
    }
    return contents.size ? player.playOn(contents) : "";
  }

  /** @param {string} names @param {AbortSignal} signal */
  async #goOn(names, signal) {
    const player = this.#player;
    if (!this.#game.error) return this.#tell(`Applied ${names} to the running game.`);
    const { position } = player.status;
    if (player.timeline.recover()) this.#game.recover();
    else {
      await this.#replaying(() => player.replay(position, true, signal));
      if (player.status.divergedAt !== null) return this.#restart("it does not repeat", signal);
      if (this.#game.error)
        return this.#tell(`Applied ${names}, but the game stopped again.`, true);
      player.playOn();
    }
    this.#tell(`Applied ${names}, and went on from frame ${position}.`);
  }

  /** Start again with the newest files, and replay the input. @param {string} reason @param {AbortSignal} signal */
  async #restart(reason, signal) {
    this.#game.pause(); // An edit that was given up may have left it half changed.
    if (await this.#listener.needsNewPython?.()) return;
    signal.throwIfAborted();
    const player = this.#player;
    if (player.timeline.has_used_network()) {
      await player.start(player.project);
      return this.#tell(`Started afresh, because ${reason}, and the game talks to a server.`);
    }
    const obstacle = player.hasRun && player.timeline.obstacle();
    this.#goal ??= player.status.position;
    const goal = this.#goal;
    player.timeline.keep_only_input(true);
    await this.#replaying(() => player.replay(goal, false, signal));
    const restarted = `Restarted, because ${reason}`;
    if (this.#game.error) return this.#tell(`${restarted}, and stopped on an error.`, true);
    this.#goal = null;
    if (goal === player.status.length) player.playOn();
    const doubt = obstacle ? ` It may have played differently, since ${obstacle}.` : "";
    const replayed = goal ? `, and replayed your input to frame ${goal}` : "";
    this.#tell(`${restarted}${replayed}.${doubt}`);
  }

  /** @param {number} frame @param {AbortSignal} signal */
  async #goTo(frame, signal) {
    const player = this.#player;
    const now = player.status;
    const target = Math.max(1, Math.min(Math.round(frame), now.length));
    if (!now.length || this.#refusesToRepeat("This game cannot be rewound")) return;
    this.pause();
    if (target === now.position) return;
    this.#goal = null;
    await this.#replaying(async () => {
      const isAhead = target > now.position && now.canAdvance;
      if (isAhead) await player.advance(target, signal);
      if (!isAhead || player.status.divergedAt !== null) await player.replay(target, true, signal);
    });
    const { divergedAt } = player.status;
    if (divergedAt === null) return;
    // The replay has reached a state that this run never had, so that is not shown.
    await player.start(player.project);
    await player.advance(1, signal);
    this.#tell(
      `This game is not repeatable: by frame ${divergedAt} its replay had come out differently, ` +
        "so it has been started afresh. Look for a loop over a set of entities, or a use of id().",
      true,
    );
  }

  /** @param {string} consequence */
  #refusesToRepeat(consequence) {
    const obstacle = this.#player.timeline.obstacle();
    if (obstacle) this.#tell(`${consequence}, as it is not repeatable: ${obstacle}.`, true);
    return Boolean(obstacle);
  }

  /** @param {ErrorReport} report */
  #refuse(report) {
    const place = `${report.file}, line ${report.line}`;
    this.#tell(`${place}: ${report.message}. The game still has the code from before.`, true);
    this.#listener.onSyntaxError(report);
  }

  /** @param {() => Promise<void>} replay */
  async #replaying(replay) {
    const { signal } = this.#history;
    this.#setReplaying(true);
    try {
      await replay();
    } finally {
      if (!signal.aborted) this.#setReplaying(false);
    }
  }

  /** The game is hidden while it replays. @param {boolean} isReplaying */
  #setReplaying(isReplaying) {
    this.#isReplaying = isReplaying;
    this.#game.style.opacity = isReplaying ? "0" : "";
  }

  /**
   * Do one thing at a time. Afterwards the game runs if it did before, or has been told to.
   * @template T
   * @param {(signal: AbortSignal) => T | Promise<T>} task
   * @returns {Promise<T | undefined>}
   */
  #inTurn(task) {
    const { signal } = this.#history;
    const done = this.#queue.then(async () => {
      try {
        signal.throwIfAborted();
        this.#isPlaying = !this.#game.paused;
        const result = await task(signal);
        if (!signal.aborted) this.#game.paused = !this.#isPlaying;
        return result;
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {string} text @returns {undefined} */
  #tell(text, isProblem = false) {
    this.#listener.onNotice({ text, isProblem });
  }
}
