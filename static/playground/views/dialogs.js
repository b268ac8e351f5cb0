import { h, iconButton, part } from "./dom.js";

const NOTICE_MS = 6000;

/**
 * Show a modal dialog, which leaves the page when it closes.
 * @param {string} title
 * @param {"small" | "wide"} size
 * @param {(Node | string | false)[]} content
 */
export function showDialog(title, size, ...content) {
  const body = h("div", { class: "dialog-body" }, ...content);
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: size, "aria-label": title, close: () => dialog.remove() },
    h(
      "header",
      {},
      h("h2", {}, title),
      iconButton("close", "Close", () => dialog.close()),
    ),
    body,
  );
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  /** @type {HTMLElement | null} */ (body.querySelector("input, a, button"))?.focus();
  return dialog;
}

/** Close every dialog, as if it had been cancelled. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string[]} answers the safe one first
 * @returns {Promise<string>} the answer, or "" for none
 */
export function choose(title, text, answers) {
  const buttons = answers.map((value) => h("button", { value, class: "outlined" }, value));
  const form = h("form", { method: "dialog", class: "answers" }, ...buttons);
  const dialog = showDialog(title, "small", h("p", {}, text), form);
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue)),
  );
}

/**
 * Ask for a file's name, until `accept` takes one without throwing.
 * @param {string} title
 * @param {string} value
 * @param {(name: string) => void} accept
 */
export function askName(title, value, accept) {
  const input = h("input", { value, required: true, autocapitalize: "off", spellcheck: "false" });
  const problem = h("p", { class: "problem", role: "alert" });
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    try {
      accept(input.value.trim().normalize());
      dialog.close();
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
  }
  const ok = h("div", { class: "answers" }, h("button", { class: "primary" }, "OK"));
  const form = h("form", { submit }, h("label", {}, "File name", input), problem, ok);
  const dialog = showDialog(title, "small", form);
  input.setSelectionRange(0, value.includes(".") ? value.lastIndexOf(".") : value.length);
}

/**
 * A message in the corner. A problem stays until it is dismissed.
 * @param {string} text
 * @param {"news" | "problem"} [kind]
 */
export function notify(text, kind = "news") {
  const notice = h("div", { class: `notice ${kind}` }, h("span", {}, text));
  notice.append(iconButton("close", "Dismiss", () => notice.remove()));
  part("notices").replaceChildren(notice);
  if (kind === "news") setTimeout(() => notice.remove(), NOTICE_MS);
  return notice;
}

/**
 * `action`, with its failure shown to the user.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => unknown} action
 */
export const reporting =
  (action) =>
  async (/** @type {Arguments} */ ...values) => {
    try {
      await action(...values);
    } catch (error) {
      notify(/** @type {Error} */ (error).message, "problem");
    }
  };
