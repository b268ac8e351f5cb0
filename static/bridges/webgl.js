import { layout } from "bee:kernels";
import { SHORTEST_RUN } from "./replay/choice.js";
import { Atlas } from "./webgl/atlas.js";
import { Device, TEXTURE_UNITS } from "./webgl/device.js";

const { WIDTH, HEIGHT, IMAGE, SECOND_ALPHA, STRIDE, BLANK, RECTANGLE, ELLIPSE } = layout;
/**
 * The blend modes for which it makes no difference that the records are first mixed with each
 * other, and how to mix them: by the names of WebGL's factor for what is already there.
 * @type {Partial<Record<GlobalCompositeOperation, import("./webgl/device.js").Factor>>}
 */
const FACTORS = {
  "source-over": "ONE_MINUS_SRC_ALPHA",
  "destination-out": "ONE_MINUS_SRC_ALPHA",
  lighter: "ONE",
  screen: "ONE_MINUS_SRC_COLOR",
};

/**
 * Draws long runs of records off screen, instanced, and hands each to a 2D context as one image.
 * @param {import("./context").BridgeContext} context
 */
export default function webglBridge(context) {
  return new WebGL(context);
}

export class WebGL {
  /** Shorter runs are left to Canvas 2D. */
  shortestRun = SHORTEST_RUN;
  /** Told how many milliseconds each hand-over took. @type {((ms: number) => void) | null} */
  onHandOver = null;
  #images;
  #canvas = document.createElement("canvas");
  /** Null while the browser gives no context. @type {Device | null} */
  #device = null;
  #atlas = new Atlas();
  /** By an image's handle, the number of the last batch that had it. @type {number[]} */
  #batchOf = [];
  #batchCount = 0;

  /** @param {import("./context").BridgeContext} context */
  constructor({ images, signal }) {
    this.#images = images;
    const canvas = this.#canvas;
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!gl) return;
    const open = () => {
      this.#device = Device.open(gl);
      this.#atlas = new Atlas();
    };
    open();
    // Unless the default is prevented, a lost context never comes back.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault(), { signal });
    canvas.addEventListener("webglcontextrestored", open, { signal });
    // A page has only a few contexts to give out.
    signal.addEventListener("abort", () => gl.getExtension("WEBGL_lose_context")?.loseContext());
  }

  /** @param {number} handle */
  imageChanged(handle) {
    this.#device?.dropTexture(handle);
  }

  /**
   * Draw records that share the context's blend mode and clip.
   * @param {CanvasRenderingContext2D} ctx @param {Float32Array} values
   * @param {number} first @param {number} end indexes into `values`
   * @param {import("./replay/canvas2d.js").Canvas2D} canvas2d draws whatever WebGL does not
   */
  draw(ctx, values, first, end, canvas2d) {
    const device = this.#device;
    const factor = FACTORS[ctx.globalCompositeOperation];
    let drawn = first;
    if (device && factor && device.fits(ctx.canvas)) {
      const takesPictures = factor === "ONE_MINUS_SRC_ALPHA";
      this.#atlas.startRun();
      for (let start = first; start < end; ) {
        const batches = this.#gather(device, values, start, end, takesPictures ? canvas2d : null);
        const stop = batches[batches.length - 1].end;
        if (stop - start >= this.shortestRun * STRIDE) {
          this.#atlas.showPictures(values);
          device.draw(values, start, batches, factor, ctx.imageSmoothingEnabled);
          if (drawn < start) canvas2d.draw(ctx, values, drawn, start);
          this.#handOver(ctx);
          drawn = stop;
        }
        this.#atlas.forgetWaiting();
        start = stop + STRIDE;
      }
    }
    if (drawn < end) canvas2d.draw(ctx, values, drawn, end);
  }

  /**
   * Draw copies in the context's blend mode and clip. Only their own fields are uploaded.
   * @param {CanvasRenderingContext2D} ctx @param {import("./replay/copies.js").Copies} copies
   * @returns {boolean} false if it cannot
   */
  drawCopies(ctx, copies) {
    const device = this.#device;
    const factor = FACTORS[ctx.globalCompositeOperation];
    const image = copies.values[copies.model + IMAGE];
    if (!(device && factor && device.fits(ctx.canvas))) return false;
    if (image >= 0 && !device.upload(image, this.#images[image])) return false;
    device.drawCopies(copies, image >= 0 ? [image] : [], factor, ctx.imageSmoothingEnabled);
    this.#handOver(ctx);
    return true;
  }

  /**
   * Cut records into batches of few enough textures, up to the first that WebGL cannot draw.
   * @param {Device} device @param {Float32Array} values @param {number} at @param {number} end
   * @param {import("./replay/canvas2d.js").Canvas2D | null} canvas2d makes pictures of text and paths
   */
  #gather(device, values, at, end, canvas2d) {
    /** @type {import("./webgl/device.js").Batch} */
    let batch = { end, handles: [] };
    const batches = [batch];
    const batchOf = this.#batchOf;
    this.#batchCount += 1;
    for (; at < end; at += STRIDE) {
      let image = values[at + IMAGE] | 0;
      if (image === BLANK || image === -RECTANGLE) continue;
      if (image === -ELLIPSE) {
        // The shader has no exact distance from an ellipse, which its outline would need.
        if (values[at + SECOND_ALPHA] === 0 || values[at + WIDTH] === values[at + HEIGHT]) continue;
        break;
      }
      if (image < 0) {
        if (!(canvas2d && this.#atlas.take(device, values, at, canvas2d))) break;
        image = Atlas.HANDLE;
        if (batch.handles.includes(image)) continue;
      } else if (batchOf[image] === this.#batchCount) continue;
      else if (!device.upload(image, this.#images[image])) break;
      if (batch.handles.length === TEXTURE_UNITS) {
        batch.end = at;
        batch = { end, handles: [] };
        batches.push(batch);
        this.#batchCount += 1;
      }
      if (image !== Atlas.HANDLE) batchOf[image] = this.#batchCount;
      batch.handles.push(image);
    }
    batch.end = at;
    return batches;
  }

  /** @param {CanvasRenderingContext2D} ctx */
  #handOver(ctx) {
    const started = performance.now();
    ctx.resetTransform();
    ctx.globalAlpha = 1;
    ctx.drawImage(this.#canvas, 0, 0);
    this.onHandOver?.(performance.now() - started);
  }
}
