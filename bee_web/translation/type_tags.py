"""Has a guarded kernel keep track of whether its numbers are bools, ints or floats.

JavaScript has one kind of number, and after ``total = 0`` and ``total += x[i]`` the type depends on
the path taken. It decides the type of a result, and whether ``-total`` can be a negative zero. So
where a value's kind leaves that open, it gets a tag. A variable's tag is another variable, and an
input's is another parameter. A choice within an expression notes its tag in a slot of its own.
"""

from __future__ import annotations

import ast
from copy import copy, deepcopy
from functools import reduce
from typing import TYPE_CHECKING, Any

from bee_web.translation.kinds import FLOAT, INT
from bee_web.translation.lowering import assign, call, load

if TYPE_CHECKING:
    from collections.abc import Iterator

    from bee_web.translation.guards import Guards

_RESULT_SLOT = ast.Constant(0)
_BOOL, _INT, _FLOAT = ast.Constant(0), ast.Constant(1), ast.Constant(3)
"""The ``|`` of two tags is the wider one. ``static/bridges/swarms/python.js`` has them too."""
_TAGS = {bool: _BOOL, int: _INT, float: _FLOAT}


def _widest(*tags: ast.expr) -> ast.expr:
    """The ``|`` of the tags, with each of their terms once."""
    terms = {ast.unparse(term): term for tag in tags for term in _terms(tag)}
    return reduce(lambda one, other: ast.BinOp(one, ast.BitOr(), other), terms.values())


def _terms(tag: ast.expr) -> list[ast.expr]:
    return [*_terms(tag.left), tag.right] if isinstance(tag, ast.BinOp) else [tag]


class TypeTags:
    """Works back from each place that needs a tag, so that no other value pays for one."""

    def __init__(self, guards: Guards, slots: Iterator[int]) -> None:
        self._lowered, self._kinds, self._slots = guards.lowered, guards.kinds_of_nodes, slots
        self._tags: dict[ast.expr, ast.expr] = {}
        self._wanted: list[str] = []
        """The variables and inputs whose tags are read."""

    def add(self, *, to_result: bool) -> None:
        """Rewrite the kernel."""
        lowered = self._lowered
        nodes = list(ast.walk(lowered.definition))
        for node in reversed(nodes):
            match node:
                case ast.Call(ast.Name("@exact" | "@power")):
                    node.args.append(self._arithmetic_tag(node))
                case ast.Call(ast.Name(name)) if name in lowered.callees:
                    self._pass_tags(node, lowered.callees[name])
                case ast.Return(ast.expr() as value) if to_result and value in self._kinds:
                    node.value = self._noted(value, _RESULT_SLOT)
        compound = [node for node in nodes if isinstance(node, ast.stmt) and hasattr(node, "body")]
        for name in self._wanted:  # The list grows meanwhile.
            for node in compound:
                self._follow_assignments(node, name)
        tags = [ast.arg(f"tag_{each.name}") for each in lowered.inputs]
        lowered.definition.args.args += tags
        lowered.typed_inputs = {each.name for each in lowered.inputs}.intersection(self._wanted)

    def _follow_assignments(self, node: Any, name: str) -> None:
        """In the blocks of one statement, assign a variable's tag wherever it is assigned."""
        if isinstance(node, ast.For) and ast.unparse(node.target) == name:
            node.body.insert(0, assign(f"tag_{name}", _INT))
        for block in (node.body, getattr(node, "orelse", [])):
            for at, each in reversed(list(enumerate(block))):
                if isinstance(each, ast.Assign) and getattr(each.targets[0], "id", "") == name:
                    block.insert(at + 1, assign(f"tag_{name}", self._tag(each.value)))

    def _pass_tags(self, node: ast.Call, callee: Any) -> None:
        inputs, typed = callee.lowered.inputs, callee.lowered.typed_inputs
        values = node.args[: len(inputs)]
        given = zip(values, inputs, strict=True)
        tags = [self._tag(value) if each.name in typed else _INT for value, each in given]
        node.func, node.args = load(callee.name), values + tags

    def _noted(self, value: ast.expr, slot: ast.expr) -> ast.expr:
        return call("noted", value, self._tag(value), slot)

    def _arithmetic_tag(self, node: ast.expr) -> ast.expr:
        """The tag of a value in a sum, where a bool counts as an int."""
        return _INT if self._kinds.get(node) == INT else self._tag(node)

    def _tag(self, node: ast.expr) -> ast.expr:
        """An expression for a value's tag, which holds once the value has been worked out."""
        if node not in self._tags:
            self._tags[node] = _FLOAT if self._kinds.get(node) == FLOAT else self._new_tag(node)
        return deepcopy(self._tags[node])

    def _new_tag(self, node: Any) -> ast.expr:
        match node:
            case ast.Constant(number):
                return _TAGS[type(number)]
            case ast.Subscript() if self._kinds[node] == INT:  # One of a member's neighbours.
                return _INT
            case ast.Name(name) | ast.Subscript(ast.Name(name)):
                if name not in self._wanted:
                    self._wanted.append(name)
                return load(f"tag_{name}")
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return _BOOL
            case ast.Call(ast.Name("@bound" | "@notNaN" | "@int32"), [value]):
                return self._tag(value)
            case ast.BinOp(left, ast.BitAnd() | ast.BitOr() | ast.BitXor(), right):
                return _widest(self._tag(left), self._tag(right))
            case ast.IfExp() | ast.BoolOp() | ast.Call(ast.Name("@min" | "@max")):
                return self._choice_tag(node)
            case ast.Call(ast.Name(name)) if name in self._lowered.callees:
                return self._result_tag(node, self._lowered.callees[name].with_result_tag())
        if self._kinds.get(node) == INT:
            return _INT
        # What is left is arithmetic. `exact` and `power` end with a tag, which is no operand.
        operands: Any = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
        tags = [self._arithmetic_tag(each) for each in operands if each in self._kinds]
        return _widest(_INT, *tags)

    def _choice_tag(self, node: Any) -> ast.expr:
        slot = ast.Constant(next(self._slots))
        if isinstance(node, ast.IfExp):
            node.body, node.orelse = self._noted(node.body, slot), self._noted(node.orelse, slot)
        elif isinstance(node, ast.BoolOp):
            node.values = [self._noted(each, slot) for each in node.values]
        else:
            node.args += [*map(self._tag, node.args), slot]
            node.func = load(f"{node.func.id}Noted")
        return call("typeAt", slot)

    def _result_tag(self, node: Any, callee: Any) -> ast.expr:
        """The next call would overwrite the result's slot, so the tag moves to another."""
        self._lowered.callees[callee.name], slot = callee, ast.Constant(next(self._slots))
        self._pass_tags(node, callee)
        node.func, node.args = load("@noted"), [copy(node), call("typeAt", _RESULT_SLOT), slot]
        return call("typeAt", slot)
