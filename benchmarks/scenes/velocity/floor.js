import { drift, makeMovers } from "./movers.js";

let sprites;

export function create(n) {
  sprites = makeMovers(n, (x, y) => ({ x, y }));
}

export function frame(ctx, image, number) {
  drift(sprites, number);
  for (const { x, y } of sprites) ctx.drawImage(image, Math.round(x - 8), Math.round(y - 8));
}
