/** Pages with no engine. Each export takes the scene's size, and gives the function for a frame. */
import { DT, random } from "./bench.js";

const [WIDTH, HEIGHT] = [800, 600];
const newCanvas = () =>
  Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
const ctx = document.body.appendChild(newCanvas()).getContext("2d", { alpha: false });

export function fill() {
  return () => ctx.fillRect(0, 0, WIDTH, HEIGHT);
}

/** @param {number} _ @param {Float32Array} positions uploaded in each frame */
export function handOver(_, positions = new Float32Array(2)) {
  const gl = newCanvas().getContext("webgl2", { antialias: false, depth: false });
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  return () => {
    ctx.fillRect(0, 0, WIDTH, HEIGHT);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bufferData(gl.ARRAY_BUFFER, positions, gl.STREAM_DRAW);
    ctx.drawImage(gl.canvas, 0, 0);
  };
}

/** @param {number} n */
export function swarm(n) {
  const [xs, ys, vxs, vys] = [800, 600, 50, 50].map((most) =>
    Float64Array.from({ length: n }, () => random() * most),
  );
  const positions = new Float32Array(2 * n);
  const show = handOver(n, positions);
  return () => {
    for (let i = 0; i < n; i++) {
      vxs[i] += (400 - xs[i]) * DT;
      vys[i] += (300 - ys[i]) * DT;
      positions[2 * i] = xs[i] += vxs[i] * DT;
      positions[2 * i + 1] = ys[i] += vys[i] * DT;
    }
    show();
  };
}

/** @param {string} name a function of `games.py` */
const inPython = (name) => async (n) => {
  const { loadPyodide } = await import("./pyodide.mjs");
  const pyodide = await loadPyodide();
  pyodide.runPython(await (await fetch("games.py")).text());
  const [update, show] = [pyodide.globals.get(name)(n), handOver(n)];
  return () => {
    update();
    show();
  };
};

export const update = inPython("own_update");
export const sceneChange = inPython("scene_change");
