import { random } from "./bench.js";

let sprites;
let spawn;

export function create(scene, n) {
  const span = Math.sqrt(n / 100000);
  const place = (size) => Math.floor(random() * size * span);
  spawn = () => scene.add.image(place(8000), place(6000), "sprite");
  sprites = Array.from({ length: n }, spawn);
}

export function update(scene, frame) {
  const travelled = (frame - 1) % 500;
  scene.cameras.main.setScroll(travelled * 3, travelled * 2);
  for (let replaced = 0; replaced < 20; replaced++) {
    const at = Math.floor(random() * sprites.length);
    sprites[at].destroy();
    sprites[at] = spawn();
  }
}
