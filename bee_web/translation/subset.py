"""The Python that a kernel may contain: that which means the same in JavaScript.

A kernel has numbers, booleans, tables and their arrays; assignments, ``if``, ``while`` and
``for ... in range``; and calls of other kernels and of the functions in ``FUNCTIONS``. A module's
numeric constants are copied in. ``%`` and ``round`` treat negative numbers differently in the two
languages and are refused; ``math.fmod`` is the same in both.

What cannot be seen in the source is the author's to keep out: dividing by zero, an index that is
out of range, a step of ``range`` that is negative but not a literal, ``floor`` or ``int`` of
infinity, and integers beyond 32 bits in a column or a bitwise operation.
"""

from __future__ import annotations

import ast
import math
from copy import deepcopy
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from collections.abc import Callable

FUNCTIONS: dict[object, str] = {
    abs: "Math.abs",
    math.fmod: "fmod",
    float: "Number",
    int: "Math.trunc",
    len: "len",
    max: "Math.max",
    min: "Math.min",
    range: "range",
    **{
        getattr(math, name): f"Math.{name}"
        for name in ("atan2", "ceil", "cos", "exp", "floor", "sin", "sqrt")
    },
}

_NODES = (
    *(ast.Assign, ast.AugAssign, ast.Break, ast.Continue, ast.Expr, ast.For, ast.If, ast.Return),
    *(ast.While, ast.Pass, ast.Attribute, ast.BinOp, ast.BoolOp, ast.Call),
    *(ast.Compare, ast.Constant),
    *(ast.IfExp, ast.Name, ast.Subscript, ast.UnaryOp, ast.Load, ast.Store),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Pow, ast.USub),
    *(ast.BitAnd, ast.BitOr, ast.BitXor, ast.LShift, ast.RShift, ast.And, ast.Or, ast.Not),
    *(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)


_NAMES = {
    ast.Mod: "%: use math.fmod",
    ast.Tuple: "a tuple, except as in `a, b = c, d`",
    ast.JoinedStr: "text",
    ast.Global: "`global`: return the value instead",
    ast.AnnAssign: "an annotated assignment",
    ast.Is: "`is`",
    ast.IsNot: "`is not`",
    ast.In: "`in`",
    ast.NotIn: "`not in`",
    ast.Invert: "`~`",
    ast.UAdd: "a `+` as a sign",
    ast.MatMult: "`@`",
}


class SubsetError(SyntaxError):
    """A kernel contains something that cannot be translated faithfully."""

    def __init__(self, reason: str, file: str, line: int) -> None:
        super().__init__(f"{reason}.", (file, line, None, None))

    def __str__(self) -> str:
        return f"{self.filename}:{self.lineno}: {self.msg}"


def check_node(node: ast.AST, file: str, line: int) -> None:
    """Raise unless a kernel may contain this kind of statement, expression or operator."""
    if not isinstance(node, _NODES):
        written = ast.unparse(node).partition("\n")[0]
        what = _NAMES.get(type(node)) or (f"`{written:.50}`" if written else type(node).__name__)
        raise SubsetError(f"A kernel cannot contain {what}", file, line)


class KernelCode(NamedTuple):
    """A kernel to translate."""

    definition: ast.FunctionDef
    file: str
    meaning: Callable[[str], object]
    """Gives a global name's number, or its name in JavaScript, or None."""
    callee: Callable[[str], KernelCode | None] = lambda _: None
    """Gives the kernel of a global name, if a call of it may be replaced by its body."""


class Simplifier(ast.NodeTransformer):
    """Checks one kernel's statements, and rewrites them into what PScript translates cleanly."""

    def __init__(self, code: KernelCode, within: tuple[str, ...] = ()) -> None:
        """``within`` names the kernels that are being written out in a caller, this one last."""
        definition, self._file, self._meaning, self._callee = code
        stored = (n for n in ast.walk(definition) if isinstance(n, ast.Name))
        self._locals = {n.id for n in stored if isinstance(getattr(n, "ctx", None), ast.Store)}
        self._locals |= {parameter.arg for parameter in definition.args.args}
        self._definition, self._within = definition, within
        self._line, self._loops, self._is_in_loop = definition.lineno, 0, bool(within)
        # It keeps a name such as `new` or `this` from being a JavaScript keyword.
        self._suffix = f"_{len(within) or ''}"

    def parameters(self) -> list[str]:
        """Their names in JavaScript."""
        return [parameter.arg + self._suffix for parameter in self._definition.args.args]

    def statements(self) -> list[ast.stmt]:
        """The kernel's body, simplified."""
        body: list[ast.stmt] = []
        for statement in self._definition.body[ast.get_docstring(self._definition) is not None :]:
            simplified = self.visit(deepcopy(statement))
            body += simplified if isinstance(simplified, list) else [simplified]
        return body

    def visit(self, node: ast.AST) -> Any:
        self._line = getattr(node, "lineno", self._line)
        check_node(node, self._file, self._line)
        return super().visit(node)

    def _refusal(self, reason: str) -> SubsetError:
        return SubsetError(reason, self._file, self._line)

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if not isinstance(node.value, int | float):
            raise self._refusal(f"A kernel has only numbers, not {node.value!r}")
        return _expression("Infinity") if node.value == math.inf else node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in self._locals:
            return ast.Name(node.id + self._suffix, node.ctx)
        value = self._meaning(node.id)
        if isinstance(value, int | float):
            return _expression(f"({value!r})".replace("inf", "Infinity"))
        if isinstance(value, str):
            return _expression(value)
        raise self._refusal(f"{node.id} is no number, kernel or function that kernels can use")

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if not isinstance(node.func, ast.Name):
            raise self._refusal("A kernel calls functions by their own names")
        if self._meaning(node.func.id) == "fmod":
            return ast.BinOp(self.visit(node.args[0]), ast.Mod(), self.visit(node.args[1]))
        return self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> Any:
        """In a loop, a kernel that takes floats and has no ``return`` is written out in place.

        JavaScript allocates each float that it passes to a function too long for it to inline.
        """
        call = node.value
        name = getattr(getattr(call, "func", None), "id", "")
        code = self._callee(name) if self._is_in_loop and name not in self._locals else None
        if code is None or not _gains_in_place(code.definition) or name in self._within:
            return self.generic_visit(node)
        assert isinstance(call, ast.Call)
        inner = Simplifier(code, (*self._within, name))
        if call.keywords or len(call.args) != len(inner.parameters()):
            raise self._refusal(f"{name} needs {len(inner.parameters())} arguments, by position")
        given = zip(inner.parameters(), map(self.visit, call.args), strict=True)
        return [ast.Assign([ast.Name(n, ast.Store())], v) for n, v in given] + inner.statements()

    def visit_While(self, node: ast.While | ast.For) -> ast.AST:
        was_in_loop, self._is_in_loop = self._is_in_loop, True
        self.generic_visit(node)
        self._is_in_loop = was_in_loop
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if isinstance(node.slice, ast.UnaryOp):
            raise self._refusal("A kernel cannot count from the end of an array")
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> Any:
        """``a, b = c, d`` becomes two assignments, so that JavaScript makes no array for it."""
        target, value = node.targets[0], node.value
        if not (isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple)):
            return self.generic_visit(node)
        pairs = list(zip(target.elts, value.elts, strict=True))
        earlier = ((name, part) for at, (_, part) in enumerate(pairs) for name, _ in pairs[:at])
        if not any(_may_change(name, part) for name, part in earlier):
            return [ast.Assign([self.visit(name)], self.visit(part)) for name, part in pairs]
        return [
            ast.Assign([ast.Name(f"spare{at}", ast.Store())], self.visit(part))
            for at, (_, part) in enumerate(pairs)
        ] + [
            ast.Assign([self.visit(name)], _expression(f"spare{at}"))
            for at, (name, _) in enumerate(pairs)
        ]

    def visit_For(self, node: ast.For) -> Any:
        """``range`` reads its limits once, where a JavaScript loop would read them on each turn."""
        loop = node.iter
        is_range = isinstance(loop, ast.Call) and self._meaning(ast.unparse(loop.func)) == "range"
        if node.orelse or not (is_range and isinstance(node.target, ast.Name)):
            raise self._refusal("A kernel's loop is `for name in range(...)`, with no `else`")
        assert isinstance(loop, ast.Call)
        self.visit_While(node)
        before, self._loops = [], self._loops + 1
        for at, limit in enumerate(loop.args):
            if not isinstance(getattr(limit, "operand", limit), ast.Constant):
                name = f"limit{len(self._within)}x{self._loops}x{at}"
                before.append(ast.Assign([ast.Name(name, ast.Store())], limit))
                loop.args[at] = _expression(name)
        # A variable of its own counts, so that the body may assign to the loop's.
        counter = f"turn{len(self._within)}x{self._loops}"
        node.body.insert(0, ast.Assign([node.target], _expression(counter)))
        node.target = ast.Name(counter, ast.Store())
        return [*before, node]


def _gains_in_place(definition: ast.FunctionDef) -> bool:
    kinds = [getattr(parameter.annotation, "id", None) for parameter in definition.args.args]
    return "float" in kinds and not any(isinstance(n, ast.Return) for n in ast.walk(definition))


def _may_change(target: ast.expr, value: ast.expr) -> bool:
    """Whether assigning to ``target`` could change what ``value`` gives. Arrays may be the same."""
    if isinstance(target, ast.Name):
        return any(isinstance(n, ast.Name) and n.id == target.id for n in ast.walk(value))
    return any(isinstance(node, ast.Subscript | ast.Call) for node in ast.walk(value))


def _expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body
