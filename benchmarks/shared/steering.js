import { DT, random } from "./bench.js";

const RADIANS = Math.PI / 180;

/** @param {number} n @param {Function} make @param {number} spread */
export function makeBirds(n, make, spread = 1) {
  return Array.from({ length: n }, () => {
    const bird = make((100 + random() * 600) * spread, (100 + random() * 400) * spread);
    bird.vx = random() * 100 - 50;
    bird.vy = random() * 100 - 50;
    return bird;
  });
}

/** @param {any[]} birds */
export function orbit(birds) {
  for (const bird of birds) {
    bird.vx += (400 - bird.x) * DT;
    bird.vy += (300 - bird.y) * DT;
    bird.x += bird.vx * DT;
    bird.y += bird.vy * DT;
  }
}

/** As `orbit`, while each turns, grows and fades. @param {any[]} birds */
export function whirl(birds) {
  for (const bird of birds) {
    bird.vx += (400 - bird.x) * DT;
    bird.vy += (300 - bird.y) * DT;
    bird.rotation += bird.vx * DT * RADIANS;
    bird.scaleX = bird.scaleY = 0.5 + bird.y / 600;
    bird.alpha = bird.x / 800;
    bird.x += bird.vx * DT;
    bird.y += bird.vy * DT;
  }
}
