"""Each browser has its own way to refuse a worker or a script, and to cache a failed import."""

from contextlib import closing

from bee_web.cli import site_of
from tests.e2e import test_start_up_faults as cases
from tests.e2e.game_page import write_game
from tests.e2e.starter import under
from tests.e2e.web_hosts import PlainHost

ELEMENT = f'{cases.SCRIPT}<bee-game id="game" src="one"></bee-game>'


def start(driver, host, folder, source, head=""):
    site = under("one", site_of(write_game(folder, source, {})))
    driver.get(host.upload({**site, "index.html": (head + ELEMENT).encode()}).page_url)
    wait = "game.ready.then(() => 'ready', String).then(arguments[0])"
    assert driver.execute_async_script(wait) == "ready"


def evaluate(driver, code):
    return driver.execute_script("return game.evaluate(arguments[0])", code)


def add_a_button(driver):
    """The page's buttons after a use of widgets, which the build did not foresee."""
    evaluate(driver, "game.add(bee.Button('Go')); game.step()")
    return driver.execute_script("return game.shadowRoot.querySelectorAll('[role=button]').length")


def test_a_strict_policy_leaves_physics_and_late_features_working(driver, tmp_path):
    head = f"""<script>
        const refused = (window.refused = []);
        addEventListener("securitypolicyviolation", (event) => refused.push(event.blockedURI));
    </script><meta http-equiv="Content-Security-Policy" content="{cases.STRICT}">"""
    with closing(PlainHost()) as host:
        start(driver, host, tmp_path, cases.PHYSICS)
        without_policy = evaluate(driver, "outcome")
        start(driver, host, tmp_path, cases.PHYSICS, head)
        assert "eval" in driver.execute_script("return window.refused")
        assert evaluate(driver, "outcome") == without_policy
        assert add_a_button(driver) == 1


def test_a_damaged_file_of_any_kind_is_fetched_again_past_the_cache(driver, tmp_path):
    with closing(cases.SpoilingHost()) as host:
        start(driver, host, tmp_path, cases.GAME)
        assert add_a_button(driver) == 1
