import { random } from "./bench.js";
import { drift, makeMovers } from "./movers.js";

let shapes;

export function create(scene, n) {
  shapes = makeMovers(n, (x, y) => {
    const [color, kind] = [(Math.floor(random() * 255) << 16) | 0xa05a, random()];
    if (kind < 0.4) return scene.add.rectangle(x, y, 14, 10, color).setOrigin(0);
    if (kind < 0.8) return scene.add.circle(x, y, 7, color);
    return scene.add.polygon(x, y, [0, 0, 14, 3, 5, 14], color).setOrigin(0);
  });
}

export function update(_, frame) {
  drift(shapes, frame);
}
