/** Works out a box of the canvas beyond which a call of its context paints nothing. */

/** @typedef {OffscreenCanvasRenderingContext2D} Context */
/** @typedef {[number, number, number, number]} Edges The left, top, right and bottom. */
/**
 * From a call's arguments, the x and y of some points whose box holds what it draws.
 * @typedef {(given: any[], ctx: Context) => number[]} Outline
 */

/** @type {Edges} */
const EVERYWHERE = [-Infinity, -Infinity, Infinity, Infinity];
const UNKNOWN = [Number.NaN, Number.NaN];
/** These clear or keep the pixels beyond what is drawn, too. */
const UNBOUNDED = [
  "copy",
  "source-in",
  "source-out",
  "destination-in",
  "destination-atop",
  "clear",
];

/** @type {Outline} */
const points = (given) => given.map(Number);
/** @param {any[]} given */
const rectangle = ([x, y, width, height]) => [+x, +y, +x + +width, +y + +height];
/** @param {any} x @param {any} y @param {any} radius */
const disc = (x, y, radius) => rectangle([x - radius, y - radius, 2 * radius, 2 * radius]);

/** @param {{ letterSpacing?: string, wordSpacing?: string }} ctx */
const stepsBack = ({ letterSpacing = "", wordSpacing = "" }) =>
  letterSpacing.startsWith("-") || wordSpacing.startsWith("-");

/** @type {Outline} */
function text([words, x, y], ctx) {
  // Where letters or words step backwards, the browser's measure leaves some out.
  if (stepsBack(ctx)) return UNKNOWN;
  const size = ctx.measureText(words);
  const [up, down] = [size.actualBoundingBoxAscent, size.actualBoundingBoxDescent];
  // Letters are fitted to the pixels, so they stray a little from their measure.
  const slack = 1 + (up + down) / 4 + size.width / 16;
  const [left, right] = [x - size.actualBoundingBoxLeft, +x + size.actualBoundingBoxRight];
  return [+x, +y, left - slack, y - up - slack, right + slack, +y + down + slack];
}

/** @type {Outline} */
function image([source, ...rest]) {
  if (rest.length > 2) return rectangle(rest.slice(-4));
  const isPlain = source instanceof ImageBitmap || "getContext" in source;
  return isPlain ? rectangle([...rest, source.width, source.height]) : UNKNOWN;
}

/** The calls that add to the path. A curve stays among its control points. @type {Record<string, Outline>} */
const TRACING = {
  moveTo: points,
  lineTo: points,
  quadraticCurveTo: points,
  bezierCurveTo: points,
  rect: rectangle,
  roundRect: rectangle,
  arc: ([x, y, radius]) => disc(x, y, radius),
  ellipse: ([x, y, across, down]) => disc(x, y, Math.max(across, down)),
  arcTo: () => UNKNOWN,
};
/** The calls that paint something other than the path. @type {Record<string, Outline>} */
const PAINTING = {
  clearRect: rectangle,
  fillRect: rectangle,
  strokeRect: rectangle,
  fillText: text,
  strokeText: text,
  drawImage: image,
};

/** @returns {Edges} */
const nowhere = () => [Infinity, Infinity, -Infinity, -Infinity];

/**
 * Widen a box of the canvas to hold the box around some points of the context's present space.
 * @param {Edges} edges @param {number[]} outline @param {DOMMatrix} matrix
 */
function widen(edges, outline, { a, b, c, d, e, f }) {
  let [left, top, right, bottom] = nowhere();
  for (let at = 0; at + 1 < outline.length; at += 2) {
    left = Math.min(left, outline[at]);
    right = Math.max(right, outline[at]);
    top = Math.min(top, outline[at + 1]);
    bottom = Math.max(bottom, outline[at + 1]);
  }
  for (let corner = 0; corner < 4; corner++) {
    const u = corner & 1 ? right : left;
    const v = corner & 2 ? bottom : top;
    edges[0] = Math.min(edges[0], a * u + c * v + e);
    edges[1] = Math.min(edges[1], b * u + d * v + f);
    edges[2] = Math.max(edges[2], a * u + c * v + e);
    edges[3] = Math.max(edges[3], b * u + d * v + f);
  }
  return edges;
}

/** Safari's contexts have no such property. @param {{ filter?: string }} ctx */
export const hasFilter = ({ filter = "none" }) => filter !== "none";

/** The pixels by which a call spreads past its outline. @param {Context} ctx @param {string} name */
function spread(ctx, name) {
  if (UNBOUNDED.includes(ctx.globalCompositeOperation) || hasFilter(ctx)) {
    return Infinity;
  }
  const shadow = Math.abs(ctx.shadowOffsetX) + Math.abs(ctx.shadowOffsetY) + 2 * ctx.shadowBlur;
  if (!name.startsWith("stroke")) return 1 + shadow;
  const { a, b, c, d } = ctx.getTransform();
  const corner = Math.max(ctx.lineJoin === "miter" ? ctx.miterLimit : 1, Math.SQRT2);
  return 2 + shadow + (ctx.lineWidth / 2) * corner * Math.hypot(a, b, c, d);
}

/**
 * @typedef {object} Watcher
 * @property {() => void} before called before the pixels are painted or read
 * @property {() => boolean} needsBox if not, painting is said to be everywhere
 * @property {(edges: Edges) => void} after called after they are painted
 */

/**
 * Have a context report its painting.
 * @param {Context} ctx @param {Watcher} watcher @returns {() => void} which ends the reports
 */
export function watchPainting(ctx, { before, needsBox, after }) {
  const methods = /** @type {Record<string, (...given: any[]) => void>} */ (
    /** @type {unknown} */ (ctx)
  );
  let path = nowhere();
  let isStopped = false;

  /** @param {string} name @param {(given: any[]) => Edges} boxOf */
  function watch(name, boxOf) {
    const paint = methods[name];
    if (!paint) return;
    methods[name] = (...given) => {
      if (isStopped) return paint.apply(ctx, given);
      before();
      paint.apply(ctx, given);
      if (!needsBox()) return after(EVERYWHERE);
      const [left, top, right, bottom] = boxOf(given);
      const more = spread(ctx, name);
      /** @type {Edges} */
      const edges = [left - more, top - more, right + more, bottom + more];
      after(edges.some(Number.isNaN) ? EVERYWHERE : edges);
    };
  }

  for (const [name, outline] of Object.entries(TRACING)) {
    const trace = methods[name];
    methods[name] = (...given) => {
      trace.apply(ctx, given);
      if (isStopped || !needsBox()) path = [...EVERYWHERE];
      else widen(path, outline(given, ctx), ctx.getTransform());
    };
  }
  const { beginPath, getImageData } = ctx;
  ctx.getImageData = (...given) => {
    if (!isStopped) before();
    return getImageData.apply(ctx, given);
  };
  ctx.beginPath = () => {
    beginPath.call(ctx);
    path = nowhere();
  };

  for (const [name, outline] of Object.entries(PAINTING)) {
    watch(name, (given) => widen(nowhere(), outline(given, ctx), ctx.getTransform()));
  }
  for (const name of ["fill", "stroke"]) {
    watch(name, ([given]) => (given instanceof Path2D ? EVERYWHERE : path));
  }
  watch("putImageData", ([{ width, height }, x, y]) => [+x, +y, +x + width, +y + height]);
  watch("reset", () => EVERYWHERE);
  return () => {
    isStopped = true;
  };
}
