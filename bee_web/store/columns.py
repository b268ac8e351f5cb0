"""The store: one row of numbers for each entity of this interpreter. Row 0 stands for none."""

from __future__ import annotations

from array import array
from struct import pack_into
from typing import TYPE_CHECKING
from weakref import WeakSet

from bee_web.kernels import Table, kernel
from bee_web.quick_attributes import with_slots
from bee_web.store.pieces import piece_table

if TYPE_CHECKING:
    from collections.abc import Collection

STOPPED, ON_GAME_TIME, ON_PAUSE_TIME = range(3)
"""The values of ``pace``: which of its stage's clocks an entity runs on."""
LOG_LENGTH = 3
"""Entries of the log for each row. Compacting it leaves at most one, and so is seldom needed."""
FRAME_WIDTH = 12
"""The numbers of a sprite's frame; see ``bee_web.render.drawables.frames``."""
NO_IMAGE = -1
"""The first of them while it has none."""
BOX, CIRCLE, POLYGON, PIXELS, TILES, SUPPLIED = range(6)
"""The values of ``shape``. The last is whatever the entity's ``solid_boxes`` last gave."""
WAS_GROUNDED, RESOLVED, ON_WALL, WALL_LEFT, WALL_RIGHT, ON_CEILING = 1, 2, 4, 8, 16, 32
"""The bits of ``touches``. Integration leaves only the first, and the solver adds the others."""


class Store(Table):
    """Each column is indexed by id, or by id times its width."""

    is_singleton = True

    def __init__(self) -> None:
        super().__init__(64)
        floats, ints, flags = self.floats, self.ints, self.flags

        # The pose, within the parent.
        self.x, self.y, self.rotation = floats(), floats(), floats()
        self.scale_x, self.scale_y = floats(), floats()
        self.parent = ints()
        self.first_child, self.next_sibling, self.previous_sibling = ints(), ints(), ints()
        """These chain the children in no particular order."""
        self.sibling_rank = floats()
        """Grows in the order in which children were added."""

        # The box.
        self.width, self.height = floats(), floats()
        self.anchor_x, self.anchor_y = floats(), floats()
        self.sized, self.anchored = flags(), flags()
        """Whether the game chose the size or the anchor, so that a picture has no say in it."""
        self.has_collider = flags()
        self.collider = floats(4)
        """Its offset from the box's top left, and its size, which is -1 to follow the box's.
        A circle has its offset from the middle, and its radius."""
        self.steady_collider = flags()
        self.shape, self.shape_row = flags(), ints()
        """What fills the hit box; and its first piece, or its grid of tiles."""
        self.pieces = piece_table

        # Motion.
        self.vx, self.vy, self.gravity = floats(), floats(), floats()
        self.friction, self.air_friction, self.max_fall_speed = floats(), floats(), floats()
        self.grounded, self.touches, self.top_down = flags(), flags(), flags()
        self.path = floats(4)
        """The dx and dy that velocity last gave it, and the x and y at which that left it."""
        self.driven = flags()
        """Whether a dynamic body owns the pose."""

        # Its part in a game.
        self.stage = ints()
        """The number of the stage that it is on, or 0."""
        self.list_rank, self.join_rank = floats(), floats()
        """Grow in the order of the stage's list, and in the order of joining the stage."""
        self.join_count = array("d", [0.0])
        self.pace = flags()
        self.busy_on = ints()
        """The number of the stage whose passes are sure to visit it, or 0."""
        self.lifetime = floats()
        """Seconds left: infinity for no limit, and minus infinity once they have run out."""

        # How it looks.
        self.visible, self.clips_children = flags(), flags()
        self.alpha, self.z_order = floats(), floats()
        self.sort_y = floats()
        """Infinity stands for the bottom of the box."""
        self.own_layer, self.root_layer = ints(), ints()
        """The layer that it names, or 0; and the one that it is in if it has none to inherit."""
        self.lifted = flags()
        """Whether it is drawn above everything else in its space, as while it is dragged."""
        self.look, self.blend, self.flips, self.tinted = flags(), flags(), flags(), flags()
        self.has_draw_hook, self.has_own_bounds = flags(), flags()
        self.margin = floats()
        """Pixels by which the look spills over the box."""
        self.frame = floats(FRAME_WIDTH)
        """Each sprite has a copy. Shared rows are slower where each has clips of its own."""
        self.clip_step, self.clip_wait = ints(), floats()
        """The row of ``ClipSteps`` that a sprite is at, or 0; and the seconds until the next."""
        self.has_drawn_pose = flags()
        self.drawn_pose = floats(6)
        """The matrix to draw with in place of ``world``, until the entity next changes."""

        # What `flush` works out.
        self.turn = floats(3)
        """The rotation that was last resolved, with its cosine and sine."""
        self.world = floats(6)
        """a, b, c, d, x, y, as in ``geometry.matrix``."""
        self.bounds, self.collider_bounds = floats(4), floats(4)
        """The left, top, right and bottom of the box and of the collider, in world space."""
        self.shown = flags()
        """Whether it is on a stage, and it and all its ancestors are visible."""
        self.depth = ints()
        """The number of its ancestors that are on the stage."""
        self.layer = ints()
        self.sort_root = ints()
        """The root, or the child with a layer of its own, that it is sorted and drawn with."""
        self.clipper = ints()
        """The nearest ancestor that cuts it off."""

        # Changes. Time is counted in flushes.
        self.marked, self.restructured = flags(), flags()
        """Whether it awaits a flush, and whether what it inherits or its order changed too."""
        self.marked_ids, self.marked_count = ints(), array("i", [0])
        self.now = array("d", [0.0])
        self.changed_at, self.restructured_at = floats(), floats()
        """When it last changed, if only through an ancestor."""
        self.written_at = floats()
        """When it was last marked itself."""
        self.log_ids, self.log_times = ints(LOG_LENGTH), floats(LOG_LENGTH)
        self.log_count = array("i", [0])

        # Room for one call's input, output and working.
        self.given, self.found, self.changed, self.scratch = ints(), ints(), ints(), ints(2)
        self.numbers = array("d", [0.0]) * 16
        self.placement, self.travel = array("d", [0.0]) * 6, array("d", [0.0]) * 2

        self.followers: WeakSet[Table] = WeakSet()
        """Other tables with a row for each id."""

    def reserve(self, rows: int) -> None:
        """Grow, along with the followers."""
        super().reserve(rows)
        for follower in self.followers:
            follower.reserve(self.capacity)

    def give(self, ids: Collection[int]) -> int:
        """Put distinct ids in ``given`` for a kernel, and return their number."""
        pack_into(f"{len(ids)}i", self.given, 0, *ids)
        return len(ids)


store = with_slots(Store(), array)

resized: set[int] = set()
"""The ids with only a new box since the last flush, which changes nothing for descendants."""


class PerEntityTable(Table):
    """A table with a row for each of the store's."""

    def __init__(self, *, follows_store: bool = True) -> None:
        """One that does not follow the store is for other ids, and starts with no rows."""
        super().__init__(store.capacity * follows_store)
        if follows_store:
            store.followers.add(self)


@kernel
def mark(store: Store, i: int) -> None:
    """Have the next flush resolve an entity and everything below it."""
    if not store.marked[i]:
        store.marked[i] = 1
        store.marked_ids[store.marked_count[0]] = i
        store.marked_count[0] += 1


@kernel
def mark_restructured(store: Store, i: int) -> None:
    """Mark a change of what an entity inherits or hands down, or of its place in the order."""
    store.restructured[i] = 1
    mark(store, i)


_layer_numbers: dict[str | None, int] = {None: 0}
layer_names = [""]
"""By number, every name that has been given as a layer."""


def layer_number(name: str | None) -> int:
    """The number that stands for a layer's name in the store."""
    if name not in _layer_numbers:
        _layer_numbers[name] = len(layer_names)
        layer_names.append(name or "")
    return _layer_numbers[name]
