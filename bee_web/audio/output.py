"""Where sound goes: ``static/bridges/audio.js``, or nowhere."""

from __future__ import annotations

import json
from math import inf
from typing import TYPE_CHECKING, Protocol

from bee_web.assets import AssetError
from bee_web.phases import Phase

if TYPE_CHECKING:
    from bee_web.timing.protocols import EngineLoop

__all__ = ["Output", "SilentOutput"]


class Output(Protocol):
    """Plays voices, and posts an ``audio`` event with its number when each one is over.

    A source is a file's name, or with ``kind`` "tones" a score as JSON.
    """

    def prepare(self, kind: str, source: str) -> None:
        """Get a source ready to play."""

    def start(self, voice: int, kind: str, source: str, group: str, loop: bool) -> None:
        """Begin a voice, silent until ``fade``. ``kind`` is "tones", "file" or "stream"."""

    def fade(self, voice: int, volume: float, seconds: float) -> None:
        """Move a voice's volume."""

    def tune(self, voice: int, pitch: float, pan: float, nearness: float) -> None:
        """Set a voice's speed, its side, and the share of its volume that distance leaves."""

    def hold(self, voice: int, held: bool) -> None:
        """Pause or resume a voice."""

    def stop(self, voice: int, seconds: float) -> None:
        """Fade a voice out and end it."""

    def mix(self, group: str, volume: float, seconds: float) -> None:
        """Move a group's volume. The group "" holds all others."""


class _Voice:
    def __init__(self, seconds: float) -> None:
        self.seconds_left = seconds
        self.pitch = 1.0
        self.held = False


class SilentOutput:
    """The headless output. It refuses broken files, and ends each voice when a speaker would."""

    def __init__(self, engine: EngineLoop) -> None:
        self._engine = engine
        self._voices: dict[int, _Voice] = {}
        self._lengths: dict[str, float] = {}
        engine.on_phase(Phase.DRAWN, self._advance)

    def prepare(self, kind: str, source: str) -> None:
        self._length(kind, source)

    def start(self, voice: int, kind: str, source: str, group: str, loop: bool) -> None:
        length = self._length(kind, source)
        self._voices[voice] = _Voice(inf if loop else length)

    def fade(self, voice: int, volume: float, seconds: float) -> None:
        pass

    def tune(self, voice: int, pitch: float, pan: float, nearness: float) -> None:
        if voice in self._voices:
            self._voices[voice].pitch = pitch

    def hold(self, voice: int, held: bool) -> None:
        if voice in self._voices:
            self._voices[voice].held = held

    def stop(self, voice: int, seconds: float) -> None:
        if seconds and voice in self._voices:
            self._voices[voice] = _Voice(seconds)
        elif self._voices.pop(voice, None):
            self._engine.host.post({"type": "audio", "voice": voice})

    def mix(self, group: str, volume: float, seconds: float) -> None:
        pass

    def _advance(self, _: float) -> None:
        for number, voice in tuple(self._voices.items()):
            if not voice.held:
                voice.seconds_left -= self._engine.real_dt * voice.pitch
                if voice.seconds_left <= 0:
                    del self._voices[number]
                    self._engine.host.post({"type": "audio", "voice": number})

    def _length(self, kind: str, source: str) -> float:
        if kind == "tones":
            return float(json.loads(source)[-1][2])
        if source not in self._lengths:
            self._lengths[source] = _length_of(source, self._engine.host.read_bytes(source))
        return self._lengths[source]


def _length_of(name: str, content: bytes) -> float:
    try:
        from bee_web.host.sound_length import sound_length
    except ImportError:  # Headless inside Pyodide, where tinytag is not installed.
        return 0.0
    try:
        return sound_length(content)
    except ValueError as error:
        raise AssetError(f"Cannot play {name!r}: {error}.") from None
