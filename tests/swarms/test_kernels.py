import sys
import traceback
import warnings
from array import array

import pytest

import bee_web as bee
from tests.swarms.conftest import HEADER_LINES

# Falling back to Python warns, so inside Pyodide these pass only on the translation.
pytestmark = pytest.mark.filterwarnings("error::bee_web.FallbackWarning")
translated_only = pytest.mark.skipif(sys.platform != "emscripten", reason="needs the translation")


def summing(expression):
    return f"@bee.kernel\ndef f(a, b):\n    while True:\n        return {expression}\n"


@pytest.mark.parametrize(
    ("expression", "a", "b"),
    [
        ("a % b", -7, 3),
        ("a % b", 7.5, -2),
        ("a // b", 1, 0.1),
        ("a // b", -7, 2),
        ("round(a) + round(b)", 2.5, -3.5),
        ("a / b", 6, 3),
        ("a * b", 3, 4),
        ("a * b", 3, 4.0),
        ("a ** b", 3, 33),
        ("a < b", 1, 2),
        ("(a << 40) >> b", -3, 39),
        ("math.hypot(a, b) + pi", 3, 4),
        ("max(a, b, 0.5)", 3, 2.0),
        ("min(a, b, 7)", 3, 2.0),
        ("a if a > b else 1.0", 3, 2),
        ("a or b", 3, 2.0),
        ("(a < b) & (b > 0)", 1, 2),
        ("a | b", False, True),
        ("a ^ b", True, 3),
        ("a * b", 0.0, -3),
        ("atan2(a * b, -1)", 0, -3),
        ("-max(a, b)", 0.0, -1),
        ("atan2(-max(a, b), -1)", 0, -1.0),
        ("a % b", 6.0, -3),
        ("a // b", -0.0, 2),
        ("a // b", -1.0, -2),
        ("a ** b", 2.0, -1),
        ("a * b", 1e10, 10**10),
    ],
)
def test_arithmetic_is_pythons(define, expression, a, b):
    module = define(summing(expression))
    assert repr(module.f(a, b)) == repr(eval(expression, vars(module), {"a": a, "b": b}))


def test_a_result_is_an_int_or_a_float_by_the_path_that_was_taken(define):
    module = define("""
@bee.kernel
def at_most(value, limit):
    return limit if value > limit else value

@bee.kernel
def damage(powers, least, limit):
    total = 0
    for i in range(len(powers)):
        if powers[i] >= least:
            total += at_most(powers[i], limit)
    return total
""")
    cases = [("d", 9, 9), ("d", 1, 9), ("d", 1, 1), ("d", 1, 1.0), ("i", 1, 9), ("i", 1, 2.0)]
    totals = [module.damage(array(code, [2, 3]), *rest) for code, *rest in cases]
    assert repr(totals) == "[0, 5.0, 2, 2.0, 5, 4.0]"


def test_the_spec_s_example(define, engine):
    module = define("""
@bee.kernel
def bounce(birds, floor=580):
    for i in range(birds.count):
        if birds.y[i] > floor:
            birds.vy[i] = -abs(birds.vy[i])
""")
    flock = engine.add(bee.Swarm("hero.png", fields=["hunger"]))
    assert [flock.spawn(y=y, vy=60, hunger=1) for y in (20, 590)] == [0, 1]
    flock.update = lambda dt: module.bounce(birds=flock)
    engine.step()
    assert (list(flock.y), list(flock.hunger)) == ([21, 589], [1, 1])


def test_methods_globals_other_modules_neighbours_and_kill(define, engine):
    define("BOOST = 2\n@bee.kernel\ndef push(vs, i, by):\n    vs[i] += by * BOOST\n", "forces")
    module = define("""
import forces
from forces import push
REACH = 12

class Flock(bee.Swarm):
    push_by = 0.5

    @bee.kernel
    def update(self, dt):
        crowd, reach = self.crowd, REACH
        for i in range(self.count):
            for j in self.neighbours(i, reach):
                for _ in self.neighbours(j, 1000):
                    push(crowd, i, self.push_by)
            if crowd[i] == 0:
                forces.push(self.vx, i, 60)
                self.kill(i)
""")
    flock = engine.add(module.Flock("hero.png", fields=["crowd"]))
    for x in (500, 0, 10, 20):
        flock.spawn(x=x)
    engine.step()
    assert (list(flock.x), list(flock.crowd)) == ([20, 0, 10], [3, 3, 6])
    module.REACH, sys.modules["forces"].BOOST = 25, 20
    engine.step()
    assert list(flock.crowd) == [43, 43, 46]


@pytest.mark.parametrize(
    ("fault", "error"),
    [("a[i + 2]", IndexError), ("1 / (i - 1)", ZeroDivisionError), ("sqrt(-i)", ValueError)],
)
def test_an_exception_comes_from_its_line_after_the_same_writes(define, fault, error):
    module = define(
        f"@bee.kernel\ndef f(a):\n    for i in range(3):\n        a[i] += 1\n        x = {fault}\n"
    )
    values = array("d", [0, 0, 0])
    with pytest.raises(error) as raised:
        module.f(values)
    assert traceback.extract_tb(raised.tb)[-1].lineno == HEADER_LINES + 5
    assert list(values) == [1, 1, 0]


@translated_only
@pytest.mark.parametrize(
    ("expression", "a", "result", "reason"),
    [
        ("a * a % b", 10**9 + 1, 1, r"2\*\*53"),
        ("a[0] + b", [5], 15, "a is not"),
        ("a ** -b", True, 1.0, "negative power"),
    ],
)
def test_what_javascript_cannot_do_runs_as_python_and_says_why(
    define, expression, a, result, reason
):
    with pytest.warns(bee.FallbackWarning, match=reason):
        assert define(summing(expression)).f(a, 10) == result


@pytest.mark.parametrize("ending", ["pass", "return", "return None"])
def test_a_search_that_finds_nothing_gives_none_which_is_no_number(define, ending):
    module = define(f"""
@bee.kernel
def find(values, wanted):
    for i in range(len(values)):
        if values[i] == wanted:
            return i
    {ending}

@bee.kernel
def after(values, wanted):
    return find(values, wanted) + 1
""")
    values = array("d", [5, 6])
    assert module.find(values, 7) is None and module.after(values, 6) == 2
    with pytest.raises(TypeError, match="NoneType"):
        module.after(values, 7)


def test_one_line_may_name_an_array_and_start_a_sum(define):
    module = define("""
@bee.kernel
def total(birds):
    xs, left, so_far = birds.x, birds.count, 0.0
    while left:
        left -= 1
        so_far += xs[left]
    return so_far
""")
    flock = bee.Swarm("hero.png")
    for x in (1, 2, 4):
        flock.spawn(x=x)
    assert module.total(flock) == 7


def test_a_property_is_read_at_each_use(define):
    game = define(
        "class Chain:\n    links = array('d', [1])\n"
        "    first = property(lambda self: self.links[0])\n"
        "    @bee.kernel\n    def grow(self):\n"
        "        for _ in range(3):\n            self.links[0] += self.first\n"
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*first is a property")
        game.Chain().grow()
    assert game.Chain.links[0] == 8


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("print(a)", "cannot call print"),
        ("x = [1, 2]", r"`\[1, 2\]`"),
        ("x = 'a'", "only floats and ints"),
        ("x = 2**60 + 9007199254740993", r"2\*\*53"),
        ("a.x = 1", "set an attribute"),
        ("x = a[b / 2]", "index must be an int"),
        ("x = a[1:]", "1:"),
        ("x = a + a[0]", "both as a number and as an array"),
        ("x = a[0] + a", "both as a number and as an array"),
        ("x = f(a, b)", "call itself"),
        ("x = round(a, 2)", "2 arguments"),
        ("x = (a if b else a)[0]", "from its start"),
        ("for x in a: pass", "loops over range"),
        ("for x in range(0, 9, b): pass", "written out"),
        ("global g", "return the value"),
        ("x, y = a", "tuple"),
        ("(x,) = a", "tuple"),
        ("x = [a]", r"`\[a\]`"),
        ("import os", "import os"),
        ("while a: pass\n    else: pass", "no else"),
        ("x = a is not b", "`is not`"),
    ],
)
def test_the_rest_is_refused_where_it_is_defined(define, line, reason):
    with pytest.raises(SyntaxError, match=reason) as raised:
        define(f"@bee.kernel\ndef f(a, b):\n    pass\n    {line}\n")
    assert raised.value.lineno == HEADER_LINES + 4 and raised.value.filename.endswith("main.py")


def test_a_variable_of_the_function_around_it_is_refused(define):
    with pytest.raises(SyntaxError, match="pass it in"):
        define("def make(n):\n    @bee.kernel\n    def f():\n        return n\nmake(1)")


def test_variables_may_be_annotated(define):
    module = define("""
@bee.kernel
def total(values):
    same: array = values
    result: float = 0.0
    for i in range(len(same)):
        half: float = same[i] / 2
        result += half
    return result
""")
    assert module.total(array("d", [1, 2])) == 1.5


def test_a_search_may_start_from_infinity(define):
    module = define("""
@bee.kernel
def spread(values):
    low, high = float("inf"), float("-inf")
    for i in range(len(values)):
        low, high = min(low, values[i]), max(high, values[i])
    return high - low
""")
    assert (module.spread(array("d", [4, 1, 2])), module.spread(array("d"))) == (3, float("-inf"))


def test_a_kernel_that_moves_members_before_it_searches_finds_them_there(define):
    module = define("""
@bee.kernel
def gather(birds):
    met = 0
    for i in range(birds.count):
        birds.x[i] = 0
        for _ in birds.neighbours(i, 10):
            met += 1
    return met
""")
    flock = bee.Swarm("hero.png")
    for x in (100, 5, 200):
        flock.spawn(x=x)
    assert module.gather(flock) == 2


def test_an_index_may_be_negative_or_a_bool(define):
    module = define("""
@bee.kernel
def shift(values, last, second):
    for _ in range(1):
        values[second] += values[last] + values[-2]
""")
    values = array("d", [1, 20, 300, 4000])
    module.shift(values, -1, True)
    assert list(values) == [1, 4320, 300, 4000]
