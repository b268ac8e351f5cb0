import pytest

import bee_web as bee
from tests.core_fixtures import engine  # noqa: F401


@pytest.fixture(params=["engine", "tick"])
def actor(request, engine):  # noqa: F811
    """An entity whose ``play(seconds)`` runs it in a game, or by hand with none."""
    entity = bee.Rectangle(10, 20)
    if request.param == "engine":
        engine.add(entity)
        engine.step()

    def play(seconds, frames=1):
        for _ in range(frames):
            if request.param == "engine":
                engine.step(dt=seconds / frames)
            else:
                entity.tick(seconds / frames)

    entity.play = play
    return entity
