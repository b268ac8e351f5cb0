import pytest

from bee_web.bundle import BuildError, folder, game_files, read_game, zip_site


def write(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("")


def test_only_the_game_is_shipped(tmp_path):
    kept = {"main.py", "enemies/__init__.py", "art/test_pattern.png", "build/wall.png"}
    write(tmp_path, *kept, ".env", "prod.env", ".git/config", "art/.DS_Store", "art/raw/a.psd")
    write(tmp_path, "anyname/pyvenv.cfg", "anyname/lib/x.py", "__pycache__/main.pyc")
    write(tmp_path, "tests/helper.py", "test_game.py", "conftest.py")
    write(tmp_path, "out/bee-web-build.json", "out/index.html")
    (tmp_path / "out.zip").write_bytes(zip_site({"bee-web-build.json": b"{}"}))
    (tmp_path / "pyproject.toml").write_text("[tool.bee-web]\nexclude = ['art/raw']")
    assert set(game_files(tmp_path)) == kept


@pytest.mark.cpython_only
def test_links_are_followed_only_to_files_of_the_game(tmp_path):
    game = tmp_path / "game"
    write(tmp_path, "outside/key.txt", "game/main.py", "game/art/a.png", "game/.env")
    links = {
        "out": "../outside",
        "key.txt": "../outside/key.txt",
        "settings.txt": ".env",
        "art/loop": "..",
        "self": "self",
        "dangling": "nowhere",
        "pictures": "art",
    }
    for name, target in links.items():
        (game / name).symlink_to(target)
    assert set(game_files(game)) == {"main.py", "art/a.png", "pictures/a.png"}


def test_a_folder_that_is_no_game_is_refused(tmp_path, monkeypatch):
    with pytest.raises(BuildError, match="no folder"):
        read_game(tmp_path / "absent")
    with pytest.raises(BuildError, match=r"no main\.py"):
        read_game(tmp_path)
    write(tmp_path, "main.py", "a", "b")
    monkeypatch.setattr(folder, "MAX_FILES", 2)
    with pytest.raises(BuildError, match="over 2 files"):
        read_game(tmp_path)


def test_keys_backups_and_what_tests_keep_are_not_shipped(tmp_path):
    kept = {"main.py", "screenshots/title.png", "levels/test_room/map.json"}
    write(tmp_path, *kept, "screenshots/test_game/start.png", "id_rsa", "Site.KEY", "main.py.bak")
    (tmp_path / "play.json").write_text('\ufeff{\r\n  "format": "bee-web recording"}', "utf-8")
    assert set(game_files(tmp_path)) == kept


def test_a_damaged_zip_is_a_file_like_any_other(tmp_path):
    (tmp_path / "levels.zip").write_bytes(zip_site({"a": b"a"}).replace(b"PK\1\2", b"oops"))
    assert set(game_files(tmp_path)) == {"levels.zip"}


def test_settings_are_read_whatever_the_letter_case_of_their_file(tmp_path):
    write(tmp_path, "main.py", "notes.txt")
    (tmp_path / "PyProject.TOML").write_text("[tool.bee-web]\nexclude = ['notes.txt']")
    assert set(game_files(tmp_path)) == {"main.py"}


@pytest.mark.parametrize("glob", ["/art/privé", "./Art/PRIVÉ/", "art\\privé", "art\\**\\*.psd"])
def test_exclude_holds_however_its_path_is_spelt(tmp_path, glob):
    write(tmp_path, "main.py", "art/prive\u0301/plan.psd")  # As macOS spells it.
    (tmp_path / "pyproject.toml").write_text(f"[tool.bee-web]\nexclude = ['{glob}']", "utf-8")
    assert set(game_files(tmp_path)) == {"main.py"}


@pytest.mark.parametrize("glob", ["art [old]", "art [old]/*.psd", "art [[]old]"])
def test_exclude_takes_brackets_as_part_of_a_name_or_as_a_set(tmp_path, glob):
    write(tmp_path, "main.py", "art [old]/plan.psd")
    (tmp_path / "pyproject.toml").write_text(f"[tool.bee-web]\nexclude = ['{glob}']")
    assert set(game_files(tmp_path)) == {"main.py"}
