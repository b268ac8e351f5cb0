import { unzipFiles } from "./project/archive.js";
import { fetchOk } from "./sandbox/sandbox.js";
import { part } from "./views/dom.js";

/**
 * @typedef {{text: string, after?: string, instead_of?: string, code: string}} Task
 * @typedef {object} Template
 * @property {string} name
 * @property {string} title
 * @property {string} blurb
 * @property {string} zip
 * @property {string | null} thumbnail
 * @property {{text: string, tasks: Task[]} | null} lesson
 */

/**
 * What `bee_web/playground/site.py` put into the page.
 * @type {{sandbox: Record<string, {url: string, size: number}>, api: string, starter: Template,
 *   lessons: Template[], examples: Template[]}}
 */
export const catalog = JSON.parse(part("catalog").textContent);

/** @param {Template} template */
export async function filesOf({ zip }) {
  const bytes = await (await fetchOk(zip)).arrayBuffer();
  return unzipFiles(new Uint8Array(bytes), `${zip} is damaged.`);
}
