"""Has a lowered kernel note whether its result is a bool, an int or a float.

JavaScript has one kind of number, and after ``total = 0`` and ``total += x[i]`` the type depends on
the path taken. So each variable that can reach a ``return`` gets a tag for what it holds now. Tags
cross a call through ``noteType`` and ``typeAt``: the result's at place 0, and the inputs' from 1.
"""

from __future__ import annotations

import ast
from copy import copy
from typing import TYPE_CHECKING, NamedTuple

from bee_web.translation.lowering import INT_FUNCTIONS, assign, call, load

if TYPE_CHECKING:
    from bee_web.translation.lowering import Lowered

_RESULT = ast.Constant(0)
_BOOL, _INT, _FLOAT = ast.Constant(0), ast.Constant(1), ast.Constant(3)
"""The ``|`` of two tags is the wider one. ``static/bridges/swarms/calls.js`` has them too."""
_TAGS = {bool: _BOOL, int: _INT, float: _FLOAT}
_KEEP_BOOLS = (ast.BitAnd, ast.BitOr, ast.BitXor)


class Tagged(NamedTuple):
    """A value that has been worked out, and an expression for its tag."""

    value: ast.expr
    tag: ast.expr


def _wider(one: ast.expr, other: ast.expr) -> ast.expr:
    return ast.BinOp(one, ast.BitOr(), other)


class ResultTypes:
    """Splits expressions into statements, so that each choice of a value can choose its tag."""

    def __init__(self, lowered: Lowered) -> None:
        self._lowered = lowered
        self._wanted: set[str] = set()
        """The variables and inputs whose tags are read."""
        self._out: list[ast.stmt] = []
        self._temporaries = self._line = 0

    def add_tags(self) -> None:
        """Rewrite the kernel, again and again until that asks for no more tags."""
        lowered, known, body = self._lowered, -1, list[ast.stmt]()
        while known < len(self._wanted):
            known, body = len(self._wanted), self._block(lowered.definition.body)
        self._line = lowered.definition.lineno
        for place, each in enumerate(lowered.inputs, 1):
            if each.name in self._wanted:
                lowered.typed_inputs.add(place)
                self._add(assign(f"tag_{each.name}", call("typeAt", ast.Constant(place))))
        lowered.definition.body = self._out + body

    def _add(self, statement: ast.stmt) -> None:
        statement.lineno = self._line
        self._out.append(statement)

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        outer, self._out = self._out, []
        for statement in statements:
            self._line = statement.lineno
            self._statement(copy(statement))
        block, self._out = self._out, outer
        return block

    def _statement(self, node: ast.stmt) -> None:
        if isinstance(node, ast.AugAssign) and self._is_wanted(node.target):
            total = ast.BinOp(load(ast.unparse(node.target)), node.op, node.value)
            node = ast.Assign([node.target], total)
        if isinstance(node, ast.Assign):
            self._assignment(node)
        elif isinstance(node, ast.Return) and node.value and ast.unparse(node.value) != "None":
            node.value, tag = self._split(node.value)
            self._add(ast.Expr(call("noteType", _RESULT, tag)))
        elif isinstance(node, ast.If | ast.For | ast.While):
            if isinstance(node, ast.For) and self._is_wanted(node.target):
                self._add_loop_tag(node)
            node.body, node.orelse = self._block(node.body), self._block(node.orelse)
            self._line = node.lineno
        self._add(node)

    def _is_wanted(self, target: ast.expr) -> bool:
        return isinstance(target, ast.Name) and target.id in self._wanted

    def _add_loop_tag(self, loop: ast.For) -> None:
        first = assign(f"tag_{ast.unparse(loop.target)}", _INT)
        loop.body = [ast.copy_location(first, loop), *loop.body]

    def _assignment(self, node: ast.Assign) -> None:
        wanted = [
            (ast.Name(f"tag_{ast.unparse(part)}", ast.Store()), at)
            for target in node.targets
            for at, part in enumerate(getattr(target, "elts", [target]))
            if self._is_wanted(part)
        ]
        if wanted:
            parts = [self._split(each) for each in getattr(node.value, "elts", [node.value])]
            tags = ast.Tuple([parts[at].tag for _, at in wanted])
            self._add(ast.Assign([ast.Tuple([name for name, _ in wanted])], tags))
            values = [each.value for each in parts]
            node.value = ast.Tuple(values) if isinstance(node.value, ast.Tuple) else values[0]

    def _split(self, node: ast.expr) -> Tagged:
        """Add the statements that work an expression out."""
        match node:
            case ast.Constant(number):
                return Tagged(node, _TAGS.get(type(number), _INT))
            case ast.Name(name):
                self._wanted.add(name)
                return Tagged(node, load(f"tag_{name}"))
            case ast.Subscript(array):
                return self._kept(node, self._split(array).tag)
            case ast.BinOp(op=ast.Div()):
                return self._kept(node, _FLOAT)
            case ast.BinOp(left, operator, right):
                one, other = self._split(left), self._split(right)
                tag = _wider(one.tag, other.tag)
                tag = tag if isinstance(operator, _KEEP_BOOLS) else _wider(tag, _INT)
                return self._kept(ast.BinOp(one.value, operator, other.value), tag)
            case ast.UnaryOp(ast.USub() as operator, operand):
                value, tag = self._split(operand)
                return self._kept(ast.UnaryOp(operator, value), _wider(tag, _INT))
            case ast.IfExp(test, body, orelse):
                return self._choice(test, body, orelse)
            case ast.BoolOp(operator, [first, *rest]):
                one = self._split(first)
                others = rest[0] if len(rest) == 1 else ast.BoolOp(operator, rest)
                if isinstance(operator, ast.Or):
                    return self._choice(one.value, one, others)
                return self._choice(one.value, others, one)
            case ast.Call(ast.Name(name), arguments):
                return self._call(node, name, arguments)
        return self._kept(node, _BOOL)  # A comparison, or `not`.

    def _call(self, node: ast.expr, name: str, arguments: list[ast.expr]) -> Tagged:
        if name == "@abs":
            value, tag = self._split(arguments[0])
            return self._kept(call("abs", value), _wider(tag, _INT))
        if name in ("@min", "@max"):
            best, *others = map(self._split, arguments)
            beats = ast.Lt() if name == "@min" else ast.Gt()
            for other in others:
                best = self._choice(ast.Compare(other.value, [beats], [best.value]), other, best)
            return best
        if name not in self._lowered.callees:
            return self._kept(node, _INT if name[1:] in INT_FUNCTIONS else _FLOAT)
        given, callee = [*map(self._split, arguments)], self._lowered.callees[name].with_tags()
        self._lowered.callees[callee.name] = callee
        for place in sorted(callee.lowered.typed_inputs):
            self._add(ast.Expr(call("noteType", ast.Constant(place), given[place - 1].tag)))
        result = ast.Call(load(callee.name), [each.value for each in given], [])
        return self._kept(result, call("typeAt", _RESULT))

    def _choice(self, test: ast.expr, *options: ast.expr | Tagged) -> Tagged:
        """The first option if ``test`` is true, or else the second. Only that is worked out."""
        name, outer, branches = self._temporary(), self._out, []
        for option in options:
            self._out = []
            chosen = option if isinstance(option, Tagged) else self._split(option)
            result = self._kept(*chosen, name)
            branches.append(self._out)
        self._out = outer
        self._add(ast.If(test, *branches))
        return result

    def _kept(self, value: ast.expr, tag: ast.expr, name: str = "") -> Tagged:
        """Work both out now, since a later call may change an array or the noted tags."""
        name = name or self._temporary()
        self._add(assign(name, value))
        self._add(assign(f"tag_{name}", tag))
        return Tagged(load(name), load(f"tag_{name}"))

    def _temporary(self) -> str:
        self._temporaries += 1
        return f"r{self._temporaries}"
