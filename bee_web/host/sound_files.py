"""Which files are sound. No host makes start-up wait for them."""

__all__ = ["is_sound"]

_ENDINGS = (".wav", ".mp3", ".ogg", ".oga", ".opus", ".m4a", ".aac", ".flac", ".weba", ".webm")


def is_sound(name: str) -> bool:
    """Whether a file's name ends as that of a sound file does."""
    return name.lower().endswith(_ENDINGS)
