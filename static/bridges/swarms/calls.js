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
/** The tags of `bee_web/translation/result_types.py`. */
const [BOOL, INT, FLOAT] = [0, 1, 3];

/** That of a number, or of an array's items. @param {any} input as `native_call.py` describes it */
function tagOf(input) {
  if (typeof input === "boolean") return BOOL;
  return typeof input === "string" || input[0] === "f" || input[0] === "d" ? FLOAT : INT;
}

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

  /** @param {any} input as `native_call.py` describes it */
  function decode(input) {
    if (typeof input === "string") return Number(input.replace("inf", "Infinity"));
    if (!Array.isArray(input)) return input.table ? engineKernels.table(input.table) : input;
    const [code, address, length] = /** @type {[keyof typeof VIEWS, number, number]} */ (input);
    return new VIEWS[code](heap(), length && address, length);
  }

  /**
   * @param {(...inputs: any[]) => unknown} kernel @param {string} json
   * @returns {unknown} its result; or why it gave up, with its arrays as they were before
   */
  function run(kernel, json) {
    const described = JSON.parse(json);
    const inputs = described.map(decode);
    /** @type {Uint8Array[]} */
    const written = inputs
      .filter((/** @type {any} */ _, /** @type {number} */ at) => described[at][3] === true)
      .map((/** @type {Uint8Array} */ a) => new Uint8Array(a.buffer, a.byteOffset, a.byteLength));
    const size = written.reduce((sum, bytes) => sum + bytes.length, 0);
    if (backup.length < size) backup = new Uint8Array(2 * size);
    let end = 0;
    const copies = written.map((bytes) => {
      backup.set(bytes, end);
      end += bytes.length;
      return backup.subarray(end - bytes.length, end);
    });
    for (const [at, input] of described.entries()) rules.noteType(at + 1, tagOf(input));
    rules.restartWatch();
    try {
      return kernel(...inputs);
    } catch (error) {
      for (const [at, bytes] of written.entries()) bytes.set(copies[at]);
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
      return {
        signature,
        run: (/** @type {string} */ json) => run(kernel, json),
        /** The name of the type that the last result has in Python. */
        resultType: () => ({ [BOOL]: "bool", [INT]: "int", [FLOAT]: "float" })[rules.typeAt(0)],
      };
    },
  };
}
