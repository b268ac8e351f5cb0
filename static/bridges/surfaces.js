import { list_changed_patches, note_change } from "bee:kernels";
import { changesOf } from "./replay/changes.js";
import { drawFrame } from "./replay/frames.js";
import { BLENDS } from "./replay/replayer.js";
import { Changes, listedBoxes } from "./surfaces/changes.js";
import { hasFilter, watchPainting } from "./surfaces/painted_boxes.js";

/** Those of a new context, where drawing an entity relies on them. */
const FRESH_STYLES = {
  shadowColor: "transparent",
  lineCap: "butt",
  lineJoin: "miter",
  miterLimit: 10,
  textAlign: "start",
  textBaseline: "alphabetic",
  letterSpacing: "0px",
  wordSpacing: "0px",
};

/**
 * Keeps a surface's canvas and Python's copy of its pixels in step.
 * @param {import("./context").BridgeContext} context
 */
export default function surfacesBridge({ images, heap }) {
  return {
    /**
     * @param {{ imageChanged(handle: number, inPart: boolean): void }} replay the replay bridge
     * @param {number} handle @param {OffscreenCanvasRenderingContext2D} ctx a target's
     * @param {import("./kernels/link.js").Kernels} kernels
     * @param {number} address that of its `Patches`
     */
    watch(replay, handle, ctx, kernels, address) {
      const { width, height } = ctx.canvas;
      const { getImageData, putImageData } = ctx;
      const patches = () => kernels.table(address);
      let copyAt = 0;
      const copy = () => new Uint8ClampedArray(heap(), copyAt, 4 * width * height);

      function upload() {
        const table = patches();
        if (table.sent[0] === table.version[0]) return;
        const pixels = new ImageData(copy(), width);
        for (const box of listedBoxes(table, list_changed_patches(table, table.sent[0]))) {
          putImageData.call(ctx, pixels, 0, 0, ...box);
        }
        table.sent[0] = table.version[0];
        replay.imageChanged(handle, true);
      }

      const stopReports = watchPainting(ctx, {
        before: upload,
        needsBox: () => !patches().is_all_new[0],
        after([left, top, right, bottom]) {
          const table = patches();
          note_change(table, left, top, right, bottom, true);
          table.sent[0] = table.version[0];
          replay.imageChanged(handle, true);
        },
      });
      changesOf.set(ctx.canvas, new Changes(ctx, patches, upload));

      /** Save the context, and undo what a game has left on it that would alter an image. */
      function enterForImage(blend = 0) {
        ctx.save();
        ctx.resetTransform();
        ctx.globalAlpha = 1;
        ctx.shadowBlur = ctx.shadowOffsetX = ctx.shadowOffsetY = 0;
        if (hasFilter(ctx)) ctx.filter = "none";
        ctx.globalCompositeOperation = BLENDS[blend];
      }

      return {
        upload,

        /** Save the context, and undo all the styles that a game has left on it. */
        enter() {
          enterForImage();
          Object.assign(ctx, FRESH_STYLES);
          ctx.setLineDash([]);
        },

        /** @param {number} given the address of Python's copy of the pixels */
        useCopy(given) {
          copyAt = given;
        },

        /** A game may keep the context, and must not reach Python's freed memory through it. */
        stopWatching() {
          stopReports();
          changesOf.delete(ctx.canvas);
        },

        /** Bring Python's copy up to date. @param {number} count how many boxes are listed */
        download(count) {
          const pixels = copy();
          for (const [x, y, across, down] of listedBoxes(patches(), count)) {
            const { data } = getImageData.call(ctx, x, y, across, down);
            for (let row = 0, size = 4 * across; row < down; row++) {
              pixels.set(data.subarray(row * size, (row + 1) * size), 4 * ((y + row) * width + x));
            }
          }
        },

        /** @param {string} color */
        fill(color) {
          enterForImage();
          ctx.fillStyle = color;
          ctx.clearRect(0, 0, width, height);
          ctx.fillRect(0, 0, width, height);
          ctx.restore();
        },

        /**
         * @param {number} blend @param {number} left @param {number} top @param {number} image
         * @param {[number, number, number, number, number]} frame as `drawFrame` takes it
         */
        stamp(blend, left, top, image, ...frame) {
          enterForImage(blend);
          ctx.translate(left, top);
          drawFrame(ctx, images[image], ...frame);
          ctx.restore();
        },
      };
    },
  };
}
