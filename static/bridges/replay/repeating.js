import { layout } from "bee:kernels";
import { enterSpace } from "./canvas2d.js";

const { ALPHA, BOX_PERIOD } = layout;

/** @type {WeakMap<object, { pattern: CanvasPattern | null, width: number, height: number }>} */
const patterns = new WeakMap();

/**
 * Fill the context's clip, which is a repeating sprite's box, with copies of its record.
 * @param {CanvasRenderingContext2D} ctx @param {import("./cutouts.js").Cutout} cutout
 * @param {Float32Array} values @param {number} at @param {Float64Array} boxes @param {number} box
 */
export function fillWithCopies(ctx, cutout, values, at, boxes, box) {
  const [width, height] = [0, 1].map((axis) => Math.ceil(boxes[box + BOX_PERIOD + axis]));
  const tile = cutout.image;
  let known = patterns.get(cutout);
  if (known?.width !== width || known.height !== height) {
    let whole = tile;
    // A trimmed frame is smaller than the step from one copy to the next.
    if (tile.width !== width || tile.height !== height) {
      whole = new OffscreenCanvas(width, height);
      whole.getContext("2d", { willReadFrequently: true })?.drawImage(tile, 0, 0);
    }
    known = { pattern: ctx.createPattern(whole, "repeat"), width, height };
    patterns.set(cutout, known);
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
