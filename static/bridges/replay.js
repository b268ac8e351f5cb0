import { Cutouts } from "./replay/cutouts.js";
import { Replayer } from "./replay/replayer.js";

/**
 * Draws the records that Python wrote, and measures text for it.
 * @param {import("./context").BridgeContext} context
 */
export default function replayBridge(context) {
  const { images, heap } = context;
  const cutouts = new Cutouts(context);
  const ruler = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  let rulerFont = "";

  return {
    createReplayer: () => new Replayer(heap, images, cutouts),

    /** @param {number} handle */
    image: (handle) => images[handle],

    /** @param {string} font @param {string} text */
    measureText(font, text) {
      if (font !== rulerFont) ruler.font = rulerFont = font;
      return ruler.measureText(text).width;
    },
  };
}
