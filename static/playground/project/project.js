/** @import { Files } from "./files.js" */
import { checkFiles } from "./files.js";
import { PROJECT_VERSION, readProject, readSaves, writeProject, writeSaves } from "./store.js";

const MAX_NAME = 80;

/**
 * The project that is open. One made from an example or a link is stored on its first change, and
 * always under a new id. It fires `status` as it saves, and `forked` on becoming a copy.
 */
export class Project extends EventTarget {
  /** @type {string | null} */
  id = null;
  /** @type {"untouched" | "saving" | "saved" | "failed"} */
  status = "untouched";
  /** Why the last save failed. */
  failure = "";
  /**
   * What its game has saved.
   * @type {Map<string, string>}
   */
  saves = new Map();
  #revision = 0;
  /** @type {Files} */
  #stored = new Map();
  #changed = false;
  #savesChanged = false;
  /** @type {Promise<void> | null} */
  #saving = null;
  #origin;

  /**
   * @param {string} name
   * @param {Files} files
   * @param {{lesson?: string | null, origin?: string}} [from] `origin` keeps the saves of a game
   * that is played without being changed
   */
  constructor(name, files, { lesson = null, origin } = {}) {
    super();
    this.name = name.slice(0, MAX_NAME);
    this.files = files;
    this.lesson = lesson;
    this.#origin = origin;
  }

  /** @param {string} id */
  static async open(id) {
    const { record, files } = await readProject(id);
    const project = new Project(record.name, files, { lesson: record.lesson });
    project.id = id;
    project.status = "saved";
    project.#revision = record.revision;
    project.#stored = files;
    return project;
  }

  /** What its game's saves are stored under, if anything. */
  get savesKey() {
    return this.id ?? this.#origin;
  }

  async loadSaves() {
    if (this.savesKey) this.saves = await readSaves(this.savesKey).catch(() => this.saves);
  }

  /** @param {Map<string, string>} saves */
  keepSaves(saves) {
    this.saves = saves;
    this.#savesChanged = true;
    this.#startSaving();
  }

  /** @param {string} name */
  rename(name) {
    this.name = name.trim().slice(0, MAX_NAME) || this.name;
    this.save();
  }

  /**
   * Change the files, all or nothing.
   * @param {(files: Files) => unknown} edit
   */
  change(edit) {
    const files = new Map(this.files);
    edit(files);
    checkFiles(files);
    this.files = files;
    this.save();
  }

  /**
   * What is typed is never refused.
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  write(name, bytes) {
    this.files = new Map(this.files).set(name, bytes);
    this.save();
  }

  /** Store it, changed or not. */
  save() {
    if (!this.files.size) return; // It only holds the place of one that is still on its way.
    this.#changed = true;
    this.#setStatus("saving");
    this.#startSaving();
  }

  /** Wait for every change so far to be stored, or to fail. */
  async settle() {
    if (this.status === "failed") this.save();
    await this.#saving;
  }

  #startSaving() {
    this.#saving ??= this.#catchUp()
      .catch((error) => {
        this.#savesChanged = true; // They may be what failed.
        this.failure = error?.message || String(error?.name);
        if (this.status !== "untouched") this.#setStatus("failed");
      })
      .finally(() => {
        this.#saving = null;
      });
  }

  async #catchUp() {
    do {
      if (this.#changed) {
        await this.#storeFiles();
      } else {
        this.#savesChanged = false;
        if (this.savesKey) await writeSaves(this.savesKey, this.saves);
      }
    } while (this.#changed || this.#savesChanged);
    if (this.status === "saving") this.#setStatus("saved");
  }

  async #storeFiles() {
    const { files, name, lesson } = this;
    const id = this.id ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
    const revision = this.#revision + 1;
    const record = { version: PROJECT_VERSION, id, name, lesson, revision, updated: Date.now() };
    if (await writeProject(record, files, this.#stored)) {
      this.#savesChanged ||= this.id === null && this.saves.size > 0;
      [this.id, this.#revision, this.#stored] = [id, revision, files];
      this.#changed = this.files !== files || this.name !== name;
    } else {
      [this.id, this.#revision, this.#stored] = [null, 0, new Map()];
      this.name = `${this.name} (copy)`;
      this.dispatchEvent(new Event("forked"));
    }
  }

  /** @param {Project["status"]} status */
  #setStatus(status) {
    this.status = status;
    this.dispatchEvent(new Event("status"));
  }
}
