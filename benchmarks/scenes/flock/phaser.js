import { DT } from "./bench.js";
import { makeBirds } from "./steering.js";

const SIGHT = 16;
let birds, spread, columns, cells;

export function create(scene, n) {
  spread = Math.sqrt(n / 2500);
  scene.cameras.main.setZoom(1 / spread).centerOn(400 * spread, 300 * spread);
  birds = makeBirds(n, (x, y) => scene.add.image(x, y, "sprite"), spread);
  columns = Math.ceil((800 * spread) / SIGHT) + 2;
  cells = Array.from({ length: columns * columns }, () => []);
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const cellOf = (at) => clamp(Math.floor(at / SIGHT), 1, columns - 2);

export function update() {
  for (const cell of cells) cell.length = 0;
  for (const bird of birds) cells[cellOf(bird.y) * columns + cellOf(bird.x)].push(bird);
  for (const bird of birds) {
    const { x, y } = bird;
    const own = cellOf(y) * columns + cellOf(x);
    let ax = 0;
    let ay = 0;
    for (let row = own - columns; row <= own + columns; row += columns) {
      for (let cell = row - 1; cell <= row + 1; cell++) {
        for (const other of cells[cell]) {
          const dx = other.x - x;
          const dy = other.y - y;
          if (dx * dx + dy * dy > SIGHT * SIGHT || other === bird) continue;
          const apart = 200 / (dx * dx + dy * dy + 1);
          ax += 0.2 * (other.vx - bird.vx) - apart * dx;
          ay += 0.2 * (other.vy - bird.vy) - apart * dy;
        }
      }
    }
    bird.vx += (ax + 4 * (clamp(x, 100 * spread, 700 * spread) - x)) * DT;
    bird.vy += (ay + 4 * (clamp(y, 100 * spread, 500 * spread) - y)) * DT;
    const toCruising = 50 / (Math.sqrt(bird.vx * bird.vx + bird.vy * bird.vy) + 1e-9);
    bird.vx *= toCruising;
    bird.vy *= toCruising;
    bird.rotation = Math.atan2(bird.vy, bird.vx);
  }
  for (const bird of birds) {
    bird.x += bird.vx * DT;
    bird.y += bird.vy * DT;
  }
}
