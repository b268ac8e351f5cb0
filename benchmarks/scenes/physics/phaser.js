import { DT, random } from "./bench.js";

// Matter's gravity of 1 is 1,000 px/s². Its bodies do not sleep unless asked to.
export const config = {
  physics: { default: "matter", matter: { gravity: { y: 1 }, autoUpdate: false } },
};

export function create(scene, n) {
  const zoom = Math.sqrt(1000 / n);
  const [width, height] = [800 / zoom, 600 / zoom];
  const columns = Math.floor(width / 18);
  scene.cameras.main.setZoom(zoom).centerOn(width / 2, height / 2);
  scene.matter.world.setBounds(0, 0, width, height, 100, true, true, false, true);
  for (let index = 0; index < n; index++) {
    const x = 9 + 18 * (index % columns) + random();
    const y = height - 9 - 17 * Math.floor(index / columns);
    const shape = random() < 0.5 ? "circle" : "rectangle";
    scene.matter.add.image(x, y, "sprite", null, { shape });
  }
  globalThis.stepPhysics = () => scene.matter.world.step(DT * 1000);
}

export function update() {
  globalThis.stepPhysics();
}
