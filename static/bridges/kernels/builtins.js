/**
 * Makes functions into Python's own built-in ones, through CPython's stable C API. Python calls
 * such a function about fifteen times as fast as one of Pyodide's proxies.
 */

const METH_FASTCALL = 0x80;

/**
 * Is given the address of an array of Python objects, and its length. It returns a new reference to
 * its result, or 0 once it has set an exception.
 * @typedef {(args: number, count: number) => number} Builtin
 */

export class Builtins {
  #python;
  /** @type {Builtin[]} */
  #functions = [];
  /** @type {Map<string, number>} */
  #numbers = new Map();
  /** The one `PyMethodDef`. A built-in function's `self` is its number. */
  #definition;

  /**
   * @param {any} python Pyodide's Emscripten module
   * @param {import("./objects.js").Objects} objects
   */
  constructor(python, objects) {
    this.#python = python;
    const functions = this.#functions;
    /** @param {number} self @param {number} args @param {number} count */
    const call = (self, args, count) => {
      try {
        return functions[objects.smallInt(self)](args, count);
      } catch (error) {
        // Thrown on through CPython's frames, it would end the interpreter.
        const message = python.stringToNewUTF8(`A kernel failed: ${error}`);
        python._PyErr_SetString(python.HEAPU32[python._PyExc_RuntimeError >>> 2], message);
        python._free(message);
        return 0;
      }
    };
    const fields = [
      python.stringToNewUTF8("kernel"),
      python.addFunction(call, "iiii"),
      METH_FASTCALL,
      0,
    ];
    this.#definition = python._malloc(4 * fields.length);
    python.HEAPU32.set(fields, this.#definition >>> 2);
  }

  /**
   * Append a built-in function to a Python list. It replaces any earlier one with its name.
   * @param {number} list an address @param {string} name @param {Builtin} builtin
   */
  append(list, name, builtin) {
    const python = this.#python;
    const number = this.#numbers.get(name) ?? this.#numbers.size;
    this.#numbers.set(name, number);
    this.#functions[number] = builtin;
    const self = python._PyLong_FromLong(number);
    const made = python._PyCFunction_NewEx(this.#definition, self, 0);
    python._PyList_Append(list, made);
    python._Py_DecRef(made);
    python._Py_DecRef(self);
  }
}
