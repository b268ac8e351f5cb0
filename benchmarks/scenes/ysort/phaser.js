import { drift, makeMovers } from "./movers.js";

let characters;

export function create(scene, n) {
  const part = (y, key) => scene.make.image({ x: 0, y, key }, false);
  characters = makeMovers(n, (x, y) =>
    scene.add.container(x, y, [part(0, "sprite"), part(-10, "sheet")]),
  );
}

export function update(_, frame) {
  drift(characters, frame);
  for (const character of characters) character.depth = character.y;
}
