import { DT, random } from "./bench.js";

const LIFE_IN_FRAMES = 120;
let emitter, count, speeds, angles, next;

function burst() {
  speeds = Array.from({ length: count }, () => 20 + random() * 120);
  angles = Array.from({ length: count }, () => random() * 2 * Math.PI);
  next = 0;
  emitter.emitParticle(count);
}

export function create(scene, n) {
  count = Math.round(n / LIFE_IN_FRAMES);
  emitter = scene.add.particles(400, 300, "sprite", {
    emitting: false,
    lifespan: 2000,
    scale: { start: 1, end: 0.25 },
    alpha: { start: 1, end: 0 },
    emitCallback(particle) {
      particle.velocityX = speeds[next] * Math.cos(angles[next]);
      particle.velocityY = speeds[next] * Math.sin(angles[next]);
      next += 1;
    },
  });
  for (let frame = 0; frame < LIFE_IN_FRAMES; frame++) {
    burst();
    emitter.preUpdate(0, DT * 1000);
  }
  // The frame that ends start-up has no twin in bee_web, so the emitter sits it out.
  emitter.active = false;
}

export function update(_, frame) {
  burst();
  emitter.preUpdate(frame * DT * 1000, DT * 1000);
}
