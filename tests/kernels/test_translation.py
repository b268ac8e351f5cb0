"""What the translator accepts means the same in JavaScript, and it refuses the rest."""

import json
import runpy
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.cpython_only


@pytest.fixture
def translated(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "build_scripts")
    from translate_kernels import module_of

    def translated(body):
        source = (
            f"from math import floor, fmod, inf\nLIMIT = -3\ndef f(a: float, b: float):\n{body}"
        )
        (tmp_path / "k.py").write_text(source.replace("|", "    "))
        names = runpy.run_path(str(tmp_path / "k.py"))
        return names["f"], module_of([names[name] for name in "fgh" if name in names])

    return translated


@pytest.mark.parametrize(
    "body",
    [
        "|a, b = b, a + b\n|return a * 100 + b",
        "|return fmod(a, b) + a // b + floor(a / 4) + int(a / 4) - LIMIT**2",
        "|n = 0\n|for new in range(b):\n||b += 1\n||new += 5\n||n += new\n|return n + new",
        "|t = 0\n|for i in range(b, a, -1):\n||t = t * 2 + i\n|return t",
        "|return (a & 12) + (1 if -inf < a < b else 2) + min(a, b) + abs(a)",
    ],
)
def test_both_languages_give_one_result(translated, body):
    function, script = translated(body)
    command = ["node", "--input-type=module", "-e", f"{script}\nconsole.log(f(-7, 3))"]
    assert json.loads(subprocess.check_output(command)) == function(-7, 3)


def test_a_kernel_that_a_loop_gives_floats_is_written_out_with_its_own_variables(translated):
    function, script = translated("""
|for i in range(2):
||g(a, b + i)
||a[0] += b + i
def g(a: list, b: float):
|for i in range(3):
||b *= 2
||h(a, b)
||a[1] += b + i
def h(a: list, b: float):
|b += 1
|a[2] += b""")
    call = "const a = [0, 0, 0]; f(a, 3); console.log(JSON.stringify(a))"
    command = ["node", "--input-type=module", "-e", f"{script}\n{call}"]
    function(wanted := [0, 0, 0], 3)
    assert json.loads(subprocess.check_output(command)) == wanted
    caller = script.partition("export function g")[0]
    assert "g(" not in caller and "h(" not in caller


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("|return a % b", "math.fmod"),
        ("|return round(a)", "round"),
        ("|return a[-1]", "from the end"),
        ("|return 'a'", "only numbers"),
        ("|return [a, b]", r"\[a, b\]"),
        ("|return a.real()", "own names"),
        ("|for i in a:\n||b += i", "range"),
    ],
)
def test_the_rest_is_refused_at_its_line(translated, body, reason):
    with pytest.raises(Exception, match=rf"k\.py:4: .*{reason}"):
        translated(body)
