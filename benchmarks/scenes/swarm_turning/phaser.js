import { makeBirds, whirl } from "./steering.js";

let sprites;

export function create(scene, n) {
  sprites = makeBirds(n, (x, y) => scene.add.image(x, y, "sprite"));
}

export function update() {
  whirl(sprites);
}
