"""Sound effects and music."""

from bee_web.audio.mixer import Audio
from bee_web.audio.sound import Sound, SoundGroup
from bee_web.audio.tones import Tone

__all__ = ["Audio", "Sound", "SoundGroup", "Tone"]
