"""The named passes in which a frame is drawn."""

from __future__ import annotations

import builtins
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from bee_web.collision.stage_boxes import WORLD_PLANE, Planes
from bee_web.errors import choice, number, suggests_keywords, unknown
from bee_web.geometry.vector import Pair, Vec2, number_or_pair
from bee_web.render.picking import PickingRenderer as Renderer

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from bee_web.render.protocols import EngineScreen
    from bee_web.scene.effect_list import EffectList
    from bee_web.scene.entity import Entity


class Draw:
    """The names of the default passes."""

    BACKGROUND = "background"
    """Behind everything else."""
    WORLD = "world"
    """Where an entity is drawn unless it names another."""
    YSORT = "ysort"
    """Over the world, with what is lower in front."""
    UI = "ui"
    """On the screen, over the world."""


class Space:
    """Whether a pass is seen through the camera."""

    WORLD = "world"
    """In world pixels, through the camera."""
    SCREEN = "screen"
    """In screen pixels, whatever the camera does."""


class LayerSpec(NamedTuple):
    """The settings of one pass."""

    name: str
    """What ``draw_layer`` calls it."""
    space: str = Space.WORLD
    """``"world"`` or ``"screen"``."""
    sort: str = "stable"
    """``"y"`` draws what is lower in front; ``"stable"`` keeps the order of adding."""
    order: float = 0
    """Higher is drawn later, within its space."""
    visible: bool = True
    """Whether it is drawn."""
    parallax: Vec2 = Vec2(1.0, 1.0)
    """How fast it scrolls on each axis: 1 with the world, 0 not at all."""
    effects: Sequence[Any] = ()
    """What is done to the picture of the whole pass, in order."""


LAYER_DEFAULTS = MappingProxyType(
    {
        Draw.BACKGROUND: LayerSpec(Draw.BACKGROUND),
        Draw.WORLD: LayerSpec(Draw.WORLD, order=10),
        Draw.YSORT: LayerSpec(Draw.YSORT, sort="y", order=20),
        Draw.UI: LayerSpec(Draw.UI, Space.SCREEN, order=100),
    }
)
"""The passes that ``Layers()`` starts with, by name."""


class Layers:
    """The passes, in order. An entity picks one with ``draw_layer``."""

    @suggests_keywords
    def __init__(self, defaults: bool = True) -> None:
        self._specs: dict[str, LayerSpec] = dict(LAYER_DEFAULTS) if defaults else {}
        self._renderer: Renderer | None = None
        self._planes = Planes(self._plane_named)
        self._effect_lists: dict[str, EffectList] = {}
        self._engine: EngineScreen | None = None
        self._outdated = False
        self._collected_for_screen = False

    @suggests_keywords
    def add(
        self,
        name: str,
        *,
        space: str = "world",
        sort: str = "stable",
        order: float = 0,
        visible: bool = True,
        parallax: float | Pair = 1,
        effects: Iterable[Any] = (),
    ) -> Self:
        """Add a pass. With ``parallax`` 0.5 it scrolls at half the camera's speed."""
        if not isinstance(name, str) or not name.strip():
            raise ValueError(f"A layer needs a name, not {name!r}.")
        if name in self._specs:
            raise ValueError(f"There is a layer called {name!r} already.")
        spec = LayerSpec(
            name,
            choice(space, "space", (Space.WORLD, Space.SCREEN)),
            choice(sort, "sort", ("stable", "y", "ysort")).removesuffix("sort"),
            number(order, "order"),
            bool(visible),
            number_or_pair(parallax, "parallax"),
            self._set_effects(name, effects),
        )
        specs = sorted([*self._specs.values(), spec], key=lambda each: each.order)
        self._specs = {each.name: each for each in specs}
        self._outdated = True
        self._planes.forget()
        return self

    def remove(self, name: str) -> Self:
        """Remove a pass, if there is one. Its entities fall back to ``world``."""
        if name in self._specs:
            self._set_effects(name, ())
            self._specs = {key: spec for key, spec in self._specs.items() if key != name}
            self._outdated = True
            self._planes.forget()
        return self

    @suggests_keywords
    def configure(
        self,
        name: str,
        *,
        visible: bool | None = None,
        parallax: float | Pair | None = None,
        effects: Iterable[Any] | None = None,
    ) -> Self:
        """Show or hide a pass, or change its parallax or its effects."""
        if name not in self._specs:
            raise ValueError(unknown("layer", name, self._specs))
        spec = self._specs[name]
        self._specs[name] = spec._replace(
            visible=spec.visible if visible is None else bool(visible),
            parallax=spec.parallax if parallax is None else number_or_pair(parallax, "parallax"),
            effects=spec.effects if effects is None else self._set_effects(name, effects),
        )
        renderer = self._renderer
        # What is lifted may now belong in another pass, where only a new renderer would find it.
        if renderer is not None and renderer.passes.remap():
            self._outdated |= any(stage.has_lifted for stage in renderer.engine._all_stages())
        self._planes.forget()
        return self

    def _set_effects(self, name: str, effects: Iterable[Any]) -> Sequence[Any]:
        if name not in self._effect_lists:
            if not effects:
                return ()
            from bee_web.scene.effect_list import EffectList

            self._effect_lists[name] = EffectList(self._engine)
        self._effect_lists[name]._replace(effects)
        return tuple(self._effect_lists[name])

    def _belong_to(self, engine: EngineScreen) -> None:
        """The passes' effects are tweened on the engine's time."""
        self._engine = engine
        for effects in self._effect_lists.values():
            effects._belong_to(engine)

    def has(self, name: str) -> bool:
        """Whether there is such a pass."""
        return name in self._specs

    def get(self, name: str) -> LayerSpec | None:
        """A pass's settings, or None."""
        return self._specs.get(name)

    def list(self) -> builtins.list[LayerSpec]:
        """Every pass's settings, in draw order."""
        return list(self._specs.values())

    def __len__(self) -> int:
        return len(self._specs)

    def items(self, name: str) -> builtins.list[Entity]:
        """What the last collection put in a pass, in view or not, in draw order."""
        return [] if self._renderer is None else self._renderer.items(name)

    def drawn(self) -> builtins.list[Entity]:
        """What the last frame drew, children included, back to front."""
        return [] if self._renderer is None else self._renderer.drawn()

    def is_on_screen(self, entity: Entity) -> bool:
        """Whether an entity is in a screen pass, where the camera does not apply."""
        return self._plane_of(entity) is None

    def _plane_of(self, entity: Entity) -> Pair | None:
        while entity._draw_layer is None and entity._parent is not None and entity._parent._stage:
            entity = entity._parent
        return self._plane_named(entity._draw_layer or entity._root_layer)

    def _plane_named(self, name: str) -> Pair | None:
        """A pass's parallax, or None on the screen. Boxes meet only within one plane."""
        spec = self._specs.get(name)
        if spec is None:
            return WORLD_PLANE
        return spec.parallax if spec.space == Space.WORLD else None

    def collect(self, engine: EngineScreen | None) -> None:
        """Catch up with what changed in ``engine``. None empties the passes."""
        self._collected_for_screen = False
        if engine is None:
            self._renderer = None
        else:
            self.renderer(engine).collect()

    def renderer(self, engine: EngineScreen) -> Renderer:
        """What draws these passes, and knows where on the screen each entity is."""
        renderer = self._renderer
        if renderer is None or self._outdated or renderer.engine is not engine:
            renderer = self._renderer = Renderer(engine, self._specs)
            self._belong_to(engine)
            self._outdated = False
        return renderer

    def draw_world(self, ctx: Any, engine: EngineScreen | None) -> None:
        """Collect, and draw the world passes on a context that has the camera applied."""
        self.collect(engine)
        self._collected_for_screen = True
        self._draw(ctx, Space.WORLD)

    def draw_screen(self, ctx: Any, engine: EngineScreen | None) -> None:
        """Draw the screen passes, with ``draw_world``'s collection if that came just before."""
        if not self._collected_for_screen or engine is None:
            self.collect(engine)
        self._collected_for_screen = False
        self._draw(ctx, Space.SCREEN)

    def _draw(self, ctx: Any, space: str) -> None:
        renderer = self._renderer
        if ctx is not None and renderer is not None:
            engine, stages = renderer.engine, renderer.stages
            if space == Space.WORLD and engine.scenes._shown_beneath():
                stages = stages[:1]
            view = renderer.view_of(stages)
            view.camera = engine.camera
            renderer.draw_passes(ctx, space, view)
