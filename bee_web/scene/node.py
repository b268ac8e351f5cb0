"""The state of an entity. The rules that change it live in the modules beside this one."""

from __future__ import annotations

from collections import deque
from math import inf
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

from bee_web.geometry.grid import ANYWHERE
from bee_web.geometry.matrix import UPRIGHT
from bee_web.geometry.vector import Vec2
from bee_web.scene.clock import Timed
from bee_web.scene.hooks import Hooked

if TYPE_CHECKING:
    from bee_web.engine import Engine
    from bee_web.errors import Site
    from bee_web.geometry.grid import Cell
    from bee_web.geometry.matrix import Linear, Matrix
    from bee_web.scene.boxes import Collider
    from bee_web.scene.entity import Entity
    from bee_web.scene.members import Members
    from bee_web.scene.motion import Driver
    from bee_web.scene.solver import Footing
    from bee_web.scene.stage import Stage
    from bee_web.scene.tags import Tags

ENTITY_DEFAULTS = MappingProxyType(
    {
        "width": 32,
        "height": 32,
        "gravity": 0,
        "friction": 0,
        "air_friction": 0,
        "landing_tolerance": 10,
        "velocity_lookahead": 0.1,
        "max_fall_speed": inf,
    }
)
"""The size and the kinematic settings that an entity starts with."""

UNHEARD: deque[Any] = deque(maxlen=0)
"""Takes the moves of entities outside any game, so that setters need no test for that."""


class Node(Timed, Hooked):
    """What the hot loops read is in slots. What is seldom set is a class default until it is."""

    __slots__ = (
        "__dict__",
        "__weakref__",
        "_cell",
        "_children",
        "_enabled",
        "_engine",
        "_entered",
        "_fence",
        "_forced",
        "_height",
        "_home",
        "_linear",
        "_listings",
        "_local_box",
        "_max_stretch",
        "_moves",
        "_parent",
        "_plain",
        "_pose_at",
        "_rotation",
        "_row",
        "_scale_x",
        "_scale_y",
        "_square",
        "_stage",
        "_steady_until",
        "_ticking",
        "_vx",
        "_vy",
        "_width",
        "_world",
        "_x",
        "_y",
    )

    _look: ClassVar[int] = 0
    """The kind of built-in record that draws this class; 0 for none."""

    _anchor = Vec2(0.0, 0.0)
    _sized = False
    _collider: Collider | None = None

    _gravity: float = ENTITY_DEFAULTS["gravity"]
    _friction: float = ENTITY_DEFAULTS["friction"]
    _air_friction: float = ENTITY_DEFAULTS["air_friction"]
    _max_fall_speed: float = ENTITY_DEFAULTS["max_fall_speed"]
    _landing_tolerance: float = ENTITY_DEFAULTS["landing_tolerance"]
    _velocity_lookahead: float = ENTITY_DEFAULTS["velocity_lookahead"]
    _footing: Footing | None = None
    _solid = False
    _blocked_by_solids = False
    _driver: Driver | None = None

    _active = True
    _runs_when_paused: bool | None = None
    _ignores_pause = False
    _hooks: frozenset[str] = frozenset()
    _entity_name: str | None = None
    _tags: Tags | None = None

    _visible = True
    _alpha = 1.0
    _draw_layer: str | None = None
    _root_layer: ClassVar[str] = "world"
    """The pass of a root that names none."""
    _layer_site: Site | None = None
    _sort_y: float | None = None
    _z_order = 0.0
    _clip_children = False
    _lifted = False

    def __init__(self, width: float, height: float) -> None:
        self._attachments = self._clock = None
        self._ended = False
        self._x = self._y = self._vx = self._vy = self._rotation = 0.0
        self._scale_x = self._scale_y = 1.0
        self._width = width
        self._height = height
        self._local_box: tuple[float, float, float, float] | None = None
        self._linear: Linear = UPRIGHT
        # None: out of date and in the journal, as is every descendant. Empty: journalled
        # already, but not built, since most entities are drawn without anyone reading it.
        self._world: Matrix | tuple[()] | None = None
        self._moves: list[Any] | deque[Any] = UNHEARD
        # A childless root whose record lacks nothing but its position: the fast path.
        self._plain = False
        # Whether integration involves more than adding the velocity.
        self._forced = False
        # Until then, a plain mover that is left alone stays in its fence. -1 once it is disturbed.
        self._steady_until = -1.0
        self._parent: Entity | None = None
        self._children: Members | None = None
        self._listings: tuple[Stage, ...] = ()
        self._stage: Stage | None = None
        # The last stage, kept so that on_exit and a destroyed entity still know their scene.
        self._home: Stage | None = None
        self._engine: Engine | None = None
        self._enabled = True
        self._ticking = self._entered = False
        # The display list's: where the pose goes (0 is scratch), and when to tell it more.
        self._pose_at = 0
        self._cell: Cell[Any] = ANYWHERE
        self._max_stretch = inf
        # The same for box queries.
        self._row = 0
        self._square: Cell[Any] = ANYWHERE
        self._fence: Cell[Any] = ANYWHERE
