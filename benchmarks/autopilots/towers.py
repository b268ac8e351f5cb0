"""The last wave winds through a maze, while the player upgrades towers and replaces some."""

import battle
from garden import Cell
from rules import TOWERS

import bee_web as bee

GAPS = {2: 1, 5: 8, 7: 2, 9: 8, 11: 1}
"""The column of each wall, and the row in which it is open."""
WALLS = [(column, row) for column, gap in GAPS.items() for row in range(1, 9) if row != gap]
SHORTEST_MAZE = 45
"""In cells. The way across the open garden has 15."""


async def tap(game: bee.Engine, action: str) -> None:
    game.input.press(action)
    await bee.wait(0.1)
    game.input.release(action)


async def tend(game: bee.Engine, scene: battle.Battle, cell: Cell) -> None:
    """Upgrade a tower. A thorn is sold and planted again instead, which changes the way twice."""
    scene.cursor.cell = cell
    await bee.wait(0.3)
    for action in ("sell", "plant") if scene.towers[cell].kind is TOWERS[0] else ("upgrade",):
        await tap(game, action)


async def play(game: bee.Engine) -> None:
    battle.TOUGHER = 1.7  # So that most of the wave lasts through the maze.
    game.scenes.switch(scene := battle.Battle(on_end=lambda waves, lives: None))
    await bee.wait()
    scene.gold = scene.lives = 10**6
    garden = scene.garden
    for cell in WALLS:
        if not garden.tiles.blocks(*cell):
            scene.plant(TOWERS[sum(cell) % 3], cell)
    if len(garden.field.path_from(garden.start)) < SHORTEST_MAZE:
        raise RuntimeError("The towers make no maze. Has the garden changed?")

    scene.wave = 7
    await tap(game, "next")
    await tap(game, "fast")
    await bee.wait(18)  # By then the wave has spread along the maze.
    await tap(game, "fast")
    for cell in list(scene.towers):
        await tend(game, scene, cell)
