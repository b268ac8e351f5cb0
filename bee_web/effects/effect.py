"""What all effects share: checked settings, a copy on the page, and their owner's time."""

from __future__ import annotations

import json
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar, Self
from weakref import WeakKeyDictionary, WeakSet

from bee_web.errors import unknown
from bee_web.host import current_host
from bee_web.phases import Phase
from bee_web.render.drawables.base import Style, flag
from bee_web.render.uploads import uploaders
from bee_web.scene.entity import Entity
from bee_web.store.columns import PerEntityTable
from bee_web.timing.acting import Acting

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.kernels import Ints
    from bee_web.scene.effect_list import EffectList
    from bee_web.scene.protocols import EngineStages
    from bee_web.timing.clock import Clock

_numbers = count(1)


class Mirrored:
    """Has a copy in ``bridges/effects.js``, which is brought up to date before each drawing."""

    _changed: ClassVar[dict[Mirrored, None]] = {}
    _dropped: ClassVar[list[int]] = []

    def __init__(self) -> None:
        self._number = next(_numbers)
        self._bridge = current_host().bridge("effects")

    def __del__(self) -> None:
        if getattr(self, "_bridge", None) is not None:
            self._dropped.append(self._number)

    def _describe(self) -> Any:
        """What the bridge keeps, as JSON values."""
        raise NotImplementedError

    def _resend(self) -> None:
        if self._bridge is not None:
            self._changed[self] = None


def _upload() -> None:
    if Mirrored._changed or Mirrored._dropped:
        changes = [(each._number, each._describe()) for each in Mirrored._changed]
        while Mirrored._dropped:
            changes.append((Mirrored._dropped.pop(), None))
        current_host().bridge("effects").update(json.dumps(changes))
        Mirrored._changed.clear()


uploaders.append(_upload)


class Effect(Mirrored, Acting):
    """The base of what goes in ``effects=[...]``. One effect may be in many lists.

    Its settings are attributes, so ``effect.run_action(Tween(...))`` changes them. Its actions run
    while any of its owners does.
    """

    _kind: ClassVar[str]
    """The name of its filter in the bridge."""
    _setting_names: ClassVar[Sequence[str]] = ("enabled",)
    _enabled: bool
    enabled = Style(True, flag, "False leaves the picture as it is, and costs nothing.")

    def __init__(self, **settings: Any) -> None:
        Acting.__init__(self)
        Mirrored.__init__(self)
        self._lists: WeakKeyDictionary[EffectList, None] = WeakKeyDictionary()
        self._clocks: WeakKeyDictionary[EffectList, Clock] = WeakKeyDictionary()
        """The clock of each list's owner, if that is in the game and active."""
        self._listed_as = (0.0, True)
        """Its reach and ``enabled`` when its lists were last told."""
        for name, value in settings.items():
            if name not in self._setting_names:
                message = unknown("keyword", name, self._setting_names)
                raise TypeError(f"{type(self).__name__}: {message}")
            setattr(self, name, value)
        self._restyle()

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        members = (each for base in cls.__mro__ for each in vars(base).items())
        cls._setting_names = [name for name, member in members if isinstance(member, Style)]
        for name in cls._setting_names:
            if not isinstance(getattr(cls, name), property):
                raise TypeError(
                    f"{cls.__name__}.{name} would hide the effect's setting. "
                    f"Pass it on instead: super().__init__({name}=...)."
                )

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def __copy__(self) -> Self:
        """It has the same settings, and no owners or actions."""
        twin = object.__new__(type(self))  # A game's class may take other arguments.
        vars(twin).update(vars(self), _performer=None)
        Effect.__init__(twin)
        return twin

    def __deepcopy__(self, _: object) -> Self:
        return self.__copy__()

    def _reach(self) -> float:
        """Pixels by which it spreads the picture."""
        return 0.0

    def _values(self) -> dict[str, Any]:
        """What its filter needs, as JSON values."""
        raise NotImplementedError

    def _describe(self) -> Any:
        return {"kind": self._kind, "reach": self._reach(), **self._values()}

    def _restyle(self) -> None:
        self._resend()
        if (state := (self._reach(), self._enabled)) != self._listed_as:
            self._listed_as = state
            for effects in tuple(self._lists):
                effects._revise()

    def _chain(self, enabled: Sequence[Effect], store_id: int) -> Chain:
        return Chain(enabled, store_id)

    def _join(self, effects: EffectList) -> None:
        self._lists[effects] = None
        self._follow(effects)

    def _leave(self, effects: EffectList) -> None:
        self._lists.pop(effects, None)
        self._follow(effects)

    def _follow(self, changed: EffectList) -> None:
        """Run on the clock of an owner. With none, its actions wait."""
        owner, clock = changed._owner, changed._owner_clock
        # A scene's camera may come back after it has ended, but an entity never does.
        if isinstance(owner, Entity) and owner._ended:
            self._lists.pop(changed, None)
            if not self._lists:
                self.stop_all_actions()
        if clock is not None and changed in self._lists:
            self._clocks[changed] = clock
        else:
            self._clocks.pop(changed, None)
        if self._clock is None or self._clock not in self._clocks.values():
            self._run_on_clock(next(iter(self._clocks.values()), None))
        if clock not in (None, self._clock) and owner._stage.is_open:
            engine = owner._stage.engine
            engine._stage.feature(_SharedEffects, engine).members.add(self)

    def _run_on_clock(self, clock: Clock | None) -> None:
        if clock is not self._clock:
            self._clock = clock
            self._refresh_attachments()


class _SharedEffects:
    """Effects whose owners are on several clocks. Each is kept on one that runs, if any does."""

    def __init__(self, engine: EngineStages) -> None:
        self.members: WeakSet[Effect] = WeakSet()
        self._engine = engine
        engine.on_phase(Phase.INPUT, self._choose_clocks)

    def close(self) -> None:
        self.members.clear()

    def _choose_clocks(self, _: float) -> None:
        stages = self._engine._running_stages
        running = [stage.pause_clock for stage in stages]
        running += [] if self._engine.paused else [stage.clock for stage in stages]
        for effect in tuple(self.members):
            if effect._attachments and effect._clock not in running:
                usable = (clock for clock in effect._clocks.values() if clock in running)
                effect._run_on_clock(next(usable, effect._clock))


class EntityChains(PerEntityTable):
    """Which entities have effects."""

    def __init__(self) -> None:
        super().__init__()
        self.number = self.ints()
        """That of an entity's ``Chain``, or 0."""
        self.reach = self.floats()


entity_chains = EntityChains()


class Chain(Mirrored):
    """The enabled effects of one list. Its entity has them for as long as this lives."""

    def __init__(self, effects: Sequence[Effect], store_id: int) -> None:
        super().__init__()
        self._effects, self._store_id = effects, store_id
        self.number = entity_chains.number[store_id] = self._number
        self.reach = entity_chains.reach[store_id] = sum(effect._reach() for effect in effects)
        self._resend()

    def __del__(self, numbers: Ints = entity_chains.number) -> None:
        super().__del__()
        if numbers[self._store_id] == self.number:
            numbers[self._store_id] = 0

    def _describe(self) -> Any:
        return [effect._number for effect in self._effects]
