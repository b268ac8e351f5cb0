import { random } from "./bench.js";

export const config = {
  physics: { default: "arcade", arcade: { fixedStep: false, gravity: { y: 900 } } },
};
let runners;

export function create(scene, n) {
  const tiles = scene.physics.add.staticGroup();
  for (let row = 1; row < 7; row++) {
    for (let column = 0; column < 50; column++) tiles.create(column * 16 + 8, row * 96, "sheet");
  }
  runners = Array.from({ length: n }, (_, index) =>
    scene.physics.add.image(30 + random() * 740, (index % 6) * 96 + 60, "sprite").setVelocityX(60),
  );
  scene.physics.add.collider(runners, tiles);
}

export function update(_, frame) {
  runners.forEach((runner, beat) => {
    if (runner.x < 20 || runner.x > 780) runner.setVelocityX(runner.x < 20 ? 60 : -60);
    if (runner.body.blocked.down && (frame - 1 + beat) % 90 === 0) runner.setVelocityY(-250);
  });
}
