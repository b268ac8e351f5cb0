/** @import { Project } from "../project/project.js" */
/** @import { RunState } from "../sandbox/runner.js" */
/** @import { Workspace } from "./workspace.js" */
import { changedNames } from "../../live/changes.js";
import { TimelineBar } from "../../live/timeline.js";
import { catalog } from "../catalog.js";
import { encode, kindOf } from "../project/files.js";
import { Runner } from "../sandbox/runner.js";
import { Console } from "./console.js";
import { reporting } from "./dialogs.js";
import { h, part } from "./dom.js";
import { Inspector } from "./inspector.js";
import { setUpTabs } from "./layout.js";

const STATE_NAMES = {
  stopped: "Stopped",
  starting: "Starting",
  running: "Running",
  paused: "Paused",
  replaying: "Replaying",
  failed: "Error",
};

/** The game, with its buttons, its time line, its console and its entity tree. */
export class Stage {
  #showPanel = setUpTabs();
  #workspace;
  #console;
  #inspector;
  #onCommand;
  #timeline;
  #apply = h(
    "button",
    { id: "apply", class: "primary", title: "Change the running game (Ctrl+S)" },
    "Apply changes",
  );
  /** @type {Project | null} the one that was last run */
  #project = null;
  /** Ends the following of that project. */
  #following = new AbortController();

  /** @param {Workspace} workspace @param {(command: string) => void} onCommand */
  constructor(workspace, onCommand) {
    this.#workspace = workspace;
    this.#onCommand = onCommand;
    this.runner = new Runner(
      part("frame"),
      catalog.sandbox,
      (event, detail) => this.#onRunnerEvent(event, detail),
      (event, detail) => this.#onFrameEvent(event, detail),
    );
    this.#inspector = new Inspector(this.runner);
    this.#console = new Console(
      (file, line) => workspace.goTo(file, line),
      (code) => {
        if (this.runner.hasGame) this.runner.evaluate(code);
        else this.#console.say("note", "Run the game first.");
      },
    );
    this.#timeline = new TimelineBar({
      pause: () => this.runner.pause(),
      seek: (frame) => this.runner.seek(frame),
      saveTest: reporting(() => this.#saveTest()),
    });
    part("screen").append(this.#timeline.element, this.#apply);
    this.#apply.onclick = () => this.apply();
    part("stop").onclick = () => this.runner.stop();
    part("pause").onclick = () => this.runner.togglePause();
    part("step").onclick = () => this.runner.step();
    part("fullscreen").hidden = !document.fullscreenEnabled;
    part("fullscreen").onclick = async () => {
      await part("screen").requestFullscreen();
      part("frame").querySelector("iframe")?.focus();
    };
    this.#showState("stopped");
    this.runner.warmUp();
  }

  /** Stop the game, and clear what it left. Resolves when its project has had its last saves. */
  clear() {
    const dismissed = this.runner.dismiss();
    this.#following.abort();
    this.#project = null;
    this.runner.warmUp();
    this.#wipe();
    return dismissed;
  }

  /** @param {Project} project */
  run(project) {
    this.#wipe();
    this.#follow(project);
    part("stage").scrollIntoView({ block: "nearest" });
    // Python may take seconds to start, and by then the keys may be wanted for something else.
    const [focused, { files }] = [document.activeElement, project];
    const wantsFocus = () =>
      [focused, part("frame")].includes(document.activeElement) && project.files === files;
    return this.runner.run(project, wantsFocus);
  }

  /**
   * Bring the project's changes into the game, if one is running.
   * @param {string[]} [only] the names of the files to bring, if not all
   */
  async apply(only) {
    const project = this.#project;
    if (!project || !this.runner.hasGame) return;
    // Stored first, in case the new code takes the tab down with it.
    await project.settle();
    if (project !== this.#project) return;
    const chosen = only && [...project.files].filter(([name]) => only.includes(name));
    this.#workspace.editor.clearErrors();
    this.runner.update(
      chosen ? new Map([...(this.runner.gameFiles ?? []), ...chosen]) : project.files,
    );
    this.#offerToApply();
  }

  /**
   * An upload that only replaces pictures, maps or data is applied at once. Code waits, and so does
   * whatever is typed, since that is stored half finished.
   * @param {string[]} names
   */
  applyUpload(names) {
    const isReplacedData = (/** @type {string} */ name) =>
      kindOf(name) !== "python" && this.runner.gameFiles?.has(name);
    if (names.length && names.every(isReplacedData)) return this.apply(names);
  }

  /** @param {Project} project */
  #follow(project) {
    this.#following.abort();
    this.#following = new AbortController();
    this.#project = project;
    for (const type of ["status", "followed"]) {
      project.addEventListener(type, () => this.#offerToApply(), {
        signal: this.#following.signal,
      });
    }
  }

  #offerToApply() {
    const [before, after] = [this.runner.gameFiles, this.#project?.files];
    const isBehind =
      before && after && changedNames(Object.fromEntries(before), Object.fromEntries(after)).length;
    this.#apply.hidden = !(isBehind && this.runner.hasGame);
  }

  async #saveTest() {
    const project = this.#project;
    const made = await this.runner.testFiles();
    if (!made || !project || project !== this.#project) return;
    let number = 1;
    const stem = () => `tests/test_recorded_${number}`;
    while (project.files.has(`${stem()}.py`) || project.files.has(`${stem()}.json`)) number++;
    const bytes = (/** @type {unknown} */ text) => encode(String(text));
    const files = { [`${stem()}.json`]: bytes(made.recording), [`${stem()}.py`]: bytes(made.test) };
    await this.#workspace.add(new Map(Object.entries(files)));
    this.#console.say(
      "note",
      `Saved ${stem()}.py. To run it, download the project folder and use pytest.`,
    );
  }

  #wipe() {
    this.#console.clear();
    this.#inspector.forget();
    this.#workspace.editor.clearErrors();
  }

  /** @param {string} event @param {any} detail */
  #onRunnerEvent(event, detail) {
    if (event === "state") this.#showState(detail);
    else if (event === "progress") part("progress").setAttribute("value", detail);
    else {
      this.#showPanel("console");
      this.#console.say("err", detail);
    }
  }

  /** @param {string} event @param {any} detail */
  #onFrameEvent(event, detail) {
    if (event === "drag") part("drop-cover").hidden = false;
    else if (event === "output") this.#console.write(detail);
    else if (event === "command") {
      if (part("frame").contains(document.activeElement)) this.#onCommand(detail);
    } else if (event === "timeline") {
      if (this.runner.hasGame) this.#timeline.show(detail);
    } else if (event === "notice") {
      if (detail.isProblem) this.#showPanel("console");
      this.#console.say(detail.isProblem ? "err" : "note", String(detail.text));
    } else if (event === "rerun") {
      if (this.#project && this.runner.hasGame) this.run(this.#project);
      this.#console.say("note", "Started afresh, because the game cannot be changed as it runs.");
    } else if (event === "breakpoint") {
      this.#showPanel("console");
      this.#console.showBreakpoint(String(detail.file), Number(detail.line));
      if (part("frame").contains(document.activeElement)) part("prompt").focus();
    } else if (event === "error" || event === "syntaxError") {
      this.#showPanel("console");
      this.#console.showError(detail);
      this.#workspace.markError(detail.file, detail.line, `${detail.type}: ${detail.message}`);
    }
  }

  /** @param {RunState} state */
  #showState(state) {
    part("stage").dataset.state = state;
    part("state").textContent = STATE_NAMES[state];
    part("pause-label").textContent = state === "paused" ? "Resume" : "Pause";
    part("pause-icon").setAttribute("href", state === "paused" ? "#icon-run" : "#icon-pause");
    if (!this.runner.hasGame) this.#timeline.clear();
    this.#offerToApply();
    part("stop").toggleAttribute("disabled", state === "stopped");
    for (const id of ["pause", "step"]) {
      part(id).toggleAttribute("disabled", state !== "running" && state !== "paused");
    }
  }
}
