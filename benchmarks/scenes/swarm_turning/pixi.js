import { makeBirds, whirl } from "./steering.js";

let particles;

export function create(scene, n) {
  const dynamicProperties = { position: true, rotation: true, vertex: true, color: true };
  const container = scene.stage.addChild(new PIXI.ParticleContainer({ dynamicProperties }));
  const { texture } = scene.sprite(0, 0);
  particles = makeBirds(n, (x, y) =>
    container.addParticle(new PIXI.Particle({ texture, x, y, anchorX: 0.5, anchorY: 0.5 })),
  );
}

export function update() {
  whirl(particles);
}
