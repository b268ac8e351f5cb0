/** @import { Files } from "./files.js" */
import { unzipFiles, withoutTopFolder } from "./archive.js";
import { checkSize, isLitter, MAIN } from "./files.js";

/** @typedef {[path: string, file: File]} Upload */

/**
 * The files of a drop, with all that is in its folders.
 * @param {DataTransfer} transfer
 * @returns {Promise<Upload[]>}
 */
export async function droppedFiles(transfer) {
  /** @type {Upload[]} */
  const uploads = [];
  /** @type {FileSystemEntry[]} */
  const entries = [];
  // The items can only be read before the first await.
  for (const item of transfer.items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) entries.push(entry);
    else if (file) uploads.push([file.name, file]);
  }
  for (const entry of entries) {
    if (isLitter(entry.fullPath)) continue;
    if (entry.isFile) {
      const file = await new Promise((resolve, reject) =>
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
      );
      checkSize(uploads.push([entry.fullPath.slice(1), file]), 0);
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    for (;;) {
      const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (!batch.length) break;
      entries.push(...batch);
    }
  }
  return uploads;
}

/**
 * Read uploads. One zip or folder with a `main.py` in it is a whole project, and gets a `name`.
 * @param {Upload[]} uploads
 * @returns {Promise<{files: Files, name?: string}>}
 */
export async function readUploads(uploads) {
  const wanted = uploads.filter(([path]) => !isLitter(path));
  if (!wanted.length) throw new Error("There was nothing to add. Hidden files are left out.");
  const bytes = wanted.reduce((sum, [, file]) => sum + file.size, 0);
  checkSize(wanted.length, bytes);
  /** @type {Files} */
  const files = new Map();
  for (const [path, file] of wanted) files.set(path, new Uint8Array(await file.arrayBuffer()));
  const [[first, content]] = files;
  const isZip = files.size === 1 && /\.zip$/i.test(first);
  const inner = isZip
    ? unzipFiles(content, `${first} is not a zip file.`)
    : withoutTopFolder(files);
  if (inner === files || !inner.has(MAIN)) return { files: inner };
  return { files: inner, name: first.split("/")[0].replace(/\.zip$/i, "") };
}
