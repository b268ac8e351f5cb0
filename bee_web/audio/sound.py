"""One playing of a sound, and the groups that sounds are mixed in."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.errors import non_negative, number, within
from bee_web.geometry.maths import clamp

if TYPE_CHECKING:
    from bee_web.audio.mixer import Audio
    from bee_web.audio.placing import Place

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
        self._muted = self._paused = False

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

    @property
    def paused(self) -> bool:
        """Whether ``pause`` is holding it."""
        return self._paused

    def pause(self) -> None:
        """Hold every sound in it where it is. Those played from now on wait at their start."""
        self._hold(True)

    def resume(self) -> None:
        """Undo ``pause``. A sound that was paused by itself stays so."""
        self._hold(False)

    def stop(self, fade: float = 0) -> None:
        """Stop every sound in it, fading out over ``fade`` seconds."""
        fade = non_negative(fade, "fade")
        for sound in () if fade else self._among(self._audio._fading):
            self._audio._output.stop(sound._voice, 0)
        for sound in self._among(self._audio._voices):
            sound.stop(fade)

    def _among(self, voices: dict[int, Sound]) -> list[Sound]:
        return [each for each in voices.values() if self in (self._audio, each.group)]

    def _hold(self, held: bool) -> None:
        self._paused = held
        for sound in self._among(self._audio._voices | self._audio._fading):
            sound._send_hold()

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
        self._place: Place | None = None
        self._nearness, self._side = 1.0, 0.0

    def __repr__(self) -> str:
        return f"<Sound {self.name!r}{'' if self.playing else ' ended'}>"

    @property
    def playing(self) -> bool:
        """True until it ends or is stopped, also while it is paused."""
        return self._voice in self._audio._voices

    @property
    def paused(self) -> bool:
        """Whether ``pause`` is holding it: its own, its group's or that of all sound."""
        return self._paused or self.group._paused or self._audio._paused

    @property
    def heard_volume(self) -> float:
        """``volume``, less what its distance takes away. Groups' volumes are not counted."""
        return self._volume * self._nearness

    @property
    def heard_pan(self) -> float:
        """``pan``, together with the side that its place puts it on."""
        return clamp(self._pan + self._side, -1.0, 1.0)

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
            if fade:
                self._audio._fading[self._voice] = self

    def _hold(self, held: bool) -> None:
        if self.playing:
            self._paused = held
            self._send_hold()

    def _follow_place(self) -> None:
        if self._place is None:
            return
        if self.loop and self._place.is_gone:
            self.stop()  # Nothing else would ever end it.
        elif (heard := self._place.heard_from(self._audio._listener)) != (
            self._nearness,
            self._side,
        ):
            self._nearness, self._side = heard
            self._send_tuning()

    def _send_hold(self) -> None:
        self._audio._output.hold(self._voice, self.paused)

    def _send_volume(self, seconds: float) -> None:
        if self.playing:
            self._audio._output.fade(self._voice, self._volume, seconds)

    def _send_tuning(self) -> None:
        if self.playing:
            self._audio._output.tune(self._voice, self._pitch, self.heard_pan, self._nearness)
