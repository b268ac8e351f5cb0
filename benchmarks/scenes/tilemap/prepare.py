"""One map in Tiled's JSON for both engines: full ground, and two layers with gaps."""

import io
import json
import random

from PIL import Image, ImageDraw

TILE = 16
SHARES = (1.0, 0.5, 0.2)


def tileset(rng):
    image = Image.new("RGBA", (8 * TILE, len(SHARES) * TILE))
    pen = ImageDraw.Draw(image)
    for left in range(0, image.width, TILE):
        for row, shape in enumerate((pen.rectangle, pen.ellipse, pen.ellipse)):
            inset, top = 2 * row, row * TILE
            box = (left + inset, top + inset, left + TILE - 1 - inset, top + TILE - 1 - inset)
            shape(box, tuple(rng.randrange(60, 256) for _ in range(3)))
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def files(n):
    rng = random.Random(1)
    area = {"x": 0, "y": 0, "width": n, "height": n}
    cell = {"tilewidth": TILE, "tileheight": TILE}
    layers = []
    for row, share in enumerate(SHARES):
        gids = [0, *range(8 * row + 1, 8 * row + 9)]
        data = rng.choices(gids, [1 - share, *[share / 8] * 8], k=n * n)
        look = {"name": str(row), "opacity": 1, "visible": True}
        layers.append({"type": "tilelayer", "data": data} | area | look)
    sheet = {"name": "tiles", "firstgid": 1, "image": "tiles.png", "margin": 0, "spacing": 0}
    sheet |= {"imagewidth": 8 * TILE, "imageheight": len(SHARES) * TILE} | cell
    level = {"orientation": "orthogonal", "layers": layers, "tilesets": [sheet]} | area | cell
    return {"level.json": json.dumps(level).encode(), "tiles.png": tileset(rng)}
