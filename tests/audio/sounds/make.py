"""Writes the sound files of the tests and the docs. It needs ``pip install soundfile``."""

from math import sin, tau
from pathlib import Path

import soundfile

HERE = Path(__file__).parent
DOCS_GAME = HERE.parents[2] / "docs" / "game"
RATE = 16000

for path, hertz in {
    HERE / "500.wav": 500,
    HERE / "1000.ogg": 1000,
    HERE / "1500.mp3": 1500,
    DOCS_GAME / "theme.ogg": 220,
    DOCS_GAME / "engine.mp3": 110,
}.items():
    soundfile.write(path, [0.5 * sin(tau * hertz * at / RATE) for at in range(RATE // 2)], RATE)
