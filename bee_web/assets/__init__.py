"""The game's files."""

from bee_web.assets.image import Frame, Image
from bee_web.assets.library import AssetError, Assets, current_assets

__all__ = ["AssetError", "Assets", "Frame", "Image", "current_assets"]
