import { GONE, RADIAN } from "./world.js";

/**
 * Lays out the bodies that moved so that Python can take each value over as it is.
 * @param {import("./world.js").Tools} tools
 */
export function moveCommands({ reply }) {
  /** @type {(at: number, degrees: number, stretch: number[]) => void} */
  function writeLinear(at, degrees, stretch) {
    const { numbers } = reply;
    const cosine = Math.fround(Math.cos(degrees / RADIAN));
    const sine = Math.fround(Math.sin(degrees / RADIAN));
    numbers[at] = cosine * stretch[0] - sine * stretch[1];
    numbers[at + 1] = sine * stretch[0] + cosine * stretch[1];
    numbers[at + 2] = cosine * stretch[2] - sine * stretch[3];
    numbers[at + 3] = sine * stretch[2] + cosine * stretch[3];
  }

  return {
    /**
     * Answers four tables and then their number of rows: the key; x, y and degrees; a, b, c
     * and d; and x, y, a, b, c and d at `fraction` of the way through the last step.
     * @type {(world: import("./world.js").World, fraction: number) => void}
     */
    moves(world, fraction) {
      world.moved = world.moved.filter((body) => body.movedAt !== GONE);
      const count = world.moved.length;
      const keysAt = reply.reserve(count);
      const posesAt = reply.reserve(3 * count);
      const linearsAt = reply.reserve(4 * count);
      const drawnAt = reply.reserve(6 * count);
      const { numbers } = reply;
      const back = 1 - fraction;
      for (let row = 0; row < count; row++) {
        const { key, poses, stretch } = world.moved[row];
        numbers[keysAt + row] = key;
        for (let part = 0; part < 3; part++) {
          numbers[posesAt + 3 * row + part] = poses[part];
          numbers[drawnAt + 6 * row + part] = poses[part] + (poses[part + 3] - poses[part]) * back;
        }
        writeLinear(linearsAt + 4 * row, poses[2], stretch);
        writeLinear(drawnAt + 6 * row + 2, numbers[drawnAt + 6 * row + 2], stretch);
      }
      reply.add(count);
    },
  };
}
