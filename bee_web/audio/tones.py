"""Sounds that need no file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.errors import choice, fraction, within

if TYPE_CHECKING:
    from collections.abc import Sequence

__all__ = ["BUILT_IN", "Tone", "score_of"]

WAVES = ("sine", "square", "triangle", "sawtooth", "noise")
MAX_SECONDS = 120.0
MAX_TONES = 2000
_LEVEL = 0.25
"""A tone's peak, which leaves room for several to sound together without clipping."""

Note = tuple[str, float, float, float, float, float]
"""Wave, start and end in seconds, first and last frequency in Hz, and peak level."""


class Tone:
    """A synthesized note of ``frequency`` Hz that dies away over ``duration`` seconds.

    ``wave`` is sine, square, triangle, sawtooth or noise. ``slide_to`` is the frequency at the
    end. A ``volume`` of 0 makes a rest. ``audio.play`` takes a tone, or a list to play in turn.
    """

    __slots__ = ("duration", "frequency", "slide_to", "volume", "wave")

    def __init__(
        self,
        frequency: float = 440,
        duration: float = 0.15,
        *,
        wave: str = "square",
        slide_to: float | None = None,
        volume: float = 1,
    ) -> None:
        self.frequency = within(frequency, "frequency", 10, 20_000)
        """In Hz, at the start."""
        self.duration = within(duration, "duration", 0.005, MAX_SECONDS)
        """In seconds."""
        self.wave = choice(wave, "wave", WAVES)
        """Sine, square, triangle, sawtooth or noise."""
        self.slide_to = within(frequency if slide_to is None else slide_to, "slide_to", 10, 20_000)
        """In Hz, at the end."""
        self.volume = fraction(volume, "volume")
        """From 0 to 1."""

    def __repr__(self) -> str:
        return f"Tone({self.frequency:g}, {self.duration:g}, wave={self.wave!r})"


def score_of(tones: Sequence[Tone]) -> list[Note]:
    """The tones laid end to end."""
    if not 0 < len(tones) <= MAX_TONES:
        raise ValueError(f"A tune has from 1 to {MAX_TONES} tones, not {len(tones)}.")
    notes, start = [], 0.0
    for tone in tones:
        if not isinstance(tone, Tone):
            raise TypeError(f"A tune is a list of Tone, but this one holds {tone!r}.")
        end = start + tone.duration
        notes.append((tone.wave, start, end, tone.frequency, tone.slide_to, tone.volume * _LEVEL))
        start = end
    if start > MAX_SECONDS:
        raise ValueError(f"A tune can last {MAX_SECONDS:g} seconds, but this one lasts {start:g}.")
    return notes


def _run(wave: str, step: float, last: float, *frequencies: float) -> tuple[Tone, ...]:
    *leading, final = frequencies
    return (*(Tone(each, step, wave=wave) for each in leading), Tone(final, last, wave=wave))


BUILT_IN: dict[str, tuple[Tone, ...]] = {
    "bounce": (Tone(220, 0.1, wave="triangle", slide_to=440),),
    "click": (Tone(1200, 0.035, wave="triangle", slide_to=800),),
    "coin": (Tone(988, 0.07, volume=0.6), Tone(1319, 0.28, volume=0.6)),
    "explosion": (Tone(2400, 0.7, wave="noise", slide_to=60),),
    "hit": (Tone(4000, 0.04, wave="noise"), Tone(200, 0.14, wave="sawtooth", slide_to=60)),
    "jump": (Tone(260, 0.18, slide_to=720, volume=0.6),),
    "lose": _run("sawtooth", 0.18, 0.6, 392, 330, 262, 196),
    "powerup": _run("square", 0.055, 0.2, 392, 523, 659, 784, 1047, 1319),
    "shoot": (Tone(1400, 0.16, wave="sawtooth", slide_to=180, volume=0.7),),
    "step": (Tone(900, 0.06, wave="noise", slide_to=300, volume=0.6),),
    "win": _run("triangle", 0.12, 0.6, 523, 659, 784, 1047, 784, 1047),
}
