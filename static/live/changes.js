/** @import { Files } from "./types.js" */
import { Downloader } from "../runtime/download.js";

const TESTS = /^tests\//;

/**
 * The names of the files that differ, or that only one side has. Tests are no part of a game.
 * @param {Files} before
 * @param {Files} after
 */
export function changedNames(before, after) {
  const [old, now] = [before, after].map((files) => new Map(Object.entries(files)));
  const names = new Set([...old.keys(), ...now.keys()]);
  return [...names].filter((name) => !TESTS.test(name) && !isSame(old.get(name), now.get(name)));
}

/** A served file has a hash of its content in its address. @param {any} one @param {any} other */
function isSame(one, other) {
  if (one === other) return true;
  if (!one || !other) return false;
  if (one.url) return one.url === other.url;
  const bytes = /** @type {Uint8Array} */ (one);
  return bytes.length === other.length && bytes.every((byte, at) => byte === other[at]);
}

/**
 * The content of some files, by name.
 * @param {Files} files
 * @param {string[]} names
 */
export async function contentsOf(files, names) {
  const read = async (/** @type {any} */ file) => (file.url ? new Downloader().bytes(file) : file);
  const contents = await Promise.all(names.map((name) => read(files[name])));
  return new Map(names.map((name, at) => [name, /** @type {Uint8Array} */ (contents[at])]));
}
