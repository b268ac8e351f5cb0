import { layout } from "bee:kernels";
import { Canvas2D } from "./replay/canvas2d.js";
import { SHORTEST_RUN, webglIfQuicker } from "./replay/choice.js";
import { spellOut } from "./replay/copies.js";
import { Cutouts } from "./replay/cutouts.js";
import { TEXT_RENDERING } from "./replay/looks.js";
import { Replayer } from "./replay/replayer.js";
import { enterHook, leaveHook } from "./replay/state_stack.js";
import { clear, pushTransform, pushViewport } from "./replay/views.js";

/** On a smaller target, such as a chunk of tiles, a hand-over would copy far more than it shows. */
const FEWEST_PIXELS = 128 * 128 + 1;

/**
 * Draws the records that Python wrote, and measures text for it.
 * @param {import("./context").BridgeContext} context
 */
export default function replayBridge(context) {
  const { images, heap } = context;
  /** @type {any[]} */
  const paints = [];
  const cutouts = new Cutouts(context);
  const canvas2d = new Canvas2D(images, cutouts, paints);
  /** @type {import("./webgl.js").WebGL | null} */
  let webgl = null;
  let mayFetchWebgl = false;
  /** @param {CanvasRenderingContext2D} ctx @param {number} count */
  const suitsWebgl = ({ canvas }, count) =>
    count >= (webgl?.shortestRun ?? SHORTEST_RUN) && canvas.width * canvas.height >= FEWEST_PIXELS;
  /** @type {import("./replay/replayer.js").DrawRun} */
  const drawRun = (ctx, values, first, end) => {
    const isLong = suitsWebgl(ctx, (end - first) / layout.STRIDE);
    if (isLong && webgl) return webgl.draw(ctx, values, first, end, canvas2d);
    canvas2d.draw(ctx, values, first, end);
    if (isLong && mayFetchWebgl) {
      mayFetchWebgl = false;
      webglIfQuicker(context).then((fetched) => {
        webgl ??= fetched;
      });
    }
  };
  /** @type {import("./replay/replayer.js").DrawCopies} */
  const drawCopies = (ctx, copies) => {
    if (suitsWebgl(ctx, copies.count) && webgl?.drawCopies(ctx, copies)) return;
    drawRun(ctx, spellOut(copies), 0, copies.count * layout.STRIDE);
  };
  /** @type {number[]} */
  const freeHandles = [];
  /** By handle, how often each image has changed. @type {number[]} */
  const imageVersions = [];
  /** @param {number} handle @param {boolean} [inPart] true if its `Changes` say where */
  const imageChanged = (handle, inPart) => {
    imageVersions[handle] = (imageVersions[handle] ?? 0) + 1;
    if (inPart) return;
    cutouts.forget(handle);
    webgl?.imageChanged(handle);
  };
  const ruler = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  ruler.textRendering = TEXT_RENDERING;
  let rulerFont = "";

  return {
    /** @param {number} base */
    createReplayer: (base) => new Replayer(heap, drawRun, drawCopies, base, cutouts),
    /** @type {typeof clear} */
    clear(ctx, width, height, smooth, background) {
      if (ctx.canvas === context.canvas) cutouts.beginFrame();
      clear(ctx, width, height, smooth, background);
    },
    pushTransform,
    pushViewport,
    enterHook,
    leaveHook,
    imageChanged,
    imageVersions,
    paints,
    canvas2d,

    /**
     * @param {import("./webgl.js").WebGL | undefined} given draws the long runs
     * @param {boolean} mayFetch whether to fetch that at the first long run, if it would be quicker
     */
    setWebgl(given, mayFetch) {
      // One that is set aside hears of no more changes, so its textures would go stale.
      if (webgl !== given) for (const handle of images.keys()) webgl?.imageChanged(handle);
      [webgl, mayFetchWebgl] = [given ?? null, mayFetch];
    },

    /**
     * @param {number} width @param {number} height
     * @param {boolean} [willReadFrequently] keeps it off the GPU, where it could be lost
     * @returns its handle and its context
     */
    createTarget(width, height, willReadFrequently) {
      const ctx = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently });
      if (!ctx) throw new Error(`The browser refused a canvas of ${width}×${height} pixels`);
      const handle = freeHandles.pop() ?? images.length;
      images[handle] = /** @type {any} */ (ctx.canvas);
      return [handle, ctx];
    },

    /** @param {number} handle @param {boolean} isLent whether a game may still use its canvas */
    releaseTarget(handle, isLent) {
      if (isLent) images[handle] = /** @type {any} */ (new OffscreenCanvas(1, 1));
      else Object.assign(images[handle], { width: 1, height: 1 });
      imageChanged(handle);
      freeHandles.push(handle);
    },

    /** @param {string} color @returns its red, green, blue and alpha, from 0 to 255 */
    colorChannels(color) {
      ruler.clearRect(0, 0, 1, 1);
      ruler.fillStyle = color;
      ruler.fillRect(0, 0, 1, 1);
      return [...ruler.getImageData(0, 0, 1, 1).data];
    },

    /** @param {string} json pairs of an entity's id and its paint */
    setPaints(json) {
      for (const [id, paint] of JSON.parse(json)) {
        while (paints.length <= id) paints.push(null);
        paints[id] = paint;
      }
    },

    /** @param {number} handle */
    image: (handle) => images[handle],

    /** @param {string} font @param {string} text */
    measureText(font, text) {
      if (font !== rulerFont) ruler.font = rulerFont = font;
      return ruler.measureText(text).width;
    },
  };
}
