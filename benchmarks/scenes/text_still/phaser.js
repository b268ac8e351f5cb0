import { drift, makeMovers } from "./movers.js";

let names;

export function create(scene, n) {
  const style = { font: "16px sans-serif", stroke: "black", strokeThickness: 4 };
  names = makeMovers(n, (x, y) => scene.add.text(x, y, `Player ${Math.floor(x)}`, style).setOrigin(0.5));
}

export function update(_, frame) {
  drift(names, frame);
}
