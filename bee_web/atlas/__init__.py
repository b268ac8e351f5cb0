"""Texture atlases from TexturePacker and Aseprite."""

from bee_web.atlas.atlas import Atlas

__all__ = ["Atlas"]
