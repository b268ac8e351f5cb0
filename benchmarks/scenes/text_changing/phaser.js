import { baselineShift } from "./baseline.js";
import { random } from "./bench.js";

let counters;

export function create(scene, n) {
  const place = (size) => Math.floor(random() * size);
  const style = { font: "16px sans-serif" };
  counters = Array.from({ length: n }, () => scene.add.text(place(700), place(580), "", style));
  const shift = baselineShift(counters[0], 16 * 1.1);
  for (const counter of counters) counter.y += shift;
}

export function update(_, frame) {
  counters.forEach((counter, index) => counter.setText(`Score ${(frame - 1) * (index + 1)}`));
}
