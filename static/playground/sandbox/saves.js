/** In characters, keys included: what browsers allow a built game. */
export const MAX_SAVES = 5_000_000;

/** @param {Iterable<[string, string]>} saves */
export const sizeOfSaves = (saves) =>
  [...saves].reduce((sum, [key, value]) => sum + key.length + value.length, 0);

/**
 * A game's storage. The frame has none of its own, so the page keeps it, with the project.
 * @param {Map<string, string>} saves
 * @param {(saves: Map<string, string>) => void} onChange
 * @returns {Pick<Storage, "getItem" | "setItem" | "removeItem">}
 */
export function saveStorage(saves, onChange) {
  let announcing = false;

  /** @param {string} key @param {string | null} value */
  function change(key, value) {
    const old = saves.get(key);
    const freed = old === undefined ? 0 : key.length + old.length;
    const newSize = sizeOfSaves(saves) - freed + (value === null ? 0 : key.length + value.length);
    if (newSize > MAX_SAVES) throw new DOMException("The saves are full.", "QuotaExceededError");
    if (value === null) saves.delete(key);
    else saves.set(key, value);
    if (announcing) return;
    announcing = true;
    queueMicrotask(() => {
      announcing = false;
      onChange(saves);
    });
  }

  return {
    getItem: (key) => saves.get(key) ?? null,
    setItem: change,
    removeItem: (key) => change(key, null),
  };
}
