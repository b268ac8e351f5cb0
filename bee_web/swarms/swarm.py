"""Many sprites in one entity."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from bee_web.collision.shapes import area_edges, run_overlap_kernel
from bee_web.errors import LARGEST, UsageError, non_negative, number, unknown
from bee_web.geometry.rect import Rect
from bee_web.host import current_host
from bee_web.phases import Phase
from bee_web.render.drawables.sprite import Picture, Sprite
from bee_web.render.records import NOTHING
from bee_web.scene.entity import Entity
from bee_web.scene.mixins.bounds import hit_box
from bee_web.store.columns import store
from bee_web.store.resolve import flush
from bee_web.swarms.drawing import SwarmPainter
from bee_web.swarms.members import DEFAULTS, LOOKS, Members, members_overlapping, move_members
from bee_web.swarms.neighbours import Neighbourhood, find_neighbours

if TYPE_CHECKING:
    from array import array
    from collections.abc import Sequence

    from bee_web.assets import Frame
    from bee_web.geometry.rect import Edges
    from bee_web.render.protocols import EngineScreen

MAX_MEMBERS = 2_000_000
_EVERYWHERE = Rect(-1e12, -1e12, 2e12, 2e12)


def _not_replaceable(name: str) -> TypeError:
    return TypeError(f"A swarm's {name} cannot be replaced. Write swarm.{name}[i] = ...")


def _column(name: str, doc: str) -> Any:
    own = getattr(Sprite, name)

    def write(swarm: Swarm, value: Any) -> None:
        is_pair = name == "scale" and isinstance(value, tuple)
        if isinstance(value, Iterable) and not (is_pair or isinstance(value, str)):
            raise _not_replaceable(name)
        own.fset(swarm, value)

    def read(swarm: Swarm) -> Any:
        members = swarm._members
        return members.lend(name) if name in LOOKS else members.columns[name]

    return property(read, write, doc=doc)


class Swarm(Sprite):
    """Holds many sprites of one image as columns of floats: ``swarm.x[i]``, ``swarm.vy[i]``.

    ``fields``, a keyword or a class attribute, names further columns. Members are placed as its
    children would be. Writing a number to a column's name, as in ``swarm.alpha = 0.5``, sets the
    swarm's own.
    """

    _painter: SwarmPainter | None = None

    x: Any = _column("x", "Each member's x.")
    y: Any = _column("y", "Each member's y.")
    vx: Any = _column("vx", "Each member's speed to the right, in px/s.")
    vy: Any = _column("vy", "Each member's speed downwards, in px/s.")
    rotation: Any = _column("rotation", "Each member's turn, in degrees clockwise.")
    scale: Any = _column("scale", "Each member's scale.")
    alpha: Any = _column("alpha", "Each member's opacity.")
    frame: Any = _column(
        "frame", "Each member's frame of the sheet. It is rounded down, and wraps."
    )

    def __init__(
        self, image: Picture | None = None, *, fields: Iterable[str] = (), **settings: Any
    ) -> None:
        fields = fields or getattr(type(self), "fields", ())
        if isinstance(fields, Mapping):
            raise TypeError(f"fields takes only names, not {fields!r}. Give the values to spawn.")
        fields = [fields] if isinstance(fields, str) else list(fields)
        for name in fields:
            if not (isinstance(name, str) and name.isidentifier()) or name.startswith("_"):
                raise ValueError(f"A field needs a name such as 'hunger', not {name!r}.")
            if hasattr(type(self), name) or fields.count(name) > 1:
                raise ValueError(f"A swarm has a {name!r} already. Give the field another name.")
        self._members = Members(fields)
        self._neighbourhood = Neighbourhood(self._members)
        vars(self).update({name: self._members.columns[name] for name in fields})
        super().__init__(image, **settings)
        self._retile()
        self.add_rect_collider(0, 0, 0, 0)  # Its own box is only the size of a member.
        self._attach(_Presence(self))

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in DEFAULTS and name in vars(self) and name in self._members.columns:
            raise _not_replaceable(name)
        super().__setattr__(name, value)

    @property
    def count(self) -> int:
        """The number of members."""
        return len(self._members.dying)

    def spawn(self, **values: float) -> int:
        """Add a member, and return its index. ``scale`` and ``alpha`` start at 1, the rest at 0."""
        columns, index = self._members.columns, self.count
        for name, value in values.items():
            if name not in columns:
                raise TypeError(f"spawn: {unknown('column', name, columns)}")
            values[name] = number(value, name)
            if name in LOOKS:
                self._members.lend(name)
        if index == MAX_MEMBERS:
            raise UsageError(f"A swarm holds at most {MAX_MEMBERS:,} members. Kill the old ones.")
        for name, column in columns.items():
            column.append(values[name] if name in values else DEFAULTS.get(name, 0))
        self._members.dying.append(0)
        return index

    def kill(self, index: int) -> None:
        """Remove a member after this frame. The last member then takes its index."""
        self._members.dying[self._member(index)] = 1

    def neighbours(self, index: int, radius: float) -> Sequence[int]:
        """The other members within ``radius``, by where they were at this frame's first search."""
        if not (isinstance(radius, int | float) and radius > LARGEST):  # As in a translated kernel.
            radius = non_negative(radius, "radius")
        index, grid = self._member(index), self._neighbourhood.ready()
        return grid.near[: find_neighbours(grid, index, radius)]

    def overlapping(self, target: Entity | Sequence[float]) -> list[int]:
        """The living members on an entity, or a world ``(x, y, width, height)`` or ``(x, y)``."""
        edges = _edges_of(target)
        if not (edges[0] < edges[2] and edges[1] < edges[3]):
            return []
        flush()
        entity = target if isinstance(target, Entity) else None
        members: Any = self._members.ready()
        count = run_overlap_kernel(
            members_overlapping, members, self._store_id, target=entity, area=edges
        )
        return list(members.found[:count])

    def draw(self, ctx: Any) -> None:
        """Paint the members. An override calls ``super().draw(ctx)`` to keep them."""
        if not (self._members.dying and hasattr(ctx, "js_id")):
            return
        if self._painter is None:
            self._painter = SwarmPainter.of(current_host())
        snap = self._engine is not None and self.engine.canvas.pixel_art
        sheet, frame = self._place_in_sheet()
        self._members.use_sheet(sheet)
        self._painter.paint(ctx, self._store_id, self._members, frame, snap)

    def get_draw_bounds(self) -> Rect:
        """Everywhere, since each member is tested against the view."""
        return _EVERYWHERE

    # What a translated kernel uses in place of `kill` and `neighbours`.

    @property
    def _kernel_dying(self) -> array[int]:
        self._require_own("kill")
        return self._members.dying

    @property
    def _kernel_grid(self) -> Neighbourhood:
        self._require_own("neighbours")
        return self._neighbourhood.ready()

    def _require_own(self, method: str) -> None:
        if getattr(getattr(self, method), "__func__", None) is not getattr(Swarm, method):
            raise AttributeError(method)  # So the kernel runs as Python, which calls the override.

    def _member(self, index: int) -> int:
        """Check an index. A negative one counts from the end, as it does in a column."""
        try:
            return range(self.count)[operator.index(index)]
        except IndexError:
            raise IndexError(f"The swarm has {self.count} members, so none is {index}.") from None
        except TypeError:
            raise TypeError(f"A member's index is an int, not {index!r}: use int(...).") from None

    def _place_in_sheet(self) -> tuple[Sequence[Frame], int]:
        """The sheet and the swarm's own frame of it, or no sheet if it shows something else."""
        shown, sheet = self._shown, self._sheet
        return (sheet, sheet.index(shown)) if shown in sheet else ((), 0)

    def _retile(self) -> None:
        if self._repeat:
            self.repeat = False
            raise UsageError("A swarm's members cannot repeat their image.")
        store.look[self._store_id] = NOTHING  # It has a sprite's paint, but no record of its own.

    def _move(self, dt: float) -> None:
        move_members(self._members.ready(), dt)
        self._neighbourhood.forget()

    def _remove_killed(self) -> None:
        if self._members.remove_dying():
            self._neighbourhood.forget()


def _edges_of(target: Entity | Sequence[float]) -> Edges:
    if isinstance(target, Swarm):
        raise TypeError(
            "overlapping cannot take another swarm. Loop over the members of the smaller one, "
            "and pass the box or the point of each."
        )
    return hit_box(target) if isinstance(target, Entity) else area_edges(target, "target")


class _Swarms:
    """Moves one engine's swarms, and removes their killed members."""

    def __init__(self, engine: EngineScreen) -> None:
        self.present: dict[Swarm, None] = {}
        self._engine = engine
        engine.on_phase(Phase.PHYSICS, self._move)
        engine.on_phase(Phase.DRAWN, self._remove_killed)

    def close(self) -> None:
        self.present.clear()

    def _move(self, dt: float) -> None:
        for swarm in self.present if dt else ():
            if swarm._ticking and swarm._stage in self._engine._running_stages:
                swarm._move(dt)

    def _remove_killed(self, _: float) -> None:
        for swarm in self.present:
            swarm._remove_killed()


class _Presence:
    """Keeps a swarm among its engine's while it is in the game."""

    def __init__(self, swarm: Swarm) -> None:
        self._swarm = swarm
        self._among: dict[Swarm, None] = {}

    def refresh(self) -> None:
        swarm = self._swarm
        self._among.pop(swarm, None)
        if swarm._stage is not None:
            self._among = swarm.engine._stage.feature(_Swarms, swarm.engine).present
            self._among[swarm] = None

    def tick(self, dt: float) -> None:
        self._swarm._move(dt)
        self._swarm._remove_killed()
