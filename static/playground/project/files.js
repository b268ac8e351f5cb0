import { AUDIO, IMAGE } from "../../runtime/files.js";

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files by path. Bytes are replaced, never changed. */

export const MAIN = "main.py";
export const MAX_FILES = 1000;
export const MAX_BYTES = 50_000_000;
const MAX_NAME = 200;

/** @param {string} text */
export const encode = (text) => new TextEncoder().encode(text);

/**
 * Null for what is not text.
 * @param {Uint8Array} bytes
 */
export function decode(bytes) {
  try {
    return bytes.includes(0) ? null : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

/** @param {string} name */
export function kindOf(name) {
  if (/\.py$/i.test(name)) return "python";
  if (IMAGE.test(name)) return "image";
  if (AUDIO.test(name)) return "sound";
  return /\.(tm[xj]|ts[xj])$/i.test(name) ? "map" : "file";
}

/** Whether pytest would look for tests in it. @param {string} name */
export const isTestFile = (name) => /(^|\/)test_[^/]*\.py$|_test\.py$/.test(name);

/** @param {number} bytes */
export function sizeText(bytes) {
  if (bytes < 1000) return `${bytes} bytes`;
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${+(bytes / 1e6).toFixed(1)} MB`;
}

/**
 * What a system or a tool left in a folder, and is no part of a game.
 * @param {string} path
 */
export const isLitter = (path) =>
  /(^|\/)(\.[^./][^/]*|__MACOSX|__pycache__|node_modules|thumbs\.db|desktop\.ini)(\/|$)/i.test(
    path,
  );

/** @param {number} count @param {number} bytes */
export function checkSize(count, bytes) {
  if (count > MAX_FILES) throw new Error(`A project can have at most ${MAX_FILES} files.`);
  if (bytes > MAX_BYTES) throw new Error(`A project can hold at most ${sizeText(MAX_BYTES)}.`);
}

/**
 * Throws unless the files can be a project: within the limits, with usable names and a main.py.
 * @param {Files} files
 */
export function checkFiles(files) {
  let bytes = 0;
  for (const content of files.values()) bytes += content.length;
  checkSize(files.size, bytes);
  const seen = new Set();
  for (const name of files.keys()) {
    checkName(name);
    if (seen.has(name.toLowerCase())) throw new Error(`There is already a file called ${name}.`);
    seen.add(name.toLowerCase());
  }
  for (const name of seen) {
    for (const { index } of name.matchAll(/\//g)) {
      const folder = name.slice(0, index);
      if (seen.has(folder)) throw new Error(`${folder} cannot be both a file and a folder.`);
    }
  }
  if (!files.has(MAIN)) throw new Error(`A project needs a ${MAIN}, which is where it starts.`);
}

/** @param {string} name */
function checkName(name) {
  if (name.length > MAX_NAME) throw new Error(`A file's name can be ${MAX_NAME} letters at most.`);
  if (/[\\:\p{Cc}]/u.test(name) || name.split("/").some((part) => /^(\.|$)/.test(part))) {
    throw new Error(
      `"${name}" cannot be a file's name. Use one like enemy.py or art/hero.png, ` +
        "with no backslash, colon or leading dot.",
    );
  }
}

/**
 * A name without its letter case or its way of storing accents, which the engine does not tell apart.
 * @param {string} name
 */
export const fold = (name) => name.normalize().toLowerCase();

/**
 * The files' names, by their `fold`.
 * @param {Files} files
 */
export const foldedNames = (files) => new Map([...files.keys()].map((name) => [fold(name), name]));

/**
 * `name`, or with a number in it if that is taken.
 * @param {string} name
 * @param {Files} files
 */
export function freeName(name, files) {
  const taken = foldedNames(files);
  let free = name;
  for (let number = 2; taken.has(fold(free)); number++) {
    free = name.replace(/(\.[^./]*)?$/, `_${number}$1`);
  }
  return free;
}

/**
 * What is in a folder, by the paths from there.
 * @param {Files} files
 * @param {string} folder ends in a slash, or is empty for the top
 * @returns {Files}
 */
export function filesIn(files, folder) {
  const inside = [...files].filter(([name]) => name.startsWith(folder));
  return new Map(inside.map(([name, bytes]) => [name.slice(folder.length), bytes]));
}

/**
 * A project's name as that of a folder.
 * @param {string} name
 */
export const folderName = (name) =>
  fold(name)
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join("-") ?? "game";
