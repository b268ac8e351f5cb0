"""A swarm's columns as the engine's kernels see them."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Any, NoReturn

from bee_web.collision.shapes import shape_overlaps_box
from bee_web.errors import UsageError
from bee_web.kernels import Floats, Table, kernel

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from bee_web.assets import Frame
    from bee_web.collision.parts import Parts
    from bee_web.collision.tile_grids import TileTable
    from bee_web.store.columns import Store

DEFAULTS = {"x": 0, "y": 0, "vx": 0, "vy": 0, "rotation": 0, "scale": 1, "alpha": 1, "frame": 0}
"""The columns that every swarm has, with the values that a member starts with."""
ROTATION, SCALE, OPACITY, FRAME = 1, 2, 4, 8
LOOKS = {"rotation": ROTATION, "scale": SCALE, "alpha": OPACITY, "frame": FRAME}
"""The columns that drawing must search for a difference between members, each with its bit."""


class MemberColumn(Floats):
    """One value for each member. An ``array`` would take ``swarm.x *= 2`` to mean repeating it."""

    __slots__ = ()

    def _refuse(self, _: Any) -> NoReturn:
        raise TypeError(
            "This is a column, with a value for each member of the swarm. Change one, as in "
            "swarm.x[i] += 5, or set the swarm's own with a plain =, as in swarm.alpha = 0.5."
        )

    __iadd__ = __isub__ = __imul__ = __itruediv__ = _refuse


class Members(Table):
    """Each column is exactly as long as there are members, so that a bad index raises."""

    x: Floats
    y: Floats
    vx: Floats
    vy: Floats
    rotation: Floats
    scale: Floats
    alpha: Floats
    frame: Floats

    def __init__(self, fields: Iterable[str]) -> None:
        super().__init__()
        self.columns: dict[str, Floats] = {name: MemberColumn("d") for name in (*DEFAULTS, *fields)}
        vars(self).update({name: self.columns[name] for name in DEFAULTS})
        self.dying = array("B")
        self._per_member: list[array[Any]] = [*self.columns.values(), self.dying]
        self.found = array("i")
        self.in_use = array("B", [0])
        """The bits of the ``LOOKS`` that the game has had. The others still hold their defaults."""
        self.sources = array("d")
        """Where in the image each frame of the sheet starts."""
        self._sheet: Sequence[Frame] = ()
        self._shared_as: object = None

    def use_sheet(self, sheet: Sequence[Frame]) -> None:
        """Say which frames the ``frame`` column chooses among."""
        if sheet is not self._sheet:
            self.sources = array("d", [part for frame in sheet for part in (frame.x, frame.y)])
            self._sheet, self._shared_as = sheet, None

    def lend(self, name: str) -> Floats:
        """Hand one of the ``LOOKS`` to the game, which may write to it from then on."""
        self.in_use[0] |= LOOKS[name]
        return self.columns[name]

    def ready(self) -> Members:
        """The table, for a kernel. Arrays move as they grow and shrink, so it is shared anew."""
        places = [*map(array.buffer_info, self._per_member)]
        if places == self._shared_as:
            return self
        count = len(self.dying)
        for name, column in self.columns.items():
            if len(column) != count:
                raise UsageError(
                    f"The swarm has {count} members, but its {name} has {len(column)} items. "
                    "Add and remove members only with spawn and kill."
                )
        if len(self.found) < count:
            self.found = array("i", [0]) * (2 * count)
        self._shared_as = places
        self.share_again()
        return self

    def remove_dying(self) -> bool:
        """The last members take the places of those that go. Returns whether any went."""
        flags = self.dying.tobytes()
        if 1 not in flags:
            return False
        self.ready()
        at = flags.rfind(1)
        while at >= 0:
            for column in self._per_member:
                column[at] = column[-1]
                del column[-1]
            at = flags.rfind(1, 0, at)
        return True


@kernel
def move_members(members: Members, dt: float) -> None:
    x, y, vx, vy = members.x, members.y, members.vx, members.vy
    for i in range(len(x)):
        x[i] += vx[i] * dt
        y[i] += vy[i] * dt


@kernel
def members_overlapping(
    store: Store,
    parts: Parts,
    tiles: TileTable,
    members: Members,
    swarm: int,
    shaped: int,
    left: float,
    top: float,
    right: float,
    bottom: float,
) -> int:
    """List in ``found`` the members whose boxes, unturned, overlap a world box.

    They must also overlap the shape of the entity ``shaped``, unless that is 0. It stops early
    if ``parts`` overflows.
    """
    world, at, count = store.world, 6 * swarm, 0
    a, b, c, d = world[at], world[at + 1], world[at + 2], world[at + 3]
    width, height = store.width[swarm], store.height[swarm]
    across, down = (abs(a) * width + abs(c) * height) / 2, (abs(b) * width + abs(d) * height) / 2
    u, v = (0.5 - store.anchor_x[swarm]) * width, (0.5 - store.anchor_y[swarm]) * height
    xs, ys, scales, e, f = members.x, members.y, members.scale, world[at + 4], world[at + 5]
    for i in range(len(xs)):
        scale = scales[i]
        own_x, own_y = xs[i] + u * scale, ys[i] + v * scale
        x, y = a * own_x + c * own_y + e, b * own_x + d * own_y + f
        dx, dy = across * abs(scale), down * abs(scale)
        is_near = y - dy < bottom and y + dy > top and x - dx < right and x + dx > left
        if not (is_near and scale) or members.dying[i]:
            continue
        if not shaped or shape_overlaps_box(
            store, parts, tiles, shaped, x - dx, y - dy, x + dx, y + dy
        ):
            members.found[count] = i
            count += 1
        elif parts.overflowed[0]:
            return 0
    parts.overflowed[0] = 0
    return count
