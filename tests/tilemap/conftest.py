import pytest

import bee_web as bee
from bee_web.host import use_host
from bee_web.host.headless import HeadlessHost
from tests.tilemap.maps import as_bytes, png


@pytest.fixture
def start(tmp_path):
    """Start a headless game in a folder that holds ``level.tmx`` and a 64×64 ``land.png``."""
    before = use_host(None)

    def start(text, files=None):
        for name, data in as_bytes(
            {"level.tmx": text, "land.png": png(64, 64)} | (files or {})
        ).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data)
        use_host(HeadlessHost(tmp_path))
        return bee.Engine(320, 240)

    yield start
    use_host(before)
