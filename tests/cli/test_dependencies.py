import os
import sysconfig

import pytest

from bee_web.bundle import GameConfig
from bee_web.cli import main
from bee_web.cli.dependencies import wheels_for
from tests.bundle.games import wheel, write_game

pytestmark = pytest.mark.cpython_only


@pytest.mark.parametrize(
    ("requirement", "advice"),
    [
        ("NumPy>=2", ["pyodide-314.", "copy its numpy-2.", "_wasm32.whl"]),
        ("only-source", ["pip wheel", "pyodide build"]),
    ],
)
def test_a_package_with_no_wheel_is_told_where_to_get_one(
    tmp_path, capsys, monkeypatch, requirement, advice
):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    write_game(tmp_path, {"pyproject.toml": f"[project]\ndependencies = ['{requirement}']"})
    assert main(["build", str(tmp_path)]) == 1
    error = capsys.readouterr().err
    for words in (*advice, str(tmp_path / "wheels")):
        assert words in error


@pytest.mark.parametrize("has_pip", [True, False])
def test_markers_are_read_as_for_the_browser(tmp_path, monkeypatch, has_pip):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    if not has_pip:  # As in an environment that uv made, with some other pip on the PATH.
        monkeypatch.setattr("importlib.util.find_spec", lambda _: None)
        monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    needs = {
        "web": "sys_platform == 'emscripten' and platform_machine == 'wasm32'",
        "new": "python_version >= '3.14' and platform_system == 'Emscripten'",
        "desktop": "sys_platform != 'emscripten'",
    }
    requires = "".join(f"Requires-Dist: {name}; {marker}\n" for name, marker in needs.items())
    files = {f"wheels/{name}-1.0-py3-none-any.whl": wheel(name, "") for name in needs}
    files["wheels/dice-1.0-py3-none-any.whl"] = wheel("dice", "", requires)
    wanted = ("dice", "absent; os_name == 'nt' or sys_platform == 'linux'")
    config = GameConfig("g", "G", dependencies=wanted)
    found = wheels_for(write_game(tmp_path, files), config)
    assert sorted(name.partition("-")[0] for name in found) == ["dice", "new", "web"]
