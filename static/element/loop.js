/** The first frame after a stop is given this, so that the game comes back without a jump. */
export const USUAL_FRAME = 1 / 60;

/** Calls a function on each animation frame, unless something holds it. */
export class Loop {
  /** @type {Set<string>} */
  #holds = new Set();
  #request = 0;
  #previous = 0;
  #onFrame;
  #onChange;

  /**
   * @param {(elapsed: number) => void} onFrame in seconds
   * @param {(running: boolean) => void} onChange
   */
  constructor(onFrame, onChange) {
    this.#onFrame = onFrame;
    this.#onChange = onChange;
    this.#holds.add("no game");
  }

  get running() {
    return this.#holds.size === 0;
  }

  /**
   * @param {"no game" | "paused" | "hidden" | "out of view"} reason
   * @param {boolean} held
   */
  hold(reason, held) {
    const wasRunning = this.running;
    if (held) this.#holds.add(reason);
    else this.#holds.delete(reason);
    if (this.running === wasRunning) return;
    this.#previous = 0;
    if (this.running) this.#request = requestAnimationFrame(this.#tick);
    else cancelAnimationFrame(this.#request);
    this.#onChange(this.running);
  }

  /**
   * Hold the loop whenever `element` cannot be seen, until `signal` is aborted.
   * @param {HTMLElement} element
   * @param {AbortSignal} signal
   */
  followVisibility(element, signal) {
    const followTab = () => this.hold("hidden", document.hidden);
    followTab();
    document.addEventListener("visibilitychange", followTab, { signal });
    const observer = new IntersectionObserver((entries) =>
      this.hold("out of view", !entries[entries.length - 1].isIntersecting),
    );
    observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** @param {number} now */
  #tick = (now) => {
    this.#request = requestAnimationFrame(this.#tick);
    const elapsed = this.#previous ? (now - this.#previous) / 1000 : USUAL_FRAME;
    this.#previous = now;
    // A browser that coarsens its clock can give two frames the same time.
    if (elapsed > 0) this.#onFrame(elapsed);
  };
}
