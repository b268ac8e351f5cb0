import pytest

SOURCE = """
    import bee_web as bee
    game = bee.Engine(800, 400, background="black")
    keys, jumps = game.input, []
    keys.bind("jump", "space", "pad_a")

    def play(dt):
        keys.axis("left", "right")
        if keys.just_pressed("jump"):
            jumps.append(game.frame)

    game.add(bee.Entity(update=play))
    game.run()
"""
# No browser can be given a pad by automation, so the Gamepad API is stood in for.
PAD = """
    const buttons = Array.from({ length: 17 }, () => ({ value: 0 }));
    window.pad = { index: 1, id: "Pad", connected: false, buttons, axes: [0, 0, 0, 0],
      vibrationActuator: { playEffect: async (_, effect) => { window.shaken = effect; } } };
    navigator.getGamepads = () => [null, pad.connected ? pad : null];
    window.plug = (connected) => {
      pad.connected = connected;
      dispatchEvent(new Event(connected ? "gamepadconnected" : "gamepaddisconnected"));
    };
"""


@pytest.fixture(scope="module")
def game(open_shared_game):
    return open_shared_game(SOURCE, viewport=(600, 300), touch=True, init_script=PAD)


def test_two_real_fingers_work_the_stick_and_a_button(game):
    game.wait_for("'touch_controls' in vars(game) and len(game.touch_controls.parts) == 2")
    stick, button = (
        {"x": x * 0.75, "y": y * 0.75, "id": finger}
        for finger, (x, y) in enumerate(
            game.evaluate("tuple(tuple(part.position) for part in game.touch_controls.parts)")
        )
    )
    assert game.pixel(stick["x"], stick["y"]) != (0, 0, 0)
    screen = game.page.context.new_cdp_session(game.page)

    def touch(kind, *points):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", stick)
    stick["x"] += 60
    touch("touchMove", stick)
    touch("touchStart", stick, button)
    game.wait_for("keys.axis('left', 'right') > 0.99 and keys.held('jump') and not keys.touches")
    touch("touchEnd")
    game.wait_for("not keys.held('right') and not keys.held('jump') and len(jumps) == 1")


def test_a_pad_is_plugged_in_played_and_pulled_out(game):
    assert not game.evaluate("'gamepads' in vars(game)")
    game.page.evaluate("plug(true)")
    game.wait_for("'gamepads' in vars(game) and game.gamepads.connected[0].name == 'Pad'")
    game.page.evaluate("pad.axes[0] = -1; pad.buttons[0].value = 1")
    game.wait_for("keys.held('left') and keys.held('jump') and not game.touch_controls.shown")
    game.evaluate("game.gamepads.connected[0].rumble(0.5)")
    assert game.page.evaluate("shaken.duration") == 500

    game.page.evaluate("document.body.appendChild(document.createElement('input')).focus()")
    game.page.evaluate("pad.buttons[1].value = 1")
    game.wait_for("not game.gamepads.connected[0].held('left')")
    game.page.evaluate("document.querySelector('input').remove()")
    game.wait_for("keys.held('left') and keys.held('pad_b')")

    game.page.evaluate("plug(false)")
    game.wait_for("not game.gamepads.connected and not keys.held('left')")
