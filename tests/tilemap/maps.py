"""Small Tiled files, written from the parts that a test cares about."""

import struct
import zlib

from bee_web.tilemap.reader import MapReader

TILESET = (
    '<tileset firstgid="1" name="land" tilewidth="16" tileheight="16">'
    '<image source="land.png"/>{}</tileset>'
)


def png(width, height):
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    pixels = zlib.compress(bytes((width + 1) * height))
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def attributes(values):
    return " ".join(f'{key.rstrip("_")}="{value}"' for key, value in values.items())


def properties(**values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string"}
    items = (
        f'<property name="{name}" type="{kinds[type(value)]}" value="{str(value).lower()}"/>'
        for name, value in values.items()
    )
    return f"<properties>{''.join(items)}</properties>"


def layer(rows, inner="", name="Ground", **extra):
    data = ",\n".join(",".join(map(str, row)) for row in rows)
    return (
        f'<layer name="{name}" width="{len(rows[0])}" height="{len(rows)}" {attributes(extra)}>'
        f'{inner}<data encoding="csv">\n{data}\n</data></layer>'
    )


def tmx(body, tiles="", tileset=TILESET, **extra):
    fields = {"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 16}
    fields |= {"tileheight": 16} | extra
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f"<map {attributes(fields)}>\n{tileset.format(tiles)}\n{body}\n</map>\n"
    )


def as_bytes(files):
    return {name: d.encode() if isinstance(d, str) else d for name, d in files.items()}


def read(text, name="level.tmx", files=None, project=None):
    """Read a map whose images are all 64×64."""
    files = as_bytes({name: text} | (files or {}))
    return MapReader(name, files.__getitem__, lambda _: (64, 64), project).read()
