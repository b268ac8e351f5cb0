"""Whether, where and in what order an entity is drawn."""

from __future__ import annotations

from bee_web.errors import number, user_site
from bee_web.scene.node import Node


class Appearing(Node):
    """The settings that the display list reads."""

    __slots__ = ()

    def _restructured(self) -> None:
        if self._stage is not None:
            self._stage.journal.restructured[self] = None  # type: ignore[index]
        else:
            # An unlisted ancestor still hides and fades the listed entities below it.
            for child in self._children or ():
                child._restructured()

    @property
    def visible(self) -> bool:
        """False hides the entity and everything below it."""
        return self._visible

    @visible.setter
    def visible(self, value: bool) -> None:
        if bool(value) != self._visible and not self._ended:
            self._visible = bool(value)
            self._restructured()

    @property
    def alpha(self) -> float:
        """Opacity, kept between 0 and 1. It multiplies down the tree."""
        return self._alpha

    @alpha.setter
    def alpha(self, value: float) -> None:
        value = number(value, "alpha")
        self._alpha = 0.0 if value < 0.0 else 1.0 if value > 1.0 else value
        if self._stage is not None:
            self._stage.journal.faded[self] = None  # type: ignore[index]
        else:
            self._restructured()

    @property
    def draw_layer(self) -> str | None:
        """The name of the pass to draw in; None to be drawn with the parent."""
        return self._draw_layer

    @draw_layer.setter
    def draw_layer(self, value: str | None) -> None:
        if value is not None and not isinstance(value, str):
            raise TypeError(f"draw_layer must be a layer's name such as 'ui', not {value!r}.")
        if value != self._draw_layer:
            self._draw_layer = value or None
            self._layer_site = user_site()
            self._tell_watches()
            self._restructured()

    @property
    def sort_y(self) -> float | None:
        """The key in a y-sorted pass. None, or anything not finite, means the box's bottom."""
        return self._sort_y

    @sort_y.setter
    def sort_y(self, value: float | None) -> None:
        if value is not None and not isinstance(value, int | float):
            raise TypeError(f"sort_y must be a number or None, not {value!r}.")
        self._sort_y = float(value) if value is not None and abs(value) < 1e308 else None
        self._tell_watches()

    def _tell_watches(self) -> None:
        if self._stage is not None:
            self._stage.journal.tell_watches((self,))  # type: ignore[arg-type]

    @property
    def z_order(self) -> float:
        """Higher is drawn later. A child with a negative one is behind its parent."""
        return self._z_order

    @z_order.setter
    def z_order(self, value: float) -> None:
        value = number(value, "z_order")
        if value != self._z_order:
            self._z_order = value
            self._restructured()

    @property
    def clip_children(self) -> bool:
        """Whether the children that are drawn with it are cut off at its box."""
        return self._clip_children

    @clip_children.setter
    def clip_children(self, value: bool) -> None:
        self._clip_children = bool(value)
        self._restructured()

    def _lift(self, lifted: bool) -> None:
        """Draw the subtree above everything else in its space, as while it is dragged."""
        self._lifted = lifted
        self._restructured()
