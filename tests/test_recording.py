import json

import pytest

from bee_web.recording import parse_recording

KEY = {"type": "key", "code": "KeyA", "down": True}
GOOD = {"format": "bee-web recording", "version": 1, "seed": 3, "saves": {}, "frames": [[0.5, KEY]]}


def test_a_bom_and_crlf_change_nothing():
    data = json.dumps(GOOD, indent=1).replace("\n", "\r\n").encode("utf-8-sig")
    assert parse_recording(data, "a.json") == (3, {}, [(0.5, [KEY])])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": None}, "not a recording"),
        ({"version": 2}, "version 2"),
        ({"seed": "x"}, "'seed' cannot be 'x'"),
        ({"frames": [[0.1], [-1]]}, "frame 1: its length"),
        ({"frames": [[0.1, {"type": "key"}]]}, "frame 0: 'code' is missing"),
        ({"frames": [7]}, "frame 0"),
    ],
)
def test_a_fault_is_named(change, cause):
    with pytest.raises(ValueError, match=f"a.json.*{cause}"):
        parse_recording(json.dumps(GOOD | change).encode(), "a.json")
