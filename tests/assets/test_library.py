from tests.hosts import engine_in


def test_text_has_one_kind_of_line_end_whatever_saved_it(tmp_path):
    (tmp_path / "words.csv").write_bytes(b"\xef\xbb\xbfone\rtwo\r\nthree\n")
    with engine_in(tmp_path) as engine:
        assert engine.assets.read_text("words.csv") == "one\ntwo\nthree\n"


def test_a_pattern_can_start_in_a_folder_with_brackets(tmp_path):
    (tmp_path / "levels [new]").mkdir()
    (tmp_path / "levels [new]/1.txt").write_text("#")
    with engine_in(tmp_path) as engine:
        assert engine.assets.names("levels [new]/*.txt") == ["levels [new]/1.txt"]
