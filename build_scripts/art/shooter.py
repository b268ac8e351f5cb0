"""Draws the pictures of examples/shooter."""

from __future__ import annotations

import random
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

OUT = Path(__file__).resolve().parents[2] / "examples" / "shooter" / "art"
FINE = 4  # Drawn this many times too large, then reduced, for smooth edges.
BULLETS = {"rose": "#ff4f9a", "amber": "#ffb02e", "violet": "#a878ff"}

Half = list[tuple[float, float]]


def mirrored(size: int, parts: list[tuple[str, Half]]) -> Image.Image:
    """A craft from the right halves of its parts, with (0, 0) in the middle, on a soft glow."""
    image = Image.new("RGBA", (size * FINE, size * FINE))
    pen = ImageDraw.Draw(image)
    for color, half in parts:
        for side in (1, -1):
            points = [((size / 2 + side * x) * FINE, (size / 2 + y) * FINE) for x, y in half]
            pen.polygon(points, color, "#120c26", FINE // 2)
    glow = image.filter(ImageFilter.GaussianBlur(2 * FINE))
    return Image.alpha_composite(glow, image).reduce(FINE // 2)


def ship() -> Image.Image:
    wing: Half = [(3, -4), (19, 10), (19, 17), (3, 11)]
    gun: Half = [(14, 8), (16, -6), (18, 10)]
    hull: Half = [(0, -20), (6, -3), (6, 14), (0, 11)]
    return mirrored(48, [("#ffd45e", gun), ("#35b6e8", wing), ("#eaf6ff", hull)])


def hornet(size: int, coat: str) -> Image.Image:
    parts: list[tuple[str, Half]] = [
        ("#6f5bd0", [(8, 0), (62, 6), (54, 26), (28, 22)]),
        ("#a99bff", [(8, -8), (40, -40), (70, -44), (60, -12), (14, 4)]),
        ("#d9d2ff", [(18, -10), (42, -33), (60, -36), (40, -16)]),
        (coat, [(0, -68), (12, -50), (20, -30), (12, -10), (0, -8)]),
        ("#2b1d4d", [(0, -48), (13, -48), (16, -40), (0, -39)]),
        ("#2b1d4d", [(0, -30), (20, -30), (17, -22), (0, -21)]),
        ("#473178", [(0, -14), (16, -10), (21, 8), (12, 24), (0, 24)]),
        ("#f4ecff", [(8, 40), (17, 42), (14, 58), (5, 66), (9, 54)]),
        (coat, [(0, 18), (17, 22), (20, 36), (9, 48), (0, 50)]),
        ("#ff2d6f", [(5, 38), (17, 26), (17, 36), (9, 42)]),
        ("#7df9ff", [(0, -4), (7, 5), (0, 14)]),
    ]
    k = size / 160
    return mirrored(size, [(color, [(x * k, y * k) for x, y in half]) for color, half in parts])


def bullet(color: str) -> Image.Image:
    image = Image.new("RGBA", (64, 64), color + "00")
    ImageDraw.Draw(image).circle((32, 32), 23, color)
    image = image.filter(ImageFilter.GaussianBlur(4))
    ImageDraw.Draw(image).circle((32, 32), 17, "white", color, 6)
    return image.reduce(4)


def sky() -> Image.Image:
    chance = random.Random(3)
    image = Image.new("RGB", (200, 150), "#0a0820")
    pen = ImageDraw.Draw(image, "RGBA")
    for color in ("#5a1e7838", "#12467838") * 7:
        pen.circle((chance.uniform(0, 200), chance.uniform(0, 150)), chance.uniform(15, 45), color)
    return image.filter(ImageFilter.GaussianBlur(14))


def main() -> None:
    OUT.mkdir(parents=True, exist_ok=True)
    pictures = {"ship": ship(), "queen": hornet(160, "#ffb02e"), "drone": hornet(52, "#6fe3a1")}
    pictures |= {"sky": sky(), **{name: bullet(color) for name, color in BULLETS.items()}}
    for name, picture in pictures.items():
        picture.save(OUT / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
