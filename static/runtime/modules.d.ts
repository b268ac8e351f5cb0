/** Made at build time from the files in `static/bridges/`. */
declare module "bee:bridges" {
  /** The bridges that are part of `runtime.js`, by name. */
  export const builtIn: Record<string, import("./types.js").BridgeModule>;
  /** The modules that the other bridges import from outside their own folders, by path. */
  export const shared: Record<string, object>;
}

/** Pyodide's lock file with no packages in it, filled in at build time. */
declare const PYODIDE_LOCK: string;

/** A font file, which esbuild bundles as its bytes. */
declare module "*.woff2" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** Made at build time by `build_scripts/translate_kernels.py`. */
declare module "bee:kernels" {
  export const entries: Record<string, import("../bridges/kernels/link.js").Entry>;
  export function list_neighbours(grid: object, out: Int32Array, i: number, radius: number): number;
  export function list_changed_patches(patches: object, since: number): number;
  export function read_version(patches: object): number;
  export function note_change(
    patches: object,
    left: number,
    top: number,
    right: number,
    bottom: number,
    byPage: boolean,
  ): void;
  /** The whole numbers of `bee_web/render/records.py`, by name. */
  export const layout: Record<string, number>;
  /** The whole pixel that a position lands on: the kernel of that name. */
  export function snap(position: number): number;
}
