"""Making every use of ``random`` repeatable, for tests and recordings."""

from __future__ import annotations

import random
import sys
from collections import Counter
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable

__all__ = ["seed_randomness"]


def seed_randomness(seed: int) -> Callable[[], None]:
    """Seed ``random``, and also each later ``random.seed()`` and ``random.Random()``.

    Returns a function that undoes it all.
    """
    shared = vars(random)["_inst"]
    before = random.Random.seed, random.seed, random.getstate()
    # Counted for each module, so that a library which only one host imports shifts nothing.
    uses: Counter[str] = Counter()

    def repeatable_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        if a is None:
            module = _asking_module()
            uses[module] += 1
            a = f"{seed} {module} {uses[module]}"
        before[0](self, a, version)

    def undo() -> None:
        random.Random.seed, random.seed = before[:2]  # type: ignore[method-assign]
        random.setstate(before[2])

    random.Random.seed = repeatable_seed  # type: ignore[method-assign]
    random.seed = shared.seed
    random.seed(seed)
    return undo


def _asking_module() -> str:
    frame = sys._getframe(2)
    while frame.f_back and frame.f_globals.get("__name__") == "random":
        frame = frame.f_back
    return str(frame.f_globals.get("__name__"))
