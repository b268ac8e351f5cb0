"""Makes each number and array that a game's kernel reaches into a parameter of its own.

``birds.y``, ``self.speed`` and ``GRAVITY`` all become *inputs*, which Python looks up for each
call. No Python runs during a kernel, so they cannot change meanwhile.
"""

from __future__ import annotations

import ast
from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from bee_web.translation.sources import variables_of
from bee_web.translation.subset import SubsetError, check_node

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.translation.sources import Module, Modules

Path = tuple[int | str, ...]
"""A parameter's position or a module's name, then the names of attributes."""

FUNCTIONS = {
    **dict.fromkeys(("abs", "float", "int", "len", "round"), (1, 1)),
    **dict.fromkeys(("max", "min"), (2, 255)),
    "range": (1, 3),
    **{f"math.{name}": (2, 2) for name in ("atan2", "fmod", "hypot")},
    **{
        f"math.{name}": (1, 1)
        for name in "acos asin atan ceil cos degrees exp floor log radians sin sqrt tan".split()  # noqa: SIM905
    },
}
"""What a kernel can call, each with its fewest and most arguments."""
INT_FUNCTIONS = frozenset(("ceil", "floor", "int", "len", "round"))
"""Those that give an int whatever they are given."""
_INFINITIES = {"'inf'": "1e999", "'-inf'": "-1e999"}
"""The only text that a kernel has, as in ``float("inf")``, and the literal for each."""
_ROLES = {"number": "a number", "array": "an array", "grid": "a swarm"}


@dataclass
class Input:
    """One parameter of the translated function."""

    path: Path
    name: str
    role: str
    """``number``, ``array``, ``grid`` or ``unused``."""
    is_written: bool = False


@dataclass
class Lowered:
    """A kernel whose names are all inputs (``p0``), variables (``v_x``) or functions (``@abs``)."""

    file: str
    definition: ast.FunctionDef
    inputs: list[Input]
    callees: dict[str, Any] = field(default_factory=dict)
    """The kernels that it calls, by their names in the definition."""
    callee_lines: dict[Path, int] = field(default_factory=dict)
    """Where each kernel that it calls, also through others, is found, and its first line."""
    typed_inputs: set[str] = field(default_factory=set)
    """The inputs whose tags it reads."""


def call(function: str, *arguments: ast.expr) -> ast.expr:
    """A call of one of the functions of ``static/bridges/swarms/python.js``."""
    return ast.Call(load(f"@{function}"), list(arguments), [])


def load(name: str) -> ast.expr:
    """A variable's value."""
    return ast.Name(name, ast.Load())


def assign(name: str, value: ast.expr) -> ast.stmt:
    """An assignment to a variable."""
    return ast.Assign([ast.Name(name, ast.Store())], value)


class _WithoutAnnotations(ast.NodeTransformer):
    """Python does nothing with the annotation in ``total: float = 0.0``."""

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        if node.value is None or not node.simple:
            return node
        return ast.copy_location(ast.Assign([node.target], node.value), node)


class Lowering(ast.NodeTransformer):
    """Lowers one kernel. ``translated(module, line)`` gives each kernel that it calls."""

    def __init__(
        self, modules: Modules, module: Module, line: int, translated: Callable[[Module, int], Any]
    ) -> None:
        self._modules, self._module, self._translated = modules, module, translated
        self._definition = definition = _WithoutAnnotations().visit(module.kernels[line])
        self._line, self._enclosing = definition.lineno, module.enclosing[line]
        self._parameters = [each.arg for each in definition.args.posonlyargs + definition.args.args]
        self._variables = variables_of(definition)
        names = (node for node in ast.walk(definition) if isinstance(node, ast.Name))
        self._assignments = Counter(n.id for n in names if isinstance(n.ctx, ast.Store))
        self._aliases: dict[str, Path] = {}
        self._inputs: dict[Path, Input] = {}
        self._result = Lowered(module.file, definition, [])

    def lower(self) -> Lowered:
        """Raises ``SubsetError`` for anything that a kernel cannot contain."""
        definition, signature = self._definition, self._definition.args
        if signature.vararg or signature.kwarg or signature.kwonlyargs:
            raise self._refusal("A kernel has plain parameters only, with no * or **")
        if len(definition.decorator_list) > 1:
            raise self._refusal("A kernel can have no other decorator")
        body: list[ast.stmt] = []
        for statement in definition.body[ast.get_docstring(definition) is not None :]:
            body += self._without_aliases(statement)
        for at in range(len(self._parameters)):
            if not any(path[0] == at for path in self._inputs):
                self._input((at,), "unused")  # A caller still works its argument out.
        last = len(self._parameters)
        inputs = self._result.inputs
        inputs += sorted(self._inputs.values(), key=lambda each: _position(each.path, last))
        lowered = ast.parse(f"def f({', '.join(each.name for each in inputs)}): pass").body[0]
        assert isinstance(lowered, ast.FunctionDef)
        lowered.body, lowered.lineno = body or lowered.body, definition.lineno
        self._result.definition = lowered
        return self._result

    def _refusal(self, reason: str) -> SubsetError:
        return SubsetError(reason, self._module.file, self._line)

    def _without_aliases(self, statement: ast.stmt) -> list[ast.stmt]:
        """Drop ``xs = birds.x`` if ``xs`` is assigned only once, and read ``birds.x`` for it."""
        if not (isinstance(statement, ast.Assign) and len(statement.targets) == 1):
            return [self.visit(statement)]
        self._line = statement.lineno
        target, given = statement.targets[0], statement.value
        names, values = [target], [given]
        if isinstance(target, ast.Tuple) and isinstance(given, ast.Tuple):
            names, values = target.elts, given.elts
        aliases = {}
        for at in reversed(range(len(names) if len(names) == len(values) else 0)):
            name = ast.unparse(names[at])
            is_given_once = self._assignments[name] == 1 and name not in self._parameters
            if is_given_once and (path := self._path(values[at])) is not None:
                aliases[name] = path
                self._input(path, "unused")  # Python must still be able to look it up.
                del names[at], values[at]
        rest = [self.visit(statement)] if names or not aliases else []
        self._aliases |= aliases
        return rest

    def _path(self, node: ast.AST) -> Path | None:
        """What an expression refers to, if that is the same throughout the call."""
        if isinstance(node, ast.Attribute):
            owner = self._path(node.value)
            if owner is not None and node.attr.startswith("__") and not node.attr.endswith("__"):
                raise self._refusal(f"A kernel cannot read {node.attr}: use one underscore")
            return None if owner is None else (*owner, node.attr)
        if not isinstance(node, ast.Name):
            return None
        if node.id in self._parameters and not self._assignments[node.id]:
            return (self._parameters.index(node.id),)
        if node.id in self._variables:
            return self._aliases.get(node.id)
        if node.id in self._enclosing:
            raise self._refusal(f"{node.id} belongs to the function around the kernel: pass it in")
        return (self._module.name, node.id)

    def _input(self, path: Path, role: str, *, written: bool = False) -> ast.Name:
        known = self._inputs.setdefault(path, Input(path, f"p{len(self._inputs)}", role))
        if role != "unused" and known.role not in (role, "unused"):
            uses = " and as ".join(sorted(_ROLES[each] for each in (known.role, role)))
            raise self._refusal(f"One value is used both as {uses}")
        known.role = known.role if role == "unused" else role
        known.is_written |= written
        return ast.Name(known.name, ast.Load(), lineno=self._line)

    def _fixed(self, node: ast.expr, *attributes: str) -> Path:
        path = self._path(node)
        if path is None:
            raise self._refusal(
                f"A kernel must know from its start which array or swarm {ast.unparse(node)} is: "
                "use a parameter, a global, an attribute of one, or a name given once to such"
            )
        return (*path, *attributes)

    def visit(self, node: ast.AST) -> Any:
        self._line = getattr(node, "lineno", self._line)
        if not isinstance(node, ast.Mod):
            check_node(node, self._module.file, self._line)
        if isinstance(node, ast.For | ast.While) and node.orelse:
            raise self._refusal("A kernel's loop has no else")
        visited = super().visit(node)
        return ast.copy_location(visited, node) if visited is not node else node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if (path := self._path(node)) is not None:
            return self._input(path, "number")
        if node.id in self._parameters:
            return ast.Name(self._input((self._parameters.index(node.id),), "number").id, node.ctx)
        return ast.Name(f"v_{node.id}", node.ctx)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        if isinstance(node.ctx, ast.Store):
            raise self._refusal("A kernel cannot set an attribute: return the value instead")
        return self._input(self._fixed(node), "number")

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        is_store = isinstance(node.ctx, ast.Store)
        node.value = self._input(self._fixed(node.value), "array", written=is_store)
        node.slice = self.visit(node.slice)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        target, value = node.targets[0], node.value
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            if len(node.targets) > 1 or len(target.elts) != len(value.elts):
                raise self._refusal("Both sides of this assignment need as many items")
            value.elts, target.elts = (
                [*map(self.visit, value.elts)],
                [*map(self.visit, target.elts)],
            )
            return node
        self.generic_visit(node)
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        if (swarm := _receiver(node.value, "kill", 1)) is None:
            self.generic_visit(node)
            return node
        dying = self._input(self._fixed(swarm, "_kernel_dying"), "array", written=True)
        index = self.visit(node.value.args[0])  # type: ignore[attr-defined]
        return ast.Assign([ast.Subscript(dying, index, ast.Store())], ast.Constant(1))

    def visit_For(self, node: ast.For) -> ast.stmt:
        if (swarm := _receiver(node.iter, "neighbours", 2)) is not None:
            grid = self._input(self._fixed(swarm, "_kernel_grid"), "grid")
            arguments = map(self.visit, node.iter.args)  # type: ignore[attr-defined]
            node.iter = call("neighbours", grid, *arguments)
        elif isinstance(node.iter, ast.Call) and self._function(node.iter) == "range":
            node.iter = call("range", *map(self.visit, node.iter.args))
        else:
            raise self._refusal("A kernel loops over range(...) or swarm.neighbours(i, radius)")
        node.target, node.body = self.visit(node.target), [*map(self.visit, node.body)]
        return node

    def _function(self, node: ast.Call) -> str | tuple[Module, int]:
        """One of ``FUNCTIONS``, or where another kernel is."""
        path = self._path(node.func)
        if node.keywords:
            raise self._refusal("A kernel passes arguments by position only")
        if path is not None and isinstance(path[0], str):
            origin, *names = self._modules.follow(tuple(map(str, path)))
            name = ".".join(names if origin == "builtins" else (origin, *names))
            if name in FUNCTIONS:
                fewest, most = FUNCTIONS[name]
                if not fewest <= len(node.args) <= most:
                    raise self._refusal(f"A kernel cannot give {name} {len(node.args)} arguments")
                return name.removeprefix("math.")
            module = self._modules.get(origin)
            if module is not None and len(names) == 1 and names[0] in module.top_level:
                self._result.callee_lines[path] = module.top_level[names[0]]
                return module, module.top_level[names[0]]
        raise self._refusal(
            f"A kernel cannot call {ast.unparse(node.func)}, only other kernels and "
            f"{', '.join(FUNCTIONS)}"
        )

    def visit_Call(self, node: ast.Call) -> ast.expr:
        function = self._function(node)
        if function == "range":
            raise self._refusal("A kernel uses range only in a for loop")
        if function == "len":
            return call("len", self._input(self._fixed(node.args[0]), "array"))
        if function == "float" and (written := ast.unparse(node.args[0])) in _INFINITIES:
            return ast.parse(_INFINITIES[written], mode="eval").body
        if isinstance(function, str):
            return call(function, *map(self.visit, node.args))
        line, callee = self._line, self._translated(*function)
        if callee is None:
            raise self._refusal("A kernel cannot call itself, also not through others")
        if len(node.args) != callee.parameter_count:
            raise self._refusal(
                f"{ast.unparse(node.func)} needs {callee.parameter_count} arguments"
            )
        self._line, self._result.callees[callee.name] = line, callee
        self._result.callee_lines |= callee.lowered.callee_lines
        arguments = [self._argument(node, each) for each in callee.lowered.inputs]
        return ast.Call(ast.Name(callee.name), arguments, [])

    def _argument(self, node: ast.Call, wanted: Input) -> ast.expr:
        root, *attributes = wanted.path
        if isinstance(root, str):
            return self._input(wanted.path, wanted.role, written=wanted.is_written)
        argument = node.args[root]
        if not attributes and wanted.role in ("number", "unused") and not self._path(argument):
            visited: ast.expr = self.visit(argument)
            return visited
        path = self._fixed(argument, *map(str, attributes))
        return self._input(path, wanted.role, written=wanted.is_written)


def _position(path: Path, last: int) -> int:
    """Inputs go in the order of the parameters, so that arguments are worked out in order."""
    return path[0] if isinstance(path[0], int) else last


def _receiver(node: ast.expr, method: str, arguments: int) -> ast.expr | None:
    """In ``swarm.method(...)``, the swarm."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        fits = node.func.attr == method and len(node.args) == arguments and not node.keywords
        return node.func.value if fits else None
    return None
