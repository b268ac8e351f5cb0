import { DT, random } from "./bench.js";

let roots;

export function create(scene, n) {
  roots = Array.from({ length: n / 50 }, () => {
    const root = scene.add.container(100 + random() * 600, 100 + random() * 400);
    for (let depth = 0, link = root; depth < 50; depth++) {
      const next = scene.make.container({ x: 6, y: 0, angle: 4 }, false);
      link.add(next.add(scene.make.image({ x: 0, y: 0, key: "sprite" }, false)));
      link = next;
    }
    return root;
  });
}

export function update() {
  for (const root of roots) root.angle += 30 * DT;
}
