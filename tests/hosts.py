"""An engine on a headless host of its own."""

from contextlib import contextmanager

import bee_web as bee
from bee_web.host import use_host
from bee_web.host.headless import HeadlessHost


@contextmanager
def engine_in(folder):
    previous = use_host(HeadlessHost(folder))
    try:
        yield bee.Engine(800, 600)
    finally:
        use_host(previous)
