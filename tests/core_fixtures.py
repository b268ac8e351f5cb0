"""An engine on a headless host whose folder holds hero.png (32x32) and coin.png (64x16)."""

from pathlib import Path

import pytest

import bee_web as bee
from bee_web.host import use_host
from bee_web.host.headless import HeadlessHost


@pytest.fixture(autouse=True)
def engine():
    previous = use_host(HeadlessHost(Path(__file__).parents[1] / "docs" / "game"))
    yield bee.Engine(800, 600)
    use_host(previous)
