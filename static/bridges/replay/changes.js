/** @typedef {(pixels: ImageData, x: number, y: number) => void} Paste */

/**
 * By a surface's canvas, what knows where it has changed.
 * @type {WeakMap<object, import("../surfaces/changes.js").Changes>}
 */
export const changesOf = new WeakMap();
