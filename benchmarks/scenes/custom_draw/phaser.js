import { random } from "./bench.js";
import { drift, makeMovers } from "./movers.js";

let things;

export function create(scene, n) {
  const bar = (x, y) =>
    scene.add.graphics({ x, y }).fillStyle(0x40c060).fillRect(0, 0, 16, 4).fillRect(0, 6, 10, 4);
  things = makeMovers(n, (x, y) => (random() < 0.2 ? bar(x, y) : scene.add.image(x, y, "sprite")));
}

export function update(_, frame) {
  drift(things, frame);
}
