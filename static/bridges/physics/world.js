/** @typedef {import("../../../node_modules/box2d3-wasm/build/dist/es/compat/Box2D.compat.js").MainModule} Box2D */
/** @typedef {{index1: number, world0: number, generation: number}} Id */
/** @typedef {{b2: Box2D, reply: import("./reply.js").Reply, scratch: ReturnType<typeof makeScratch>}} Tools */
/**
 * @typedef {{id: Id, serial: number, part: number, body: Body, sensor: boolean,
 *   oneWay: boolean}} Shape
 */
/**
 * @typedef {object} Body
 * @property {number} key Python's name for it.
 * @property {Id} id
 * @property {"static" | "kinematic" | "dynamic"} type
 * @property {boolean} listens Whether Python wants to hear of its contacts.
 * @property {Map<number, Shape[]>} parts Its shapes, by the part that each is a piece of.
 * @property {Id[]} chains
 * @property {Float64Array} poses x, y and degrees after its last step, then before it.
 * @property {number[]} stretch The a, b, c and d of its entity's scale.
 * @property {boolean} hurried Whether it may be going fast, and is worth asking.
 * @property {number} movedAt The last step that moved it.
 * @property {Map<Shape, number>} [passing] The one-way shapes that it is going through, each with
 *   the last step in which it touched them.
 */
/**
 * @typedef {object} World
 * @property {{index1: number, generation: number}} id
 * @property {Map<number, Body>} bodies By key.
 * @property {Body[]} bodyAt By Box2D's index, as there is no user data.
 * @property {(Shape | undefined)[]} shapeAt By Box2D's index.
 * @property {Map<number, {id: Id, kind: string}>} joints By key.
 * @property {Body[]} moved The dynamic bodies that the last frame's steps moved.
 * @property {Map<string, Shape>} retired Shapes taken off a body since the last step, by
 *   index and generation. Box2D has yet to report the end of their contacts.
 * @property {number} shapesMade
 * @property {number} steps
 * @property {number} [ledgeCallback] Made for the first one-way shape, and freed with the world.
 */

/** Pixels in one of Box2D's metres. A power of two, so that converting rounds nothing. */
export const METRE = 32;
/** Degrees in a radian. With y down, Box2D's positive angles look clockwise. */
export const RADIAN = 180 / Math.PI;
/** A filter bit above the 32 that games use: queries see a shape whatever its mask. */
export const QUERY_BIT = 2 ** 32;

/** The `movedAt` of a body that was destroyed. */
export const GONE = -1;

/**
 * Browsers differ in the last bit of their trigonometry, so it is rounded to Box2D's precision.
 * @param {number} cosine
 * @param {number} sine
 */
export function degreesOf(cosine, sine) {
  return Math.fround(Math.atan2(sine, cosine) * RADIAN);
}

/**
 * Arguments that every call reuses, because each embind object must be deleted by hand.
 * @param {Box2D} b2
 */
export function makeScratch(b2) {
  const vectors = [new b2.b2Vec2(), new b2.b2Vec2()];
  const rotation = new b2.b2Rot();
  const filter = b2.b2DefaultQueryFilter();
  filter.setCategoryBits64(String(QUERY_BIT));
  return {
    /**
     * @param {number} x Pixels.
     * @param {number} y
     * @param {ReturnType<Box2D["b2Add"]>} vector
     */
    metres(x, y, vector = vectors[0]) {
      vector.x = x / METRE;
      vector.y = y / METRE;
      return vector;
    },
    secondVector: vectors[1],
    /** @param {number} degrees */
    turn(degrees, target = rotation) {
      // Box2D's own sine is a rough approximation.
      target.c = Math.cos(degrees / RADIAN);
      target.s = Math.sin(degrees / RADIAN);
      return target;
    },
    /** @param {number} mask */
    filter(mask) {
      filter.maskBits = mask;
      return filter;
    },
  };
}

/**
 * @param {Box2D} b2
 * @returns {World}
 */
export function createWorld(b2) {
  const definition = b2.b2DefaultWorldDef();
  const id = b2.b2CreateWorld(definition);
  definition.delete();
  return {
    id,
    bodies: new Map(),
    bodyAt: [],
    shapeAt: [],
    joints: new Map(),
    moved: [],
    retired: new Map(),
    shapesMade: 0,
    steps: 0,
  };
}

/**
 * @param {World} world
 * @param {number} key
 */
export function bodyOf(world, key) {
  return /** @type {Body} */ (world.bodies.get(key));
}

/**
 * Where an embind object lies in Box2D's heap, in 32-bit words. This is private to
 * embind: the version is pinned, and a test compares what is read with the public getters.
 * @param {object} handle
 */
export function wordOf(handle) {
  return /** @type {{$$: {ptr: number}}} */ (handle).$$.ptr >>> 2;
}

/** @type {(body: Body) => Shape[]} */
export const shapesOf = (body) => [...body.parts.values()].flat();

/**
 * Wake whatever lies near a body: Box2D lets sleepers float when a static body moves.
 * @param {Tools} tools
 * @param {World} world
 * @param {Body} body
 */
export function wakeAround(tools, world, body) {
  const [shapes] = body.parts.values();
  if (body.type === "dynamic" || !shapes || shapes[0].sensor) return;
  wakeWithin(tools, world, tools.b2.b2Body_ComputeAABB(body.id));
}

/**
 * @param {Tools} tools
 * @param {World} world
 * @param {ReturnType<Box2D["b2Body_ComputeAABB"]>} bounds Deleted here.
 */
export function wakeWithin({ b2, scratch }, world, bounds) {
  /** @type {Set<Body>} */
  const near = new Set();
  b2.b2World_OverlapAABB(
    world.id,
    bounds,
    scratch.filter(0xffffffff),
    (/** @type {{shapeId: Id}} */ found) => {
      const other = world.shapeAt[found.shapeId.index1]?.body;
      if (other?.type === "dynamic") near.add(other);
      return true;
    },
  );
  bounds.delete();
  for (const other of near) b2.b2Body_SetAwake(other.id, true);
}
