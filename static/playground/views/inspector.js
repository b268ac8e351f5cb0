/** @import { Runner } from "../sandbox/runner.js" */
import { h, icon, part } from "./dom.js";

/**
 * @typedef {{id: string, depth: number, kind: string, name?: string, layer?: string,
 *   hidden?: boolean, children?: number, open?: boolean}} Row
 * @typedef {{rows: Row[], layers: {name: string, about: string}[], title: string,
 *   properties: [string, string][]}} Snapshot what `inspector.py` describes
 */

const REFRESH_MS = 200;

/** The live entity tree. It asks the game for nothing while it is out of sight. */
export class Inspector {
  #tree = part("tree");
  /** @type {Set<string>} */
  #toggled = new Set();
  /** @type {string | null} */
  #selected = null;
  /** @type {Row[]} */
  #rows = [];
  #shown = "";
  #asking = false;
  #runner;

  /** @param {Runner} runner */
  constructor(runner) {
    this.#runner = runner;
    setInterval(() => this.refresh(), REFRESH_MS);
    this.#tree.onkeydown = (event) => this.#onKey(event);
    // Not on click: in a busy game a row may be replaced before the button comes up.
    this.#tree.onmousedown = (event) => {
      const target = /** @type {Element} */ (event.target);
      const row = this.#rows.find(({ id }) => `row-${id}` === target.closest(".row")?.id);
      if (row) this.#select(row, target.closest(".twisty") !== null);
    };
  }

  /** Ids mean nothing in another run. */
  forget() {
    this.#toggled.clear();
    this.#selected = null;
  }

  async refresh() {
    if (this.#asking || part("entities").hidden || document.hidden) return;
    this.#asking = true;
    const request = { toggled: [...this.#toggled], selected: this.#selected };
    const snapshot = await this.#runner.inspect(request);
    this.#asking = false;
    part("entities").classList.toggle("empty", !snapshot);
    if (snapshot) this.#show(snapshot);
  }

  /** @param {Snapshot} snapshot */
  #show({ rows, layers, title, properties }) {
    const structure = JSON.stringify([rows, layers, this.#selected]);
    if (structure !== this.#shown) {
      [this.#shown, this.#rows] = [structure, rows];
      this.#tree.replaceChildren(...rows.map((row) => this.#rowElement(row)));
      this.#tree.setAttribute("aria-activedescendant", `row-${this.#selected}`);
      const chips = layers.map(({ name, about }) => chip(name, String(about)));
      part("layers").replaceChildren("Layers", ...chips);
    }
    part("selected").textContent = title;
    const cells = properties.flat().map(String);
    const list = part("properties");
    if (list.childElementCount !== cells.length) {
      list.replaceChildren(...cells.map((_, index) => h(index % 2 ? "dd" : "dt")));
    }
    for (const [index, cell] of [...list.children].entries()) {
      if (cell.textContent !== cells[index]) cell.textContent = cells[index];
    }
  }

  /** @param {Row} row */
  #rowElement({ id, depth, kind, name, layer, hidden, children, open }) {
    const element = h(
      "div",
      {
        id: `row-${id}`,
        class: hidden ? "row faded" : "row",
        role: "treeitem",
        "aria-level": String(depth + 1),
        "aria-selected": String(id === this.#selected),
        "aria-expanded": children ? String(open) : null,
      },
      h("span", { class: "twisty" }, children ? icon("next") : null),
      h("span", { class: "label" }, String(kind), name && h("i", {}, ` ${name}`)),
      layer && chip(layer, "Its layer"),
    );
    element.style.setProperty("--depth", String(Number(depth)));
    return element;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const index = this.#rows.findIndex(({ id }) => id === this.#selected);
    const last = this.#rows.length - 1;
    /** @type {Record<string, number>} */
    const targets = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: last };
    const row = this.#rows[Math.min(Math.max(targets[event.key] ?? index, 0), last)];
    if (!row || !/^(Arrow|Home$|End$|Enter$)/.test(event.key)) return;
    event.preventDefault();
    this.#select(row, ["Enter", row.open ? "ArrowLeft" : "ArrowRight"].includes(event.key));
    document.getElementById(`row-${row.id}`)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Row} row @param {boolean} toggle */
  #select(row, toggle) {
    this.#selected = row.id;
    if (toggle && row.children && !this.#toggled.delete(row.id)) this.#toggled.add(row.id);
    this.refresh();
  }
}

/** @param {string} name @param {string} title */
const chip = (name, title) => h("span", { class: "chip", title }, String(name));
