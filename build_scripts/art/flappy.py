"""Draws the images of examples/flappy, at twice the size at which they are shown."""

from __future__ import annotations

import random
from pathlib import Path

from PIL import Image, ImageDraw

FOLDER = Path(__file__).parents[2] / "examples" / "flappy"
UNIT, OVERSAMPLING = 8, 4
INK = "#3b2a20"


class Sheet:
    """An image drawn in the game's pixels."""

    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGBA", (width * UNIT, height * UNIT))
        self.pen = ImageDraw.Draw(self.image)

    def oval(self, x: float, y: float, rx: float, ry: float, fill: str, ink: float = 0) -> None:
        box = [edge * UNIT for edge in (x - rx, y - ry, x + rx, y + ry)]
        self.pen.ellipse(box, fill, INK, round(ink * UNIT))

    def box(self, edges: tuple[float, ...], fill: str, radius: float = 0, ink: float = 0) -> None:
        box = [edge * UNIT for edge in edges]
        self.pen.rounded_rectangle(box, radius * UNIT, fill, INK, round(ink * UNIT))

    def shape(self, points: list[tuple[float, float]], fill: str) -> None:
        self.pen.polygon([(x * UNIT, y * UNIT) for x, y in points], fill)


def bee() -> Sheet:
    """Three frames of 48x44, with the wing going down."""
    sheet = Sheet(144, 44)
    for frame, (wing_y, wing_height) in enumerate(((10, 9.5), (14, 6.5), (19, 4.5))):
        left = 48 * frame
        sheet.shape([(left + 1, 27), (left + 9, 23), (left + 9, 31)], INK)
        sheet.oval(left + 26, 26, 19, 15, "#ffc43d", 2)
        sheet.box((left + 13, 15.5, left + 17, 36.5), INK, 2)
        sheet.box((left + 22, 12, left + 26.5, 40), INK, 2)
        sheet.oval(left + 36, 22, 5.5, 6, "white", 1.3)
        sheet.oval(left + 37.5, 22.5, 2.2, 2.6, INK)
        sheet.oval(left + 34, 32, 3, 2, "#ff8f5e")
        sheet.oval(left + 19, wing_y, 8.5, wing_height, "#eaf8ff", 1.6)
    return sheet


def pipe() -> Sheet:
    sheet = Sheet(72, 440)
    for inset, top, bottom in ((5, 20, 450), (0, 0, 30)):
        sheet.box((inset, top, 72 - inset, bottom), "#6cc04a", 5, 2.5)
        sheet.box((inset + 7, top + 5, inset + 15, bottom - 5), "#a5e572", 3)
        sheet.box((57 - inset, top + 3, 69 - inset, bottom - 3), "#4f9e38", 2)
    return sheet


def ground() -> Sheet:
    """Repeats every 24 pixels."""
    sheet = Sheet(456, 80)
    sheet.box((0, 0, 456, 80), "#e3c987")
    sheet.box((0, 16, 456, 23), "#c9a862")
    sheet.box((0, 0, 456, 17), "#8fd65a")
    for x in range(-24, 480, 24):
        sheet.shape([(x + 8, 2), (x + 20, 2), (x + 12, 17), (x, 17)], "#6cc04a")
        sheet.oval(x + 6, 42, 2.5, 1.5, "#d4b673")
        sheet.oval(x + 18, 62, 2, 1.3, "#d4b673")
    sheet.box((0, 0, 456, 2.5), INK)
    return sheet


def hills() -> Sheet:
    sheet, chance = Sheet(420, 220), random.Random(4)
    for color, level, size in (("#f1fbff", 85, 48), ("#b4e6c3", 165, 62), ("#8ed49b", 205, 30)):
        for x in range(0, 420 + size, size):
            radius = size * chance.uniform(0.65, 1.0)
            sheet.oval(x, level + chance.uniform(-14, 10), radius, radius * 0.85, color)
        sheet.box((0, level, 420, 220), color)
    return sheet


if __name__ == "__main__":
    for draw in (bee, pipe, ground, hills):
        draw().image.reduce(OVERSAMPLING).save(FOLDER / f"{draw.__name__}.png", optimize=True)
