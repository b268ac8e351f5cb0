"""Draws the art of examples/adventure, with the atlases and tilesets that describe it."""

from __future__ import annotations

import json
import math
import random
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

FOLDER = Path(__file__).parents[2] / "examples" / "adventure" / "art"
INK = "#2b2137"
GRASS, GRASS_DARK, GRASS_LIGHT = "#79bf5a", "#62a84e", "#93d169"
SHADOW = (30, 60, 50, 70)

HEADS = {
    "down": ["..hhhhhh..", ".hhhhhhhh.", "hhhhhhhhhh", "hhshhhsshh", "hssssssssh",
             "ssksssskss", "ssksssskss", ".rssssssr."],
    "up": ["..hhhhhh..", ".hhhhhhhh.", *["hhhhhhhhhh"] * 4, "shhhhhhhhs", ".shhhhhhs."],
    "side": ["..hhhhhh..", ".hhhhhhhh.", "hhhhhhhhhh", "hhhhhshhsh", "hhhhsssss.", "hhhssssks.",
             "hhsssssks.", ".hsssrsss."],
}  # fmt: skip


def blank(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (width, height))
    return image, ImageDraw.Draw(image)


def outlined(image: Image.Image, shadow: tuple[int, int, int, int] | None = None) -> Image.Image:
    result, pen = blank(*image.size)
    if shadow:
        pen.ellipse(shadow, SHADOW)
    cross = ImageFilter.Kernel((3, 3), (0, 1, 0, 1, 1, 1, 0, 1, 0), scale=1)
    result.paste(INK, mask=image.getchannel("A").filter(cross))
    result.alpha_composite(image)
    return result


def sheet(tiles: list[Image.Image], columns: int) -> Image.Image:
    width, height = tiles[0].size
    image, _ = blank(columns * width, math.ceil(len(tiles) / columns) * height)
    for index, tile in enumerate(tiles):
        image.paste(tile, (index % columns * width, index // columns * height))
    return image


def grass(variant: int) -> Image.Image:
    image, pen = blank(16, 16)
    pen.rectangle((0, 0, 15, 15), GRASS)
    rng = random.Random(variant)
    for _ in range(variant % 4):
        x, y = rng.randrange(2, 13), rng.randrange(3, 14)
        tuft = [(x - 1, y - 1), (x, y), (x + 1, y - 1), (x + 1, y - 2)]
        pen.point(tuft, rng.choice([GRASS_DARK, GRASS_LIGHT]))
    if variant >= 12:
        petal = ["#ffffff", "#ff9ec0", "#ffe066", "#b9a4ff"][variant - 12]
        for x, y in ((4, 4 + variant % 3), (11, 11 - variant % 2)):
            pen.point([(x, y + 2), (x + 1, y + 2)], GRASS_DARK)
            pen.point([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], petal)
            pen.point((x, y), "#f29a38")
    return image


def patch(corners: int, bands: list[tuple[float, str]], swell: float = 0) -> Image.Image:
    """A terrain tile. The bits of ``corners`` say which corners the terrain covers."""
    image, pen = blank(16, 16)
    for y in range(16):
        for x in range(16):
            u, v = (x + 0.5) / 16, (y + 0.5) / 16
            weights = ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)
            depth = sum(weight for bit, weight in enumerate(weights) if corners >> bit & 1)
            depth += 0.035 * (math.sin(u * math.tau) + math.sin(v * math.tau + 1))
            for index, (start, colour) in enumerate(bands):
                if depth > start + swell * (index >= 3):
                    pen.point((x, y), colour)
    return image


def path(corners: int) -> Image.Image:
    image = patch(corners, [(0.32, GRASS_DARK), (0.4, "#c39a62"), (0.5, "#e2c185")])
    for x, y in ((3, 4), (11, 2), (8, 10), (13, 13), (2, 12)):
        if image.getpixel((x, y)) == (0xE2, 0xC1, 0x85, 255):
            ImageDraw.Draw(image).point([(x, y), (x + 1, y)], "#d3ad70")
    return image


def water(corners: int, phase: int) -> Image.Image:
    shore = [(0.2, GRASS_DARK), (0.28, "#e8d39a"), (0.42, "#eafcff"), (0.52, "#74cbe8")]
    image = patch(corners, [*shore, (0.72, "#4fa9de")], (0, 0.04, 0.08, 0.04)[phase])
    if corners == 15:
        for x, y in ((2 + phase, 4), (11 - phase, 11)):
            ImageDraw.Draw(image).line((x, y, x + 1 + phase % 2, y), "#74cbe8")
    return image


def foliage(pen: ImageDraw.ImageDraw, balls: list[tuple[int, int, int]], tones: list[str]) -> None:
    for x, y, radius in balls:
        for step, tone in enumerate(tones):
            pen.circle((x - step * 0.6, y - step * 1.3), radius - step * 1.9, tone)


def tree(tones: list[str]) -> Image.Image:
    image, pen = blank(48, 48)
    pen.polygon([(21, 28), (26, 28), (26, 41), (28, 44), (19, 44), (21, 41)], "#8a5a3c")
    pen.line((25, 30, 25, 43), "#6b4232", 2)
    foliage(pen, [(24, 12, 10), (15, 19, 8), (32, 19, 8), (18, 27, 7), (29, 27, 7)], tones)
    foliage(pen, [(23, 20, 7)], tones)
    return outlined(image, (11, 39, 36, 47))


def bush() -> Image.Image:
    image, pen = blank(16, 16)
    foliage(pen, [(7, 6, 4), (5, 9, 4), (10, 9, 4)], ["#2f7d4a", "#4a9f52"])
    pen.point([(4, 8), (9, 5), (11, 10), (7, 10)], "#ff6b7a")
    return outlined(image, (0, 10, 15, 15))


def rock() -> Image.Image:
    image, pen = blank(16, 16)
    pen.polygon([(2, 12), (3, 7), (7, 4), (11, 5), (13, 9), (13, 13), (4, 13)], "#8a8fa8")
    pen.polygon([(4, 8), (7, 5), (10, 6), (9, 9)], "#b9bfd0")
    return outlined(image, (0, 10, 15, 15))


def cottage() -> Image.Image:
    image, pen = blank(64, 64)
    pen.rectangle((6, 34, 57, 60), "#f5e6c4")
    pen.rectangle((6, 57, 57, 60), "#8a8fa8")
    pen.rectangle((6, 36, 57, 38), "#d3b98f")
    pen.rectangle((44, 3, 50, 14), "#8a8fa8")
    pen.polygon([(9, 10), (54, 10), (61, 35), (2, 35)], "#d1574f")
    for row, y in enumerate(range(15, 36, 5)):
        inset = 7 - row * 7 // 5
        pen.line((1 + inset, y, 62 - inset, y), "#a23f48")
        for x in range(10 + row % 2 * 3, 56, 6):
            pen.line((x, y - 2, x, y), "#a23f48")
    pen.line((9, 10, 54, 10), "#f08a6c")
    pen.rounded_rectangle((26, 43, 37, 60), 4, "#8a5a3c", INK, corners=(True, True, False, False))
    pen.point((35, 53), "#ffe066")
    for x in (11, 43):
        pen.rectangle((x, 43, x + 9, 51), "#9fe0f5", "#6b4232")
        pen.line((x + 1, 47, x + 8, 47), "#6b4232")
    return outlined(image, (0, 55, 63, 63))


def person(facing: str, stride: int, hair: str, shirt: str) -> Image.Image:
    image, pen = blank(16, 20)
    bob = abs(stride)
    if facing == "side":
        legs = [(6 - 2 * bob, 17), (8 + bob, 17)]
        hands = [(7 + stride * 2, 13)]
    else:
        legs = [(5, 17 - (stride > 0)), (9, 17 - (stride < 0))]
        hands = [(3, 13 + stride), (12, 13 - stride)]
    for x, foot in legs:
        pen.rectangle((x, 14, x + 1, foot), "#4a3f63")
    pen.rectangle((4, 10, 11, 14), shirt)
    for x, y in hands:
        pen.line((x, y - 1, x, y), "#ffd2a8")
    palette = {"h": hair, "s": "#ffd2a8", "k": INK, "r": "#ffa08e"}
    for y, line in enumerate(HEADS[facing]):
        for x, letter in enumerate(line):
            if letter in palette:
                pen.point((3 + x, 2 + y + bob), palette[letter])
    return outlined(image, (2, 15, 13, 19))


def hat() -> Image.Image:
    image, pen = blank(18, 10)
    pen.ellipse((1, 4, 16, 8), "#f2c65c")
    pen.rounded_rectangle((5, 1, 12, 6), 2, "#ffe08a")
    pen.line((5, 5, 12, 5), "#d1574f")
    return outlined(image)


def gem(half_width: int) -> Image.Image:
    image, pen = blank(16, 16)
    left, right = 7 - half_width, 8 + half_width
    pen.polygon([(7, 1), (8, 1), (right, 5), (8, 11), (7, 11), (left, 5)], "#d94fd0")
    pen.polygon([(7, 1), (7, 10), (left, 5)], "#ff9cf0")
    pen.point((7, 3), "#ffffff")
    return outlined(image, (4, 12, 11, 15))


def save_atlas(
    name: str, frames: list[Image.Image], clips: list[tuple[str, int, int, str]]
) -> None:
    """Write Aseprite's format. Each clip is a name, a length, milliseconds and a direction."""
    sheet(frames, len(frames)).save(FOLDER / f"{name}.png", optimize=True)
    width, height = frames[0].size
    entries: list[dict[str, object]] = []
    tags = []
    for clip, length, duration, direction in clips:
        first = len(entries)
        tags.append({"name": clip, "from": first, "to": first + length - 1, "direction": direction})
        for index in range(first, first + length):
            box = {"x": index * width, "y": 0, "w": width, "h": height}
            entries.append({"filename": f"{name} {index}", "frame": box, "duration": duration})
    document = {"frames": entries, "meta": {"image": f"{name}.png", "frameTags": tags}}
    (FOLDER / f"{name}.json").write_text(json.dumps(document, indent=2) + "\n")


def save_person(name: str, hair: str, shirt: str) -> None:
    frames, clips = [], []
    for facing in HEADS:
        frames += [person(facing, stride, hair, shirt) for stride in (0, 1, 0, -1)]
        clips += [(f"idle {facing}", 1, 500, "forward"), (f"walk {facing}", 3, 120, "pingpong")]
    save_atlas(name, frames, clips)


def collision(boxes: list[tuple[int, int, int, int]]) -> str:
    shapes = (f'<object x="{x}" y="{y}" width="{w}" height="{h}"/>' for x, y, w, h in boxes)
    return f"<objectgroup>{''.join(shapes)}</objectgroup>"


def save_tileset(name: str, size: int, lines: list[str]) -> None:
    head = f'<tileset version="1.8" name="{name}" tilewidth="{size}" tileheight="{size}">'
    text = "\n ".join([f'<?xml version="1.0" encoding="UTF-8"?>\n{head}', *lines])
    (FOLDER / f"{name}.tsx").write_text(f"{text}\n</tileset>\n")


def save_ground() -> None:
    """Rows of sixteen: grass, path, and the four frames of water."""
    tiles = [grass(index) for index in range(16)] + [path(corners) for corners in range(16)]
    tiles += [water(corners, phase) for phase in range(4) for corners in range(16)]
    sheet(tiles, 16).save(FOLDER / "ground.png", optimize=True)
    lines = ['<image source="ground.png" width="256" height="96"/>']
    for corners in range(1, 16):
        wet = [(bit % 2 * 8, bit // 2 * 8, 8, 8) for bit in range(4) if corners >> bit & 1]
        frames = (f'<frame tileid="{32 + 16 * n + corners}" duration="280"/>' for n in range(4))
        animation = f"<animation>{''.join(frames)}</animation>"
        lines.append(f'<tile id="{32 + corners}">{collision(wet)}{animation}</tile>')
    save_tileset("ground", 16, lines)


def save_scenery() -> None:
    trunk, low = (19, 38, 10, 8), (1, 8, 14, 7)
    things = {
        "oak": (tree(["#256b4a", "#36904f", "#5cb85a"]), trunk),
        "maple": (tree(["#b5503c", "#e0823d", "#f5b350"]), trunk),
        "bush": (bush(), low),
        "rock": (rock(), low),
        "cottage": (cottage(), (5, 36, 54, 26)),
    }
    lines = []
    for index, (name, (image, box)) in enumerate(things.items()):
        image.save(FOLDER / f"{name}.png", optimize=True)
        source = f'<image source="{name}.png" width="{image.width}" height="{image.height}"/>'
        lines.append(f'<tile id="{index}">{source}{collision([box])}</tile>')
    save_tileset("scenery", 64, lines)


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    save_ground()
    save_scenery()
    save_person("hero", "#8a4b2d", "#3f7fd9")
    save_person("keeper", "#e8e6f0", "#9b59c9")
    save_atlas("gem", [gem(half) for half in (4, 3, 1, 0)], [("spin", 4, 130, "pingpong")])
    hat().save(FOLDER / "hat.png", optimize=True)


if __name__ == "__main__":
    main()
