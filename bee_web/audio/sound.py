"""One playing of a sound, and the groups that sounds are mixed in."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.errors import non_negative, number, within
from bee_web.geometry.maths import clamp

if TYPE_CHECKING:
    from bee_web.audio.mixer import Audio

__all__ = ["Sound", "SoundGroup"]

MAX_VOLUME = 4.0


class _Fader:
    _volume = 1.0

    @property
    def volume(self) -> float:
        """From 0 to 4, where 1 changes nothing. During a fade, the volume that it will reach."""
        return self._volume

    @volume.setter
    def volume(self, value: float) -> None:
        self.fade_to(value, 0)

    def fade_to(self, volume: float, seconds: float) -> None:
        """Move the volume steadily, over ``seconds`` of real time."""
        seconds = non_negative(seconds, "seconds")
        self._volume = within(volume, "volume", 0, MAX_VOLUME)
        self._send_volume(seconds)

    def _send_volume(self, seconds: float) -> None:
        raise NotImplementedError


class SoundGroup(_Fader):
    """Sounds that share a volume, such as ``"music"``. Get one from ``audio.group``."""

    def __init__(self, audio: Audio, name: str) -> None:
        self.name = name
        """What ``audio.group`` knows it by."""
        self._audio = audio
        self._muted = False

    def __repr__(self) -> str:
        return f"<SoundGroup {self.name!r}>"

    @property
    def muted(self) -> bool:
        """Silences it without changing ``volume``."""
        return self._muted

    @muted.setter
    def muted(self, value: bool) -> None:
        self._muted = bool(value)
        self._send_volume(0)

    def stop(self, fade: float = 0) -> None:
        """Stop every sound in it, fading out over ``fade`` seconds."""
        for sound in self._audio.playing:
            if self is self._audio or sound.group is self:
                sound.stop(fade)

    def _send_volume(self, seconds: float) -> None:
        self._audio._output.mix(self.name, 0.0 if self._muted else self._volume, seconds)


class Sound(_Fader):
    """What ``audio.play`` returns. Changing one that has ended does nothing."""

    def __init__(self, voice: int, name: str, group: SoundGroup, loop: bool) -> None:
        self.name = name
        """The file's name, the built-in sound's, or ``"tone"``."""
        self.group = group
        """The volume group that it plays in."""
        self.loop = loop
        """Whether it was started as a loop."""
        self._audio = group._audio
        self._voice = voice
        self._pitch, self._pan = 1.0, 0.0
        self._paused = False

    def __repr__(self) -> str:
        return f"<Sound {self.name!r}{'' if self.playing else ' ended'}>"

    @property
    def playing(self) -> bool:
        """True until it ends or is stopped, also while it is paused."""
        return self._voice in self._audio._voices

    @property
    def paused(self) -> bool:
        """Whether ``pause`` is holding it."""
        return self._paused

    @property
    def pitch(self) -> float:
        """Its speed, from 0.1 to 10: 2 is an octave up, and half as long."""
        return self._pitch

    @pitch.setter
    def pitch(self, value: float) -> None:
        self._pitch = within(value, "pitch", 0.1, 10)
        self._send_tuning()

    @property
    def pan(self) -> float:
        """From -1 (left) to 1 (right). A value beyond those counts as fully to that side."""
        return self._pan

    @pan.setter
    def pan(self, value: float) -> None:
        self._pan = clamp(number(value, "pan"), -1.0, 1.0)
        self._send_tuning()

    def pause(self) -> None:
        """Hold it where it is."""
        self._hold(True)

    def resume(self) -> None:
        """Go on from where ``pause`` held it."""
        self._hold(False)

    def stop(self, fade: float = 0) -> None:
        """End it, fading out over ``fade`` seconds."""
        fade = non_negative(fade, "fade")
        if self._audio._voices.pop(self._voice, None):
            self._audio._output.stop(self._voice, fade)

    def _hold(self, held: bool) -> None:
        if self.playing:
            self._paused = held
            self._audio._output.hold(self._voice, held)

    def _send_volume(self, seconds: float) -> None:
        if self.playing:
            self._audio._output.fade(self._voice, self._volume, seconds)

    def _send_tuning(self) -> None:
        if self.playing:
            self._audio._output.tune(self._voice, self._pitch, self._pan)
