import { Cutouts } from "./replay/cutouts.js";
import { Replayer } from "./replay/replayer.js";
import { enterHook, leaveHook } from "./replay/saves.js";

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
    enterHook,
    leaveHook,

    /** @param {number} handle */
    image: (handle) => images[handle],

    /** @param {string} font @param {string} text */
    measureText(font, text) {
      if (font !== rulerFont) ruler.font = rulerFont = font;
      return ruler.measureText(text).width;
    },
  };
}
