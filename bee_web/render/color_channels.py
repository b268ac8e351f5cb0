"""Colours as numbers, so that they can be mixed."""

from __future__ import annotations

import re
from colorsys import hls_to_rgb
from functools import lru_cache
from math import tau

from bee_web.host import current_host
from bee_web.render.color import _NAMES, Color, css

# The values of CSS's colour names, in the alphabetical order of the names.
_VALUES = """
f0f8ff faebd7 00ffff 7fffd4 f0ffff f5f5dc ffe4c4 000000 ffebcd 0000ff 8a2be2 a52a2a deb887 5f9ea0
7fff00 d2691e ff7f50 6495ed fff8dc dc143c 00ffff 00008b 008b8b b8860b a9a9a9 006400 a9a9a9 bdb76b
8b008b 556b2f ff8c00 9932cc 8b0000 e9967a 8fbc8f 483d8b 2f4f4f 2f4f4f 00ced1 9400d3 ff1493 00bfff
696969 696969 1e90ff b22222 fffaf0 228b22 ff00ff dcdcdc f8f8ff ffd700 daa520 808080 008000 adff2f
808080 f0fff0 ff69b4 cd5c5c 4b0082 fffff0 f0e68c e6e6fa fff0f5 7cfc00 fffacd add8e6 f08080 e0ffff
fafad2 d3d3d3 90ee90 d3d3d3 ffb6c1 ffa07a 20b2aa 87cefa 778899 778899 b0c4de ffffe0 00ff00 32cd32
faf0e6 ff00ff 800000 66cdaa 0000cd ba55d3 9370db 3cb371 7b68ee 00fa9a 48d1cc c71585 191970 f5fffa
ffe4e1 ffe4b5 ffdead 000080 fdf5e6 808000 6b8e23 ffa500 ff4500 da70d6 eee8aa 98fb98 afeeee db7093
ffefd5 ffdab9 cd853f ffc0cb dda0dd b0e0e6 800080 663399 ff0000 bc8f8f 4169e1 8b4513 fa8072 f4a460
2e8b57 fff5ee a0522d c0c0c0 87ceeb 6a5acd 708090 708090 fffafa 00ff7f 4682b4 d2b48c 008080 d8bfd8
ff6347 40e0d0 ee82ee f5deb3 ffffff f5f5f5 ffff00 9acd32
"""
_HEX = dict(zip(sorted(_NAMES - {"transparent"}), _VALUES.split(), strict=True))
_HEX["transparent"] = "00000000"
_UNITS_IN_A_TURN = {"deg": 360, "grad": 400, "rad": tau, "turn": 1, "": 360}


def channels(color: Color, name: str) -> tuple[int, ...]:
    """Red, green, blue and alpha, from 0 to 255."""
    written = css(color, name)
    if written.endswith(")"):
        try:
            return _from_function(written)
        except ValueError:
            raise ValueError(
                f"Here {name} cannot be {color!r}: use a name, a hex colour, rgb() or hsl()."
            ) from None
    digits = _HEX.get(written) or written[1:]
    if len(digits) < 6:
        digits = "".join(digit * 2 for digit in digits)
    return (*bytes.fromhex(digits), 255)[:4]


def _from_function(written: str) -> tuple[int, ...]:
    function, *parts = re.findall(r"[^\s,/()]+", written)
    first, second, third, alpha = (*parts, "1")[:4]
    if function in ("rgb", "rgba"):
        rgb = tuple(_fraction(part, 255) for part in (first, second, third))
    elif function in ("hsl", "hsla"):
        unit = next(unit for unit in _UNITS_IN_A_TURN if first.endswith(unit))
        hue = float(first.removesuffix(unit)) / _UNITS_IN_A_TURN[unit]
        rgb = hls_to_rgb(hue % 1.0, _fraction(third, 100), _fraction(second, 100))
    else:
        raise ValueError(function)
    return tuple(round(255 * part) for part in (*rgb, _fraction(alpha, 1)))


def _fraction(part: str, whole: float) -> float:
    value = float(part[:-1]) / 100 if part.endswith("%") else float(part) / whole
    return min(1.0, max(0.0, value))


@lru_cache(maxsize=1024)
def color_numbers(color: str | None) -> tuple[int, float]:
    """The 0xRRGGBB and the opacity, from 0 to 1, of a colour that ``css`` gave."""
    if color is None:
        return 0, 0.0
    if len(color) == len("#rrggbb") and color[0] == "#":  # Computed colours miss every cache.
        return int(color[1:], 16), 1.0
    try:
        red, green, blue, alpha = channels(color, "color")
    except ValueError:  # Only a browser knows colour spaces such as oklch, and only it paints.
        bridge = current_host().bridge("replay")
        red, green, blue, alpha = (255,) * 4 if bridge is None else bridge.colorChannels(color)
    return red << 16 | green << 8 | blue, alpha / 255
