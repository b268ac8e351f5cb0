/** @import { Extension } from "@codemirror/state" */
/** @import { Task } from "../catalog.js" */
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  completionKeymap,
} from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, Prec } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import { highlightCode, tags } from "@lezer/highlight";
import { kindOf } from "../project/files.js";
import { h } from "../views/dom.js";
import { besideTheList } from "./docs-box.js";
import { indentOf, indentOnPaste, shifted } from "./indenting.js";
import { wrapping } from "./wrapping.js";

const HIGHLIGHT = HighlightStyle.define([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: [tags.string, tags.escape], class: "code-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "code-number" },
  { tag: tags.comment, class: "code-comment" },
  { tag: [tags.className, tags.meta], class: "code-class" },
  { tag: tags.function(tags.variableName), class: "code-function" },
  { tag: tags.function(tags.propertyName), class: "code-function" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "code-function" },
]);

const COMMON = [
  lineNumbers(),
  wrapping,
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  history(),
  drawSelection(),
  indentOnInput(),
  indentUnit.of("    "),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ defaultKeymap: false, positionInfo: besideTheList }),
  // Escape opens the way out by Tab even when it also closes something.
  Prec.highest(
    EditorView.domEventObservers({
      keydown: ({ key }, view) => key === "Escape" && view.setTabFocusMode(2000),
    }),
  ),
  // Enter is left to start a line: after `self.x`, it must not bring in a longer name.
  Prec.highest(keymap.of(completionKeymap.filter(({ key }) => key !== "Enter"))),
  syntaxHighlighting(HIGHLIGHT),
  tooltips({ parent: document.body }),
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    indentWithTab,
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
  ]),
];

/** What depends on a file's name, and so changes when it is renamed. */
const BY_NAME = new Compartment();

/** The code editor. Each file keeps its own cursor and undo history. */
export class Editor {
  /** @type {Map<string, EditorState>} */
  #states = new Map();
  /** @type {string | null} */
  #name = null;
  #view;
  #python;
  #listener;

  /**
   * @param {HTMLElement} parent
   * @param {Extension} assistance for Python files
   * @param {(name: string, text: string) => void} onEdit
   */
  constructor(parent, assistance, onEdit) {
    this.#view = new EditorView({ parent });
    this.#python = [pythonLanguage, indentOnPaste, assistance];
    this.#listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged && this.#name) onEdit(this.#name, state.doc.toString());
    });
  }

  /** The name of the file that it holds. */
  get name() {
    return this.#name;
  }

  /** @param {string} name @param {string} text */
  show(name, text) {
    if (this.#name) this.#states.set(this.#name, this.#view.state);
    const isShown = this.#name === name;
    this.#name = name;
    const kept = this.#states.get(name);
    const extensions = [COMMON, this.#listener, BY_NAME.of(this.#extensionsFor(name))];
    const isCurrent = kept?.doc.eq(kept.toText(text));
    if (isShown && isCurrent) return;
    let state = kept && isCurrent ? kept : EditorState.create({ doc: text, extensions });
    if (kept && !isCurrent) {
      // The text has changed from outside, as in another tab. The reader keeps their place.
      const anchor = Math.min(kept.selection.main.head, state.doc.length);
      state = state.update({ selection: { anchor } }).state;
    }
    const effects = isShown
      ? this.#view.scrollSnapshot()
      : EditorView.scrollIntoView(state.selection.main.head);
    this.#view.setState(state);
    this.#view.dispatch({ effects });
  }

  /** Hand a file's cursor and undo history on to its new name. @param {string} former @param {string} name */
  rename(former, name) {
    const effects = BY_NAME.reconfigure(this.#extensionsFor(name));
    const kept = this.#states.get(former);
    this.#states.delete(former);
    if (this.#name === former) {
      this.#name = name;
      this.#view.dispatch({ effects });
    } else if (kept) this.#states.set(name, kept.update({ effects }).state);
  }

  /**
   * Write a task's answer at the line that it names, as one step that can be undone.
   * @param {Task} task
   * @returns {"written" | "there already" | "no such line"}
   */
  insert({ after, instead_of, code }) {
    const { doc } = this.#view.state;
    const landmark = after ?? instead_of;
    const lines = [...doc.iterLines()].map((line) => line.trimEnd());
    const at = landmark
      ? lines.findIndex((line) => line.trim() === landmark.trim())
      : doc.lines - 1;
    // The learner may have moved that line into a block, or out of one.
    const shift = landmark && at >= 0 ? indentOf(lines[at]) - indentOf(landmark) : 0;
    const text = shifted(code.trimEnd(), shift);
    const answer = text.split("\n");
    const present = lines.findIndex((_, from) => answer.every((l, i) => lines[from + i] === l));
    if (present >= 0) {
      this.goToLine(present + 1);
      return "there already";
    }
    if (at < 0) return "no such line";
    const line = doc.line(at + 1);
    const changes = instead_of
      ? { from: line.from, to: line.to, insert: text }
      : { from: line.to, insert: landmark ? `\n${text}` : `\n\n${text}\n` };
    const anchor = changes.from + changes.insert.length;
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    const annotations = isolateHistory.of("full");
    this.#view.dispatch({ changes, selection: { anchor }, effects, annotations });
    this.focus();
    return "written";
  }

  /** Forget the files of the last project. */
  reset() {
    this.#states.clear();
    this.#name = null;
  }

  focus() {
    this.#view.focus();
  }

  /** @param {number} number */
  goToLine(number) {
    const { from } = this.#codeOn(number);
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    this.#view.dispatch({ selection: { anchor: from }, effects });
    this.focus();
  }

  /** @param {number} number @param {string} message */
  markError(number, message) {
    const range = this.#codeOn(number);
    const { state } = this.#view;
    this.#view.dispatch(setDiagnostics(state, [{ ...range, severity: "error", message }]), {
      effects: EditorView.scrollIntoView(range.from, { yMargin: 60 }),
    });
  }

  clearErrors() {
    for (const [name, state] of this.#states) {
      this.#states.set(name, state.update(setDiagnostics(state, [])).state);
    }
    this.#view.dispatch(setDiagnostics(this.#view.state, []));
  }

  /** @param {string} name */
  #extensionsFor(name) {
    return [
      kindOf(name) === "python" ? this.#python : [],
      EditorView.contentAttributes.of({ "aria-label": name, "aria-describedby": "editor-help" }),
    ];
  }

  /** @param {number} number */
  #codeOn(number) {
    const { doc } = this.#view.state;
    const line = doc.line(Math.min(Math.max(Math.trunc(number) || 1, 1), doc.lines));
    return { from: line.to - line.text.trimStart().length, to: line.to };
  }
}

/**
 * Python in the editor's colours. It is shown at the margin, but copied with its indentation.
 * @param {string} indented
 */
export function highlighted(indented) {
  const code = shifted(indented, -indentOf(indented));
  const lines = code.split("\n").map((text) => {
    const line = h("div");
    line.style.setProperty("--hang", `${indentOf(text) + 2}ch`);
    return line;
  });
  let number = 0;
  highlightCode(
    code,
    pythonLanguage.parser.parse(code),
    HIGHLIGHT,
    (text, classes) => {
      // A line that is too long wraps after a bracket, and not in the middle of a name.
      const pieces = text
        .split(/(?<=\()/)
        .flatMap((each) => (each.endsWith("(") ? [each, h("wbr")] : each));
      lines[number].append(h("span", { class: classes }, ...pieces));
    },
    () => number++,
  );
  const squeezed = (/** @type {unknown} */ text) => String(text).replace(/\s/g, "");
  /** @param {ClipboardEvent} event */
  function copy(event) {
    if (squeezed(getSelection()) !== squeezed(code)) return;
    event.clipboardData?.setData("text/plain", indented);
    event.preventDefault();
  }
  return h("pre", { class: "snippet", copy }, ...lines);
}
