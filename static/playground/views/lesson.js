/** @import { Task } from "../catalog.js" */
import { catalog } from "../catalog.js";
import { highlighted } from "../editor/editor.js";
import { h, icon, inline, part, prose } from "./dom.js";

/** Show a lesson beside the code, or none. @param {string | null} name */
export function showLesson(name) {
  const { lessons } = catalog;
  const index = lessons.findIndex((each) => each.name === name);
  const lesson = lessons[index]?.lesson;
  const panel = part("lesson");
  panel.hidden = !lesson;
  if (!lesson) return panel.replaceChildren();
  const [previous, next] = [lessons[index - 1], lessons[index + 1]];
  const link = (/** @type {string} */ name, /** @type {string} */ style, label = "") =>
    h("a", { class: `button ${style}`, href: `#lesson=${name}` }, label);
  const onward = next && link(next.name, "primary", "Next lesson");
  onward?.append(icon("next"));
  panel.replaceChildren(
    h("small", {}, `Lesson ${index + 1} of ${lessons.length}`),
    h("h2", {}, lessons[index].title),
    ...prose(lesson.text),
    h("h3", {}, "Try it"),
    h("ol", {}, ...lesson.tasks.map(taskItem)),
    h(
      "nav",
      { "aria-label": "Lessons" },
      previous && link(previous.name, "outlined", "Back"),
      onward,
    ),
    h(
      "a",
      { class: "link", href: `#lesson=${name}&again` },
      "Start this lesson again, in a new copy",
    ),
  );
  panel.scrollTop = 0;
}

/** @param {Task} task */
function taskItem({ text, after, instead_of, code }) {
  const line = (after ?? instead_of ?? "").trim();
  const where = `${after ? "Below" : "In place of"} \`${line}\` write:`;
  const answer = [h("p", {}, ...inline(where)), highlighted(code.trimEnd())];
  return h("li", {}, ...prose(text), h("details", {}, h("summary", {}, "Show me"), ...answer));
}
