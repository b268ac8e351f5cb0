import { degreesOf, GONE, METRE, wordOf } from "./world.js";

/** @typedef {import("./world.js").World} World */
/** @typedef {import("./world.js").Body} Body */
/** @typedef {import("./world.js").Shape} Shape */

/** Sizes of Box2D's event records, in 32-bit words. */
const WORDS = { move: 8, contact: 7, sensor: 4 };
/** The first number of a touch record: `bee_web/physics/touches.py` reads these. */
const TOUCH = { stepEnd: 0, begin: 1, end: 2 };
const TOUCH_LENGTH = 11;
/** Pixels in a step from which a body needs `holdOff`, and the pixels that it is held off. */
const FAST = 16;
const CLEARANCE = 0.35;

/**
 * Commands that tune and advance a world. Events are read straight from the heap,
 * which is ten times faster than through embind.
 * @param {import("./world.js").Tools} tools
 */
export function stepCommands({ b2, reply, scratch }) {
  let firstStep = 0;
  /** The key of a body that the solver has lost to NaN, or 0. Stepping on could trap. */
  let lost = 0;

  /**
   * Box2D stops a fast body slightly inside what it hits. Such a contact is soft, and would
   * let the body sink through a thin wall in the next step; one with a small gap is rigid.
   * @param {Body} body
   * @param {number} seconds
   */
  function holdOff(body, seconds) {
    const { id, poses } = body;
    const velocity = b2.b2Body_GetLinearVelocity(id);
    const [fullX, fullY] = [velocity.x * METRE * seconds, velocity.y * METRE * seconds];
    velocity.delete();
    const [dx, dy] = [poses[0] - poses[3], poses[1] - poses[4]];
    const [full, gone] = [Math.sqrt(fullX ** 2 + fullY ** 2), Math.sqrt(dx ** 2 + dy ** 2)];
    body.hurried = full > FAST;
    const cutShort = gone < full - CLEARANCE && dx * fullX + dy * fullY > 0.999 * gone * full;
    if (!body.hurried || !cutShort || body.type !== "dynamic") return;
    poses[0] = Math.fround(poses[0] - (CLEARANCE * dx) / gone);
    poses[1] = Math.fround(poses[1] - (CLEARANCE * dy) / gone);
    b2.b2Body_SetTransform(id, scratch.metres(poses[0], poses[1]), scratch.turn(poses[2]));
  }

  /**
   * @param {World} world
   * @param {number} seconds
   */
  function readMoves(world, seconds) {
    /** @type {Body[]} */
    const fast = [];
    const events = b2.b2World_GetBodyEvents(world.id);
    const words = b2.HEAPU32;
    const floats = new Float32Array(words.buffer);
    const start = words[wordOf(events)] >>> 2;
    const end = start + events.moveCount * WORDS.move;
    events.delete();
    for (let at = start; at < end; at += WORDS.move) {
      // A record is user data, x, y, cosine, sine, the body's id and a flag.
      const body = world.bodyAt[words[at + 5]];
      const { poses } = body;
      const unit = floats[at + 3] ** 2 + floats[at + 4] ** 2;
      if (!(unit > 0.5 && Number.isFinite(floats[at + 1] + floats[at + 2]))) {
        lost = body.key;
        return;
      }
      poses[3] = poses[0];
      poses[4] = poses[1];
      poses[5] = poses[2];
      poses[0] = floats[at + 1] * METRE;
      poses[1] = floats[at + 2] * METRE;
      const degrees = degreesOf(floats[at + 3], floats[at + 4]);
      // Whole turns are kept, so that an angle never jumps.
      poses[2] = degrees + 360 * Math.round((poses[5] - degrees) / 360);
      const fellAsleep = words[at + 7] & 0xff;
      if (fellAsleep) poses.copyWithin(3, 0, 3);
      if (body.movedAt <= firstStep && body.type === "dynamic") world.moved.push(body);
      body.movedAt = world.steps;
      const distance = Math.abs(poses[0] - poses[3]) + Math.abs(poses[1] - poses[4]);
      if (body.hurried || distance > FAST) fast.push(body);
    }
    for (const body of fast) holdOff(body, seconds);
  }

  /**
   * The point, the normal from `a` to `b` and the closing speed of a new contact.
   * @param {Shape} a
   * @param {Shape} b
   */
  function impactOf(a, b) {
    const [roomA, roomB] = [a, b].map((shape) => b2.b2Shape_GetContactCapacity(shape.id));
    const contacts = b2.b2Shape_GetContactData((roomA < roomB ? a : b).id, Math.min(roomA, roomB));
    const impact = [0, 0, 0, 0, 0];
    for (const contact of contacts) {
      if (contact.shapeIdA.index1 === a.id.index1 && contact.shapeIdB.index1 === b.id.index1) {
        const { manifold } = contact;
        const count = manifold.pointCount;
        impact[2] = manifold.normal.x;
        impact[3] = manifold.normal.y;
        for (let index = 0; index < count; index++) {
          const corner = manifold.GetPoint(index);
          impact[0] += (corner.point.x * METRE) / count;
          impact[1] += (corner.point.y * METRE) / count;
          impact[4] = Math.max(impact[4], -corner.normalVelocity * METRE);
          corner.delete();
        }
      }
      contact.delete();
    }
    return impact;
  }

  /** @type {(world: World, at: number) => Shape | undefined} */
  function knownShape(world, at) {
    const [index, generation] = [b2.HEAPU32[at], b2.HEAPU32[at + 1] >>> 16];
    const shape = world.shapeAt[index];
    if (shape?.id.generation === generation) return shape;
    const retired = world.retired.get(`${index}:${generation}`);
    return retired?.body.movedAt === GONE ? undefined : retired;
  }

  /**
   * @param {World} world
   * @param {ReturnType<typeof b2.b2World_GetContactEvents | typeof b2.b2World_GetSensorEvents>} events
   * @param {boolean} sensor
   */
  function readTouches(world, events, sensor) {
    const size = sensor ? WORDS.sensor : WORDS.contact;
    for (const [slot, change, count] of [
      [1, TOUCH.end, events.endCount],
      [0, TOUCH.begin, events.beginCount],
    ]) {
      const start = b2.HEAPU32[wordOf(events) + slot] >>> 2;
      for (let at = start; at < start + count * size; at += size) {
        const a = knownShape(world, at);
        const b = knownShape(world, at + 2);
        if (!a || !b || !(a.body.listens || b.body.listens)) continue;
        const impact = change === TOUCH.begin && !sensor ? impactOf(a, b) : [0, 0, 0, 0, 0];
        reply.add(change, Number(sensor), a.body.key, b.body.key, a.serial, b.serial, ...impact);
      }
    }
    events.delete();
  }

  return {
    /**
     * @param {World} world
     * @param {{gravity: [number, number], bounceSpeed: number, topSpeed: number,
     *   pushSpeed: number}} tuning
     */
    tune(world, { gravity, bounceSpeed, topSpeed, pushSpeed }) {
      const [hertz, dampingRatio] = [30, 10]; // Box2D's defaults
      b2.b2World_SetGravity(world.id, scratch.metres(...gravity));
      b2.b2World_SetRestitutionThreshold(world.id, bounceSpeed / METRE);
      b2.b2World_SetMaximumLinearSpeed(world.id, topSpeed / METRE);
      b2.b2World_SetContactTuning(world.id, hertz, dampingRatio, pushSpeed / METRE);
      for (const body of world.bodies.values()) b2.b2Body_SetAwake(body.id, true);
    },

    /** @type {(world: World) => void} */
    beginSteps(world) {
      world.moved = [];
      firstStep = world.steps;
      lost = 0;
    },

    /**
     * Answers the touch records of bodies that listen.
     * @type {(world: World, seconds: number, substeps: number) => void}
     */
    step(world, seconds, substeps) {
      if (lost) return;
      b2.b2World_Step(world.id, seconds, substeps);
      world.steps++;
      readMoves(world, seconds);
      if (lost) return;
      readTouches(world, b2.b2World_GetContactEvents(world.id), false);
      readTouches(world, b2.b2World_GetSensorEvents(world.id), true);
      world.retired.clear();
      reply.add(...new Array(TOUCH_LENGTH).fill(TOUCH.stepEnd));
    },

    /**
     * Answers the number of bodies awake, and `lost`.
     * @type {(world: World) => void}
     */
    endSteps(world) {
      for (const { poses, movedAt } of world.moved) {
        if (movedAt !== world.steps) poses.copyWithin(3, 0, 3);
      }
      reply.add(b2.b2World_GetAwakeBodyCount(world.id), lost);
    },
  };
}
