"""A flow field: the way to one goal from everywhere."""

from __future__ import annotations

import sys
from array import array
from math import inf
from typing import TYPE_CHECKING, Any

from bee_web.errors import non_negative
from bee_web.geometry import Vec2, matrix
from bee_web.scene.entity import Entity
from bee_web.store.columns import store
from bee_web.store.pose import world_of
from bee_web.store.resolve import flush
from bee_web.tilemap.cells import as_cell, holds
from bee_web.tilemap.navigation.routes import Routes
from bee_web.tilemap.navigation.steering import (
    FARTHEST,
    Chasers,
    aim_chasers,
    chaser_middle,
    locate_chasers,
    measure_entities,
    push_chasers,
    span_chasers,
    wake_chasers,
)

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from bee_web.scene.entity import E
    from bee_web.swarms import Swarm
    from bee_web.tilemap.cells import Cell
    from bee_web.tilemap.navigation.navigator import Navigator
    from bee_web.tilemap.navigation.routes import Cost

__all__ = ["FlowField"]


class FlowField:
    """The way to one goal from every cell, from ``layer.flow_to``. It follows edits to the map."""

    def __init__(
        self, navigator: Navigator, goal: Cell | Entity, diagonal: bool, cost: Cost
    ) -> None:
        self._layer = navigator.layer
        self._routes = Routes(navigator, (0, 0), diagonal, cost)
        self._chasers = Chasers()
        self.goal = goal

    @property
    def goal(self) -> Cell | Entity:
        """A cell, or an entity, which is followed as it moves."""
        return self._goal

    @goal.setter
    def goal(self, value: Cell | Entity) -> None:
        self._goal = value if isinstance(value, Entity) else as_cell(value)

    def refresh(self) -> None:
        """Ask a ``cost`` function again. Call it when its answers have changed."""
        self._routes.forget()

    def distance(self, cell: Cell) -> float | None:
        """The cost of the cheapest path from a cell; None if it has none."""
        return self._way_from(as_cell(cell))[1]

    def next_cell(self, cell: Cell) -> Cell | None:
        """The next cell of that path; None at the goal, or if there is no path."""
        following, distance = self._way_from(as_cell(cell))
        return None if distance is None else following

    def path_from(self, cell: Cell) -> list[Cell] | None:
        """The cells that a chaser will cross, both ends included; None if it has no path."""
        path = [as_cell(cell)]
        if self.distance(cell) is None:
            return None
        while (following := self.next_cell(path[-1])) is not None:
            path.append(following)
        return path

    def direction_at(self, x: float, y: float) -> Vec2:
        """The way to go from a world point, as a unit vector; zero if there is none."""
        cell = self._layer.cell_at(x, y)
        following, distance = self._way_from(cell)
        if following is None and distance is None:
            return Vec2()
        target = self._layer.cell_center(*following) if following else self._goal_point()
        return (target - (x, y)).normalized()

    def steer(self, chasers: E | Iterable[E], speed: float | Callable[[E], float]) -> None:
        """Set the velocity of one entity, or of many at once, to ``speed`` px/s down the field.

        Call it on each frame. A chaser with no path stops, and so does one that has arrived.
        ``speed`` can be a function that gives each chaser its own. A swarm's members are steered
        one by one, at the swarm's speed.
        """
        entities: list[Any] = [chasers] if isinstance(chasers, Entity) else list(chasers)
        kinds = set(map(type, entities))
        if not all(issubclass(kind, Entity) for kind in kinds):
            wrong = next(each for each in entities if not isinstance(each, Entity))
            raise TypeError(f"steer takes entities, not {wrong!r}.")
        # Importing it here would make every game with chasers download swarms.
        swarms = sys.modules.get("bee_web.swarms.swarm")
        if swarms and any(issubclass(kind, swarms.Swarm) for kind in kinds):
            for swarm in (each for each in entities if isinstance(each, swarms.Swarm)):
                self._steer_members(swarm, _speeds([swarm], speed))
            entities = [each for each in entities if not isinstance(each, swarms.Swarm)]
        self._steer_entities(entities, _speeds(entities, speed))

    def _steer_members(self, swarm: Swarm, speed: array[float]) -> None:
        from bee_web.tilemap.navigation.swarm_steering import measure_members, push_members

        table, count = self._chasers, swarm.count
        table.reserve(count)
        table.speed[:count] = speed * count
        flush()
        measure_members(store, table, swarm._members.ready(), swarm._store_id)
        self._aim(count)
        push_members(store, table, swarm._members.ready(), swarm._store_id)

    def _steer_entities(self, entities: list[Entity], speeds: array[float]) -> None:
        table, count, stages = self._chasers, len(entities), {each._stage for each in entities}
        table.reserve(count)
        table.ids[:count] = array("i", [each._store_id for each in entities])
        table.speed[:count] = speeds
        flush()
        measure_entities(store, table, count)
        self._aim(count)
        if push_chasers(store, table, count):
            for at, each in enumerate(entities):
                if each._driver is not None:
                    each.velocity = (table.velocity[2 * at], table.velocity[2 * at + 1])
        if len(stages) == 1 and (stage := stages.pop()) is not None:
            wake_chasers(store, table, count, stage.busy)
        else:
            for each in entities:
                each._keep_busy()

    def _aim(self, count: int) -> None:
        """Work out the chasers' world velocities from their middles."""
        table, layer, routes = self._chasers, self._layer, self._routes
        table.velocity[: 2 * count] = array("d", [0.0]) * (2 * count)
        if not (self._follow_goal() and self._measure_space()):
            return
        if routes.navigator.lattice.staggered:
            for at in range(count):
                for axis, index in enumerate(layer.cell_at(*table.middle[2 * at : 2 * at + 2])):
                    table.cells[2 * at + axis] = min(max(index, -FARTHEST), FARTHEST)
        else:
            locate_chasers(table, count)
        if not span_chasers(table, count, *layer._area()):
            return
        left, top, right, bottom = table.span
        area, at = (left, top, right + 1 - left, bottom + 1 - top), 0
        while (at := aim_chasers(table, routes.ready(area), at, count)) < count:
            routes.settle((table.cells[2 * at], table.cells[2 * at + 1]))

    def _measure_space(self) -> bool:
        """Tell the kernels where cells lie. They lie nowhere if the layer's scale is 0."""
        grid, lattice = self._layer._level.grid, self._routes.navigator.lattice
        origin = Vec2(*grid.corner(0, 0))
        across, down = (-origin + grid.corner(2, 0)) / 2, (-origin + grid.corner(0, 2)) / 2
        centre = origin + Vec2(grid.tile_width, grid.tile_height) / 2
        in_layer = (across.x, across.y, down.x, down.y, centre.x, centre.y)
        to_world = matrix.multiply(world_of(self._layer), in_layer)
        if (to_cells := matrix.invert(to_world)) is None:
            return False
        shift = lattice.shifted - 0.5 if lattice.staggered else 0.0
        stagger = (0.0, shift) if lattice.by_column else (shift, 0.0)
        self._chasers.space[:] = array("d", (*to_cells, *to_world, *self._goal_point(), *stagger))
        return True

    def _goal_point(self) -> Vec2:
        if isinstance(self._goal, Entity):
            flush()
            i = self._goal._store_id
            return Vec2(chaser_middle(store, i, 0), chaser_middle(store, i, 1))
        return self._layer.cell_center(*self._goal)

    def _follow_goal(self) -> bool:
        """Returns whether the goal can be reached from anywhere."""
        goal, routes = self._goal, self._routes
        cell = self._layer.cell_at(*self._goal_point()) if isinstance(goal, Entity) else goal
        if cell != routes.goal:
            routes.goal = cell
            routes.forget()
        if isinstance(goal, Entity):
            return not goal.destroyed and holds(self._layer._area(), cell)
        return not routes.blocks(cell)

    def _way_from(self, cell: Cell) -> tuple[Cell | None, float | None]:
        """The next cell and the distance. A wall has no distance, but may have a way out."""
        on_map = holds(self._layer._area(), cell)
        search = self._routes.settle(cell) if on_map and self._follow_goal() else None
        if search is None:
            return None, None
        at = search.region.index(cell)
        following, distance = search.toward[at], search.distance[at]
        return (
            None if following == at else search.region.cell(following),
            None if distance == inf else distance,
        )


def _speeds(entities: list[Any], speed: float | Callable[[Any], float]) -> array[float]:
    if callable(speed):
        return array("d", [non_negative(speed(each), "speed") for each in entities])
    return array("d", [non_negative(speed, "speed")]) * len(entities)
