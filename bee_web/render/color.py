"""Colours, checked: the canvas would ignore a bad one and draw with the one before."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from bee_web.errors import number, unknown

Color = str | Sequence[float]
"""A CSS colour, or red, green, blue and optionally alpha from 0 to 255."""

_NAME_LIST = """
aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet brown
burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue
darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki darkmagenta darkolivegreen darkorange
darkorchid darkred darksalmon darkseagreen darkslateblue darkslategray darkslategrey darkturquoise
darkviolet deeppink deepskyblue dimgray dimgrey dodgerblue firebrick floralwhite forestgreen fuchsia
gainsboro ghostwhite gold goldenrod gray green greenyellow grey honeydew hotpink indianred indigo
ivory khaki lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan
lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen lightskyblue
lightslategray lightslategrey lightsteelblue lightyellow lime limegreen linen magenta maroon
mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen mediumslateblue
mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream mistyrose moccasin
navajowhite navy oldlace olive olivedrab orange orangered orchid palegoldenrod palegreen
paleturquoise palevioletred papayawhip peachpuff peru pink plum powderblue purple rebeccapurple red
rosybrown royalblue saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue slateblue
slategray slategrey snow springgreen steelblue tan teal thistle tomato transparent turquoise violet
wheat white whitesmoke yellow yellowgreen
"""
_NAMES = frozenset(_NAME_LIST.split())
_NOTATION = (
    r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})"
    r"|(rgba?|hsla?|hwb|(ok)?l(ab|ch))\(\s*([-+.\d][-+.\w%]*[\s,/]+){2,3}[-+.\d][-+.\w%]*\s*\)"
    r"|color(-mix)?\(.+\)"
)


def css(color: Color, name: str = "color") -> str:
    """``color`` as a string that the canvas accepts."""
    if isinstance(color, str):
        return _checked(color)
    if type(color) is tuple and 3 <= len(color) <= 4:
        try:
            return "#" + bytes(color).hex()
        except (TypeError, ValueError):  # A part has a fraction, or is wrong.
            pass
    if not isinstance(color, Sequence) or len(color) not in (3, 4):
        raise TypeError(f"{name} must be like 'red', '#ff8800' or (255, 136, 0), not {color!r}.")
    parts = [round(number(part, name)) for part in color]
    if min(parts) < 0 or max(parts) > 255:
        raise ValueError(f"The parts of {name} go from 0 to 255, but it is {color!r}.")
    return "#" + bytes(parts).hex()


def optional_css(color: Color | None, name: str) -> str | None:
    """Like ``css``, but None stands for no colour."""
    return None if color is None else css(color, name)


@lru_cache(maxsize=1024)
def _checked(color: str) -> str:
    plain = color.strip().lower()
    if plain in _NAMES or re.fullmatch(_NOTATION, plain):
        return plain
    raise ValueError(unknown("colour", color, _NAMES))
