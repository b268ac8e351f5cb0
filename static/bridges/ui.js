import { hiddenBox, isField, Mirrored } from "./ui/elements.js";
import { putIn, takeOut } from "./ui/groups.js";

/**
 * Lays the accessibility mirror over the canvas, and reports what is done to it other than by
 * pointer or key, which the input bridge forwards.
 * @param {import("./context").BridgeContext} context
 */
export default function uiBridge({ element, surface, emit, playerInput, signal }) {
  const root = hiddenBox("div");
  root.style.cssText += `overflow:hidden;overflow:clip;pointer-events:none;font-size:1px;
    user-select:none;-webkit-user-select:none`;
  const shadow = /** @type {ShadowRoot} */ (surface.getRootNode());
  // The canvas draws the placeholder.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".mirror ::placeholder { color: transparent }");
  root.className = "mirror";

  /** @type {Map<number, Mirrored>} */
  const byId = new Map();
  /** @type {WeakMap<EventTarget, Mirrored>} */
  const byNode = new WeakMap();
  let gameWidth = 1;
  let applying = false;
  let mouseIsFocusing = false;
  let pressedSinceClick = false;

  const fit = () => {
    root.style.transform = `scale(${Number.parseFloat(getComputedStyle(surface).width) / gameWidth})`;
  };
  const observer = new ResizeObserver(fit);

  /** @param {string} action @param {object} [fields] */
  function report(action, fields) {
    if (!applying) emit({ type: "ui", action, ...fields });
  }

  /**
   * @param {string} type
   * @param {(widget: Mirrored, event: any) => void} handle
   */
  function onWidget(type, handle) {
    /** @param {Event} event */
    const listener = (event) => {
      const widget = event.target && byNode.get(event.target);
      if (widget) handle(widget, event);
    };
    root.addEventListener(type, listener, { signal, capture: true, passive: false });
  }

  /** @param {Mirrored} widget */
  function reportText({ id, node }) {
    report("text", { id, text: /** @type {HTMLInputElement} */ (node).value });
  }

  /** @param {Mirrored} [widget] */
  function reportScroll(widget) {
    if (!widget || isField(widget.node)) return;
    const { scrollLeft: x, scrollTop: y } = widget.node;
    if (x !== widget.scroll[0] || y !== widget.scroll[1]) report("scroll", { id: widget.id, x, y });
    widget.scroll = [x, y];
  }

  onWidget("input", reportText);
  onWidget("compositionstart", (widget) => {
    widget.composing = true;
  });
  onWidget("compositionend", (widget) => {
    widget.composing = false;
    reportText(widget);
  });
  // Python's hit test decides what a pointer clicks and focuses.
  onWidget("click", ({ id }, event) => {
    if (!(pressedSinceClick && event.detail)) playerInput.send({ type: "ui", action: "click", id });
  });
  onWidget("mousedown", ({ node }, event) => {
    if (!isField(node)) event.preventDefault();
  });
  onWidget("focusin", ({ id }) => (mouseIsFocusing ? report("refocus") : report("focus", { id })));
  onWidget("focusout", (_, event) => {
    if (event.relatedTarget === element) report("refocus");
  });
  onWidget("scroll", reportScroll);
  // A scroll event comes late, and a press must not overtake it.
  onWidget("pointerdown", (_, /** @type {PointerEvent} */ event) => {
    for (const node of event.composedPath()) reportScroll(byNode.get(node));
  });
  onWidget("wheel", (_, /** @type {WheelEvent} */ event) => {
    // The wheel is the page's once no list under it can go further.
    const scrolls = (/** @type {EventTarget} */ node) =>
      byNode.get(node)?.canScroll(event.deltaX, event.deltaY);
    if (playerInput.isHeard && event.composedPath().some(scrolls)) event.preventDefault();
  });

  /** @param {Event} event */
  function notePointer({ type }) {
    pressedSinceClick = type !== "click";
    if (type !== "mousedown") return;
    mouseIsFocusing = true;
    setTimeout(() => {
      mouseIsFocusing = false;
    });
  }
  for (const type of ["pointerdown", "mousedown", "click"]) {
    surface.addEventListener(type, notePointer, { signal });
  }
  element.addEventListener("keydown", () => (mouseIsFocusing = false), { signal });
  element.addEventListener("focus", () => shadow.activeElement || report("refocus"), { signal });
  // When only the window loses the focus, the game stays the page's active element.
  const pageFocus = () => /** @type {Document} */ (element.getRootNode()).activeElement;
  element.addEventListener("blur", () => pageFocus() === element || report("leave"), { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    root.remove();
    shadow.adoptedStyleSheets = shadow.adoptedStyleSheets.filter((each) => each !== sheet);
  });

  /** @param {number} id */
  const widgetOf = (id) => /** @type {Mirrored} */ (byId.get(id));

  /** @type {Record<string, (id: number, ...rest: any[]) => void>} */
  const changes = {
    make(id, tag) {
      const widget = new Mirrored(id, tag);
      byId.set(id, widget);
      byNode.set(widget.node, widget);
    },
    seat(id, parent, before) {
      const { node } = widgetOf(id);
      const moved = node.isConnected ? [node] : [];
      const displaced = putIn(node, byId.get(parent)?.node ?? root, byId.get(before)?.node);
      for (const top of [...moved, ...displaced]) {
        for (const each of [top, ...top.querySelectorAll("div")]) byNode.get(each)?.restoreScroll();
      }
    },
    place: (id, place) => widgetOf(id).place(place),
    describe: (id, state) => widgetOf(id).describe(state),
    remove(id) {
      takeOut(widgetOf(id).node);
      byId.delete(id);
    },
  };

  return {
    open() {
      byId.clear();
      root.replaceChildren();
      surface.append(root);
      shadow.adoptedStyleSheets = [...new Set([...shadow.adoptedStyleSheets, sheet])];
      observer.observe(surface);
    },

    /** @param {number} width @param {number} height in the game's pixels */
    resize(width, height) {
      gameWidth = width;
      Object.assign(root.style, { width: `${width}px`, height: `${height}px` });
      fit();
    },

    /** @param {string} batch JSON @param {number} focusId 0 for the game itself */
    apply(batch, focusId) {
      // The focus is only moved within the game, never taken from the page around it.
      const active = shadow.activeElement;
      const hadFocus = pageFocus() === element && (!active || root.contains(active));
      applying = true;
      try {
        for (const [change, id, ...rest] of JSON.parse(batch)) changes[change](id, ...rest);
        const wanted = byId.get(focusId)?.node ?? element;
        const current = shadow.activeElement ?? pageFocus();
        if (hadFocus && wanted !== current && document.hasFocus())
          wanted.focus({ preventScroll: true });
      } finally {
        applying = false;
      }
    },
  };
}
