"""Draws the images of examples/widgets."""

from __future__ import annotations

from pathlib import Path

from PIL import Image, ImageDraw

FOLDER = Path(__file__).parents[2] / "examples" / "widgets"
OVERSAMPLING = 8


def canvas(side: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (side * OVERSAMPLING,) * 2)
    return image, ImageDraw.Draw(image)


def at(*numbers: float) -> list[float]:
    return [number * OVERSAMPLING for number in numbers]


def frame() -> Image.Image:
    """A nine-slice with a stud in each corner."""
    image, pen = canvas(48)
    for inset, color in ((0, "#8a6a1f"), (1, "#ffc43d"), (3, "#14151f"), (4, "#1d2033")):
        pen.rounded_rectangle(at(inset, inset, 48 - inset, 48 - inset), at(12 - inset)[0], color)
    for x in (10, 38):
        for y in (10, 38):
            pen.regular_polygon((*at(x, y), at(3)[0]), 4, 45, "#ffc43d")
    return image


def die() -> Image.Image:
    image, pen = canvas(44)
    pen.rounded_rectangle(at(0, 3, 44, 44), at(9)[0], "#9a9fba")
    pen.rounded_rectangle(at(0, 0, 44, 41), at(9)[0], "#f2f3f8")
    for x, y in ((12, 11), (32, 11), (22, 20.5), (12, 30), (32, 30)):
        pen.ellipse(at(x - 3.6, y - 3.6, x + 3.6, y + 3.6), "#272b3f")
    return image


if __name__ == "__main__":
    for draw in (frame, die):
        draw().reduce(OVERSAMPLING).save(FOLDER / f"{draw.__name__}.png", optimize=True)
