"""Firefox and WebKit, through Selenium: ``python build_scripts/check.py browsers``."""

import io
import shutil
from glob import glob

import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import WebDriverWait

from bee_web.cli import main, serve_game

PLAYER_COLOUR = (0x4C, 0xC9, 0xF0)


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")[0]
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


def player_left(driver):
    picture = Image.open(io.BytesIO(driver.get_screenshot_as_png())).convert("RGB")
    row = picture.height // 2
    return min(x for x in range(picture.width) if picture.getpixel((x, row)) == PLAYER_COLOUR)


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_built_game_starts_draws_and_takes_keys(launch, tmp_path):
    assert main(["new", str(tmp_path)]) == 0
    with serve_game(tmp_path) as server, launch() as driver:
        driver.set_script_timeout(120)
        driver.get(server.url)
        element = driver.find_element("tag name", "bee-game")
        wait = "arguments[0].ready.then(() => 'ready', String).then(arguments[1])"
        assert driver.execute_async_script(wait, element) == "ready"

        def evaluate(code):
            return driver.execute_script(
                "return arguments[0].evaluate(arguments[1])", element, code
            )

        before = player_left(driver)
        ActionChains(driver).click(element).key_down(Keys.ARROW_RIGHT).perform()
        WebDriverWait(driver, 60).until(lambda _: evaluate("player.score"))
        assert player_left(driver) > before
        assert evaluate("import fractions; str(fractions.Fraction(2, 4))") == "1/2"
