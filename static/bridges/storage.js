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
  /** @type {any[]} */
  const lastCalls = [];
  function leave() {
    for (const call of lastCalls) call();
    settle();
  }
  // A phone may end a hidden page with no further event.
  document.addEventListener("visibilitychange", () => document.hidden && leave(), { signal });
  addEventListener("pagehide", leave, { signal });
  signal.addEventListener("abort", () => {
    try {
      leave();
    } finally {
      for (const call of lastCalls.splice(0)) call.destroy();
    }
  });

  return {
    /** @param {string} key @param {number} [most] */
    read(key, most) {
      try {
        const text = storage.getItem(key);
        return typeof text === "string" ? ["found", text.slice(0, most)] : ["absent", ""];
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

    /** @param {string} key */
    remove(key) {
      try {
        storage.removeItem(key);
      } catch {
        // Storage is blocked, which the next write reports.
      }
    },

    persist() {
      // A page on plain HTTP has no `navigator.storage`, and a sandboxed frame is refused.
      navigator.storage?.persist?.().catch(() => {});
    },

    /**
     * Call back as soon as Python returns, even if the frame ends in an exception.
     * @param {any} call a proxy that is only lent for the length of this call
     */
    soon(call) {
      waiting.push(call.copy());
      queueMicrotask(settle);
    },

    /** @param {any} call a proxy that is only lent for the length of this call */
    on_leaving(call) {
      lastCalls.push(call.copy());
    },
  };
}
