"""Reads AngelCode's BMFont files, in their text, XML and binary forms."""

from __future__ import annotations

import re
import struct
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from bee_web.assets.documents import (
    FormatError,
    Node,
    decode_text,
    is_xml,
    number,
    parse_xml,
    reading,
    resolve_name,
    whole,
)

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from bee_web.assets import Frame, Image
    from bee_web.assets.library import Assets

    Entry = tuple[str, Node]

__all__ = ["BitmapFont", "Glyph", "load_bitmap_font", "pages_of"]

MAX_FONT_BYTES = 16 * 2**20
MAX_PIXELS = 16_384

_FIELD = re.compile(r'(?<!\w)(\w+)=(?:"([^"]*)"|(\S*))')
_RECORDS = {
    # By block type: the name of its entries in the other forms, their layout and their fields.
    1: ("info", "<h", "size"),
    2: ("common", "<HH6xB", "lineHeight base flags"),
    4: ("char", "<IHHHHhhhBx", "id x y width height xoffset yoffset xadvance page"),
    5: ("kerning", "<IIh", "first second amount"),
}
_PAGES_BLOCK = 3
_PACKED_BIT = 0x80


class Glyph(NamedTuple):
    """One character's picture, where it lies from the top of the line, and its width."""

    frame: Frame | None
    x: float
    y: float
    advance: float


class BitmapFont(NamedTuple):
    """All measures are in pixels of its images."""

    size: float
    line_height: float
    base: float
    """From the top of a line to its baseline."""
    glyphs: dict[str, Glyph]
    kerning: dict[str, float]
    """By pair of characters."""


@lru_cache(maxsize=32)
def load_bitmap_font(assets: Assets, name: str) -> BitmapFont:
    """Raises an ``AssetError`` that names the file and the cause."""
    name = assets.resolve(name)
    with reading(name):
        data = assets.read_bytes(name)
        if len(data) > MAX_FONT_BYTES:
            raise FormatError(f"it is larger than the limit of {MAX_FONT_BYTES >> 20} MiB")
        entries: dict[str, list[Node]] = {}
        for tag, node in _entries(data):
            entries.setdefault(tag, []).append(node)
        if not {"common", "page", "char"} <= entries.keys():
            raise FormatError("it is not a whole BMFont file: it needs common, page and char")
        common = entries["common"][0]
        if whole(common, "packed", 0) or whole(common, "flags", 0) & _PACKED_BIT:
            raise FormatError("characters packed into colour channels are not supported")
        if any(
            node.get("fieldType", "none") != "none" for node in entries.get("distanceField", ())
        ):
            raise FormatError("it is a distance field. Export it as a plain bitmap font")
        pages = {
            whole(page, "id", 0): assets.image(resolve_name(name, page["file"]))
            for page in entries["page"]
        }
        height = whole(common, "lineHeight", least=1, most=MAX_PIXELS)
        # A negative size says that it is the height of the letters, and not of their cells.
        size = abs(number(entries.get("info", [{}])[0], "size", 0, most=MAX_PIXELS))
        base = number(common, "base", height, most=MAX_PIXELS)
        kerning = {
            first + second: number(node, "amount", most=MAX_PIXELS)
            for node in entries.get("kerning", ())
            if (first := _character(node, "first")) and (second := _character(node, "second"))
        }
        glyphs = dict(_glyphs(entries["char"], pages))
        return BitmapFont(size if size >= 1 else height, height, base, glyphs, kerning)


def pages_of(name: str, data: bytes) -> list[str]:
    """The images that a font's file names, which do not have to be loaded yet."""
    return [resolve_name(name, node["file"]) for tag, node in _entries(data) if tag == "page"]


def _character(node: Node, key: str) -> str:
    """Empty for the id -1, under which BMFont saves a mark for unknown characters."""
    code = whole(node, key)
    return chr(code) if 0 <= code < 0x110000 else ""


def _glyphs(nodes: Iterable[Node], pages: dict[int, Image]) -> Iterator[tuple[str, Glyph]]:
    for node in nodes:
        with reading(f"char {node.get('id', '')!s:.20}"):
            x, y, width, height = (whole(node, k, least=0) for k in ("x", "y", "width", "height"))
            if (page := whole(node, "page", 0)) not in pages:
                raise FormatError(f"there is no page {page}")
            frame = pages[page].region((x, y, width, height)) if width and height else None
            keys = ("xoffset", "yoffset", "xadvance")
            if character := _character(node, "id"):
                yield character, Glyph(frame, *(number(node, k, most=MAX_PIXELS) for k in keys))


def _entries(data: bytes) -> Iterator[Entry]:
    if data.startswith(b"BMF"):
        yield from _binary_entries(data)
    elif is_xml(data):
        yield from ((element.tag, element.attrib) for element in parse_xml(data).iter())
    else:
        for line in re.split("[\r\n]", decode_text(data)):
            # Some tools end a char with letter="x", and do not escape a quote there.
            tag, _, fields = line.strip().partition(" letter=")[0].replace("\t", " ").partition(" ")
            yield tag, {key: quoted or bare for key, quoted, bare in _FIELD.findall(fields)}


def _binary_entries(data: bytes) -> Iterator[Entry]:
    if data[3:4] != b"\3":
        raise FormatError("only version 3 of the binary form is supported")
    at = 4
    try:
        while at < len(data):
            kind, length = struct.unpack_from("<BI", data, at)
            block, at = data[at + 5 : at + 5 + length], at + 5 + length
            if at > len(data):
                raise FormatError("it is cut short")
            if kind == _PAGES_BLOCK:
                files = block.rstrip(b"\0").decode().split("\0")
                yield from (("page", {"id": page, "file": f}) for page, f in enumerate(files))
            elif kind in _RECORDS:
                tag, layout, fields = _RECORDS[kind]
                records = block if kind > _PAGES_BLOCK else block[: struct.calcsize(layout)]
                for values in struct.iter_unpack(layout, records):
                    yield tag, dict(zip(fields.split(), values, strict=True))
    except struct.error as error:
        raise FormatError(f"a block has the wrong length ({error})") from error
