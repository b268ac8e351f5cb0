"""The Python side of the solver: it tells the kernels of entities, and calls games back."""

from __future__ import annotations

from array import array
from math import cos, radians, sqrt
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from bee_web.collision.shapes import supplies_boxes, supply_boxes, trail_of
from bee_web.errors import first_of, warn_once
from bee_web.geometry.rect import overlap
from bee_web.geometry.vector import Vec2
from bee_web.movement.riding import draw_with_grounds, start_dropping
from bee_web.movement.run import FINISHED, abandon_run, begin_run, continue_run
from bee_web.movement.solids import Solids, has_solid_moved, list_on_stage, write_wake
from bee_web.movement.step import solve_entity
from bee_web.movement.tables import CONTACTS_WIDTH, GROUND, Body
from bee_web.scene.entity import Entity
from bee_web.scene.mixins.bounds import hit_box
from bee_web.scene.mixins.motion import Contact
from bee_web.store.changes import IdSet
from bee_web.store.columns import store
from bee_web.store.motion import HeldSteps, hold_steps, release_steps, write_travel
from bee_web.store.resolve import flush

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.geometry.rect import Edges
    from bee_web.scene.stage import Stage

_STEEPEST = 89.0
"""Degrees. A wall is never ground."""
_SLOPE_SLACK = 1e-9
"""So that a slope of exactly ``max_slope`` is walkable, however it was rounded."""


class StandIn(Entity):
    """Gives the kernels a row for a platform that is no entity."""

    platform: Any = None

    def imitate(self, platform: Any) -> None:
        """Take on an object's box and its way of blocking."""
        left, top, right, bottom = _plain_box(platform)
        self.platform, self.position = platform, (left, top)
        self._set_size(right - left, bottom - top)
        self._one_way = bool(getattr(platform, "one_way", False))
        if hasattr(platform, "solid_boxes"):
            vars(self)["solid_boxes"] = platform.solid_boxes


class Solver:
    """The one solver of the interpreter."""

    def __init__(self) -> None:
        self._body = Body()
        self._movers = self._body.movers
        self._known: WeakValueDictionary[int, Entity] = WeakValueDictionary()
        self._held = HeldSteps()
        self._no_solids = Solids(0, IdSet())

    def resolve_stages(self, first: Stage, last: Stage) -> None:
        """Resolve the blocked entities of one or two stages against the solids of both."""
        flush()
        self._run(first, last, is_rerun=False)
        if self._movers.crushed_count[0]:
            self._report_crushes()

    def follow_bodies(self, first: Stage, last: Stage) -> None:
        """Have the solids that moved since ``resolve_stages`` carry and shove what is near them."""
        movers, stages = self._movers, dict.fromkeys((first, last))
        flush()
        if not any(has_solid_moved(store, movers, _solids_of(stage)) for stage in stages):
            return
        # Velocities have had their turn, but the overlap hooks are still to sweep them.
        for stage in stages:
            hold_steps(store, stage.busy, self._held)
        try:
            self._run(first, last, is_rerun=True)
        finally:
            for stage in stages:
                release_steps(store, stage.busy, self._held)
        self._report_crushes()

    def show_riders(self) -> None:
        """Draw what stands on a rigid body between two steps, as that body is."""
        draw_with_grounds(store, self._movers)

    def _run(self, first: Stage, last: Stage, *, is_rerun: bool) -> None:
        body, movers = self._body, self._movers
        movers.now[0] += 1.0
        own = self._catch_up(first)
        solids = own, own if last is first else self._catch_up(last)
        body.begin(-1, is_rerun=is_rerun)
        at = 0
        begin_run(store, movers, *solids)
        try:
            while (at := continue_run(store, body, *solids, at)) != FINISHED:
                self._help()
        except BaseException:
            abandon_run(movers)
            raise

    def _catch_up(self, stage: Stage) -> Solids:
        """Take in the entities that have come, gone or changed their settings."""
        solids = _solids_of(stage)
        changed = stage.solids
        if changed is None:
            members = stage.members.values()
            changed = {each: None for each in members if each._solid or each._blocked_by_solids}
        stage.solids = {}
        for entity in changed:
            self._enrol(entity)
            list_on_stage(store, self._movers, solids, entity._store_id)
        return solids

    def _enrol(self, entity: Entity) -> None:
        """Copy an entity's settings for the kernels."""
        i, movers = entity._store_id, self._movers
        if self._known.get(i) is not entity:
            self._known[i] = entity
            movers.enrolled_at[i], movers.solved_at[i], movers.moved_at[i] = movers.now[0], 0.0, 0.0
            movers.reshaped_at[i] = movers.walked_off[i] = 0.0
            movers.is_solved_twice[i] = 0
            movers.ride[i] = movers.drop_from[i] = movers.crusher[i] = 0
        sets = movers.tag_sets
        if entity._blocking_tags and (new := entity._blocking_tags - sets.numbers.keys()):
            sets.numbers.update({tag: at for at, tag in enumerate(new, len(sets.numbers))})
            for other, known in list(self._known.items()):
                movers.tags[other] = sets.place_of(known._tags_as_solid())
        movers.solid[i], movers.blocked[i] = entity._solid, entity._blocked_by_solids
        movers.one_way[i], movers.supplies_boxes[i] = bool(entity.one_way), supplies_boxes(entity)
        movers.tags[i] = sets.place_of(entity._tags_as_solid()) if sets.numbers else 0
        movers.blocking_tags[i] = sets.place_of(entity._blocking_tags) if sets.numbers else 0
        flatness = cos(radians(min(entity._slope_limit, _STEEPEST))) - _SLOPE_SLACK
        movers.flatness[i], movers.steepness[i] = flatness, sqrt(1 - flatness * flatness) / flatness
        movers.step_height[i], movers.lookahead[i] = entity._step_limit, entity._velocity_lookahead
        movers.landing_tolerance[i] = entity._landing_tolerance

    def _help(self) -> None:
        """Give the kernels what they stopped for: more room, or the boxes of a game's class."""
        body, movers = self._body, self._movers
        if body.gave_up[0]:
            body.gave_up[0] = 0
            warn_once(
                f"{self._known[body.id[0]]!r} is buried in solids, with no room found straight "
                "above, below or beside it. It stays there until you move it."
            )
            return
        if body.parts.overflowed[0]:
            body.make_room()
            return
        mover, area = body.id[0], body.area[:]
        for i in movers.near[: movers.near_count[0]]:
            if movers.supplies_boxes[i]:
                write_wake(store, body, i)
                dx, dy = store.travel
                supply_boxes(self._known[i], trail_of(area, -dx, -dy))
        body.supplied_for[0], body.supplied_area[:] = mover, area

    def _report_crushes(self) -> None:
        ids = self._movers.crushed[: 2 * self._movers.crushed_count[0]]
        pairs = sorted(
            zip(ids[::2], ids[1::2], strict=True), key=lambda pair: store.join_rank[pair[0]]
        )
        failure: Exception | None = None
        for entity, crusher in [(self._known[i], self._solid(i, other)) for i, other in pairs]:
            try:
                if not entity._ended:
                    entity.on_crush(crusher)
            except Exception as error:  # A squeeze is found only once, so the rest must hear now.
                failure = first_of(failure, error)
        if failure is not None:
            raise failure

    def resolve_against(self, entity: Entity, platforms: Sequence[Any]) -> bool:
        """Resolve an entity against platforms that were named by hand."""
        body, movers, i = self._body, self._movers, entity._store_id
        remembered = entity._named_platforms or {}
        named = self._as_entities(entity, platforms, remembered)
        flush()
        # This counts as a new run, so that solids do not shove with the last run's moves again.
        movers.now[0] += 1.0
        self._enrol(entity)
        for other, platform in named.items():
            if self._known.get(other) is not platform or hasattr(platform, "solid_boxes"):
                self._enrol(platform)
            movers.one_way[other] = bool(platform.one_way)
        body.begin(len(named))
        movers.near[: len(named)] = array("i", named)
        while not solve_entity(store, body, self._no_solids, self._no_solids, i):
            self._help()
        entity._keep_busy()
        first, named = CONTACTS_WIDTH * i, remembered | named
        touched = (
            *movers.contact[first : first + CONTACTS_WIDTH],
            movers.ride[i],
            movers.drop_from[i],
        )
        entity._named_platforms = {other: named[other] for other in touched if other in named}
        landed = body.ground[0] >= 0
        self._report_crushes()
        return landed

    def _as_entities(
        self, entity: Entity, platforms: Sequence[Any], remembered: dict[int, Any]
    ) -> dict[int, Entity]:
        """The platforms by id. Plain objects get stand-ins, if they are near enough to matter."""
        named: dict[int, Entity] = {}
        stand_ins = {
            id(each.platform): each for each in remembered.values() if isinstance(each, StandIn)
        }
        area: Edges | None = None
        for platform in platforms:
            if isinstance(platform, Entity):
                if not platform._ended:
                    named[platform._store_id] = platform
            elif platform is not None:
                area = area or _surroundings(entity)
                if id(platform) in stand_ins or overlap(_plain_box(platform), area):
                    stand_in = stand_ins.get(id(platform)) or StandIn()
                    stand_in.imitate(platform)
                    named[stand_in._store_id] = stand_in
        return named

    def ground_of(self, entity: Entity) -> Contact | None:
        """What a resolved entity stands on."""
        return self._contact(entity._store_id, GROUND)

    def contacts_of(self, entity: Entity) -> list[Contact]:
        """A resolved entity's ground, and then what else it touched."""
        i = entity._store_id
        places = (GROUND, *range(self._movers.contact_count[i]))
        return [contact for place in places if (contact := self._contact(i, place))]

    def _contact(self, i: int, place: int) -> Contact | None:
        at, normals = CONTACTS_WIDTH * i + place, self._movers.contact_normal
        solid = self._solid(i, self._movers.contact[at])
        if solid is None:
            return None
        return Contact(solid, Vec2(normals[2 * at] + 0.0, normals[2 * at + 1] + 0.0))

    def _solid(self, mover: int, i: int) -> Any:
        """The solid that a mover remembers by an id, unless the id has gone to another."""
        if self._movers.enrolled_at[i] > self._movers.solved_at[mover]:
            return None
        solid = self._known.get(i)
        return solid.platform if isinstance(solid, StandIn) else solid

    def drop_through(self, entity: Entity) -> bool:
        """Let an entity fall through its ground, if that is one-way."""
        return bool(start_dropping(store, self._movers, entity._store_id))


def _solids_of(stage: Stage) -> Solids:
    return stage.feature(Solids, stage.number, stage.busy)


def _plain_box(platform: Any) -> Edges:
    if not hasattr(platform, "width"):
        hint = " Unpack it with a star: (*platforms)." if hasattr(platform, "__iter__") else ""
        raise TypeError(f"A platform needs a position and a size, not {platform!r:.60}.{hint}")
    x, y = Entity.world_x_of(platform), Entity.world_y_of(platform)
    return x, y, x + platform.width, y + platform.height


def _surroundings(entity: Entity) -> Edges:
    """Room for an entity's own move, and for being carried or pushed by twice its size."""
    left, top, right, bottom = hit_box(entity)
    write_travel(store, entity._store_id)
    reach = 2 * (right - left + bottom - top + sum(map(abs, store.travel))) + entity._step_limit
    return left - reach, top - reach, right + reach, bottom + reach
