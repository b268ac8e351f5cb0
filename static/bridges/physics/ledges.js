import { METRE } from "./world.js";

/** @typedef {import("./world.js").World} World */
/** @typedef {import("./world.js").Shape} Shape */
/** @typedef {import("./world.js").Id} Id */
/** @typedef {ReturnType<import("./world.js").Box2D["b2Add"]>} Vector */

/** The cosine of the steepest slope, 60 degrees, that counts as a top to land on. */
const LEAST_UPWARDS = 0.5;
/** Pixels by which bounds may reach below a ledge's top and still be level with it. */
const LEVEL = 3;

/**
 * Have a world's one-way shapes stop only what lands on them. Box2D asks about each of their
 * contacts in the middle of a step, so this cannot be left to Python.
 * @param {import("./world.js").Box2D} b2
 * @param {World} world
 */
export function watchLedges(b2, world) {
  /** @type {(shape: Shape, corner: "lowerBound" | "upperBound") => number} */
  function edgeOf(shape, corner) {
    const bounds = b2.b2Shape_GetAABB(shape.id);
    const y = bounds[corner].y * METRE;
    bounds.delete();
    return y;
  }

  /** @type {(ledge: Shape, other: Shape, upwards: number) => boolean} */
  function holds(ledge, other, upwards) {
    const { body } = other;
    if (!ledge.oneWay || body.type !== "dynamic") return true;
    // What came from below or the side passes until it is clear. Half way, it would pop up.
    body.passing ??= new Map();
    for (const [shape, step] of body.passing) {
      if (body.movedAt > step + 1) body.passing.delete(shape);
    }
    if (!body.passing.has(ledge)) {
      if (upwards >= LEAST_UPWARDS) return true;
      const slidesOn = edgeOf(other, "upperBound") < edgeOf(ledge, "lowerBound") + LEVEL;
      if (slidesOn) return false;
    }
    body.passing.set(ledge, world.steps);
    return false;
  }

  /** @type {(idA: Id, idB: Id, point: Vector, normal: Vector) => boolean} */
  function isSolid(idA, idB, point, normal) {
    const [a, b] = /** @type {Shape[]} */ ([world.shapeAt[idA.index1], world.shapeAt[idB.index1]]);
    const down = normal.y;
    point.delete();
    normal.delete();
    return holds(a, b, -down) && holds(b, a, down);
  }

  world.ledgeCallback ??= b2.b2World_SetPreSolveCallback(world.id, isSolid);
}
