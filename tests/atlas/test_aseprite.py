"""Exports as Aseprite's ``doc_exporter.cpp`` writes them: tags keep their own file's numbers."""

import json

import pytest

from bee_web.assets.documents import FormatError
from bee_web.atlas.reader import read_atlas


def clips(names, tags, layers=(), version="1.3.7"):
    """Each clip's frames, by their places in the export. It is a hash, so keys may repeat."""
    frames = ",".join(
        f'"{name}": {{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}, "duration": 100}}'
        for x, name in enumerate(names)
    )
    meta = {
        "image": "a.png",
        "version": version,
        "frameTags": [
            dict(zip(("name", "from", "to", "direction"), t, strict=False)) for t in tags
        ],
        "layers": [{"name": name} for name in layers],
    }
    text = f'{{"frames": {{{frames}}}, "meta": {json.dumps(meta)}}}'
    atlas = read_atlas("a.json", lambda _: text.encode(), lambda _: (len(names), 1))
    return {name: [frame.x for frame in clip.frames] for name, clip in atlas.clips.items()}


def named(label, numbers, pattern="{} {}.aseprite"):
    return [
        pattern.format(label, n) for n in (range(numbers) if isinstance(numbers, int) else numbers)
    ]


@pytest.mark.parametrize(
    ("pattern", "first"), [("{} {}.aseprite", 0), ("{}_{}", 0), ("{}{:03}.png", 1)]
)
def test_each_files_tags_count_from_its_own_start(pattern, first):
    names = named("cat", range(first, first + 4), pattern)
    names += named("dog", range(first, first + 3), pattern)
    tags = [("sit", 0, 1), ("run", 2, 3), ("run", 0, 1, "reverse"), ("bark", 2, 2)]
    assert clips(names, tags) == {
        "sit": [0, 1],
        "cat/sit": [0, 1],
        "cat/run": [2, 3],
        "dog/run": [5, 4],
        "bark": [6],
        "dog/bark": [6],
    }


def test_a_shorter_tag_from_frame_0_is_the_next_files_if_the_lengths_say_so():
    found = clips(named("cat", 3) + named("dog", 2), [("purr", 0, 2), ("bark", 0, 1)])
    assert (found["purr"], found["bark"]) == ([0, 1, 2], [3, 4])


def test_files_without_tags_are_told_by_their_length():
    names = ["logo.png", *named("sign", 3), *named("dog", 2), "rock.aseprite"]
    assert clips(names, [("bark", 0, 1)]) == {"bark": [4, 5]}


def test_files_that_cannot_be_told_apart_are_refused_unless_tags_name_them():
    names = named("cat", 2) + named("big dog", 2)
    with pytest.raises(FormatError, match=r"which has which tag.*--tagname-format"):
        clips(names, [("run", 0, 1)])
    assert clips(names, [("big dog/run", 0, 1)]) == {"big dog/run": [2, 3]}
    tags = [("cat/run", 0, 0), ("big dog/run", 1, 1)]
    assert clips(names, tags) == {"cat/run": [0], "big dog/run": [3]}


@pytest.mark.parametrize("pattern", ["{} {}.aseprite", "{}_{}"])
def test_tags_that_a_script_numbered_through_the_sheet_stay_so(pattern):
    names = named("cat", 2, pattern) + named("dog", 2, pattern)
    assert clips(names, [("purr", 0, 1), ("bark", 2, 3)]) == {"purr": [0, 1], "bark": [2, 3]}


def test_untagged_files_are_a_clip_each_and_single_images_one_together():
    assert clips(named("cat", 2) + named("dog", 2), []) == {
        "cat/default": [0, 1],
        "dog/default": [2, 3],
    }
    assert clips(["a.aseprite", "b.aseprite"], []) == {"default": [0, 1]}


@pytest.mark.parametrize("pattern", ["{} {}.aseprite", "{1}"])
@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ([0, 2, 4, 5], {"blink": [0, 1], "run": [2, 3]}),
        ([1, 2, 3, 4, 5], {"blink": [0, 1], "gone": [2], "run": [3, 4]}),
        ([0, 2, 3, 4], {"blink": [0, 1], "gone": [2], "run": [3]}),
    ],
)
def test_frames_left_out_as_empty_shift_no_clip(pattern, numbers, expected):
    tags = [("blink", 0, 2), ("gone", 3, 3), ("run", 4, 5)]
    assert clips(named("hero", numbers, pattern), tags) == expected


def test_an_old_aseprite_had_already_moved_the_tags():
    tags = [("blink", 0, 1), ("gone", 2, 1), ("run", 2, 3)]
    found = clips(named("hero", [0, 2, 4, 5]), tags, version="1.2.25-x64")
    assert found == {"blink": [0, 1], "run": [2, 3]}


TAGS = [("idle", 0, 1), ("attack", 3, 6), ("swing", 4, 5, "reverse")]


def test_one_tags_export_has_that_tag_and_those_inside_it():
    assert clips(named("hero #attack", 4), TAGS) == {"attack": [0, 1, 2, 3], "swing": [2, 1]}
    assert clips(["hero #hit.aseprite"], [*TAGS, ("hit", 7, 7)]) == {"hit": [0]}


@pytest.mark.parametrize("pattern", ["hero #{} {}.aseprite", "hero_{}_{}", "{}{}"])
def test_split_tags_leave_out_untagged_frames_and_repeat_shared_ones(pattern):
    names = named("idle", 2, pattern) + named("attack", 4, pattern) + named("swing", 2, pattern)
    assert clips(names, TAGS) == {"idle": [0, 1], "attack": [2, 3, 4, 5], "swing": [7, 6]}


def test_names_with_the_innermost_tag_are_not_taken_for_split_tags():
    names = ["idle_0", "idle_1", "_2", "attack_0", "swing_0", "swing_1", "attack_3"]
    assert clips(names, TAGS) == {"idle": [0, 1], "attack": [3, 4, 5, 6], "swing": [5, 4]}


@pytest.mark.parametrize("names", [named("hero", 4), named("hero #run", 2) * 2, ["run"] * 4])
def test_two_tags_of_one_name_are_both_kept(names):
    tags = [("run", 0, 1), ("run", 2, 3, "reverse")]
    assert clips(names, tags) == {"run": [0, 1], "run~2": [3, 2]}


@pytest.mark.parametrize("layers", [(), ("Body", "Sword (old)")])
def test_split_layers_each_have_the_clips(layers):
    names = named("hero (Body)", 3) + named("hero (Sword (old))", [2])
    assert clips(names, [("idle", 0, 0), ("cut", 1, 2)], layers) == {
        "idle": [0],
        "cut": [1, 2],
        "Body/idle": [0],
        "Body/cut": [1, 2],
        "Sword (old)/cut": [3],
    }


def test_a_title_may_end_in_a_number():
    assert clips(["enemy 2.aseprite"], [("idle", 0, 0)]) == {"idle": [0]}


@pytest.mark.parametrize(
    "names",
    [
        named("player1", 12, "{}{}.png"),
        named("player1", range(1, 13), "{}{}.png"),
        named("hit2", 2, "{}{}") + named("hit3", 10, "{}{}"),
    ],
)
def test_a_number_may_follow_the_digits_of_a_title_or_a_tag_directly(names):
    found = clips(names, [("hit2", 0, 1), ("hit3", 2, 11)])
    assert found == {"hit2": [0, 1], "hit3": list(range(2, 12))}


def test_a_range_of_frames_is_refused_because_its_start_is_not_saved():
    with pytest.raises(FormatError, match=r"tag 'attack'.*rather than a range of frames"):
        clips(named("hero", 2), TAGS)
