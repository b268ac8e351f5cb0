import random

import bee_web as bee
from bee_web.geometry.matrix import bounds
from bee_web.store.resolve import world_edges, world_matrix


def test_the_kernel_and_the_python_function_give_a_box_the_very_same_edges():
    """Python has its own, as a call through the kernel takes twice as long."""
    rng = random.Random(1)
    for _ in range(200):
        x, y, width, height, across, down = (rng.uniform(0, 90) for _ in range(6))
        entity = bee.Entity(x, y, width, height, anchor=(across / 90, down / 90))
        entity.rotation = rng.choice([0, 90, 180, rng.uniform(0, 360)])
        entity.scale = (rng.uniform(-3, 3), rng.uniform(-3, 3))
        box = (-entity.anchor.x * width, -entity.anchor.y * height, width, height)
        assert world_edges(entity._store_id) == bounds(world_matrix(entity._store_id), *box)
