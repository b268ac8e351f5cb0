import { DT, random } from "./bench.js";

const volleys = [];
let perFrame;

export function create(_, n) {
  perFrame = Math.floor(n / 60);
}

export function update(scene) {
  if (volleys.length === 60) for (const bullet of volleys.shift()) bullet.destroy();
  for (const volley of volleys) {
    for (const bullet of volley) bullet.setPosition(bullet.x + bullet.vx * DT, bullet.y + bullet.vy * DT);
  }
  const fire = () => {
    const velocity = { vx: random() * 600 - 300, vy: random() * 500 - 250 };
    return Object.assign(scene.add.image(400, 300, "sprite"), velocity);
  };
  volleys.push(Array.from({ length: perFrame }, fire));
}
