/** @import { ApiIndex } from "../editor/types.js" */
/** @import { Files } from "../project/files.js" */
/** @import { Project } from "../project/project.js" */
import { assist } from "../editor/assist.js";
import { Editor } from "../editor/editor.js";
import {
  decode,
  encode,
  fold,
  foldedNames,
  freeName,
  isTestFile,
  kindOf,
  MAIN,
  sizeText,
} from "../project/files.js";
import { askName, choose, notify, reporting } from "./dialogs.js";
import { h, icon, iconButton, inline, part } from "./dom.js";
import {
  compareNames,
  extensionOf,
  folderItem,
  folderOf,
  nameOf,
  withExtension,
} from "./file-names.js";
import { showView } from "./layout.js";

/** Larger text files are data, and would make each keystroke slow. */
const MAX_EDITABLE = 2_000_000;

/** @typedef {{name: string, bytes: Uint8Array<ArrayBuffer>}} RemovedFile deleted or replaced */

/** The project's files, and the one that is open: in the editor, or as a preview. */
export class Workspace {
  /** @type {ApiIndex} */
  api = {};
  #name = MAIN;
  #previewUrl = "";
  #project;
  /** @type {RemovedFile[]} what the project has lost while this page was open */
  #removed = [];
  /** @type {Map<string, RemovedFile[]>} the same for the projects that were open before, by id */
  #removedElsewhere = new Map();

  /** @param {Project} project */
  constructor(project) {
    this.#project = project;
    const assistance = assist(
      () => this.api,
      () => this.#project.files,
    );
    this.editor = new Editor(part("editor"), assistance, (name, text) =>
      this.#project.write(name, encode(text)),
    );
    part("editor").addEventListener("focusin", () => showView("code"));
    part("new-file").onclick = () => this.#create();
  }

  /** @param {Project} project */
  setProject(project) {
    if (this.#project.id) this.#removedElsewhere.set(this.#project.id, this.#removed);
    this.#removed = this.#removedElsewhere.get(project.id ?? "") ?? [];
    this.#project = project;
    this.editor.reset();
    this.open(MAIN);
  }

  /** The name of the file that is open. */
  get name() {
    return this.#name;
  }

  /** Show the files as they are now, after a change from elsewhere. */
  refresh() {
    this.open(this.#project.files.has(this.#name) ? this.#name : MAIN);
  }

  /** @param {string} name */
  open(name) {
    const bytes = this.#project.files.get(name);
    if (!bytes) return false;
    this.#name = name;
    const isMedia = ["image", "sound"].includes(kindOf(name));
    const text = isMedia || bytes.length > MAX_EDITABLE ? null : decode(bytes);
    part("editor").hidden = text === null;
    part("preview").hidden = text !== null;
    URL.revokeObjectURL(this.#previewUrl);
    part("preview").replaceChildren(...(text === null ? this.#preview(name, bytes) : []));
    if (text !== null) this.editor.show(name, text);
    this.#list();
    part("run-tests").hidden = !isTestFile(name);
    return text !== null;
  }

  /** Give the keys to the editor. If a preview has its place, its last file comes back. */
  focusCode() {
    if (part("editor").hidden && !this.open(this.editor.name ?? MAIN)) this.open(MAIN);
    this.editor.focus();
  }

  /** @param {string} name @param {number} line */
  goTo(name, line) {
    if (this.open(name)) this.editor.goToLine(line);
  }

  /**
   * Show an error's line, underlined.
   * @param {string} name @param {number} line @param {string} message
   */
  markError(name, line, message) {
    // Another file must not slide under the fingers of somebody who is typing.
    const isTyping = part("editor").contains(document.activeElement);
    if ((name === this.#name || !isTyping) && this.open(name)) this.editor.markError(line, message);
  }

  /**
   * @param {Files} added
   * @returns {Promise<string[]>} the names that they got
   */
  async add(added) {
    const project = this.#project;
    const existing = foldedNames(project.files);
    const clashes = [...added.keys()].flatMap((name) => existing.get(fold(name)) ?? []);
    const text = `The project already has ${clashes.slice(0, 5).join(", ")}.`;
    const answer = clashes.length && (await choose("Same name", text, ["Keep both", "Replace"]));
    if (answer === "" || project !== this.#project) return [];
    /** @type {string[]} */
    const names = [];
    const before = project.files;
    project.change((files) => {
      for (const [name, bytes] of added) {
        const given = (answer === "Replace" && existing.get(fold(name))) || freeName(name, files);
        files.set(given, bytes);
        names.push(given);
      }
    });
    if (answer === "Replace") this.#keepForUndo(clashes, before);
    this.open(names.at(-1) ?? MAIN);
    notify(`Added ${names.length === 1 ? names[0] : `${names.length} files`}.`);
    return names;
  }

  #list() {
    const rows = [
      ...[...this.#project.files.keys()].map((name) => ({ name, item: this.#item(name) })),
      ...this.#removed.map((file) => ({ name: file.name, item: this.#removedItem(file) })),
    ].sort((a, b) => compareNames(a.name, b.name));
    const items = rows.flatMap(({ name, item }, index) => {
      const folder = folderOf(name);
      item.classList.toggle("in-folder", folder !== "");
      return folder === folderOf(rows[index - 1]?.name ?? "") ? item : [folderItem(folder), item];
    });
    const list = part("file-list");
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...items);
    if (hadFocus) this.#openItem.focus();
    this.#openItem.parentElement?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  get #openItem() {
    return /** @type {HTMLElement} */ (part("file-list").querySelector("[aria-current]"));
  }

  /** @param {string} name */
  #item(name) {
    const isOpen = name === this.#name;
    const click = () => this.open(name);
    const attributes = {
      class: "file",
      title: name,
      "aria-label": name,
      "aria-current": isOpen && "true",
      click,
    };
    const editable = isOpen && name !== MAIN;
    return h(
      "li",
      {},
      h("button", attributes, icon(kindOf(name)), nameOf(name)),
      editable && iconButton("rename", `Rename ${name}`, () => this.#rename(name)),
      editable && iconButton("delete", `Delete ${name}`, () => this.#delete(name)),
    );
  }

  /** @param {RemovedFile} file */
  #removedItem(file) {
    const label = `Restore ${file.name}`;
    const click = reporting(() => this.#restore(file));
    return h(
      "li",
      { class: "removed" },
      h("del", { title: file.name }, nameOf(file.name)),
      h("button", { "aria-label": label, title: label, click }, "Undo"),
    );
  }

  #create() {
    askName("New file", freeName("module.py", this.#project.files), (typed) => {
      this.#put(withExtension(typed, ".py"), encode(""));
    });
  }

  /** @param {string} name */
  #rename(name) {
    askName("Rename", name, (typed) => {
      // Read only now, as another tab may have changed it while the question was open.
      const bytes = this.#project.files.get(name);
      if (!bytes) throw new Error(`${name} is no longer in the project.`);
      const renamed = withExtension(typed, extensionOf(name));
      this.#put(renamed, bytes, name);
      if (kindOf(name) !== "file" && kindOf(renamed) !== kindOf(name)) {
        notify(
          `${renamed} no longer ends in ${extensionOf(name)}, so the game cannot use it as before.`,
          "problem",
        );
      }
    });
  }

  /** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes @param {string} [formerName] */
  #put(name, bytes, formerName = "") {
    this.#project.change((files) => {
      files.delete(formerName);
      const taken = foldedNames(files).get(fold(name));
      if (taken) throw new Error(`There is already a file called ${taken}.`);
      files.set(name, bytes);
    });
    if (formerName) this.editor.rename(formerName, name);
    const isText = this.open(name);
    // Later, as the dialog that asked for the name holds the focus until it has closed.
    queueMicrotask(() => (isText ? this.editor.focus() : this.#openItem.focus()));
  }

  /** @param {string} name */
  async #delete(name) {
    const project = this.#project;
    const text = `You can bring ${name} back until you close or reload this page.`;
    const answer = await choose("Delete this file?", text, ["Keep it", "Delete"]);
    if (answer !== "Delete" || project !== this.#project) return;
    const before = project.files;
    project.change((files) => files.delete(name));
    this.#keepForUndo([name], before);
    this.open(MAIN);
    const undos = part("file-list").querySelectorAll("del + button");
    /** @type {HTMLElement[]} */ ([...undos])
      .findLast((undo) => undo.title === `Restore ${name}`)
      ?.focus();
  }

  /** @param {string[]} names @param {Files} files as they were */
  #keepForUndo(names, files) {
    for (const name of names) {
      const bytes = files.get(name);
      if (bytes) this.#removed.push({ name, bytes });
    }
  }

  /** A file that has taken its name since then is kept too. @param {RemovedFile} file */
  #restore(file) {
    const name = freeName(file.name, this.#project.files);
    this.#project.change((files) => files.set(name, file.bytes));
    this.#removed = this.#removed.filter((each) => each !== file);
    this.open(name);
  }

  /** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
  #preview(name, bytes) {
    const kind = kindOf(name);
    const facts = h("p", {}, sizeText(bytes.length));
    if (kind !== "image" && kind !== "sound") {
      const why = bytes.length > MAX_EDITABLE ? "is too large to edit" : "is not UTF-8 text";
      return [h("p", {}, `${name} ${why}.`), facts];
    }
    // An SVG can hold scripts, which its blob's address would run as this page if opened alone.
    const isSvg = /\.svg$/i.test(name);
    this.#previewUrl = isSvg ? "" : URL.createObjectURL(new Blob([bytes], { type: `${kind}/*` }));
    const src = this.#previewUrl || `data:image/svg+xml,${encodeURIComponent(decode(bytes) ?? "")}`;
    const error = () => facts.append(`. This browser cannot read it as ${kind}.`);
    const load = (/** @type {{target: HTMLImageElement}} */ { target }) => {
      const { naturalWidth: width, naturalHeight: height } = target;
      facts.prepend(`${width} × ${height} pixels, `);
      target.width = width * Math.max(1, Math.floor(192 / Math.max(width, height)));
    };
    const use = kind === "image" ? "bee.Sprite" : "game.audio.play";
    return [
      kind === "image"
        ? h("img", { src, alt: name, load, error })
        : h("audio", { src, controls: true, error }),
      facts,
      h("p", {}, ...inline(`Use it with \`${use}(${JSON.stringify(name)})\``)),
    ];
  }
}
