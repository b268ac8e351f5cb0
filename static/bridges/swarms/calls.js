import { GiveUp, pythonRules } from "./python.js";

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
/** The kinds of `native_call.py`. Those of numbers are also the tags of `result_types.py`. */
const [BOOL, INT, TABLE, FLOAT] = [0, 1, 2, 3];

/** @typedef {(rules: object) => Record<string, [(...inputs: any[]) => unknown, string]>} Script */

/**
 * Runs a game's translated kernels on Python's memory.
 * @param {() => ArrayBuffer} heap
 * @param {Parameters<typeof pythonRules>[0]} listNeighbours
 */
export function gameKernels(heap, listNeighbours) {
  const rules = pythonRules(listNeighbours);
  /** @type {ReturnType<Script>} */
  const kernels = {};
  /** @type {import("../kernels/link.js").Kernels} */
  let engineKernels;
  let backup = new Uint8Array();

  /**
   * @param {Float64Array} described as `native_call.py` describes the inputs @param {number} place
   * @returns {any} one of them
   */
  function decode(described, place) {
    const [kind, value] = [described[3 * place], described[3 * place + 1]];
    if (kind === TABLE) return engineKernels.table(value);
    if (kind <= FLOAT) {
      rules.noteType(place + 1, kind);
      return kind === BOOL ? value !== 0 : value;
    }
    const code = /** @type {keyof typeof VIEWS} */ (String.fromCharCode(kind));
    const length = described[3 * place + 2];
    rules.noteType(place + 1, code === "f" || code === "d" ? FLOAT : INT);
    return new VIEWS[code](described.buffer, length && value, length);
  }

  /**
   * @param {(...inputs: any[]) => unknown} kernel
   * @param {boolean[]} isWritten for each input @param {number} address that of their description
   * @returns {unknown} its result; or why it gave up, with its arrays as they were before
   */
  function run(kernel, isWritten, address) {
    const described = new Float64Array(heap(), address, 3 * isWritten.length);
    const inputs = isWritten.map((_, place) => decode(described, place));
    const written = inputs
      .filter((_, place) => isWritten[place])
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
      return kernel(...inputs);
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
        /** The kind that the last result has in Python. */
        resultType: () => rules.typeAt(0),
      };
    },
  };
}
