const MOST_PIXELS = 8 * 1024 * 1024;
const MOST_ENTRIES = 4096;

/** Parts of images multiplied by a colour. The oldest are dropped when there are too many. */
export class Tints {
  /** @type {Map<string, OffscreenCanvas>} */
  #made = new Map();
  #pixels = 0;
  /** Goes up whenever tinted images that others may hold have become unusable. */
  generation = 0;

  clear() {
    this.#made.clear();
    this.#pixels = 0;
    this.generation += 1;
  }

  /**
   * @param {ImageBitmap} image @param {number} handle @param {string} color
   * @param {number} x @param {number} y @param {number} width @param {number} height
   */
  get(image, handle, color, x, y, width, height) {
    const key = `${handle} ${color} ${x} ${y} ${width} ${height}`;
    let tinted = this.#made.get(key);
    if (!tinted) {
      tinted = multiply(image, color, x, y, Math.ceil(width), Math.ceil(height));
      this.#pixels += tinted.width * tinted.height;
      for (const [oldKey, old] of this.#made) {
        if (this.#pixels <= MOST_PIXELS && this.#made.size < MOST_ENTRIES) break;
        this.#pixels -= old.width * old.height;
        this.#made.delete(oldKey);
      }
      this.#made.set(key, tinted);
    }
    return tinted;
  }
}

/**
 * Pixel by pixel, since the canvas's own multiply leaves a fringe on soft edges.
 * @param {ImageBitmap} image @param {string} color
 * @param {number} x @param {number} y @param {number} width @param {number} height
 */
function multiply(image, color, x, y, width, height) {
  const canvas = new OffscreenCanvas(width, height);
  const ctx = /** @type {OffscreenCanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  ctx.fillStyle = color;
  ctx.fillRect(0, 0, 1, 1);
  const factors = Array.from(ctx.getImageData(0, 0, 1, 1).data, (part) => part / 255);
  ctx.clearRect(0, 0, 1, 1);
  ctx.drawImage(image, -x, -y);
  const pixels = ctx.getImageData(0, 0, width, height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at++) data[at] *= factors[at & 3];
  ctx.putImageData(pixels, 0, 0);
  return canvas;
}
