// Usage: node run_in_pyodide.js SCRIPT [ARGUMENT...]
// Runs a Python script on the pinned Pyodide, with the repository at /repo as its working folder.
import { readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { loadPyodide } from "pyodide";
import { linkKernels } from "../../static/bridges/kernels/link.js";
import { gameKernels } from "../../static/bridges/swarms/calls.js";

const { BEE_KERNELS, BEE_SITECUSTOMIZE, BEE_STDLIB, PYTHONNODEBUGRANGES = "" } = process.env;
const { FUZZ_ROUNDS = "" } = process.env;
const pyodide = await loadPyodide({
  env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES, FUZZ_ROUNDS },
  stdLibURL: BEE_STDLIB || undefined,
  async fsInit(FS, { sitePackages }) {
    if (!BEE_SITECUSTOMIZE) return;
    FS.writeFile(`${sitePackages}/sitecustomize.py`, readFileSync(BEE_SITECUSTOMIZE));
  },
});
if (BEE_KERNELS) {
  const { entries, list_neighbours } = await import(pathToFileURL(BEE_KERNELS).href);
  const heap = () => pyodide._module.HEAPU8.buffer;
  globalThis.kernelsBridge = linkKernels(entries, pyodide._module);
  globalThis.swarmsBridge = gameKernels(heap, pyodide._module, list_neighbours);
}
pyodide.mountNodeFS("/repo", fileURLToPath(new URL("../../", import.meta.url)));
pyodide.FS.chdir("/repo");
pyodide.globals.set("arguments", pyodide.toPy(process.argv.slice(2)));
process.exitCode = pyodide.runPython(`
import runpy, sys, traceback
sys.argv[:] = arguments
status = 0
try:
    runpy.run_path(sys.argv[0], run_name="__main__")
except SystemExit as stop:
    status = int(stop.code or 0)
except BaseException:
    traceback.print_exc()
    status = 1
sys.stdout.flush()
status
`);
