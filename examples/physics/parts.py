"""The five shapes. Each body takes its size, or its points, from its entity."""

import bee_web as bee
from bee_web.physics import BoxBody, CapsuleBody, CircleBody, PolygonBody, RectangleBody

EDGE = {"outline": "#10141d", "outline_width": 2}


def with_body(entity, kind, **options):
    entity.add_component(kind(draggable=True, **options))
    return entity


def bar(x, y, width, height, color, corner_radius=3):
    size = {"width": width, "height": height, "corner_radius": corner_radius}
    return bee.Rectangle(x, y, anchor=(0.5, 0.5), color=color, **size, **EDGE)


def box(x, y):
    return with_body(bar(x, y, 34, 34, "#f4a259"), BoxBody)


def plank(x, y, width=54, height=18, color="#5bc0eb", **options):
    return with_body(bar(x, y, width, height, color), RectangleBody, **options)


def ball(x, y, radius=17, color="#ef476f", restitution=0.6, **options):
    disc = bee.Circle(x, y, radius, color=color, **EDGE)
    disc.add_child(bee.Circle(radius * 0.55, 0, radius * 0.2, color="#ffffffb0"))
    return with_body(disc, CircleBody, restitution=restitution, angular_damping=0.5, **options)


def capsule(x, y):
    return with_body(bar(x, y, 24, 52, "#9bde7e", corner_radius=12), CapsuleBody)


def star(x, y):
    points = [bee.Vec2.from_angle(36 * index, 11 if index % 2 else 26) for index in range(10)]
    return with_body(bee.Polygon(points, x, y, color="#ffd166", **EDGE), PolygonBody)


SHAPES = (box, plank, ball, capsule, star)
