"""Draws the pictures of examples/cards."""

from __future__ import annotations

import math
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

OUT = Path(__file__).resolve().parents[2] / "examples" / "cards" / "art"
RED, BLACK = "#d1304a", "#22263a"


def heart(down: float, middle: float) -> list[tuple[float, float]]:
    turns = [step * math.tau / 120 for step in range(120)]
    waves = (13, -5, -2, -1)
    return [
        (
            192 + 168 * math.sin(t) ** 3,
            middle - down * sum(size * math.cos(n * t) for n, size in enumerate(waves, 1)),
        )
        for t in turns
    ]


def suit(name: str) -> Image.Image:
    color = RED if name in ("hearts", "diamonds") else BLACK
    image = Image.new("RGBA", (384, 384), color + "00")
    pen = ImageDraw.Draw(image)
    if name == "hearts":
        pen.polygon(heart(11.5, 165), color)
    elif name == "diamonds":
        pen.polygon([(192, 12), (336, 192), (192, 372), (48, 192)], color)
    else:
        pen.polygon([(182, 170), (202, 170), (206, 300), (250, 368), (134, 368), (178, 300)], color)
        if name == "spades":
            pen.polygon(heart(-10, 185), color)
        else:
            for center, radius in ((192, 100), 82), ((104, 226), 82), ((280, 226), 82):
                pen.circle(center, radius, color)
            pen.circle((192, 200), 40, color)
    return image.reduce(4)


def back() -> Image.Image:
    """A honeycomb, to lie within a card's border."""
    image = Image.new("RGB", (608, 896), "#27407c")
    pen = ImageDraw.Draw(image)
    for row in range(-6, 7):
        for column in range(-4, 5):
            center = (304 + 104 * (column + row % 2 / 2), 448 + 90 * row, 54)
            lit = abs(row) + abs(2 * column + row % 2) <= 2 and abs(row) < 2
            pen.regular_polygon(center, 6, 30, "#f2b84b" if lit else "#35559f")
    return image.reduce(4)


def felt() -> Image.Image:
    return ImageOps.colorize(Image.radial_gradient("L"), "#23875c", "#0b3d2c")


def main() -> None:
    OUT.mkdir(parents=True, exist_ok=True)
    suits = {name: suit(name) for name in ("spades", "hearts", "clubs", "diamonds")}
    for name, picture in {"back": back(), "felt": felt(), **suits}.items():
        picture.save(OUT / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
