import { layout } from "bee:kernels";
import { changesOf } from "../replay/changes.js";
import { fieldsOf } from "../replay/copies.js";
import { ATTRIBUTES, FRAGMENT, TEXTURE_UNITS, VERTEX } from "./shaders.js";

export { TEXTURE_UNITS };

const { STRIDE, OWN_EVERYTHING } = layout;

/** @typedef {"ONE" | "ONE_MINUS_SRC_ALPHA" | "ONE_MINUS_SRC_COLOR"} Factor */
/**
 * Records that one call draws: those before the index `end`, which show the images `handles`.
 * @typedef {{ end: number, handles: number[] }} Batch
 */

/** All that lives in a WebGL context, and so goes when that is lost. */
export class Device {
  #gl;
  /** @type {Map<number, WebGLTexture>} by an image's handle */
  #textures = new Map();
  /** By a surface's handle, the version that its texture shows. @type {Map<number, number | undefined>} */
  #versions = new Map();
  #handles = new Float32Array(TEXTURE_UNITS);
  #sampler;
  #isSmooth = true;
  /** The fields that the attributes read from the buffer, and the float that they start at. */
  #pointers = { varying: 0, start: 0 };
  #largest;
  #uniforms;

  /** @param {WebGL2RenderingContext} gl @returns {Device | null} null if the driver refuses */
  static open(gl) {
    const program = gl.createProgram();
    for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
      const shader = gl.createShader(type);
      if (!shader) return null;
      gl.shaderSource(shader, type === gl.VERTEX_SHADER ? VERTEX : FRAGMENT);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (gl.getProgramParameter(program, gl.LINK_STATUS)) return new Device(gl, program);
    console.warn(`Drawing without WebGL, which refused a shader: ${gl.getProgramInfoLog(program)}`);
    return null;
  }

  /** @param {WebGL2RenderingContext} gl @param {WebGLProgram} program */
  constructor(gl, program) {
    this.#gl = gl;
    this.#largest = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    /** @param {string} name */
    const uniform = (name) => gl.getUniformLocation(program, name);
    this.#uniforms = {
      size: uniform("size"),
      handles: uniform("handles"),
      hiding: uniform("hiding"),
    };
    gl.useProgram(program);
    gl.uniform1iv(uniform("images"), [...Array(TEXTURE_UNITS).keys()]);
    gl.enable(gl.BLEND);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    for (const index of ATTRIBUTES.keys()) gl.vertexAttribDivisor(index, 1);
    this.#sampler = gl.createSampler();
    gl.samplerParameteri(this.#sampler, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (let unit = 0; unit < TEXTURE_UNITS; unit++) gl.bindSampler(unit, this.#sampler);
  }

  /**
   * Grow to hold a target's pixels.
   * @param {{ width: number, height: number }} target
   * @returns {boolean} false if it cannot, or if the context is lost
   */
  fits({ width, height }) {
    const gl = this.#gl;
    const { canvas } = gl;
    if (gl.isContextLost() || Math.max(width, height) > this.#largest) return false;
    if (canvas.width < width) canvas.width = width;
    if (canvas.height < height) canvas.height = height;
    // A browser that is short of memory gives a smaller buffer, and stretches it.
    return gl.drawingBufferWidth === canvas.width && gl.drawingBufferHeight === canvas.height;
  }

  /**
   * See to it that an image has a texture, which shows it as it is now.
   * @param {number} handle @param {ImageBitmap} image
   * @returns {boolean} false if it is too large for one
   */
  upload(handle, image) {
    const changes = changesOf.get(image);
    const [version, shown] = [changes?.version, this.#versions.get(handle)];
    if (this.#textures.has(handle) && shown === version) return true;
    if (Math.max(image.width, image.height) > this.#largest) return false;
    const gl = this.#bind(handle);
    /** @type {import("../replay/changes.js").Paste} */
    const paste = (pixels, x, y) =>
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    if (shown === undefined || !changes?.pasteSince(shown, paste)) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    }
    this.#versions.set(handle, version);
    return true;
  }

  /**
   * Copy a picture into part of a square texture, which is made at the first call.
   * @param {number} handle @param {number} side
   * @param {number} x @param {number} y @param {OffscreenCanvas} picture
   */
  paste(handle, side, x, y, picture) {
    const isNew = !this.#textures.has(handle);
    const gl = this.#bind(handle);
    if (isNew) gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, side, side);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, gl.RGBA, gl.UNSIGNED_BYTE, picture);
  }

  /** @param {number} handle */
  dropTexture(handle) {
    const texture = this.#textures.get(handle);
    if (texture) this.#gl.deleteTexture(texture);
    this.#textures.delete(handle);
    this.#versions.delete(handle);
  }

  /**
   * Replace the canvas's picture with that of the records from the index `first` on.
   * @param {Float32Array} values @param {number} first @param {Batch[]} batches
   * @param {Factor} factor @param {boolean} smooth
   */
  draw(values, first, batches, factor, smooth) {
    const gl = this.#begin(factor, smooth);
    const length = batches[batches.length - 1].end - first;
    gl.bufferData(gl.ARRAY_BUFFER, values, gl.STREAM_DRAW, first, length);
    let start = first;
    for (const { end, handles } of batches) {
      this.#point(OWN_EVERYTHING, start - first);
      this.#drawBatch(handles, (end - start) / STRIDE);
      start = end;
    }
  }

  /**
   * Replace the canvas's picture with that of some copies.
   * @param {import("../replay/copies.js").Copies} copies @param {number[]} handles
   * @param {Factor} factor @param {boolean} smooth
   */
  drawCopies({ values, model, count, varying }, handles, factor, smooth) {
    const gl = this.#begin(factor, smooth);
    const length = count * fieldsOf(varying).length;
    gl.bufferData(gl.ARRAY_BUFFER, values, gl.STREAM_DRAW, model + STRIDE, length);
    this.#point(varying, 0);
    for (const [index, [field]] of ATTRIBUTES.entries()) {
      if ((varying >> field) & 1) continue;
      const at = model + field;
      // The shader ignores the floats beyond the attribute's own.
      gl.vertexAttrib4f(index, values[at], values[at + 1], values[at + 2], values[at + 3]);
    }
    this.#drawBatch(handles, count);
  }

  /** @param {number} varying @param {number} start */
  #point(varying, start) {
    if (varying === this.#pointers.varying && start === this.#pointers.start) return;
    this.#pointers = { varying, start };
    const [gl, fields] = [this.#gl, fieldsOf(varying)];
    for (const [index, [field, size]] of ATTRIBUTES.entries()) {
      const offset = fields.indexOf(field);
      if (offset < 0) gl.disableVertexAttribArray(index);
      else {
        gl.enableVertexAttribArray(index);
        gl.vertexAttribPointer(
          index,
          size,
          gl.FLOAT,
          false,
          4 * fields.length,
          4 * (start + offset),
        );
      }
    }
  }

  /** @param {number[]} handles @param {number} count */
  #drawBatch(handles, count) {
    const gl = this.#gl;
    this.#handles.fill(-1).set(handles);
    gl.uniform1fv(this.#uniforms.handles, this.#handles);
    for (const [unit, handle] of handles.entries()) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      this.#bind(handle);
    }
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
  }

  /** Clear the canvas, and set how to draw on it. @param {Factor} factor @param {boolean} smooth */
  #begin(factor, smooth) {
    const gl = this.#gl;
    const { width, height } = gl.canvas;
    gl.viewport(0, 0, width, height);
    gl.uniform2f(this.#uniforms.size, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.blendFunc(gl.ONE, gl[factor]);
    const [byAlpha, byColor] = [factor === "ONE_MINUS_SRC_ALPHA", factor === "ONE_MINUS_SRC_COLOR"];
    gl.uniform2f(this.#uniforms.hiding, Number(byAlpha), Number(byColor));
    if (smooth !== this.#isSmooth) {
      this.#isSmooth = smooth;
      for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
        gl.samplerParameteri(this.#sampler, filter, smooth ? gl.LINEAR : gl.NEAREST);
      }
    }
    return gl;
  }

  /** @param {number} handle */
  #bind(handle) {
    const gl = this.#gl;
    const texture = this.#textures.get(handle) ?? gl.createTexture();
    this.#textures.set(handle, texture);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    return gl;
  }
}
