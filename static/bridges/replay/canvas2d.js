import { layout } from "bee:kernels";
import { changesOf } from "./changes.js";
import { Lettering } from "./lettering.js";
import { ellipse, Pen, path, rectangle, text } from "./looks.js";

const { A, B, C, D, X, Y, WIDTH, HEIGHT, SOURCE_X, SOURCE_Y, IMAGE, ALPHA, STRIDE } = layout;
const { MIXING, BLEND_LIMIT } = layout;
const { COLOR, SECOND_ALPHA, PAINT, WHITE, RECTANGLE, ELLIPSE, PATH, TEXT } = layout;
/** A larger region is likely a window that scrolls over one picture, and is not copied. */
const LARGEST_CUTOUT = 300 * 300;

/** Draws records one by one with Canvas 2D. WebGL's pictures are tested against these. */
export class Canvas2D {
  #images;
  #cutouts;
  #paints;
  #lettering = new Lettering();
  /** The context's transform while it only scales; otherwise NaN. */
  #scaleX = Number.NaN;
  #scaleY = Number.NaN;

  /**
   * @param {ImageBitmap[]} images @param {import("./cutouts.js").Cutouts} cutouts
   * @param {any[]} paints by entity id
   */
  constructor(images, cutouts, paints) {
    this.#images = images;
    this.#cutouts = cutouts;
    this.#paints = paints;
  }

  /**
   * It leaves the context's transform and styles changed.
   * @param {CanvasRenderingContext2D} ctx @param {Float32Array} values
   * @param {number} first @param {number} end indexes into `values`
   */
  draw(ctx, values, first, end) {
    const pen = new Pen(ctx);
    const smooth = ctx.imageSmoothingEnabled;
    this.#scaleX = Number.NaN;
    for (let at = first; at < end; at += STRIDE) {
      const look = -values[at + IMAGE];
      if (look <= 0) this.#image(pen, values, at, smooth);
      else if (look >= RECTANGLE) this.#shape(pen, values, at, look);
    }
  }

  /** The points or the words that go with a record. @param {Float32Array} values @param {number} at */
  paintOf(values, at) {
    return this.#paints[values[at + PAINT]];
  }

  /** @param {Pen} pen @param {Float32Array} values @param {number} at @param {boolean} smooth */
  #image(pen, values, at, smooth) {
    if (!pen.alpha(values[at + ALPHA])) return;
    /** @type {ImageBitmap | OffscreenCanvas} */
    let image = this.#images[values[at + IMAGE]];
    let left = values[at + SOURCE_X];
    let top = values[at + SOURCE_Y];
    const width = values[at + WIDTH];
    const height = values[at + HEIGHT];
    const a = values[at + A];
    const d = values[at + D];
    const x = values[at + X];
    const y = values[at + Y];
    const isUpright = values[at + B] === 0 && values[at + C] === 0 && a > 0 && d > 0;
    const isPixelForPixel = isUpright && a === 1 && d === 1 && x % 1 === 0 && y % 1 === 0;
    const area = width * height;
    const bleeds =
      smooth && !isPixelForPixel && area < LARGEST_CUTOUT && area < image.width * image.height;
    if (bleeds || values[at + COLOR] !== WHITE || values[at + SECOND_ALPHA] > 0) {
      image = this.#cutouts.of(values, at).image;
      left = top = 0;
    } else if (area >= LARGEST_CUTOUT && !changesOf.has(pen.ctx.canvas)) {
      image = changesOf.get(image)?.forGpu() ?? image;
    }
    if (isUpright) {
      this.#scale(pen.ctx, 1, 1);
      pen.ctx.drawImage(image, left, top, width, height, x, y, a * width, d * height);
    } else if (this.#transform(pen.ctx, values, at)) {
      pen.ctx.drawImage(image, left, top, width, height, 0, 0, width, height);
    }
  }

  /** @param {Pen} pen @param {Float32Array} values @param {number} at @param {number} look */
  #shape(pen, values, at, look) {
    const a = values[at + A];
    const d = values[at + D];
    let [x, y] = [0, 0];
    if (values[at + B] === 0 && values[at + C] === 0 && a > 0 && d > 0 && a + d < Infinity) {
      if (look === TEXT && this.#stamp(pen, values, at)) return;
      // Neighbours mostly share a scale, and setting a transform costs as much as a small shape.
      this.#scale(pen.ctx, a, d);
      x = values[at + X] / a;
      y = values[at + Y] / d;
    } else if (!this.#transform(pen.ctx, values, at)) return;
    if (look === RECTANGLE) rectangle(pen, values, at, x, y);
    else if (look === ELLIPSE) ellipse(pen, values, at, x, y);
    else if (look === PATH) path(pen, values, at, x, y, this.paintOf(values, at));
    else if (pen.alpha(values[at + ALPHA])) {
      text(pen, this.paintOf(values, at), x, y, values[at + WIDTH]);
    }
  }

  /**
   * Draw outlined text from a picture of it, if there is one that would look the same.
   * @param {Pen} pen @param {Float32Array} values @param {number} at
   */
  #stamp(pen, values, at) {
    const paint = this.paintOf(values, at);
    const scale = values[at + A];
    const isEven = Math.abs(values[at + D] / scale - 1) < 0.003;
    const isOpaque = values[at + ALPHA] === 1 && values[at + MIXING] % BLEND_LIMIT === 0;
    if (paint[1] === null || !isOpaque || !isEven) return false;
    const [x, y] = [values[at + X], values[at + Y]];
    const [width, height] = [values[at + WIDTH], values[at + HEIGHT]];
    const picture = this.#lettering.pictureOf(paint, x, y, width, height, scale);
    if (!picture?.image) return false;
    this.#scale(pen.ctx, 1, 1);
    pen.alpha(1);
    pen.ctx.drawImage(picture.image, Math.round(x - picture.x), Math.round(y - picture.y));
    return true;
  }

  /** @param {CanvasRenderingContext2D} ctx @param {number} x @param {number} y */
  #scale(ctx, x, y) {
    if (x === this.#scaleX && y === this.#scaleY) return;
    ctx.setTransform(x, 0, 0, y, 0, 0);
    this.#scaleX = x;
    this.#scaleY = y;
  }

  /** @param {CanvasRenderingContext2D} ctx @param {Float32Array} values @param {number} at */
  #transform(ctx, values, at) {
    this.#scaleX = Number.NaN;
    return enterSpace(ctx, values, at);
  }
}

/**
 * Give the context the matrix of a record or a box.
 * @param {CanvasRenderingContext2D} ctx @param {Float32Array | Float64Array} values @param {number} at
 * @returns {boolean} false if it is not finite: the canvas would ignore it, and keep the last one
 */
export function enterSpace(ctx, values, at) {
  const a = values[at + A];
  const b = values[at + B];
  const c = values[at + C];
  const d = values[at + D];
  const x = values[at + X];
  const y = values[at + Y];
  if (!Number.isFinite(a + b + c + d + x + y)) return false;
  ctx.setTransform(a, b, c, d, x, y);
  return true;
}
