"""The store, and its format: ``{"version": 1, "values": {...}}`` under one key for each game."""

from __future__ import annotations

import json
from collections.abc import MutableMapping
from functools import partial
from itertools import count
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from bee_web.assets.documents import parse_json
from bee_web.errors import unknown, warn_once
from bee_web.host.storage import MemoryStorage
from bee_web.saves.values import checked_key, watched
from bee_web.scene.hooks import Hooked, hook
from bee_web.scene.phases import Phase

if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from bee_web.engine import Engine
    from bee_web.host import Host

__all__ = ["SaveProblem", "Saves", "preset_saves", "stored_saves"]

VERSION = 1
_FRAMES_BETWEEN_LOOKS, _CHARACTERS_IN_A_FRAME = 15, 2000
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

    def __init__(self, engine: Engine) -> None:
        self._storage = _storage_of(engine.host)
        self._game_id = engine.host.game_id
        self._key = _key_of(engine.host)
        self.problem: SaveProblem | None = None
        """What is wrong, until a write succeeds. The values still work, in memory."""
        self._known: set[SaveProblem] = set()
        self._unreported: list[SaveProblem] = []
        self._changed: dict[str, None] = {}
        self._write_is_due = False
        self._last_written = ""
        self._values = {
            key: watched(value, partial(self._note_change, key), most=inf)
            for key, value in self._read()[0].items()
        }
        self._lent: dict[str, str] = {}
        """Each list or dict that the game has read, as JSON, when it was last looked at."""
        self._frames_to_look = 0
        engine.on_phase(Phase.INPUT, self._report)
        engine.on_phase(Phase.INPUT, self._look_now_and_then)

    @hook
    def on_problem(self, problem: SaveProblem) -> None:
        """Assign a function to hear of each new problem, at the start of the next frame."""

    def __repr__(self) -> str:
        return f"<Saves {self._values!r}>"

    def __getitem__(self, key: str) -> Any:
        if key not in self._values:
            advice = "Use saves.get(key, default) for what a new player has not saved yet."
            raise KeyError(f"{unknown('saved key', key, self._values)} {advice}")
        value = self._values[key]
        if key not in self._lent and isinstance(value, list | dict):
            self._lent[key] = json.dumps(value)
        return value

    def __setitem__(self, key: str, value: Any) -> None:
        if checked_key(key) not in self._values or self._values[key] is not value:
            copy = watched(value, partial(self._note_change, key))
            old = self._values.get(key, self)
            self._values[key] = copy
            # So that setting the same score on every frame does not write on every frame.
            if type(old) is not type(copy) or isinstance(copy, list | dict) or old != copy:
                self._note_change(key)

    def __delitem__(self, key: str) -> None:
        del self._values[key]
        self._lent.pop(key, None)
        self._note_change(key)

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def get(self, key: str, default: Any = None) -> Any:
        """The value, or ``default`` if there is none."""
        return self[key] if key in self._values else default

    def setdefault(self, key: str, default: Any = None) -> Any:
        """The value, which is first set to ``default`` if there is none."""
        if key not in self._values:
            self[key] = default
        return self[key]

    def flush(self) -> bool:
        """Write now rather than after the frame. Returns whether every change is stored."""
        self._look_for_silent_changes()
        if not self._changed:
            return True
        # Read afresh, to keep what another tab has saved since.
        values, problem = self._read()
        if problem is not None and not (problem.kind == "damaged" and self._keep(problem.text)):
            return False
        if not values and self._storage.read(self._key)[0] != "found":
            # The browser has dropped the save. The changes alone would be half of one.
            values = dict(self._values)
        for key in self._changed:
            if key in self._values:
                values[key] = self._values[key]
            else:
                values.pop(key, None)
        text = _encode(values)
        if not self._write(self._key, text):
            return False
        self._last_written = text
        self._changed.clear()
        self._known.clear()
        self.problem = None
        return True

    def _note_change(self, key: str) -> None:
        self._changed[key] = None
        if not self._write_is_due:
            self._write_is_due = True
            self._storage.soon(self._write_when_due)

    def _look_now_and_then(self, _: float) -> None:
        self._frames_to_look -= 1
        if self._frames_to_look <= 0:
            self._look_for_silent_changes()

    def _look_for_silent_changes(self) -> None:
        """``heapq`` changes a list without calling any of its methods."""
        for key, text in self._lent.items():
            value = self._values.get(key)
            if (now := json.dumps(value, default=repr)) != text:
                self._lent[key] = now
                if key not in self._changed:
                    _checked({key: value})
                    self._note_change(key)
        size = sum(map(len, self._lent.values()))
        self._frames_to_look = _FRAMES_BETWEEN_LOOKS + size // _CHARACTERS_IN_A_FRAME

    def _write_when_due(self) -> None:
        self._write_is_due = False
        self.flush()

    def _read(self) -> tuple[dict[str, Any], SaveProblem | None]:
        values, kind, text = _load(self._storage, self._key, self._last_written)
        return values, None if kind is None else self._note_problem(kind, text)

    def _write(self, key: str, text: str) -> bool:
        status = self._storage.write(key, text)
        if status != "stored":
            self._note_problem(status)
        return status == "stored"

    def _keep(self, damaged: str) -> bool:
        """Copy a damaged save to a key of its own. Until that works, it is not written over."""
        keys = (f"bee-web:damaged:{number}:{self._game_id}" for number in count(1))
        free = (("absent", ""), ("blocked", ""), ("found", damaged))
        self._changed |= dict.fromkeys(self._values)
        return self._write(next(k for k in keys if tuple(self._storage.read(k)) in free), damaged)

    def _note_problem(self, kind: str, text: str = "") -> SaveProblem:
        problem = SaveProblem(kind, _MESSAGES[kind], text)
        if problem not in self._known:
            self._known.add(problem)
            self._unreported.append(problem)
        self.problem = problem
        return problem

    def _report(self, _: float) -> None:
        while self._unreported:
            problem = self._unreported.pop(0)
            if self._assigned:
                self.on_problem(problem)
            else:
                warn_once(problem.message)


def stored_saves(host: Host) -> dict[str, Any]:
    """What a game on ``host`` would find in ``engine.saves`` if it started now."""
    return _load(_storage_of(host), _key_of(host))[0]


def preset_saves(host: Host, values: Mapping[str, Any]) -> None:
    """Have a game start with these saves, in memory. The browser's own are left alone."""
    storage = vars(host)["storage"] = MemoryStorage()
    storage.write(_key_of(host), _encode(_checked(values)))


def _storage_of(host: Host) -> MemoryStorage:
    storage: MemoryStorage = vars(host).get("storage") or host.bridge("storage")
    return storage


def _key_of(host: Host) -> str:
    return f"bee-web:save:{host.game_id}"


def _encode(values: object) -> str:
    return json.dumps({"version": VERSION, "values": values}, separators=(",", ":"))


def _checked(values: Mapping[str, Any]) -> object:
    # What grew bit by bit may be past the limit on one assignment, and must still be read.
    return watched(values, lambda: None, -1, most=inf)


def _load(
    storage: MemoryStorage, key: str, trusted: str | None = None
) -> tuple[dict[str, Any], str | None, str]:
    """The values, the kind of problem if there is one, and the stored text."""
    status, text = storage.read(key)
    if status != "found":
        return {}, None if status == "absent" else status, ""
    try:
        document = parse_json(text.encode())
        if document["version"] > VERSION:
            return {}, "newer", text
        values = {**document["values"]}
        if text != trusted:
            _checked(values)
    except (ValueError, TypeError, KeyError):
        return {}, "damaged", text
    return values, None, text
