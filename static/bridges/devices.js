/** Faster than frames, so that a short press is seen and the next frame has the latest. */
const POLL_MS = 8;

/**
 * Reports gamepads when they change, and a touch screen if that is the main pointer.
 * @param {import("./context").BridgeContext} context
 */
export default function devicesBridge({ element, emit, signal, loop }) {
  /** @type {Map<number, string>} What was last sent of each pad. */
  const sent = new Map();
  let timer = 0;
  let loopPaused = false;

  function pads() {
    try {
      return [...navigator.getGamepads()].filter((pad) => pad?.connected);
    } catch {
      return []; // An insecure page, or a frame that is not allowed gamepads.
    }
  }

  /** A pad cannot click, so it plays unless the focus is in another game or a text field. */
  function isListening() {
    const focused = document.activeElement;
    const elsewhere = focused?.matches(`${element.localName}, input, textarea, [contenteditable]`);
    return !document.hidden && (element.matches(":focus-within") || !elsewhere);
  }

  function poll() {
    const present = /** @type {Gamepad[]} */ (pads());
    for (const index of sent.keys()) {
      if (present.some((pad) => pad.index === index)) continue;
      sent.delete(index);
      emit({ type: "gamepad", index, connected: false });
    }
    const listening = isListening();
    // Two places hide the tremor of a stick at rest, which would fill a recording.
    const rounded = (/** @type {number} */ value) =>
      listening ? Math.round(value * 100) / 100 : 0;
    for (const { index, id: name, buttons, axes } of present) {
      const state = {
        buttons: buttons.map(({ value }) => rounded(value)),
        axes: axes.map(rounded),
      };
      const text = JSON.stringify(state);
      if (sent.get(index) === text) continue;
      sent.set(index, text);
      emit({ type: "gamepad", index, name, connected: true, ...state });
    }
    const wanted = present.length > 0 && !loopPaused && !signal.aborted;
    if (wanted && !timer) timer = window.setInterval(poll, POLL_MS);
    else if (!wanted) stop();
  }

  function stop() {
    clearInterval(timer);
    timer = 0;
  }

  window.addEventListener("gamepadconnected", poll, { signal });
  window.addEventListener("gamepaddisconnected", poll, { signal });
  for (const type of ["pause", "resume"]) {
    const follow = () => {
      loopPaused = type === "pause";
      poll();
    };
    loop.addEventListener(type, follow, { signal });
  }
  signal.addEventListener("abort", stop);
  // Not at once: the first look at the pads can be slow, and start-up should not wait for it.
  setTimeout(poll);
  if (matchMedia("(pointer: coarse)").matches) emit({ type: "touchscreen" });

  return {
    /** @param {number} index @param {number} seconds @param {number} strength */
    rumble(index, seconds, strength) {
      const effect = {
        duration: seconds * 1000,
        strongMagnitude: strength,
        weakMagnitude: strength,
      };
      const pad = pads().find((each) => each?.index === index);
      pad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
    },
  };
}
