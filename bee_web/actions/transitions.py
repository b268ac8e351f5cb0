"""Effects for a change of scene."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bee_web.actions.easing import easing
from bee_web.errors import choice, non_negative, suggests_keywords
from bee_web.phases import Phase
from bee_web.render.color import css
from bee_web.timing.clock import SLACK

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.actions.easing import Easing
    from bee_web.host import Event
    from bee_web.render.color import Color
    from bee_web.render.protocols import EngineScreen

__all__ = ["Fade", "Slide"]

_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Effect:
    """A reusable transition. It runs on real time, whatever the pause and the time scale."""

    _displaces = False

    def __init__(self, duration: float, ease: str | Easing) -> None:
        self._duration = non_negative(duration, "duration")
        self._ease = easing(ease)

    def begin(self, engine: EngineScreen, change: Callable[[], None]) -> None:
        """Start the effect. ``scenes.switch``, ``push`` and ``pop`` call this."""
        if self._duration <= SLACK:
            change()
            return
        engine._stage.feature(Director, engine).play(self, change)

    def _starting_point(self, director: Director) -> float:
        return 0.0

    def _is_time_to_change(self, director: Director) -> bool:
        raise NotImplementedError

    def _paint(self, director: Director, ctx: Any) -> None:
        raise NotImplementedError


class Fade(Effect):
    """Fade to a colour, change the scene, and fade back, in ``duration`` seconds altogether."""

    @suggests_keywords
    def __init__(
        self, duration: float = 0.5, *, color: Color = "black", ease: str | Easing = "linear"
    ) -> None:
        super().__init__(duration, ease)
        self._color = css(color)

    def _starting_point(self, director: Director) -> float:
        if director.engine.frame == 0 and director.engine.scenes.current is None:
            return 0.5
        # Taking over from a fade that is clearing must not flash.
        return 1.0 - director.fraction if isinstance(director.effect, Fade) else 0.0

    def _is_time_to_change(self, director: Director) -> bool:
        return director.fraction >= 0.5 - SLACK

    def _paint(self, director: Director, ctx: Any) -> None:
        cover = self._ease(1.0 - abs(2.0 * director.fraction - 1.0))
        ctx.globalAlpha = min(1.0, max(0.0, cover))
        ctx.fillStyle = self._color
        ctx.fillRect(0, 0, director.engine.width, director.engine.height)


class Slide(Effect):
    """The new scene pushes a still picture of the old one off the screen, towards ``direction``.

    That is ``"left"``, ``"right"``, ``"up"`` or ``"down"``.
    """

    _displaces = True

    @suggests_keywords
    def __init__(
        self, duration: float = 0.5, *, direction: str = "left", ease: str | Easing = "quad_in_out"
    ) -> None:
        super().__init__(duration, ease)
        self._direction = _DIRECTIONS[choice(direction, "direction", _DIRECTIONS)]

    def _is_time_to_change(self, director: Director) -> bool:
        return director.painted

    def _paint(self, director: Director, ctx: Any) -> None:
        bridge = director.engine.host.bridge("transitions")
        if bridge is None:
            return
        if director.change is not None:
            bridge.keep()
        else:
            bridge.slide(*self._direction, min(1.0, max(0.0, self._ease(director.fraction))))


class Director:
    """Plays one engine's transitions, one at a time."""

    def __init__(self, engine: EngineScreen) -> None:
        self.engine = engine
        self.effect: Effect | None = None
        self.change: Callable[[], None] | None = None
        """The change of scene, until it is made."""
        self.fraction = 0.0
        self.painted = False
        self._leaving = engine._stage
        engine.on_phase(Phase.LATE_UPDATE, self._advance)
        engine.on_event("pointer", self._on_pointer, priority=90)

    def play(self, effect: Effect, change: Callable[[], None]) -> None:
        """Begin, unless a change is on its way: ``update`` may well ask again in every frame."""
        if self.change is not None and self._leaving.is_open:
            return
        self.fraction = effect._starting_point(self)
        self.close()
        self.engine._overlays.insert(0, self._paint)
        self.effect, self.change, self.painted = effect, change, False
        self._leaving = self.engine._running_stages[0]
        self._change_if_due()

    def close(self) -> None:
        """End the effect."""
        if self.effect is not None:
            bridge = self.effect._displaces and self.engine.host.bridge("transitions")
            if bridge:
                bridge.forget()
            self.effect = None
            self.engine._overlays.remove(self._paint)

    def _advance(self, _: float) -> None:
        effect = self.effect
        if effect is not None:
            self.fraction = min(1.0, self.fraction + self.engine.real_dt / effect._duration)
            self._change_if_due()
            if self.change is None and self.fraction >= 1.0 - SLACK:
                self.close()

    def _change_if_due(self) -> None:
        if self.change and self.effect and self.effect._is_time_to_change(self):
            change, self.change = self.change, None
            # A scene that something else has ended meanwhile has no say any more.
            if self._leaving.is_open:
                change()

    def _paint(self, ctx: Any) -> None:
        if self.effect is not None:
            self.effect._paint(self, ctx)
            self.painted = True

    def _on_pointer(self, event: Event) -> bool:
        """Things are not where they are drawn during a slide, so presses are dropped."""
        return self.effect is not None and self.effect._displaces and event["phase"] == "down"
