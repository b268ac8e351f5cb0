import { bodyOf, GONE, METRE, RADIAN, shapesOf, wakeAround } from "./world.js";

/** @typedef {import("./world.js").World} World */

/** Radians a second that one push may add. Far more would overflow Box2D's floats. */
const LARGEST_SPIN = 1e4;

/**
 * Commands that make, move and push bodies.
 * @param {import("./world.js").Tools} tools
 */
export function bodyCommands(tools) {
  const { b2, scratch } = tools;
  const locks = new b2.b2MotionLocks();
  locks.linearX = locks.linearY = false;

  /**
   * @param {import("./world.js").Id} id
   * @param {number} moment In pixel units.
   * @param {number} seconds How long it acts.
   */
  function boundedMoment(id, moment, seconds) {
    const limit = (b2.b2Body_GetRotationalInertia(id) * LARGEST_SPIN) / seconds;
    return Math.max(-limit, Math.min(limit, moment / METRE ** 2));
  }

  /** @type {(world: World, key: number) => import("./world.js").Id} */
  function pushed(world, key) {
    const body = bodyOf(world, key);
    body.hurried = true;
    return body.id;
  }

  return {
    /**
     * @param {World} world
     * @param {number} key
     * @param {import("./world.js").Body["type"]} type
     * @param {[number, number, number]} pose
     * @param {boolean} fastSpin Lifts Box2D's limit of an eighth of a turn in a step.
     */
    create(world, key, type, pose, fastSpin) {
      const definition = b2.b2DefaultBodyDef();
      definition.type = b2.b2BodyType[`b2_${type}Body`];
      scratch.metres(pose[0], pose[1], definition.position);
      scratch.turn(pose[2], definition.rotation);
      definition.allowFastRotation = fastSpin;
      const id = b2.b2CreateBody(world.id, definition);
      definition.delete();
      const poses = Float64Array.of(...pose, ...pose);
      const fresh = { listens: false, hurried: false, parts: new Map(), chains: [], movedAt: 0 };
      const body = { key, id, type, poses, stretch: [1, 0, 0, 1], ...fresh };
      world.bodies.set(key, body);
      world.bodyAt[id.index1] = body;
    },

    /** @type {(world: World, key: number) => void} */
    destroy(world, key) {
      const body = bodyOf(world, key);
      for (const shape of shapesOf(body)) world.shapeAt[shape.id.index1] = undefined;
      b2.b2DestroyBody(body.id);
      world.bodies.delete(key);
      body.movedAt = GONE;
    },

    /**
     * @param {World} world
     * @param {number} key
     * @param {{linearDamping: number, angularDamping: number, gravityScale: number,
     *   fixedRotation: boolean, bullet: boolean, canSleep: boolean, sleepSpeed: number}} motion
     */
    configure(world, key, motion) {
      const { id } = bodyOf(world, key);
      b2.b2Body_SetLinearDamping(id, motion.linearDamping);
      b2.b2Body_SetAngularDamping(id, motion.angularDamping);
      b2.b2Body_SetGravityScale(id, motion.gravityScale);
      b2.b2Body_SetBullet(id, motion.bullet);
      b2.b2Body_EnableSleep(id, motion.canSleep);
      b2.b2Body_SetSleepThreshold(id, motion.sleepSpeed / METRE);
      locks.angularZ = motion.fixedRotation;
      b2.b2Body_SetMotionLocks(id, locks);
      b2.b2Body_SetAwake(id, true);
    },

    /** @type {(world: World, key: number) => void} */
    listen(world, key) {
      bodyOf(world, key).listens = true;
    },

    /** @type {(world: World, key: number) => void} */
    wake(world, key) {
      b2.b2Body_SetAwake(bodyOf(world, key).id, true);
    },

    /** @type {(world: World, key: number, x: number, y: number, degrees: number) => void} */
    teleport(world, key, x, y, degrees) {
      const body = bodyOf(world, key);
      wakeAround(tools, world, body);
      b2.b2Body_SetTransform(body.id, scratch.metres(x, y), scratch.turn(degrees));
      for (const [part, value] of [x, y, degrees].entries()) {
        // What was written jumps. The rest goes on being interpolated.
        if (body.poses[part] !== value) body.poses[part] = body.poses[part + 3] = value;
      }
      b2.b2Body_SetAwake(body.id, true);
      wakeAround(tools, world, body);
    },

    /**
     * Give a kinematic body the velocity that takes it to a pose in so many seconds.
     * @type {(world: World, key: number, x: number, y: number, degrees: number, seconds: number) => void}
     */
    steer(world, key, x, y, degrees, seconds) {
      const { id, poses } = bodyOf(world, key);
      const turn = degrees - poses[2];
      const shortTurn = turn - 360 * Math.round(turn / 360);
      const velocity = scratch.metres((x - poses[0]) / seconds, (y - poses[1]) / seconds);
      b2.b2Body_SetLinearVelocity(id, velocity);
      b2.b2Body_SetAngularVelocity(id, shortTurn / RADIAN / seconds);
    },

    /** @type {(world: World, key: number, x: number, y: number, spin: number) => void} */
    setVelocity(world, key, x, y, spin) {
      const id = pushed(world, key);
      b2.b2Body_SetLinearVelocity(id, scratch.metres(x, y));
      b2.b2Body_SetAngularVelocity(id, spin / RADIAN);
    },

    /** @type {(world: World, key: number, x: number, y: number, moment: number) => void} */
    impulse(world, key, x, y, moment) {
      const id = pushed(world, key);
      b2.b2Body_ApplyLinearImpulseToCenter(id, scratch.metres(x, y), true);
      if (moment) b2.b2Body_ApplyAngularImpulse(id, boundedMoment(id, moment, 1), true);
    },

    /**
     * Acts through the next step only.
     * @type {(world: World, key: number, x: number, y: number, torque: number, seconds: number) => void}
     */
    force(world, key, x, y, torque, seconds) {
      const id = pushed(world, key);
      b2.b2Body_ApplyForceToCenter(id, scratch.metres(x, y), true);
      if (torque) b2.b2Body_ApplyTorque(id, boundedMoment(id, torque, seconds), true);
    },
  };
}
