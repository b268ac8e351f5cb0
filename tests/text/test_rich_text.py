import re

import pytest

import bee_web as bee
from tests.core_fixtures import engine as engine
from tests.text.bitmap_fonts import FONTS
from tests.tilemap.conftest import start as start

PROSE = "The quick brown fox jumps over the la\xadzy dog, incomprehensibilities and all.\n\nEnd "


def parts(text):
    return [part for part in text._rich._parts if part.visible]


def shown(text):
    return [part._lines[0] if isinstance(part, bee.Text) else "*" for part in parts(text)]


def test_brackets_are_text_unless_asked():
    assert bee.Text("[b]x[/b]").lines == ["[b]x[/b]"]
    assert bee.Text("[B]x[/b] [[b] [1] [", markup=True).lines == ["x [b] [1] ["]


def test_tags_style_their_runs_on_one_baseline(engine):
    source = "a[b]b[color=gold]c[/b][size=48]d[/size][/color][img=coin.png]"
    text = engine.add(bee.Text(source, markup=True, anchor=(1, 0)))
    a, b, c, d, coin = parts(text)
    assert [p._css_font.split("px")[0] for p in (a, b, c, d)] == ["24", "bold 24", "bold 24", "48"]
    assert [p._color for p in (a, b, c, d)] == ["white", "white", "gold", "gold"]
    assert (a.left, b.left, coin.right) == pytest.approx((text.left, a.right, 0))
    assert (text.height, coin.width, coin.height, a.top > d.top) == (60, 96, 24, True)
    assert (text.plain_text, text.character_count, list(text.children)) == ("abcd", 5, [])
    assert engine.find_all(kind=bee.Sprite) == [] and engine.overlapping(text) == []


@pytest.mark.parametrize("width", [None, 30, 95, 170, 260])
def test_lines_break_as_in_plain_text(width):
    plain, rich = bee.Text(PROSE, width=width), bee.Text(PROSE, width=width, markup=True)
    assert rich.lines == plain.lines
    assert (rich.width, rich.height) == pytest.approx((plain.width, plain.height))


def test_a_word_is_not_broken_where_its_style_changes():
    assert bee.Text("one two[b]three", markup=True, width=120).lines == ["one", "twothree"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("[colour=red]", "Did you mean 'color'"),
        ("[color=glod]x", "Did you mean 'gold'"),
        ("[img=con.png]", "coin.png"),
        ("[size=0]", "number of pixels"),
        ("[color]", "needs a value"),
        ("x[/b]", "No such tag is open"),
        ("[b]" * 101, "limit of 100"),
    ],
)
@pytest.mark.parametrize("kind", [bee.Text, bee.Label])
def test_bad_markup_is_named_and_changes_nothing(kind, source, message):
    text, plain = kind("old", markup=True), kind(source)
    with pytest.raises((ValueError, bee.AssetError), match=message):
        text.text = source
    with pytest.raises((ValueError, bee.AssetError), match=message):
        plain.markup = True
    assert (text.text, text.lines, plain.markup) == ("old", ["old"], False)


def test_the_typewriter_moves_nothing_and_keeps_letters_whole(engine):
    text = engine.add(bee.Text("e\u0301👍🏽 [b]longer[/b]", markup=True, width=90, align="center"))
    before = (text.lines, text.height, [part.position for part in parts(text)])
    for count, expected in [
        (0, []),
        (1, ["e\u0301"]),
        (5.9, ["e\u0301👍🏽", "lo"]),
        (1, ["e\u0301"]),
    ]:
        text.visible_characters = count
        assert shown(text) == expected
    text.run_action(bee.Tween(0.1, visible_characters=text.character_count))
    engine.step(10)
    assert shown(text) == ["e\u0301👍🏽", "longer"]
    assert (text.lines, text.height, [part.position for part in parts(text)]) == before


def test_only_the_tagged_letters_move_and_a_pause_holds_them(engine):
    text = engine.add(bee.Text("a[wave]bc[/wave][shake]d", markup=True))

    def moved():
        before = [part.position for part in parts(text)]
        engine.step(5)
        return [part.position != old for part, old in zip(parts(text), before, strict=True)]

    assert moved() == [False, True, True, True]
    engine.paused = True
    assert not any(moved())


def test_right_to_left_runs_start_on_the_right():
    first, second = parts(bee.Text("אב [b]גד", markup=True))
    assert first.x > second.x


@pytest.mark.parametrize(
    ("source", "from_the_left"),
    [
        ("Mind [b]bats[/b]. אב 你好", "Mind |bats|. |<אב| 你好"),
        ("I said [b]אב[/b] גד.", "I said |< גד|<אב|."),
        ("אב [b]big[/b] world!", "<!|big| world|<אב "),
        ("אב 12[b].5%[/b], גד", "<, גד|12|.5%|<אב "),
        ("a אב [b](גד)[/b] b", "a |<(גד)|<אב | b"),
        ("a [shake]b אב גד.", "a |b|<גד|<אב |."),
        ("\u2068אב\u2069: [b]3", "\u2068|<אב|\u2069: |3"),
    ],
)
def test_both_directions_are_ordered_across_tags(source, from_the_left):
    ordered = sorted(parts(bee.Text(source, markup=True)), key=lambda part: part.x)
    found = ["<" * (part._align == "right") + part._string for part in ordered]
    assert "|".join(found) == from_the_left


def test_arabic_letters_are_joined_across_a_tag_only_where_they_would_be():
    painted = [part._paint()[3][0] for part in parts(bee.Text("مَ[b]ر[/b]حب", markup=True))]
    assert [re.sub("[\u200f\u202e]", "", each) for each in painted] == ["مَ\u200d", "\u200dر", "حب"]


def test_a_bitmap_font_is_set_and_typed_from_the_right(start):
    hebrew = FONTS["text.fnt"].replace(b"id=65", b"id=1488").replace(b"id=86", b"id=1489")
    start("", FONTS | {"a.fnt": hebrew})
    text = bee.Text("אב", font="a.fnt")
    first, second = parts(text)
    assert first.x > second.x and (first.region[0], second.region[0]) == (0, 8)
    text.visible_characters = 1
    assert parts(text) == [first]


def test_a_text_can_go_back_to_plain_and_be_written_after_its_end(engine):
    text = engine.add(bee.Text("[b]x", markup=True))
    text.markup = False
    assert (text.lines, len(text._children)) == (["[b]x"], 0)
    text.destroy()
    text.markup, text.text = True, "[i]y"


@pytest.mark.parametrize("name", [*FONTS, "Saved.FNT"])
def test_a_bitmap_font_in_each_form(start, name):
    start("", FONTS | {"Saved.FNT": b"\xef\xbb\xbf" + FONTS["text.fnt"].replace(b"\n", b"\r\n")})
    text = bee.Text("AV A", font=name)
    assert (text.font_size, text.width, text.height) == (10, 21, 12)
    text.font_size, text.color = 20, "red"
    boxes = [(part.x, part.y, part.width, part.region[0], part.tint) for part in parts(text)]
    assert boxes == [(2, 4, 12, 0, "red"), (8, 4, 12, 8, "red"), (30, 4, 12, 0, "red")]
    text.width, text.text = 30, "AV A?"
    assert (text.lines, shown(text)) == (["AV", "A?"], ["*", "*", "*", "?"])


def test_a_broken_font_is_named(start):
    start("", {"a.fnt": FONTS["text.fnt"].replace(b"x=8", b"x=60")})
    with pytest.raises(bee.AssetError, match=r"a\.fnt: char 86: .*not within"):
        bee.Label(font="a.fnt")


def test_a_distance_field_font_is_refused(start):
    start("", {"a.fnt": FONTS["text.fnt"] + b"\ndistanceField fieldType=msdf distanceRange=4"})
    with pytest.raises(bee.AssetError, match=r"a\.fnt: .*distance field"):
        bee.Label(font="a.fnt")
