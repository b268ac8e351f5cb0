"""A built game's swarm and kernel in the browser."""

import io

import pytest
from PIL import Image, ImageChops

SOURCE = """
    import bee_web as bee
    from steering import climb

    game = bee.Engine(200, 200, background="black", scaling="fixed")
    MEMBERS = [
        dict(x=40, y=40),
        dict(x=120, y=50, rotation=30, scale=2, frame=1),
        dict(x=50, y=130, scale=-1.5, alpha=0.5, frame=2),
        dict(x=-10, y=80, scale=3),
        dict(x=150.3, y=120.6, rotation=-90, scale=1.3, frame=-1),
        dict(x=110, y=225, rotation=1000.2, scale=3),
    ]

    def show(as_swarm, frame=0, **look):
        game.scenes.switch(bee.Scene())
        parent = game.scenes.current.add(bee.Entity(10, 5, rotation=5, alpha=0.9))
        swarm = parent.add_child(bee.Swarm("sheet.png", frame_size=20, frame=frame, **look))
        for member in MEMBERS:
            if as_swarm:
                swarm.spawn(**member)
            else:
                member = member | {"frame": (frame + member.get("frame", 0)) % 2}
                parent.add_child(bee.Sprite("sheet.png", frame_size=20, **member, **look))
        return swarm

    game.run()
"""
STEERING = """
import bee_web as bee

@bee.kernel
def climb(birds, last):
    for i in range(last + 1):
        birds.y[i] -= 1
    return birds.y[0]
"""


@pytest.fixture(scope="module")
def game(open_shared_game):
    sheet = Image.new("RGB", (40, 20), "white")
    sheet.paste("lime", (20, 0, 40, 20))
    sheet.paste("blue", (20, 0, 30, 5))
    sheet.paste("red", (0, 10, 5, 20))
    png = io.BytesIO()
    sheet.save(png, "PNG")
    files = {"sheet.png": png.getvalue(), "steering.py": STEERING.encode()}
    return open_shared_game(SOURCE, files, paused=True)


@pytest.mark.parametrize(
    "look",
    [
        "",
        "flip_x=True, tint='orange'",
        "anchor=(0, 1), width=30",
        "frame=1",
        "region=(12, 0, 20, 9)",
    ],
)
def test_members_look_as_sprites_would(game, look):
    pictures = []
    for as_swarm in (True, False):
        game.evaluate(f"_ = show({as_swarm}, {look})")
        game.step()
        pictures.append(game.screenshot().convert("L"))
    assert sum(pictures[1].histogram()[30:]) > 1500
    assert sum(ImageChops.difference(*pictures).histogram()[30:]) < 20


def test_a_built_kernel_is_native_with_no_translator_and_raises_at_its_line(game):
    game.evaluate("""
        import sys
        birds, lines = show(True), []
        sys.settrace(lambda frame, *_: lines.append(frame.f_code.co_name))
        top = climb(birds, 3)
        sys.settrace(None)
    """)
    assert game.evaluate("[repr(top), 'climb' in lines, 'pscript' in sys.modules]") == [
        "39.0",
        False,
        False,
    ]
    with pytest.raises(Exception, match=r'(?s)steering.py", line 7.*IndexError'):
        game.evaluate("climb(birds, 6)")
    assert game.evaluate("birds.y[0]") == 38
