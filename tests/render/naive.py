"""The drawing rules as a walk of everything, using only local properties."""

import math


def world_matrix(entity):
    turn = math.radians(entity.rotation)
    a, b = math.cos(turn) * entity.scale_x, math.sin(turn) * entity.scale_x
    c, d = -math.sin(turn) * entity.scale_y, math.cos(turn) * entity.scale_y
    x, y = entity.position
    if entity.parent is None:
        return a, b, c, d, x, y
    pa, pb, pc, pd, px, py = world_matrix(entity.parent)
    linear = (pa * a + pc * b, pb * a + pd * b, pa * c + pc * d, pb * c + pd * d)
    return (*linear, pa * x + pc * y + px, pb * x + pd * y + py)


def world_edges(entity):
    a, b, c, d, x, y = world_matrix(entity)
    us = [(side - entity.anchor.x) * entity.width for side in (0, 1)]
    vs = [(side - entity.anchor.y) * entity.height for side in (0, 1)]
    xs = [a * u + c * v + x for u in us for v in vs]
    ys = [b * u + d * v + y for u in us for v in vs]
    return min(xs), min(ys), max(xs), max(ys)


def lineage(entity):
    return [entity] + (lineage(entity.parent) if entity.parent else [])


def alpha(entity):
    return math.prod(each.alpha for each in lineage(entity))


def sorted_children(entity):
    return sorted((c for c in entity.children if c.visible), key=lambda child: child.z_order)


def collect(engine):
    """By pass, the (entity, layer name) of each item, in draw order."""
    scene = engine.scenes.current
    listed = list(dict.fromkeys([*(scene.entities if scene else ()), *engine.entities]))
    passes = {spec.name: [] for spec in engine.layers.list()}

    def visit(entity, inherited):
        layer = entity.draw_layer or inherited or "world"
        if layer != inherited:
            passes.get(layer, passes["world"]).append((entity, layer))
        for child in sorted_children(entity):
            visit(child, layer)

    for entity in listed:
        line = lineage(entity)
        if all(each.visible for each in line) and not any(each in listed for each in line[1:]):
            visit(entity, None)
    for name, items in passes.items():
        if engine.layers.get(name).sort == "y":
            items.sort(key=lambda i: world_edges(i[0])[3] if i[0].sort_y is None else i[0].sort_y)
        items.sort(key=lambda item: item[0].z_order)
    return passes


def flatten(entity, layer):
    """An item and the descendants that are drawn with it, in draw order."""
    children = [c for c in sorted_children(entity) if c.draw_layer in (None, layer)]
    behind = [each for c in children if c.z_order < 0 for each in flatten(c, layer)]
    in_front = [each for c in children if c.z_order >= 0 for each in flatten(c, layer)]
    return [*behind, entity, *in_front]
