"""Named recipes for entities."""

from bee_web.prefabs.library import Prefab, Prefabs

__all__ = ["Prefab", "Prefabs"]
