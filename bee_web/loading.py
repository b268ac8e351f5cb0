"""Loading the files that start-up left out."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

from bee_web.assets import AssetError
from bee_web.errors import callback, user_site, warn_once
from bee_web.scene.future import Future

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from bee_web.engine import Engine
    from bee_web.host import Event

__all__ = ["Loader", "Loading"]

MAX_AT_ONCE = 16


class Loading(Future[None]):
    """What ``assets.load`` returns. Await it, or watch ``progress``, ``done`` and ``error``."""

    def __init__(self, names: Sequence[str], on_progress: Callable[[float], object] | None) -> None:
        super().__init__()
        self.progress = 0.0
        """From 0 to 1, by size. It never goes back, and is 1 only once everything has come."""
        self._on_progress = on_progress
        self._site = user_site()
        self._missing = set(names)
        self._unsized = len(names)
        self._loaded_by_name: dict[str, int] = {}
        self._loaded = self._total = 0

    def _hear(self, event: Event) -> None:
        name = event["name"]
        if name not in self._loaded_by_name:
            self._unsized -= 1
            self._total += event["total"]
        self._loaded += event["loaded"] - self._loaded_by_name.get(name, 0)
        self._loaded_by_name[name] = event["loaded"]
        if event.get("done"):
            self._missing.discard(name)
        # A file of which nothing has come yet is taken to be of average size.
        total = self._total * (1 + self._unsized / len(self._loaded_by_name))
        self._reach(min(self._loaded / (total or 1), 0.999) if self._missing else 1.0)

    def _reach(self, progress: float) -> None:
        if progress == 1:
            self.set_result(None)
        if progress > self.progress:
            self.progress = progress
            if self._on_progress is not None:
                self._on_progress(progress)

    def _fail(self, error: AssetError) -> None:
        if not self._listeners:
            warn_once(str(error), self._site)
        self.set_error(error)


class Loader:
    """Asks the host for each file once, however many loads want it."""

    def __init__(self, engine: Engine) -> None:
        self._assets = engine.assets
        self._wanted_by: dict[str, list[Loading]] = {}
        self._queue: deque[str] = deque()
        engine.on_event("asset", self._on_event)

    def load(self, names: Sequence[str], on_progress: Callable[[float], object] | None) -> Loading:
        """Start on files, by their exact names."""
        if on_progress is not None:
            callback(on_progress, "on_progress")
        is_loaded = self._assets.host.is_loaded
        missing = [name for name in names if name in self._wanted_by or not is_loaded(name)]
        loading = Loading(missing, on_progress)
        for name in set(names).difference(missing):
            self._assets._check(name)
        for name in missing:
            if name not in self._wanted_by:
                self._queue.append(name)
            self._wanted_by.setdefault(name, []).append(loading)
        self._fetch_more()
        if not missing:
            loading._reach(1.0)
        return loading

    def _fetch_more(self) -> None:
        while self._queue and len(self._wanted_by) - len(self._queue) < MAX_AT_ONCE:
            self._assets.host.fetch(self._queue.popleft())

    def _on_event(self, event: Event) -> None:
        name = event["name"]
        if name not in self._wanted_by:
            return
        loadings, error = self._wanted_by[name], None
        if "error" in event:
            error = AssetError(f"Cannot load {name!r}. {event['error']}")
        elif event.get("done"):
            try:
                self._assets._check(name)
            except AssetError as broken:
                error = broken
        if error or event.get("done"):
            del self._wanted_by[name]
            self._fetch_more()
        for loading in [each for each in loadings if not each.done]:
            if error:
                loading._fail(error)
            else:
                loading._hear(event)
