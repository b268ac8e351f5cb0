"""Affine matrices as plain tuples, in the order of the canvas's ``setTransform``."""

from __future__ import annotations

from math import cos, pi, sin

Matrix = tuple[float, float, float, float, float, float]
"""``(a, b, c, d, x, y)``: a point (u, v) goes to (a·u + c·v + x, b·u + d·v + y)."""

Linear = tuple[float, float, float, float]
"""A matrix without its translation."""

IDENTITY: Matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
UPRIGHT: Linear = IDENTITY[:4]
_RADIANS = pi / 180
_FLAT = 1e-14
"""A scale of 0 between two turns leaves a determinant of rounding errors, which is below this."""
_QUARTER_TURNS = ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))


def linear(degrees: float, scale_x: float, scale_y: float) -> Linear:
    """Scale, then turn clockwise. Exact at right angles, so turned boxes still only touch."""
    if degrees % 90.0:
        angle = degrees * _RADIANS
        cosine = cos(angle)
        sine = sin(angle)
    else:
        cosine, sine = _QUARTER_TURNS[int(degrees // 90.0) % 4]
    return cosine * scale_x, sine * scale_x, -sine * scale_y, cosine * scale_y


def cos_sin(degrees: float) -> tuple[float, float]:
    """The cosine and sine of an angle."""
    return linear(degrees, 1.0, 1.0)[:2]


def multiply(outer: Matrix, inner: Matrix) -> Matrix:
    """The matrix that applies ``inner``, then ``outer``."""
    a, b, c, d, x, y = outer
    e, f, g, h, u, v = inner
    return (
        a * e + c * f,
        b * e + d * f,
        a * g + c * h,
        b * g + d * h,
        a * u + c * v + x,
        b * u + d * v + y,
    )


def invert(matrix: Matrix) -> Matrix | None:
    """The inverse, or None for a matrix that flattens the plane."""
    a, b, c, d, x, y = matrix
    det = a * d - b * c
    if abs(det) <= _FLAT * (a * a + b * b + c * c + d * d):
        return None
    return d / det, -b / det, -c / det, a / det, (c * y - d * x) / det, (b * x - a * y) / det


def apply(matrix: Matrix, u: float, v: float) -> tuple[float, float]:
    """Where ``matrix`` takes a point."""
    a, b, c, d, x, y = matrix
    return a * u + c * v + x, b * u + d * v + y


def bounds(
    matrix: Matrix, u: float, v: float, width: float, height: float
) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of the upright box around a box at (u, v), transformed."""
    a, b, c, d, x, y = matrix
    left = right = a * u + c * v
    top = bottom = b * u + d * v
    if a < 0.0:
        left += a * width
    else:
        right += a * width
    if d < 0.0:
        top += d * height
    else:
        bottom += d * height
    if c < 0.0:
        left += c * height
    else:
        right += c * height
    if b < 0.0:
        top += b * width
    else:
        bottom += b * width
    # Added last, so that a box measured at (0, 0) and moved later has the very same edges.
    return x + left, y + top, x + right, y + bottom
