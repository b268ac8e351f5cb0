"""The editor's help, and files that are dropped into a running project."""

from pathlib import Path

import pytest

from tests.e2e.playground.learner import EMPTY_GAME

HERO = (Path(__file__).parents[3] / "docs/game/hero.png").read_bytes()


@pytest.mark.parametrize(
    ("code", "typed", "completed"),
    [
        ("", "bee.Spri", "bee.Sprite"),
        ("game = bee.Engine()\n", "game.input.just_pr", "game.input.just_pressed"),
        ("g = bee.Engine()\ns = g.add(bee.Sprite())\n", "s.flip_d", "s.flip_diagonal"),
        ("class A(bee.Sprite):\n  def f(self):\n    ", "self.engine.camera.sha", "camera.shake"),
        (
            "class A(bee.Scene):\n  def f(s):\n    self.t = bee.Text()\n    ",
            "self.t.font_s",
            "size",
        ),
        ("class A(bee.Sprite):\n    ", "def on_overlap_en", "def on_overlap_enter(self, other):"),
        ("class A(bee.Sprite):\n  def on_overlap_enter(self, it):\n    ", "it.z_o", "it.z_order"),
        ("", "bee.Circle(x=1, blocked_", "blocked_by_solids="),
        ("", 'bee.Sprite("be', 'bee.Sprite("bee.png'),
        ("", "from bee_web.physics import CircleB", "CircleBody"),
    ],
)
def test_completion(shared, code, typed, completed):
    shared.write("import bee_web as bee\n")
    shared.page.keyboard.insert_text(code + typed[:-2])
    shared.page.keyboard.type(typed[-2:])
    # CodeMirror ignores a choice made in the first moments of a list, so Tab cannot be hurried.
    shared.page.locator(".cm-tooltip-autocomplete:not([class*=disabled]) li").first.click()
    shared.see(".cm-activeLine", completed)


def test_completion_follows_a_class_into_another_file(learner):
    learner.drop({"foes.py": b"from bee_web import Sprite\nclass Wasp(Sprite):\n    stings = 1\n"})
    learner.see("#notices", "Added foes.py")
    learner.open_file("main.py")
    learner.write("from foes import Wasp\nwasp = Wasp()\nwasp")
    learner.page.keyboard.type(".st")
    for name in ("stings", "stop_animation"):
        learner.see(".cm-tooltip-autocomplete", name)


def test_hover_shows_the_engines_docstring(learner):
    learner.page.locator(".cm-line span", has_text="Engine").hover()
    learner.see(".api-doc", "What is added to it outlives scenes")


def test_dropped_files_are_used_and_never_replace_one_unasked(learner):
    learner.drop({"Hero.PNG": HERO, "data.py": b"\xef\xbb\xbfSPEED = 5\r\nLIVES = 2\r\n"})
    learner.see("#notices", "Added 2 files")
    learner.drop({"BEE.png": HERO})
    learner.press("Keep both")
    learner.see("#preview", "32 × 32 pixels")
    learner.open_file("main.py")
    learner.run(f"import data\n{EMPTY_GAME}")
    widths = "[bee.Sprite(name).width for name in ('Hero.PNG', 'BEE_2.png', 'bee.png')]"
    assert learner.ask(f"[data.LIVES, {widths}]") == [2, [32, 32, 64]]
