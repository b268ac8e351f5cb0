import { catalog, filesOf } from "./catalog.js";
import { Project } from "./project/project.js";
import { readShared } from "./project/share.js";
import { listProjects } from "./project/store.js";

/**
 * The project that a fragment stands for: `project=ID`, `example=NAME`, `lesson=NAME` (the work
 * on it so far, unless `&again`), `share=...`, `new`, or with none the latest.
 * @param {string} fragment
 * @returns {Promise<Project>}
 */
export async function projectAt(fragment) {
  if (fragment.startsWith("share=")) {
    const { name, files } = readShared(fragment);
    return new Project(name, files);
  }
  const fields = new URLSearchParams(fragment);
  const [id, example, lesson] = ["project", "example", "lesson"].map((key) => fields.get(key));
  if (id) return Project.open(id);
  if (!example && !fields.has("new") && !fields.has("again")) {
    const stored = await listProjects().catch(() => []);
    const latest = stored.find((record) => !lesson || record.lesson === lesson);
    if (latest) return Project.open(latest.id);
  }
  const wanted = (example ?? lesson)?.toLowerCase();
  const choices = example ? catalog.examples : catalog.lessons;
  const template = wanted ? choices.find(({ name }) => name === wanted) : catalog.starter;
  if (!template) {
    const names = choices.map(({ name }) => name).join(", ");
    throw new Error(`There is no "${wanted}" here. There are: ${names}.`);
  }
  return new Project(template.title, await filesOf(template), {
    lesson: template.lesson && template.name,
    origin: wanted && template.title,
  });
}
