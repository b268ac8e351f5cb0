/** @import { Files } from "./files.js" */
import { unzipFiles } from "./archive.js";
import { checkSize, filesIn, fold, freeName, isLitter, MAIN } from "./files.js";

/** @typedef {[path: string, file: File]} Upload */

/** What marks a folder or a zip as a build: `BUILD_RECORD` in `bee_web/bundle`. */
const BUILD_RECORD = "bee-web-build.json";
/** A folder with one of these is a build or a virtual environment, and no part of a project. */
const TOOL_MARKERS = [BUILD_RECORD, "pyvenv.cfg"];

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
    const inside = await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry));
    // A tool's folder can hold thousands of files. Its marker is enough to know it by.
    const isTools = toolFolders(inside.map(({ name }) => name)).length > 0;
    entries.push(...inside.filter(({ name }) => !isTools || TOOL_MARKERS.includes(name)));
  }
  return uploads;
}

/** @param {FileSystemDirectoryEntry} folder */
async function entriesOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return entries;
    entries.push(...batch);
  }
}

/**
 * Read uploads. One zip alone is unpacked, and `zip` is its name.
 * @param {Upload[]} uploads
 * @returns {Promise<{files: Files, zip?: string}>}
 */
export async function readUploads(uploads) {
  const paths = new Set(sourcesAmong(uploads.map(([path]) => path)));
  const wanted = uploads.filter(([path]) => paths.has(path));
  const bytes = wanted.reduce((sum, [, file]) => sum + file.size, 0);
  checkSize(wanted.length, bytes);
  /** @type {Files} */
  const files = new Map();
  for (const [path, file] of wanted) files.set(path, new Uint8Array(await file.arrayBuffer()));
  const [[first, content]] = files;
  const zip = files.size === 1 && /^[^/]*\.zip$/i.test(first) ? first : undefined;
  const found = zip ? unzipFiles(content, `${zip} is not a zip file.`, sourcesAmong) : files;
  return { files: withComposedNames(found), zip };
}

/**
 * The paths that a project has a use for. Throws if there are none.
 * @param {string[]} paths
 */
function sourcesAmong(paths) {
  const tools = toolFolders(paths);
  // `bee-web build --zip` writes dist.zip beside dist/.
  const isTools = (/** @type {string} */ path) =>
    tools.some((folder) => path.startsWith(folder) || path === folder.replace(/\/$/, ".zip"));
  const sources = paths.filter((path) => !isLitter(path) && !isTools(path));
  if (sources.length) return sources;
  throw new Error(
    foldersWith(BUILD_RECORD, paths).length
      ? "That is a built game, which is for a web host. To edit it, open its project folder, " +
          "which has a main.py."
      : "There was nothing to add. Hidden files and virtual environments are left out.",
  );
}

/**
 * The games among some files: the outermost folders that have a `main.py`.
 * @param {Files} files
 * @returns {string[]} each ends in a slash, or is empty for the top
 */
export function gameFolders(files) {
  const folders = foldersWith(MAIN, [...files.keys()]);
  return folders.filter((each) => !folders.some((it) => it !== each && each.startsWith(it)));
}

/**
 * The game in one of `gameFolders`, with `Main.py` or the like spelt as Python needs it.
 * @param {Files} files
 * @param {string} folder
 * @returns {Files}
 */
export function gameIn(files, folder) {
  const game = [...filesIn(files, folder)];
  return new Map(game.map(([name, bytes]) => [fold(name) === MAIN ? MAIN : name, bytes]));
}

/** @param {string} name @param {string[]} paths */
function foldersWith(name, paths) {
  const found = paths.filter((path) => `/${fold(path)}`.endsWith(`/${name}`));
  return found.map((path) => path.slice(0, -name.length));
}

/** @param {string[]} paths */
function toolFolders(paths) {
  const games = foldersWith(MAIN, paths);
  const marked = TOOL_MARKERS.flatMap((marker) => foldersWith(marker, paths));
  return marked.filter((folder) => !games.includes(folder));
}

/**
 * macOS stores an accent apart from its letter, and keyboards and `import` join the two.
 * Of two names that look the same, the second gets a number.
 * @param {Files} files
 */
function withComposedNames(files) {
  /** @type {Files} */
  const composed = new Map();
  for (const [name, bytes] of files) composed.set(freeName(name.normalize(), composed), bytes);
  return composed;
}
