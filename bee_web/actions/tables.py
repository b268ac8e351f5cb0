"""The numbers of all running actions. In each table, row 0 stands for none.

A running action is a tree of *nodes*, one for each part. Its leaves are *steps*, and a step has a
*track* for each value that it changes. An entity's actions share a *performer*, which is on the
*timeline* of the entity's clock. Rows are used again, so nothing visible may depend on them.
"""

from __future__ import annotations

import gc
import sys
from array import array
from typing import ClassVar

from bee_web.kernels import Ints, Table, kernel

WAIT, CHANGE, SEQUENCE, SPAWN, LOOP, ONCE_A_FRAME = range(6)
"""The kinds of node. The first two are steps."""
AT_BEGINNING, AT_END = 1, 2
"""The bits of ``calls``."""
TO, TURN_TO, TO_ANYTHING, ADD, MULTIPLY = range(5)
"""The modes of a track. The first three are "To" tracks, and the others "By" tracks."""
OWN_EASING = -1


class Pool(Table):
    """A table whose rows are taken, and retired by the finalizer of whatever took them."""

    is_singleton = True
    is_collecting: ClassVar[bool] = False
    """Whether the garbage collector is at work. A ``finally`` that it runs may use retired rows."""

    def __init__(self) -> None:
        super().__init__(1)
        self.free_rows: list[int] = []
        self.retired: list[int] = []

    def take_free_row(self, free_rows: list[int]) -> int:
        """Use the retired rows before growing."""
        if not free_rows and not Pool.is_collecting:
            retired, self.retired = self.retired, []
            free_rows += retired
        return free_rows.pop() if free_rows else super().take_free_row(free_rows)

    def reserve(self, rows: int) -> None:
        """Grow in few and large steps, as each makes the JIT start again."""
        super().reserve(max(rows, 2 * self.capacity, 128))


def _note_collection(phase: str, _: object) -> None:
    Pool.is_collecting = phase == "start"
    # A page drops the engine's modules after each run of a game. This hook would keep them alive.
    if getattr(sys.modules.get(__name__), "Pool", None) is not Pool:
        gc.callbacks.remove(_note_collection)


gc.callbacks.append(_note_collection)


class Nodes(Pool):
    """The parts of running actions. Times are the timeline's, except for ``at``."""

    def __init__(self) -> None:
        super().__init__()
        floats, ints = self.floats, self.ints
        self.kind, self.performer = self.flags(), ints()
        self.root, self.parent, self.first_part, self.next_part = ints(), ints(), ints(), ints()
        self.calls = self.flags()
        """When it needs Python."""
        self.at = floats()
        """The action's own time, while Python is called."""
        self.start = floats()
        self.length = floats()
        """A step's seconds, or the number of parts or passes in a group."""

        # Groups.
        self.left = floats()
        """The parts or passes that have yet to end."""
        self.unbegun = ints()
        """The next part of a ``Spawn`` that is beginning."""

        # Steps.
        self.rate = floats()
        """One over the seconds."""
        self.ease, self.first_track = ints(), ints()
        self.previous, self.next = ints(), ints()
        """These chain a performer's steps that are changing values."""

        # The queues.
        self.due, self.turn = floats(), floats()
        """When it ends, and a number that breaks ties."""
        self.turn_count = array("d", [0.0])
        self.child, self.sibling, self.back = ints(), ints(), ints()


class Tracks(Pool):
    """The values that steps change."""

    def __init__(self) -> None:
        super().__init__()
        floats, ints, flags = self.floats, self.ints, self.flags
        self.next, self.mode = ints(), flags()
        self.attribute = ints()
        """A channel of the store, or a higher number for another name."""
        self.in_store = flags()
        """Whether kernels read and write the value. If not, a ``Track`` does."""
        self.given = floats()
        """The action's goal, distance or factor."""
        self.live = flags()
        self.way, self.is_behind = floats(), flags()
        """How far along a ``Track`` is to show the value, and whether it has yet to."""
        self.base = floats()
        """Where a "To" track starts; what a "By" track would find if it had done nothing."""
        self.distance, self.goal = floats(), floats()
        """The path of a "To" track, which "By" tracks may shift."""
        self.next_holder = ints()
        self.done = floats()
        """What a "By" track has added so far, or its factor so far less one."""
        self.written = floats()
        """The value that a "By" track left, against which it sees what else changed it."""


class Performers(Pool):
    """What one entity's actions share."""

    def __init__(self) -> None:
        super().__init__()
        ints = self.ints
        self.entity, self.timeline = ints(), ints()
        self.previous, self.next = ints(), ints()
        self.offset = self.floats()
        """The timeline's time less the actions' own, which stays true through a change of clock."""
        self.first_step = ints()
        self.first_holder = ints()
        """Its live "To" tracks, of which an attribute has at most one."""
        self.changing, self.interpreted = ints(), ints()
        """The number of its live tracks and ``on_progress`` calls, and of its ``Track`` objects."""
        self.caught_up = self.floats()
        """The moment to which its values were last brought, for a step that ended then."""


class Timelines(Pool):
    """What one clock's actions share."""

    def __init__(self) -> None:
        super().__init__()
        self.now = self.floats()
        self.moment = self.floats()
        """The exact time of the step that is ending."""
        self.first_performer = self.ints()
        self.queue, self.deferred = self.ints(), self.ints()
        """Its steps that wait for their end, and those that must not end before the next frame."""


class Actions(Table):
    """The tables together, for kernels."""

    is_singleton = True

    def __init__(self) -> None:
        super().__init__()
        self.nodes, self.tracks = Nodes(), Tracks()
        self.performers, self.timelines = Performers(), Timelines()


actions = Actions()
nodes, tracks = actions.nodes, actions.tracks
performers, timelines = actions.performers, actions.timelines


@kernel
def chain_row(first: Ints, previous: Ints, following: Ints, owner: int, row: int) -> None:
    """Add a row to the end of an owner's chain. Before the first row comes the last."""
    head, following[row] = first[owner], 0
    if head:
        tail = previous[row] = previous[head]
        following[tail] = previous[head] = row
    else:
        first[owner] = previous[row] = row


@kernel
def unchain_row(first: Ints, previous: Ints, following: Ints, owner: int, row: int) -> None:
    head, before, after = first[owner], previous[row], following[row]
    if row == head:
        first[owner] = after
    else:
        following[before] = after
    previous[after if after else head] = before
    previous[row] = 0
