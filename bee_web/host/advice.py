"""Advice on common mistakes, such as code that was written for the desktop or for pygbag."""

from __future__ import annotations

import sys

__all__ = [
    "ASYNCIO_RUN",
    "INSTEAD_OF_MODULE",
    "NOT_UTF_8",
    "explain_missing_module",
    "has_null_bytes",
]

NOT_UTF_8 = "this file is not UTF-8 text, and may have been saved as UTF-16. Save it as UTF-8"

_PYGAME = (
    "A bee_web game does not use pygame. Write 'import bee_web as bee', add bee.Sprite objects to "
    'a bee.Engine, and call its run(). The manual\'s page "Coming from pygame" has the rest.'
)

INSTEAD_OF_MODULE = {
    "bee": "The engine's module is called bee_web. Write 'import bee_web as bee'.",
    "pgzrun": _PYGAME,
    "pygame": _PYGAME,
    "tkinter": (
        "tkinter needs a desktop, and a game runs in a web page. Make the window with bee.Engine, "
        "and add widgets such as bee.Button, bee.Label and bee.TextInput to it."
    ),
    "turtle": (
        "turtle needs a desktop, and a game runs in a web page. Add shapes such as bee.Line and "
        "bee.Circle to a bee.Engine, or paint in an entity's draw(self, ctx) method."
    ),
}

ASYNCIO_RUN = (
    "asyncio.run() cannot wait in a web page, and a game needs no main loop of its own, as it "
    "does with pygbag. Move the loop's body into an update(self, dt) method, and end main.py "
    "with game.run(). To run a coroutine, use game.start(main()), with 'await bee.wait(seconds)' "
    "in place of asyncio.sleep."
)


def explain_missing_module(error: BaseException) -> None:
    """If ``error`` is the failed import of a whole package, make it say what to do."""
    if not isinstance(error, ModuleNotFoundError) or not error.name or "." in error.name:
        return
    advice = INSTEAD_OF_MODULE.get(error.name)
    if advice is None and error.name not in sys.stdlib_module_names:
        advice = (
            f"The game has no {error.name}.py. If this is a package that pip installs, list it "
            "under [project] dependencies in the game's pyproject.toml."
        )
    if advice:
        error.msg = f"No module named {error.name!r}. {advice}"


def has_null_bytes(error: BaseException) -> bool:
    """Whether Python refused a source for them, as it does one that PowerShell's ``>`` wrote."""
    return isinstance(error, SyntaxError) and "cannot contain null bytes" in str(error.msg)
