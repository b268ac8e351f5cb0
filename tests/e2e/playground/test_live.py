from playwright.sync_api import expect

from tests.e2e.playground.learner import PATIENCE, arrive, link_to

GAME = """import bee_web as bee

class Ball(bee.Circle):
    def update(self, dt):
        step = 1
        self.x += step

game = bee.Engine(200, 150)
ball = game.add(Ball())
game.run()
"""


def test_a_learner_changes_a_running_game_rewinds_it_and_saves_a_test(open_game):
    learner = arrive(open_game, link_to({"main.py": GAME, "level.txt": "old"}))
    page = learner.page
    learner.see("#state", "Running")
    page.wait_for_function("document.querySelector('.timeline input').max > 10")
    learner.press("Pause")
    learner.see("#state", "Paused")
    frames = learner.ask("game.frame")

    learner.write(GAME.replace("step = 1", "step = ("))
    page.keyboard.press("Control+S")
    learner.see("#log", "main.py, line 5")
    learner.write(GAME.replace("step = 1", "step = 100; breakpoint()"))
    learner.press("Apply changes")
    learner.see("#log", "Applied main.py")
    expect(page.locator("#apply")).to_be_hidden()
    learner.press("Resume")
    learner.see("#log", "Paused by breakpoint() at main.py, line 5")
    assert learner.ask("[step, self.x]") == [100, frames + 100]

    page.get_by_label("Frame", exact=True).fill("7")
    expect(page.locator(".timeline output")).to_contain_text("· frame 7", timeout=PATIENCE)
    assert learner.ask("[game.frame, ball.x]") == [7, 7]

    learner.press("Save as a test")
    learner.see(".cm-content", "pytest.approx((700.0, 0.0)")
    expect(page.locator("#apply")).to_be_hidden()

    # An upload does not wait for the editor to be left, and takes no half-typed code with it.
    learner.open_file("main.py")
    learner.write("half typed(")
    learner.drop({"level.txt": b"new"})
    learner.press("Replace")
    learner.see("#log", "Restarted, because level.txt")
    assert learner.ask("open('level.txt').read()") == "new"

    # Every JavaScript object has something by this name.
    learner.open_file("main.py")
    learner.write(GAME)
    learner.drop({"constructor": b"x"})
    learner.see("#notices", "Added constructor")
    learner.press("Apply changes")
    learner.see("#log", "because constructor was added")
