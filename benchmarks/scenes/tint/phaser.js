import { drift, makeMovers } from "./movers.js";

let sprites;

export function create(scene, n) {
  sprites = makeMovers(n, (x, y) => scene.add.image(x, y, "sprite"));
}

export function update(_, frame) {
  drift(sprites, frame);
}
