"""Random kernels give what Python does: the result, the arrays, or the exception and its line."""

import math
import os
import random
import sys
import traceback
import warnings
from array import array

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "emscripten", reason="translations run in Pyodide")
ROUNDS = int(os.environ.get("FUZZ_ROUNDS") or 240)
INTS = [
    "n",
    "m",
    "i",
    "k",
    "2",
    "3",
    "7",
    "0",
    "(-1)",
    "(-4)",
    "True",
    "len(a)",
    "SIZE",
    "1103515245",
]
FLOATS = ["x", "y", "0.5", "2.5", "(-1.5)", "0.1", "0.0", "1e308", "s.speed"]


class Thing:
    speed = 1.25


def whole(rng, depth):
    if depth <= 0:
        return rng.choice(INTS)
    one, other = whole(rng, depth - 1), whole(rng, depth - 2)
    return rng.choice(
        [
            f"({one} {rng.choice(['+', '-', '*', '//', '%', '&', '|', '^'])} {other})",
            f"({one} {rng.choice(['+', '-', '*', '%', '//'])} {other})",
            f"({one} {rng.choice(['<<', '>>', '**'])} ({other} % 9 - 1))",
            f"{rng.choice(['int', 'round', 'floor', 'math.ceil'])}({real(rng, depth - 1)})",
            f"{rng.choice(['min', 'max'])}({one}, {other})",
            f"b[{one} % 9 - 4]",
            f"({one} if {condition(rng, depth - 1)} else -{other})",
            f"twice({one})",
        ]
    )


def real(rng, depth):
    if depth <= 0 or rng.random() < 0.2:
        return rng.choice(FLOATS) if rng.random() < 0.7 else whole(rng, depth)
    one, other = real(rng, depth - 1), real(rng, depth - 2)
    return rng.choice(
        [
            f"({one} {rng.choice(['+', '-', '*', '/', '//', '%'])} {other})",
            f"({one} {rng.choice(['+', '-', '*', 'and', 'or'])} {other})",
            f"{rng.choice(['abs', 'sqrt', 'float', 'radians', 'degrees', 'twice'])}({one})",
            f"{rng.choice(['min', 'max', 'fmod'])}({one}, {other})",
            f"{rng.choice(['a', 's.x'])}[{whole(rng, depth - 2)}]",
            f"({one} ** 2)",
            f"({one} if {condition(rng, depth - 2)} else -{other})",
        ]
    )


def condition(rng, depth):
    one, other = real(rng, depth), real(rng, depth - 1)
    compared = f"{one} {rng.choice(['<', '<=', '==', '!='])} {other}"
    return rng.choice([compared, compared, one, f"not {one}", f"0 < {one} < 3 or {other}"])


def statements(rng, depth, indent):
    lines = []
    for _ in range(rng.randint(1, 3)):
        simple = [
            f"x {rng.choice(['=', '+=', '*='])} {real(rng, 2)}",
            f"k {rng.choice(['=', '+=', '%='])} {whole(rng, 2)}",
            f"{rng.choice(['a', 's.x'])}[i] {rng.choice(['=', '-='])} {real(rng, 2)}",
            f"b[i - 2] {rng.choice(['=', '+='])} {whole(rng, 1)}",
            f"x, a[k % 4], k = a[i], x, {whole(rng, 1)}",
            f"late = {real(rng, 1)}",
            "y = late" if rng.random() < 0.3 else "pass",
        ]
        if depth and rng.random() < 0.35:
            head = rng.choice([f"if {condition(rng, 1)}:", f"for i in range({whole(rng, 0)} % 5):"])
            lines += [indent + head, *statements(rng, depth - 1, indent + "    ")]
            if rng.random() < 0.2:
                lines.append(f"{indent}    {rng.choice(['break', 'continue', 'return k'])}")
        else:
            lines.append(indent + rng.choice(simple))
    return lines


def outcome(function, seed):
    rng, thing = random.Random(seed), Thing()
    thing.x = array("d", [rng.uniform(-9, 9) for _ in range(8)])
    a = array(rng.choice("dddf"), [rng.choice([0, 0.5, -2.5, 3, 1.5]) for _ in range(8)])
    b = array(rng.choice("iiihB"), [rng.randrange(9) for _ in range(8)])
    numbers = [rng.choice([3, -7, 2, 0, True]), rng.choice([5, -2, 5, -2, 5, 2.0])]
    numbers += [rng.choice([1.5, -2.5, 4, 0.0]), rng.choice([0.3, -6.0, 2, math.inf, math.nan])]
    try:
        result = function(thing, a, b, *numbers)
    except (ArithmeticError, IndexError, ValueError, TypeError, UnboundLocalError) as error:
        result = repr(error), traceback.extract_tb(error.__traceback__)[-1].lineno
    values = [each if each == each else "nan" for each in (result, *a, *b, *thing.x)]
    return [*values, type(result)]


@pytest.mark.parametrize("part", range(4))
def test_random_kernels(define, part):
    native = 0
    for seed in range(part, ROUNDS, 4):
        rng = random.Random(seed)
        body = "\n".join(statements(rng, 2, " " * 8))
        result = rng.choice([whole(rng, 2), real(rng, 2), real(rng, 1), "x"])
        source = (
            "SIZE = 4\n@bee.kernel\ndef twice(v):\n    return v + v\n"
            "@bee.kernel\ndef f(s, a, b, n, m, x, y):\n    k = 1\n    if n > 9:\n        late = 0\n"
            f"    for i in range(4):\n{body}\n    return {result}\n"
        )
        kernel = define(source).f
        for call in range(6):
            with warnings.catch_warnings(record=True) as slow:
                warnings.simplefilter("always")
                got = outcome(kernel, call)
            assert got == outcome(kernel.__wrapped__, call), source
            native += not (slow or isinstance(got[0], tuple))
    assert native > ROUNDS / 4  # Or this would only compare Python with itself.
