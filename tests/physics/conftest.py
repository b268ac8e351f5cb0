import pytest

from bee_web.host import use_host
from bee_web.host.headless import HeadlessHost


@pytest.fixture(autouse=True)
def headless_host(tmp_path):
    before = use_host(HeadlessHost(tmp_path))
    yield
    use_host(before)
