"""A grid of tiles that can be read, changed, collided with and y-sorted."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sized
from math import inf, isclose
from typing import TYPE_CHECKING, Any

from bee_web.assets.documents import reading
from bee_web.errors import UsageError, non_negative, number
from bee_web.geometry import Vec2
from bee_web.scene.entity import Entity
from bee_web.store.apart import being_stamped
from bee_web.store.columns import BOX, TILES, store
from bee_web.store.pose import world_of
from bee_web.tilemap.buffer import is_far
from bee_web.tilemap.cells import BLOCK, ID_MASK, MAX_CELLS, MAX_SIDE, as_cell, common, grown, holds
from bee_web.tilemap.fields import flag
from bee_web.tilemap.grid import StaggeredGrid
from bee_web.tilemap.layers import MapLayer
from bee_web.tilemap.palette import Palette
from bee_web.tilemap.rows import SortedRows
from bee_web.tilemap.shapes import intersection, to_local_area, to_world_boxes
from bee_web.tilemap.solids import TileSolids, is_marked_solid
from bee_web.tilemap.tile import Tile, pack, unpack
from bee_web.tilemap.window import Windows

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from bee_web.geometry import Edges
    from bee_web.tilemap.autotile import AutoTiler
    from bee_web.tilemap.bodies import LayerBodies
    from bee_web.tilemap.cells import Area, Cell, Cells
    from bee_web.tilemap.model import LayerData
    from bee_web.tilemap.navigation.flow import FlowField
    from bee_web.tilemap.navigation.navigator import Navigator
    from bee_web.tilemap.navigation.routes import Cost
    from bee_web.tilemap.shapes import SolidBox
    from bee_web.tilemap.tile_map import TileMap

__all__ = ["TileLayer"]


class TileLayer(MapLayer):
    """Tiles by column and row, numbered as in Tiled."""

    def __init__(self, tile_map: TileMap, data: LayerData, cells: Cells) -> None:
        super().__init__(tile_map, data)
        self._level = level = tile_map._level
        self._cells = cells
        self._palette = Palette(level, data.tint, cells.used)
        self._windows = Windows(tile_map._host, level.grid, cells, self._palette)
        self._rows = SortedRows(self, level, cells, self._palette)
        self._extent: Edges | None = None
        self._tile_solids: TileSolids | None = None
        self._bodies: LayerBodies | None = None
        self._navigator: Navigator | None = None
        self._tilers: list[AutoTiler] = []
        self._y_sort = flag(data.properties, "y_sort")
        self._by_tile = "solid" not in data.properties
        self._one_way = flag(data.properties, "one_way")
        self._set_solids(flag(data.properties, "solid", self.one_way))
        self._refresh_bodies()

    def get_tile(self, column: int, row: int) -> Tile | None:
        """The tile in a cell; None if it is empty or off the map."""
        gid = self._cells.get(*as_cell((column, row)))
        return unpack(self._level.tilesets, column, row, gid) if gid else None

    def set_tile(
        self,
        column: int,
        row: int,
        tile: Tile | int | None,
        *,
        flip_x: bool = False,
        flip_y: bool = False,
        flip_diagonal: bool = False,
    ) -> None:
        """Put a tile or its number in a cell, or empty it with None. Collisions follow."""
        cell = as_cell((column, row))
        self._paint((*cell, 1, 1), self._gid(tile, flip_x, flip_y, flip_diagonal))

    def fill(self, tile: Tile | int | None, area: Sequence[int] | None = None) -> None:
        """Set every cell of ``(column, row, columns, rows)``, or of the whole map."""
        area = self._level.area if area is None else area
        if not isinstance(area, Sized) or len(area) != 4:
            raise TypeError(f"area is (column, row, columns, rows), not {area!r}.")
        columns, rows = as_cell(area[2:])
        if min(columns, rows) < 0 or columns * rows > MAX_CELLS:
            raise ValueError(f"fill takes 0 to {MAX_CELLS:,} cells, not {columns:,}×{rows:,}.")
        if columns and rows:
            self._paint((*as_cell(area[:2]), columns, rows), self._gid(tile))

    def autotile(
        self,
        tiles: Iterable[int] | str,
        *,
        layout: str | Sequence[int | None] = "clockwise",
        joins: Iterable[int] = (),
        joins_outside: bool = True,
    ) -> None:
        """From now on, a cell with any of these tiles shows the one that fits its neighbours.

        ``tiles`` is the numbers of a 16- or 47-tile sheet, or the name of a terrain set in Tiled.
        They also join the tiles in ``joins``, and the map's edge if ``joins_outside``.
        """
        from bee_web.tilemap.autotile import AutoTiler
        from bee_web.tilemap.terrains import sheet_terrain, tiled_terrain

        if isinstance(self._level.grid, StaggeredGrid):
            raise UsageError(f"autotile cannot work on a {self._level.orientation} map.")
        if isinstance(tiles, str):
            members = tiled_terrain(self._level.tilesets, tiles, self.map.file)
        elif isinstance(tiles, Iterable):
            members = sheet_terrain([self._gid(tile) & ID_MASK for tile in tiles], layout)
        else:
            raise TypeError(f"autotile takes tiles, such as range(16), or a name, not {tiles!r}.")
        if not isinstance(joins, Iterable):
            raise TypeError(f"joins takes a list of tiles, such as [3], not {joins!r}.")
        joined = {self._gid(tile) & ID_MASK for tile in joins}
        tiler = AutoTiler(members, joined, joins_outside=joins_outside)
        self.map._share_properties(tiler.terrain_of)
        self._tilers = [
            *(old for old in self._tilers if old.terrain_of.keys().isdisjoint(tiler.terrain_of)),
            tiler,
        ]
        for column, row in list(self._cells.blocks):
            self._retile(tiler, (column * BLOCK, row * BLOCK, BLOCK, BLOCK))

    def find_path(
        self, start: Cell, goal: Cell, diagonal: bool = False, cost: Cost = None
    ) -> list[Cell] | None:
        """The cheapest list of cells that don't block, both ends included; None if there is none.

        ``cost`` is that of entering a cell: a dict by tile number or class, or a function of
        column and row. It is 1 unless given, and None blocks.
        """
        from bee_web.tilemap.navigation.routes import Routes

        return Routes(self._navigation(), as_cell(goal), diagonal, cost).path_from(as_cell(start))

    def flow_to(self, goal: Cell | Entity, diagonal: bool = False, cost: Cost = None) -> FlowField:
        """A field that steers any number of chasers to a cell, or after an entity."""
        from bee_web.tilemap.navigation.flow import FlowField

        return FlowField(self._navigation(), goal, diagonal, cost)

    def visible_from(self, cell: Cell, radius: float) -> set[Cell]:
        """The cells in sight of one, up to ``radius`` cells away, with the walls that end it."""
        from bee_web.tilemap.navigation.sight import visible_cells

        radius = radius if radius == inf else non_negative(radius, "radius")
        return visible_cells(self._navigation(), as_cell(cell), radius)

    def blocks(self, column: int, row: int) -> bool:
        """Whether a cell is off the map, or has a tile that paths must go around."""
        cell = as_cell((column, row))
        walls = self._walls()
        return not holds(self._area(), cell) or bool(
            walls and walls.is_wall(self._cells.get(*cell))
        )

    def tiles(self, class_name: str | None = None) -> Iterator[Tile]:
        """Every tile of the layer, or those of one class."""
        tilesets = self._level.tilesets
        used = self._cells.used
        wanted = {gid for gid in used if class_name in (None, tilesets.tile(gid).class_name)}
        return (unpack(tilesets, *cell) for cell in self._cells if cell[2] in wanted)

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The column and row at a world point."""
        return self._level.grid.cell_at(*self.to_local(number(x, "x"), number(y, "y")))

    def tile_at(self, x: float, y: float) -> Tile | None:
        """The tile whose cell holds a world point."""
        return self.get_tile(*self.cell_at(x, y))

    def cell_center(self, column: int, row: int) -> Vec2:
        """The middle of a cell, in world space."""
        grid = self._level.grid
        x, y = grid.corner(*as_cell((column, row)))
        return self.to_world(x + grid.tile_width / 2, y + grid.tile_height / 2)

    @property
    def y_sort(self) -> bool:
        """Whether its tiles are drawn in the ``ysort`` pass, among the characters there."""
        return self._y_sort

    @y_sort.setter
    def y_sort(self, value: bool) -> None:
        self._y_sort = bool(value)
        (self._windows if value else self._rows).release()
        self.map._arrange()

    @property
    def solid(self) -> bool:
        """Whether any tiles block. Writing True makes all of them block, and False none."""
        return self._solid

    @solid.setter
    def solid(self, value: bool) -> None:
        self._by_tile = False
        self._set_solids(bool(value))

    @property
    def one_way(self) -> bool:
        """Whether all of its solid tiles block only what lands on them."""
        return self._one_way

    @one_way.setter
    def one_way(self, value: bool) -> None:
        self._one_way = bool(value)
        if self._stage is not None:
            self._stage.refresh_solidity(self)
        self._outdate_bodies()

    def solid_boxes(self, left: float, top: float, right: float, bottom: float) -> list[SolidBox]:
        """The edges of its solid tiles in a world area, and whether each is one-way."""
        world = world_of(self)
        area = intersection(to_local_area(world, (left, top, right, bottom)), self._filled())
        # Handed to resolve_platform_collision, a layer blocks whether or not it is solid.
        if self._tile_solids is None:
            self._tile_solids = TileSolids(self._level, self._cells, every_tile=True)
        return to_world_boxes(world, self._tile_solids.boxes(area), self.one_way) if area else []

    def _gid(self, tile: Tile | int | None, *flips: bool) -> int:
        """What is stored for a tile that a game names, which must exist."""
        tilesets = self._level.tilesets
        if not isinstance(tile, Tile | int | None) or (isinstance(tile, int) and tile >> 32):
            raise TypeError(f"A tile is a Tile, its number or None, not {tile!r}.")
        if tile is None or not (tile or tilesets.shift):
            return 0
        gid = pack(tile, *flips) + tilesets.shift
        tilesets.tile(gid)
        return gid

    def _paint(self, area: Area, gid: int) -> None:
        """The game's own edit, which auto-tiling then follows."""
        whole = self._area()
        if common(area, whole) != area:
            what = f"cell {area[:2]} is" if area[2:] == (1, 1) else f"area {area} reaches"
            raise IndexError(f"The {what} off this map of {whole[2]}×{whole[3]}.")
        if area[2:] != (1, 1) or gid != self._cells.get(*area[:2]):
            self._write(area, array("I", [gid]) * (area[2] * area[3]))
        for tiler in self._tilers:
            tiler.painted(area)
            self._retile(tiler, grown(area, 1))

    def _retile(self, tiler: AutoTiler, area: Area) -> None:
        whole = self._area()
        if (on_map := common(area, whole)) and (gids := tiler.retiled(self._cells, on_map, whole)):
            self._write(on_map, gids)

    def _write(self, area: Area, gids: array[int]) -> None:
        """Store gids, and tell everything that is worked out from them."""
        column, row, columns, rows = area
        used = set(gids) - {0}
        before = len(self._cells.blocks), self._palette.reach
        for gid in used:
            self._palette.learn(gid)
        self._cells.paste(column, row, columns, gids)
        grid, reach = self._level.grid, self._palette.reach
        if len(gids) == 1:
            left, top = right, bottom = grid.corner(column, row)
        else:
            left, top, right, bottom = grid.extent(*area)
        for cache in (self._windows, self._rows):
            cache.forget_area(
                (left + reach[0], top + reach[1], right + reach[2], bottom + reach[3])
            )
        if (len(self._cells.blocks), reach) != before or len(gids) > 1:
            self._extent = None
        self._outdate_bodies()
        if self._tile_solids is not None:
            self._tile_solids.changed((column, row, columns, rows), used)
            if self._stage is not None:
                self._stage.refresh_solidity(self)
        kinds = map(self._level.tilesets.tile, used)
        if self._by_tile and not self._solid and any(map(is_marked_solid, kinds)):
            self._set_solids(every_tile=False)
        if self._navigator is not None:
            self._navigator.edited(area)

    def _walls(self) -> TileSolids | None:
        """What says which tiles block paths, if any can."""
        return self._tile_solids if self._solid and not self._one_way else None

    def _navigation(self) -> Navigator:
        from bee_web.tilemap.navigation.navigator import Navigator

        self._navigator = self._navigator or Navigator(self)
        return self._navigator

    def _area(self) -> Area:
        """The cells that can hold a tile."""
        if self._level.infinite:
            return -MAX_SIDE, -MAX_SIDE, 2 * MAX_SIDE, 2 * MAX_SIDE
        return self._level.area

    def _filled(self) -> Edges:
        """A box around everything that its tiles draw or block."""
        if self._extent is None:
            left, top, right, bottom = self._level.grid.extent(
                *self._cells.bounds() or (0, 0, 1, 1)
            )
            spill = max(map(abs, self._palette.reach))
            self._extent = (left - spill, top - spill, right + spill, bottom + spill)
        return self._extent

    def _set_solids(self, every_tile: bool) -> None:
        self._every_tile = every_tile
        kinds = map(self._level.tilesets.tile, self._cells.used)
        solid = every_tile or (self._by_tile and any(map(is_marked_solid, kinds)))
        self._tile_solids = None
        self._outdate_bodies()
        if solid:
            self._tile_solids = TileSolids(self._level, self._cells, every_tile=every_tile)
        self._fit_collider(solid)
        store.shape[self._store_id] = TILES if solid else BOX
        store.shape_row[self._store_id] = self._tile_solids.grid.row if self._tile_solids else 0
        Entity.solid.fset(self, solid)  # type: ignore[attr-defined]

    def _fit_collider(self, solid: bool) -> None:
        """The broad phase finds a layer by its collider, which has no area unless it is solid."""
        if not solid and self.collider is not None:
            self.add_rect_collider(0, 0, 0, 0)
        elif solid and (self.collider is None or not self._solid):
            # It spans the whole map and stays so: the solver would take a change for a move.
            left, top, right, bottom = self._level.grid.extent(*self._area())
            spill = 2 * max(map(abs, self._palette.reach))
            size = (right - left + 2 * spill, bottom - top + 2 * spill)
            self.add_rect_collider(left - spill, top - spill, *size)

    def _outdate_bodies(self) -> None:
        if self.map._physics and self._stage is not None:
            self.engine.physics._simulation.chores[self._refresh_edited_bodies] = None

    def _refresh_edited_bodies(self) -> None:
        with reading(f"{self.map.file}: layer {self.name!r}"):
            self._refresh_bodies()

    def _refresh_bodies(self) -> None:
        if self.map._physics and not self.destroyed:
            from bee_web.tilemap.bodies import LayerBodies

            self._bodies = self._bodies or LayerBodies(self)
            self._bodies.follow(self._tile_solids if self._solid else None)

    def _before_draw(self, time: float) -> None:
        if changed := self._palette.advance(time):
            self._windows.forget_gids(changed)
        if self._y_sort and self._stage is not None:
            renderer, areas = self.engine.layers.renderer(self.engine), {}
            renderer.collect()
            for camera in renderer.cameras_of(self._stage):
                seen, scale = renderer.area_and_scale(self, camera) or (None, 0.0)
                if self._is_drawn_in_rows(scale):
                    self._windows.of(camera).release()
                    if area := intersection(seen, self._filled()):
                        areas[camera] = area
            self._rows.look_at(areas)

    def _is_drawn_in_rows(self, scale: float) -> bool:
        return self._y_sort and not is_far(self._level.grid, scale)

    def on_enter(self) -> None:
        """Takes in the edits that were made while it was out of the game."""
        self._outdate_bodies()

    def on_exit(self) -> None:
        """Frees the picture of its tiles."""
        self._windows.release()

    def draw(self, ctx: Any) -> None:
        """Draws the tiles in view, unless they are y-sorted."""
        is_stamp = self._store_id in being_stamped
        if not (self._cells.blocks and hasattr(ctx, "js_id") and (is_stamp or self._stage)):
            return
        seen, scale = self._in_view(ctx)
        if not (area := intersection(seen, self._filled())):
            return
        if is_stamp:
            self._windows.draw_once(ctx, area, scale, self._tile_alpha())
        elif self._stage and not self._is_drawn_in_rows(scale):
            if self._palette.has_new_pixels():
                self._windows.release()
            engine = self.engine
            window = self._windows.of(engine.layers.renderer(engine).camera_of(self._stage))
            window.draw(ctx, area, scale, self._tile_alpha(), smooth=not engine.canvas.pixel_art)

    def _tile_alpha(self) -> float:
        """Tiled fades each tile, so overlaps show. A fade by the game is of the whole picture."""
        alpha, layer = 1.0, self
        while isinstance(layer, MapLayer):
            if not isclose(layer.alpha, layer._data.opacity):
                return 1.0
            alpha, layer = alpha * layer.alpha, layer.parent  # type: ignore[assignment]
        return alpha
