import { layout } from "bee:kernels";
import { Picture } from "./pictures.js";

const { A, B, C, D, X, Y, WIDTH, HEIGHT, SOURCE_X, SOURCE_Y, IMAGE, ALPHA, COLOR } = layout;
const { SECOND_COLOR, SECOND_ALPHA, MIXING, PAINT, STRIDE, BLANK, WHITE, PATH, TEXT } = layout;
/** The doubles of a group, as in `bee_web/effects/groups.py`. */
const [FIRST, OWNER, CHAIN, OPACITY, SCALE, IS_SINGLE] = [0, 2, 3, 4, 5, 6];
const [COSINE, SINE, ORIGIN_X, ORIGIN_Y, BOX, BOUNDS] = [7, 8, 9, 10, 11, 15];
const [BOX_TURN, GROUP_STRIDE] = [19, 20];

/** A key is a record, in its picture's space, and then these. */
const [KEY_BOX, KEY_SCALE, KEY_TURN, KEY_VERSION, KEY_SMOOTH, KEY_LENGTH] = [
  16, 20, 21, 23, 24, 25,
];
const MOST_KEPT_PIXELS = 16 * 1024 * 1024;
const FRAMES_KEPT_UNUSED = 300;
/** What a free handle shows, so that it keeps no canvas alive. */
const NO_PICTURE = new OffscreenCanvas(1, 1);

/**
 * A finished picture, which records show by its handle.
 * @typedef {{ picture: Picture, handle: number }} Shown
 * @typedef {Shown & { key: Float32Array, chain: string, paint: unknown, madeAt: number, usedAt: number }} Kept
 */

/**
 * Makes the pictures of entities that have effects. That of a single record is kept, and shared by
 * all that look the same, so an outlined sprite costs little more than a plain one.
 */
export class GroupPictures {
  #context;
  #chains;
  /** The replay bridge. @type {any} */
  #replay = null;
  /** @type {{ picture: Picture, group: Float64Array, smooth: boolean }[]} The innermost is last. */
  #open = [];
  /** By owner, those that were drawn with `open` and are not yet in a record. @type {Map<number, Shown>} */
  #closed = new Map();
  /** @type {Shown[]} Those that records show now, and that will not be wanted again. */
  #passing = [];
  /** By a hash of the key. @type {Map<number, Kept[]>} */
  #kept = new Map();
  #keptPixels = 0;
  /** @type {number[]} */
  #freeHandles = [];
  #frame = 0;
  #key = new Float32Array(KEY_LENGTH);
  #keyBits = new Int32Array(this.#key.buffer);

  /** @param {import("../context").BridgeContext} context @param {import("./chains.js").Chains} chains */
  constructor(context, chains) {
    this.#context = context;
    this.#chains = chains;
    const forget = () => this.#drop(() => true);
    context.canvas.addEventListener("contextrestored", forget, { signal: context.signal });
  }

  /** @param {any} replay */
  connect(replay) {
    this.#replay = replay;
  }

  beginFrame() {
    const last = this.#frame++;
    const patience = this.#keptPixels > MOST_KEPT_PIXELS ? 0 : FRAMES_KEPT_UNUSED;
    // What was wanted for only one frame is a step of a tween, and is unlikely to come again.
    this.#drop(({ madeAt, usedAt }) => last - usedAt > (madeAt === usedAt ? 0 : patience));
  }

  /** The pictures of the groups that were closed last have been drawn. @param {number} count */
  releaseLast(count) {
    for (const shown of this.#passing.splice(-count)) this.#release(shown);
  }

  /**
   * A context to draw a group on instead of `outer`, until `close`; or none if it is out of sight.
   * @param {CanvasRenderingContext2D} outer @param {number} address the group's
   */
  open(outer, address) {
    const group = new Float64Array(this.#context.heap(), address, GROUP_STRIDE).slice();
    const unturn = new DOMMatrix([group[COSINE], -group[SINE], group[SINE], group[COSINE], 0, 0]);
    unturn.translateSelf(-group[ORIGIN_X], -group[ORIGIN_Y]);
    const { width, height } = outer.canvas;
    const corners = [0, 1, 2, 3].map((corner) =>
      unturn.transformPoint({ x: corner & 1 ? width : 0, y: corner & 2 ? height : 0 }),
    );
    // One that is much larger than the target is cut down to what can have an effect on that.
    const spare = Math.min(this.#chains.reach(group[CHAIN]) * group[SCALE], 1024);
    const [[left, right], [top, bottom]] = /** @type {const} */ (["x", "y"]).map((axis, at) => {
      const seen = corners.map((corner) => corner[axis]);
      const [low, high] = [Math.min(...seen) - spare, Math.max(...seen) + spare];
      const [start, end] = [group[BOUNDS + at], group[BOUNDS + at + 2]];
      if (end - start <= high - low) return [start, end];
      return [Math.max(start, Math.floor(low)), Math.min(end, Math.ceil(high))];
    });
    if (!(left < right && top < bottom)) return undefined;

    const picture = new Picture(left, top, right - left, bottom - top);
    const smooth = outer.imageSmoothingEnabled;
    const { a, b, c, d, e, f } = unturn.multiply(outer.getTransform());
    const { ctx } = picture;
    ctx.save();
    // Rounding error would keep what is upright here from being put on whole pixels.
    ctx.transform(a, Math.abs(b) < 1e-9 ? 0 : b, Math.abs(c) < 1e-9 ? 0 : c, d, e, f);
    ctx.imageSmoothingEnabled = smooth;
    this.#open.push({ picture, group, smooth });
    return ctx;
  }

  close() {
    const [{ picture, group, smooth }] = this.#open.splice(-1);
    picture.ctx.restore();
    const shown = this.#finish(picture, group, 0, group.subarray(BOX, BOX + 4), smooth);
    this.#closed.set(group[OWNER], shown);
    this.#passing.push(shown);
  }

  /**
   * Make each group's first record show its picture.
   * @param {CanvasRenderingContext2D} ctx @param {number} recordsAddress @param {number} address
   * @param {number} count @param {number} start the place in the list of the first record
   */
  fill(ctx, recordsAddress, address, count, start) {
    const groups = new Float64Array(this.#context.heap(), address, count * GROUP_STRIDE);
    const records = new Float32Array(this.#context.heap(), recordsAddress);
    const smooth = ctx.imageSmoothingEnabled;
    for (let at = 0; at < groups.length; at += GROUP_STRIDE) {
      const record = (groups[at + FIRST] - start) * STRIDE;
      const look = records[record + IMAGE];
      /** @type {Shown | undefined} */
      let shown;
      if (!groups[at + IS_SINGLE]) {
        shown = this.#closed.get(groups[at + OWNER]);
        this.#closed.delete(groups[at + OWNER]);
      } else if (look !== BLANK && groups[at + OPACITY]) {
        shown = this.#single(records, record, groups, at, smooth);
      }
      if (shown) show(shown, records, record, groups, at, look === -TEXT);
      else records[record + IMAGE] = BLANK;
    }
  }

  /**
   * @param {Float32Array} records @param {number} record
   * @param {Float64Array} groups @param {number} at @param {boolean} smooth
   */
  #single(records, record, groups, at, smooth) {
    const [key, bits] = [this.#key, this.#keyBits];
    const { imageVersions, paints } = this.#replay;
    writeKey(key, records, record, groups, at, this.#chains.hasDirection(groups[at + CHAIN]));
    key[KEY_VERSION] = (key[IMAGE] >= 0 && imageVersions[key[IMAGE]]) || 0;
    key[KEY_SMOOTH] = Number(smooth);
    const paint = key[IMAGE] === -PATH || key[IMAGE] === -TEXT ? paints[key[PAINT]] : null;
    const chain = this.#chains.fingerprint(groups[at + CHAIN], imageVersions);
    let hash = 0;
    for (let part = 0; part < KEY_LENGTH; part++)
      hash = Math.imul(hash ^ bits[part], 16777619) >>> 2;
    const alike = this.#kept.get(hash) ?? [];
    let kept = alike.find(
      (each) => each.paint === paint && each.chain === chain && isSame(each.key, key),
    );
    if (!kept) {
      const [left, top, right, bottom] = groups.subarray(at + BOUNDS, at + BOUNDS + 4);
      if (!(right - left < 1e6 && bottom - top < 1e6)) return undefined;
      const picture = new Picture(left, top, right - left, bottom - top);
      const local = key.slice(0, STRIDE);
      local[X] -= left;
      local[Y] -= top;
      picture.ctx.save();
      picture.ctx.imageSmoothingEnabled = smooth;
      this.#replay.canvas2d.draw(picture.ctx, local, 0, STRIDE);
      picture.ctx.restore();
      const shown = this.#finish(picture, groups, at, key.subarray(KEY_BOX, KEY_BOX + 4), smooth);
      kept = { ...shown, key: key.slice(), chain, paint, madeAt: this.#frame, usedAt: 0 };
      this.#keptPixels += shown.picture.width * shown.picture.height;
      this.#kept.set(hash, [...alike, kept]);
    }
    kept.usedAt = this.#frame;
    return kept;
  }

  /**
   * Apply a group's effects, and give the result a handle.
   * @param {Picture} drawn @param {Float64Array} groups @param {number} at
   * @param {Iterable<number>} edges those of the owner's box @param {boolean} smooth
   */
  #finish(drawn, groups, at, [left, top, right, bottom], smooth) {
    const picture = this.#chains.apply(groups[at + CHAIN], drawn, {
      scale: groups[at + SCALE],
      turn: [groups[at + COSINE], groups[at + SINE]],
      box: [left, top, right - left, bottom - top],
      boxTurn: groups[at + BOX_TURN],
      isView: false,
      smooth,
    });
    picture.clearOutside();
    const { images } = this.#context;
    const handle = this.#freeHandles.pop() ?? images.length;
    images[handle] = /** @type {any} */ (picture.ctx.canvas);
    return { picture, handle };
  }

  /** @param {(kept: Kept) => boolean} isUnwanted */
  #drop(isUnwanted) {
    for (const [hash, alike] of this.#kept) {
      if (!alike.some(isUnwanted)) continue;
      const staying = alike.filter((kept) => !isUnwanted(kept));
      for (const kept of alike.filter(isUnwanted)) {
        this.#keptPixels -= kept.picture.width * kept.picture.height;
        this.#release(kept);
      }
      if (staying.length) this.#kept.set(hash, staying);
      else this.#kept.delete(hash);
    }
  }

  /** @param {Shown} shown */
  #release({ picture, handle }) {
    this.#replay.imageChanged(handle);
    this.#context.images[handle] = /** @type {any} */ (NO_PICTURE);
    this.#freeHandles.push(handle);
    picture.release();
  }
}

/** @param {number} value @param {number} steps in each unit */
const coarse = (value, steps) => Math.round(value * steps) / steps + 0;

/**
 * Write what decides a single record's picture, coarsely, so that rounding error changes nothing.
 * @param {Float32Array} key @param {Float32Array} records @param {number} record
 * @param {Float64Array} groups @param {number} at @param {boolean | undefined} hasDirection
 */
function writeKey(key, records, record, groups, at, hasDirection) {
  for (let part = 0; part < STRIDE; part++) key[part] = records[record + part];
  const cosine = groups[at + COSINE];
  const sine = groups[at + SINE];
  for (let part = A; part <= X; part += 2) {
    const u = records[record + part] - (part === X ? groups[at + ORIGIN_X] : 0);
    const v = records[record + part + 1] - (part === X ? groups[at + ORIGIN_Y] : 0);
    const steps = part === X ? 16 : 4096;
    key[part] = coarse(cosine * u + sine * v, steps);
    key[part + 1] = coarse(cosine * v - sine * u, steps);
  }
  const look = -key[IMAGE];
  key[ALPHA] = coarse(key[ALPHA] / groups[at + OPACITY], 255);
  // A record's unused fields hold whatever was there before.
  if (look === TEXT) key[SOURCE_X] = key[COLOR] = key[SECOND_ALPHA] = 0;
  else if (look > 0) key[SECOND_ALPHA] = coarse(key[SECOND_ALPHA] / groups[at + OPACITY], 255);
  if (!key[SECOND_ALPHA]) key[SECOND_COLOR] = 0;
  key[MIXING] = 0;
  for (let side = 0; side < 4; side++) key[KEY_BOX + side] = coarse(groups[at + BOX + side], 16);
  key[KEY_SCALE] = coarse(groups[at + SCALE], 4096);
  key[KEY_TURN] = hasDirection ? coarse(cosine, 16) : 0;
  key[KEY_TURN + 1] = hasDirection ? coarse(sine, 16) : 0;
}

/** @param {Float32Array} one @param {Float32Array} other */
function isSame(one, other) {
  for (let part = 0; part < KEY_LENGTH; part++) if (one[part] !== other[part]) return false;
  return true;
}

/**
 * @param {Shown} shown @param {Float32Array} records @param {number} record
 * @param {Float64Array} groups @param {number} at @param {boolean} isText
 */
function show({ picture, handle }, records, record, groups, at, isText) {
  const cosine = groups[at + COSINE];
  const sine = groups[at + SINE];
  const x = groups[at + ORIGIN_X] + cosine * picture.left - sine * picture.top;
  const y = groups[at + ORIGIN_Y] + sine * picture.left + cosine * picture.top;
  // Between pixels, a picture of text would be blurred.
  records[record + X] = isText && !sine ? Math.round(x) : x;
  records[record + Y] = isText && !sine ? Math.round(y) : y;
  records[record + A] = records[record + D] = cosine;
  records[record + B] = sine;
  records[record + C] = -sine;
  records[record + WIDTH] = picture.ctx.canvas.width;
  records[record + HEIGHT] = picture.ctx.canvas.height;
  records[record + SOURCE_X] = records[record + SOURCE_Y] = records[record + SECOND_ALPHA] = 0;
  records[record + IMAGE] = handle;
  records[record + ALPHA] = groups[at + OPACITY];
  records[record + COLOR] = WHITE;
}
