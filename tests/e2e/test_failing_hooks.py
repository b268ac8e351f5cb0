"""Whatever calls the game's code, its exception comes out, pointing at the game's line."""

from pathlib import Path

import pytest

FILES = {path.name: path for path in (Path(__file__).parents[2] / "docs/game").glob("*.*")}
HELPERS = """\
import bee_web as bee
from bee_web.physics import CircleBody

def box(x=0, **settings):
    return game.add(bee.Rectangle(x, 0, 40, 40, **settings))

def meet(sensor=False, **hooks):
    box(**hooks).add_component(CircleBody(sensor=sensor))
    other = box(10)
    other.add_component(CircleBody())
    other.after(0.05, other.destroy)

def gesture(*xs):
    for phase, x in zip(["move", "down", *["move"] * (len(xs) - 3), "up"], xs):
        game.host.post({"type": "pointer", "phase": phase, "id": 1, "x": x, "y": 10})
        game.step()

def use(widget, *codes):
    game.add(widget).focus()
    for code in codes:
        for down in (True, False):
            game.host.post({"type": "key", "code": code, "down": down})
            game.step()

def visit(**hooks):
    scene = type("Level", (bee.Scene,), hooks)()
    for change in (lambda: game.scenes.switch(scene), lambda: game.scenes.push(bee.Scene()),
                   game.scenes.pop, lambda: game.scenes.switch(bee.Scene())):
        change()
        game.step(2)

async def later(call, awaited=None):
    await (awaited or bee.wait(0.02))
    call()

def run(number):
    global game
    game = bee.Engine(200, 100)
    CASES[number]()
    game.step(20)

bee.Engine(200, 100).run()
CASES = [
"""
CASES = [
    *(f"box({hook}=BOOM)" for hook in ("update", "late_update", "draw", "on_enter")),
    "box(on_exit=BOOM, lifetime=0.02)",
    *(f"meet(on_{k}_{when}=BOOM)" for k in ("overlap", "collision") for when in ("enter", "exit")),
    *(f"meet(True, on_trigger_{when}=BOOM)" for when in ("enter", "exit")),
    *(
        f"(box(on_{hook}=BOOM), gesture(9, 9, 9))"
        for hook in ("click", "pointer_down", "pointer_up", "hover_enter")
    ),
    "(box(on_hover_exit=BOOM), gesture(9, 150, 150))",
    *(
        f"(box(draggable=True, on_drag_{hook}=BOOM), gesture(9, 9, 50, 110, 110))"
        for hook in ("start", "move", "end")
    ),
    "(box(100, on_drop=BOOM), box(draggable=True), gesture(9, 9, 50, 110, 110))",
    *(
        f"visit({hook}=BOOM)"
        for hook in ("on_enter", "on_exit", "on_suspend", "on_resume", "update", "late_update")
    ),
    *(f"visit({hook}=BOOM)" for hook in ("draw_world", "draw_ui")),
    "game.scenes.switch(type('S', (bee.Scene,), {'on_enter': BOOM})(), transition=bee.Fade(0.1))",
    "setattr(game, 'on_render', BOOM)",
    *(f"game.add_system(BOOM, '{phase}')" for phase in ("startup", "update", "post_update")),
    "box().after(0.02, BOOM)",
    "box().every(0.02, BOOM)",
    "box().start(later(BOOM))",
    "box().start(later(int, bee.wait_until(BOOM)))",
    "game.start(later(BOOM, game.assets.load('*.png')))",
    "game.assets.load('*.png', on_progress=BOOM)",
    "box().run_action(bee.Sequence(bee.Delay(0.02), bee.CallFunc(BOOM)))",
    *(
        f"box().run_action(bee.MoveBy(0.1, x=9, {name}=BOOM))"
        for name in ("on_complete", "on_progress", "ease")
    ),
    "game.prefabs.spawn(game.prefabs.register('a', BOOM))",
    "(game.prefabs.register('Coin', BOOM), game.add(bee.TileMap('level.tmx')))",
    "box().add_component(type('Part', (), {'on_added': BOOM})())",
    "box(lifetime=0.02).add_component(type('Part', (), {'on_removed': BOOM})())",
    "game.add(bee.Sprite('coin.png', frame_size=16, on_animation_end=BOOM))"
    ".add_clip('a', [0], loop=False).play('a')",
    "use(bee.Button('A', on_click=BOOM), 'Enter')",
    "use(bee.Button('A', on_focus=BOOM))",
    "(use(bee.Button('A', on_blur=BOOM)), use(bee.Button('B')))",
    "use(bee.Slider(on_change=BOOM), 'ArrowRight')",
    "use(bee.CheckBox('A', on_change=BOOM), 'Space')",
    "use(bee.TextInput(on_submit=BOOM), 'Enter')",
    "(use(bee.TextInput(on_change=BOOM)), game.host.post(dict(type='ui', action='text', text=1)))",
    "(game.add(bee.Dialog('A', buttons=['B'], on_close=BOOM)), game.ui.cancel())",
    "(setattr(game.gamepads, 'on_connect', BOOM), game.host.post({'type': 'gamepad'}))",
    "(setattr(game.audio, 'on_error', BOOM), game.host.post(dict(type='audio', voice=0, name='a', "
    "error='b')))",
    "(setattr(game.saves, 'on_problem', BOOM), game.saves.update(a='a' * 6_000_000), "
    "game.saves.flush())",
    "(game.page.on('a', BOOM), document.querySelector('bee-game').send('a'))",
]
SOURCE = HELPERS + "".join(f"lambda: {case},\n" for case in CASES) + "]\nfrom js import document\n"
REPORT = """(number) => {
    try { document.querySelector("bee-game").evaluate(`run(${number})`); }
    catch (error) { return error.report; }
}"""


@pytest.fixture(scope="module")
def game(open_shared_game):
    return open_shared_game(SOURCE.replace("BOOM", "lambda *_: 1 / 0"), FILES, paused=True)


@pytest.mark.parametrize("number", range(len(CASES)), ids=CASES)
def test_the_report_points_at_the_games_line(game, number):
    report = game.page.evaluate(REPORT, number)
    line = HELPERS.count("\n") + 1 + number
    assert report, "The exception was lost."
    found = report["type"], report["file"], report["line"]
    assert found == ("ZeroDivisionError", "main.py", line), report["traceback"]
    assert "bee_web/" not in report["traceback"]
