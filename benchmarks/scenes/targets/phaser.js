import { DT, random } from "./bench.js";

export const config = { physics: { default: "arcade", arcade: { fixedStep: false } } };
const volleys = [];
let perFrame, bullets;

export function create(scene, n) {
  perFrame = Math.floor(n / 60);
  const targets = Array.from({ length: 20 }, (_, at) =>
    scene.physics.add.image(40 + (at % 10) * 80, 40 + Math.floor(at / 10) * 520, "sheet"),
  );
  bullets = scene.physics.add.group();
  scene.hits = 0;
  scene.physics.add.overlap(targets, bullets, () => scene.hits++);
}

export function update() {
  if (volleys.length === 60) for (const bullet of volleys.shift()) bullet.destroy();
  for (const volley of volleys) {
    for (const bullet of volley) bullet.setPosition(bullet.x + bullet.vx * DT, bullet.y + bullet.vy * DT);
  }
  const fire = () => {
    const velocity = { vx: random() * 1800 - 900, vy: random() * 1500 - 750 };
    return Object.assign(bullets.create(400, 300, "sprite"), velocity);
  };
  volleys.push(Array.from({ length: perFrame }, fire));
}
