"""Translates a game's kernels into one script, with what Python needs to know to call each."""

from __future__ import annotations

import ast
import json
from copy import copy, deepcopy
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from bee_web.translation.guards import Guards
from bee_web.translation.lowering import Lowered, Lowering
from bee_web.translation.sources import Module, Modules
from bee_web.translation.subset import KernelCode
from bee_web.translation.type_tags import TypeTags

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from bee_web.translation.sources import Source


class Checked(NamedTuple):
    """A kernel that is within the subset."""

    name: str
    parameter_count: int
    lowered: Lowered
    guards: Guards
    with_result_tag: Callable[[], Checked | None]
    """Gives the form of it that notes the type of its result, which is a little slower."""


class Translation:
    """The kernels of one game, each known by its module's name and its first line."""

    def __init__(self, source_of: Callable[[str], Source | None], *, watched: bool = False) -> None:
        self._modules, self._watched = Modules(source_of), watched
        self._checked: dict[tuple[str, int, bool], Checked | None] = {}
        self._slots = count(1)

    def add(self, module_name: str, lines: Iterable[int] | None = None) -> None:
        """Check a module's kernels, or some of them, and those that they call."""
        if (module := self._modules.get(module_name)) is not None:
            for line in module.kernels if lines is None else module.kernels.keys() & lines:
                self._check(module, line, tagged=True)

    def __len__(self) -> int:
        return len(self._checked)

    def _check(self, module: Module, line: int, *, tagged: bool = False) -> Checked | None:
        """None while the kernel is itself being checked."""
        key = (module.name, line, tagged)
        if key not in self._checked:
            self._checked[key], name = None, f"kernel{len(self._checked)}"
            # Lowering rewrites the tree, which the module keeps for finding other kernels.
            scratch = copy(module)
            scratch.kernels = {line: deepcopy(module.kernels[line])}
            signature = module.kernels[line].args
            lowered = Lowering(self._modules, scratch, line, self._check).lower()
            lowered.definition.name = name
            arity = len(signature.posonlyargs + signature.args)
            guards = Guards(lowered, watched=self._watched)
            TypeTags(guards, self._slots).add(to_result=tagged)
            with_result_tag = partial(self._check, module, line, tagged=True)
            self._checked[key] = Checked(name, arity, lowered, guards, with_result_tag)
        return self._checked[key]

    def script(self) -> str:
        """A JavaScript function that takes Python's rules, and gives the kernels by their keys."""
        from bee_web.translation.javascript import to_javascript

        helpers: set[str] = set()
        functions, entries = [], []
        for (module, line, tagged), kernel in self._checked.items():
            assert kernel is not None

            def meaning(name: str, kernel: Checked = kernel) -> str:
                if name in ("@len", "@range"):
                    return name[1:]
                if name == "@lists":
                    return f"{kernel.name}Lists"
                if not name.startswith("@"):
                    return name if name in kernel.lowered.callees else "undefined"
                helpers.add(name[1:])
                return f"py_{name[1:]}"

            code = KernelCode(kernel.lowered.definition, kernel.lowered.file, meaning)
            function = to_javascript(code)
            functions.append(f"const {kernel.name}Lists = [];\n{function}")
            if tagged:
                signature = json.dumps(json.dumps(_signature(kernel)))
                entries.append(f"{json.dumps(f'{module}:{line}')}: [{kernel.name}, {signature}],")
        taken = ", ".join(f"{name}: py_{name}" for name in sorted(helpers))
        return "\n".join([f"({{ {taken} }}) => {{", *functions, "return {", *entries, "};", "}"])


def _signature(kernel: Checked) -> dict[str, Any]:
    """Read by ``bee_web.swarms.native_call``. Inputs are named by their positions."""
    inputs, guards = kernel.lowered.inputs, kernel.guards
    places = {each.name: at for at, each in enumerate(inputs)}

    def int_if(kind: Iterable[str]) -> list[int] | None:
        return sorted(map(places.__getitem__, kind)) if set(kind) <= places.keys() else None

    return {
        "inputs": [(each.path, each.role, each.is_written) for each in inputs],
        "ints": int_if(guards.needs_int),
        "floats": int_if(guards.float_arrays),
        "stores": sorted(([places[array], int_if(kind)] for array, kind in guards.stores), key=str),
        "callees": list(kernel.lowered.callee_lines.items()),
        "loops": _has_loop(kernel),
    }


def _has_loop(kernel: Checked) -> bool:
    nodes = ast.walk(kernel.lowered.definition)
    loops = any(isinstance(node, ast.For | ast.While) for node in nodes)
    return loops or any(map(_has_loop, kernel.lowered.callees.values()))
