const VERTEX_SHADER = `#version 300 es
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);
}`;
const MOST_PROGRAMS = 64;

/** @typedef {{ program: WebGLProgram, uniforms: { name: string, type: number, place: WebGLUniformLocation | null }[] }} Compiled */

/** Runs fragment shaders over pictures. Colours are not multiplied by their alpha. */
export class Shaders {
  #gl;
  /** @type {Map<string, Compiled>} By source, the longest unused first. */
  #programs = new Map();
  /** @type {WebGLTexture[]} One for each unit. */
  #textures = [];
  /** What each unit holds, so that an image which has not changed is not sent again. @type {unknown[]} */
  #held = [];
  /** A texture is made of a whole canvas, and a picture's may be larger than it is. */
  #exact = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d")
  );

  /** Null where there is no WebGL2. @param {AbortSignal} signal */
  static open(signal) {
    // Safari 16 has no WebGL on an OffscreenCanvas.
    const options = { premultipliedAlpha: false, antialias: false, depth: false };
    const canvas = document.createElement("canvas");
    const gl = /** @type {WebGL2RenderingContext | null} */ (canvas.getContext("webgl2", options));
    return gl && new Shaders(gl, signal);
  }

  /** @param {WebGL2RenderingContext} gl @param {AbortSignal} signal */
  constructor(gl, signal) {
    this.#gl = gl;
    const forget = (/** @type {Event} */ event) => {
      event.preventDefault(); // Asks for the context to be restored.
      this.#programs.clear();
      [this.#textures, this.#held] = [[], []];
    };
    gl.canvas.addEventListener("webglcontextlost", forget, { signal });
    signal.addEventListener("abort", () => gl.getExtension("WEBGL_lose_context")?.loseContext());
  }

  get isLost() {
    return this.#gl.isContextLost();
  }

  /** @param {string} source @returns {string} the compiler's complaints, if it failed */
  compile(source) {
    const gl = this.#gl;
    if (this.#programs.has(source) || gl.isContextLost()) return "";
    const program = gl.createProgram();
    const logs = [VERTEX_SHADER, source].map((text, at) => {
      const shader = /** @type {WebGLShader} */ (
        gl.createShader(at ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)
      );
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      const log = gl.getShaderInfoLog(shader);
      gl.deleteShader(shader);
      return log;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      const log = logs[1] || gl.getProgramInfoLog(program);
      gl.deleteProgram(program);
      return gl.isContextLost() ? "" : log || "The browser gave no reason.";
    }
    const length = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS);
    const uniforms = Array.from({ length }, (_, at) => {
      const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, at));
      return { name, type, place: gl.getUniformLocation(program, name) };
    });
    for (const [oldSource, old] of this.#programs) {
      if (this.#programs.size < MOST_PROGRAMS) break;
      gl.deleteProgram(old.program);
      this.#programs.delete(oldSource);
    }
    this.#programs.set(source, { program, uniforms });
    return "";
  }

  /**
   * Replace a picture's content with what a shader makes of it.
   * @param {import("./pictures.js").Picture} picture @param {string} source
   * @param {Record<string, number[] | number>} values a lone number is an image's handle
   * @param {import("./filters.js").Setting} setting
   * @returns {boolean} false if it could not, as while the context is lost
   */
  run(picture, source, values, { images, smooth }) {
    const gl = this.#gl;
    const { left, top, width, height } = picture;
    this.compile(source);
    const compiled = this.#programs.get(source);
    if (!compiled || gl.isContextLost()) return false;
    // It only grows, since resizing is slow and one frame may shade pictures of many sizes.
    if (gl.canvas.width < width) gl.canvas.width = width;
    if (gl.canvas.height < height) gl.canvas.height = height;
    if (gl.drawingBufferWidth < width || gl.drawingBufferHeight < height) return false;
    gl.viewport(0, gl.drawingBufferHeight - height, width, height);
    gl.useProgram(compiled.program);

    const exact = this.#exact;
    if (exact.canvas.width !== width) exact.canvas.width = width;
    if (exact.canvas.height !== height) exact.canvas.height = height;
    exact.clearRect(0, 0, width, height);
    picture.drawOn(exact, -left, -top);
    this.#bind(0, exact.canvas, smooth, gl.CLAMP_TO_EDGE);
    let unit = 0;
    for (const { name, type, place } of compiled.uniforms) {
      const value = values[name];
      if (typeof value === "number") {
        this.#bind(++unit, /** @type {TexImageSource} */ (images[value]), smooth, gl.REPEAT);
        gl.uniform1i(place, unit);
      } else if (value) setUniform(gl, type, place, value);
    }
    gl.clear(gl.COLOR_BUFFER_BIT); // A shader may discard.
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    picture.ctx.clearRect(left, top, width, height);
    picture.ctx.drawImage(gl.canvas, 0, 0, width, height, left, top, width, height);
    return true;
  }

  /** @param {number} unit @param {TexImageSource} image @param {boolean} smooth @param {number} wrap */
  #bind(unit, image, smooth, wrap) {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + unit);
    this.#textures[unit] ??= gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.#textures[unit]);
    if (this.#held[unit] === image && image instanceof ImageBitmap) return;
    this.#held[unit] = image;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
      gl.texParameteri(gl.TEXTURE_2D, filter, smooth ? gl.LINEAR : gl.NEAREST);
    }
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) {
      gl.texParameteri(gl.TEXTURE_2D, axis, wrap);
    }
  }
}

/**
 * @param {WebGL2RenderingContext} gl @param {number} type
 * @param {WebGLUniformLocation | null} place @param {number[]} value
 */
function setUniform(gl, type, place, value) {
  const [x, y = 0, z = 0, w = 1] = value;
  if (type === gl.FLOAT_MAT3) gl.uniformMatrix3fv(place, false, value);
  else if (type === gl.FLOAT_VEC4) gl.uniform4f(place, x, y, z, w);
  else if (type === gl.FLOAT_VEC3) gl.uniform3f(place, x, y, z);
  else if (type === gl.FLOAT_VEC2) gl.uniform2f(place, x, y);
  else if (type === gl.INT) gl.uniform1i(place, x);
  else gl.uniform1f(place, x);
}
