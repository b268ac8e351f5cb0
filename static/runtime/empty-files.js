// Pyodide's loader insists on fetching its wasm and library by fixed names. The real ones, whose
// names carry hashes, are handed over by `interpreter.js`, so it is given empty ones. They are made
// here, since a page's Content Security Policy may forbid even a `data:` URL.

const WASM = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const ZIP = [0x50, 0x4b, 5, 6, ...Array(18).fill(0)];

/** What `fetch` means inside the loader: see `bundle.js`. @param {URL} url */
export async function fetchEmpty(url) {
  const [bytes, type] = url.href.endsWith(".wasm") ? [WASM, "wasm"] : [ZIP, "zip"];
  const headers = { "Content-Type": `application/${type}` };
  return new Response(new Uint8Array(bytes), { headers });
}
