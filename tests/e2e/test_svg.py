"""An SVG has the same size in a browser as headless."""

import pytest
from playwright.sync_api import Error

from bee_web.host.headless import HeadlessHost

SIZES = {
    'width="12" height="7"': [12, 7],
    'viewBox="5 5 40 20"': [40, 20],
    'width="100%" height="100%" viewBox="0,0,30.6,20"': [31, 20],
    'width="80" viewBox="0 0 40 20"': [80, 40],
    'height="0.5in" viewBox="0 0 40 20"': [96, 48],
    'width="10mm" height="12pt" viewBox="0 0 1 1"': [38, 16],
    'width="2em" height="2em" viewBox="0 0 24 24"': [24, 24],
}
SOURCE = """
    import bee_web as bee
    game = bee.Engine(100, 100, background="black")
    game.add(bee.Sprite("1.SVG", anchor=(0, 0)))
    game.run()
"""
FILES = {
    f"{at}.SVG": f'\ufeff<!-- Logo -->\r\n<svg xmlns="http://www.w3.org/2000/svg" {size}>'
    '<rect x="25" width="99" height="99" fill="red"/></svg>'.encode()
    for at, size in enumerate([*SIZES, ""])
}


def test_both_hosts_read_the_same_sizes_and_refuse_a_picture_with_none(open_game, tmp_path):
    game, headless = open_game(SOURCE, FILES, viewport=(100, 100)), HeadlessHost(tmp_path)
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
    *sized, unsized = FILES
    for name, size in zip(sized, SIZES.values(), strict=True):
        assert game.evaluate(f"game.host.open_image({name!r})[1:]") == size
        assert list(headless.open_image(name)[1:]) == size
    with pytest.raises(Error, match="viewBox"):
        game.evaluate(f"game.host.open_image({unsized!r})")
    with pytest.raises(ValueError, match="viewBox"):
        headless.open_image(unsized)
    picture = game.screenshot()
    assert [picture.getpixel((x, 10))[0] for x in (18, 22, 38, 42)] == [0, 255, 255, 0]
