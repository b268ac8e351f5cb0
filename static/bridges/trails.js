import { hexColor } from "./replay/looks.js";
import { BLENDS } from "./replay/replayer.js";

/** A trail that no gradient fits fades in this many steps at most. */
const MOST_STEPS = 16;

/**
 * @param {CanvasRenderingContext2D} ctx @param {Float64Array} numbers as in `Ribbon.gradient`
 * @param {number} color 0xRRGGBB
 */
function gradientOf(ctx, numbers, color) {
  const gradient = ctx.createLinearGradient(numbers[0], numbers[1], numbers[2], numbers[3]);
  for (let at = 4; at < numbers.length; at += 2) {
    const alpha = Math.round(255 * numbers[at + 1]).toString(16);
    gradient.addColorStop(numbers[at], hexColor(color) + alpha.padStart(2, "0"));
  }
  return gradient;
}

/**
 * Paints trails.
 * @param {import("./context").BridgeContext} context
 */
export default function trailsBridge({ heap }) {
  return {
    /**
     * @param {CanvasRenderingContext2D} ctx @param {number} address the ribbon's
     * @param {number} count how many cross-sections it has, each two points and a freshness
     * @param {number} gradientAt the address of the gradient that fades it
     * @param {number} color 0xRRGGBB @param {number} opacity
     * @param {boolean} fades @param {number} stops the gradient's, or 0 if none fits
     * @param {number} blend
     * @param {[number, number, number, number, number, number]} matrix from the ribbon's space
     */
    draw(ctx, address, count, gradientAt, color, opacity, fades, stops, blend, ...matrix) {
      const ribbon = new Float64Array(heap(), address, 5 * count);
      const hasSteps = fades && !stops;
      const steps = hasSteps ? Math.min(count - 1, MOST_STEPS) : 1;
      const full = ctx.globalAlpha * opacity;
      ctx.transform(...matrix);
      ctx.fillStyle = stops
        ? gradientOf(ctx, new Float64Array(heap(), gradientAt, 4 + 2 * stops), color)
        : hexColor(color);
      ctx.globalCompositeOperation = BLENDS[blend];
      // Pieces side by side would show seams. So each step covers the ribbon from somewhere to its
      // head, with as much opacity as takes what the earlier steps left to the wanted sum.
      for (let step = 0, covered = 0; step < steps; step++) {
        const first = Math.floor((step * (count - 1)) / steps);
        const last = Math.floor(((step + 1) * (count - 1)) / steps);
        const wanted = hasSteps
          ? (full * (ribbon[5 * first + 4] + ribbon[5 * last + 4])) / 2
          : full;
        ctx.globalAlpha = (wanted - covered) / (BLENDS[blend] === "lighter" ? 1 : 1 - covered);
        covered = wanted;
        ctx.beginPath();
        for (let at = first; at < count; at++) ctx.lineTo(ribbon[5 * at], ribbon[5 * at + 1]);
        for (let at = count - 1; at >= first; at--)
          ctx.lineTo(ribbon[5 * at + 2], ribbon[5 * at + 3]);
        ctx.fill();
      }
    },
  };
}
