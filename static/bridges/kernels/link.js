import { Builtins } from "./builtins.js";
import { clearedFields, releaseTable, takeFixedTable } from "./fixed_tables.js";
import { Objects } from "./objects.js";

/**
 * A Python `Table` as translated kernels see it: typed arrays and other tables, by name.
 * @typedef {Record<string, any>} Table
 */

/**
 * Calls one kernel. Each argument is in one of the two lists, at its parameter's position.
 * @typedef {(numbers: Float64Array, tables: (Table | undefined)[]) => unknown} Call
 */

/**
 * A kernel's call, and a bit for each of its parameters that is a table.
 * @typedef {[Call, number]} Entry
 */

const VIEWS = { d: Float64Array, f: Float32Array, i: Int32Array, I: Uint32Array, B: Uint8Array };
const MOST_PARAMETERS = 31;

/**
 * Lets one interpreter call the translated kernels on its own memory.
 * @param {Record<string, Entry>} entries
 * @param {any} python Pyodide's Emscripten module
 */
export function linkKernels(entries, python) {
  // Looking one of these up takes longer than calling it.
  const { _PyErr_Occurred: hasRaised, _PyErr_Clear: clearError } = python;
  const { _PyLong_FromLong: fromInt, _PyFloat_FromDouble: fromDouble } = python;
  const { _PyLong_FromDouble: fromWhole, _PyObject_Vectorcall: callObject } = python;
  const { __Py_NoneStruct: None, __Py_TrueStruct: True, __Py_FalseStruct: False } = python;
  const objects = new Objects(python);
  const builtins = new Builtins(python, objects);
  /** @type {Map<number, Table>} */
  const tables = new Map();
  /** @type {Map<number, Record<string, [keyof typeof VIEWS, number, number] | number>>} */
  const layouts = new Map();
  const numbers = new Float64Array(MOST_PARAMETERS);
  /** @type {(Table | undefined)[]} */
  const givenTables = Array(MOST_PARAMETERS).fill(undefined);
  let viewedHeap = python.HEAPU32;

  /** @param {number} address */
  function makeViews(address) {
    const fields = clearedFields(/** @type {Table} */ (tables.get(address)));
    for (const [name, field] of Object.entries(layouts.get(address) ?? {})) {
      fields[name] =
        typeof field === "number"
          ? tables.get(field)
          : new VIEWS[field[0]](python.HEAPU32.buffer, field[2] && field[1], field[2]);
    }
  }

  /** When the heap grows, every view of it becomes empty. */
  function followGrowth() {
    if (viewedHeap.length !== 0) return;
    viewedHeap = python.HEAPU32;
    for (const address of tables.keys()) makeViews(address);
  }

  /** @param {string} name */
  function entryOf(name) {
    if (name in entries) return entries[name];
    throw new Error(`The runtime has no kernel ${name} that Python can call.`);
  }

  /** @param {unknown} result @returns {number} a new reference; None, True and False need none */
  function toPython(result) {
    if (typeof result === "boolean") return result ? True : False;
    if (typeof result !== "number") return None;
    if ((result | 0) === result) return fromInt(result);
    return (Number.isSafeInteger(result) ? fromWhole : fromDouble)(result);
  }

  return {
    /**
     * Append to a list the built-in function that calls a kernel.
     * @param {number} list an address @param {string} name
     */
    link(list, name) {
      const [call, tableBits] = entryOf(name);
      builtins.append(list, name, (args, count) => {
        for (let at = 0; at < count; at++) {
          const object = objects.word(args, at);
          const isTable = tableBits & (1 << at);
          if (isTable) givenTables[at] = tables.get(object);
          if (isTable && givenTables[at]) continue;
          // Asking a table for its number is what has it share itself.
          numbers[at] = objects.number(object);
          if (numbers[at] === -1 && hasRaised()) return 0;
          // Sharing ran Python, whose finalizers may have used both lists for calls of their own.
          if (isTable && tables.has(object)) at = -1;
        }
        followGrowth();
        return toPython(call(numbers, givenTables));
      });
    },

    /**
     * Append to a list a property's setter that hands a number straight to a kernel.
     * See `bee_web/kernels/calls.py`. All but `name` and `limit` are addresses.
     * @param {number} list @param {string} name @param {number} table @param {number} idName
     * @param {number} limit @param {number} fallback
     */
    linkSetter(list, name, table, idName, limit, fallback) {
      const [call] = entryOf(name);
      const readId = objects.slotReader(idName);
      const onlyTable = [tables.get(table)];
      builtins.append(list, `${name} as a setter`, (args) => {
        const value = objects.number(objects.word(args, 1));
        const id = readId(objects.word(args, 0));
        if (value === -1 && hasRaised()) clearError();
        else if (id && Math.abs(value) <= limit) {
          numbers[1] = objects.smallInt(id);
          numbers[2] = value;
          followGrowth();
          if (!call(numbers, onlyTable)) return None;
        }
        return callObject(fallback, args, 2, 0);
      });
    },

    /**
     * A table is new, or has grown.
     * @param {number} address @param {string} layout JSON
     * @param {string} singleton its class's name if the interpreter has no other like it
     */
    share(address, layout, singleton) {
      layouts.set(address, JSON.parse(layout));
      // An object that is parsed whole has quick property reads; one built key by key does not.
      if (!tables.has(address)) {
        tables.set(address, (singleton && takeFixedTable(singleton)) || JSON.parse(layout));
      }
      makeViews(address);
    },

    /** @param {number} address */
    forget(address) {
      releaseTable(/** @type {Table} */ (tables.get(address)));
      tables.delete(address);
      layouts.delete(address);
    },

    /** For other bridges. Its views hold until Python next runs. @param {number} address */
    table(address) {
      followGrowth();
      return /** @type {Table} */ (tables.get(address));
    },
  };
}

/** @typedef {ReturnType<typeof linkKernels>} Kernels */
