/** @import { Project } from "./project.js" */
import { decode, encode } from "./files.js";

const SETTINGS = "pyproject.toml";
const OWN_TABLE = /^[ \t]*\[\s*tool\.["']?bee-web["']?\s*\].*/m;
const INLINE_TABLE = /^[ \t]*(tool\.)?bee-web\s*[.=]/m;
const PROJECT_TABLE = /^[ \t]*\[\s*project\s*\]/m;

/**
 * The project's files, with a title and an id for its saves where its settings give none.
 * The games of one host can share their storage, and many are called "My game".
 * @param {Project} project
 */
export function filesToPublish({ id, name, files }) {
  const path = [...files.keys()].find((each) => each.toLowerCase() === SETTINGS) ?? SETTINGS;
  const text = decode(files.get(path) ?? encode(""));
  if (text === null || INLINE_TABLE.test(text) || sets(text, PROJECT_TABLE, "name")) return files;
  const defaults = {
    title: JSON.stringify(name.replace(/[\p{Cc}\p{Cs}]/gu, "")),
    id: id && `"playground-${id}"  # Players lose their saves if this changes.`,
  };
  const added = Object.entries(defaults)
    .filter(([key, value]) => value && !sets(text, OWN_TABLE, key))
    .map(([key, value]) => `\n${key} = ${value}`);
  const whole = OWN_TABLE.test(text) ? text : `${text}\n[tool.bee-web]\n`.trimStart();
  const completed = whole.replace(OWN_TABLE, (header) => header + added.join(""));
  return new Map(files).set(path, encode(completed));
}

/** @param {string} text @param {RegExp} header of a table @param {string} key */
function sets(text, header, key) {
  const table = text.split(/^(?=[ \t]*\[)/m).find((each) => header.test(each)) ?? "";
  return new RegExp(`^[ \\t"']*${key}["']?\\s*=`, "m").test(table);
}
