import { Chains } from "./effects/chains.js";
import { GroupPictures } from "./effects/groups.js";
import { Lightmap } from "./effects/lightmap.js";
import { Picture } from "./effects/pictures.js";
import { Strips } from "./effects/strips.js";

/**
 * Paints light, and runs effects on the pictures of views, layers and groups.
 * @param {import("./context").BridgeContext} context
 */
export default function effectsBridge(context) {
  const chains = new Chains(context);
  const groups = new GroupPictures(context, chains);
  /**
   * The pictures of views and layers that are being drawn, the innermost last.
   * @type {{ picture: Picture, outer: CanvasRenderingContext2D, scale: number }[]}
   */
  const open = [];

  return {
    lightmap: new Lightmap(context),
    groups,
    strips: new Strips(chains),

    /** @param {string} json pairs of a number and an effect, a chain, or null for one that is gone */
    update: (json) => chains.update(JSON.parse(json)),

    /** @param {string} source @returns {string} the complaints about a shader, if it is broken */
    compile: (source) => chains.shaders?.compile(source) ?? "",

    hasShaders: () => chains.shaders !== null,

    /** @param {number} time @param {boolean} mayUseWebgl */
    beginFrame(time, mayUseWebgl) {
      chains.beginFrame(time, mayUseWebgl);
      groups.beginFrame();
    },

    /**
     * A context to draw on instead of `outer`, in the same transform, until `closeView`.
     * @param {CanvasRenderingContext2D} outer @param {string | undefined} background
     * @param {number[]} edges those of the viewport, in the pixels of the view's target
     */
    openView(outer, background, ...edges) {
      const [left, top, right, bottom] = edges.map(Math.round);
      const picture = new Picture(left, top, right - left, bottom - top);
      if (background) picture.fill("source-over", background);
      const { a, b, c, d, e, f } = outer.getTransform();
      const { ctx } = picture;
      const around = open.at(-1)?.picture;
      ctx.save();
      ctx.transform(a, b, c, d, e + (around?.left ?? 0), f + (around?.top ?? 0));
      ctx.imageSmoothingEnabled = outer.imageSmoothingEnabled;
      ctx.fillStyle = "#000000";
      open.push({ picture, outer, scale: Math.sqrt(Math.abs(a * d - b * c)) });
      return ctx;
    },

    /** Draw the last opened picture where it belongs. @param {number} chain its effects, or 0 */
    closeView(chain) {
      const [{ picture, outer, scale }] = open.splice(-1);
      picture.ctx.restore();
      const { left, top, width, height } = picture;
      const box = [left, top, width, height];
      const smooth = outer.imageSmoothingEnabled;
      const result = chains.apply(chain, picture, {
        scale,
        box,
        smooth,
        boxTurn: 0,
        turn: [1, 0],
        isView: true,
      });
      const around = open.at(-1)?.picture;
      outer.save();
      outer.setTransform(1, 0, 0, 1, -(around?.left ?? 0), -(around?.top ?? 0));
      result.drawOn(outer);
      outer.restore();
      result.release();
    },
  };
}
