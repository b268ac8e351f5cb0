"""What the soak measures from inside Python."""

import gc
import sys
from itertools import count, takewhile

import js
from pyodide_js import _module as wasm

import bee_web as bee


def prepare():
    wasm.enable_pyproxy_allocation_tracing()
    # The page's loop must run for sound to play, but only steps may advance the game.
    bee.Engine.advance = lambda engine, elapsed: None


def measure(game):
    game.audio.stop()
    # It holds the last 10,000 names or more, which takes longer to fill than any run.
    game.audio.played.clear()
    gc.collect()
    tracked = gc.get_objects()
    # Text, numbers and plain tuples are not tracked, but whatever holds them is.
    alive = {id(each): each for each in (*tracked, *gc.get_referents(*tracked))}
    box2d_used = game.host.bridge("physics").run("[[], null, []]").to_bytes()
    memories = [each.buffer for each in js.memories if each.buffer != wasm.HEAPU8.buffer]
    # A freed surface keeps its handle, with one pixel, until another takes that.
    images = takewhile(bool, map(game.host.bridge("replay").image, count()))
    return {
        "Python objects": len(tracked),
        "Python KiB": sum(map(sys.getsizeof, alive.values())) // 1024,
        "JsProxies": wasm._hiwire_num_refs(),
        "PyProxies": wasm.pyproxy_alloc_map.size,
        "Python wasm KiB": wasm.HEAPU8.length // 1024,
        "Box2D wasm KiB": max(each.byteLength for each in memories) // 1024,
        "Box2D used KiB": int(memoryview(box2d_used).cast("d")[-1]) // 1024,
        "Images": sum(image.width > 1 for image in images),
    }
