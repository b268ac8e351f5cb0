"""Draws the art of examples/goblins."""

import random
from pathlib import Path

from PIL import Image, ImageDraw

ART = Path(__file__).parents[2] / "examples/goblins/art"
COLORS = {
    "#": "#1a1423",
    "g": "#5aa842",
    "G": "#8fd45a",
    "r": "#e8453c",
    "R": "#a02c3c",
    "w": "#f4f4ec",
    "s": "#9db0c8",
    "b": "#8a5636",
    "B": "#5c3824",
    "y": "#ffd24a",
    "f": "#f5c49a",
    "c": "#4fe0e8",
    "C": "#2a94c8",
    "u": "#4a68d8",
}
# Each picture is its left half, and is mirrored.
HALVES = {
    "goblin": """
        .....### ##..#GGG #G##GGGG #gGgGGGG .#ggwrGG ..#gwrgG ...#gggg ...#gw##
        ....#ggg ...##bbb ..#g#bbb ..#g#BBy ...##bbb ....#g## ...#BB#. ...####.
    """,
    "thief": """
        ......## ....##uu ...#uuuu ..#uuuuu ..#uu### ..#u#fff ..#u#f#f ..#u#f#f
        ...#urrr ..#uuRrr .#uuuuuR .#f#uuuu ..##BBBy ...#uuuu ...#bb## ...####.
    """,
    "sword": """
        ...# ..#w .#sw .#sw .#sw .#sw .#sw .#sw .#sw .#sw #### #yyy #### ..#b ..#b ..#y ...#
    """,
    "gem": "..#### .#cwwc #cwccc #CCccc .#CCcc ..#CCc ...#CC ....#C .....#",
}


def mirrored(half: str) -> Image.Image:
    """A picture from the letters of its left half."""
    rows = [row + row[::-1] for row in half.split()]
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                ImageDraw.Draw(image).point((x, y), COLORS[letter])
    return image


def vault() -> Image.Image:
    """Flagstones under a brick wall with banners."""
    chance = random.Random(3)
    image = Image.new("RGB", (384, 256), "#2b2540")
    draw = ImageDraw.Draw(image)
    for y in range(32, 256, 16):
        for x in range(-(y // 16 % 2) * 12, 384, 24):
            draw.rectangle((x, y, x + 22, y + 14), chance.choice(("#3f3859", "#433c5e", "#3b3454")))
            draw.line((x, y, x + 22, y), "#4b4468")
            if chance.random() < 0.2:
                left, top = x + chance.randrange(3, 16), y + chance.randrange(4, 11)
                color = chance.choice(("#332d4a", "#44604f"))
                draw.line((left, top, left + 2, top + 1, left + 4, top), color)
    draw.rectangle((0, 0, 384, 34), "#1f1a30")
    for y in range(0, 32, 8):
        for x in range(-(y // 8 % 2) * 8, 384, 16):
            draw.rectangle((x, y, x + 14, y + 6), chance.choice(("#5c5478", "#544c70")))
            draw.line((x, y, x + 14, y), "#6e668c")
    for x in (88, 280):
        points = [(x, 0), (x + 16, 0), (x + 16, 28), (x + 8, 22), (x, 28)]
        draw.polygon(points, COLORS["R"], COLORS["#"])
        draw.regular_polygon((x + 8, 11, 4), 4, 45, COLORS["y"])
    return image


if __name__ == "__main__":
    for name, half in HALVES.items():
        mirrored(half).save(ART / f"{name}.png")
    vault().save(ART / "vault.png", optimize=True)
