/** What every peer's scene shares. `bench.py` is its twin. */

export const DT = 1 / 60;
const BACKGROUND = "#203040";
let seed = 1;

/** The same numbers from 0 to 1 as `bench.py` gives. */
export function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

/**
 * Start a scene in Phaser's Canvas renderer, to be stepped by hand.
 * @param {{ config?: object, preload?: Function, create: Function, update?: Function }} hooks
 * @param {number} n
 */
export function startPhaser(hooks, n) {
  const { Phaser } = /** @type {any} */ (globalThis);
  return new Promise((resolve) => {
    let [frame, started, running] = [0, 0, false];
    const game = new Phaser.Game({
      type: Phaser.CANVAS,
      width: 800,
      height: 600,
      backgroundColor: BACKGROUND,
      // Not `pixelArt`, which also rounds positions in a way that halves its speed.
      antialias: false,
      roundPixels: false,
      banner: false,
      audio: { noAudio: true },
      ...hooks.config,
      scene: {
        /** @this {any} */
        preload() {
          started = performance.now();
          this.load.image("sprite", "sprite.png");
          this.load.spritesheet("sheet", "sheet.png", { frameWidth: 16, frameHeight: 16 });
          hooks.preload?.(this, n);
        },
        create() {
          // Tweens would read the wall clock, and the pictures could not be compared.
          /** @type {any} */ (this).tweens.getDelta = () => (running ? DT * 1000 : 0);
          hooks.create(this, n);
          const setupMs = performance.now() - started;
          if (running) return;
          game.events.once("postrender", () => {
            queueMicrotask(() => game.loop.stop());
            running = true;
            resolve({ setupMs, step: () => game.step(++frame * DT * 1000, DT * 1000) });
          });
        },
        update() {
          if (running) hooks.update?.(this, frame);
        },
      },
    });
  });
}

/**
 * Start a scene that is a plain `drawImage` loop.
 * @param {{ create: Function, frame: Function }} hooks @param {number} n
 */
export async function startFloor(hooks, n) {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  [canvas.width, canvas.height] = [800, 600];
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  const image = await createImageBitmap(await (await fetch("sprite.png")).blob());
  hooks.create(n);
  let frame = 0;
  const step = () => {
    ctx.imageSmoothingEnabled = false;
    ctx.fillStyle = BACKGROUND;
    ctx.fillRect(0, 0, 800, 600);
    hooks.frame(ctx, image, ++frame);
  };
  return { setupMs: 0, step };
}
