/**
 * How far below its position a Phaser text must go for its baseline to be where bee_web's is.
 * @param {any} text @param {number} lineHeight in pixels
 */
export function baselineShift(text, lineHeight) {
  const ruler = document.createElement("canvas").getContext("2d");
  Object.assign(ruler, { font: text.context.font, textBaseline: "middle" });
  const wanted = lineHeight / 2 - ruler.measureText("").alphabeticBaseline;
  return Math.round(wanted) - Math.round(text.style.metrics.ascent + text.style.strokeThickness / 2);
}
