"""Maps that use each drawing feature of Tiled, on tiles with no symmetry.

``python -m tests.tilemap.gallery`` has tmxrasterizer draw them into ``pictures/`` again.
"""

import io
import random
import tempfile
from pathlib import Path

from PIL import Image

from build_scripts.compare_maps import reference
from tests.tilemap.maps import as_bytes, layer, properties, tmx

PICTURES = Path(__file__).parent / "pictures"


def noise(width, height, seed):
    """Blots of 4 pixels, some transparent, some half so, and some magenta."""
    rng = random.Random(seed)
    colours = [(0, 0, 0, 0), (255, 0, 255, 255), (250, 250, 20, 128)]
    colours += [(rng.randrange(256), rng.randrange(256), rng.randrange(256), 255) for _ in range(5)]
    image = Image.new("RGBA", (width // 4 + 1, height // 4 + 1))
    image.putdata([rng.choice(colours) for _ in range(image.width * image.height)])
    image = image.resize((image.width * 4, image.height * 4), Image.Resampling.NEAREST)
    return encode(image.crop((0, 0, width, height)))


def encode(image):
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def tileset(width=16, height=16, extra="", inner="", image=""):
    return (
        f'<tileset firstgid="1" name="t" tilewidth="{width}" tileheight="{height}" {extra}>'
        f'{inner}<image source="noise.png" {image}/></tileset>'
    )


def scatter(columns=9, rows=5, flips=8, seed=0):
    rng = random.Random(seed)
    gids = [[rng.randrange(5) for _ in range(columns)] for _ in range(rows)]
    return [[gid and gid | rng.randrange(flips) << 29 for gid in row] for row in gids]


def grid_map(tiles=None, flips=8, inner="", **fields):
    body = layer(scatter(flips=flips), inner)
    return tmx(body, tileset=tiles or tileset(), width=9, height=5, **fields)


def infinite(**fields):
    chunks = "".join(
        f'<chunk x="{x}" y="{y}" width="16" height="16">'
        f"{','.join(str(gid) for row in scatter(16, 16, 1, x) for gid in row)}</chunk>"
        for x, y in ((-16, -16), (0, 0))
    )
    body = f'<layer width="4" height="4"><data encoding="csv">{chunks}</data></layer>'
    return tmx(body, tileset=tileset(8, 4), infinite=1, tilewidth=8, tileheight=4, **fields)


def objects(tiles, **fields):
    placed = [
        'gid="1" x="20" y="40"',
        f'gid="{2 | 1 << 31}" x="40" y="36" width="32" height="48"',
        f'gid="{3 | 1 << 30}" x="50" y="30" rotation="90"',
        'gid="4" x="70" y="20" rotation="180"',
        'gid="4" x="30" y="30" visible="0"',
    ]
    body = f"<objectgroup>{''.join(f'<object {each}/>' for each in placed)}</objectgroup>"
    return tmx(body, tileset=tiles, width=7, height=5, **fields)


OFFSET = '<tileoffset x="3" y="-2"/>'
COLLECTION = (
    '<tileset firstgid="1" name="c" tilewidth="64" tileheight="64">'
    + "".join(f'<tile id="{n}"><image source="{"ab"[n % 2]}.png"/></tile>' for n in range(4))
    + "</tileset>"
)
LAYERED = f"""
<imagelayer offsetx="5" offsety="-6" repeatx="1" tintcolor="#80ff80">
  <image source="a.png"/>
</imagelayer>
<group offsetx="4" offsety="3" opacity="0.8" tintcolor="#ffc080">
  {layer(scatter(), offsetx=-7, opacity=0.5, tintcolor="#80ffff")}
  {layer(scatter(seed=1), visible=0)}
  <imagelayer offsetx="40" offsety="20"><image source="b.png" trans="ff00ff"/></imagelayer>
  <objectgroup offsety="8"><object gid="2" x="90" y="40"/></objectgroup>
</group>"""

MAPS = {
    "flips": grid_map(tileset(extra='margin="3" spacing="2"')),
    "colour-key": grid_map(tileset(image='trans="ff00ff"')),
    "tall-tiles": grid_map(tileset(20, 28, inner=OFFSET)),
    "left-up": grid_map(tileset(20, 28), renderorder="left-up"),
    "y-sorted": grid_map(tileset(20, 28), inner=properties(y_sort=True)),
    "collection": grid_map(COLLECTION),
    "layers": tmx(LAYERED, tileset=tileset(16, 24), width=9, height=5),
    "isometric": grid_map(tileset(16, 20), orientation="isometric", tileheight=8),
    "objects": objects(tileset(inner=OFFSET)),
    "objects-centred": objects(tileset(extra='objectalignment="center"')),
    "objects-isometric": objects(tileset(), orientation="isometric", tilewidth=32),
    "infinite-isometric": infinite(orientation="isometric"),
    "infinite-staggered": infinite(orientation="staggered", staggeraxis="y", staggerindex="even"),
}
for axis in "xy":
    for index in ("odd", "even"):
        stagger = {"staggeraxis": axis, "staggerindex": index}
        MAPS[f"staggered-{axis}-{index}"] = grid_map(orientation="staggered", **stagger)
        MAPS[f"hexagonal-{axis}-{index}"] = grid_map(
            tileset(16, 20), flips=1, orientation="hexagonal", hexsidelength=6, **stagger
        )

FILES = as_bytes(
    {f"{name}.tmx": text for name, text in MAPS.items()}
    | {"noise.png": noise(64, 64, 0), "a.png": noise(24, 12, 1), "b.png": noise(16, 30, 2)}
)


def write(folder):
    for name, data in FILES.items():
        (folder / name).write_bytes(data)


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(scratch))
        for name in MAPS:
            reference(Path(scratch, f"{name}.tmx")).save(PICTURES / f"{name}.png", optimize=True)
