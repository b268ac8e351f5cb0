/** @import { Files } from "./files.js" */
import { unzipSync, zipSync } from "fflate";
import { checkSize, decode, isLitter, MAIN } from "./files.js";

/**
 * @param {Files} files
 * @param {string} folder that holds them in the archive
 */
export function zipFiles(files, folder) {
  const entries = [...files].map(([name, bytes]) => [`${folder}/${name}`, bytes]);
  // A fixed date makes the same project give the same link.
  const zip = zipSync(Object.fromEntries(entries), { level: 9, mtime: new Date(2000, 0, 1) });
  return /** @type {Uint8Array<ArrayBuffer>} */ (zip);
}

/**
 * Sizes are checked before anything is unpacked. A folder around `main.py` is taken off.
 * @param {Uint8Array} zip
 * @param {string} damaged the message if it cannot be read
 * @returns {Files}
 */
export function unzipFiles(zip, damaged) {
  let [count, bytes, packed] = [0, 0, 0];
  const isWanted = (/** @type {{name: string}} */ { name }) =>
    !pathOf(name).endsWith("/") && !isLitter(pathOf(name));
  const unzip = (/** @type {import("fflate").UnzipFileFilter} */ filter) => {
    try {
      return unzipSync(zip, { filter });
    } catch {
      throw new Error(damaged);
    }
  };
  let listed = 0;
  unzip((entry) => {
    packed += entry.size;
    if (packed > zip.length || ++listed > zip.length) throw new RangeError("Entries overlap.");
    if (isWanted(entry)) [count, bytes] = [count + 1, bytes + entry.originalSize];
    return false;
  });
  checkSize(count, bytes);
  const entries = Object.entries(unzip(isWanted));
  const files = new Map(entries.map(([name, content]) => [pathOf(name), content]));
  return withoutTopFolder(/** @type {Files} */ (files));
}

/**
 * Some Windows tools write backslashes, and macOS writes UTF-8 without the flag that says so.
 * @param {string} name
 */
function pathOf(name) {
  const codes = Array.from(name, (letter) => letter.charCodeAt(0));
  const unflagged = codes.every((code) => code < 256) && decode(Uint8Array.from(codes));
  return (unflagged || name).replaceAll("\\", "/");
}

/**
 * @param {Files} files
 * @returns {Files}
 */
export function withoutTopFolder(files) {
  const names = [...files.keys()];
  const top = `${names[0]?.split("/")[0]}/`;
  if (!files.has(top + MAIN) || !names.every((name) => name.startsWith(top))) return files;
  return new Map([...files].map(([name, bytes]) => [name.slice(top.length), bytes]));
}
