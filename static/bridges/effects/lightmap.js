import { Picture } from "./pictures.js";

/** The doubles of a light, as in `bee_web/lights/table.py`. */
const [X, Y, RADIUS, START, WIDTH, COLOR, STRENGTH, STRIDE] = [0, 1, 2, 3, 4, 5, 6, 8];
/** Light is soft, so a larger view gets no more pixels of it than this. */
const MOST_PIXELS = 960 * 640;
const MOST_GRADIENTS = 512;
const FALLOFF_STEPS = 16;

/** Gathers the light that falls on a view, and then multiplies the view by it. */
export class Lightmap {
  #heap;
  /** @type {Map<number, CanvasGradient>} By 0xRRGGBB. */
  #gradients = new Map();
  /** @type {Picture} */ #picture = /** @type {any} */ (null);
  /** From the world to the picture. */
  #matrix = [1, 0, 0, 1, 0, 0];
  /** The viewport, in the pixels of the view's context. */
  #area = [0, 0, 0, 0];

  /** @param {import("../context").BridgeContext} context */
  constructor({ heap }) {
    this.#heap = heap;
  }

  /**
   * @param {CanvasRenderingContext2D} view in the game's pixels @param {string} ambient
   * @param {number} x @param {number} y @param {number} width @param {number} height the viewport
   * @param {number[]} camera its matrix
   */
  open(view, ambient, x, y, width, height, ...camera) {
    const { a, d, e, f } = view.getTransform();
    const [left, right] = [x, x + width].map((edge) => Math.round(edge * a + e));
    const [top, bottom] = [y, y + height].map((edge) => Math.round(edge * d + f));
    const [across, down] = [Math.max(1, right - left), Math.max(1, bottom - top)];
    const detail = Math.min(1, Math.sqrt(MOST_PIXELS / (across * down)));
    const picture = new Picture(0, 0, Math.ceil(across * detail), Math.ceil(down * detail));
    const { ctx } = picture;
    // All of the canvas, since smoothing may read a little beyond the picture. A translucent
    // ambient colour darkens less.
    for (const color of ["white", ambient]) {
      ctx.fillStyle = color;
      ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
    }
    // A plain sum would clip red first, and so turn warm lights green where they overlap.
    ctx.globalCompositeOperation = "screen";
    this.#picture = picture;
    this.#area = [left, top, across, down];
    const shrink = [picture.width / across, picture.height / down];
    const shift = [0, 0, 0, 0, e - left, f - top];
    this.#matrix = camera.map((part, at) => (part * (at % 2 ? d : a) + shift[at]) * shrink[at % 2]);
  }

  /** Add lights that cast no shadows. @param {number} address @param {number} count */
  add(address, count) {
    const lights = new Float64Array(this.#heap(), address, count * STRIDE);
    const { ctx } = this.#picture;
    for (let at = 0; at < lights.length; at += STRIDE) {
      this.#enter(lights, at);
      if (lights[at + WIDTH] < 2 * Math.PI) {
        ctx.moveTo(0, 0);
        ctx.arc(0, 0, 1, lights[at + START], lights[at + START] + lights[at + WIDTH]);
      } else ctx.rect(-1, -1, 2, 2);
      this.#shine(lights, at);
    }
  }

  /**
   * Add a light that reaches only as far as its rays.
   * @param {number} address @param {number} directionsAt @param {number} lengthsAt @param {number} count
   */
  addRays(address, directionsAt, lengthsAt, count) {
    const light = new Float64Array(this.#heap(), address, STRIDE);
    const directions = new Float64Array(this.#heap(), directionsAt, 2 * count);
    const lengths = new Float64Array(this.#heap(), lengthsAt, count);
    const { ctx } = this.#picture;
    this.#enter(light, 0);
    if (light[WIDTH] < 2 * Math.PI) ctx.moveTo(0, 0);
    for (let ray = 0; ray < count; ray++) {
      const length = lengths[ray] / light[RADIUS];
      ctx.lineTo(directions[2 * ray] * length, directions[2 * ray + 1] * length);
    }
    this.#shine(light, 0);
  }

  /** @param {CanvasRenderingContext2D} view @param {boolean} isOpaque */
  close(view, isOpaque) {
    const { ctx, width, height } = this.#picture;
    const [left, top, across, down] = this.#area;
    ctx.beginPath();
    view.save();
    view.resetTransform();
    // Multiplying paints the light itself where the view is transparent. So the view is made
    // opaque by drawing it on itself, and is given its own alpha back afterwards.
    const original = isOpaque ? null : new Picture(0, 0, view.canvas.width, view.canvas.height);
    original?.ctx.drawImage(view.canvas, 0, 0);
    for (let turn = 0; original && turn < 5; turn++) view.drawImage(view.canvas, 0, 0);
    view.globalCompositeOperation = "multiply";
    view.imageSmoothingEnabled = true;
    view.drawImage(ctx.canvas, 0, 0, width, height, left, top, across, down);
    view.globalCompositeOperation = "destination-in";
    original?.drawOn(view);
    original?.release();
    view.restore();
    this.#picture.release();
  }

  /** Start a path in a space where the light is the unit circle. @param {Float64Array} lights @param {number} at */
  #enter(lights, at) {
    const [a, b, c, d, e, f] = this.#matrix;
    const [x, y, r] = [lights[at + X], lights[at + Y], lights[at + RADIUS]];
    const { ctx } = this.#picture;
    ctx.setTransform(a * r, b * r, c * r, d * r, a * x + c * y + e, b * x + d * y + f);
    ctx.beginPath();
  }

  /** @param {Float64Array} lights @param {number} at */
  #shine(lights, at) {
    const { ctx } = this.#picture;
    ctx.fillStyle = this.#gradient(lights[at + COLOR]);
    for (let left = lights[at + STRENGTH]; left > 0; left--) {
      ctx.globalAlpha = Math.min(left, 1);
      ctx.fill();
    }
  }

  /** @param {number} color */
  #gradient(color) {
    let gradient = this.#gradients.get(color);
    if (!gradient) {
      if (this.#gradients.size >= MOST_GRADIENTS) this.#gradients.clear();
      gradient = this.#picture.ctx.createRadialGradient(0, 0, 0, 0, 0, 1);
      const rgb = `${color >> 16}, ${(color >> 8) & 255}, ${color & 255}`;
      for (let step = 0; step <= FALLOFF_STEPS; step++) {
        const way = step / FALLOFF_STEPS;
        gradient.addColorStop(way, `rgba(${rgb}, ${(1 - way * way) ** 2})`);
      }
      this.#gradients.set(color, gradient);
    }
    return gradient;
  }
}
