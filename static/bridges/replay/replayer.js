import { layout } from "bee:kernels";
import { enterSpace } from "./canvas2d.js";
import { fillWithCopies } from "./repeating.js";
import { enterHook, leaveHook } from "./state_stack.js";

const { WIDTH, HEIGHT, IMAGE, MIXING, STRIDE, BLANK, BLEND_LIMIT, REPEATS, BASE_ALPHA } = layout;
const { BOX_ALPHA, BOX_CLIP, BOX_STRIDE, TARGET_WIDTH, TARGET_HEIGHT, OWN_EVERYTHING } = layout;
/** In the order of `BLEND_MODES` in records.py. @type {GlobalCompositeOperation[]} */
export const BLENDS = [
  "source-over",
  "lighter",
  "multiply",
  "screen",
  "overlay",
  "darken",
  "lighten",
  "difference",
  "destination-out",
];

/**
 * Draws records that share a blend mode and a clip, both of which the context already has.
 * `first` and `end` are indexes into `values`.
 * @typedef {(ctx: CanvasRenderingContext2D, values: Float32Array, first: number, end: number) => void} DrawRun
 * @typedef {(ctx: CanvasRenderingContext2D, copies: import("./copies.js").Copies) => void} DrawCopies
 */

/** Cuts one painter's records into runs, which it reads in place from Python's memory. */
export class Replayer {
  #heap;
  #drawRun;
  #drawCopies;
  #cutouts;
  #baseAt;
  #recordsAt = 0;
  #boxesAt = 0;
  /** @type {CanvasRenderingContext2D} */ #ctx = /** @type {any} */ (null);
  #singles = new Float32Array();
  #doubles = new Float64Array();
  /** How many saves deep the context was before a `draw` hook, or -1 outside one. */
  #hookDepth = -1;

  /**
   * @param {() => ArrayBuffer} heap @param {DrawRun} drawRun @param {DrawCopies} drawCopies
   * @param {number} base an address @param {import("./cutouts.js").Cutouts} cutouts
   */
  constructor(heap, drawRun, drawCopies, base, cutouts) {
    this.#cutouts = cutouts;
    this.#heap = heap;
    this.#drawRun = drawRun;
    this.#drawCopies = drawCopies;
    this.#baseAt = base / 8;
  }

  /** @param {number} records @param {number} boxes their addresses */
  use(records, boxes) {
    this.#recordsAt = records / 4;
    this.#boxesAt = boxes / 8;
  }

  /** Tell Python the context's transform, opacity and size. @param {CanvasRenderingContext2D} ctx */
  begin(ctx) {
    this.#ctx = ctx;
    this.#followGrowth();
    const { a, b, c, d, e, f } = ctx.getTransform();
    this.#doubles.set([a, b, c, d, e, f], this.#baseAt);
    this.#doubles[this.#baseAt + BASE_ALPHA] = ctx.globalAlpha;
    this.#doubles[this.#baseAt + TARGET_WIDTH] = ctx.canvas.width;
    this.#doubles[this.#baseAt + TARGET_HEIGHT] = ctx.canvas.height;
  }

  /**
   * Draw some records, then set the context up for a hook that paints in `box`.
   * @param {number} start @param {number} stop @param {number} box
   */
  enter(start, stop, box) {
    this.finish(start, stop);
    const ctx = this.#ctx;
    const at = this.#boxesAt + box * BOX_STRIDE;
    this.#hookDepth = enterHook(ctx);
    this.#clip(this.#doubles[at + BOX_CLIP]);
    enterSpace(ctx, this.#doubles, at);
    ctx.globalAlpha = this.#doubles[at + BOX_ALPHA];
    ctx.beginPath();
  }

  /** Undo what the last hook did, and draw some records. @param {number} start @param {number} stop */
  finish(start, stop) {
    const ctx = this.#ctx;
    if (this.#hookDepth >= 0) leaveHook(ctx, this.#hookDepth);
    this.#hookDepth = -1;
    this.#followGrowth();
    const values = this.#singles;
    const end = this.#recordsAt + stop * STRIDE;
    for (let first = this.#recordsAt + start * STRIDE, at = first; first < end; first = at) {
      at += STRIDE;
      if (values[first + IMAGE] === BLANK) continue;
      const mixing = values[first + MIXING];
      while (at < end && values[at + MIXING] === mixing) at += STRIDE;
      ctx.save();
      const box = Math.floor(mixing / BLEND_LIMIT);
      this.#clip(box);
      ctx.globalCompositeOperation = BLENDS[mixing % REPEATS];
      if (mixing & REPEATS) {
        const tile = this.#cutouts.of(values, first);
        fillWithCopies(ctx, tile, values, first, this.#doubles, this.#boxesAt + box * BOX_STRIDE);
      } else this.#drawRun(ctx, values, first, at);
      ctx.restore();
    }
  }

  /** Draw copies of the first record. @param {number} count @param {number} varying */
  finishCopies(count, varying) {
    if (varying === OWN_EVERYTHING || !count) return this.finish(1, 1 + count);
    this.#followGrowth();
    const [ctx, values, model] = [this.#ctx, this.#singles, this.#recordsAt];
    ctx.save();
    ctx.globalCompositeOperation = BLENDS[values[model + MIXING]];
    this.#drawCopies(ctx, { values, model, count, varying });
    ctx.restore();
  }

  /** When the heap grows, every view of it becomes empty. */
  #followGrowth() {
    if (this.#singles.length) return;
    this.#singles = new Float32Array(this.#heap());
    this.#doubles = new Float64Array(this.#heap());
  }

  /** Clip to a box, and to whatever clips that. @param {number} box its number, or 0 */
  #clip(box) {
    const [ctx, boxes] = [this.#ctx, this.#doubles];
    for (let at = 0; box; box = boxes[at + BOX_CLIP]) {
      at = this.#boxesAt + box * BOX_STRIDE;
      enterSpace(ctx, boxes, at);
      ctx.beginPath();
      ctx.rect(0, 0, boxes[at + WIDTH], boxes[at + HEIGHT]);
      ctx.clip();
    }
  }
}
