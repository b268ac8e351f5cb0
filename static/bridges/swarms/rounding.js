/** Squares and hypotenuses that are rounded as Python's are, to the last bit. */

/** What rounding takes from `x * x`, found exactly by Dekker's method. @param {number} x */
function lostInSquare(x) {
  const spread = x * 134217729;
  const high = spread - (spread - x);
  const low = x - high;
  return high * high - x * x + 2 * high * low + low * low;
}

/**
 * Whether `pow(x, 2)`, which is slow, is sure to be `x * x`. In this range musl's `pow` errs by
 * under 0.515 of the last place, so it rounds otherwise only when the square is near a halfway.
 * @param {number} x
 */
export function squaresPlainly(x) {
  const square = x * x;
  return square > 1e-30 && square < 1e30 && square + 1.04 * lostInSquare(x) === square;
}

/**
 * `math.hypot`, which is not the C library's. The squares are summed with all that their rounding
 * loses, and a step of Newton's corrects the root. For 3:4 and other exact ratios the result can
 * lie halfway between two floats, so each sum keeps the order that it has in CPython.
 * @param {number} x @param {number} y @returns {number}
 */
export function hypot(x, y) {
  const larger = Math.max(Math.abs(x), Math.abs(y));
  if (!(larger > 1e-100 && larger < 1e100)) return extremeHypot(x, y, larger);
  // By Rump's method, the next power of two. Sums that start from its square lose known amounts.
  const spread = larger * (2 ** 53 + 2);
  const unit = spread - spread * (1 - 2 ** -53);
  const base = unit * unit;
  const withX = base + x * x;
  const withY = withX + y * y;
  const lostInSquares = lostInSquare(x) + lostInSquare(y);
  const lostInSums = base - withX + x * x + (withX - withY + y * y);
  const root = Math.sqrt(withY - base + (lostInSquares + lostInSums));
  const rest = withY - root * root;
  const lost = lostInSquares - lostInSquare(root) + (lostInSums + (withY - rest - root * root));
  return root + (rest - base + lost) / (2 * root);
}

/** Scaled to where its squares fit in a float. @type {(...xyLarger: number[]) => number} */
function extremeHypot(x, y, larger) {
  if (larger === 0 || !Number.isFinite(larger)) return larger;
  const scale = larger < 1 ? 2 ** 600 : 2 ** -600;
  return hypot(x * scale, y * scale) / scale;
}
