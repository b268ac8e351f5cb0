/** The numbers that go back to Python from one call. */
export class Reply {
  constructor() {
    this.numbers = new Float64Array(1024);
    this.length = 0;
    /** Held until the next call, since mini-racer reads it in place. */
    this.sent = new ArrayBuffer(0);
  }

  clear() {
    this.length = 0;
  }

  /**
   * Make room for `count` numbers.
   * @param {number} count
   * @returns {number} The index of the first.
   */
  reserve(count) {
    const start = this.length;
    this.length += count;
    if (this.length > this.numbers.length) {
      const larger = new Float64Array(2 * this.length);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    return start;
  }

  /** @param {...number} values */
  add(...values) {
    const start = this.reserve(values.length);
    this.numbers.set(values, start);
  }

  take() {
    this.sent = this.numbers.buffer.slice(0, 8 * this.length);
    return this.sent;
  }
}
