/**
 * The built-in effects. They use only what every browser's 2D context has, so they look the same
 * everywhere. Each takes a picture, which it may use up, and returns the result.
 */
import { drawFrame } from "../replay/frames.js";
import { blurred, halved } from "./blur.js";
import { Picture } from "./pictures.js";

/**
 * How a picture lies in its pass.
 * @typedef {object} Placing
 * @property {number} scale the picture's pixels to one of the pass's
 * @property {number[]} turn the cosine and sine of its rotation on the screen
 * @property {number[]} box the left, top, width and height of the entity, or of the view
 * @property {number} boxTurn radians by which the box is turned about its middle
 * @property {boolean} isView whether the picture is a window on something that goes on beyond it
 * @property {boolean} smooth false for pixel art
 */
/**
 * @typedef {Placing & { time: number, images: ImageBitmap[], shaders: () => import("./shaders.js").Shaders | null }} Setting
 */
/** @typedef {(picture: Picture, effect: any, setting: Setting) => Picture} Filter */

const COLOR_MATRIX = `#version 300 es
precision highp float;
in vec2 uv; out vec4 color;
uniform sampler2D image; uniform mat3 matrix; uniform float lift;
void main() { color = texture(image, uv); color.rgb = color.rgb * matrix + lift; }`;

/** @type {Record<string, Filter>} */
export const FILTERS = {
  blur(picture, { radius }, setting) {
    const result = softened(picture, radius, setting);
    picture.release();
    return result;
  },

  glow(picture, { color, radius, strength }, setting) {
    const halo = softened(picture, radius, setting);
    if (color !== null) halo.fill("source-in", color);
    const result = halo.blank();
    // At its own edge a blurred shape is half as strong.
    drawTimes(halo, result, "lighter", 2 * strength);
    result.absorb(picture, "source-over");
    if (color === null) {
      // Multiplied by itself, only what is bright is left to shine on its surroundings.
      halo.absorb(halo.copy(), "multiply");
      drawTimes(halo, result, "screen", strength);
    }
    halo.release();
    return result;
  },

  outline(picture, { color, width }, { scale, smooth }) {
    let line = picture.copy();
    // Each round spreads the last one's result, by no more than leaves no gaps in a thin line.
    for (let done = 0, left = Math.round(width * scale); left > 0; ) {
      const step = Math.min(left, 2 * done + 1);
      const wider = line.copy(step);
      for (const [dx, dy] of ring(step, smooth)) line.drawOn(wider.ctx, dx, dy);
      line.release();
      [line, done, left] = [wider, done + step, left - step];
    }
    line.fill("source-in", width * scale < 0.5 ? "transparent" : color);
    return line.absorb(picture, "source-over");
  },

  shadow(picture, { color, offset: [x, y], blur }, setting) {
    const [cosine, sine] = setting.turn;
    const [dx, dy] = [cosine * x + sine * y, cosine * y - sine * x].map((part) =>
      Math.round(part * setting.scale),
    );
    const shadow = softened(picture, blur, setting);
    shadow.fill("source-in", color);
    const result = shadow.blank(Math.max(Math.abs(dx), Math.abs(dy)));
    shadow.drawOn(result.ctx, dx, dy);
    shadow.release();
    return result.absorb(picture, "source-over");
  },

  colorMatrix(picture, { matrix, lift }, setting) {
    if (setting.shaders()?.run(picture, COLOR_MATRIX, { matrix, lift: [lift] }, setting)) {
      return picture;
    }
    const pixels = picture.ctx.getImageData(0, 0, picture.width, picture.height);
    const { data } = pixels;
    for (let at = 0; at < data.length; at += 4) {
      const red = data[at];
      const green = data[at + 1];
      const blue = data[at + 2];
      for (let part = 0, row = 0; part < 3; part++, row += 3) {
        data[at + part] =
          matrix[row] * red + matrix[row + 1] * green + matrix[row + 2] * blue + 255 * lift;
      }
    }
    picture.ctx.putImageData(pixels, 0, 0);
    return picture;
  },

  pixelate(picture, { size }, setting) {
    const side = size * setting.scale;
    if (side <= 1) return picture;
    // The squares start at an entity's own corner, so that they move with it.
    const [x, y] = setting.isView ? setting.box : [0, 0];
    const source = padded(picture, Math.ceil(side), setting);
    const result = source.blank();
    picture.release();
    // Smoothing averages only four pixels. So a square is first made a power of two wide, and then
    // halved until it is one pixel.
    const halvings = Math.floor(Math.log2(side));
    const scale = 2 ** halvings / side;
    const [left, top] = [source.left - x, source.top - y].map((edge) => Math.floor(edge * scale));
    const [width, height] = [source.width, source.height].map((each) => Math.ceil(each * scale));
    let squares = new Picture(left, top, width + 1, height + 1);
    squares.ctx.transform(scale, 0, 0, scale, -x * scale, -y * scale);
    source.drawOn(squares.ctx);
    source.release();
    for (let turn = 0; turn < halvings; turn++) {
      const larger = squares;
      squares = halved(larger);
      larger.release();
    }
    result.ctx.save();
    result.ctx.imageSmoothingEnabled = false;
    result.ctx.transform(side, 0, 0, side, x, y);
    squares.drawOn(result.ctx);
    result.ctx.restore();
    squares.release();
    return result;
  },

  vignette(picture, { strength, radius, color }, { box: [left, top, width, height], boxTurn }) {
    if (radius === 1) return picture;
    const shade = picture.blank();
    const { ctx } = shade;
    const gradient = ctx.createRadialGradient(0, 0, radius * Math.SQRT2, 0, 0, Math.SQRT2);
    for (let stop = 0; stop <= 1; stop += 0.125) {
      gradient.addColorStop(stop, `rgba(0, 0, 0, ${strength * stop * stop * (3 - 2 * stop)})`);
    }
    ctx.save();
    ctx.rect(shade.left, shade.top, shade.width, shade.height);
    ctx.translate(left + width / 2, top + height / 2);
    ctx.rotate(boxTurn);
    ctx.scale(width / 2, height / 2);
    ctx.fillStyle = gradient;
    ctx.fill();
    ctx.beginPath();
    ctx.restore();
    shade.fill("source-in", color);
    return picture.absorb(shade, "source-atop");
  },

  mask(picture, { images: [handle], frame, invert, scale, offset }, setting) {
    const [left, top, width, height] = setting.box;
    const [x, y, across, down, fullWidth, fullHeight, trimX, trimY, turns] = frame;
    const stencil = picture.blank();
    const { ctx } = stencil;
    ctx.imageSmoothingEnabled = setting.smooth;
    ctx.translate(left + width / 2, top + height / 2);
    ctx.rotate(setting.boxTurn);
    ctx.translate(offset[0] * setting.scale, offset[1] * setting.scale);
    ctx.scale((scale * width) / fullWidth, (scale * height) / fullHeight);
    ctx.translate(trimX - fullWidth / 2, trimY - fullHeight / 2);
    drawFrame(ctx, setting.images[handle], x, y, across, down, turns);
    return picture.absorb(stencil, invert ? "destination-out" : "destination-in");
  },

  shader(picture, { program, uniforms }, setting) {
    const size = [picture.width / setting.scale, picture.height / setting.scale];
    setting.shaders()?.run(picture, program, { ...uniforms, size, time: [setting.time] }, setting);
    return picture;
  },
};

/** A blurred copy. @param {Picture} picture @param {number} radius @param {Setting} setting */
function softened(picture, radius, setting) {
  const deviation = (radius * setting.scale) / 2;
  // A view's edge must stay out of reach of the transparency that creeps in from the padding's.
  const margin = Math.ceil((setting.isView ? 5 : 3) * deviation) + 1;
  return blurred(padded(picture, margin, setting), deviation);
}

/**
 * A copy with room around it. A view's edge pixels are stretched into that, or it would fade out.
 * @param {Picture} picture @param {number} margin @param {Setting} setting
 */
function padded(picture, margin, { isView }) {
  if (!isView) return picture.copy(margin);
  const result = picture.blank(margin);
  /** Each of the three stretches of an axis: its start and length, before and after. */
  const thirds = (/** @type {number} */ start, /** @type {number} */ length) => [
    [0, 1, start - margin, margin],
    [0, length, start, length],
    [length - 1, 1, start + length, margin],
  ];
  result.ctx.imageSmoothingEnabled = false;
  for (const [x, width, toX, toWidth] of thirds(picture.left, picture.width)) {
    for (const [y, height, toY, toHeight] of thirds(picture.top, picture.height)) {
      result.ctx.drawImage(picture.ctx.canvas, x, y, width, height, toX, toY, toWidth, toHeight);
    }
  }
  result.ctx.imageSmoothingEnabled = true;
  return result;
}

/**
 * @param {Picture} source @param {Picture} target
 * @param {GlobalCompositeOperation} operation @param {number} times it may end in a fraction
 */
function drawTimes(source, { ctx }, operation, times) {
  ctx.save();
  ctx.globalCompositeOperation = operation;
  for (let left = times; left > 0; left--) {
    ctx.globalAlpha = Math.min(left, 1);
    source.drawOn(ctx);
  }
  ctx.restore();
}

/** Whole offsets around a circle, or a square. @param {number} radius @param {boolean} round */
function ring(radius, round) {
  const count = round && radius > 1 ? 16 : 8;
  return Array.from({ length: count }, (_, at) =>
    [Math.cos, Math.sin].map((wave) => {
      const part = wave((2 * Math.PI * at) / count);
      return round ? Math.round(radius * part) : radius * Math.round(part);
    }),
  );
}
