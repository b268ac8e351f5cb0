"""Drawing a subtree apart from its ancestors and from every camera, as a stamp does."""

from __future__ import annotations

from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from bee_web.store.columns import store

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

being_stamped: list[int] = []
"""The ids within ``apart``."""


@contextmanager
def apart(top: int, ids: Sequence[int]) -> Iterator[None]:
    """Meanwhile nothing above ``top`` fades or clips its subtree ``ids``, which need no stage.

    They are drawn by their world matrices, and not where the screen last showed them.
    """
    wanted: list[tuple[Any, int, float]] = []
    wanted += [(store.alpha, above, 1.0) for above in _lineage(store.parent[top])]
    wanted += [(store.clipper, i, _clipper_below(top, i)) for i in ids]
    wanted += [(store.has_drawn_pose, i, 0) for i in ids]
    before = [(column, i, column[i]) for column, i, _ in wanted]
    outer_count = len(being_stamped)
    try:
        being_stamped.extend(ids)
        for column, i, value in wanted:
            column[i] = value
        yield
    finally:
        del being_stamped[outer_count:]
        for column, i, value in before:
            column[i] = value


def _lineage(i: int) -> Iterator[int]:
    while i:
        yield i
        i = store.parent[i]


def _clipper_below(top: int, i: int) -> int:
    """A child that names another layer than its parent's escapes the clip, as on the screen."""
    while i != top:
        parent, layer = store.parent[i], store.own_layer[i]
        if layer and layer != _layer_of(parent):
            return 0
        if store.clips_children[parent]:
            return parent
        i = parent
    return 0


def _layer_of(i: int) -> int:
    while store.parent[i] and not store.own_layer[i]:
        i = store.parent[i]
    return store.own_layer[i] or store.root_layer[i]
