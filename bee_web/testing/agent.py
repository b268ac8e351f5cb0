"""Serves a test's requests inside the browser, which is sent this file's text."""

from __future__ import annotations

import builtins
import json
import operator
import os
import warnings
from typing import Any

from bee_web.host import current_host
from bee_web.host.report import describe_error
from bee_web.saves import preset_saves
from bee_web.seeding import seed_randomness
from bee_web.testing import wire
from bee_web.testing.probe import Probe

PROBE = 0
"""The number of the probe among the objects that a test has been given."""

_objects: dict[int, Any] = {}
_warnings: list[tuple[str, str, str, int]] = []


def prepare(seed: int, saves: str) -> None:
    """Runs before ``main.py``."""
    seed_randomness(seed)
    if (values := json.loads(saves)) is not None:
        preset_saves(current_host(), values)
    warnings.showwarning = _keep_warning
    _objects[PROBE] = Probe(current_host())


def serve(request: str) -> str:
    """Apply a function of ``operator`` or ``builtins``, and return the outcome as JSON."""
    name, arguments, keywords = json.loads(request)
    function = getattr(operator, name, None) or getattr(builtins, name)
    reply: dict[str, Any]
    try:
        arguments, keywords = (wire.decode(each, _objects.get) for each in (arguments, keywords))
        reply = {"value": wire.encode(function(*arguments, **keywords), _refer_to)}
    except BaseException as error:
        reply = {"error": describe_error(error, os.getcwd()), "base": _shared_base(type(error))}
    reply["warnings"], _warnings[:] = _warnings[:], []
    return json.dumps(reply)


def _refer_to(value: object) -> list[Any]:
    _objects[id(value)] = value
    return ["object", id(value), _shared_base(type(value))]


def _shared_base(kind: type) -> str:
    return wire.name_of(next(filter(wire.is_shared, kind.__mro__)))


def _keep_warning(
    message: Any, category: type, filename: str, lineno: int, *_: Any, **__: Any
) -> None:
    _warnings.append((str(message), _shared_base(category), filename, lineno))
