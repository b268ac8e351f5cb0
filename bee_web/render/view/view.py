"""Some stages as one camera sees them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

from bee_web.render.view.shown_pass import ShownPass
from bee_web.render.view.visible_set import VisibleSet
from bee_web.store.columns import layer_names

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.render.backends.protocol import Backend
    from bee_web.render.view.camera import Camera
    from bee_web.render.view.passes import Passes
    from bee_web.scene.stage import Stage

Stages = tuple["Stage", ...]


class Compositor(Protocol):
    """Stands between a view and its target, as lights and effects do."""

    reach: float
    """Pixels by which effects may stick out of their entities; 0 while no entity has had any."""

    def draw_view(self, view: View, ctx: Any, draw: Callable[[Any], None]) -> None:
        """``draw(ctx)`` paints the view's world on a context in the game's pixels."""

    def draw_pass(self, view: View, shown: ShownPass, ctx: Any, start: int, stop: int) -> None:
        """Stands in for ``shown.draw(ctx, start, stop)``."""


class View:
    """The camera has the viewport and the target. The visible sets are the view's own."""

    def __init__(self, backend: Backend, passes: Passes, stages: Stages, camera: Camera) -> None:
        self.stages, self.camera = stages, camera
        self._backend, self._passes = backend, passes
        self._shown: dict[str, ShownPass] = {}
        self.in_space: dict[str, list[ShownPass]] = {"world": [], "screen": []}
        """The last ``shown_passes``, by their space, which a pass never changes."""
        self._layers_known = 0
        self.is_empty = False
        """Whether it is known to have no pass, as only the view of the running stages can be."""

    def shown_passes(self) -> dict[str, ShownPass]:
        """By name, in draw order, the passes that its stages have ever had anything in."""
        layers = len(layer_names)
        for stage in self.stages:
            layers += len(stage.layers) + stage.has_lifted
        if layers != self._layers_known:
            self._layers_known, passes = layers, self._passes
            passes.catch_up()
            names = {
                passes.name_for(layer, lifted=lifted)
                for stage in self.stages
                for layer in stage.layers
                for lifted in (False, stage.has_lifted)
            }
            self._shown = {
                name: self._shown.get(name) or self._open(name)
                for name in passes.specs
                if name in names
            }
            self.in_space = {"world": [], "screen": []}
            for name, shown in self._shown.items():
                self.in_space[passes.specs[name].space].append(shown)
        return self._shown

    def catch_up(self) -> None:
        """Follow what the store has logged."""
        for shown in self.shown_passes().values():
            shown.visible.catch_up()

    def _open(self, name: str) -> ShownPass:
        visible = VisibleSet(self._passes, name, self.stages)
        return ShownPass(name, visible, self._backend.create_painter())
