"""What one stage has in one pass, and the part of that which is in view, in draw order."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from operator import attrgetter
from typing import TYPE_CHECKING

from bee_web.geometry.grid import Grid
from bee_web.render.pins import Pins

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bee_web.geometry.grid import Cell, Level, Span
    from bee_web.geometry.rect import Edges
    from bee_web.scene.entity import Entity

_SMALLEST_CELL = 128.0
_MOST_MENDS = 64
"""After this many changes between two draws, one sort is cheaper than mending the order."""

_tree_key = attrgetter("key")
_head_y = attrgetter("head.y")


class Placement:
    """Where a visible entity stands in the passes."""

    __slots__ = (
        "alpha",
        "cell",
        "clip",
        "custom",
        "entity",
        "head",
        "key",
        "layer",
        "pass_list",
        "pin",
        "slot",
        "y",
    )

    key: tuple[float, ...]
    """The draw order in a stable pass, starting with the head's ``z_order``."""
    head: Placement
    """The root, or the child with a layer of its own, that it is drawn with."""
    layer: str
    """The name that its children inherit."""
    alpha: float
    clip: int
    custom: bool
    """Whether it has a ``draw`` hook."""
    pin: Entity | None
    """For a screen-pass child of a world parent, that parent."""

    def __init__(self, entity: Entity) -> None:
        self.entity = entity
        self.slot = 0
        self.y = 0.0
        self.cell: Cell[Placement] | None = None
        self.pass_list: PassList | None = None


class Order:
    """Placements in draw order, with their slots in the form that the bridge reads."""

    __slots__ = ("_customs", "placements", "slots")

    def __init__(self, placements: list[Placement]) -> None:
        self.placements = placements
        self.slots = array("i", [placement.slot for placement in placements])
        self._customs: list[int] | None = None

    def customs(self) -> list[int]:
        """The places at which a ``draw`` hook ends a run of records."""
        if self._customs is None:
            self._customs = [at for at, each in enumerate(self.placements) if each.custom]
        return self._customs

    def mend(self, placement: Placement, *, present: bool) -> None:
        """Insert or remove one placement of a stable order."""
        at = bisect_left(self.placements, placement.key, key=_tree_key)
        if present:
            self.placements.insert(at, placement)
            self.slots.insert(at, placement.slot)
        else:
            # Two can share a key for a moment, while a reordered subtree is being replaced.
            at = self.placements.index(placement, at)
            del self.placements[at], self.slots[at]
        if self._customs or placement.custom:
            self._customs = None


def in_tree_order(placements: Iterable[Placement]) -> list[Placement]:
    """By ``z_order``, then collection order, with children beside their parent."""
    return sorted(placements, key=_tree_key)


def in_y_order(in_tree: list[Placement]) -> list[Placement]:
    """Sorts are stable, so ties and the children of one head keep their tree order."""
    by_y = sorted(in_tree, key=_head_y)
    if in_tree and in_tree[0].key[0] != in_tree[-1].key[0]:
        by_y.sort(key=lambda placement: placement.key[0])
    return by_y


class PassList:
    """A grid of drawables. Only cells that enter or leave the view cost anything."""

    def __init__(self, name: str, *, by_y: bool, on_screen: bool) -> None:
        self.name = name
        self.by_y = by_y
        self.on_screen = on_screen
        self.heads: dict[Placement, None] = {}
        self.pins = Pins()
        self.pinned: dict[Placement, None] = {}
        """The pinned placements that were on the screen at the last draw, or are new since."""
        self.in_view: dict[Placement, None] = {}
        self.grid: Grid[Placement] = Grid(_SMALLEST_CELL)
        self.y_order: Order | None = None
        self._tree_order: Order | None = None
        self._mends = 0
        self._spans: dict[Level[Placement], Span] = {}

    def put(self, placement: Placement, cell: Cell[Placement] | None) -> None:
        """Move a drawable to a cell. With no cell it is always in view."""
        old = placement.cell
        if cell is not old:
            if cell is not None:
                cell.items[placement] = None
            if old is not None:
                old.remove(placement)
            placement.cell = cell
        self._show(placement, cell is None or _inside(cell, self._spans.get(cell.level)))

    def withdraw(self, placement: Placement) -> None:
        """Forget a placement. This must come before any change to its key."""
        self.heads.pop(placement, None)
        if placement.pin is not None:
            self.pinned.pop(placement, None)
            self.pins.discard(placement)
        if placement.cell is not None:
            placement.cell.remove(placement)
            placement.cell = None
        self._show(placement, False)

    def look_at(self, view: Edges) -> None:
        """Follow the view."""
        for level in self.grid.levels.values():
            old, new = self._spans.get(level), level.span(view)
            if new != old:
                self._spans[level] = new
                for span, other, shown in ((old, new, False), (new, old, True)):
                    for cell in level.within(span) if span else ():
                        if not _inside(cell, other):
                            for placement in cell.items:
                                self._show(placement, shown)

    def show_pinned(self, shown: dict[Placement, None]) -> None:
        """These are now the pinned placements on the screen."""
        for placement in self.pinned:
            if placement not in shown:
                self._show(placement, False)
        for placement in shown:
            if placement.custom or placement.entity._look:
                self._show(placement, True)
        self.pinned = shown

    def order(self) -> Order:
        """What is in view, in draw order."""
        self._mends = 0
        if self._tree_order is None:
            self._tree_order = Order(in_tree_order(self.in_view))
            # The next sort then starts from nearly sorted input.
            self.in_view = dict.fromkeys(self._tree_order.placements)
        if not self.by_y:
            return self._tree_order
        if self.y_order is None:
            self.y_order = Order(in_y_order(self._tree_order.placements))
        return self.y_order

    def _show(self, placement: Placement, shown: bool) -> None:
        if shown is (placement in self.in_view):
            return
        if shown:
            self.in_view[placement] = None
        else:
            del self.in_view[placement]
        self.y_order = None
        if self._tree_order is not None:
            self._mends += 1
            if self._mends > _MOST_MENDS + len(self.in_view) // 16:
                self._tree_order = None
            else:
                self._tree_order.mend(placement, present=shown)


def _inside(cell: Cell[Placement], span: Span | None) -> bool:
    column, row = cell.key
    return span is not None and span[0] <= column <= span[2] and span[1] <= row <= span[3]
