import { layout } from "bee:kernels";
import { enterSpace } from "./canvas2d.js";

const { ALPHA, BOX_PERIOD } = layout;

/** @type {WeakMap<CanvasImageSource, { pattern: CanvasPattern | null, width: number, height: number }>} */
const patterns = new WeakMap();

/**
 * Fill the context's clip, which is a repeating sprite's box, with copies of its record.
 * @param {CanvasRenderingContext2D} ctx @param {ImageBitmap} tile
 * @param {Float32Array} values @param {number} at @param {Float64Array} boxes @param {number} box
 */
export function fillWithCopies(ctx, tile, values, at, boxes, box) {
  const [width, height] = [0, 1].map((axis) => Math.ceil(boxes[box + BOX_PERIOD + axis]));
  let known = patterns.get(tile);
  if (known?.width !== width || known.height !== height) {
    /** @type {ImageBitmap | OffscreenCanvas} */
    let whole = tile;
    // A trimmed frame is smaller than the step from one copy to the next.
    if (tile.width !== width || tile.height !== height) {
      whole = new OffscreenCanvas(width, height);
      whole.getContext("2d", { willReadFrequently: true })?.drawImage(tile, 0, 0);
    }
    known = { pattern: ctx.createPattern(whole, "repeat"), width, height };
    patterns.set(tile, known);
  }
  // The path stays where it was made, and the pattern takes the transform that the fill has.
  ctx.resetTransform();
  ctx.beginPath();
  ctx.rect(0, 0, ctx.canvas.width, ctx.canvas.height);
  if (!(known.pattern && enterSpace(ctx, values, at))) return;
  ctx.fillStyle = known.pattern;
  ctx.globalAlpha = values[at + ALPHA];
  ctx.fill();
}
