"""Runs a search over a layer: with the game's costs, and in a region that grows as it must."""

from __future__ import annotations

import gc
from collections.abc import Callable, Mapping
from math import inf
from struct import iter_unpack
from typing import TYPE_CHECKING, Any

from bee_web.errors import non_negative, unknown
from bee_web.tilemap.cells import ID_MASK, enclosing, grown, holds
from bee_web.tilemap.navigation.region import EMPTY
from bee_web.tilemap.navigation.search import (
    BY_HEAP,
    BY_QUEUES,
    BY_STACKS,
    FOUND,
    NO_WAY,
    OUTGROWN,
    RUN,
    SEALED,
    Search,
)
from bee_web.tilemap.navigation.settling import settle_cell, trace_path

if TYPE_CHECKING:
    from bee_web.tilemap.cells import Area, Cell
    from bee_web.tilemap.navigation.navigator import Navigator

Cost = Mapping[Any, float | None] | Callable[[int, int], float | None] | None


class Routes:
    """The cheapest ways to ``goal``, worked out only as far as they are asked for."""

    def __init__(self, navigator: Navigator, goal: Cell, diagonal: bool, cost: Cost) -> None:
        self.navigator = navigator
        self.goal = goal
        self.search: Search | None = None
        self._diagonal = bool(diagonal)
        self._function = cost if callable(cost) else None
        self._by_tile = {} if cost is None or callable(cost) else self._checked(cost)
        self._aim: Cell | None = None
        self._version = -1

    def forget(self) -> None:
        """Start again at the next question."""
        self._version = -1

    def path_from(self, start: Cell) -> list[Cell] | None:
        """One path, by A*."""
        navigator, self._aim = self.navigator, start
        if self.blocks(start) or self.blocks(self.goal):
            return None
        if self._function is None:
            self.search = navigator.spare_search
        search = self.settle(start)
        if self._function is None:
            navigator.spare_search = self.search
        if search is None:
            return None
        count = trace_path(search, search.region.index(start))
        # Thousands of new tuples would set off collections that take longer than the search.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return list(iter_unpack("ii", search.frontier[: 2 * count]))
        finally:
            if was_collecting:
                gc.enable()

    def blocks(self, cell: Cell) -> bool:
        """Whether a cell is off the map or cannot be entered."""
        navigator = self.navigator
        if not holds(navigator.layer._area(), cell):
            return True
        region = navigator.covering((*cell, 1, 1))
        if self._costs()[region.kind[region.index(cell)]] == inf:
            return True
        return self._function is not None and self._price(cell) == inf

    def ready(self, area: Area) -> Search:
        """The search, true to the layer as it is now, in a region with the goal and ``area``."""
        navigator, search = self.navigator, self.search
        region = navigator.covering(enclosing([area, (*self.goal, 1, 1)]))
        if search is None or search.region is not region:
            search = self.search = Search(region, priced=self._function is not None)
        elif self._version == navigator.version:
            return search
        self._version = navigator.version
        costs = self._costs()
        search.costs.write(costs)
        search.begin(
            navigator.lattice, region.index(self.goal), self._method(), diagonal=self._diagonal
        )
        # Nothing says how little a function may charge further on, so it gets no estimate.
        if self._aim is not None and self._function is None:
            far, near = navigator.lattice.least_steps(self._diagonal)
            search.aim(region.index(self._aim), far * min(costs), near * min(costs))
        return search

    def settle(self, cell: Cell) -> Search | None:
        """The search, once it knows the way from a cell of the map; None if there is none."""
        area = (*cell, 1, 1)
        while True:
            search = self.ready(area)
            region, target = search.region, search.region.index(cell)
            while (outcome := settle_cell(search, target)) not in (FOUND, NO_WAY, OUTGROWN):
                search.price[outcome] = self._price(region.cell(outcome))
                search.priced_in[outcome] = search.state[RUN]
            if outcome != OUTGROWN:
                return search if outcome == FOUND else None
            # A function may make it worth going far round, but not on a map with no end.
            may_seal = self._function is None or self.navigator.layer._level.infinite
            if may_seal and self.navigator.holds_every_tile():
                self.forget()
                self.ready(area).state[SEALED] = 1
            else:
                area = grown(region.area, max(region.area[2:]) // 4)

    def _method(self) -> int:
        if self._function is not None or self._by_tile:
            return BY_HEAP
        if self._aim is None:
            return BY_QUEUES
        return BY_HEAP if self._diagonal or self.navigator.lattice.staggered else BY_STACKS

    def _price(self, cell: Cell) -> float:
        assert self._function
        return _as_cost(self._function(*cell), f"The cost of the cell {cell}")

    def _costs(self) -> list[float]:
        """By kind."""
        navigator, by_tile = self.navigator, self._by_tile
        costs = navigator.plain_costs
        if by_tile:
            costs, tilesets = costs.copy(), navigator.layer._level.tilesets
            costs[EMPTY] = by_tile.get(None, 1.0)
            for gid, kind in navigator.kinds.items():
                if gid and costs[kind] < inf:
                    of_class = by_tile.get(tilesets.tile(gid).class_name, 1.0)
                    costs[kind] = by_tile.get((gid & ID_MASK) - tilesets.shift, of_class)
        return costs

    def _checked(self, cost: Mapping[Any, float | None]) -> dict[Any, float]:
        if not isinstance(cost, Mapping):
            raise TypeError(
                f"cost takes a dict by tile, or a function of column and row, not {cost!r}."
            )
        for key in cost:
            if isinstance(key, str):
                tilesets = self.navigator.layer._level.tilesets
                known = {tile.class_name for each in tilesets for tile in each.described.values()}
                if key not in known:
                    raise ValueError(unknown("class of tile", key, sorted(known - {""})))
            elif not isinstance(key, int | None):
                raise TypeError(f"cost's keys are tile numbers, classes or None, not {key!r}.")
        return {key: _as_cost(value, f"The cost of {key!r}") for key, value in cost.items()}


def _as_cost(value: float | None, name: str) -> float:
    if value is False:  # As the number 0, it would make a wall the cheapest way.
        raise TypeError(f"{name} must be a number, or None to block it, not False.")
    return inf if value is None or value == inf else non_negative(value, name)
