import { random } from "./bench.js";

let parent;

export function create(scene, n) {
  parent = scene.add.container();
  for (let made = 0; made < n; made++) {
    const [x, y] = [Math.floor(random() * 700), Math.floor(random() * 500)];
    parent.add(scene.make.image({ x, y, key: "sprite" }, false));
  }
}

export function update(_, frame) {
  parent.setPosition((frame - 1) % 100, (frame - 1) % 100);
}
