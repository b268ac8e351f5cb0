/** @import { Files } from "./files.js" */
import { unzipSync, zipSync } from "fflate";
import { checkSize, decode, isLitter } from "./files.js";

/** Info-ZIP's `unzip` ignores the UTF-8 flag on an entry that says it was made on DOS. */
const MADE_ON_UNIX = { os: 3, attrs: 0o100644 * 2 ** 16 };
/** The least that a file takes in a zip's directory. */
const ENTRY_BYTES = 46;
/** Bytes 128 to 255 of the zip format's first encoding, which `TextDecoder` does not know. */
const CP437 =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐" +
  "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";

/**
 * @param {Files} files
 * @param {string} folder that holds them in the archive
 */
export function zipFiles(files, folder) {
  const entries = [...files].map(([name, bytes]) => [`${folder}/${name}`, bytes]);
  // A fixed date makes the same project give the same link.
  const mtime = new Date(2000, 0, 1);
  const zip = zipSync(Object.fromEntries(entries), { ...MADE_ON_UNIX, level: 9, mtime });
  return /** @type {Uint8Array<ArrayBuffer>} */ (zip);
}

/**
 * Sizes are checked before anything is unpacked.
 * @param {Uint8Array} zip
 * @param {string} damaged the message if it cannot be read
 * @param {(paths: string[]) => string[]} [select] picks the files to unpack
 * @returns {Files}
 */
export function unzipFiles(zip, damaged, select = (paths) => paths) {
  const unzip = (/** @type {import("fflate").UnzipFileFilter} */ filter) => {
    try {
      return unzipSync(zip, { filter, filenameDecoder });
    } catch {
      throw new Error(damaged);
    }
  };
  /** @type {{path: string, size: number}[]} */
  const listed = [];
  let packed = 0;
  unzip(({ name, size, originalSize }) => {
    packed += size;
    listed.push({ path: pathOf(name), size: originalSize });
    if (Math.max(packed, listed.length * ENTRY_BYTES) > zip.length)
      throw new RangeError("Entries overlap.");
    return false;
  });
  const paths = listed.map(({ path }) => path);
  const selected = new Set(select(paths.filter((path) => !path.endsWith("/") && !isLitter(path))));
  const wanted = listed.filter(({ path }) => selected.has(path));
  checkSize(
    wanted.length,
    wanted.reduce((sum, { size }) => sum + size, 0),
  );
  const entries = Object.entries(unzip(({ name }) => selected.has(pathOf(name))));
  return /** @type {Files} */ (new Map(entries.map(([name, content]) => [pathOf(name), content])));
}

/**
 * Some Windows tools write backslashes.
 * @param {string} name
 */
const pathOf = (name) => name.replaceAll("\\", "/");

/**
 * A name without the UTF-8 flag is CP437, as Windows writes it. But macOS writes UTF-8 there.
 * @param {Uint8Array} bytes
 */
const filenameDecoder = (bytes) =>
  decode(bytes) ??
  Array.from(bytes, (byte) => (byte < 128 ? String.fromCharCode(byte) : CP437[byte - 128])).join(
    "",
  );
