import { list_changed_patches, read_version } from "bee:kernels";

/** If more than this share of a surface has changed, it is quicker to send whole. */
const MOST_TO_PASTE = 1 / 4;

/** @typedef {import("../kernels/link.js").Table} Table */
/** @typedef {[number, number, number, number]} Box Its x, y, width and height. */

/** What a kernel has listed in a surface's `Patches`. @param {Table} patches @param {number} count */
export function listedBoxes({ boxes }, count) {
  return Array.from({ length: count }, (_, index) => {
    const [left, top, right, bottom] = boxes.subarray(4 * index, 4 * index + 4);
    return /** @type {Box} */ ([left, top, right - left, bottom - top]);
  });
}

/** Lets the GPU's copies of a surface follow it at the cost of what changed. */
export class Changes {
  #ctx;
  #patches;
  #upload;
  /** @type {OffscreenCanvasRenderingContext2D | null} */
  #mirror = null;
  /** The version that the mirror shows, or -1. */
  #mirrored = -1;
  /** The version at the last call of `forGpu`, or -1. */
  #drawn = -1;

  /**
   * @param {OffscreenCanvasRenderingContext2D} ctx the surface's @param {() => Table} patches
   * @param {() => void} upload gives the canvas what Python has written
   */
  constructor(ctx, patches, upload) {
    this.#ctx = ctx;
    this.#patches = patches;
    this.#upload = upload;
  }

  /** That of the canvas. @returns {number} */
  get version() {
    this.#upload();
    return read_version(this.#patches());
  }

  /**
   * Hand over each part that has changed after a version.
   * @param {number} version @param {import("../replay/changes.js").Paste} paste
   * @returns {boolean} false, with nothing done, if that is too much
   */
  pasteSince(version, paste) {
    const boxes = this.boxesSince(version);
    for (const box of boxes ?? []) paste(this.#ctx.getImageData(...box), box[0], box[1]);
    return boxes !== null;
  }

  /**
   * What to draw on a canvas that may be on the GPU. The browser would send it all of the surface's
   * own canvas after each change, so one that changes in parts gets a mirror that stays there.
   * @returns {any} an image source
   */
  forGpu() {
    const { canvas } = this.#ctx;
    const [version, drawn] = [this.version, this.#drawn];
    this.#drawn = version;
    if (version === this.#mirrored) return this.#mirror?.canvas;
    const hasChangedInPart = drawn >= 0 && drawn < version && this.boxesSince(drawn);
    if (!hasChangedInPart) return canvas;
    this.#mirror ??= this.#createMirror();
    const mirror = this.#mirror;
    if (!mirror) return canvas;
    const paste = mirror.putImageData.bind(mirror);
    if (this.#mirrored < 0 || !this.pasteSince(this.#mirrored, paste)) {
      mirror.clearRect(0, 0, canvas.width, canvas.height);
      mirror.drawImage(canvas, 0, 0);
    }
    this.#mirrored = version;
    return mirror.canvas;
  }

  /** What has changed after a version, or null if that is too much to paste. @param {number} version */
  boxesSince(version) {
    const [patches, { width, height }] = [this.#patches(), this.#ctx.canvas];
    const boxes = listedBoxes(patches, list_changed_patches(patches, version));
    const area = boxes.reduce((sum, [, , across, down]) => sum + across * down, 0);
    return area > MOST_TO_PASTE * width * height ? null : boxes;
  }

  #createMirror() {
    const canvas = new OffscreenCanvas(this.#ctx.canvas.width, this.#ctx.canvas.height);
    canvas.addEventListener("contextrestored", () => {
      this.#mirrored = -1;
    });
    return canvas.getContext("2d", { willReadFrequently: false });
  }
}
