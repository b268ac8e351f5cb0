"""The table: cushions are polygons, and pockets are triggers."""

import bee_web as bee
from bee_web.physics import Category, ChainBody, CircleBody, PolygonBody

CLOTH = bee.Rect(90, 125, 780, 390)
"""Where the balls roll, from cushion to cushion."""
CUSHION = 16
RAIL = 46
POCKET_RADIUS = 23


class Pocket(bee.Circle):
    def __init__(self, x, y):
        super().__init__(x, y, POCKET_RADIUS, color="#07090d", outline="#c9a45c", outline_width=3)
        # Smaller than it looks, so that a ball must be well over the edge to drop.
        self.add_component(CircleBody(13, type="static", sensor=True, category=Category.TRIGGER))

    def on_trigger_enter(self, other):
        other.drop_into(self)


def add_cushion(scene, start, end, start_gap, end_gap):
    """A rubber along the cloth's edge, cut back on a slant at each pocket."""
    along = (end - start).normalized()
    outwards = along.rotated(-90) * CUSHION
    first, last = start + along * start_gap[0], end - along * end_gap[0]
    backs = last + along * end_gap[1] + outwards, first - along * start_gap[1] + outwards
    cushion = scene.add(bee.Polygon([first, last, *backs], color="#0f6b43", name="cushion"))
    cushion.add_component(
        PolygonBody(type="static", restitution=0.8, friction=0, category=Category.WORLD)
    )


def add_panel(scene, margin, **look):
    x, y, width, height = CLOTH
    size = {"width": width + 2 * margin, "height": height + 2 * margin}
    return scene.add(bee.Rectangle(x - margin, y - margin, **size, **look))


def add_table(scene):
    add_panel(scene, RAIL, color="#6b3d22", corner_radius=28, outline="#3d2112", outline_width=4)
    add_panel(scene, CUSHION, color="#18905a")
    left, top, right, bottom = CLOTH.edges
    middle, head = CLOTH.center.x, left + CLOTH.width / 4
    scene.add(bee.Line([(head, top), (head, bottom)], color="#ffffff22", thickness=2))
    for eighth in (1, 2, 3, 5, 6, 7):
        for y in (top - 31, bottom + 31):
            scene.add(bee.Circle(left + CLOTH.width * eighth / 8, y, 3, color="#f0e2c0"))

    # Clockwise: where the edges meet, how far out the pocket is, and its mouth's gap and slant.
    corner, side = (28, 16), (25, 5)
    mouths = [
        (bee.Vec2(left, top), (-6, -6), corner),
        (bee.Vec2(middle, top), (0, -17), side),
        (bee.Vec2(right, top), (6, -6), corner),
        (bee.Vec2(right, bottom), (6, 6), corner),
        (bee.Vec2(middle, bottom), (0, 17), side),
        (bee.Vec2(left, bottom), (-6, 6), corner),
    ]
    for index, (place, _, gap) in enumerate(mouths):
        before, _, gap_before = mouths[index - 1]
        add_cushion(scene, before, place, gap_before, gap)
    for place, offset, _ in mouths:
        scene.add(Pocket(*(place + offset)))

    # The back of the pockets, so that nothing ever leaves the table.
    rim = [place + bee.Vec2(*offset).normalized() * 36 for place, offset, _ in mouths]
    scene.add(bee.Entity()).add_component(ChainBody(rim, loop=True, category=Category.WORLD))
