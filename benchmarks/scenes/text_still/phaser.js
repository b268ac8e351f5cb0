import { baselineShift } from "./baseline.js";
import { random } from "./bench.js";

let names;

/** Have Phaser place letters as bee_web does, and not round each to whole pixels. */
function placeLettersExactly() {
  const { prototype } = Phaser.GameObjects.TextStyle;
  const { syncFont } = prototype;
  prototype.syncFont = function (canvas, context) {
    syncFont.call(this, canvas, context);
    context.textRendering = "geometricPrecision";
  };
}

export function create(scene, n) {
  placeLettersExactly();
  const style = { font: "16px sans-serif", stroke: "black", strokeThickness: 4 };
  names = scene.add.container();
  for (let made = 0; made < n; made++) {
    const [x, y] = [Math.floor(random() * 620), Math.floor(random() * 580)];
    names.add(scene.make.text({ x: x - 2, y, text: `Player ${x}`, style }, false));
  }
  names.y = baselineShift(names.first, 20);
}

export function update(_, frame) {
  names.x = (frame - 1) % 100;
}
