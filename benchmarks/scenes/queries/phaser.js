import { drift, makeMovers } from "./movers.js";

// Arcade physics keeps the R-tree that Phaser's box queries use.
export const config = { physics: { default: "arcade", arcade: { fixedStep: false } } };
let sprites;

export function create(scene, n) {
  const spread = Math.sqrt(n / 2000);
  sprites = makeMovers(n, (x, y) => scene.physics.add.image(x * spread, y * spread, "sprite"));
}

export function update(scene, frame) {
  drift(sprites, frame);
  scene.found = 0;
  for (let at = 0; at < sprites.length; at += 10) {
    scene.found += scene.physics.overlapRect(sprites[at].x - 8, sprites[at].y - 8, 16, 16).length;
  }
}
