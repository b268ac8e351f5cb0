// Usage: node bundle.js PART OUT [KERNELS]. Bundles one part of the runtime's JavaScript with esbuild.
import { readdirSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { OLDEST_BROWSERS } from "./oldest_browsers.js";
import { patchBox2D } from "./patch_box2d.js";

const [part, outdir, kernels] = process.argv.slice(2);
const root = fileURLToPath(new URL("../../", import.meta.url));
const common = {
  absWorkingDir: root,
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: Object.entries(OLDEST_BROWSERS).map(([name, version]) => name + version),
  logLevel: "error",
  external: ["node:*", "module", "ws"],
};

/** The bridges that are part of `runtime.js`, since nearly every game uses them. */
const BUILT_IN = ["canvas", "devices", "images", "input", "kernels", "page", "replay", "storage"];
const BRIDGES = readdirSync(`${root}static/bridges`)
  .filter((file) => file.endsWith(".js"))
  .map((file) => file.slice(0, -3))
  .sort();
const bridgePath = (name) => `./static/bridges/${name}.js`;
const forPlayers = {
  ...common,
  alias: { "bee:kernels": kernels },
  loader: { ".woff2": "binary" },
};

/** A plugin that changes the text of the files whose paths match `filter`. */
const patching = (filter, patch) => ({
  name: "patch",
  setup(builder) {
    builder.onLoad({ filter }, ({ path }) => ({ contents: patch(readFileSync(path, "utf8")) }));
  },
});

/** Pyodide's loader, with a `fetch` of its own. */
function withEmptyFiles(loader) {
  const path = JSON.stringify(`${root}static/runtime/empty-files.js`);
  return `import { fetchEmpty as fetch } from ${path};${loader}`;
}

/**
 * Bundle a bridge into a file of its own, which `static/runtime/bridges.js` loads. What it imports
 * from outside `NAME.js` and `NAME/` stays in `runtime.js`, so that no module's state is doubled.
 * Returns the paths of those modules.
 */
async function buildBridge(name) {
  const shared = [];
  const leaveShared = {
    name: "shared",
    setup(builder) {
      builder.onResolve({ filter: /^(\.|bee:)/ }, ({ path, resolveDir }) => {
        const fromRoot = relative(root, resolve(resolveDir, path)).replaceAll("\\", "/");
        const id = path.startsWith(".") ? `./${fromRoot}` : path;
        const isOwn = id === bridgePath(name) || id.startsWith(`./static/bridges/${name}/`);
        if (isOwn || resolveDir.includes("node_modules")) return;
        shared.push(id);
        return { path: id, external: true };
      });
    },
  };
  await build({
    ...forPlayers,
    entryPoints: { [`bridge-${name}`]: bridgePath(name) },
    plugins: [leaveShared],
    format: "cjs",
    banner: { js: 'export default function(require){"use strict";const module={};' },
    footer: { js: "return module.exports}" },
  });
  return shared;
}

/** Bundle `runtime.js`. It gets its bridges, and the `shared` modules, from `bee:bridges`. */
function buildRuntime(bridges, shared) {
  const paths = [...bridges.map(bridgePath), ...shared];
  const table = (keys, first) => keys.map((key, i) => `"${key}": m${first + i}`);
  const contents = `${paths.map((path, i) => `import * as m${i} from "${path}";`).join("")}
    export const builtIn = {${table(bridges, 0)}}, shared = {${table(shared, bridges.length)}};`;
  const plugin = {
    name: "bridges",
    setup(builder) {
      builder.onResolve({ filter: /^bee:bridges$/ }, ({ path }) => ({ path, namespace: "bee" }));
      builder.onLoad({ filter: /./, namespace: "bee" }, () => ({ resolveDir: root, contents }));
    },
  };
  const { info } = JSON.parse(readFileSync(`${root}node_modules/pyodide/pyodide-lock.json`));
  return build({
    ...forPlayers,
    entryPoints: { runtime: "static/runtime/index.js" },
    plugins: [plugin, patching(/pyodide\.mjs$/, withEmptyFiles)],
    define: { PYODIDE_LOCK: JSON.stringify(JSON.stringify({ info, packages: {} })) },
  });
}

const parts = {
  /** `runtime.js` with every bridge in it, for a page that has no manifest to find them by. */
  standalone: () => buildRuntime(BRIDGES, []),
  async loader() {
    const builtIn = BRIDGES.filter((name) => BUILT_IN.includes(name));
    const shared = await Promise.all(
      BRIDGES.filter((name) => !builtIn.includes(name)).map(buildBridge),
    );
    await buildRuntime(builtIn, [...new Set(shared.flat())].sort());
    await build({
      ...common,
      entryPoints: {
        "bee-game": "static/element/bee-game.js",
        "service-worker": "static/offline/service-worker.js",
        page: "static/page/page.js",
      },
      // Only a classic script loads from file://, where the element says what is wrong.
      format: "iife",
      loader: { ".css": "text" },
    });
    await build({ ...common, entryPoints: { page: "static/page/page.css" } });
  },
  box2d: () =>
    build({
      ...common,
      entryPoints: { box2d: "node_modules/box2d3-wasm/build/dist/es/compat/Box2D.compat.mjs" },
      plugins: [patching(/Box2D\.compat\.mjs$/, patchBox2D)],
    }),
  playground() {
    const entryPoints = ["static/playground", "static/live"].flatMap((folder) =>
      readdirSync(root + folder)
        .filter((name) => /\.entry\./.test(name))
        .map((name) => ({ in: `${folder}/${name}`, out: name.split(".entry.")[0] })),
    );
    return build({ ...common, entryPoints });
  },
};

await parts[part]().catch((error) => {
  console.error(error.errors ? "" : error);
  process.exit(1);
});
