"""Sets a fresh clone up and opens the playground. Options go to ``bee-web playground``."""

from __future__ import annotations

import contextlib
import sys

from workspace import PYTHON, run, set_up

if __name__ == "__main__":
    set_up(dev=False)
    with contextlib.suppress(KeyboardInterrupt):
        run(PYTHON, "-m", "bee_web.cli", "playground", *sys.argv[1:])
