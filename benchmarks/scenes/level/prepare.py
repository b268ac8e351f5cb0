"""Six corridors with posts in them, in Tiled's JSON."""

import json

COLUMNS, ROWS = 50, 38


def is_solid(column, row):
    is_post = row % 6 == 5 and (column + row) % 17 == 0
    return row % 6 == 0 or column in (0, COLUMNS - 1) or is_post


def files(_):
    area = {"x": 0, "y": 0, "width": COLUMNS, "height": ROWS}
    cell = {"tilewidth": 16, "tileheight": 16}
    data = [int(is_solid(column, row)) for row in range(ROWS) for column in range(COLUMNS)]
    layer = {"type": "tilelayer", "name": "walls", "data": data, "opacity": 1, "visible": True}
    sheet = {"name": "sprite", "firstgid": 1, "image": "sprite.png", "margin": 0, "spacing": 0}
    sheet |= {"imagewidth": 16, "imageheight": 16} | cell
    level = {"orientation": "orthogonal", "layers": [layer | area], "tilesets": [sheet]}
    return {"level.json": json.dumps(level | area | cell).encode()}
