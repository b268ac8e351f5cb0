import io
import subprocess
import sys
import zipfile

import pytest

from bee_web.bundle import config_of
from bee_web.cli import SiteServer, main
from tests.host.media import SOUNDS


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["new", 'my "game"']) == 0
    monkeypatch.chdir(tmp_path / 'my "game"')
    return tmp_path / 'my "game"'


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_a_new_game_passes_its_own_test_and_is_never_overwritten(game, capsys):
    assert config_of(game).title == 'my "game"'
    subprocess.run([sys.executable, "-m", "pytest", "-q"], check=True)
    (game / "main.py").write_text("mine")
    assert main(["new", str(game)]) == 1
    assert "already has main.py" in capsys.readouterr().err
    assert (game / "main.py").read_text() == "mine"


def test_a_rebuild_holds_no_earlier_build_and_gives_the_same_bytes(game, capsys):
    assert main(["build", "--zip"]) == 0
    assert "gzipped" in capsys.readouterr().out
    first = contents(game / "dist"), (game / "dist.zip").read_bytes()
    assert main(["build", "--zip"]) == 0
    assert (contents(game / "dist"), (game / "dist.zip").read_bytes()) == first
    assert b"Mozilla Public License" in zipfile.ZipFile("dist.zip").read("LICENSES.txt")


def test_a_build_removes_and_replaces_only_what_it_wrote(game, capsys):
    (game / "old.txt").write_text("old")
    assert main(["build"]) == 0
    (game / "old.txt").unlink()
    (game / "dist/files/mine.txt").write_text("mine")
    assert main(["build"]) == 0
    assert not list(game.glob("dist/files/old*"))
    assert (game / "dist/files/mine.txt").read_text() == "mine"

    (game / "dist/index.html").write_text("edited")
    before = contents(game / "dist")
    (game / "new.txt").write_text("new")
    assert main(["build"]) == 1
    assert "edited since" in capsys.readouterr().err
    assert contents(game / "dist") == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "."], "holds the game itself"),
        (["-o", "art"], "holds files of the game"),
        (["-o", "main.py"], "is a file"),
        (["-o", "art/a.zip", "--zip"], "not written by bee-web"),
        (["absent"], "no folder"),
    ],
)
def test_a_build_that_would_do_harm_is_refused(game, capsys, arguments, message):
    (game / "art").mkdir()
    (game / "art/a.zip").write_text("mine")
    before = contents(game)
    assert main(["build", *arguments]) == 1
    assert message in capsys.readouterr().err
    assert contents(game) == before


def test_a_syntax_error_stops_the_build(game, capsys):
    (game / "enemy.py").write_text("def f(:\n")
    assert main(["build"]) == 1
    assert "enemy.py:1" in capsys.readouterr().err
    assert not (game / "dist").exists()


def test_a_zip_that_was_added_to_is_kept_and_nothing_is_built(game, capsys):
    assert main(["build", "--zip"]) == 0
    with zipfile.ZipFile("dist.zip", "a") as archive:
        archive.writestr("manual.txt", "mine")
    (game / "new.txt").write_text("new")
    before = contents(game)
    assert main(["build", "--zip"]) == 1
    assert "edited since" in capsys.readouterr().err
    assert contents(game) == before


def test_a_site_checked_out_with_crlf_is_still_replaced(game):
    assert main(["build"]) == 0
    page = game / "dist/index.html"
    written = page.read_bytes()
    page.write_bytes(written.replace(b"\n", b"\r\n"))
    assert main(["build"]) == 0
    assert page.read_bytes() == written


def test_the_playground_keeps_its_address_while_a_game_is_served(game, monkeypatch):
    servers = []
    monkeypatch.setattr(SiteServer, "wait", lambda server: servers.append(server))
    monkeypatch.setattr("bee_web.cli.playground.build_playground", dict)
    main(["playground", "--no-open"])
    servers[0].close()
    main(["dev", "--no-open"])
    main(["playground", "--no-open"])
    with servers[1], servers[2]:
        assert servers[2].url == servers[0].url


def test_names_that_the_terminal_cannot_show_do_not_stop_a_command(game, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", terminal)
    assert main(["new", "蜂"]) == main(["build", "蜂"]) == 0
    terminal.seek(0)
    assert r"Built \u8702" in terminal.read()


def test_a_game_in_a_file_of_another_name_says_why_nothing_opens(tmp_path):
    (tmp_path / "game.py").write_text("import bee_web as bee\nbee.Engine(9, 9).run()\n")
    command = [sys.executable, "game.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "game.py:2" in result.stderr and "called main.py" in result.stderr


def test_a_build_names_the_files_that_browsers_cannot_use(game, capsys):
    (game / "fine.wav").write_bytes(SOUNDS["mu-law.wav"][0])
    assert main(["build"]) == 0
    assert "cannot use" not in capsys.readouterr().err
    (game / "jump.WAV").write_bytes(SOUNDS["adpcm.wav"][0])
    for name in ("scan.tif", "hero 2.png", "title.ttf"):
        (game / name).write_bytes(b"II*\0")
    assert main(["build"]) == 0
    lines = capsys.readouterr().err.partition("cannot use these files:")[2].strip().splitlines()
    causes = dict(line.strip().split(": ", 1) for line in lines)
    assert list(causes) == ["hero 2.png", "jump.WAV", "scan.tif", "title.ttf"]
    assert "ADPCM" in causes["jump.WAV"] and "PNG" in causes["scan.tif"]


def test_an_output_called_zip_is_one(game):
    assert main(["build", "-o", "upload.zip"]) == 0
    assert "index.html" in zipfile.ZipFile("upload.zip").namelist()
    assert not (game / "dist").exists()
