import { bodyOf, METRE, RADIAN } from "./world.js";

/** @typedef {import("./world.js").World} World */
/** @typedef {[key: number, x: number, y: number, degrees: number]} JointEnd */

/**
 * What a field of a joint's definition is divided by, to be in Box2D's units.
 * @param {string} kind
 * @param {string} field
 */
function unitOf(kind, field) {
  if (field === "motorSpeed") return kind === "Revolute" || kind === "Wheel" ? RADIAN : METRE;
  if (/angle$/i.test(field)) return RADIAN;
  if (/torque$/i.test(field)) return METRE ** 2;
  return /(length|translation|force)$/i.test(field) ? METRE : 1;
}

/**
 * Commands for joints. `kind` and the fields carry Box2D's own names.
 * @param {import("./world.js").Tools} tools
 */
export function jointCommands({ b2, scratch }) {
  const byName = /** @type {Record<string, any>} */ (b2);
  const frame = new b2.b2Transform();

  /** @type {(world: World, key: number) => {id: import("./world.js").Id, kind: string}} */
  const jointOf = (world, key) => /** @type {any} */ (world.joints.get(key));

  /** @type {(target: typeof frame, x: number, y: number, degrees: number) => typeof frame} */
  function setFrame(target, x, y, degrees) {
    scratch.metres(x, y, target.p);
    scratch.turn(degrees, target.q);
    return target;
  }

  return {
    /**
     * @param {World} world
     * @param {number} key
     * @param {string} kind
     * @param {JointEnd} first
     * @param {JointEnd} second
     * @param {boolean} collide
     * @param {Record<string, number | boolean>} fields
     */
    join(world, key, kind, [keyA, ...frameA], [keyB, ...frameB], collide, fields) {
      const definition = byName[`b2Default${kind}JointDef`]();
      const { base } = definition;
      base.bodyIdA = bodyOf(world, keyA).id;
      base.bodyIdB = bodyOf(world, keyB).id;
      setFrame(base.localFrameA, ...frameA);
      setFrame(base.localFrameB, ...frameB);
      base.collideConnected = collide;
      for (const [field, value] of Object.entries(fields)) {
        definition[field] = typeof value === "number" ? value / unitOf(kind, field) : value;
      }
      const id = byName[`b2Create${kind}Joint`](world.id, definition);
      definition.delete();
      b2.b2Joint_WakeBodies(id);
      world.joints.set(key, { id, kind });
    },

    /** @type {(world: World, key: number) => void} */
    unjoin(world, key) {
      const { id } = jointOf(world, key);
      // Makes Box2D look again for a contact between the two, which the joint ruled out.
      b2.b2Joint_SetCollideConnected(id, true);
      b2.b2DestroyJoint(id, true);
      world.joints.delete(key);
    },

    /** @type {(world: World, key: number, fields: Record<string, number | boolean>) => void} */
    motor(world, key, { enableMotor, ...amounts }) {
      const { id, kind } = jointOf(world, key);
      byName[`b2${kind}Joint_EnableMotor`](id, enableMotor);
      for (const [field, value] of Object.entries(amounts)) {
        const setter = `b2${kind}Joint_Set${field[0].toUpperCase()}${field.slice(1)}`;
        byName[setter](id, Number(value) / unitOf(kind, field));
      }
      b2.b2Joint_WakeBodies(id);
    },

    /** @type {(world: World, key: number, x: number, y: number) => void} */
    aim(world, key, x, y) {
      const { id } = jointOf(world, key);
      b2.b2Joint_SetLocalFrameA(id, setFrame(frame, x, y, 0));
      b2.b2Joint_WakeBodies(id);
    },
  };
}
