/** @import { Template } from "../catalog.js" */
/** @import { Project } from "../project/project.js" */
import { catalog } from "../catalog.js";
import { deleteProject, listProjects } from "../project/store.js";
import { choose, reporting, showDialog } from "./dialogs.js";
import { h, icon, iconButton, inline, part } from "./dom.js";

export function showExamples() {
  const cards = catalog.examples.map((example) => card(example, "example", example.title));
  const note = "Change whatever you like: your version is saved as a project of its own.";
  showLinks("Examples", "wide", h("p", {}, note), h("div", { class: "cards" }, ...cards));
}

export async function showLessons() {
  const begun = new Set((await listProjects().catch(() => [])).map(({ lesson }) => lesson));
  const cards = catalog.lessons.map((lesson, index) =>
    card(lesson, "lesson", `${index + 1}. ${lesson.title}`, begun.has(lesson.name)),
  );
  const note = "From a moving square to a finished game. Each takes about ten minutes.";
  showLinks("Lessons", "wide", h("p", {}, note), h("div", { class: "cards" }, ...cards));
}

/** @param {Project} current */
export async function showProjects(current) {
  await current.settle();
  const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const items = (await listProjects().catch(() => [])).map(({ id, name, updated }) => {
    const remove = reporting(async () => {
      const text = `"${name}" and its files will be gone for good.`;
      if ((await choose("Delete this project?", text, ["Keep it", "Delete"])) !== "Delete") return;
      await deleteProject(id);
      item.remove();
      if (id === current.id) location.replace("#new");
    });
    const link = h(
      "a",
      { href: `#project=${id}`, "aria-current": id === current.id && "true" },
      h("b", {}, name),
      h("small", {}, dates.format(updated)),
    );
    /** @type {HTMLElement} */
    const item = h("li", {}, link, iconButton("delete", `Delete ${name}`, remove));
    return item;
  });
  const openZip = () => {
    dialog.close();
    part("picker").click();
  };
  const dialog = showLinks(
    "My projects",
    "small",
    h(
      "div",
      { class: "answers leading" },
      h("a", { class: "button primary", href: "#new" }, icon("add"), "New project"),
      h("button", { class: "outlined", click: openZip }, icon("upload"), "Open a zip"),
    ),
    h("ul", { class: "projects" }, ...items),
    h("p", {}, "Projects are kept in this browser only. Use Download to keep a copy elsewhere."),
  );
}

/** A dialog that closes when one of its links is followed. @param {Parameters<typeof showDialog>} values */
function showLinks(...values) {
  const dialog = showDialog(...values);
  for (const link of dialog.querySelectorAll("a")) link.onclick = () => dialog.close();
  return dialog;
}

/** @param {Template} template @param {string} kind @param {string} title */
function card({ name, thumbnail, blurb }, kind, title, begun = false) {
  return h(
    "a",
    { class: "card", href: `#${new URLSearchParams({ [kind]: name })}` },
    h("div", { class: "picture" }, thumbnail ? h("img", { src: thumbnail, alt: "" }) : icon("run")),
    h("h3", {}, title, begun && h("span", { class: "chip" }, "Begun")),
    h("p", {}, ...inline(blurb)),
  );
}
