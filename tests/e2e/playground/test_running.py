"""Running, pausing and inspecting a game, and what happens when it fails."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.e2e.playground.learner import EMPTY_GAME, arrive


def test_the_first_game_is_drawn_and_has_the_keys(learner):
    learner.page.keyboard.down("ArrowRight")
    learner.frame.wait_for_function(
        "document.querySelector('bee-game').evaluate('game.find(Player).x > 330')"
    )
    learner.page.keyboard.up("ArrowRight")
    picture = Image.open(io.BytesIO(learner.page.locator("#screen").screenshot())).convert("RGB")
    assert picture.getpixel((picture.width // 4, picture.height * 3 // 4)) == (0x2B, 0x6C, 0xA3)
    learner.page.keyboard.press("Control+E")
    expect(learner.page.locator(".cm-content")).to_be_focused()


def test_pause_step_resume_and_stop(learner):
    learner.press("Pause")
    frame = learner.ask("game.frame")
    learner.press("Step")
    learner.press("Step")
    assert learner.ask("game.frame") == frame + 2
    learner.press("Resume")
    learner.frame.wait_for_function(
        f"document.querySelector('bee-game').evaluate('game.frame') > {frame + 2}"
    )
    learner.press("Stop")
    expect(learner.frame.locator("canvas")).to_have_count(0)


def test_an_error_in_a_second_file_links_to_its_line(learner):
    learner.press("New file")
    learner.page.keyboard.type("rules\n")
    learner.see("#file-list [aria-current]", "rules.py")
    learner.write("def share(cake):\n    guests = 0\n    return cake / guests\n")
    learner.open_file("main.py")
    learner.run("import rules\nprint('before')\nrules.share(1)", "Error")
    learner.see("#log", "beforeZeroDivisionError")
    learner.press("main.py, line 3")
    learner.see(".cm-activeLine", "rules.share(1)")
    learner.press("rules.py, line 3")
    learner.see(".cm-activeLine", "return cake / guests")
    learner.see(".cm-lintRange-error", "return cake / guests")


@pytest.mark.parametrize(
    ("loop", "lines"),
    [
        ("while True: pass", "4"),
        ("game.after(0, lambda: spin())\ndef spin():\n    while True: print('again')", "6"),
        ("while True:\n    try:\n        while True: pass\n    except: pass", "[67]"),
        ("@bee.kernel\ndef spin(n):\n    while n > 0: n = n % 5 + 1\nspin(1)", "6"),
    ],
    ids=["plain", "printing in a frame", "catching everything", "in a kernel"],
)
def test_an_endless_loop_is_stopped_at_its_line(learner, loop, lines):
    learner.run(EMPTY_GAME + loop, "Error")
    learner.see("#log", re.compile("EndlessLoopError: This code ran for [2-6] seconds"))
    learner.page.locator(f".line.error >> text=/main.py, line {lines}$/").first.wait_for()
    assert learner.page.locator(".line").count() <= 1000
    learner.run(EMPTY_GAME)


def test_a_slow_machine_gets_longer_for_a_long_start(open_game):
    slow_start = """{
        const instantiate = WebAssembly.instantiate;
        const later = () => new Promise((resolve) => setTimeout(resolve, 2000));
        WebAssembly.instantiate = (...values) => later().then(() => instantiate(...values));
    }"""
    work = "import time\nend = time.time() + 3\nwhile time.time() < end:\n    pass\n"
    learner = arrive(open_game, init_script=slow_start)
    learner.see("#state", "Running")
    learner.run(work + EMPTY_GAME)
    assert learner.ask("time.time() > end")


def test_a_warning_links_to_its_line_and_input_explains_itself(learner):
    learner.run(EMPTY_GAME + "bee.Entity().x = float('nan')\ninput('Name?')", "Error")
    learner.see("#log", "input() would freeze the game")
    learner.press("main.py, line 4")
    learner.see(".cm-activeLine", "float('nan')")


def test_the_entity_tree_is_live(learner):
    learner.run(EMPTY_GAME + "game.add(bee.Entity(name='<b>ship')).add_child(bee.Circle(x=7))")
    learner.page.get_by_role("tab", name="Entities").click()
    learner.page.get_by_role("treeitem", name="Entity <b>ship world").click()
    learner.see("#selected", "Entity")
    learner.page.keyboard.press("ArrowRight")
    learner.page.get_by_role("treeitem", name="Circle").click()
    learner.see("#properties", "x7y0")
    learner.frame.evaluate(
        "document.querySelector('bee-game').evaluate('game.find(bee.Circle).x = 12.5')"
    )
    learner.see("#properties", "x12.5y0")
    learner.see("#layers", "backgroundworldysortui")
    learner.page.get_by_role("tab", name="Console").click()


def test_a_crash_of_python_costs_only_the_run(learner):
    bottomless = "import sys\nsys.setrecursionlimit(10**6)\ndef f(_): max([0], key=f)\nf(0)"
    learner.run(bottomless, "Error")
    learner.run(EMPTY_GAME)
    assert any("fatal error" in error for error in learner.take_errors())


def test_a_call_that_cannot_be_interrupted_costs_only_the_run(learner):
    learner.run("import itertools\nsum(itertools.repeat(0))", "Stopped")
    learner.see("#log", "The game stopped answering")
    learner.run(EMPTY_GAME)


def test_a_game_that_is_run_again_in_a_new_frame_keeps_the_keys(learner):
    learner.run(f"import js\n{EMPTY_GAME}")
    with learner.page.expect_event("framedetached"):
        learner.run()
    learner.page.keyboard.down("x")
    learner.frame.wait_for_function(
        """document.querySelector('bee-game').evaluate('game.input.held("x")')"""
    )
    learner.page.keyboard.up("x")
