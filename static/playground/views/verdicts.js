// What a task's check, or one of the learner's tests, has found.
/** @import { ErrorReport } from "../../runtime/types.js" */
/** @import { Project } from "../project/project.js" */
/** @import { Tester } from "../sandbox/tester.js" */
/** @import { Workspace } from "./workspace.js" */
import { decode } from "../project/files.js";
import { showDialog } from "./dialogs.js";
import { h, inline } from "./dom.js";

/** The name under which a lesson's checks join the project's files, in the hidden frame. */
export const CHECKS_FILE = "_lesson_checks.py";

/** A line that says how a test went. */
export class Verdict {
  element = h("div", { class: "verdict", role: "status" });
  #goTo;

  /** @param {(file: string, line: number) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
  }

  /**
   * @param {() => Promise<ErrorReport | null>} test
   * @param {string} praise
   */
  async follow(test, praise) {
    this.#show("waiting", "Playing your game…");
    try {
      const report = await test();
      if (report) this.#show("failed", ...this.#explain(report));
      else this.#show("passed", `✓ ${praise}`);
    } catch (error) {
      this.#show("failed", /** @type {Error} */ (error).message);
    }
  }

  /** @param {ErrorReport} report */
  #explain({ type, message, frames }) {
    const place = frames.findLast(({ own, file }) => own && file !== CHECKS_FILE);
    const isAssertion = type === "AssertionError";
    if (!place) return inline(`Not yet. ${isAssertion ? "" : `${type}: `}${message}`);
    const click = () => this.#goTo(place.file, place.line);
    return [
      h("button", { class: "link", click }, `${place.file}, line ${place.line}`),
      ": ",
      ...(isAssertion && !message
        ? [h("code", {}, String(place.source)), " is not true."]
        : [`${type}: ${message}`]),
    ];
  }

  /** @param {string} kind @param {(Node | string)[]} content */
  #show(kind, ...content) {
    this.element.className = `verdict ${kind}`;
    this.element.replaceChildren(...content);
    this.element.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Run each test function at the top level of the open file.
 * @param {Project} project @param {Workspace} workspace @param {Tester} tester
 */
export async function showTests({ files }, workspace, tester) {
  const file = workspace.name;
  const source = decode(files.get(file) ?? new Uint8Array()) ?? "";
  const names = new Set([...source.matchAll(/^def\s+(test[^\s(]*)/gm)].map(([, name]) => name));
  const tests = [...names].map((name) => {
    const verdict = new Verdict((file, line) => {
      dialog.close();
      workspace.goTo(file, line);
    });
    return { name, verdict, item: h("div", {}, h("code", {}, name), verdict.element) };
  });
  const none = "There is no test here yet. One begins like this: `def test_it_starts(game):`";
  const content = tests.length ? tests.map(({ item }) => item) : [h("p", {}, ...inline(none))];
  const dialog = showDialog(`The tests in ${file}`, "small", ...content);
  for (const { name, verdict } of tests) {
    if (dialog.open) await verdict.follow(() => tester.run(files, file, name), "Passed");
  }
}
