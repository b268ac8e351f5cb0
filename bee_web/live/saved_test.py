"""A run as a recording, and a pytest file that replays it."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .history import History
    from .run import Run

__all__ = ["recording_of", "test_of"]

_MOST_CLASSES = 20
_TEST = '''"""Replays a recorded game. Keep the checks that matter, and add your own."""

from pathlib import Path
{imports}
RECORDING = Path(__file__).with_suffix(".json").name


def test_the_recorded_game(load_game):
    game = load_game(recording=RECORDING)
    game.replay()
{checks}
'''


def recording_of(history: History, run: Run) -> str:
    """The text of the recording that leads to where ``run`` is."""
    from bee_web.recording import Recording, format_recording

    played = history.frames[: run.position]
    frames = [(frame.dt, json.loads(frame.shareable_events or "[]")) for frame in played]
    # A replay's main.py runs these frames itself; they only keep the numbers in step.
    frames[:0] = [(1 / 60, [])] * run.frames_in_main
    return format_recording(Recording(history.seed, history.saves or {}, frames))


def test_of(run: Run) -> str:
    """The text of a test that expects the game as it is now. Its recording has the same stem."""
    if run.failure:
        checks = [f"# This ended in a {type(run.failure).__name__}. It passes once that is fixed."]
    else:
        checks = _checks(run)
    imports = "\nimport pytest\n" * any("pytest." in check for check in checks)
    return _TEST.format(imports=imports, checks="\n".join(f"    {check}" for check in checks))


def _checks(run: Run) -> list[str]:
    from bee_web.saves import stored_saves

    engine, checks = run.engine, []
    if engine.scenes.current is not None:
        scene = type(engine.scenes.current).__name__
        checks.append(f"assert game.scene_name == {scene!r}")
    entities = engine.find_all()
    own = [type(each) for each in entities if not type(each).__module__.startswith("bee_web.")]
    classes: list[Any] = own or [type(each) for each in entities]
    for cls in list(dict.fromkeys(classes))[:_MOST_CLASSES]:
        alike = [each for each in entities if isinstance(each, cls)]
        if len(alike) == 1:
            place = tuple(round(part, 2) for part in alike[0].position)
            expected = f"pytest.approx({place}, abs=0.01)"
            checks.append(f"assert tuple(game.find({cls.__name__!r}).position) == {expected}")
        else:
            checks.append(f"assert len(game.find_all({cls.__name__!r})) == {len(alike)}")
    texts = map(_words_to_check, engine.layers.drawn())
    checks += [f"assert {text!r} in game.texts()" for text in dict.fromkeys(texts) if text][:10]
    return [*checks, f"assert game.saves == {stored_saves(engine.host)!r}"]


def _words_to_check(entity: object) -> str:
    """A whole text as ``game.texts`` gives it, and not one of the runs that markup is drawn as.

    A text field, and so a password, is never written out.
    """
    from bee_web import Text
    from bee_web.scene.parts import Part

    if not isinstance(entity, Text) or isinstance(entity.parent, Part):
        return ""
    return "" if hasattr(entity.parent, "password") else entity.plain_text
