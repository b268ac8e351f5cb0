"""Random kernels give what Python does: the result, the arrays, or the exception and its line."""

import math
import os
import random
import sys
import traceback
import warnings
from array import array

import pytest

import bee_web as bee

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
FLOATS = ["x", "y", "0.5", "2.5", "(-1.5)", "0.1", "0.0", "(-0.0)", "1e308", "s.speed"]
OF_ONE = "abs sqrt float radians degrees twice sin cos tan asin acos atan exp log".split()  # noqa: SIM905
OF_TWO = ["min", "max", "fmod", "atan2", "hypot", "scaled"]
HELPERS = """SIZE = 4
@bee.kernel
def twice(v):
    return v + v
@bee.kernel
def scaled(v, by):
    if v > 2:
        v = 0
    return v * -by
"""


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
            f"{rng.choice(OF_ONE)}({one})",
            f"{rng.choice(OF_TWO)}({one}, {other})",
            f"{rng.choice(['a', 's.x'])}[{whole(rng, depth - 2)}]",
            f"({one} ** {rng.choice(['2', '3', '-1', f'float({other})'])})",
            f"(-{one} * {whole(rng, depth - 2)})",
            f"({one} if {condition(rng, depth - 2)} else -{other})",
        ]
    )


def condition(rng, depth):
    one, other = real(rng, depth), real(rng, depth - 1)
    compared = f"{one} {rng.choice(['<', '<=', '==', '!='])} {other}"
    return rng.choice([compared, compared, one, f"not {one}", f"0 < {one} < 3 or {other}"])


def statements(rng, depth, indent, swarm=False):
    lines = []
    for _ in range(rng.randint(1, 3)):
        member = rng.choice(["i", "j", "-i", "n", "i > 1", "True", "-8", f"{whole(rng, 1)} % 9"])
        simple = [
            f"x {rng.choice(['=', '+=', '*='])} {real(rng, 2)}",
            f"k {rng.choice(['=', '+=', '%='])} {whole(rng, 2)}",
            f"{rng.choice(['a', 's.x'])}[i] {rng.choice(['=', '-='])} {real(rng, 2)}",
            f"b[i - 2] {rng.choice(['=', '+='])} {whole(rng, 1)}",
            f"x, a[k % 4], k = a[i], x, {whole(rng, 1)}",
            f"late = {real(rng, 1)}",
            "y = late" if rng.random() < 0.3 else "pass",
        ]
        heads = [f"if {condition(rng, 1)}:", f"for i in range({whole(rng, 0)} % 5):"]
        if swarm:
            simple += [
                f"s.kill({member})",
                f"s.{rng.choice('xy')}[{member}] {rng.choice(['=', '+='])} {real(rng, 1)}",
                f"s.y[{member}] = s.y[j] * 0.5 + s.x[{member}]",
                "x = x * 0.5 + j",  # This shows the order of the neighbours.
                "k = (j + 2) ** 40 % 7",  # Only Python can do it, if j is over 0.
            ]
            radius = rng.choice(["4", "9.5", "abs(x)", "True", "i * 3", "y"])
            heads += [f"for j in s.neighbours({member}, {radius}):"] * 4
        if depth and rng.random() < (0.6 if swarm else 0.35):
            head = rng.choice(heads)
            lines += [indent + head, *statements(rng, depth - 1, indent + "    ", swarm)]
            if rng.random() < 0.2:
                lines.append(f"{indent}    {rng.choice(['break', 'continue', 'return k'])}")
        else:
            lines.append(indent + rng.choice(simple))
    return lines


def outcome(function, thing, rng):
    a = array(rng.choice("dddf"), [rng.choice([0, -0.0, 0.5, -2.5, 3, 1.5]) for _ in range(8)])
    b = array(rng.choice("iiihB"), [rng.randrange(9) for _ in range(8)])
    numbers = [rng.choice([3, -7, 2, 0, True]), rng.choice([5, -2, 5, -2, 5, 2.0])]
    numbers += [rng.choice([1.5, -2.5, 4, 0, 0.0, -0.0])]
    numbers += [rng.choice([0.3, -6.0, 2, -3, math.inf, math.nan])]
    try:
        result = function(thing, a, b, *numbers)
    except (ArithmeticError, IndexError, ValueError, TypeError, UnboundLocalError) as error:
        result = repr(error), traceback.extract_tb(error.__traceback__)[-1].lineno
    return [result, *a, *b, *thing.x]


def on_arrays(function, seed):
    rng, thing = random.Random(seed), Thing()
    thing.x = array("d", [rng.uniform(-9, 9) for _ in range(8)])
    return outcome(function, thing, rng)


def on_a_swarm(function, seed):
    """Several calls, since a search goes by the positions and radii of earlier ones."""
    rng, swarm, outcomes = random.Random(seed), bee.Swarm("hero.png"), []
    swarm.speed = Thing.speed
    for spawned in (8, 1, 0, 9):
        for _ in range(spawned):
            swarm.spawn(x=rng.uniform(-9, 9), y=rng.uniform(-9, 9))
        outcomes += [*outcome(function, swarm, rng), *swarm.y, *swarm._members.dying]
        if rng.random() < 0.6:
            swarm._remove_killed()
            swarm._move(0.5)
    return outcomes


@pytest.mark.parametrize("part", range(4))
@pytest.mark.parametrize(("play", "share"), [(on_arrays, 1), (on_a_swarm, 4)])
def test_random_kernels(define, part, play, share):
    native = 0
    for seed in range(part, ROUNDS // share, 4):
        rng = random.Random(seed)
        body = "\n".join(statements(rng, 2, " " * 8, play is on_a_swarm))
        result = rng.choice([whole(rng, 2), real(rng, 2), real(rng, 1), "x"])
        source = (
            f"{HELPERS}@bee.kernel\ndef f(s, a, b, n, m, x, y):\n"
            "    k = j = 1\n    if n > 9:\n        late = 0\n"
            f"    for i in range(4):\n{body}\n    return {result}\n"
        )
        kernel = define(source).f
        for call in range(6):
            with warnings.catch_warnings(record=True) as slow:
                warnings.simplefilter("always")
                got = play(kernel, call)
            # A repr tells apart every two floats but NaNs, and 1 from 1.0 and True.
            assert [*map(repr, got)] == [*map(repr, play(kernel.__wrapped__, call))], source
            native += not (slow or isinstance(got[0], tuple))
    assert native > ROUNDS / share / 4  # Or this would only compare Python with itself.


@pytest.mark.filterwarnings("error::bee_web.FallbackWarning")
@pytest.mark.parametrize(
    "expression",
    [
        *(f"{name}(x)" for name in ("sin", "cos", "tan", "atan", "degrees", "radians")),
        *("asin(y)", "acos(y)", "exp(y * 20)", "log(abs(x))", "atan2(x, y)", "fmod(x, y)"),
        *("x ** 2", "y ** 3", "abs(x) ** y", "x // y", "y // x", "x % y"),
        *("hypot(x, y)", "hypot(3 * x, 4 * x)", "hypot(y * 1e-310, 1e-311)", "hypot(x * 1e200, y)"),
    ],
)
def test_each_digit_is_pythons(define, expression):
    kernel = define(
        "@bee.kernel\ndef f(xs, ys, out):\n    for i in range(len(out)):\n"
        f"        x, y = xs[i], ys[i]\n        out[i] = {expression}\n"
    ).f
    rng, count = random.Random(0), 40 * ROUNDS
    xs = array("d", [rng.uniform(-9, 9) * 99 ** rng.randint(-9, 9) for _ in range(count)])
    ys = array("d", [rng.uniform(-1, 1) for _ in range(count)])
    got, wanted = xs[:], xs[:]
    kernel(xs, ys, got)
    kernel.__wrapped__(xs, ys, wanted)
    pairs = zip(xs, ys, got, wanted, strict=True)
    assert not next(((x, y) for x, y, one, other in pairs if one.hex() != other.hex()), None)
