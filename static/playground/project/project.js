/** @import { Files } from "./files.js" */
/** @import { SaveChanges } from "./saves.js" */
/** @import { Change, ProjectRecord } from "./store.js" */
import { checkFiles } from "./files.js";
import { withChanges } from "./saves.js";
import {
  markProject,
  PROJECT_VERSION,
  readProject,
  readRecord,
  readSaves,
  writeProject,
  writeSaves,
} from "./store.js";

const MAX_NAME = 80;

/**
 * The project that is open. One made from an example or a link is stored on its first change, and
 * always under a new id. It fires `status` as it saves, `forked` on becoming a copy, and
 * `followed` when it has taken over what another tab changed.
 */
export class Project extends EventTarget {
  /** @type {string | null} */
  id = null;
  /** @type {"untouched" | "saving" | "saved" | "failed" | "deleted"} */
  status = "untouched";
  /** Why the last save failed. */
  failure = "";
  /**
   * What its game has saved.
   * @type {Map<string, string>}
   */
  saves = new Map();
  #revision = 0;
  #downloadedRevision = 0;
  /** @type {Files} */
  #stored = new Map();
  #changed = false;
  /** @type {Set<string>} the keys of `saves` whose changes have yet to be stored */
  #unstoredSaves = new Set();
  /** @type {Promise<void> | null} the last write that is under way, or waiting for its turn */
  #saving = null;
  #isWriteWaiting = false;
  #origin;

  /**
   * @param {string} name
   * @param {Files} files
   * @param {{lesson?: string | null, origin?: string}} [from] `origin` is the key of its game's
   * saves until it is stored, when they move with it
   */
  constructor(name, files, { lesson = null, origin } = {}) {
    super();
    this.name = name.slice(0, MAX_NAME);
    /** Its name when it was made or opened from a zip, to tell whether it has been renamed. */
    this.firstName = this.name;
    this.files = files;
    this.lesson = lesson;
    this.#origin = origin;
  }

  /** @param {string} id */
  static async open(id) {
    const { record, files } = await readProject(id);
    const project = new Project(record.name, files, { lesson: record.lesson });
    project.id = id;
    project.#adopt(record, files);
    return project;
  }

  /** Whether it is stored here, and has not been downloaded as it is now. */
  get isOnlyCopy() {
    return this.#revision > this.#downloadedRevision;
  }

  /** Note that its author has a copy of it as it is now. */
  async markDownloaded() {
    if (!this.id || this.#changed) return;
    this.#downloadedRevision = this.#revision;
    this.#setStatus(this.status);
    // If this cannot be stored, the worst is one reminder too many.
    await markProject(this.id, { downloaded: this.#revision }).catch(() => {});
  }

  /**
   * Take over another tab's change, unless there are changes here.
   * @param {Change} change
   */
  async follow({ id, edit }) {
    if (id !== this.id || this.#changed || this.status === "failed") return;
    if (edit?.record.revision !== this.#revision + 1) return this.#readAgain(id);
    const files = new Map([...this.files, ...edit.changed]);
    for (const name of edit.removed) files.delete(name);
    this.#adopt(edit.record, files);
  }

  /** Catch up with what is stored, the game's saves included. If that fails, it stays as it is. */
  async refresh() {
    if (this.id) await this.follow({ id: this.id });
    const { savesKey, saves } = this;
    if (!savesKey || this.#saving || this.#unstoredSaves.size) return;
    const stored = await readSaves(savesKey).catch(() => saves);
    if (this.saves === saves) this.saves = stored;
  }

  /** What its game's saves are stored under, if anything. */
  get savesKey() {
    return this.id ?? this.#origin;
  }

  /** @param {SaveChanges} changes that its game has made */
  keepSaves(changes) {
    this.saves = withChanges(this.saves, changes);
    for (const key of changes.keys()) this.#unstoredSaves.add(key);
    this.#startSaving();
  }

  /** @param {SaveChanges} changes that its game has made in another tab, which stores them */
  followSaves(changes) {
    this.saves = withChanges(this.saves, changes);
  }

  clearSaves() {
    this.keepSaves(new Map([...this.saves.keys()].map((key) => [key, null])));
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

  /** @param {string} id */
  async #readAgain(id) {
    const revision = this.#revision;
    const isUnchanged = () => id === this.id && revision === this.#revision && !this.#changed;
    try {
      const record = await readRecord(id);
      if (!record || record.deleted) {
        if (isUnchanged()) this.#setStatus("deleted");
        return;
      }
      const { files } = this;
      const stored = record.revision === revision ? { record, files } : await readProject(id);
      if (isUnchanged()) this.#adopt(stored.record, stored.files);
      else await this.follow({ id });
    } catch {
      // Nothing is lost by staying behind: a change made here would go on as a copy.
    }
  }

  /** @param {ProjectRecord} record @param {Files} files */
  #adopt(record, files) {
    const isNewer = record.revision !== this.#revision;
    this.name = record.name;
    this.firstName = record.firstName ?? record.name;
    this.files = this.#stored = files;
    this.#revision = record.revision;
    this.#downloadedRevision = record.downloaded ?? 0;
    if (isNewer) this.dispatchEvent(new Event("followed"));
    this.#setStatus("saved");
  }

  /** Each write has a promise of its own, since a game that saves on every frame is never done. */
  #startSaving() {
    if (this.#isWriteWaiting) return;
    this.#isWriteWaiting = true;
    const saving = Promise.resolve(this.#saving).then(async () => {
      this.#isWriteWaiting = false;
      await this.#storeChanges();
      if (this.#saving === saving) this.#saving = null;
    });
    this.#saving = saving;
  }

  async #storeChanges() {
    try {
      while (this.#changed) await this.#storeFiles();
      if (this.#unstoredSaves.size) await this.#storeSaves();
      if (!this.#changed && ["saving", "failed"].includes(this.status)) this.#setStatus("saved");
    } catch (cause) {
      const error = /** @type {Error | null} */ (cause);
      this.failure = error?.message || String(error?.name);
      if (this.status !== "untouched") this.#setStatus("failed");
    }
  }

  async #storeSaves() {
    const keys = [...this.#unstoredSaves];
    this.#unstoredSaves.clear();
    if (!this.savesKey) return;
    const changes = new Map(keys.map((key) => [key, this.saves.get(key) ?? null]));
    try {
      await writeSaves(this.savesKey, changes, this.id ? this.#origin : undefined);
    } catch (error) {
      for (const key of keys) this.#unstoredSaves.add(key);
      throw error;
    }
    if (this.id) this.#origin = undefined;
  }

  async #storeFiles() {
    const { files, name, firstName, lesson } = this;
    const id = this.id ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
    const revision = this.#revision + 1;
    const updated = Date.now();
    const record = { version: PROJECT_VERSION, id, name, firstName, lesson, revision, updated };
    if (await writeProject(record, files, this.#stored)) {
      if (!this.id) {
        // Its saves move to the new id.
        for (const key of this.saves.keys()) this.#unstoredSaves.add(key);
        if (!this.#unstoredSaves.size) this.#origin = undefined;
      }
      [this.id, this.#revision, this.#stored] = [id, revision, files];
      this.#changed = this.files !== files || this.name !== name;
    } else {
      [this.id, this.#revision, this.#stored] = [null, 0, new Map()];
      this.#downloadedRevision = 0;
      this.#origin = undefined;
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
