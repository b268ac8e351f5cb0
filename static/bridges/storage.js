/**
 * Text by key. `bee_web.host.storage.MemoryStorage` documents the methods.
 * @param {import("./context").BridgeContext} context
 */
export default function storageBridge({ storage, signal }) {
  /** @type {any[]} */
  const waiting = [];
  function settle() {
    for (const call of waiting.splice(0)) {
      try {
        call();
      } finally {
        call.destroy();
      }
    }
  }
  signal.addEventListener("abort", settle);

  return {
    /** @param {string} key */
    read(key) {
      try {
        const text = storage.getItem(key);
        return typeof text === "string" ? ["found", text] : ["absent", ""];
      } catch {
        return ["blocked", ""];
      }
    },

    /** @param {string} key @param {string} text */
    write(key, text) {
      try {
        storage.setItem(key, text);
        return "stored";
      } catch (error) {
        return /** @type {Error} */ (error).name === "QuotaExceededError" ? "full" : "blocked";
      }
    },

    /**
     * Call back as soon as Python returns, even if the frame ends in an exception.
     * @param {any} call a proxy that is only lent for the length of this call
     */
    soon(call) {
      waiting.push(call.copy());
      queueMicrotask(settle);
    },
  };
}
