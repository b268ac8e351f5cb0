"""Plays the game that ``bee-web new`` makes, however it was built and served."""

import os
import re
import subprocess
from contextlib import contextmanager


def score_a_point(page, frame=None):
    """With real keys, in the page or in one of its frames."""
    frame = frame or page.main_frame
    element = frame.locator("bee-game:defined").first
    element.evaluate("game => game.ready")
    element.click()
    page.keyboard.down("ArrowRight")
    frame.wait_for_function("game => game.evaluate('player.score')", arg=element.element_handle())
    page.keyboard.up("ArrowRight")


@contextmanager
def serving(*command, cwd, env=None):
    """Runs a command that serves a game, and gives the URL that it prints."""
    command = [*command, "--no-open", "--port", "0"]
    env = {name: value for name, value in (env or os.environ).items() if "PYTEST" not in name}
    with subprocess.Popen(command, cwd=cwd, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


def site_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def under(prefix, site):
    return {f"{prefix}/{path}": content for path, content in site.items()}
