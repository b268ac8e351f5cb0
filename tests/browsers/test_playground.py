from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import WebDriverWait

from bee_web.cli import SiteServer
from bee_web.cli.playground import build_playground

GAME = """import bee_web as bee, fractions
game = bee.Engine(200, 150)
game.add(bee.Sprite("bee.png"))
game.saves["runs"] = game.saves.get("runs", 0) + 1
print("run", fractions.Fraction(game.saves["runs"]))
game.every(0.1, lambda: game.input.held("right") and print("right is held"))
game.run()"""


def test_a_learner_runs_stops_a_loop_reloads_shares_and_exports(driver):
    def find(selector):
        return driver.find_element("css selector", selector)

    def see(selector, text):
        WebDriverWait(driver, 60, 0.1).until(
            lambda _: text in find(selector).get_property("textContent"), f"{selector}: {text}"
        )

    def control(key):
        ActionChains(driver).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    def run(code):
        find(".cm-content").click()
        control("a")
        ActionChains(driver).send_keys(code.replace("\n", Keys.RETURN)).perform()
        control(Keys.RETURN)

    with SiteServer(build_playground()) as server:
        driver.set_window_size(1200, 800)
        driver.get(server.url)
        see("#log", "Hello!")
        run("x = 1\nwhile True: pass")
        see("#log", "EndlessLoopError")
        see("#log", "main.py, line 2")

        run(GAME)
        see("#log", "run 1")
        ActionChains(driver).key_down(Keys.ARROW_RIGHT).perform()
        see("#log", "right is held")
        ActionChains(driver).key_up(Keys.ARROW_RIGHT).perform()
        find("#stop").click()
        see("#state", "Stopped")

        driver.refresh()
        see("#editor", "right is held")
        find("#run").click()
        see("#log", "run 2")

        find("#share").click()
        link = find("dialog[open] input").get_property("value")
        driver.get("about:blank")
        driver.get(link)
        see("#log", "run 1")

        find("#download").click()
        see("body", "Game for the web")
        find(".choice + .choice").click()
        see("dialog[open]", "Done.")
