import { Replayer } from "./replay/replayer.js";
import { Tints } from "./replay/tints.js";

/**
 * Draws the records that Python wrote, and measures text for it.
 * @param {import("./context").BridgeContext} context
 */
export default function replayBridge({ canvas, images, heap, signal }) {
  const tints = new Tints();
  const ruler = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  let rulerFont = "";
  canvas.addEventListener("contextrestored", () => tints.clear(), { signal });

  return {
    createReplayer: () => new Replayer(heap, images, tints),

    /** @param {number} handle */
    image: (handle) => images[handle],

    /** @param {string} font @param {string} text */
    measureText(font, text) {
      if (font !== rulerFont) ruler.font = rulerFont = font;
      return ruler.measureText(text).width;
    },
  };
}
