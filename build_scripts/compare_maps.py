"""Compares the engine's picture of each Tiled map in a folder with tmxrasterizer's.

    python build_scripts/compare_maps.py FOLDER [--out PICTURES]

Needs Chromium and Tiled. Shapes and text objects are left out of both pictures: Tiled draws
shapes only as editing aids, and text in its own fonts.
"""

from __future__ import annotations

import argparse
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
from base64 import b64decode
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from PIL import Image, ImageChops
from playwright.sync_api import Error, sync_playwright

from bee_web.cli import serve_game
from bee_web.testing.page import launch_chromium

if TYPE_CHECKING:
    from collections.abc import Callable

VIEW = 512
BACKGROUND = (40, 0, 60, 255)
TOLERANCE = 4
"""Of 255: what rounding in tints and opacities can add up to."""

GAME = f"""
import bee_web as bee

game = bee.Engine({VIEW}, {VIEW}, background={BACKGROUND[:3]}, pixel_art=True, scaling="fixed")

def show(file):
    "Returns the least offsets of the layers, by which tmxrasterizer widens its picture."
    for entity in list(game.entities):
        entity.destroy()
    level = game.add(bee.TileMap(file))
    for text in game.find_all(bee.Text):
        text.visible = False
    for layer in level.layers:
        layer.parallax = 1
    origin = level.children[0].world_position
    leaves = [layer for layer in level.layers if type(layer) is not bee.MapLayer]
    offsets = [layer.world_position - origin for layer in leaves]
    return [min(side) for side in zip((0, 0), *offsets)]

def look(left, top):
    game.camera.position = (left + {VIEW} / 2, top + {VIEW} / 2)
    game.step(dt=0)

game.run()
"""


def is_map(path: Path) -> bool:
    if path.suffix.lower() == ".json":
        return b'"orientation"' in path.read_bytes() and b'"layers"' in path.read_bytes()
    return path.suffix.lower() in (".tmx", ".tmj")


def without_shapes(path: Path, target: Path) -> None:
    """Copy a map with every object hidden that is not a tile."""

    def is_shape(node: Any) -> bool:
        if not node.get("template"):
            return not node.get("gid")
        return "gid" not in (path.parent / node.get("template")).read_text("utf-8-sig")

    if path.suffix.lower() == ".tmx":
        tree = ElementTree.parse(path)
        for element in filter(is_shape, tree.iter("object")):
            element.set("visible", "0")
        tree.write(target, "UTF-8")
        return

    def hide(node: dict[str, Any]) -> dict[str, Any]:
        for shape in filter(is_shape, node.get("objects", ())):
            shape["visible"] = False
        return node

    target.write_text(json.dumps(json.loads(path.read_text("utf-8-sig"), object_hook=hide)))


def run(*command: str) -> None:
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, env=environment, check=True, capture_output=True, timeout=60)


def reference(path: Path) -> Image.Image:
    """What tmxrasterizer draws. A scratch copy of the map is put beside it for a moment."""
    with (
        tempfile.NamedTemporaryFile(suffix=path.suffix, dir=path.parent) as copy,
        tempfile.NamedTemporaryFile(suffix=".png") as output,
    ):
        without_shapes(path, Path(copy.name))
        if b"template" in path.read_bytes():
            # tmxrasterizer 1.8 does not load templates.
            run("tiled", "--detach-templates", "--export-map", copy.name, copy.name)
        run("tmxrasterizer", "--no-smoothing", copy.name, output.name)
        drawn = Image.open(output.name).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", drawn.size, BACKGROUND), drawn).convert("RGB")


def snapshot(evaluate: Callable[[str], Any]) -> Image.Image:
    url = evaluate("game.canvas.context.canvas.toDataURL()")
    return Image.open(io.BytesIO(b64decode(url.partition(",")[2]))).convert("RGB")


def capture(
    evaluate: Callable[[str], Any], origin: list[float], size: tuple[int, int]
) -> Image.Image:
    """The map that is shown, one view at a time."""
    picture = Image.new("RGB", size)
    for top in range(0, size[1], VIEW):
        for left in range(0, size[0], VIEW):
            evaluate(f"look({left - ceil(-origin[0])}, {top - ceil(-origin[1])})")
            picture.paste(snapshot(evaluate), (left, top))
    return picture


def count_differences(one: Image.Image, other: Image.Image) -> int:
    red, green, blue = ImageChops.difference(one, other).split()
    worst = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    return sum(worst.histogram()[TOLERANCE + 1 :])


def compare(evaluate: Callable[[str], Any], folder: Path, out: Path | None) -> int:
    """Print a line for each map, and return how many differ."""
    failures = 0
    for path in sorted(filter(is_map, folder.rglob("*"))):
        name = path.relative_to(folder).as_posix()
        try:
            origin = evaluate(f"show({name!r})")
        except Error as error:
            lines = [line for line in error.message.splitlines() if "Error: " in line]
            print(f"refused  {lines[-1]}")
            continue
        expected = reference(path)
        actual = capture(evaluate, origin, expected.size)
        wrong = count_differences(expected, actual)
        failures += wrong > 0
        print(f"differs  {name}: {wrong} pixels" if wrong else f"same     {name}")
        if out and wrong:
            out.mkdir(parents=True, exist_ok=True)
            expected.save(out / f"{name.replace('/', '-')}.tiled.png")
            actual.save(out / f"{name.replace('/', '-')}.bee.png")
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--out", type=Path, help="where to save both pictures of a map that differs"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch) / "maps"
        shutil.copytree(arguments.folder, folder, copy_function=shutil.copyfile)
        (folder / "main.py").write_text(GAME)
        with serve_game(folder, paused=True) as server:
            page = launch_chromium(playwright).new_page()
            page.goto(server.url)
            game = page.locator("bee-game")
            game.evaluate("game => game.ready.then(() => null)")

            def evaluate(code: str) -> Any:
                return game.evaluate("(game, code) => game.evaluate(code)", code)

            return 1 if compare(evaluate, folder, arguments.out) else 0


if __name__ == "__main__":
    sys.exit(main())
