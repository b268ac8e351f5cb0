/**
 * Keeps a picture of the scene that is leaving, and slides it off the canvas.
 * @param {import("./context").BridgeContext} context
 */
export default function transitionsBridge({ canvas }) {
  const kept = document.createElement("canvas");

  return {
    keep() {
      [kept.width, kept.height] = [canvas.width, canvas.height];
      kept.getContext("2d")?.drawImage(canvas, 0, 0);
    },

    /**
     * Move what was just drawn to where it has arrived, and put the kept picture ahead of it.
     * @param {number} dx @param {number} dy @param {number} way From 0 to 1.
     */
    slide(dx, dy, way) {
      const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      const { width, height } = canvas;
      const [x, y] = [Math.round(dx * width * way), Math.round(dy * height * way)];
      ctx.save();
      ctx.resetTransform();
      ctx.globalCompositeOperation = "copy";
      ctx.drawImage(canvas, x - dx * width, y - dy * height);
      ctx.globalCompositeOperation = "source-over";
      ctx.drawImage(kept, x, y, width, height);
      ctx.restore();
    },

    forget() {
      [kept.width, kept.height] = [0, 0];
    },
  };
}
