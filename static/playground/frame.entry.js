// The script of the sandboxed frame. It answers `Sandbox`, and has no way out but that one port.
import { Output } from "./sandbox/output.js";
import { Python } from "./sandbox/python.js";
import { SaveStorage } from "./sandbox/saves.js";
import { runTest } from "./sandbox/test-in-frame.js";
import { commandFor } from "./shortcuts.js";

const PROGRESS_MS = 100;
const NO_NETWORK = "The playground gives games no network. To reach a server, download the game.";

/**
 * @param {Record<string, Blob>} files the runtime and the tools, by name
 * @param {MessagePort} port
 */
export default function serve(files, port) {
  /** @param {string} event @param {unknown} detail */
  const tell = (event, detail) => port.postMessage({ event, detail });
  const output = new Output((chunks) => tell("output", chunks));
  const game = /** @type {import("../element/bee-game.js").BeeGame} */ (
    document.querySelector("bee-game")
  );
  /** @type {Python} */
  let python;
  /** @type {SaveStorage | undefined} */
  let storage;
  /** Whether the game may have left timers or listeners in this frame. */
  let isTainted = false;

  let toldProgress = "";
  let toldOfNetwork = false;

  /** What has been printed comes first. @param {string} event @param {unknown} detail */
  function report(event, detail) {
    output.flush();
    tell(event, detail);
  }
  function tellProgress() {
    const { progress } = python.live;
    const text = JSON.stringify(progress);
    if (text !== toldProgress) tell("timeline", progress);
    toldProgress = text;
  }
  /** @type {import("../live/live-game.js").Listener} */
  const listener = {
    onNotice: (notice) => report("notice", notice),
    onSyntaxError: (error) => report("syntaxError", error),
    onBreakpoint: (file, line) => report("breakpoint", { file, line }),
    async needsNewPython() {
      if (isTainted) tell("rerun", null);
      return isTainted;
    },
  };

  game.addEventListener("error", (event) => report("error", /** @type {any} */ (event).detail));
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const command = commandFor(event);
    if (command) tell("command", command);
    else if (event.target === document.body) {
      // WebKit lets a frame move its own focus only once it has had a key or a click.
      game.focus();
      game.dispatchEvent(new KeyboardEvent(event.type, event));
    }
  };
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("dragenter", (event) => {
    if (event.dataTransfer?.types.includes("Files")) tell("drag", null);
  });
  // To the game, a refused call looks as if the player were offline.
  addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
    if (effectiveDirective !== "connect-src" || toldOfNetwork) return;
    toldOfNetwork = true;
    output.add("note", NO_NETWORK);
  });
  addEventListener("focus", () => document.activeElement === document.body && game.focus());

  /** @type {Record<string, (argument: any) => unknown>} */
  const methods = {
    async boot() {
      python = await Python.boot(files, output, game, listener);
      setInterval(tellProgress, PROGRESS_MS);
    },
    /** Fails if the last game has left Python unfit for another. */
    reset: () => python.live.stop(),
    /** Follows a `reset`. Resolves to whether the game reached its first frame. */
    run({ files, saves, focus }) {
      [toldProgress, toldOfNetwork] = ["", false];
      if (focus) game.focus();
      storage = new SaveStorage(saves, (changes) => tell("saves", changes));
      const project = { id: "playground", debug: true, files: Object.fromEntries(files), storage };
      return python.live.start(project);
    },
    update({ files, tainted }) {
      isTainted = tainted;
      return python.live.update(Object.fromEntries(files));
    },
    changeSaves: (changes) => storage?.follow(changes),
    stop: () => python.live.stop(),
    pause: () => python.live.pause(),
    resume: () => python.live.resume(),
    step: () => python.live.step(),
    seek: (frame) => python.live.seek(frame),
    testFiles: () => python.live.testFiles(),
    evaluate: (code) => python.live.evaluate(code),
    inspect: (request) => python.live.inspect(request),
    export: (project) => python.export(project.name, project.files),
    ping() {},
    test: (request) => runTest(game, python.runtime, request),
  };

  port.onmessage = async ({ data: { id, method, argument } }) => {
    try {
      const result = await methods[method](argument);
      output.flush();
      port.postMessage({ id, result });
      tellProgress();
    } catch (error) {
      port.postMessage({ id, failure: /** @type {Error} */ (error).message });
    }
  };
}
