"""The parts of the engine that are only loaded when a game first uses them."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from bee_web.audio import Audio
    from bee_web.devices import Gamepads, TouchControls
    from bee_web.engine.engine import Engine
    from bee_web.page import Page
    from bee_web.physics import Physics
    from bee_web.prefabs import Prefabs
    from bee_web.saves import Saves
    from bee_web.timing.promises import Promises
    from bee_web.ui import UI
    from bee_web.web.network import Network


class Features:
    """A game pays nothing, at start-up or in a frame, for those that it leaves alone."""

    _saves: Saves | None = None

    @property
    def _as_engine(self) -> Engine:
        return cast("Engine", self)

    @cached_property
    def physics(self) -> Physics:
        """The rigid-body simulation."""
        from bee_web.physics import Physics

        return Physics(self._as_engine)

    @cached_property
    def page(self) -> Page:
        """Events to and from the web page that holds the game."""
        from bee_web.page import Page

        return Page(self._as_engine)

    @cached_property
    def prefabs(self) -> Prefabs:
        """Named recipes for entities."""
        from bee_web.prefabs import Prefabs

        return Prefabs(self._as_engine)

    @cached_property
    def audio(self) -> Audio:
        """Sound effects and music."""
        from bee_web.audio import Audio

        return Audio(self._as_engine)

    @property
    def saves(self) -> Saves:
        """A dict of JSON values that is kept between visits. It cannot be replaced by another."""
        if self._saves is None:
            from bee_web.saves import Saves

            self._saves = Saves(self._as_engine)
        return self._saves

    @saves.setter
    def saves(self, value: Saves) -> None:
        # A plain dict would seem to work, and nothing would be saved. `|=` assigns the same object.
        if value is not self.saves:
            raise TypeError(
                "engine.saves cannot be replaced. Use saves.clear() and saves.update(...)."
            )

    @cached_property
    def gamepads(self) -> Gamepads:
        """The connected gamepads, and their settings."""
        from bee_web.devices import Gamepads

        return Gamepads(self._as_engine)

    @cached_property
    def touch_controls(self) -> TouchControls:
        """The on-screen stick and buttons."""
        from bee_web.devices import TouchControls

        return TouchControls(self._as_engine)

    @cached_property
    def ui(self) -> UI:
        """The widgets' theme and focus, and the pointer's hit tests."""
        from bee_web.ui import UI

        return UI(self._as_engine)

    @cached_property
    def _network(self) -> Network:
        from bee_web.web.network import Network

        return Network(self._as_engine)

    @cached_property
    def _promises(self) -> Promises:
        from bee_web.timing.promises import Promises

        return Promises(self._as_engine)

    def _composite(self, reach: float | None = None) -> None:
        """Draw through light and effects from now on. An entity's effects give their ``reach``."""
        canvas = self._as_engine.canvas
        if canvas._compositor is None and canvas._bridge is not None:
            from bee_web.effects.compositor import EffectCompositor

            canvas._compositor = EffectCompositor(self._as_engine)
        if canvas._compositor is not None and reach is not None:
            canvas._compositor.reach = max(canvas._compositor.reach, reach, 1.0)
