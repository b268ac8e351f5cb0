import { random } from "./bench.js";

export function create(scene, n) {
  for (let made = 0; made < n; made++) {
    scene.add.image(Math.floor(random() * 800), Math.floor(random() * 600), "sprite");
  }
}

export function update(scene, frame) {
  if (frame % 10 === 6) scene.scene.restart();
}
