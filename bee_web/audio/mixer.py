"""Decides what plays."""

from __future__ import annotations

import json
import os
from itertools import count
from typing import TYPE_CHECKING

from bee_web.assets import AssetError
from bee_web.audio.output import Output, SilentOutput
from bee_web.audio.placing import Place, checked_place
from bee_web.audio.sound import Sound, SoundGroup
from bee_web.audio.tones import BUILT_IN, Tone, score_of
from bee_web.errors import non_negative, positive, unknown, warn_once
from bee_web.host.file_types import is_sound
from bee_web.phases import Phase
from bee_web.scene.hooks import Hooked, hook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.geometry.vector import Pair, Vec2
    from bee_web.host import Event
    from bee_web.render.protocols import EngineScreen
    from bee_web.scene.entity import Entity

    Playable = str | Tone | Sequence[Tone]

__all__ = ["Audio"]

MAX_VOICES = 64
MAX_PLAYED = 10_000


class Audio(SoundGroup, Hooked):
    """``engine.audio``. As a group, it holds all sound: its ``volume`` or ``pause`` covers all."""

    def __init__(self, engine: EngineScreen) -> None:
        super().__init__(self, "")
        self.played: list[str] = []
        """The names of the sounds that were played, oldest first, for tests to look at."""
        self._engine = engine
        self._assets = engine.assets
        self._listener: Entity | Vec2 | None = None
        bridge = engine.host.bridge("audio")
        self._output: Output = SilentOutput(engine) if bridge is None else bridge
        self._groups = {name: SoundGroup(self, name) for name in ("effects", "music")}
        self._voices: dict[int, Sound] = {}
        self._fading: dict[int, Sound] = {}
        """Those that have been stopped, but are still heard as they fade out."""
        self._voice_numbers = count(1)
        self._music: Sound | None = None
        engine.on_event("audio", self._on_event)
        engine.on_phase(Phase.BEFORE_DRAW, self._follow_places)

    @hook
    def on_error(self, error: AssetError) -> None:
        """Assign a function to hear of a file that the browser cannot play, instead of raising."""

    @property
    def playing(self) -> Sequence[Sound]:
        """The sounds that have not ended, oldest first."""
        return tuple(self._voices.values())

    @property
    def music(self) -> Sound | None:
        """What ``play_music`` is playing."""
        return self._music if self._music is not None and self._music.playing else None

    @property
    def listener(self) -> Entity | Vec2 | None:
        """The entity or point that hears sounds with a place. None is the middle of the view."""
        return self._listener

    @listener.setter
    def listener(self, value: Entity | Pair | None) -> None:
        self._listener = None if value is None else checked_place(value, "listener")

    def group(self, name: str) -> SoundGroup:
        """A volume group: ``"effects"``, ``"music"``, or one from ``add_group``."""
        if name not in self._groups:
            raise ValueError(unknown("sound group", name, self._groups))
        return self._groups[name]

    def add_group(self, name: str) -> SoundGroup:
        """Make a volume group, or return the one of that name."""
        if not isinstance(name, str) or not name:
            raise TypeError(f"A sound group needs a name, not {name!r}.")
        return self._groups.setdefault(name, SoundGroup(self, name))

    def preload(self, *sounds: Playable) -> None:
        """Get effects ready in the background, so that their first playing is not late."""
        for sound in sounds:
            self._output.prepare(*self._find(sound)[1:])

    def play(
        self,
        sound: Playable,
        *,
        volume: float = 1,
        pitch: float = 1,
        pan: float = 0,
        loop: bool = False,
        fade_in: float = 0,
        group: str = "effects",
        at: Entity | Pair | None = None,
        reach: float | None = None,
    ) -> Sound:
        """Play a file, a built-in sound such as ``"coin"``, a ``Tone`` or a list of tones.

        ``pitch`` is its speed, ``pan`` goes from -1 (left) to 1, and ``fade_in`` is in seconds.
        A sound ``at`` an entity or a world point is panned to its side, and fades with distance
        to nothing at ``reach`` pixels. That is the longer side of the view, unless it is given.
        """
        name, kind, source = self._find(sound)
        played = Sound(next(self._voice_numbers), name, self.group(group), bool(loop))
        played.volume, played.pitch, played.pan = volume, pitch, pan
        if at is not None:
            reach = None if reach is None else positive(reach, "reach")
            played._place = Place(self._engine, at, reach)
            played._follow_place()
        elif reach is not None:
            raise TypeError("reach is a distance from the sound's place. Give at= as well.")
        self._start(played, kind, source, non_negative(fade_in, "fade_in"))
        return played

    def play_music(
        self, sound: Playable, *, volume: float = 1, loop: bool = True, fade: float = 0
    ) -> Sound:
        """Stream a file in place of the last music, cross-fading over ``fade`` seconds.

        If that file is playing already it goes on, so each scene can ask for its own music.
        """
        name, kind, source = self._find(sound)
        old, fade = self.music, non_negative(fade, "fade")
        if old is not None and kind == "file" and (old.name, old.loop) == (name, bool(loop)):
            old.fade_to(volume, fade)
            old.resume()
            return old
        music = Sound(next(self._voice_numbers), name, self._groups["music"], bool(loop))
        music.volume = volume
        self._start(music, "stream" if kind == "file" else kind, source, fade)
        self.stop_music(fade)
        self._music = music
        return music

    def stop_music(self, fade: float = 0) -> None:
        """End the music, fading out over ``fade`` seconds."""
        if self._music is not None:
            self._music.stop(fade)

    def _find(self, sound: Playable) -> tuple[str, str, str]:
        """A sound's name, and the kind and source by which the output knows it."""
        if isinstance(sound, Tone | list | tuple):
            tones = (sound,) if isinstance(sound, Tone) else sound
            return "tone", "tones", json.dumps(score_of(tones))
        if not isinstance(sound, str | os.PathLike):
            raise TypeError(f"Expected a sound such as 'coin', 'hit.ogg' or a Tone, not {sound!r}.")
        name = str(sound)
        if name.lower() in BUILT_IN:
            return name.lower(), "tones", json.dumps(score_of(BUILT_IN[name.lower()]))
        if not self._assets.exists(name):
            files = filter(is_sound, self._assets.host.file_names())
            raise AssetError(unknown("sound", name, (*BUILT_IN, *files)))
        name = self._assets.resolve(name)
        if not is_sound(name):
            raise AssetError(f"Cannot play {name!r}: sound files end in .mp3, .ogg or .wav.")
        return name, "file", name

    def _start(self, sound: Sound, kind: str, source: str, fade_in: float) -> None:
        self._output.start(sound._voice, kind, source, sound.group.name, sound.loop)
        if len(self._voices) >= MAX_VOICES:
            others = (each for each in self.playing if each is not self._music)
            min(others, key=lambda each: (each.loop, each._nearness > 0)).stop()
        self._voices[sound._voice] = sound
        if sound.paused:
            sound._send_hold()
        sound._send_tuning()
        sound._send_volume(fade_in)
        self.played.append(sound.name)
        if len(self.played) > 2 * MAX_PLAYED:
            del self.played[:-MAX_PLAYED]

    def _follow_places(self, _: float) -> None:
        for sound in self.playing:
            sound._follow_place()

    def _on_event(self, event: Event) -> None:
        self._voices.pop(event["voice"], None)
        self._fading.pop(event["voice"], None)
        if "error" not in event:
            return
        error = AssetError(f"Cannot play {event['name']!r}: {event['error']}.")
        if self._assigned:
            self.on_error(error)
        elif event.get("offline"):
            # The game is not at fault, and is better silent than stopped.
            warn_once(str(error))
        else:
            raise error
