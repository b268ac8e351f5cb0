import { Picture } from "./pictures.js";

/** Clear pixels around a strip, so that the smoothed edge of its picture shows nothing. */
const PADDING = 2;

/** The pictures of a y-sorted tile layer's rows. See `bee_web/effects/strips.py`. */
export class Strips {
  #chains;
  /** @type {{ picture: Picture, outer: CanvasRenderingContext2D, own: DOMMatrix }[]} */
  #open = [];

  /** @param {import("./chains.js").Chains} chains */
  constructor(chains) {
    this.#chains = chains;
  }

  /**
   * An upright context to draw on instead of `outer`, with a pixel for each of its, until `close`.
   * @param {CanvasRenderingContext2D} outer @param {number} alpha of each thing that is drawn
   * @param {number[]} edges in the units that `outer` draws in
   */
  open(outer, alpha, ...edges) {
    const { a, b, c, d, e, f } = outer.getTransform();
    // It is painted mirrored if need be, since the effects allow only for a turn afterwards.
    const height = Math.hypot(c, d) * Math.sign(a * d - b * c);
    const own = new DOMMatrix(b || c ? [Math.hypot(a, b), 0, 0, height, 0, 0] : [a, b, c, d, e, f]);
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const ends = [edges[axis], edges[axis + 2]].map((at) =>
        axis ? own.d * at + own.f : own.a * at + own.e,
      );
      return [Math.floor(Math.min(...ends)) - PADDING, Math.ceil(Math.max(...ends)) + PADDING];
    });
    const picture = new Picture(left, top, right - left, bottom - top);
    const { ctx } = picture;
    ctx.save();
    ctx.transform(own.a, 0, 0, own.d, own.e, own.f);
    [ctx.globalAlpha, ctx.imageSmoothingEnabled] = [alpha, outer.imageSmoothingEnabled];
    this.#open.push({ picture, outer, own });
    return ctx;
  }

  /**
   * Apply chains of effects to the picture, and draw it.
   * @param {number} alpha of the whole @param {number} scale device pixels to one of the pass
   * @param {number} x @param {number} y the viewport's middle, in the units of the strip's edges
   * @param {number} width @param {number} height the viewport's, in device pixels
   * @param {number[]} chains
   */
  close(alpha, scale, x, y, width, height, ...chains) {
    let [{ picture, outer, own }] = this.#open.splice(-1);
    picture.ctx.restore();
    const turn = outer.getTransform().multiply(own.inverse());
    const middle = own.transformPoint({ x, y });
    const placing = {
      scale,
      turn: [turn.d, -turn.c],
      box: [middle.x - width / 2, middle.y - height / 2, width, height],
      boxTurn: Math.atan2(turn.c, turn.d),
      isView: false,
      smooth: outer.imageSmoothingEnabled,
    };
    for (const chain of chains) picture = this.#chains.apply(chain, picture, placing);
    outer.save();
    outer.setTransform(turn);
    // Unsmoothed, each pixel of the target comes from just one of two strips that meet.
    [outer.globalAlpha, outer.imageSmoothingEnabled] = [alpha, false];
    picture.drawOn(outer);
    outer.restore();
    picture.release();
  }
}
