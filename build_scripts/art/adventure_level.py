"""Lays out examples/adventure/glade.tmx, which can then be edited in Tiled."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from pathlib import Path

TARGET = Path(__file__).parents[2] / "examples" / "adventure" / "glade.tmx"
COLUMNS, ROWS = 44, 34
GRASS, PATH, WATER = 1, 17, 33
OAK, MAPLE, BUSH, ROCK, COTTAGE = range(97, 102)
HERO, KEEPER = (20.5, 17), (18, 14.5)
GEMS = [(24.5, 20.5), (35, 10), (36, 26), (22, 28), (7, 25), (8, 9), (26, 6), (11, 18)]

Terrain = Callable[[float, float], bool]


def is_water(x: float, y: float) -> bool:
    pools = [(28, 14, 4.6, 3.2), (31, 16, 3.4, 3.0), (12, 26, 3.3, 2.3)]
    return any(math.hypot((x - px) / rx, (y - py) / ry) < 1 for px, py, rx, ry in pools)


def is_path(x: float, y: float) -> bool:
    road = 6 < x < 38 and abs(y - 19.6 - 1.8 * math.sin((x - 22) / 6)) < 1.1
    lane = 5 < y < 30 and abs(x - 21 - math.sin(y / 4)) < 1.05
    return road or lane or (15 < x < 18 and 13 < y < 19)


def corners(terrain: Terrain, x: int, y: int) -> int:
    return sum(terrain(x + bit % 2, y + bit // 2) << bit for bit in range(4))


def scenery(rng: random.Random) -> dict[tuple[int, int], int]:
    placed = {(14, 13): COTTAGE, (22, 11): MAPLE}
    taken = [(15, 12), (17, 12), (16, 10), (23, 11), HERO, KEEPER, *GEMS]
    spots = [(x, y) for y in range(ROWS) for x in range(COLUMNS)]
    rng.shuffle(spots)
    for x, y in spots:
        edge = min(x, y - 1, COLUMNS - 1 - x, ROWS - 1 - y) < 3
        blocked = any(
            corners(terrain, x + dx, y + dy)
            for terrain in (is_water, is_path)
            for dx in (-1, 0, 1)
            for dy in (-1, 0)
        )
        if blocked or any(math.dist((x, y), spot) < (1.9 if edge else 3.1) for spot in taken):
            continue
        kind = rng.choice([OAK, OAK, OAK, MAPLE] + ([] if edge else [BUSH, BUSH, ROCK]))
        # A tile is drawn from its cell's bottom-left corner, and a trunk is one cell in.
        column = x - (kind in (OAK, MAPLE))
        if column >= 0:
            placed[column, y] = kind
            taken.append((x, y))
    return placed


def layer(name: str, gid_at: Callable[[int, int], int], *flags: str) -> str:
    rows = (",".join(str(gid_at(x, y)) for x in range(COLUMNS)) for y in range(ROWS))
    items = "".join(f'<property name="{flag}" type="bool" value="true"/>' for flag in flags)
    properties = f"  <properties>{items}</properties>\n" if flags else ""
    data = ",\n".join(rows)
    return (
        f' <layer name="{name}" width="{COLUMNS}" height="{ROWS}">\n{properties}'
        f'  <data encoding="csv">\n{data}\n</data>\n </layer>'
    )


def main() -> None:
    rng = random.Random(4)
    things = scenery(rng)

    def terrain(x: int, y: int) -> int:
        wet, trodden = corners(is_water, x, y), corners(is_path, x, y)
        return WATER + wet if wet else PATH + trodden if trodden else 0

    def meadow(x: int, y: int) -> int:
        return GRASS + rng.randrange(16 if rng.random() < 0.25 and not terrain(x, y) else 12)

    actors = [("hero", "Robin", HERO), ("keeper", "Keeper", KEEPER)]
    actors += [("gem", "", spot) for spot in GEMS]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map version="1.8" orientation="orthogonal" width="{COLUMNS}" height="{ROWS}"'
        f' tilewidth="16" tileheight="16" nextobjectid="{len(actors) + 1}">',
        f' <tileset firstgid="{GRASS}" source="art/ground.tsx"/>',
        f' <tileset firstgid="{OAK}" source="art/scenery.tsx"/>',
        layer("Meadow", meadow),
        layer("Paths and ponds", terrain),
        layer("Scenery", lambda x, y: things.get((x, y), 0), "y_sort"),
        ' <objectgroup name="Actors">',
        '  <properties><property name="y_sort" type="bool" value="true"/></properties>',
        *(
            f'  <object id="{number}" name="{name}" type="{kind}" x="{x * 16:g}" y="{y * 16:g}">'
            "<point/></object>"
            for number, (kind, name, (x, y)) in enumerate(actors, 1)
        ),
        " </objectgroup>",
        "</map>\n",
    ]
    TARGET.write_text("\n".join(lines))


if __name__ == "__main__":
    main()
