import json

from benchmarks.soak import growing, open_soak

LEAK = """kept.append([
    js.document.createElement('p'), js.Object.new(), pyodide.ffi.create_proxy(kept),
    game.frame % 25 or bee.Surface(2, 2),
])"""
DATA_NOISE_KIB = 50
"""Over 750 frames. Bounded caches fill by about 20 in that time."""


def js_data_kib(page):
    """The JavaScript heap without the JIT's code, which takes some 30,000 frames to settle."""
    devtools, chunks = page.context.new_cdp_session(page), []
    devtools.on("HeapProfiler.addHeapSnapshotChunk", lambda event: chunks.append(event["chunk"]))
    devtools.send("HeapProfiler.takeHeapSnapshot")
    devtools.detach()
    snapshot = json.loads("".join(chunks))
    meta, nodes = snapshot["snapshot"]["meta"], snapshot["nodes"]
    fields = meta["node_fields"]
    kinds, sizes = (nodes[fields.index(name) :: len(fields)] for name in ("type", "self_size"))
    # A snapshot also lists the browser's own memory, which is not on the heap, as native.
    left_out = {meta["node_types"][0].index(name) for name in ("code", "native")}
    return sum(size for kind, size in zip(kinds, sizes, strict=True) if kind not in left_out) / 1024


def test_nothing_grows_until_something_is_leaked_on_purpose(browser):
    with open_soak(browser) as soak:
        page = browser.contexts[-1].pages[0]
        samples = list(soak.samples(750, count=3))
        halfway = js_data_kib(page)
        samples += soak.samples(750, count=3)
        assert set(growing(samples)) <= {"JS heap KiB"} and samples[-1]["Texture KiB"] > 0
        settled = js_data_kib(page)
        assert settled - halfway < DATA_NOISE_KIB

        soak.evaluate("import js, pyodide.ffi")
        soak.on_each_frame(LEAK)
        found = growing(list(soak.samples(750, count=3)))
        assert js_data_kib(page) - settled > DATA_NOISE_KIB
    leaked = {"Python objects", "Python KiB", "JsProxies", "PyProxies", "DOM nodes", "Images"}
    assert leaked <= set(found)
