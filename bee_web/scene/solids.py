"""Runs the solver for everything that is ``blocked_by_solids``."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.scene.entity import Entity
from bee_web.scene.solver import fast_moves, longest, ridden_by, solve

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.geometry.rect import Edges
    from bee_web.scene.box_index import Entry
    from bee_web.scene.stage import Stage


def resolve_solids(stages: Sequence[Stage]) -> None:
    """Resolve each blocked entity against the solids of all the stages."""
    if not any(stage.blocked for stage in stages):
        return
    indexes = [stage.solids for stage in stages if stage.solids]

    def solids_near(area: Edges) -> list[Entry]:
        return [entry for index in indexes for entry in index.entries(area)]

    moves = fast_moves(solid for stage in stages for solid in stage.solids.among(stage.movers))
    reach = longest(moves)
    blocked = [entity for stage in stages for entity in stage.blocked if entity._ticking]
    for entity in _grounds_first(blocked):
        solve(entity, entity._need_footing(), solids_near, moves, reach)
        if entity in moves:
            del moves[entity]
            moves |= fast_moves((entity,))


def _grounds_first(entities: list[Entity]) -> list[Entity]:
    """Each pile from the bottom up, so that a rider sees where its ground has got to."""
    if not any(entity._solid for entity in entities):
        return entities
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
