"""Seeded damage to a file: to its bytes, its words and its structure."""

import re

NUMBERS = "0 -1 1 2 0.5 255 4096 99999 268435457 4294967296 1e9 1e13 -1e13 1e308 1e-320 1e999 NaN"
VALUES = [
    *NUMBERS.encode().split(),
    *(b'""', b'"x"', b'"../x"', b'"\\u0000"', b'"\\ud800"', b"null", b"true", b"[]", b"{}"),
    *(b"[[]]", b"[null]", b'{"x":1}', b"9" * 5000, b"[" * 5000 + b"]" * 5000),
]
_NUMBER = rb"-?\d+(\.\d+)?"
_WORD = rb"[\w#.]+"
_JSON_VALUE = rb'(?<=: )("[^"]*"|[-\w.]+|\[[^\[\]]*\]|\{[^{}]*\})'
_FIELD = rb' \w+="[^"]*"|"\w+": ("[^"]*"|[-\w.]+), |<[^<>]*/>|(?m:^.*\n)'


def mutate(data, rng):
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        data = _mutate_once(data, rng)
    return data


def _mutate_once(data, rng):
    def any_match(pattern):
        return rng.choice(list(re.finditer(pattern, data)) or [re.match(b"", data)])

    def swap(pattern, new):
        start, end = any_match(pattern).span()
        return data[:start] + new + data[end:]

    at = rng.randrange(len(data) + 1)
    return rng.choice(
        [lambda: swap(_NUMBER, rng.choice(NUMBERS.encode().split()))] * 5
        + [lambda: swap(_JSON_VALUE, rng.choice(VALUES))] * 3
        + [
            lambda: swap(_WORD, any_match(_WORD)[0]),
            lambda: swap(_WORD, rng.choice(VALUES).strip(b'"')),
            lambda: swap(_FIELD, b""),
            lambda: swap(_FIELD, any_match(_FIELD)[0] * rng.choice([1, 2, 200])),
            lambda: data[:at] + rng.randbytes(1) + data[at + 1 :],
            lambda: data[:at] + data[at + rng.choice([1, 9, len(data)]) :],
        ]
    )()
