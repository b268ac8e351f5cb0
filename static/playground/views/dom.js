/**
 * Make an element. Strings become text, never markup. A function is a listener for its key, and
 * an attribute or a child that is false or null is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | null | ((event: any) => unknown)>} [attributes]
 * @param {(Node | string | false | null | undefined)[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== null) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/** An element of index.html. @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** One of the symbols in index.html. @param {string} name */
export function icon(name) {
  const make = (/** @type {string} */ tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, use] = [make("svg"), make("use")];
  use.setAttribute("href", `#icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

/** @param {string} name @param {string} label @param {() => unknown} click */
export const iconButton = (name, label, click) =>
  h("button", { class: "icon", "aria-label": label, title: label, click }, icon(name));

/** Text with `code` in backticks. @param {string} text */
export const inline = (text) =>
  text.split(/`+/).map((piece, index) => (index % 2 ? h("code", {}, piece) : piece));

/** Paragraphs of such text. @param {string} text */
export const prose = (text) =>
  text
    .split(/\n\s*\n/)
    .filter((paragraph) => paragraph.trim())
    .map((paragraph) => h("p", {}, ...inline(paragraph.trim())));

/** @param {string} name @param {BlobPart} bytes */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
