"""Maps made in Tiled."""
