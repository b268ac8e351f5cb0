"""``engine.saves``: the dict that a game sees, and when and how its changes are written."""

from __future__ import annotations

import json
from collections.abc import MutableMapping
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from bee_web.errors import unknown, user_site, warn_once
from bee_web.host.storage import MemoryStorage
from bee_web.phases import Phase
from bee_web.saves.file import SaveFile
from bee_web.saves.values import sweep, watched
from bee_web.scene.hooks import Hooked, hook

if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from bee_web.host import Host
    from bee_web.saves.file import Contents
    from bee_web.saves.values import Change
    from bee_web.timing.protocols import EngineLoop

__all__ = ["SaveProblem", "Saves", "preset_saves", "stored_saves"]

_FRAMES_BETWEEN_SWEEPS = 14
_VALUES_SWEPT_IN_A_FRAME = 200
_MESSAGES = {
    "full": "The browser's storage is full, so progress is not being saved.",
    "blocked": "The browser's storage is blocked, so progress is not being saved.",
    "damaged": "The save is damaged and could not be read. A copy of it is kept.",
    "newer": "The save is from a newer version of the game, so progress is not being saved.",
}


class SaveProblem(NamedTuple):
    """Why a save could not be read or written."""

    kind: str
    """``"full"``, ``"blocked"``, ``"damaged"`` or ``"newer"``."""
    message: str
    """A sentence that can be shown to the player."""
    text: str = ""
    """What was stored, if it could not be understood."""


class Saves(MutableMapping[str, Any], Hooked):
    """``engine.saves``: a dict of JSON values that is still there on the player's next visit.

    Changes, also those inside a stored list or dict, are written together after the frame.
    """

    def __init__(self, engine: EngineLoop) -> None:
        self._storage = _storage_of(engine.host)
        self._file = _file_of(engine.host)
        self.problem: SaveProblem | None = None
        """What is wrong, until a write succeeds. The values still work, in memory."""
        self._known: set[SaveProblem] = set()
        self._unreported: list[SaveProblem] = []
        self._site = user_site()
        """The game's line that led to the last read or write, which a warning points at."""
        self._values = self._read().values or watched({})
        self._values.listener = self._note_change
        self._changed: set[str] = set()
        """The keys whose changes are not stored yet."""
        self._foreign: set[str] = set()
        """The keys under which storage holds another tab's value, and not this one's."""
        self._lent: set[str] = set()
        """The keys of the lists and dicts that the game has had in its hands."""
        self._write_is_due = self._is_writing = self._has_written = False
        self._sweep: Iterator[int] | None = None
        self._sweep_budget = 0
        engine.on_phase(Phase.INPUT, self._report)
        engine.on_phase(Phase.INPUT, self._sweep_a_little)
        self._storage.on_leaving(self._sweep_all)

    @hook
    def on_problem(self, problem: SaveProblem) -> None:
        """Called for each new problem, at the start of the next frame. Assign a function."""

    def __repr__(self) -> str:
        return f"<Saves {self._values!r}>"

    def __getitem__(self, key: str) -> Any:
        if key not in self._values:
            advice = "Use saves.get(key, default) for what a new player has not saved yet."
            raise KeyError(f"{unknown('saved key', key, self._values)} {advice}")
        value = self._values[key]
        if isinstance(value, list | dict):
            self._lent.add(key)
        return value

    def __setitem__(self, key: str, value: Any) -> None:
        self._values[key] = value
        if isinstance(self._values[key], list | dict):
            self._lent.add(key)  # Parts of it may have come out of the save.

    def __delitem__(self, key: str) -> None:
        del self._values[key]
        self._lent.discard(key)

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __reversed__(self) -> Iterator[str]:
        return reversed(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __or__(self, other: Mapping[str, Any]) -> dict[str, Any]:
        return {**self, **other}

    def __ror__(self, other: Mapping[str, Any]) -> dict[str, Any]:
        return {**other, **self}

    def __ior__(self, other: Mapping[str, Any]) -> Self:
        self.update(other)
        return self

    def get(self, key: str, default: Any = None) -> Any:
        """The value, or ``default`` if there is none."""
        return self[key] if key in self._values else default

    def setdefault(self, key: str, default: Any = None) -> Any:
        """The value, which is first set to ``default`` if there is none."""
        if key not in self._values:
            self[key] = default
        return self[key]

    def popitem(self) -> tuple[str, Any]:
        """Take out the key that was added last, with its value."""
        return self._values.popitem()

    def copy(self) -> dict[str, Any]:
        """A plain dict of the same values. Its lists and dicts are still those of the save."""
        return dict(self)

    def flush(self) -> bool:
        """Write now rather than after the frame. Returns whether every change is stored."""
        self._sweep_all()
        return self._write()

    def _note_change(self, change: Change) -> None:
        self._changed.add(str((change.path or change.edit)[0]))
        self._file.note(change)
        if not self._write_is_due:
            self._write_is_due, self._site = True, user_site()
            self._storage.soon(self._write_when_due)

    def _write_when_due(self) -> None:
        self._write_is_due = False
        if not self._is_writing:  # Storage in memory makes its waiting calls when it is read.
            self._write()

    def _write(self) -> bool:
        if not self._changed:
            return True
        self._is_writing = True
        try:
            status = self._store_changes()
        finally:
            self._is_writing = False
        if status != "stored":
            if status is not None:
                self._note_problem(status)
            return False
        self._foreign -= self._changed
        self._changed.clear()
        self._known.clear()
        self.problem = None
        if not self._has_written:
            self._has_written = True
            self._storage.persist()
        return True

    def _store_changes(self) -> str | None:
        """What storage said, or None if what it holds must not be written over."""
        file = self._file
        is_untouched = file.is_untouched()
        # A logged change only means the same to a reader who starts from this tab's value.
        fits_log = is_untouched and file.can_append and self._foreign.isdisjoint(self._changed)
        if fits_log and file.append() == "stored":
            return "stored"
        self._sweep_all()
        if is_untouched and not self._foreign:
            return file.rewrite(self._values)
        stored, problem, text = self._read()
        if problem in ("blocked", "newer"):
            return None
        if problem == "damaged" and (status := file.keep_damaged(text)) != "stored":
            return status
        if stored is None or problem == "damaged":
            # The browser has dropped the save, or spoilt it. The changes would be half of one.
            self._foreign.clear()
            return file.rewrite(self._values)
        return file.rewrite(self._merged_with(stored))

    def _merged_with(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        """This tab's values, but another tab's for the keys that only it has changed."""
        own = self._values
        self._foreign = {
            key
            for key in (own.keys() | stored.keys()) - self._changed
            if key not in own
            or key not in stored
            or json.dumps(own[key]) != json.dumps(stored[key])
        }
        kept = {key: own[key] for key in own if key not in self._foreign}
        return kept | {key: stored[key] for key in stored if key in self._foreign}

    def _start_sweep(self) -> Iterator[int]:
        return sweep([self._values.get(key) for key in self._lent])

    def _sweep_all(self) -> None:
        for _ in self._start_sweep():
            pass

    def _sweep_a_little(self, _: float) -> None:
        """Look for what ``heapq`` has done, at a cost that does not grow with the save."""
        self._sweep_budget += _VALUES_SWEPT_IN_A_FRAME
        while self._sweep_budget > 0:
            self._sweep = self._sweep or self._start_sweep()
            if work := next(self._sweep, 0):
                self._sweep_budget -= work
            else:
                self._sweep = None
                self._sweep_budget = -_FRAMES_BETWEEN_SWEEPS * _VALUES_SWEPT_IN_A_FRAME

    def _read(self) -> Contents:
        contents = self._file.read()
        if contents.problem is not None:
            self._note_problem(contents.problem, contents.text)
        return contents

    def _note_problem(self, kind: str, text: str = "") -> None:
        self.problem = SaveProblem(kind, _MESSAGES[kind], text)
        if self.problem not in self._known:
            self._known.add(self.problem)
            self._unreported.append(self.problem)

    def _report(self, _: float) -> None:
        while self._unreported:
            problem = self._unreported.pop(0)
            if self._assigned:
                self.on_problem(problem)
            else:
                warn_once(problem.message, self._site)


def stored_saves(host: Host) -> dict[str, Any]:
    """What a game on ``host`` would find in ``engine.saves`` if it started now."""
    plain: dict[str, Any] = json.loads(json.dumps(_file_of(host).read().values or {}))
    return plain


def preset_saves(host: Host, values: Mapping[str, Any]) -> None:
    """Have a game start with these saves, in memory. The browser's own are left alone."""
    vars(host)["storage"] = MemoryStorage()
    _file_of(host).rewrite(watched(values))


def _storage_of(host: Host) -> MemoryStorage:
    storage: MemoryStorage = vars(host).get("storage") or host.bridge("storage")
    return storage


def _file_of(host: Host) -> SaveFile:
    return SaveFile(_storage_of(host), host.game_id, host.former_ids)
