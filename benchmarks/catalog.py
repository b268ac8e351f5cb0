"""The scenes that ``scenes.toml`` lists, and the files of each.

A scene is a folder of ``scenes/``:

- ``main.py``, which names its engine ``game`` and uses ``shared/bench.py``;
- ``phaser.js`` and ``pixi.js``, where that peer can play it (see ``shared/peers.js``);
- ``prepare.py``, if files must be generated: ``files(n)`` returns them by name.
"""

from __future__ import annotations

import runpy
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
PEERS = ("phaser", "pixi")
SIZES = ("small", "usual", "large")


@dataclass(frozen=True)
class Scene:
    """One entry of ``scenes.toml``."""

    name: str
    title: str
    sizes: Sequence[int]
    """A small size, the usual one, and one with ten times the work. A lone size is the usual."""
    targets: Mapping[str, float] = field(default_factory=dict)
    """The highest ratio allowed to a peer, the ``other`` checkout or the ``plain`` case."""
    plain: str = ""
    """What the scene does when ``bench.PLAIN`` is true, if it has such a case."""
    warm_up: int = 30
    """Frames before the picture and the timing. They must bring the scene to a steady state."""
    mismatch: float = 0.05
    """The share of pixels that may differ. WebGL rounds some sprites to the next pixel."""
    has_tiles: bool = False
    """A tile layer keeps what it has painted, so the warm-up before its picture must paint too."""
    borrows: Sequence[str] = ()
    """Files of other scenes that this one uses too."""
    canvas: bool = False
    """Whether it is in the table of whole frames on Canvas 2D."""
    back_to_back: bool = False
    """Whether to run a batch in one task, which leaves out the browser's own cost for a frame."""

    @property
    def named_sizes(self) -> dict[str, int]:
        """Its sizes by their names in ``SIZES``."""
        return dict(zip(SIZES[len(self.sizes) == 1 :], self.sizes, strict=False))

    def files(self, n: int) -> dict[str, bytes]:
        """The shared files, the scene's, and whatever its ``prepare.py`` generates."""
        scenes = FOLDER / "scenes"
        found = [*(FOLDER / "shared").iterdir(), *(scenes / self.name).iterdir()]
        found += [scenes / name for name in self.borrows]
        paths = {path.name: path for path in found if path.is_file()}
        prepare = paths.pop("prepare.py", None)
        generated = runpy.run_path(str(prepare))["files"](n) if prepare else {}
        return {name: path.read_bytes() for name, path in paths.items()} | generated


SCENES = {
    name: Scene(name, **settings)
    for name, settings in tomllib.loads((FOLDER / "scenes.toml").read_text("utf-8")).items()
}
