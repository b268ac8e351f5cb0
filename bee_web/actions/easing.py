"""Easings: functions from the fraction of the time to the fraction of the way."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import cos, pi, sin, sqrt
from types import MappingProxyType

from bee_web.errors import callback, number, unknown

Easing = Callable[[float], float]

_HALF_PI = pi / 2
_OVERSHOOT = 1.70158


def _back(overshoot: float) -> Easing:
    return lambda t: t * t * (t + overshoot * (t - 1.0))


def _elastic(period: float) -> Easing:
    turn = 2 * pi / period
    return lambda t: 2.0 ** (10.0 * t - 10.0) * cos((1.0 - t) * turn) if t > 0.0 else 0.0


def _bounce_out(t: float) -> float:
    t *= 2.75
    if t < 1.0:
        return t * t
    if t < 2.0:
        return (t - 1.5) ** 2 + 0.75
    if t < 2.5:
        return (t - 2.25) ** 2 + 0.9375
    return (t - 2.625) ** 2 + 0.984375


def _out(ease_in: Easing) -> Easing:
    return lambda t: 1.0 - ease_in(1.0 - t)


def _in_out(ease_in: Easing) -> Easing:
    return lambda t: 0.5 * ease_in(t + t) if t < 0.5 else 1.0 - 0.5 * ease_in(2.0 - t - t)


def _build() -> dict[str, Easing]:
    families: dict[str, Easing] = {
        "quad": lambda t: t * t,
        "cubic": lambda t: t * t * t,
        "quart": lambda t: t**4.0,
        "quint": lambda t: t**5.0,
        "sine": lambda t: 1.0 - cos(t * _HALF_PI),
        "expo": lambda t: 2.0 ** (10.0 * t - 10.0) if t > 0.0 else 0.0,
        "circ": lambda t: 1.0 - sqrt(abs(1.0 - t * t)),
        "back": _back(_OVERSHOOT),
        "elastic": _elastic(0.3),
        "bounce": _out(_bounce_out),
    }
    easings: dict[str, Easing] = {"linear": lambda t: t}
    for name, ease_in in families.items():
        easings[f"{name}_in"] = ease_in
        easings[f"{name}_out"] = _out(ease_in)
        easings[f"{name}_in_out"] = _in_out(ease_in)
    # By convention these two swing wider than their halves would.
    easings["back_in_out"] = _in_out(_back(_OVERSHOOT * 1.525))
    easings["elastic_in_out"] = _in_out(_elastic(0.45))
    # The commonest are spelt out, which saves a call for each entity in each frame.
    easings["quad_out"] = lambda t: t * (2.0 - t)
    easings["quad_in_out"] = lambda t: 2.0 * t * t if t < 0.5 else t * (4.0 - t - t) - 1.0
    easings["cubic_out"] = lambda t: t * (3.0 + t * (t - 3.0))
    easings["sine_out"] = lambda t: sin(t * _HALF_PI)
    easings["sine_in_out"] = lambda t: 0.5 - 0.5 * cos(t * pi)
    easings["bounce_out"] = _bounce_out
    return easings


EASINGS: Mapping[str, Easing] = MappingProxyType(_build())
"""The easings by name: ``"linear"``, ``"quad_in"``, ``"quad_out"``, ``"quad_in_out"`` and so on."""


def easing(ease: str | Easing) -> Easing:
    """The function for a name, or a game's own function with its results checked."""
    if isinstance(ease, str):
        if ease.lower() in EASINGS:
            return EASINGS[ease.lower()]
        raise ValueError(_unknown_easing(ease))
    callback(ease, "ease")
    return lambda t: number(ease(t), "An easing's result")


def _unknown_easing(name: str) -> str:
    """Other engines put the words in another order, as in "easeOutBack" and "Back.easeOut"."""
    written = name.lower()
    family = next((each[:-3] for each in EASINGS if each[:-3] in written), "")
    ends = [end for end in ("in", "out") if end in written.replace(family, "")]
    meant = "_".join((family, *ends))
    if meant in EASINGS:
        return f"Unknown easing {name!r}. Did you mean {meant!r}?"
    return unknown("easing", name, EASINGS)
