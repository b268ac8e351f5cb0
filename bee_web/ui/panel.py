"""A background for other widgets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.errors import non_negative
from bee_web.render.color import css
from bee_web.render.drawables.base import Style, flag
from bee_web.ui.parts import Area, Box, Skin
from bee_web.ui.placement import Size
from bee_web.ui.settings import frame_of, given, optional, sides
from bee_web.ui.widget import Widget

if TYPE_CHECKING:
    from bee_web.assets import Frame
    from bee_web.ui.parts import Insets

_DEFAULT_SIZE = (240.0, 160.0)


class Panel(Widget):
    """A card of colour, or an ``image`` that ``insets`` cut into nine slices."""

    _image: Frame | None
    _insets: Insets | None
    framed = Style(True, flag, "Whether it has the theme's fill and border.")
    color = optional(css, "The fill; None for the theme's.")
    outline = optional(css, "The colour of the border; None for the theme's, unless it is filled.")
    outline_width = Style(1.5, non_negative, "In pixels, inside the edge.")
    corner_radius = optional(non_negative, "In pixels; None for the theme's.")
    image = optional(frame_of, "A file name, an ``Image`` or an atlas frame, in place of the fill.")
    insets = optional(
        sides,
        "Pixels at the image's edges that do not stretch: one number, (across, down) or "
        "(left, top, right, bottom).",
    )

    @property
    def _has_background(self) -> bool:
        return bool(self.framed or self.color or self._image)

    def _stops_pointer(self) -> bool:
        return self._blocks_pointer and self._has_background

    def _build(self) -> None:
        self._skin, self._card = Skin(self), Box(self)

    def _measure(self) -> Size:
        image = self._image
        return _DEFAULT_SIZE if image is None else (image.full_width, image.full_height)

    def _dress(self, area: Area) -> None:
        theme, themed = self._theme, self.framed and not self.color
        self._skin.show(area, self._image, self._insets)
        fill = theme.panel if themed else self.color
        edge = self.outline or (theme.border if themed else None)
        if self._image is None and (fill or edge):
            radius = given(self.corner_radius, 1.5 * theme.corner_radius)
            self._card.show(area, fill, radius, edge, self.outline_width if edge else 0.0)
        else:
            self._card.visible = False
