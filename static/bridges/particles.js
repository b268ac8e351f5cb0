import { Cutouts } from "./replay/cutouts.js";

const RADIANS = Math.PI / 180;
const SLACK = 1e-9;

/**
 * @typedef {object} Look Tables by step of life, from `bee_web/particles/curves.py`.
 * @property {string} shape
 * @property {GlobalCompositeOperation} operation
 * @property {number[]} sizes
 * @property {number[]} alphas
 * @property {string[]} colors
 * @property {number[][]} frames
 * @typedef {{ seconds: number, travel: number[], fall: number[] }} Motion
 */

/**
 * Draws particles from their birth records and the tables that Python made.
 * @param {import("./context").BridgeContext} context
 */
export default function particlesBridge(context) {
  const { heap, images } = context;
  const cutouts = new Cutouts(context);

  /** What to draw at one step of life. @param {Look} look @param {number} step */
  function pictureAt(look, step) {
    const [handle, , , sourceWidth, sourceHeight, left, top, width, height, turn] =
      look.frames[step];
    const [whole, color] = [images[handle], look.colors[step]];
    const isWhole = !color && sourceWidth === whole.width && sourceHeight === whole.height;
    const source = Float64Array.from(look.frames[step].slice(0, 5));
    return { image: isWhole ? whole : cutouts.get(source, color), left, top, width, height, turn };
  }

  return {
    /** @param {string} json @returns {Motion} */
    motion: (json) => JSON.parse(json),

    /** @param {string} json @returns {Look} */
    look(json) {
      const look = JSON.parse(json);
      return { ...look, colors: resolved(look.colors) };
    },

    /**
     * @param {CanvasRenderingContext2D} ctx @param {Look} look @param {Motion} motion
     * @param {number} now @param {number} start @param {number} stop
     * @param {number} pullX @param {number} pullY
     * @param {number[]} rest a matrix, then the address of each column
     */
    draw(ctx, look, motion, now, start, stop, pullX, pullY, ...rest) {
      const [births, lives, xs, ys, vxs, vys, scales, rotations, spins] = rest
        .slice(6)
        .map((address) => new Float64Array(heap(), address, stop));
      const { sizes, alphas, colors } = look;
      const { travel, fall } = motion;
      const [steps, pace] = [sizes.length - 1, (travel.length - 1) / motion.seconds];
      const [hasImage, isCircle] = [look.frames.length > 0, look.shape === "circle"];
      /** @type {(ReturnType<typeof pictureAt> | undefined)[]} */
      const pictures = Array(steps).fill(undefined);

      ctx.save();
      ctx.transform(rest[0], rest[1], rest[2], rest[3], rest[4], rest[5]);
      ctx.globalCompositeOperation = look.operation;
      const { a, b, c, d, e, f } = ctx.getTransform();
      const opacity = ctx.globalAlpha;
      const { width: canvasWidth, height: canvasHeight } = ctx.canvas;
      const zoom = Math.hypot(a, b, c, d);
      let [lastAlpha, lastColor, isTurned] = [-1, "", false];
      for (let at = start; at < stop; at++) {
        const age = Math.max(now - births[at], 0);
        if (age >= lives[at] - SLACK) continue;
        const place = (age / lives[at]) * steps;
        const step = place | 0;
        const size = lookUp(sizes, place) * scales[at];
        const alpha = lookUp(alphas, place);
        if (size <= 0 || alpha <= 0) continue;
        const travelled = lookUp(travel, age * pace);
        const fallen = lookUp(fall, age * pace);
        let x = xs[at] + vxs[at] * travelled + pullX * fallen;
        let y = ys[at] + vys[at] * travelled + pullY * fallen;

        let picture;
        if (hasImage) picture = pictures[step] ??= pictureAt(look, step);
        const screenX = a * x + c * y + e;
        const screenY = b * x + d * y + f;
        const margin = size * zoom * (picture ? 1 + Math.abs(picture.top) + picture.height : 1);
        if (screenX < -margin || screenX > canvasWidth + margin) continue;
        if (screenY < -margin || screenY > canvasHeight + margin) continue;

        if (alpha !== lastAlpha) ctx.globalAlpha = opacity * alpha;
        lastAlpha = alpha;
        const turn = (rotations[at] + spins[at] * age + (picture ? picture.turn : 0)) * RADIANS;
        if (turn !== 0) {
          const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
          const [p, q] = [a * cos + c * sin, b * cos + d * sin];
          ctx.setTransform(p, q, c * cos - a * sin, d * cos - b * sin, screenX, screenY);
          x = y = 0;
        } else if (isTurned) ctx.setTransform(a, b, c, d, e, f);
        isTurned = turn !== 0;

        if (picture) {
          ctx.drawImage(
            picture.image,
            x + picture.left * size,
            y + picture.top * size,
            picture.width * size,
            picture.height * size,
          );
          continue;
        }
        if (colors[step] !== lastColor) ctx.fillStyle = lastColor = colors[step];
        if (isCircle) {
          ctx.beginPath();
          ctx.arc(x, y, size / 2, 0, 2 * Math.PI);
          ctx.fill();
        } else ctx.fillRect(x - size / 2, y - size / 2, size, size);
      }
      ctx.restore();
    },
  };
}

/** @param {number[]} table @param {number} place an index with a fraction */
function lookUp(table, place) {
  const before = Math.min(place | 0, table.length - 2);
  return table[before] + (table[before + 1] - table[before]) * (place - before);
}

/** @type {OffscreenCanvasRenderingContext2D | null} */
let palette = null;

/**
 * CSS colours as hex, which a context parses far faster than `color-mix`.
 * @param {string[]} colors
 */
function resolved(colors) {
  if (colors.length === 0) return colors;
  palette ??= /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(256, 1).getContext("2d", { willReadFrequently: true })
  );
  palette.clearRect(0, 0, colors.length, 1);
  for (const [at, color] of colors.entries()) {
    palette.fillStyle = color;
    palette.fillRect(at, 0, 1, 1);
  }
  const { data } = palette.getImageData(0, 0, colors.length, 1);
  const hex = Array.from(data, (part) => part.toString(16).padStart(2, "0"));
  return colors.map((_, at) => `#${hex.slice(at * 4, at * 4 + 4).join("")}`);
}
