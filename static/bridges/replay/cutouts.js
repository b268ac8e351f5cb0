const MOST_PIXELS = 8 * 1024 * 1024;
const MOST_ENTRIES = 8192;

/**
 * Parts of images as images of their own, tinted or not. Smoothing would otherwise mix in a
 * frame's neighbours on its sheet. The oldest are dropped when there are too many.
 */
export class Cutouts {
  /** @type {Map<string, ImageBitmap>} */
  #made = new Map();
  #pixels = 0;
  #images;
  /** Goes up whenever cutouts that others may hold have become unusable. */
  generation = 0;

  /** @param {import("../context").BridgeContext} context */
  constructor({ images, canvas, signal }) {
    this.#images = images;
    const forget = () => {
      this.#made.clear();
      this.#pixels = 0;
      this.generation += 1;
    };
    canvas.addEventListener("contextrestored", forget, { signal });
  }

  /**
   * @param {Float64Array} source an image's handle, then x, y, width and height
   * @param {string | null} [color] what to multiply it by
   */
  get(source, color = null) {
    const key = `${source.join()} ${color}`;
    let cutout = this.#made.get(key);
    if (!cutout) {
      const [handle, x, y, width, height] = source;
      cutout = cut(this.#images[handle], color, x, y, Math.ceil(width), Math.ceil(height));
      this.#pixels += cutout.width * cutout.height;
      for (const [oldKey, old] of this.#made) {
        if (this.#pixels <= MOST_PIXELS && this.#made.size < MOST_ENTRIES) break;
        this.#pixels -= old.width * old.height;
        this.#made.delete(oldKey);
      }
      this.#made.set(key, cutout);
    }
    return cutout;
  }
}

/**
 * @param {ImageBitmap} image @param {string | null} color
 * @param {number} x @param {number} y @param {number} width @param {number} height
 */
function cut(image, color, x, y, width, height) {
  const canvas = new OffscreenCanvas(width, height);
  const ctx = /** @type {OffscreenCanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  ctx.drawImage(image, -x, -y);
  if (color !== null) {
    // Pixel by pixel, since the canvas's own multiply leaves a fringe on soft edges.
    const pixels = ctx.getImageData(0, 0, width, height);
    const { data } = pixels;
    ctx.clearRect(0, 0, 1, 1);
    ctx.fillStyle = color;
    ctx.fillRect(0, 0, 1, 1);
    const factors = Array.from(ctx.getImageData(0, 0, 1, 1).data, (part) => part / 255);
    for (let at = 0; at < data.length; at++) data[at] *= factors[at & 3];
    ctx.putImageData(pixels, 0, 0);
  }
  return canvas.transferToImageBitmap();
}
