"""The platform solver: one moving box against many still ones, in world space."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING

from bee_web.scene.boxes import has_area, hit_box
from bee_web.scene.node import Node
from bee_web.scene.poses import shift, world_of
from bee_web.scene.spatial import Spatial

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from bee_web.geometry.rect import Edges
    from bee_web.scene.entity import Entity

    Entry = tuple[float, float, float, float, int, Any]
    """A platform's edges, a number that is not used, and the platform."""
    Block = tuple[float, float, float, float, bool, Any]
    """Left, top, right, bottom, whether it is one-way, and the platform it belongs to."""

TOUCH = 1e-6
"""Edges this close are touching: the rounding of world-local conversions stays below it."""
_MOST_SUBSTEPS = 32


class Footing:
    """What the solver remembers of an entity between frames."""

    __slots__ = ("ground", "grounded", "on_ceiling", "path", "ride", "wall_side")

    def __init__(self) -> None:
        self.grounded = self.on_ceiling = False
        self.wall_side = 0
        self.ground: Any = None
        self.path: tuple[float, float, float, float] | None = None
        """The local positions from and to which this frame's integration went."""
        self.ride: tuple[Any, float, float, float] | None = None
        """The last ground, its left and top, and the feet, all from the parent's origin."""

    def begin_frame(self, from_x: float, from_y: float, to_x: float, to_y: float) -> None:
        """Forget last frame's contacts, and note this frame's move."""
        if not self.grounded:
            self.ride = None
        self.grounded = self.on_ceiling = False
        self.wall_side = 0
        self.ground = None
        self.path = (from_x, from_y, to_x, to_y)


def box_of(platform: Any) -> Edges:
    """The box of an entity, or of any object with a position and a size."""
    if isinstance(platform, Node):
        return hit_box(platform)
    x, y = Spatial.world_x_of(platform), Spatial.world_y_of(platform)
    return x, y, x + platform.width, y + platform.height


def solve(entity: Entity, footing: Footing, nearby: Callable[[Edges], Iterable[Entry]]) -> bool:
    """Resolve ``entity`` against the platforms that ``nearby`` gives for an area.

    The box goes back to where the frame began, is carried by its ground, is pushed out of
    whatever it is inside, and then sweeps along its path. Returns whether it landed.
    """
    left, top, right, bottom = hit_box(entity)
    dx, dy = _travel(entity, footing)
    box = _Box(entity, footing, (left - dx, top - dy, right - dx, bottom - dy))
    origin_x, origin_y = entity._parent.world_position if entity._parent else (0.0, 0.0)

    ridden, carry_x, carry_y = None, 0.0, 0.0
    if footing.ride is not None and entity._vy >= 0:
        ground, was_left, was_top, feet = footing.ride
        if abs(box.bottom - origin_y - feet) < 1.0:
            ground_left, ground_top, ground_right, _ = box_of(ground)
            carry_x, carry_y = ground_left - origin_x - was_left, ground_top - origin_y - was_top
            if box.right + carry_x > ground_left and box.left + carry_x < ground_right:
                ridden = ground

    def blocks_within(margin_x: float, margin_y: float) -> list[Block]:
        area = (
            (left if dx < 0 else box.left) - margin_x,
            (top if dy < 0 else box.top) - margin_y,
            (box.right if dx < 0 else right) + margin_x,
            (box.bottom if dy < 0 else bottom) + margin_y,
        )
        return _blocks(nearby(area), area, entity)

    blocks = blocks_within(abs(carry_x) + 1.0, abs(carry_y) + 1.0)
    disturbed = bool(carry_x or carry_y) or any(map(box.shared_area, blocks))
    if disturbed:
        # Being pushed out can take the box as far as its own size.
        blocks = blocks_within(abs(carry_x) + right - left + 1, abs(carry_y) + bottom - top + 1)

    start_x, start_y = box.left, box.top
    if disturbed:
        others = [block for block in blocks if block[5] is not ridden]
        if (carry_x or carry_y) and len(others) < len(blocks):
            box.sweep(carry_x, carry_y, others)
        box.push_out(blocks)
    start_x, start_y = box.left - start_x, box.top - start_y
    box.sweep(dx, dy, blocks)

    moved_x, moved_y = box.left - left, box.top - top
    if abs(moved_x) > 1e-9 or abs(moved_y) > 1e-9:
        shift(entity, moved_x, moved_y)
        # Another call in this frame, with other platforms, sweeps the corrected path.
        back_x, back_y = _to_local(entity, dx + moved_x - start_x, dy + moved_y - start_y)
        footing.path = (entity._x - back_x, entity._y - back_y, entity._x, entity._y)
    if box.ground is None:
        return False
    footing.grounded, footing.ground = True, box.ground
    ground_left, ground_top, _, _ = box_of(box.ground)
    footing.ride = (
        box.ground,
        ground_left - origin_x,
        ground_top - origin_y,
        box.bottom - origin_y,
    )
    return True


def entries_of(platforms: Iterable[Any]) -> list[Entry]:
    """Platforms that were named by hand, in the form in which an index gives them."""
    present = [each for each in platforms if each is not None and not getattr(each, "_ended", 0)]
    return [(*box, 0, each) for each in present if has_area(box := box_of(each))]


def _blocks(entries: Iterable[Entry], area: Edges, entity: Entity) -> list[Block]:
    blocks: list[Block] = []
    for left, top, right, bottom, _, platform in entries:
        if platform is entity or (entity._children and _is_below(platform, entity)):
            continue
        if hasattr(platform, "solid_boxes"):
            blocks += [(*box, platform) for box in platform.solid_boxes(*area)]
        else:
            blocks.append((left, top, right, bottom, getattr(platform, "one_way", False), platform))
    return blocks


def _is_below(platform: Any, entity: Entity) -> bool:
    while platform is not None and platform is not entity:
        platform = getattr(platform, "_parent", None)
    return platform is entity


def _travel(entity: Entity, footing: Footing) -> tuple[float, float]:
    """This frame's integration in world space. An axis written since then was a teleport."""
    if footing.path is None:
        return 0.0, 0.0
    from_x, from_y, to_x, to_y = footing.path
    dx = to_x - from_x if entity._x == to_x else 0.0
    dy = to_y - from_y if entity._y == to_y else 0.0
    if entity._parent is None:
        return dx, dy
    a, b, c, d, _, _ = world_of(entity._parent)
    return a * dx + c * dy, b * dx + d * dy


def _to_local(entity: Entity, dx: float, dy: float) -> tuple[float, float]:
    parent = entity._parent
    return (dx, dy) if parent is None else parent.to_local(parent.world_x + dx, parent.world_y + dy)


class _Box:
    """The entity's box while it is being resolved."""

    __slots__ = ("bottom", "entity", "footing", "ground", "left", "right", "too_deep", "top")

    def __init__(self, entity: Entity, footing: Footing, edges: Edges) -> None:
        self.entity = entity
        self.footing = footing
        self.left, self.top, self.right, self.bottom = edges
        self.ground: Any = None
        self.too_deep = False

    def move(self, dx: float, dy: float) -> None:
        self.left += dx
        self.right += dx
        self.top += dy
        self.bottom += dy

    def land(self, platform: Any) -> None:
        self.ground = platform
        self.entity._vy = 0.0

    def bump_head(self) -> None:
        self.footing.on_ceiling = True
        self.entity._vy = max(self.entity._vy, 0.0)

    def sweep(self, dx: float, dy: float, blocks: list[Block]) -> None:
        """Go across, then up or down, in steps no longer than the box, so no corner is cut."""
        steps = 1
        if dx and dy:
            across = abs(dx) / max(self.right - self.left, 1.0)
            down = abs(dy) / max(self.bottom - self.top, 1.0)
            steps = ceil(min(max(across, down), _MOST_SUBSTEPS)) or 1
        dx, dy = dx / steps, dy / steps
        for _ in range(steps):
            if dx:
                self._sweep_across(dx, blocks)
            if dy < 0:
                self._sweep_up(dy, blocks)
            else:
                self._sweep_down(dy, blocks)

    def _sweep_across(self, dx: float, blocks: list[Block]) -> None:
        side, room = (1, dx) if dx > 0 else (-1, -dx)
        for left, top, right, bottom, one_way, _ in blocks:
            if not one_way and top < self.bottom - TOUCH and bottom > self.top + TOUCH:
                gap = left - self.right if side > 0 else self.left - right
                if -TOUCH <= gap <= room:
                    room, self.footing.wall_side = gap, side
        self.move(side * room, 0.0)

    def _sweep_up(self, dy: float, blocks: list[Block]) -> None:
        room, self.ground = -dy, None
        for left, _, right, bottom, one_way, _ in blocks:
            beneath = left < self.right - TOUCH and right > self.left + TOUCH
            if beneath and not one_way and -TOUCH <= self.top - bottom <= room:
                room = self.top - bottom
                self.bump_head()
        self.move(0.0, -room)

    def _sweep_down(self, dy: float, blocks: list[Block]) -> None:
        room, support, ground = dy, 0.0, None
        for left, top, right, _, _, platform in blocks:
            gap = top - self.bottom
            if -TOUCH <= gap <= room + TOUCH:
                under = min(right, self.right) - max(left, self.left)
                # Of two grounds at one height, ride the one with more of it underfoot.
                if under > TOUCH and (gap < room - TOUCH or under > support):
                    room, support, ground = gap, under, platform
        self.move(0.0, room)
        self.ground = None
        if ground is not None and self.entity._vy >= 0 and not self.too_deep:
            self.land(ground)

    def push_out(self, blocks: list[Block]) -> None:
        """Leave each block that the box is inside by the nearest exposed face."""
        inside = [block for block in blocks if self.shared_area(block)]
        inside.sort(key=self.shared_area, reverse=True)
        for block in inside:
            if self.shared_area(block):
                self._leave(block, blocks)

    def shared_area(self, block: Block) -> float:
        left, top, right, bottom, _, _ = block
        if left >= self.right - TOUCH or right <= self.left + TOUCH:
            return 0.0
        if top >= self.bottom - TOUCH or bottom <= self.top + TOUCH:
            return 0.0
        across = min(right, self.right) - max(left, self.left)
        return across * (min(bottom, self.bottom) - max(top, self.top))

    def _leave(self, block: Block, blocks: list[Block]) -> None:
        left, top, right, bottom, one_way, platform = block
        dx = min(left - self.right, right - self.left, key=abs)
        dy = min(top - self.bottom, bottom - self.top, key=abs)
        middle_x = (max(left, self.left) + min(right, self.right)) / 2
        middle_y = (max(top, self.top) + min(bottom, self.bottom)) / 2
        beside = left - 2 * TOUCH if dx < 0 else right + 2 * TOUCH
        beyond = top - 2 * TOUCH if dy < 0 else bottom + 2 * TOUCH
        side_open = _is_open(beside, middle_y, blocks, one_way)
        end_open = _is_open(middle_x, beyond, blocks, one_way=False)

        if end_open and (abs(dy) <= abs(dx) or not side_open):
            entity = self.entity
            reach = self.bottom - entity._vy * entity._velocity_lookahead
            if dy < 0 and entity._vy >= 0 and reach <= top + entity._landing_tolerance:
                self.land(platform)
            elif one_way:
                return
            elif dy > 0:
                self.bump_head()
            else:
                self.too_deep = entity._vy >= 0
            self.move(0.0, dy)
        elif side_open and not one_way:
            self.footing.wall_side = 1 if dx < 0 else -1
            self.move(dx, 0.0)


def _is_open(x: float, y: float, blocks: list[Block], one_way: bool) -> bool:
    """Whether no block covers a point. One-way blocks cover only each other's faces."""
    return not any(
        left <= x <= right and top <= y <= bottom and (one_way or not passable)
        for left, top, right, bottom, passable, _ in blocks
    )
