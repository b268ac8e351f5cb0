import runpy

import pytest

from bee_web.host.report import describe_error


@pytest.fixture
def report_of(tmp_path):
    def run(source):
        (tmp_path / "main.py").write_text(source)
        with pytest.raises(Exception) as caught:
            runpy.run_path(f"{tmp_path.as_posix()}/main.py")
        return describe_error(caught.value, tmp_path.as_posix())

    return run


def test_the_place_is_the_games_and_the_engines_frames_are_hidden(report_of):
    report = report_of("import bee_web as bee\n\nbee.Entity(widht=3)\n")
    assert (report["file"], report["line"]) == ("main.py", 3)
    assert report["frames"][-1]["source"] == "bee.Entity(widht=3)"
    assert "width" in report["message"]
    assert "/bee_web/scene/" not in report["traceback"]


def test_notes_and_causes_are_kept(report_of):
    report = report_of("e = ValueError('a: b\\nc')\ne.add_note('hint')\nraise e from KeyError(7)")
    assert (report["type"], report["message"], report["notes"]) == (
        "ValueError",
        "a: b\nc",
        ["hint"],
    )
    assert "KeyError: 7" in report["traceback"]


def test_a_syntax_error_points_at_its_column(report_of):
    report = report_of("if True:\n    x = 1 +* 2\n")
    assert (report["line"], report["message"]) == (2, "invalid syntax")
    assert report["frames"][-1]["source"] == "x = 1 +* 2\n       ^"


def test_a_runaway_recursion_is_reported_briefly(report_of):
    report = report_of("def f():\n    f()\nf()\n")
    assert [frame["line"] for frame in report["frames"] if frame["own"]] == [3, 2]


def test_a_module_that_was_saved_as_utf_16_is_named(report_of, tmp_path, monkeypatch):
    (tmp_path / "wide_enemy.py").write_text("x = 1", encoding="utf-16")
    monkeypatch.syspath_prepend(tmp_path)
    report = report_of("import wide_enemy")
    assert (report["file"], report["line"]) == ("wide_enemy.py", 1)
    assert "Save it as UTF-8" in report["message"]
