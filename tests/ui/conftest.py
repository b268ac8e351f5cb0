import pytest

from tests.core_fixtures import engine as engine
from tests.ui.player import Player


@pytest.fixture
def player(engine):
    return Player(engine)
