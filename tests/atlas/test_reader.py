import json

import pytest

from bee_web.assets.documents import FormatError
from bee_web.atlas.reader import read_atlas


def entry(x=0, **extra):
    return {"frame": {"x": x, "y": 0, "w": 8, "h": 4}} | extra


def sheet(frames, animations=None, **meta):
    return {"frames": frames, "animations": animations or {}, "meta": {"image": "a b.png"} | meta}


def read(document, **others):
    files = {f"art/{name}.json": value for name, value in ({"a": document} | others).items()}

    def read_bytes(name):
        text = json.dumps(files[name], indent=1, ensure_ascii=False)
        return ("\ufeff" + text.replace("\n", "\r\n")).encode()

    return read_atlas("art/a.json", read_bytes, lambda _: (64, 8))


def test_hash_array_and_phaser_layouts_agree():
    frame = entry(
        60, rotated=True, spriteSourceSize={"x": 1, "y": 2}, sourceSize={"w": 10, "h": 12}
    )
    listed = [frame | {"filename": "épée"}]
    found = read(sheet({"épée": frame})).frames
    assert found[0][:9] == ("épée", "art/a b.png", 60, 0, 8, 4, 1, (1, 2), (10, 12))
    assert read(sheet(listed)).frames == found
    assert read({"textures": [{"image": "a b.png", "frames": listed}]}).frames == found


def test_a_frame_that_was_cropped_keeping_its_position_fills_its_box():
    cropped = entry(trimmed=False, spriteSourceSize={"x": 30, "y": 5}, sourceSize={"w": 8, "h": 4})
    assert read(sheet({"mole": cropped})).frames[0].offset == (0, 0)


@pytest.mark.parametrize("lists", [(["1", "2"], []), (["1"], ["2"]), (["1", "2"], ["1", "2"])])
def test_a_multipack_animation_spans_its_sheets(lists):
    first = sheet({"1": entry()}, {"run": lists[0]}, related_multi_packs=["b.json"])
    second = sheet({"2": entry()}, {"run": lists[1]}, related_multi_packs=["a.json"], image="b.png")
    frames = read(first, b=second).clips["run"].frames
    assert [frame.image for frame in frames] == ["art/a b.png", "art/b.png"]


def tagged(**tag):
    frames = {name: entry(duration=100 * (index + 1)) for index, name in enumerate("xabc")}
    return sheet(frames, frameTags=[{"name": "go", "from": 1, "to": 3} | tag])


@pytest.mark.parametrize(
    ("direction", "repeat", "order"),
    [
        ("forward", 0, "abc"),
        ("forward", 2, "abcabc"),
        ("reverse", 1, "cba"),
        ("pingpong", 0, "abcb"),
        ("pingpong", 1, "abc"),
        ("pingpong", 3, "abcbabc"),
        ("pingpong_reverse", 0, "cbab"),
        ("pingpong_reverse", 2, "cbabc"),
    ],
)
def test_aseprite_tags(direction, repeat, order):
    clip = read(tagged(direction=direction, repeat=str(repeat))).clips["go"]
    assert "".join(frame.name for frame in clip.frames) == order
    assert clip.loop is (repeat == 0)
    assert {(f.name, f.seconds) for f in clip.frames} == {("a", 0.2), ("b", 0.3), ("c", 0.4)}


def test_an_untagged_aseprite_file_is_one_clip():
    assert len(read(sheet([entry(duration=5), entry(duration=5)])).clips["default"].frames) == 2


def test_sorted_keys_do_not_reorder_an_aseprite_animation():
    frames = dict(sorted((f"hero {x}.aseprite", entry(x, duration=5)) for x in range(12)))
    assert [frame.x for frame in read(sheet(frames)).clips["default"].frames] == list(range(12))


REFUSALS = {
    "frame 'a': x must be a number, not None": sheet({"a": entry(None)}),
    "not a TexturePacker or Aseprite atlas": {"layers": []},
    "frame 'a': polygon packing": sheet({"a": entry(triangles=[])}),
    "frame 'a': it lies outside art/a b.png": sheet({"a": entry(60)}),
    "frame 'a': 'frame' is missing": sheet({"a": {}}),
    "animation 'run': 'b' is missing": sheet({"a": entry()}, {"run": ["b"]}),
    "tag 'go': it spans frames 1 to 9": tagged(to=9),
    "direction 'random'": tagged(direction="random"),
    "limit of 1,000,000": tagged(repeat=10**9),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals_name_the_file_and_the_cause(message):
    with pytest.raises(FormatError, match=f"^art/a.json: .*{message}"):
        read(REFUSALS[message])


@pytest.mark.parametrize(
    "folder", ["C:\\Users\\Zoë\\art\\", "D:/art/", "/home/zoe/", "\\\\nas\\art\\"]
)
def test_a_sheet_named_by_its_place_on_the_artists_disk_is_found_beside_the_file(folder):
    assert read(sheet({"a": entry()}, image=f"{folder}a b.png")).frames[0].image == "art/a b.png"
