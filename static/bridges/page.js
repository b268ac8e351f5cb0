/**
 * Hands the game's events to the page.
 * @param {import("./context.js").BridgeContext} context
 */
export default function page({ element, signal }) {
  return {
    /**
     * @param {string} name
     * @param {string} json
     */
    send(name, json) {
      const event = new CustomEvent(name, { detail: JSON.parse(json) });
      // After the frame, so that a listener may step, evaluate or remove the game.
      queueMicrotask(() => signal.aborted || element.dispatchEvent(event));
    },
  };
}
