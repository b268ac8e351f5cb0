/**
 * Paints tiles that are only a few pixels across, where a canvas call for each would take seconds.
 * Each adds its share of colour to the pixels that it covers, so there are no seams.
 */

const MOST_TEXELS = 4 * 1024 * 1024;

/**
 * A tile's picture and where it lies from its cell. `sums` has, for each corner between its pixels,
 * the total premultiplied RGBA above and to the left, which gives any box's in four look-ups.
 * @typedef {{ x: number, y: number, width: number, height: number, sums: Int32Array }} Summed
 */

export class Overview {
  /** @type {Map<number, Summed>} */ #summed = new Map();
  #texels = 0;
  #pictureOf;

  /** @param {(gid: number) => { x: number, y: number, pixels: ImageData }} pictureOf */
  constructor(pictureOf) {
    this.#pictureOf = pictureOf;
  }

  /**
   * A square of `side` pixels, each of which stands for `step` of the layer's.
   * @param {ArrayBuffer} heap
   * @param {Float64Array} blocks the address of each block's gids, and its x and y
   * @param {Float64Array} offsets the x and y of each cell within a block
   * @param {number} side @param {number} step a power of two @param {number} alpha
   */
  paint(heap, blocks, offsets, side, step, alpha) {
    const totals = new Float32Array(4 * side * side);
    const shift = Math.log2(step);
    for (let at = 0; at < blocks.length; at += 3) {
      const gids = new Uint32Array(heap, blocks[at], offsets.length / 2);
      for (let cell = 0; cell < gids.length; cell++) {
        if (gids[cell] === 0) continue;
        const tile = this.#summed.get(gids[cell]) ?? this.#learn(gids[cell]);
        const x = Math.floor(blocks[at + 1] + offsets[2 * cell]) + tile.x;
        const y = Math.floor(blocks[at + 2] + offsets[2 * cell + 1]) + tile.y;
        add(totals, side, shift, tile, x, y);
      }
    }
    const pixels = new ImageData(side, side);
    const { data } = pixels;
    for (let at = 0; at < data.length; at += 4) {
      const cover = totals[at + 3];
      if (cover === 0) continue;
      for (let part = at; part < at + 3; part++) data[part] = (255 * totals[part]) / cover;
      data[at + 3] = alpha * Math.min(255, cover / (step * step));
    }
    return pixels;
  }

  /** @param {number} gid @returns {Summed} */
  #learn(gid) {
    const { x, y, pixels } = this.#pictureOf(gid);
    const { width, height, data } = pixels;
    const stride = 4 * (width + 1);
    const sums = new Int32Array(stride * (height + 1));
    for (let row = 0, from = 0; row < height; row++) {
      for (let to = (row + 1) * stride + 4; to < (row + 2) * stride; to++, from++) {
        const own = from % 4 === 3 ? data[from] : Math.round((data[from] * data[from | 3]) / 255);
        sums[to] = own + sums[to - 4] + sums[to - stride] - sums[to - stride - 4];
      }
    }
    if (this.#texels > MOST_TEXELS) {
      this.#summed.clear();
      this.#texels = 0;
    }
    this.#texels += width * height;
    const summed = { x, y, width, height, sums };
    this.#summed.set(gid, summed);
    return summed;
  }
}

/**
 * @param {Float32Array} totals @param {number} side @param {number} shift
 * @param {Summed} tile @param {number} x @param {number} y
 */
function add(totals, side, shift, { width, height, sums }, x, y) {
  const stride = 4 * (width + 1);
  const [firstColumn, firstRow] = [Math.max(0, x >> shift), Math.max(0, y >> shift)];
  const lastColumn = Math.min(side - 1, (x + width - 1) >> shift);
  const lastRow = Math.min(side - 1, (y + height - 1) >> shift);
  for (let row = firstRow; row <= lastRow; row++) {
    const top = stride * Math.max(0, (row << shift) - y);
    const bottom = stride * Math.min(height, ((row + 1) << shift) - y);
    for (let column = firstColumn; column <= lastColumn; column++) {
      const left = 4 * Math.max(0, (column << shift) - x);
      const right = 4 * Math.min(width, ((column + 1) << shift) - x);
      const to = 4 * (row * side + column);
      for (let part = 0; part < 4; part++) {
        const lower = sums[bottom + right + part] - sums[bottom + left + part];
        totals[to + part] += lower - sums[top + right + part] + sums[top + left + part];
      }
    }
  }
}
