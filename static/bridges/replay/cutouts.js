import { layout } from "bee:kernels";
import { hexColor } from "./looks.js";

const { WIDTH, HEIGHT, SOURCE_X, SOURCE_Y, IMAGE } = layout;
const { COLOR, SECOND_COLOR, SECOND_ALPHA, WHITE } = layout;
/** Beyond either of these, the cutouts that are no longer shown are dropped. */
const [MOST_PIXELS, MOST_CUTOUTS] = [8 * 1024 * 1024, 8192];
/** Beyond this many times as much, all are. */
const MOST_EXCESS = 8;
/** From this many pixels on, a picture is quicker to make on the GPU. */
const LARGE = 200 * 200;
/** Each doubles the opacity of the faintest pixels, which starts at 1 in 255. */
const DOUBLINGS = 10;
/** In place of a tint: the part's colours without their alpha. */
const OPAQUE = -1;

/** @typedef {{ bitmap: ImageBitmap, usedIn: number }} Cutout It was last wanted in that frame. */
/**
 * One part of an image.
 * @typedef {object} Part
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {Map<number | string, Cutout>} cutouts by their tint as 0xRRGGBB, or by that and a flash
 * @property {Part | undefined} next another with the same hash
 */

/**
 * Parts of images as images of their own, tinted or not. Smoothing would otherwise mix in a
 * frame's neighbours on its sheet.
 */
export class Cutouts {
  /** By an image's handle, then by a hash of the part's box. @type {Map<number, Map<number, Part>>} */
  #parts = new Map();
  #pixels = 0;
  #count = 0;
  #images;
  #frame = 0;
  /** For small pictures, and for large ones. @type {OffscreenCanvasRenderingContext2D[]} */
  #scratches = [];

  /** @param {import("../context").BridgeContext} context */
  constructor({ images, canvas, signal }) {
    this.#images = images;
    canvas.addEventListener("contextrestored", () => this.#forgetAll(), { signal });
  }

  /**
   * What a record shows, in its tint and flash. It is good until the next call.
   * @param {Float32Array} values @param {number} at
   */
  of(values, at) {
    if (this.#exceeds(MOST_EXCESS)) this.#forgetAll();
    const part = this.#partOf(values, at);
    const [image, color] = [this.#images[values[at + IMAGE]], values[at + COLOR] | 0];
    const tinted = this.#cutout(image, part, color);
    if (values[at + SECOND_ALPHA] === 0) return tinted;
    const key = `${color} ${values[at + SECOND_COLOR]} ${values[at + SECOND_ALPHA]}`;
    const kept = this.#kept(part, key);
    if (kept) return kept;
    const ctx = this.#startPicture(part);
    ctx.drawImage(tinted, 0, 0);
    ctx.globalAlpha = values[at + SECOND_ALPHA];
    fill(ctx, "source-atop", values[at + SECOND_COLOR]);
    return this.#keep(part, key, ctx.canvas);
  }

  /** What the last frame showed is kept, however much it is, or each frame would cut it anew. */
  beginFrame() {
    if (this.#exceeds(1)) {
      for (const handle of this.#parts.keys()) this.forget(handle, this.#frame);
    }
    this.#frame += 1;
  }

  /**
   * Drop the cutouts of an image.
   * @param {number} handle @param {number} [before] spares those that were used in this frame
   */
  forget(handle, before = Infinity) {
    const parts = this.#parts.get(handle);
    if (!parts) return;
    for (const [hash, first] of parts) {
      let left = 0;
      for (let /** @type {Part | undefined} */ part = first; part; part = part.next) {
        const isShown = [...part.cutouts.values()].some(({ usedIn }) => usedIn >= before);
        for (const [key, { bitmap, usedIn }] of part.cutouts) {
          // The next tint of a part that is shown will need its opaque copy.
          if (key === OPAQUE ? isShown : usedIn >= before) continue;
          this.#pixels -= bitmap.width * bitmap.height;
          this.#count -= 1;
          bitmap.close();
          part.cutouts.delete(key);
        }
        left += part.cutouts.size;
      }
      if (!left) parts.delete(hash);
    }
    if (!parts.size) this.#parts.delete(handle);
  }

  /** @param {number} times the limits */
  #exceeds(times) {
    return this.#pixels > times * MOST_PIXELS || this.#count > times * MOST_CUTOUTS;
  }

  #forgetAll() {
    for (const handle of this.#parts.keys()) this.forget(handle);
  }

  /** @param {Float32Array} values @param {number} at */
  #partOf(values, at) {
    const handle = values[at + IMAGE] | 0;
    const x = values[at + SOURCE_X];
    const y = values[at + SOURCE_Y];
    const width = Math.ceil(values[at + WIDTH]);
    const height = Math.ceil(values[at + HEIGHT]);
    let parts = this.#parts.get(handle);
    if (!parts) {
      parts = new Map();
      this.#parts.set(handle, parts);
    }
    const hash = (x + y * 4099 + width * 65537 + height * 524287) & 0x3fffffff;
    for (let part = parts.get(hash); part; part = part.next) {
      if (part.x === x && part.y === y && part.width === width && part.height === height) {
        return part;
      }
    }
    /** @type {Part} */
    const part = { x, y, width, height, cutouts: new Map(), next: parts.get(hash) };
    parts.set(hash, part);
    return part;
  }

  /**
   * @param {ImageBitmap} image @param {Part} part @param {number} color
   * @returns {ImageBitmap}
   */
  #cutout(image, part, color) {
    return this.#kept(part, color) ?? this.#keep(part, color, this.#cut(image, part, color));
  }

  /** @param {Part} part @param {number | string} key */
  #kept(part, key) {
    const cutout = part.cutouts.get(key);
    if (cutout) cutout.usedIn = this.#frame;
    return cutout?.bitmap;
  }

  /** @param {Part} part @param {number | string} key @param {OffscreenCanvas} picture */
  #keep(part, key, picture) {
    const bitmap = picture.transferToImageBitmap();
    part.cutouts.set(key, { bitmap, usedIn: this.#frame });
    this.#pixels += part.width * part.height;
    this.#count += 1;
    return bitmap;
  }

  /**
   * The canvas's own multiply leaves a fringe on soft edges. So it is an opaque copy that is
   * multiplied, and then given the image's alpha.
   * @param {ImageBitmap} image @param {Part} part @param {number} color
   */
  #cut(image, part, color) {
    const opaque = color !== WHITE && color !== OPAQUE && this.#cutout(image, part, OPAQUE);
    const ctx = this.#startPicture(part);
    if (opaque) {
      ctx.drawImage(opaque, 0, 0);
      fill(ctx, "multiply", color);
      ctx.globalCompositeOperation = "destination-in";
    }
    ctx.drawImage(image, -part.x, -part.y);
    for (let turn = 0; color === OPAQUE && turn < DOUBLINGS; turn++)
      ctx.drawImage(ctx.canvas, 0, 0);
    return ctx.canvas;
  }

  /** @param {Part} part */
  #startPicture({ width, height }) {
    // Small ones are made off the GPU, where each has a high fixed cost.
    const isLarge = width * height >= LARGE;
    this.#scratches[+isLarge] ??= /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: !isLarge })
    );
    const ctx = this.#scratches[+isLarge];
    Object.assign(ctx.canvas, { width, height });
    ctx.clearRect(0, 0, width, height);
    return ctx;
  }
}

/**
 * @param {OffscreenCanvasRenderingContext2D} ctx
 * @param {GlobalCompositeOperation} operation @param {number} color
 */
function fill(ctx, operation, color) {
  ctx.globalCompositeOperation = operation;
  ctx.fillStyle = hexColor(color);
  ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
}
