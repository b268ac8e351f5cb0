"""Draws the images that the benchmarks and the docs use."""

from pathlib import Path

from PIL import Image, ImageDraw

ROOT = Path(__file__).parents[2]
INK = "#3a2a1a"


def bee(size: int) -> Image.Image:
    """A striped ball with an eye, which shows any flip or turn."""
    image = Image.new("RGBA", (size, size))
    draw, unit = ImageDraw.Draw(image), size // 16
    draw.ellipse((0, unit, size - 1, size - 1 - unit), "#ffc93c", INK, unit)
    draw.rectangle((5 * unit, 2 * unit, 7 * unit - 1, 14 * unit - 1), INK)
    draw.rectangle((10 * unit, 5 * unit, 12 * unit - 1, 7 * unit - 1), INK)
    return image


def coin_sheet() -> Image.Image:
    """Four frames of a spinning coin, 16 pixels each."""
    image = Image.new("RGBA", (64, 16))
    for frame, half_width in enumerate((6, 4, 1, 3)):
        middle = frame * 16 + 7
        box = (middle - half_width, 1, middle + 1 + half_width, 14)
        ImageDraw.Draw(image).ellipse(box, "#ffd84a", "#b9770e")
    return image


if __name__ == "__main__":
    bee(16).save(ROOT / "benchmarks/shared/sprite.png")
    coin_sheet().save(ROOT / "benchmarks/shared/sheet.png")
    bee(32).save(ROOT / "docs/game/hero.png")
    coin_sheet().save(ROOT / "docs/game/coin.png")
