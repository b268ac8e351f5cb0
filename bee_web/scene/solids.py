"""Runs the solver for everything that is ``blocked_by_solids``."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import ref

from bee_web.scene.entity import Entity
from bee_web.scene.solver import fast_moves, longest, ridden_by, solve

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.geometry.rect import Edges
    from bee_web.scene.box_index import Entry
    from bee_web.scene.stage import Stage


_SURROUNDINGS = 24.0
"""Pixels around an entity within which solids are remembered, while none of them changes."""


def resolve_solids(stages: Sequence[Stage]) -> None:
    """Resolve each blocked entity against the solids of all the stages."""
    if not any(stage.blocked for stage in stages):
        return
    indexes = [stage.solids for stage in stages if stage.solids]

    def search(area: Edges) -> list[Entry]:
        return [entry for index in indexes for entry in index.entries(area)]

    def recall(area: Edges) -> list[Entry]:
        left, top, right, bottom = area
        _, (west, north, east, south), entries = footing.surroundings
        if not unchanged:
            # Solids that change in every frame would make a wider search a waste.
            footing.surroundings = (state, area, search(area))
            return footing.surroundings[2]
        if left < west or top < north or right > east or bottom > south:
            pad = _SURROUNDINGS
            wider = (left - pad, top - pad, right + pad, bottom + pad)
            entries = search(wider)
            footing.surroundings = (state, wider, entries)
        return [e for e in entries if e[0] < right and e[2] > left and e[1] < bottom and e[3] > top]

    moves = fast_moves(solid for stage in stages for solid in stage.solids.among(stage.movers))
    reach = longest(moves)
    blocked = [entity for stage in stages for entity in stage.blocked if entity._ticking]
    # A solid that is itself resolved moves during the loop, so nothing can be remembered then.
    piled = any(map(_holds_solid, blocked))
    state = [(ref(index), index.catch_up()) for index in indexes]
    for entity in _grounds_first(blocked) if piled else blocked:
        footing = entity._footing or entity._need_footing()
        unchanged = not piled and footing.surroundings[0] == state
        solve(entity, footing, search if piled else recall, moves, reach, unchanged)
        if entity in moves:
            del moves[entity]
            moves |= fast_moves((entity,))


def _holds_solid(entity: Entity) -> bool:
    return entity._solid or (
        entity._children is not None and any(map(_holds_solid, entity._children))
    )


def _grounds_first(entities: list[Entity]) -> list[Entity]:
    """Each pile from the bottom up, so that a rider sees where its ground has got to."""
    waiting = set(entities)
    ordered: list[Entity] = []
    for top in entities:
        pile, entity = [], top
        while isinstance(entity, Entity) and entity in waiting:
            waiting.remove(entity)
            pile.append(entity)
            entity = ridden_by(entity)
        ordered += reversed(pile)
    return ordered
