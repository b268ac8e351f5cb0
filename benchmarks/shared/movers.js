import { DT, random } from "./bench.js";

/** Things with a place and a velocity, made by `make(x, y)`. @param {number} n @param {Function} make */
export function makeMovers(n, make) {
  const movers = Array.from({ length: n }, () => make(100 + random() * 600, 100 + random() * 400));
  for (const mover of movers) [mover.vx, mover.vy] = [random() * 100 - 50, random() * 100 - 50];
  return movers;
}

/** Each turns every two seconds, which keeps it on the screen. @param {any[]} movers @param {number} frame */
export function drift(movers, frame) {
  for (let at = (frame - 1) % 120; at < movers.length; at += 120) {
    movers[at].vx *= -1;
    movers[at].vy *= -1;
  }
  for (const mover of movers) {
    mover.x += mover.vx * DT;
    mover.y += mover.vy * DT;
  }
}
