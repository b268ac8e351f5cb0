// Usage: node patch_pyodide.js OUT. Writes Pyodide's JavaScript, changed to start sooner.
//
// Emscripten readies thousands of symbols for shared libraries as it starts. Few games load one,
// so that work waits until a library is loaded, or until ctypes looks a symbol up.
import { readFileSync, writeFileSync } from "node:fs";
import { ScriptEditor } from "./script_editor.js";

const original = readFileSync(new URL(import.meta.resolve("pyodide/pyodide.asm.mjs")), "utf8");
const script = new ScriptEditor("Pyodide", original);
const { find, replace } = script;

// Over a third of the script gives each export a variable. Only those that it uses keep theirs.
const declarations = find(/var _set_method_docstring,[^;]*;/g);
const assignAll = find(/function assignWasmExports\(wasmExports\)\{[^}]*\}/g);
replace(declarations, "");
const words = new Set(script.text.replace(assignAll, "").match(/\w+/g));
const isUsed = (name) => words.has(name) || !name.startsWith("_") || name.endsWith("_table");
const variables = declarations.slice("var ".length, -1).split(",");
const assignments = assignAll.slice(assignAll.indexOf("{") + 1, -1).split(";");
replace(
  assignAll,
  `var ${variables.filter(isUsed)};
  function assignWasmExports(wasmExports) {
    ${assignments.filter((each) => isUsed(each.split("=")[0])).join(";")};
    const get = (plain, name) => exported(name) ?? plain[name];
    Object.setPrototypeOf(Module, new Proxy({}, { get }));
  }
  function exported(variable) {
    const found = variable[0] === "_" ? wasmExports[variable.slice(1)] : undefined;
    return found instanceof WebAssembly.Global ? found.value >>> 0 : found;
  }
  // A library may bring JavaScript of its own, which can name any export.
  function withExports(code) {
    const names = [...new Set(code.match(/\\w+/g))].filter((name) => exported(name) !== undefined);
    return names.map((name) => "var " + name + '=exported("' + name + '");').join("") + code;
  }`,
);
replace("ASM_CONSTS[start]=eval(func)", "ASM_CONSTS[start]=eval(withExports(func))");
replace("moduleExports[name]=eval(func)", "moduleExports[name]=eval(withExports(func))");

replace(
  "updateGOT(origExports);",
  `
  // Only a library can call OpenGL. Its functions need their places in the table now, but no more.
  functionsInTableMap = new WeakMap();
  const openGL = Object.keys(GOT).filter((name) => name.startsWith("emscripten_gl"));
  let place = wasmTable.grow(openGL.length);
  for (const name of openGL) GOT[name].value = place++;
  finishLinking = () => {
    finishLinking = () => {};
    updateTableMap(0, wasmTable.length);
    for (const name of openGL) {
      const original = wasmImports[name];
      setWasmTableEntry(GOT[name].value, convertJsFunctionToWasm(original, original.sig));
      functionsInTableMap.set(original, GOT[name].value);
    }
    updateGOT(origExports);
  };`,
);
replace("var GOT={};", "var GOT={},finishLinking;");
for (const start of [
  "var loadWebAssemblyModule=(binary,flags,libName,localScope,handle)=>{",
  "function __dlsym_js(handle,symbol,symbolIndex){",
]) {
  replace(start, `${start}finishLinking();`);
}

writeFileSync(process.argv[2], script.text);
