/** Keys that would scroll the page, leave it, or open the browser's search. */
const TAKEN_KEYS = /^(Arrow|Page|Space$|Home$|End$|Backspace$|Slash$|Quote$|F[3489]$)/;
/** Keys that a one-line text field has no use for, or that leave it. */
const FIELD_EXITS = /^(Enter|Escape|Tab|ArrowUp|ArrowDown)$/;
/** The bit in `PointerEvent.buttons` for each `PointerEvent.button`. */
const BUTTON_BITS = [1, 4, 2, 8, 16];
/** Pixels in a wheel event's pixel, line and page. */
const WHEEL_UNITS = [1, 40, 800];

/**
 * Forwards keys while the game has the focus, and pointers over it in the game's pixels.
 * @param {import("./context").BridgeContext} context
 */
export default function inputBridge({ element, surface, canvas, emit, signal }) {
  let [width, height] = [canvas.width, canvas.height];
  let wheelCaptured = false;

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const down = event.type === "keydown";
    const target = /** @type {Element} */ (event.composedPath()[0]);
    let { code } = event;
    if (target.matches("input, textarea")) {
      // Safari ends a composition before its Enter, and marks that with key code 229.
      const exits = FIELD_EXITS.test(event.key) && !event.isComposing && event.keyCode !== 229;
      if (down && !exits) return;
      // Phone keyboards give no code.
      if (exits) code ||= event.key;
    }
    const shortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (down && !shortcut && TAKEN_KEYS.test(code)) event.preventDefault();
    emit({ type: "key", code, down, repeat: event.repeat, shift: event.shiftKey });
    // macOS sends no keyup for keys that were let go while Command was down.
    if (!down && event.key === "Meta") emit({ type: "blur" });
  }

  /** @param {MouseEvent} event */
  function position(event) {
    const box = canvas.getBoundingClientRect();
    return {
      x: ((event.clientX - box.left) / (box.width || 1)) * width,
      y: ((event.clientY - box.top) / (box.height || 1)) * height,
    };
  }

  /** @param {PointerEvent} event */
  function onPointer(event) {
    let phase = event.type.slice("pointer".length);
    if (phase === "down") {
      if (!element.matches(":focus-within")) element.focus({ preventScroll: true });
    } else if (phase === "move" && event.button >= 0) {
      // A second button, pressed or let go while one is held, arrives as a move.
      phase = event.buttons & BUTTON_BITS[event.button] ? "down" : "up";
    }
    const { pointerId: id, pointerType: kind } = event;
    const button = Math.max(event.button, 0);
    emit({ type: "pointer", phase, id, kind, button, ...position(event) });
    // A text field keeps its pointer, with which the player selects.
    const inField = event.target instanceof HTMLInputElement;
    if (event.type === "pointerdown" && event.isTrusted && !inField) canvas.setPointerCapture(id);
  }

  /** @param {WheelEvent} event */
  function onWheel(event) {
    if (wheelCaptured && element.matches(":focus-within")) event.preventDefault();
    const unit = WHEEL_UNITS[event.deltaMode];
    emit({ type: "wheel", dx: event.deltaX * unit, dy: event.deltaY * unit, ...position(event) });
  }

  /** @param {FocusEvent} event */
  function onFocusOut(event) {
    if (!element.contains(/** @type {Node | null} */ (event.relatedTarget))) emit({ type: "blur" });
  }

  /** @param {MouseEvent} event */
  function onContextMenu(event) {
    if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
  }

  surface.style.touchAction = "none";
  element.addEventListener("keydown", onKey, { signal });
  element.addEventListener("keyup", onKey, { signal });
  element.addEventListener("focusout", onFocusOut, { signal });
  window.addEventListener("blur", () => emit({ type: "blur" }), { signal });
  surface.addEventListener("pointerdown", onPointer, { signal });
  surface.addEventListener("pointermove", onPointer, { signal });
  surface.addEventListener("pointerup", onPointer, { signal });
  surface.addEventListener("pointercancel", onPointer, { signal });
  surface.addEventListener("pointerleave", onPointer, { signal });
  surface.addEventListener("wheel", onWheel, { signal, passive: false });
  surface.addEventListener("contextmenu", onContextMenu, { signal });

  return {
    /** @param {number} gameWidth @param {number} gameHeight */
    listen(gameWidth, gameHeight) {
      [width, height] = [gameWidth, gameHeight];
    },

    /** @param {boolean} captured */
    captureWheel(captured) {
      wheelCaptured = captured;
    },
  };
}
