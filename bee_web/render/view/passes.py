"""Which pass each layer is drawn in, as numbers for the kernels."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from bee_web.kernels import Table, kernel
from bee_web.store.columns import Store, layer_names

if TYPE_CHECKING:
    from collections.abc import Mapping

    from bee_web.render.layers import LayerSpec


class Passes(Table):
    """Passes are numbered from 1 in draw order. 0 is for what has no pass to be drawn in."""

    def __init__(self, specs: Mapping[str, LayerSpec]) -> None:
        super().__init__()
        self.specs = specs
        self.numbers = {name: number for number, name in enumerate(specs, 1)}
        self.names = ["", *specs]
        self.on_screen = array("B", [0, *(spec.space == "screen" for spec in specs.values())])
        self.of_layer = self.ints(2)
        """For each layer its pass, then the pass of what is lifted out of that."""
        self._known = 0

    def catch_up(self) -> None:
        """Learn the layers' names that are new."""
        if self._known == len(layer_names):
            return
        self.reserve(len(layer_names))
        for layer in range(self._known, len(layer_names)):
            for lifted in (False, True):
                name = self.name_for(layer_names[layer], lifted=lifted)
                self.of_layer[2 * layer + lifted] = self.numbers.get(name, 0)
        self._known = len(layer_names)

    def remap(self) -> bool:
        """Follow a change of a pass's settings. Returns whether any layer's passes changed."""
        self.catch_up()
        before, self._known = self.of_layer[:], 0
        self.catch_up()
        return self.of_layer != before

    def name_for(self, layer: str, *, lifted: bool) -> str:
        """A lifted entity goes to the last visible pass that scrolls as its own does."""
        spec = self.specs.get(layer) or self.specs.get("world")
        if spec is None:
            return ""
        view = (spec.space, spec.parallax, True)
        alike = [s for s in self.specs.values() if (s.space, s.parallax, s.visible) == view]
        return alike[-1].name if lifted and alike else spec.name


@kernel
def pass_of(store: Store, passes: Passes, i: int) -> int:
    return passes.of_layer[2 * store.layer[i] + store.lifted[store.sort_root[i]]]


@kernel
def screen_anchor_of(store: Store, passes: Passes, i: int) -> int:
    """For a screen-pass child of a world parent, such as a name tag, that parent; else 0."""
    anchor = 0
    while store.stage[i] and passes.on_screen[pass_of(store, passes, i)]:
        i = anchor = store.parent[store.sort_root[i]]
    return anchor if store.stage[anchor] else 0
