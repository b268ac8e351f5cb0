import io

from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import WebDriverWait

from bee_web.cli import main, serve_game

PLAYER_COLOUR = (0x4C, 0xC9, 0xF0)


def player_left(driver):
    picture = Image.open(io.BytesIO(driver.get_screenshot_as_png())).convert("RGB")
    row = picture.height // 2
    return min(x for x in range(picture.width) if picture.getpixel((x, row)) == PLAYER_COLOUR)


def test_a_built_game_starts_draws_and_takes_keys(driver, tmp_path):
    assert main(["new", str(tmp_path)]) == 0
    with serve_game(tmp_path) as server:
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
