"""The solver's tables."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from bee_web.collision.parts import Parts
from bee_web.collision.tile_grids import tile_table
from bee_web.kernels import Floats, Ints, Table
from bee_web.store.columns import PerEntityTable

if TYPE_CHECKING:
    from collections.abc import Iterable

MOST_CONTACTS = 6
GROUND = MOST_CONTACTS
"""The place of the ground among an entity's contacts."""
CONTACTS_WIDTH = MOST_CONTACTS + 1
NO_PEER, PEER, UNBLOCKED_PEER = range(3)
"""Two entities that are both solid and blocked are peers. An unblocked peer is one whose tag
filter lets it pass through the body."""
STARTING, RIDING, DIGGING, MOVING = range(4)
"""Where the solver goes on with a body, after it has stopped for Python."""


class TagSets(Table):
    """Sets of tags as numbers. A set is a place in ``items``: its size, then its tags."""

    is_singleton = True

    def __init__(self) -> None:
        super().__init__(1)
        self.items = self.ints()
        self.numbers: dict[str, int] = {}
        """Of the tags that some ``blocked_by_solids`` has named. The others do not matter."""
        self._places: dict[frozenset[int], int] = {frozenset(): 0}
        self._end = 1

    def place_of(self, tags: Iterable[str]) -> int:
        """Where the set of these tags is; 0 if it is empty."""
        numbers = frozenset([self.numbers[tag] for tag in tags if tag in self.numbers])
        if numbers not in self._places:
            start = self._places[numbers] = self._end
            self._end += len(numbers) + 1
            self.reserve(self._end)
            self.items[start : self._end] = array("i", [len(numbers), *numbers])
        return self._places[numbers]


class Movers(PerEntityTable):
    """What the solver knows of each entity that is solid or blocked."""

    is_singleton = True

    def __init__(self) -> None:
        super().__init__()
        floats, ints, flags = self.floats, self.ints, self.flags

        # Its settings.
        self.solid, self.blocked, self.one_way = flags(), flags(), flags()
        self.supplies_boxes = flags()
        self.tags, self.blocking_tags = ints(), ints()
        self.tag_sets = TagSets()
        self.flatness, self.steepness = floats(), floats()
        """The cosine and the tangent of its ``max_slope``."""
        self.step_height, self.landing_tolerance, self.lookahead = floats(), floats(), floats()

        # Time is counted in runs of the solver.
        self.now = array("d", [1.0])
        self.enrolled_at, self.solved_at = floats(), floats()
        """An id that was enrolled after an entity was solved is not the one that it remembers."""

        # As a solid.
        self.last_edges = floats(4)
        """Its hit box, as the solver last saw it."""
        self.moved_at = floats()
        """The last run in which that box changed."""
        self.last_tilt, self.reshaped_at = floats(), floats()
        """How far down a step along its own x goes; and the last run in which that, or the size
        of the box, changed."""
        self.shift, self.travel = floats(2), floats(2)
        """How far it moved in that run: by any means, and by velocity alone."""
        self.trail = floats(4)
        """The box around the whole of its ``travel``."""
        self.is_waiting = flags()
        """Whether it is still to be solved in this run, and so counts as where it started."""

        # As a mover.
        self.position = floats(2)
        """Where in the world the solver last left it."""
        self.middle = floats(2)
        """Where the middle of its hit box was at that moment, in world pixels from there."""
        self.size, self.settling = floats(2), flags()
        """The size of that box, and for how many more frames it must hold to count as settled."""
        self.stride = floats(2)
        """The largest size since the last settled one. A shorter write is no teleport."""
        self.parent, self.origin = ints(), floats(2)
        """Its parent at that moment, and where in the world that was."""
        self.ride, self.ride_rank = ints(), floats()
        """The ground that it moves with, and that one's ``join_rank``."""
        self.grip, self.feet = floats(2), floats()
        """Where that ground and its own feet were, in world pixels from its parent's origin."""
        self.own_y = floats()
        """Its ``y`` at that moment."""
        self.grip_ancestor, self.grip_axes = ints(), floats(4)
        """The nearest ancestor that it shared with the ground, and that one's world axes."""
        self.ground_is_one_way = flags()
        self.drop_from, self.drop_line = ints(), floats()
        """The platform that it is dropping through, and how far below that its feet were."""
        self.crusher, self.squeeze = ints(), floats(2)
        """What is squeezing it, and in which direction."""
        self.walked_off = floats()
        """The dx of its last move, if that move took it off its ground."""
        self.slip = floats()
        """The share of a rigid body's last sideways move that a wall kept it from riding along."""
        self.last_vy = floats()
        """The ``vy`` with which its last move ended."""
        self.is_solved_twice = flags()
        """Whether it has ever been solved twice in a frame, each time among only some solids."""
        self.is_entombed = flags()
        """Whether it is still in the solids that it could not be dug out of."""
        self.contact_count = flags()
        self.contact, self.contact_normal = ints(CONTACTS_WIDTH), floats(2 * CONTACTS_WIDTH)

        # One run's lists.
        self.order = ints()
        self.by_place, self.by_heading = floats(), floats()
        self.by_height, self.by_depth = floats(), floats()
        """The keys that ``order`` is sorted by."""
        self.near, self.crushed = ints(), ints(2)
        """The solids near the body; and each entity whose squeeze began, with its crusher."""
        self.order_count, self.near_count, self.crushed_count = _int(), _int(), _int()


class Body(Table):
    """The entity that is being solved, among the solids near it. A row is one of ``parts``."""

    is_singleton = True

    def __init__(self) -> None:
        self.parts, self.movers, self.tiles = Parts(), Movers(), tile_table
        super().__init__(self.parts.capacity)
        self.ignored = self.flags()
        """Above 0 while the body passes through the part."""
        self.is_peer = self.flags()
        """Peers never push each other."""
        self.approach = self.floats(2)
        """The move that a waiting peer wants to make."""
        self.handled = self.flags()
        """Whether ``push_out`` has tried to leave the part."""

        self.id, self.own_count = _int(), _int()
        """The first ``own_count`` parts are its own."""
        self.named_count = _int()
        """By hand: how many platforms were named, which are in ``movers.near``. Else -1."""
        self.is_rerun = _int()
        """Whether this run follows the physics, and adds to the frame's first."""
        self.supplied_for, self.supplied_area = _int(), _floats(4)
        """The entity and area for which Python last called the ``solid_boxes`` methods."""
        self.edges, self.area = _floats(4), _floats(4)
        """Its box before solving, and the area whose solids have been gathered."""
        self.x, self.y = _floats(), _floats()
        """Where it has got to, from ``edges``."""
        self.start = _floats(2)
        """Where its own ``step`` began."""
        self.step, self.carry, self.written = _floats(2), _floats(2), _floats(2)
        """Its own move, that of its ground and its ancestors, and what was written to it."""
        self.legs, self.legs_made = _int(), _int()
        """A long ``step`` is made in equal legs, each among the solids that are near it."""
        self.ride_legs, self.legs_ridden = _int(), _int()
        """So is a long ``carry``: that many with its ancestors, and as many with its ground."""
        self.outset, self.shortfall = _floats(2), _floats(2)
        """Where the frame began; and how much of a long ``carry`` it was kept from making."""
        self.progress = _int()
        self.dug, self.probes = _floats(4), _int()
        """How far up, down, left and right of ``start`` a buried body has found no room, and in
        how many tries."""
        self.gave_up = _int()
        """Whether that search has just failed, which Python is to warn of."""
        self.carried = _floats(2)
        """How far its ground has moved it, which is less than it tried to at a wall."""
        self.shared = _floats(2)
        """The part of ``carry`` that comes from ancestors, if they move its ground as well."""
        self.lag = _floats(2)
        """The part of ``shared`` that other solids kept it from making."""
        self.inherited = _floats(2)
        """The part of ``written`` that was written to its ancestors."""
        self.undone = _floats(2)
        """The part of ``written`` that was taken back, to be swept with ``step``."""
        self.swing = _floats(2)
        """How far its middle has moved about its position, by a new scale, turn or size."""
        self.ridden, self.is_walking = _int(), _int()
        """The ground that carries it; and whether it should keep to the ground."""
        self.was_placed = _int()
        """Whether it is new, or was put further than its own size away."""
        self.near_slopes, self.is_top_down = _int(), _int()
        self.falling = _floats()
        """``vy``, counted towards the bottom of the world."""
        self.too_deep = _int()
        """Whether it was put too far into its ground for this frame to count as a landing."""
        self.hit, self.normal = _int(), _floats(2)
        """The part that the last cast met, or -1."""
        self.ground, self.ground_normal = _int(), _floats(2)
        """The part that it stands on, or -1."""

    def begin(self, named_count: int, *, is_rerun: bool = False) -> None:
        """Start a run, whether or not the last one was finished."""
        self.named_count[0], self.is_rerun[0] = named_count, is_rerun
        self.supplied_for[0] = self.movers.crushed_count[0] = 0
        self.progress[0] = STARTING

    def make_room(self) -> None:
        """The parts did not fit."""
        self.parts.allow(4 * self.parts.capacity)
        self.reserve(self.parts.capacity)


def _int() -> Ints:
    return array("i", [0])


def _floats(count: int = 1) -> Floats:
    return array("d", [0.0]) * count
