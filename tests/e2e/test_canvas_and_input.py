"""Scaling, and real keys and pointers."""

import pytest
from pytest import approx

SOURCE = """
    import bee_web as bee
    game = bee.Engine(160, 100, background="black", pixel_art=True)
    game.add(bee.Rectangle(80, 0, 80, 100))
    game.run()
"""


@pytest.fixture(scope="module")
def game(open_shared_game):
    return open_shared_game(SOURCE, viewport=(500, 420), dpr=2, touch=True)


def next_frames(game):
    game.wait_for(f"game.frame > {game.evaluate('game.frame') + 2}")


def assert_pointer_is_right(game):
    box = game.canvas.bounding_box()
    game.page.mouse.move(box["x"] + box["width"] / 4, box["y"] + box["height"] / 2)
    next_frames(game)
    assert game.evaluate("game.input.pointer") == approx([40, 50], abs=1)


@pytest.mark.parametrize(("scaling", "width"), [("fixed", 160), ("integer", 480), ("fit", 500)])
def test_scaling_is_sharp_and_keeps_the_pointer_right(game, scaling, width):
    game.evaluate(f"game.canvas.scaling = {scaling!r}")
    assert_pointer_is_right(game)
    assert game.canvas.bounding_box()["width"] == width
    assert game.canvas.evaluate("canvas => canvas.width") == width * 2
    picture = game.screenshot()
    assert [picture.getpixel((width + dx, 50))[0] for dx in (-1, 0)] == [0, 255]


def test_a_resize_and_fullscreen(game):
    game.evaluate("game.canvas.scaling = 'fit'")
    game.page.set_viewport_size({"width": 700, "height": 200})
    game.wait_for("game.canvas.pixel_ratio == 4")
    assert_pointer_is_right(game)
    game.page.set_viewport_size({"width": 500, "height": 420})
    game.page.keyboard.press("f")
    game.evaluate("game.canvas.fullscreen = True")
    game.wait_for("game.canvas.fullscreen")
    assert_pointer_is_right(game)
    game.evaluate("game.canvas.fullscreen = False")
    game.wait_for("not game.canvas.fullscreen")


def test_keys_are_taken_only_with_the_focus(game):
    page = game.page
    page.evaluate("""() => {
        window.prevented = [];
        addEventListener("keydown", (event) => prevented.push(event.defaultPrevented));
        document.body.append(Object.assign(document.createElement("input"), { id: "field" }));
    }""")
    game.canvas.click()
    page.keyboard.down("ArrowDown")
    page.keyboard.press("Space")
    game.wait_for("game.input.held('down')")
    page.focus("#field")
    game.wait_for("not game.input.held('down')")
    page.keyboard.up("ArrowDown")
    page.keyboard.down("Space")
    next_frames(game)
    assert not game.evaluate("game.input.held('space')")
    page.keyboard.up("Space")
    assert page.evaluate("prevented") == [True, True, False]
    page.evaluate("field.remove()")


def test_a_tap_buttons_the_wheel_and_two_fingers(game):
    game.canvas.click()
    game.pause()
    page, box = game.page, game.canvas.bounding_box()
    page.keyboard.press("KeyQ")
    page.mouse.down()
    page.mouse.down(button="right")
    page.mouse.up()
    game.step()
    names = "('q', 'mouse_left', 'mouse_right')"
    assert game.evaluate(f"[game.input.just_pressed(name) for name in {names}]") == [True] * 3
    game.step()
    assert game.evaluate(f"[game.input.held(name) for name in {names}]") == [False, False, True]
    page.mouse.up(button="right")

    game.evaluate(
        "turns = []; game.add(bee.Entity(update=lambda dt: turns.append(game.input.wheel.y)))"
    )
    game.resume()
    page.mouse.wheel(0, 120)
    game.wait_for("sum(turns) > 0")
    fingers = [{"x": box["x"] + box["width"] * part, "y": box["y"] + 9} for part in (0.25, 0.75)]
    session = page.context.new_cdp_session(page)
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    game.wait_for("[round(touch.position.x) for touch in game.input.touches] == [40, 120]")
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    game.wait_for("not game.input.touches")
