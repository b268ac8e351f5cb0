"""A build is cut short at each of its changes to the disk in turn."""

from itertools import count
from pathlib import Path

import pytest

from bee_web.bundle import game_files
from bee_web.bundle.folder import BUILD_RECORD
from bee_web.bundle.site import record_of
from bee_web.cli.output import check_zip_is_ours, write_site, write_zip


class Killed(BaseException):
    pass


def site(number):
    files = {
        "index.html": f"files/{number}.txt".encode(),
        f"files/{number}.txt": b"content",
        "files/shared.txt": b"shared",
    }
    return files | {BUILD_RECORD: record_of(files)}


def build(number, game):
    check_zip_is_ours(game / "dist.zip")
    write_site(site(number), game / "dist")
    write_zip(site(number), game / "dist.zip")


def survives(number, game, changes):
    """Build, and stop for good after so many changes. A write that is stopped is half done."""
    made = count()

    def mortal(method):
        def call(path, *arguments, **keywords):
            if (index := next(made)) < changes:
                return method(path, *arguments, **keywords)
            if index == changes and method.__name__ == "write_bytes":
                method(path, arguments[0][:3])
            raise Killed

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in ("write_bytes", "replace", "unlink"):
            patch.setattr(Path, name, mortal(getattr(Path, name)))
        try:
            build(number, game)
        except Killed:
            return False
    return True


def new_game(folder):
    (folder / "dist").mkdir(parents=True)
    (folder / "dist/.nojekyll").write_text("mine")
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize("is_first", [True, False], ids=["first build", "rebuild"])
def test_a_killed_build_loses_nothing_and_does_not_block_the_next(tmp_path, is_first):
    build(4, untroubled := new_game(tmp_path / "untroubled"))
    for changes in count():
        game = new_game(tmp_path / str(changes))
        if not is_first:
            build(1, game)
        for number in (2, 3):
            finished = survives(number, game, changes)
            assert game_files(game) == {}
            left = contents(game / "dist")
            if "index.html" in left or not is_first:
                assert left[left["index.html"].decode()] == b"content"
        build(4, game)
        assert contents(game) == contents(untroubled)
        if finished:
            break
    assert changes > 5
