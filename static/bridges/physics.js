import { bodyCommands } from "./physics/bodies.js";
import { jointCommands } from "./physics/joints.js";
import { moveCommands } from "./physics/moves.js";
import { queryCommands } from "./physics/queries.js";
import { Reply } from "./physics/reply.js";
import { shapeCommands } from "./physics/shapes.js";
import { stepCommands } from "./physics/step.js";
import { createWorld, makeScratch } from "./physics/world.js";

/**
 * Replays Python's commands on Box2D. The same file runs in a page and in mini-racer.
 * Python has checked every argument; the bridge only converts units and forwards.
 * @param {{box2d: unknown, signal?: AbortSignal}} context
 */
export default function physicsBridge(context) {
  const b2 = /** @type {import("./physics/world.js").Box2D} */ (context.box2d);
  if (!b2) return { loaded: false };
  const reply = new Reply();
  const tools = { b2, reply, scratch: makeScratch(b2) };
  /** @type {Map<number, import("./physics/world.js").World>} */
  const worlds = new Map();
  /** @type {Record<string, (world: any, ...rest: any[]) => void>} */
  const commands = {
    ...bodyCommands(tools),
    ...shapeCommands(tools),
    ...jointCommands(tools),
    ...queryCommands(tools),
    ...stepCommands(tools),
    ...moveCommands(tools),
  };

  /** @param {number} key */
  function close(key) {
    const world = worlds.get(key);
    if (world) b2.b2DestroyWorld(world.id);
    if (world?.ledgeCallback) b2.b2World_DeleteCallback(world.ledgeCallback);
    worlds.delete(key);
  }

  // Box2D outlives a game: the playground runs one after another on the same instance.
  context.signal?.addEventListener("abort", () => {
    for (const key of worlds.keys()) close(key);
  });

  /** @param {number} key */
  function open(key) {
    const world = createWorld(b2);
    worlds.set(key, world);
    return world;
  }

  return {
    loaded: true,
    /**
     * @param {string} text JSON: the worlds to free, the world to use, and its commands.
     * @returns {ArrayBuffer} Doubles: what the commands answered.
     */
    run(text) {
      /** @type {[number[], number | null, [string, ...unknown[]][]]} */
      const [finished, key, batch] = JSON.parse(text);
      reply.clear();
      for (const old of finished) close(old);
      if (key === null) {
        reply.add(worlds.size, b2.GetMemoryStats().uordblks);
      } else {
        const world = worlds.get(key) ?? open(key);
        for (const [name, ...rest] of batch) commands[name](world, ...rest);
      }
      return reply.take();
    },
  };
}
