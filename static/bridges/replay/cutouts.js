import { layout } from "bee:kernels";
import { changesOf } from "./changes.js";
import { hexColor } from "./looks.js";

const { WIDTH, HEIGHT, SOURCE_X, SOURCE_Y, IMAGE } = layout;
const { COLOR, SECOND_COLOR, SECOND_ALPHA, WHITE } = layout;
/** Beyond either of these, the cutouts that are no longer shown are dropped. */
const [MOST_PIXELS, MOST_CUTOUTS] = [8 * 1024 * 1024, 8192];
/** Beyond this many times as much, all are. */
const MOST_EXCESS = 8;
/** From this many pixels on, a picture has a canvas of its own, which may be on the GPU. */
const LARGE = 200 * 200;
/** Each doubles the opacity of the faintest pixels, which starts at 1 in 255. */
const DOUBLINGS = 10;
/** In place of a tint: the part's colours without their alpha, and the inverse of that alpha. */
const [OPAQUE, INVERSE] = [-1, -2];

/** @typedef {OffscreenCanvasRenderingContext2D} Context */
/** @typedef {[color: number, flash: number, flashAmount: number]} Look */
/**
 * A picture of a part. One whose pixels change is replaced by a new object.
 * @typedef {object} Cutout
 * @property {ImageBitmap | OffscreenCanvas} image
 * @property {Context | null} ctx that of a large one
 * @property {number} usedIn the frame that last wanted it
 * @property {number | undefined} version that of the surface which it shows
 */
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
  /** For small pictures. @type {Context | null} */
  #scratch = null;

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
    const image = this.#images[values[at + IMAGE]];
    const [color, amount] = [values[at + COLOR] | 0, values[at + SECOND_ALPHA]];
    return this.#cutout(image, this.#partOf(values, at), color, values[at + SECOND_COLOR], amount);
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
        for (const [key, { usedIn }] of part.cutouts) {
          // The next tint of a part that is shown will need these two.
          if (!(isHelper(key) ? isShown : usedIn >= before)) this.#drop(part, key);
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
   * @returns {Cutout}
   */
  #cutout(image, part, color, flash = 0, amount = 0) {
    const key = amount ? `${color} ${flash} ${amount}` : color;
    const version = changesOf.get(image)?.version;
    let cutout = part.cutouts.get(key);
    if (!cutout || cutout.version !== version) {
      /** @type {Look} */
      const look = [color, flash, amount];
      const mended = cutout && this.#mend(cutout, image, part, look);
      cutout = { ...(mended || this.#cut(image, part, look, key)), usedIn: 0, version };
      part.cutouts.set(key, cutout);
    }
    cutout.usedIn = this.#frame;
    return cutout;
  }

  /**
   * Make a picture anew, in place of any that the part has under this key.
   * @param {ImageBitmap} image @param {Part} part @param {Look} look @param {number | string} key
   */
  #cut(image, part, look, key) {
    const ctx = this.#paint(image, part, look, key);
    this.#drop(part, key);
    this.#count += 1;
    this.#pixels += part.width * part.height;
    if (ctx === this.#scratch) return { image: ctx.canvas.transferToImageBitmap(), ctx: null };
    return { image: ctx.canvas, ctx };
  }

  /**
   * Paint again just what has changed of a large part of a surface.
   * @param {Cutout} cutout @param {ImageBitmap} image @param {Part} part @param {Look} look
   * @returns {Cutout | null} null if it has to be cut anew
   */
  #mend(cutout, image, part, look) {
    const { ctx, version } = cutout;
    const isOnPixels = part.x % 1 === 0 && part.y % 1 === 0;
    const boxes = ctx && isOnPixels && changesOf.get(image)?.boxesSince(version ?? 0);
    if (!boxes) return null;
    ctx.globalAlpha = 1;
    ctx.globalCompositeOperation = "source-over";
    for (const [left, top, across, down] of boxes) {
      const [x, y] = [Math.max(left, part.x), Math.max(top, part.y)];
      const width = Math.min(left + across, part.x + part.width) - x;
      const height = Math.min(top + down, part.y + part.height) - y;
      if (width <= 0 || height <= 0) continue;
      /** @type {Part} */
      const patch = { x, y, width, height, cutouts: new Map(), next: undefined };
      ctx.clearRect(x - part.x, y - part.y, width, height);
      ctx.drawImage(this.#cutout(image, patch, ...look).image, x - part.x, y - part.y);
      for (const key of patch.cutouts.keys()) this.#drop(patch, key);
    }
    return cutout;
  }

  /** @param {Part} part @param {number | string} key @param {boolean} [keepsImage] */
  #drop(part, key, keepsImage) {
    const image = part.cutouts.get(key)?.image;
    if (!image) return;
    part.cutouts.delete(key);
    this.#count -= 1;
    this.#pixels -= part.width * part.height;
    if (image instanceof ImageBitmap) image.close();
    else if (!keepsImage) image.width = 0;
  }

  /**
   * The canvas's own multiply leaves a fringe on soft edges. So it is an opaque copy that is
   * multiplied, and the inverse of the image's alpha is then erased from that. Keeping the alpha
   * with "destination-in" would take eight times as long where there is no GPU.
   * @param {ImageBitmap} image @param {Part} part @param {Look} look @param {number | string} key
   */
  #paint(image, part, [color, flash, amount], key) {
    const isTinted = color !== WHITE && !isHelper(color);
    const needed = amount ? [color] : isTinted ? [OPAQUE, INVERSE] : [];
    const [base, inverse] = needed.map((each) => this.#cutout(image, part, each).image);
    // Only now, since making those may use the same scratch context.
    const ctx = this.#contextFor(part, key);
    if (amount) {
      ctx.drawImage(base, 0, 0);
      ctx.globalAlpha = amount;
      fill(ctx, "source-atop", flash);
    } else if (isTinted) {
      ctx.drawImage(base, 0, 0);
      fill(ctx, "multiply", color);
      ctx.globalCompositeOperation = "destination-out";
      ctx.drawImage(inverse, 0, 0);
    } else {
      if (color === INVERSE) {
        fill(ctx, "source-over", WHITE);
        ctx.globalCompositeOperation = "destination-out";
      }
      ctx.drawImage(image, -part.x, -part.y);
      for (let turn = 0; color === OPAQUE && turn < DOUBLINGS; turn++)
        ctx.drawImage(ctx.canvas, 0, 0);
    }
    return ctx;
  }

  /**
   * An empty context of a part's size. A large one is costly to make, so a tint that changes in
   * each frame takes the canvas of one that has passed.
   * @param {Part} part @param {number | string} key
   */
  #contextFor(part, key) {
    const { width, height, cutouts } = part;
    let ctx;
    if (width * height < LARGE) {
      // Small ones are made off the GPU, where each has a high fixed cost.
      this.#scratch ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
      ctx = /** @type {Context} */ (this.#scratch);
      Object.assign(ctx.canvas, { width, height });
    } else {
      /** @param {[number | string, Cutout]} entry */
      const hasPassed = ([each, { usedIn }]) => !isHelper(each) && usedIn < this.#frame - 1;
      const spare = cutouts.has(key) ? key : ([...cutouts].find(hasPassed)?.[0] ?? key);
      const made = cutouts.get(spare)?.ctx ?? new OffscreenCanvas(width, height).getContext("2d");
      this.#drop(part, spare, true);
      ctx = /** @type {Context} */ (made);
      ctx.globalAlpha = 1;
      ctx.globalCompositeOperation = "source-over";
    }
    ctx.clearRect(0, 0, width, height);
    return ctx;
  }
}

/** @param {number | string} key */
const isHelper = (key) => key === OPAQUE || key === INVERSE;

/**
 * @param {Context} ctx
 * @param {GlobalCompositeOperation} operation @param {number} color
 */
function fill(ctx, operation, color) {
  ctx.globalCompositeOperation = operation;
  ctx.fillStyle = hexColor(color);
  ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
}
