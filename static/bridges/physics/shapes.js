import { watchLedges } from "./ledges.js";
import { bodyOf, METRE, QUERY_BIT, shapesOf, wakeAround, wakeWithin, wordOf } from "./world.js";

/** @typedef {import("./world.js").World} World */
/** @typedef {import("./world.js").Id} Id */
/** @typedef {[number, number][]} Points */
/** @typedef {import("./world.js").Shape} Shape */
/** @typedef {[kind: string, points: Points, radius: number, part: number]} Piece */
/** @typedef {{friction: number, restitution: number}} Surface */
/**
 * @typedef {Surface & {density: number, sensor: boolean, category: number, mask: number,
 *   findable: boolean, oneWay: boolean, stretch: number[]}} Fill
 */

/** A b2Hull is eight points and then their count. */
const HULL_COUNT_WORD = 16;

/**
 * Commands that give bodies their shapes.
 * @param {import("./world.js").Tools} tools
 */
export function shapeCommands(tools) {
  const { b2, scratch } = tools;
  const definition = b2.b2DefaultShapeDef();
  definition.enableContactEvents = true;
  definition.enableSensorEvents = true;
  definition.invokeContactCreation = true;
  definition.updateBodyMass = false;
  const circle = new b2.b2Circle();
  const capsule = new b2.b2Capsule();
  const hull = new b2.b2Hull();

  /**
   * @param {import("./world.js").Body} body
   * @param {Points} points
   * @param {boolean} isLoop
   * @returns {Id[]}
   */
  function addChain(body, points, isLoop) {
    const chain = b2.b2DefaultChainDef();
    chain.SetPoints(points.map(([x, y]) => ({ x: x / METRE, y: y / METRE })));
    chain.isLoop = isLoop;
    chain.enableSensorEvents = true;
    chain.filter = definition.filter;
    const id = b2.b2CreateChain(body.id, chain);
    chain.delete();
    body.chains.push(id);
    return b2.b2Chain_GetSegments(id, b2.b2Chain_GetSegmentCount(id));
  }

  /** @type {Record<string, (body: import("./world.js").Body, points: Points, radius: number) => Id[]>} */
  const makers = {
    circle(body, [center], radius) {
      scratch.metres(...center, circle.center);
      circle.radius = radius / METRE;
      return [b2.b2CreateCircleShape(body.id, definition, circle)];
    },
    capsule(body, [first, second], radius) {
      scratch.metres(...first, capsule.center1);
      scratch.metres(...second, capsule.center2);
      capsule.radius = radius / METRE;
      return [b2.b2CreateCapsuleShape(body.id, definition, capsule)];
    },
    polygon(body, points) {
      // The piece is convex already, and b2ComputeHull would turn a thin one into a 1 m box.
      const corners = new Float32Array(b2.HEAPU32.buffer, 4 * wordOf(hull), HULL_COUNT_WORD);
      corners.set(points.flat().map((pixels) => pixels / METRE));
      b2.HEAPU32[wordOf(hull) + HULL_COUNT_WORD] = points.length;
      const polygon = b2.b2MakePolygon(hull, 0);
      const id = b2.b2CreatePolygonShape(body.id, definition, polygon);
      polygon.delete();
      return [id];
    },
    chain: (body, points) => addChain(body, points, false),
    loop: (body, points) => addChain(body, points, true),
  };

  /** @type {(world: World, body: import("./world.js").Body, pieces: Piece[], fill: Fill) => Shape[]} */
  function addShapes(world, body, pieces, fill) {
    body.stretch = fill.stretch;
    definition.density = fill.density;
    definition.isSensor = fill.sensor;
    definition.filter.categoryBits = fill.category;
    definition.filter.setMaskBits64(String(fill.mask + (fill.findable ? QUERY_BIT : 0)));
    const { sensor, oneWay } = fill;
    if (oneWay) watchLedges(b2, world);
    const added = [];
    for (const [kind, points, radius, part] of pieces) {
      for (const id of makers[kind](body, points, radius)) {
        const shape = { id, body, part, serial: ++world.shapesMade, sensor, oneWay };
        if (oneWay) b2.b2Shape_EnablePreSolveEvents(id, true);
        world.shapeAt[id.index1] = shape;
        if (!body.parts.has(part)) body.parts.set(part, []);
        body.parts.get(part)?.push(shape);
        added.push(shape);
      }
    }
    setSurface(added, fill);
    return added;
  }

  /** @type {(shapes: Shape[], surface: Surface) => void} */
  function setSurface(shapes, { friction, restitution }) {
    for (const { id } of shapes) {
      b2.b2Shape_SetFriction(id, friction);
      b2.b2Shape_SetRestitution(id, restitution);
    }
  }

  return {
    /**
     * Replace all of a body's shapes.
     * @type {(world: World, key: number, pieces: Piece[], fill: Fill) => void}
     */
    reshape(world, key, pieces, fill) {
      const body = bodyOf(world, key);
      for (const shape of shapesOf(body)) {
        world.shapeAt[shape.id.index1] = undefined;
        if (body.chains.length === 0) b2.b2DestroyShape(shape.id, false);
      }
      for (const chain of body.chains) b2.b2DestroyChain(chain);
      body.parts.clear();
      body.chains = [];
      addShapes(world, body, pieces, fill);
      b2.b2Body_ApplyMassFromShapes(body.id);
      b2.b2Body_SetAwake(body.id, true);
      wakeAround(tools, world, body);
    },

    /**
     * Replace some parts of a body that has no mass.
     * @type {(world: World, key: number, parts: number[], pieces: Piece[], fill: Fill) => void}
     */
    amend(world, key, parts, pieces, fill) {
      const body = bodyOf(world, key);
      for (const part of parts) {
        for (const shape of body.parts.get(part) ?? []) {
          world.retired.set(`${shape.id.index1}:${shape.id.generation}`, shape);
          world.shapeAt[shape.id.index1] = undefined;
          b2.b2DestroyShape(shape.id, false);
        }
        body.parts.delete(part);
      }
      for (const { id } of addShapes(world, body, pieces, fill)) {
        wakeWithin(tools, world, b2.b2Shape_GetAABB(id));
      }
    },

    /** @type {(world: World, key: number, surface: Surface) => void} */
    surface(world, key, surface) {
      setSurface(shapesOf(bodyOf(world, key)), surface);
    },
  };
}
