import { random } from "./bench.js";

export function create(scene, n) {
  const frames = scene.anims.generateFrameNumbers("sheet");
  scene.anims.create({ key: "spin", frames, repeat: -1 });
  for (let index = 0; index < n; index++) {
    const coin = scene.add.sprite(Math.floor(random() * 800), Math.floor(random() * 600), "sheet");
    coin.play({ key: "spin", frameRate: 7 + (index % 7) });
  }
}
