"""A project's files: undoing, uploading and downloading. The tests share a page with no Python."""

import io
import shutil
import subprocess
import zipfile

import pytest
from playwright.sync_api import expect

from bee_web.bundle import parse_config, zip_site
from bee_web.cli import site_of
from tests.e2e.playground.learner import EMPTY_GAME, link_to, start, zipped

COMPOSED, DECOMPOSED = "h\u00e9ros.txt", "he\u0301ros.txt"


@pytest.fixture(scope="module")
def shared(open_shared_game):
    return start(open_shared_game)


@pytest.fixture
def learner(shared, request):
    """At a stored project of their own, which has an ``enemy.py``."""
    shared.begin("Mine", {"enemy.py": "# my enemy", "note.txt": request.node.name})
    shared.open_file("note.txt")
    shared.see(".cm-content", request.node.name)
    yield shared
    assert shared.take_errors() == []


def unzipped(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name.partition("/")[2]: opened.read(name) for name in opened.namelist()}


def published(learner):
    config = parse_config(unzipped(learner.download("Project folder"))["pyproject.toml"], "")
    return config.title, config.id


def reopen(learner, name, archive):
    address = learner.page.url
    learner.upload(name, archive)
    learner.page.wait_for_url(lambda url: url != address)


@pytest.mark.parametrize("action", ["Rename", "Delete"])
def test_a_question_about_a_file_closes_with_its_project(learner, action):
    learner.begin("Other", {"enemy.py": "# another enemy"})
    learner.open_file("enemy.py")
    learner.press(f"{action} enemy.py")
    learner.page.go_back()
    learner.see_name("Mine")
    expect(learner.page.locator("dialog[open]")).to_have_count(0)
    learner.see_files("main.py", "enemy.py", "note.txt")


def test_files_are_renamed_and_deleted_in_the_stored_project(learner):
    learner.press("Rename note.txt")
    learner.page.get_by_label("File name").fill("MAIN.py")
    learner.press("OK")
    learner.see("dialog[open]", "already a file called")
    learner.page.get_by_label("File name").fill("text/note.txt")
    learner.press("OK")
    learner.open_file("enemy.py")
    learner.press("Delete enemy.py")
    learner.press("Delete")
    learner.see_files("main.py", "text/note.txt")
    learner.see("#saved", "Saved")
    learner.page.reload()
    learner.see_files("main.py", "text/note.txt")


def test_a_deleted_or_replaced_file_comes_back_to_its_own_project(learner):
    learner.open_file("enemy.py")
    learner.press("Delete enemy.py")
    learner.press("Delete")
    learner.see(".removed", "enemy.py")
    learner.begin("Other")
    expect(learner.page.locator(".removed")).to_have_count(0)
    learner.page.go_back()
    learner.press("Restore enemy.py")
    learner.see(".cm-content", "# my enemy")
    learner.upload("enemy.py", b"# a new enemy")
    learner.press("Replace")
    learner.press("Restore enemy.py")
    files = unzipped(learner.download("Project folder"))
    assert (files["enemy.py"], files["enemy_2.py"]) == (b"# a new enemy", b"# my enemy")


@pytest.mark.parametrize("main", ["game/game/main.py", "a\\b\\c\\Main.PY"])
def test_a_game_opens_as_a_project_however_deep_it_is_in_its_zip(learner, main):
    folder = main[: -len("main.py")]
    files = {main: b"", f"{folder}mods/main.py": b"", f"{folder}dist/bee-web-build.json": b""}
    learner.upload("Deep.zip", zip_site({**files, f"{folder}dist/index.html": b""}))
    learner.see_name("Deep")
    learner.see_files("main.py", "mods/main.py")


def test_the_shortcut_to_the_code_works_from_a_picture_and_in_any_alphabet(learner):
    learner.open_file("enemy.py")
    for key in ("e", "\N{CYRILLIC SMALL LETTER U}"):
        learner.upload(f"{key}.png", b"")
        learner.see("#preview", "0 bytes")
        learner.page.dispatch_event(
            "body", "keydown", {"key": key, "code": "KeyE", "ctrlKey": True}
        )
        expect(learner.page.get_by_role("textbox", name="enemy.py")).to_be_focused()


def test_a_zipped_game_comes_without_its_environment_and_its_build(learner):
    tools = ["env/pyvenv.cfg", "dist/bee-web-build.json", "dist.zip", "node_modules/a/index.js"]
    tools += [f"env/lib/{number}.py" for number in range(1001)]
    learner.upload("Whole.zip", zipped(dict.fromkeys(["main.py", *tools], "")))
    learner.see_name("Whole")
    learner.see_files("main.py")


def test_a_dropped_folder_is_a_project_if_it_holds_a_game_and_is_added_if_not(learner, tmp_path):
    def drop_folder(name):
        data = {"items": [], "files": [str(tmp_path / name)], "dragOperationsMask": 1}
        session = learner.page.context.new_cdp_session(learner.page)
        for step in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", {"type": step, "x": 9, "y": 9, "data": data})

    environment = [f"game/game/venv/{name}" for name in ("pyvenv.cfg", *range(1001))]
    for path in ("game/game/main.py", "art/map.txt", *environment):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text("")
    drop_folder("game")
    learner.see_name("game")
    drop_folder("art")
    learner.see_files("main.py", "art/map.txt")


def test_a_zip_that_is_not_just_a_game_is_not_poured_in_unasked(learner, tmp_path):
    (tmp_path / "main.py").write_text(EMPTY_GAME)
    learner.upload("dist.zip", zip_site(site_of(tmp_path)))
    learner.see("#notices", "That is a built game")
    learner.upload("two.zip", zip_site({"a/main.py": b"", "b/main.py": b""}))
    learner.see("dialog[open]", "several games")
    learner.press("Cancel")
    learner.upload("art.zip", zip_site({"art/map.txt": b""}))
    learner.see("dialog[open]", 'Add 1 file to "Mine"?')
    learner.press("Add")
    learner.see_files("main.py", "enemy.py", "note.txt", "art/map.txt")
    learner.upload("repo.zip", zip_site({"repo/README.md": b"", "repo/src/main.py": b""}))
    learner.see("dialog[open]", "such as repo/README.md")
    learner.press("Open it")
    learner.see_files("main.py")


@pytest.mark.parametrize(
    "name", [DECOMPOSED.encode(), COMPOSED.encode("cp437")], ids=["macOS", "Windows"]
)
def test_a_zip_that_does_not_mark_its_names_as_utf_8_keeps_them(learner, name):
    blank = "_" * len(name)
    archive = zip_site({"main.py": b"", blank: b""})
    learner.upload("sent.zip", archive.replace(blank.encode(), name))
    learner.see_files("main.py", COMPOSED)


def test_a_downloaded_zip_keeps_its_accents(learner, tmp_path):
    learner.upload(COMPOSED, b"brave")
    learner.see("#notices", "Added")
    archive = tmp_path / "mine.zip"
    archive.write_bytes(learner.download("Project folder"))
    with zipfile.ZipFile(archive) as opened:
        entry = opened.getinfo(f"mine/{COMPOSED}")
    assert (entry.create_system, entry.external_attr >> 16) == (3, 0o100644)
    if unzip := shutil.which("unzip"):
        subprocess.run([unzip, "-q", archive], cwd=tmp_path, env={"LC_ALL": "C.UTF-8"}, check=True)
        assert (tmp_path / "mine" / COMPOSED).read_text() == "brave"


def test_names_that_differ_only_in_how_an_accent_is_stored_are_one_name(learner):
    learner.upload(COMPOSED, b"first")
    learner.see("#notices", f"Added {COMPOSED}")
    learner.upload(DECOMPOSED, b"second")
    learner.press("Replace")
    learner.see(".cm-content", "second")
    learner.press("New file")
    learner.page.get_by_label("File name").fill(DECOMPOSED)
    learner.press("OK")
    learner.see("dialog[open]", "already a file called")
    learner.page.keyboard.press("Escape")
    learner.see_files("main.py", "enemy.py", COMPOSED, "note.txt")


def test_a_version_1_project_with_both_forms_of_a_name_keeps_both_files(learner):
    learner.begin("Twins", {COMPOSED: "first", DECOMPOSED: "second"})
    archive = learner.download("Project folder")
    assert [unzipped(archive)[name] for name in (COMPOSED, DECOMPOSED)] == [b"first", b"second"]
    learner.upload("twins.zip", archive)
    learner.see_files("main.py", "h\u00e9ros_2.txt", COMPOSED, "pyproject.toml")


def test_games_of_one_name_are_downloaded_with_ids_of_their_own(learner):
    title, first = published(learner)
    learner.rename('My "game"')
    assert (title, published(learner)) == ("Mine", ('My "game"', first))
    learner.go("example=flappy")
    learner.see_name("Flappy Bee")
    learner.rename("Mine")
    title, second = published(learner)
    assert title == "Mine"
    assert second not in ("", first)


def test_a_reopened_download_is_the_same_game_until_it_is_renamed(learner):
    _, first = published(learner)
    reopen(learner, "mine (1).zip", learner.download("Project folder"))
    assert published(learner) == ("Mine", first)
    learner.rename("Sequel $&")
    learner.see("#saved", "Saved")
    learner.page.reload()
    learner.see_name("Sequel $&")
    title, second = published(learner)
    assert title == "Sequel $&"
    assert second not in ("", first)
    learner.press("Download")
    learner.press("It is the same game: keep their saves")
    learner.page.keyboard.press("Escape")
    assert published(learner) == ("Sequel $&", first)


def test_a_link_does_not_hand_on_the_id_of_a_download(learner):
    _, first = published(learner)
    reopen(learner, "mine.zip", learner.download("Project folder"))
    learner.press("Share")
    learner.go(learner.page.get_by_label("Link").input_value().partition("#")[2])
    expect(learner.page.locator("dialog[open]")).to_have_count(0)
    title, second = published(learner)
    assert title == "Mine"
    assert second not in ("", first)


def test_a_game_that_went_by_its_package_name_gets_an_id_and_keeps_its_players_saves(learner):
    learner.upload("pyproject.toml", b"[project]\nname = 'wasps'")
    learner.see("#file-list", "pyproject.toml")
    config = parse_config(unzipped(learner.download("Project folder"))["pyproject.toml"], "")
    assert (config.title, config.has_own_id, config.former_ids) == ("wasps", True, ("wasps",))


def test_a_title_and_an_id_that_the_author_chose_outlast_a_renaming(learner):
    settings = "[tool.bee-web]\ntitle = 'Fancy'\nid = 'playground-1-2'"
    learner.go(link_to({"main.py": "", "pyproject.toml": settings}, name="Draft"))
    learner.see_name("Draft")
    learner.rename("Draft 2")
    assert published(learner) == ("Fancy", "playground-1-2")


@pytest.mark.parametrize(
    ("settings", "is_kept"),
    [
        ("[tool.ruff]\r\nline-length = 100", False),
        ("\ufeff[[tool.uv.index]]\nname = 'x'\n [ tool.bee-web ] # Mine\r\nphysics = false", False),
        ("[tool.bee-web]\r\nexclude = [\r\n]\r\nid = 'mine'\r\n", True),
        ("[tool.bee_web]\nphysics = false", False),
        ("[tool.bee_web]\nid = 'mine'", True),
        ("[tool]\nbee-web = { id = 'mine' }", True),
    ],
)
def test_a_download_has_an_id_whatever_its_settings_hold(learner, settings, is_kept):
    learner.drop({"pyproject.toml": settings.encode()})
    learner.see("#file-list", "pyproject.toml")
    _, given = published(learner)
    assert given == "mine" if is_kept else given.startswith("playground-")
