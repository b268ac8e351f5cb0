/**
 * Reads Python's objects where they lie in memory. Asking CPython instead takes a call into
 * WebAssembly for each number, which costs more than a small kernel does.
 *
 * The offsets are in 32-bit words, and follow CPython's headers for wasm32.
 * `tests/kernels/test_calls.py` fails if another version of Pyodide moves them.
 */

const OB_TYPE = 1;
/** `lv_tag` holds an int's count of 30-bit digits above three bits, and its sign in the last two. */
const LV_TAG = 2;
const OB_DIGIT = 3;
const TWO_DIGITS = 2 << 3;
/** A slot's descriptor points at a `PyMemberDef`, which says where in an object the slot is. */
const D_MEMBER = 5;
const MEMBER_OFFSET = 2;

export class Objects {
  #python;
  #words = new Uint32Array();
  #doubles = new Float64Array();
  #floatType;
  #intType;
  #boolType;

  /** @param {any} python Pyodide's Emscripten module */
  constructor(python) {
    this.#python = python;
    this.#floatType = python._PyFloat_Type >>> 0;
    this.#intType = python._PyLong_Type >>> 0;
    this.#boolType = python._PyBool_Type >>> 0;
  }

  /** The pointer that is `index` words after an address. @param {number} address @param {number} index */
  word(address, index) {
    // When the heap grows, every view of it becomes empty.
    if (this.#words.length === 0) {
      this.#words = this.#python.HEAPU32;
      this.#doubles = new Float64Array(this.#words.buffer);
    }
    return this.#words[(address >>> 2) + index];
  }

  /** What `PyFloat_AsDouble` gives, which is -1 once it has set an exception. @param {number} object */
  number(object) {
    const type = this.word(object, OB_TYPE);
    if (type === this.#floatType) return this.#doubles[(object >>> 3) + 1];
    const isWhole = type === this.#intType || type === this.#boolType;
    if (isWhole && this.word(object, LV_TAG) < TWO_DIGITS) return this.smallInt(object);
    return /** @type {number} */ (this.#python._PyFloat_AsDouble(object));
  }

  /** The value of an int that is known to be below 2³⁰. @param {number} object */
  smallInt(object) {
    return (1 - (this.word(object, LV_TAG) & 3)) * this.word(object, OB_DIGIT);
  }

  /**
   * @param {number} name the address of a string that is in some class's `__slots__`
   * @returns {(object: number) => number} gives what an object has in that slot, or else 0
   */
  slotReader(name) {
    const python = this.#python;
    let knownType = 0;
    let index = 0;
    const lookUp = python.__PyType_Lookup;
    const descriptorType = python._PyMemberDescr_Type >>> 0;
    return (object) => {
      const type = this.word(object, OB_TYPE);
      if (type !== knownType) {
        const descriptor = lookUp(type, name);
        if (!descriptor || this.word(descriptor, OB_TYPE) !== descriptorType) return 0;
        index = this.word(this.word(descriptor, D_MEMBER), MEMBER_OFFSET) >>> 2;
        knownType = type;
      }
      return this.word(object, index);
    };
  }
}
