"""Texture atlases."""
