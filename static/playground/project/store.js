/** @import { Files } from "./files.js" */
import { openDB } from "idb";

/**
 * @typedef {object} ProjectRecord
 * @property {number} version of this format
 * @property {string} id
 * @property {string} name
 * @property {string | null} lesson the name of the lesson that it began as
 * @property {number} revision goes up with each save, by which a tab knows that it is behind
 * @property {number} updated in milliseconds since 1970
 */

export const PROJECT_VERSION = 1;

/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let opened;

function database() {
  opened ??= openDB("bee-web-playground", 1, {
    upgrade(db) {
      db.createObjectStore("projects", { keyPath: "id" });
      // A record for each file, so that a keystroke does not write the pictures again.
      db.createObjectStore("files", { keyPath: ["project", "name"] });
      db.createObjectStore("saves");
    },
    terminated() {
      opened = undefined;
    },
  }).catch((error) => {
    opened = undefined;
    throw error;
  });
  return opened;
}

/** @param {string} id */
const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @returns {Promise<ProjectRecord[]>} the latest first */
export async function listProjects() {
  const records = await (await database()).getAll("projects");
  return records.sort((a, b) => b.updated - a.updated);
}

/**
 * @param {string} id
 * @returns {Promise<{record: ProjectRecord, files: Files}>}
 */
export async function readProject(id) {
  const transaction = (await database()).transaction(["projects", "files"]);
  const [record, files] = await Promise.all([
    transaction.objectStore("projects").get(id),
    transaction.objectStore("files").getAll(filesOf(id)),
  ]);
  if (!record) {
    throw new Error("That project is not in this browser. To send one to somebody, use Share.");
  }
  if (record.version !== PROJECT_VERSION) {
    throw new Error(`"${record.name}" was saved by another version of the playground.`);
  }
  return { record, files: new Map(files.map(({ name, bytes }) => [name, bytes])) };
}

/**
 * Store the next revision of a project, all or nothing.
 * @param {ProjectRecord} record
 * @param {Files} files
 * @param {Files} before the files of the revision before
 * @returns {Promise<boolean>} false, with nothing written, if another tab got there first
 */
export async function writeProject(record, files, before) {
  const transaction = (await database()).transaction(["projects", "files"], "readwrite");
  transaction.done.catch(() => {});
  const [projects, stored] = [
    transaction.objectStore("projects"),
    transaction.objectStore("files"),
  ];
  if (((await projects.get(record.id))?.revision ?? 0) !== record.revision - 1) return false;
  const changed = [...files].filter(([name, bytes]) => before.get(name) !== bytes);
  const removed = [...before.keys()].filter((name) => !files.has(name));
  try {
    await projects.put(record);
    for (const [name, bytes] of changed) await stored.put({ project: record.id, name, bytes });
    for (const name of removed) await stored.delete([record.id, name]);
  } catch (error) {
    // A request that is refused outright would leave the earlier ones to be committed.
    if (!transaction.error) transaction.abort();
    throw error;
  }
  await transaction.done;
  return true;
}

/** @param {string} id */
export async function deleteProject(id) {
  const transaction = (await database()).transaction(["projects", "files", "saves"], "readwrite");
  await Promise.all([
    transaction.objectStore("projects").delete(id),
    transaction.objectStore("files").delete(filesOf(id)),
    transaction.objectStore("saves").delete(id),
    transaction.done,
  ]);
}

/** Carries each write of saves, so that a game in another tab does not write old ones back. */
export const otherTabs = new BroadcastChannel("bee-web-playground-saves");

/**
 * What a game has saved, such as its best score.
 * @param {string} key
 * @returns {Promise<Map<string, string>>}
 */
export async function readSaves(key) {
  return (await (await database()).get("saves", key)) ?? new Map();
}

/** @param {string} key @param {Map<string, string>} saves */
export async function writeSaves(key, saves) {
  otherTabs.postMessage({ key, saves });
  await (await database()).put("saves", saves, key);
}
