import { BOOL, FLOAT, GiveUp, INT, pythonRules } from "./python.js";

const VIEWS = {
  b: Int8Array,
  B: Uint8Array,
  h: Int16Array,
  H: Uint16Array,
  i: Int32Array,
  I: Uint32Array,
  f: Float32Array,
  d: Float64Array,
};
/** A kind of input in `native_call.py`. That of a number is its tag. */
const TABLE = 2;
const FLOAT_CODES = [..."fd"].map((code) => code.charCodeAt(0));

/** @param {number} kind */
const tagOf = (kind) => (kind <= FLOAT ? kind | 0 : FLOAT_CODES.includes(kind) ? FLOAT : INT);

/**
 * With these put back, the next search of a swarm copies and sorts as if none had been made.
 * @param {any} grid a `Neighbourhood`
 */
const searchState = (grid) => [
  grid.copied_count,
  grid.sorted_count,
  grid.searches,
  grid.radius_sum,
];

/** @typedef {(...inputsThenTags: any[]) => number | undefined} Kernel */
/** @typedef {(rules: object) => Record<string, [Kernel, string]>} Script */

/**
 * Runs a game's translated kernels on Python's memory.
 * @param {() => ArrayBuffer} heap
 * @param {object} python
 * @param {Parameters<typeof pythonRules>[1]} listNeighbours
 */
export function gameKernels(heap, python, listNeighbours) {
  const rules = pythonRules(python, listNeighbours);
  /** @type {ReturnType<Script>} */
  const kernels = {};
  /** @type {import("../kernels/link.js").Kernels} */
  let engineKernels;
  let backup = new Uint8Array();

  /**
   * @param {Float64Array<ArrayBuffer>} described as `native_call.py` describes the inputs @param {number} place
   * @returns {any} one of them
   */
  function decode(described, place) {
    const [kind, value] = [described[3 * place], described[3 * place + 1]];
    if (kind === TABLE) return engineKernels.table(value);
    if (kind <= FLOAT) return kind === BOOL ? value !== 0 : value;
    const code = /** @type {keyof typeof VIEWS} */ (String.fromCharCode(kind));
    const length = described[3 * place + 2];
    return new VIEWS[code](described.buffer, length && value, length);
  }

  /**
   * @param {Kernel} kernel
   * @param {boolean[]} isWritten for each input @param {number} address that of their description
   * @returns {string | undefined} why it gave up, with its arrays as they were before
   */
  function run(kernel, isWritten, address) {
    const described = new Float64Array(heap(), address, 3 * isWritten.length + 2);
    const inputs = isWritten.map((_, place) => decode(described, place));
    const tags = isWritten.map((_, place) => tagOf(described[3 * place]));
    const written = inputs
      .filter((_, place) => isWritten[place])
      .concat(...inputs.filter((_, place) => described[3 * place] === TABLE).map(searchState))
      .map((a) => new Uint8Array(a.buffer, a.byteOffset, a.byteLength));
    const size = written.reduce((sum, bytes) => sum + bytes.length, 0);
    if (backup.length < size) backup = new Uint8Array(2 * size);
    let end = 0;
    for (const bytes of written) {
      backup.set(bytes, end);
      end += bytes.length;
    }
    rules.restartWatch();
    try {
      const result = kernel(...inputs, ...tags);
      // Pyodide would make a -0 that is returned to it into the int 0.
      if (result !== undefined) described.set([rules.typeAt(0), result], 3 * inputs.length);
    } catch (error) {
      for (const bytes of written.reverse()) {
        bytes.set(backup.subarray(end - bytes.length, end));
        end -= bytes.length;
      }
      if (error instanceof GiveUp) return error.message;
      throw error;
    }
  }

  return {
    /** @param {typeof engineKernels} bridge */
    useTablesOf(bridge) {
      engineKernels = bridge;
    },

    /** @param {Script} script */
    add: (script) => void Object.assign(kernels, script(rules)),

    /** For development and the playground, where nothing is built. @param {string} source */
    evaluate(source) {
      this.add(new Function(`return ${source}`)());
    },

    /** @param {string} key a module's name and a line */
    kernel(key) {
      if (!kernels[key]) return undefined;
      const [kernel, signature] = kernels[key];
      const isWritten = JSON.parse(signature).inputs.map((/** @type {any[]} */ each) => each[2]);
      return {
        signature,
        run: (/** @type {number} */ address) => run(kernel, isWritten, address),
      };
    },
  };
}
