/**
 * Python's arithmetic, for a game's translated kernels. Where Python would raise, or give
 * something that a double cannot hold, these throw `GiveUp`, and Python makes the call instead.
 */

import { hypot, squaresPlainly } from "./rounding.js";

export class GiveUp extends Error {}

/** The tags of `bee_web/translation/type_tags.py`. */
export const [BOOL, INT, FLOAT] = [0, 1, 3];

const LARGEST_INT = Number.MAX_SAFE_INTEGER;
const TOO_LARGE = "an int passed 2**53";
const LONGEST_RUN_MS = 5000;
const TURNS_BETWEEN_LOOKS = 1 << 20;

/** @param {string} reason @returns {never} */
function giveUp(reason = "it met a case that only Python handles") {
  throw new GiveUp(reason);
}

/** @typedef {(x: number) => number} Unary */
/** @typedef {(x: number, y: number) => number} Binary */
/** @typedef {(...numbers: number[]) => number} Many */

/** @type {Unary} */
const finite = (x) => (Number.isFinite(x) ? x : giveUp());
/** Adding zero turns -0, which no int is, into 0. @type {Unary} */
const whole = (x) => (x <= LARGEST_INT && x >= -LARGEST_INT ? x + 0 : giveUp(TOO_LARGE));
/** @type {Unary} */
const nonzero = (x) => (+x === 0 ? giveUp() : x);
/** @type {Unary} */
const shiftBy = (bits) => (bits >= 0 && bits < 1000 ? 2 ** bits : giveUp());

/** @type {Binary} */
function modulo(x, y) {
  const rest = x % nonzero(y);
  if (rest === 0) return y < 0 ? -0 : 0;
  return rest < 0 !== y < 0 ? rest + y : rest;
}

/** Worked out from the remainder, as Python does, so that `1 // 0.1` is 9. @type {Binary} */
function floorDivide(x, y) {
  const rest = x % nonzero(y);
  const quotient = (x - rest) / y - (rest !== 0 && rest < 0 !== y < 0 ? 1 : 0);
  if (quotient === 0) return 0 * (x / y);
  const below = Math.floor(quotient);
  return quotient - below > 0.5 ? below + 1 : below;
}

/** @type {Binary} */
function wholePower(x, y) {
  if (y === 2) return whole(x * x);
  if (y < 0) giveUp("an int has a negative power: write it as a float");
  if (Math.abs(x) < 2) return x ** y;
  // `**` need not be exact, and Python's powers of ints are.
  let product = 1;
  for (let turn = 0; turn < y; turn++) product = whole(product * x);
  return product;
}

/**
 * @param {any} python Pyodide's Emscripten module
 * @param {(grid: any, out: Int32Array, i: number, radius: number) => number} listNeighbours
 */
export function pythonRules(python, listNeighbours) {
  // These are what `math` calls. Those of `Math` differ in the last digit, and between browsers.
  const { _sin: sin, _cos: cos, _tan: tan, _exp: exp, _log: log, _pow: pow } = python;
  const { _asin: asin, _acos: acos, _atan: atan, _atan2: atan2 } = python;
  let [turnsLeft, deadline] = [0, 0];
  /** See `bee_web/translation/type_tags.py`. */
  const slots = new Uint8Array(1 << 16);
  /** @type {Many} */
  const noted = (value, tag, slot) => {
    slots[slot] = tag;
    return value;
  };
  /** @type {Binary} */
  const within = (index, length) => {
    if (index >= 0 && index < length) return +index;
    return index < 0 && index >= -length ? index + length : giveUp();
  };
  return {
    whole,
    nonzero,
    modulo,
    floorDivide,
    within,
    noted,
    abs: Math.abs,
    float: Number,
    atan2,
    atan,
    /** @type {Binary} */ exact: (x, tag) => (tag === FLOAT ? x : whole(x)),
    /** @type {Unary} */ bound: (x) => (x === undefined ? giveUp() : x),
    /** @type {Unary} */ notNaN: (x) => (Number.isNaN(x) ? giveUp("it tests a NaN") : x),
    /** @type {Unary} */ int32: (x) =>
      (x | 0) === +x ? x : giveUp("an operand of &, | or ^ has over 31 bits"),
    /** @type {Binary} */ shiftLeft: (x, bits) => whole(x * shiftBy(bits)),
    /** @type {Binary} */ shiftRight: (x, bits) => Math.floor(x / shiftBy(bits)),
    // biome-ignore lint/complexity/useMathMinMax: Python's treats NaN otherwise.
    /** @type {Binary} */ min: (x, y) => (y < x ? y : x),
    // biome-ignore lint/complexity/useMathMinMax: Python's treats NaN otherwise.
    /** @type {Binary} */ max: (x, y) => (y > x ? y : x),
    /** @type {Many} */ minNoted: (x, y, xTag, yTag, slot) =>
      y < x ? noted(y, yTag, slot) : noted(x, xTag, slot),
    /** @type {Many} */ maxNoted: (x, y, xTag, yTag, slot) =>
      y > x ? noted(y, yTag, slot) : noted(x, xTag, slot),
    /** @type {Unary} */ int: (x) => whole(Math.trunc(x)),
    /** @type {Unary} */ floor: (x) => whole(Math.floor(x)),
    /** @type {Unary} */ ceil: (x) => whole(Math.ceil(x)),
    /** Halves go to the even side. @type {Unary} */
    round: (x) => whole(Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x)),
    /** @type {Unary} */ sqrt: (x) => (x < 0 ? giveUp() : Math.sqrt(x)),
    /** @type {Unary} */ sin: (x) => finite(sin(x)),
    /** @type {Unary} */ cos: (x) => finite(cos(x)),
    /** @type {Unary} */ tan: (x) => finite(tan(x)),
    /** @type {Unary} */ asin: (x) => finite(asin(x)),
    /** @type {Unary} */ acos: (x) => finite(acos(x)),
    /** @type {Unary} */ exp: (x) => finite(exp(x)),
    /** @type {Unary} */ log: (x) => finite(log(x)),
    /** @type {Binary} */ fmod: (x, y) => finite(x % y),
    /** @type {Unary} */ degrees: (x) => x * (180 / Math.PI),
    /** @type {Unary} */ radians: (x) => x * (Math.PI / 180),
    /** @type {Binary} */ hypot: (x, y) => finite(hypot(x, y)),

    /** @type {Many} */
    power(x, y, tag) {
      if (tag !== FLOAT) return wholePower(x, y);
      return y === 2 && squaresPlainly(x) ? x * x : finite(pow(x, y));
    },

    /** @param {Float64Array | Int32Array} array @param {number} index @param {number} value */
    put(array, index, value) {
      array[index] = value;
      if (array[index] !== +value && !array.constructor.name.startsWith("Float")) giveUp();
    },

    /** @param {Int32Array[]} lists @param {number} loop @param {any} grid */
    roomFor(lists, loop, grid) {
      if (!(lists[loop]?.length >= grid.x.length)) lists[loop] = new Int32Array(grid.x.length);
      return lists[loop];
    },

    /** @param {any} grid @param {number} i @param {number} radius @param {Int32Array} out */
    neighbours: (grid, i, radius, out) =>
      radius >= 0 ? listNeighbours(grid, out, within(i, grid.count[0]), +radius) : giveUp(),

    /** @type {Unary} */ typeAt: (slot) => slots[slot],

    /** A call begins. */
    restartWatch() {
      [turnsLeft, deadline] = [TURNS_BETWEEN_LOOKS, 0];
    },

    /** In Python an endless loop can be interrupted, at its own line. */
    watch() {
      if (--turnsLeft > 0) return;
      turnsLeft = TURNS_BETWEEN_LOOKS;
      deadline ||= performance.now() + LONGEST_RUN_MS;
      if (performance.now() > deadline) giveUp("it ran for seconds");
    },
  };
}
