"""Rich text, the dialogue box and a field of several lines, in a real page."""

from pathlib import Path

import pytest
from PIL import ImageChops
from playwright.sync_api import expect

MANUAL = Path(__file__).parents[2] / "docs" / "game"
GAME = """
    import bee_web as bee

    game = bee.Engine(800, 600, background="black", pixel_art=True)
    heard = []

    def show(*entities):
        game.scenes.switch(bee.Scene())
        for entity in entities:
            game.scenes.current.add(entity)

    game.run()
"""


@pytest.fixture(scope="module")
def game(open_shared_game):
    expect.set_options(timeout=30_000)
    names = ("tiny.fnt", "tiny.png", "hero.png", "walls.png", "locale/es.mo")
    return open_shared_game(GAME, {name: MANUAL / name for name in names}, viewport=(800, 600))


def picture(game, entities):
    game.evaluate(f"show({entities})")
    game.step(2)
    return game.screenshot().convert("RGB")


def test_a_typewriter_paints_what_plain_text_does(game):
    text = "bee.Text('Wrapped and centred\\nwords', 20, 20, width=160, align='center'{})"
    whole = picture(game, text.format(""))
    typed = picture(game, text.format(", visible_characters=99"))
    # A renderer may put each line up to half a pixel from where it puts a whole block.
    blurred = (image.convert("L").reduce(4) for image in (whole, typed))
    assert ImageChops.difference(*blurred).getextrema()[1] < 48
    begun = picture(game, text.format(", visible_characters=3"))
    assert begun.getbbox()[0] == whole.getbbox()[0] and begun.getbbox()[3] < 50


def test_markup_is_ordered_and_joined_as_plain_text_is(game):
    source = (
        "Mind the [x]bats[/]. مرحبا 你好\n"
        "שלום [x](big[/] world) 12[x].5%[/], עולם!\n"
        "I said [x]אחת[/] שתיים (שלוש) 3-4.\n"
        "م[x]رح[/]با بال[x]عا[/]لم 123!"
    )
    tags = [("", ""), ("[color=white]", "[/color]")]
    plain, marked = (source.replace("[x]", a).replace("[/]", b) for a, b in tags)
    images = [picture(game, f"bee.Text({plain!r}, 20, 20, font_size=32)")]
    images.append(picture(game, f"bee.Text({marked!r}, 20, 20, font_size=32, markup=True)"))
    blurred = (image.convert("L").reduce(4) for image in images)
    assert ImageChops.difference(*blurred).getextrema()[1] < 64


def test_a_bitmap_font_is_drawn_pixel_for_pixel(game):
    text = "bee.Text('T[color=red]L', font='tiny.fnt', font_size=60, markup=True)"
    image = picture(game, text)
    rows = [[image.getpixel((x, y))[1:2] for x in range(5, 70, 10)] for y in (15, 55)]
    assert [[int(green > 0) for (green,) in row[:4]] for row in rows] == [
        [1, 1, 1, 0],
        [0, 1, 0, 0],
    ]
    assert image.getpixel((65, 55)) == (255, 0, 0) and image.getpixel((65, 45)) == (0, 0, 0)


def test_typing_lines_and_emoji(game):
    field = (
        "bee.TextInput(lines=3, max_length=5, name='Notes', on_submit=heard.append, tooltip='Hi')"
    )
    picture(game, field)
    box = game.page.get_by_role("textbox", name="Notes")
    expect(box).to_have_accessible_description("Hi")
    box.click()
    game.step(2)
    game.page.keyboard.type("🐝\n🐝")
    game.page.keyboard.press("ArrowUp")
    game.page.keyboard.insert_text("abc")
    game.step(2)
    expect(box).to_have_value("🐝ab\n🐝")
    game.page.keyboard.press("Control+Enter")
    game.step(2)
    assert game.evaluate("heard") == ["🐝ab\n🐝"]


def test_a_translated_speech_is_read_without_its_markup(game):
    picture(game, "")
    game.evaluate(
        "import gettext, io\n"
        "_ = gettext.GNUTranslations(io.BytesIO(game.assets.read_bytes('locale/es.mo'))).gettext\n"
        "words = _('Welcome, [b]{name}[/b]!').format(name='Bo')\n"
        "answer = bee.DialogueBox(markup=True).say(words, speaker='Ada', choices=['[i]Sí', 'No'])"
    )
    game.step(2)
    expect(game.page.get_by_role("dialog", name="Ada").get_by_role("status")).to_have_text(
        "¡Hola, Bo!"
    )
    game.step(30)
    game.page.get_by_role("button", name="Sí", exact=True).click()
    game.step(2)
    assert game.evaluate("answer.result") == "[i]Sí"
