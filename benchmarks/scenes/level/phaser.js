import { random } from "./bench.js";

export const config = {
  physics: { default: "arcade", arcade: { fixedStep: false, gravity: { y: 900 } } },
};
let patrols, lifts;

export function preload(scene) {
  scene.load.tilemapTiledJSON("level", "level.json");
}

export function create(scene, n) {
  const map = scene.make.tilemap({ key: "level" });
  const walls = map.createLayer("walls", map.addTilesetImage("sprite")).setCollision(1);
  lifts = Array.from({ length: 6 }, (_, row) => {
    const lift = scene.physics.add.image(100 + row * 90, row * 96 + 64, "sprite");
    lift.setScale(4, 0.5).setImmovable().body.setAllowGravity(false);
    return lift;
  });
  patrols = Array.from({ length: n }, (_, index) => {
    const [x, speed] = [30 + random() * 740, 40 + random() * 120];
    const patrol = scene.physics.add.image(x, (index % 6) * 96 + 40, "sheet");
    return Object.assign(patrol.setVelocityX(speed), { speed });
  });
  scene.physics.add.collider(patrols, walls);
  scene.physics.add.collider(patrols, lifts);
}

export function update(_, frame) {
  for (const lift of lifts) lift.setVelocityX((frame - 1) % 240 < 120 ? 50 : -50);
  patrols.forEach((patrol, beat) => {
    const { blocked, touching } = patrol.body;
    if (blocked.left || touching.left) patrol.setVelocityX(patrol.speed);
    if (blocked.right || touching.right) patrol.setVelocityX(-patrol.speed);
    const grounded = blocked.down || touching.down;
    if (grounded && (frame - 1 + beat) % 150 === 0) patrol.setVelocityY(-300);
  });
}
