"""Rewrites a lowered kernel so that it gives up wherever JavaScript would differ from Python.

The functions that it calls are those of ``static/bridges/swarms/python.js``. When one gives up,
the call is undone and made again in Python, which then gives its own result or exception.
"""

from __future__ import annotations

import ast
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from bee_web.translation.kinds import (
    FLOAT,
    INT,
    UNBOUND,
    Kind,
    can_be_int,
    of_arithmetic,
    of_choice,
)
from bee_web.translation.lowering import INT_FUNCTIONS, assign, call, load
from bee_web.translation.subset import SubsetError

if TYPE_CHECKING:
    from bee_web.translation.lowering import Lowered

FLOAT_COLUMNS = frozenset(("x", "y", "vx", "vy", "rotation", "scale", "alpha", "frame"))
"""Attributes that are taken for arrays of floats, as a swarm's are, since those need no checks."""
MAX_LOOP_DEPTH = 8
_LARGEST_INT = 2**53 - 1
_BITWISE = (ast.BitAnd, ast.BitOr, ast.BitXor, ast.LShift, ast.RShift)
_HELPERS = {
    ast.Mod: "modulo",
    ast.FloorDiv: "floorDivide",
    ast.LShift: "shiftLeft",
    ast.RShift: "shiftRight",
}
Typed = tuple[ast.expr, Kind]


class Guards:
    """Walks the statements in order, knowing the kind of each variable at each point."""

    def __init__(self, lowered: Lowered, *, watched: bool) -> None:
        """A ``watched`` kernel also gives up when its loops have run for seconds."""
        self.lowered, self._watched = lowered, watched
        self.needs_int: set[str] = set()
        """The inputs that must be ints, or arrays of them, for Python to raise no TypeError."""
        self.stores: set[tuple[str, Kind]] = set()
        """Each array that is written, and the kind of the value. An int array takes only ints."""
        self.returns: list[Kind] = []
        self.kinds_of_nodes: dict[ast.AST, Kind] = {}
        """That of each value in the rewritten kernel."""
        self.float_arrays = {
            each.name
            for each in lowered.inputs
            if each.role == "array" and len(each.path) > 1 and each.path[-1] in FLOAT_COLUMNS
        }
        self.neighbour_loops = 0
        self._kinds = {each.name: self._input_kind(each.name) for each in lowered.inputs}
        self._assigned: list[dict[str, Kind]] = []
        """For each loop that is being walked, what each variable has been given in it."""
        self._line = self._temporaries = 0
        end = ast.Return(None, lineno=lowered.definition.lineno)
        lowered.definition.body = self._block([*lowered.definition.body, end])

    def _input_kind(self, name: str) -> Kind:
        return FLOAT if name in self.float_arrays else frozenset({name})

    def _refusal(self, reason: str) -> SubsetError:
        return SubsetError(reason, self.lowered.file, self._line)

    def _require_int(self, kind: Kind, use: str) -> None:
        if not can_be_int(kind):
            raise self._refusal(f"{use} must be an int, but can be a float here: use int(...)")
        self.needs_int |= kind

    def _temporary(self) -> str:
        self._temporaries += 1
        return f"t{self._temporaries}"

    # Statements.

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        guarded: list[ast.stmt] = []
        for statement in statements:
            self._line = statement.lineno
            rewrite = getattr(self, f"_{type(statement).__name__.lower()}", None)
            for each in rewrite(statement) if rewrite else [statement]:
                guarded.append(ast.copy_location(each, statement))
        return guarded

    def _assign(self, node: ast.Assign) -> list[ast.stmt]:
        """Python works out every value before any target, so each goes through a variable."""
        values = [
            (self._temporary(), *self._value(v)) for v in getattr(node.value, "elts", [node.value])
        ]
        statements = [assign(name, value) for name, value, _ in values]
        for target in node.targets:
            for part, (name, _, kind) in zip(
                getattr(target, "elts", [target]), values, strict=True
            ):
                statements.append(self._store(part, load(name), kind))
        return statements

    def _augassign(self, node: ast.AugAssign) -> list[ast.stmt]:
        target, before = node.target, []
        if isinstance(target, ast.Subscript):
            name, (index, kind) = self._temporary(), self._value(target.slice)
            before, self._kinds[name] = [assign(name, index)], kind
            target.slice = load(name)
        result = ast.BinOp(deepcopy(target), node.op, node.value)
        return before + self._assign(ast.Assign([target], result))

    def _store(self, target: ast.expr, value: ast.expr, kind: Kind) -> ast.stmt:
        if isinstance(target, ast.Name):
            self._give(target.id, kind)
            return assign(target.id, value)
        assert isinstance(target, ast.Subscript) and isinstance(target.value, ast.Name)
        array, index = target.value, self._index(target)
        if array.id in self.float_arrays:
            return ast.Assign([ast.Subscript(array, index, ast.Store())], value)
        self.stores.add((array.id, kind))
        return ast.Expr(call("put", array, index, value))

    def _give(self, name: str, kind: Kind) -> None:
        self._kinds[name] = kind
        for assigned in self._assigned:
            assigned[name] = of_choice(assigned.get(name, kind), kind)

    def _expr(self, node: ast.Expr) -> list[ast.stmt]:
        is_kernel = isinstance(node.value, ast.Call) and self._callee(node.value) is not None
        return [ast.Expr((self._kernel_call if is_kernel else self._value)(node.value)[0])]

    def _return(self, node: ast.Return) -> list[ast.stmt]:
        if node.value is None or ast.unparse(node.value) == "None":
            # PScript would return null, which Python does not take for None.
            node.value = load("undefined")
        else:
            node.value, kind = self._value(node.value)
            self.returns.append(kind)
        return [node]

    def _if(self, node: ast.If) -> list[ast.stmt]:
        node.test, before = self._test(node.test), dict(self._kinds)
        node.body = self._block(node.body)
        after_body, self._kinds = self._kinds, before
        node.orelse = self._block(node.orelse)
        self._kinds = _joined(after_body, self._kinds)
        return [node]

    def _while(self, node: ast.While) -> list[ast.stmt]:
        return [self._loop(node)]

    def _for(self, node: ast.For) -> list[ast.stmt]:
        assert isinstance(node.iter, ast.Call) and isinstance(node.iter.func, ast.Name)
        if not isinstance(node.target, ast.Name):
            raise self._refusal("A kernel's loop counts in a plain variable")
        if node.iter.func.id == "@neighbours":
            return self._for_neighbours(node, *node.iter.args)
        for at, limit in enumerate(node.iter.args[:2]):
            guarded, kind = self._value(limit)
            self._require_int(kind, "A limit of range")
            node.iter.args[at] = call("float", guarded)  # A bool counts as 0 or 1.
        for step in node.iter.args[2:]:
            size = (
                step.operand
                if isinstance(step, ast.UnaryOp) and isinstance(step.op, ast.USub)
                else step
            )
            if not (isinstance(size, ast.Constant) and type(size.value) is int and size.value):
                raise self._refusal("A kernel's range steps by a whole number that is written out")
        return [self._loop(node)]

    def _for_neighbours(
        self, node: ast.For, grid: ast.expr, member: ast.expr, radius: ast.expr
    ) -> list[ast.stmt]:
        index, kind = self._value(member)
        self._require_int(kind, "A member's index")
        # Each loop has its own list, so that one can lie inside another.
        found, place = self._temporary(), self._temporary()
        search = call("neighbours", grid, index, self._value(radius)[0], load(found))
        loop = self._loop(node)
        assert isinstance(loop, ast.For)
        other = ast.Subscript(load(found), load(place), ast.Load())
        loop.body.insert(0, ast.Assign([loop.target], self._typed(other, INT)[0]))
        loop.target, loop.iter = ast.Name(place, ast.Store()), call("range", search)
        self.neighbour_loops += 1
        room = call("roomFor", load("@lists"), ast.Constant(self.neighbour_loops), grid)
        return [assign(found, room), loop]

    def _loop(self, node: ast.For | ast.While) -> ast.stmt:
        """Walk the body again and again, until the kinds of its variables stop changing."""
        if len(self._assigned) == MAX_LOOP_DEPTH:
            raise self._refusal(f"A kernel's loops nest at most {MAX_LOOP_DEPTH} deep")
        while True:
            head, attempt = dict(self._kinds), deepcopy(node)
            counts = self._temporaries, self.neighbour_loops
            self._assigned.append({})
            self._line = node.lineno
            if isinstance(attempt, ast.While):
                attempt.test = self._test(attempt.test)
            else:
                self._give(ast.unparse(attempt.target), INT)
            attempt.body = self._block(attempt.body)
            # A turn can end at any point, by break or continue, or never begin.
            self._kinds = _joined(head, head | self._assigned.pop())
            if self._kinds == head:
                break
            self._temporaries, self.neighbour_loops = counts
        if self._watched:
            attempt.body.insert(0, ast.Expr(call("watch")))
        return attempt

    # Expressions.

    def _test(self, node: ast.expr) -> ast.expr:
        """Only NaN is true in one language and false in the other."""
        guarded, kind = self._value(node)
        return guarded if kind == INT else call("notNaN", guarded)

    def _index(self, node: ast.Subscript) -> ast.expr:
        index, kind = self._value(node.slice)
        self._require_int(kind, "An index")
        checked = call("within", index, call("len", node.value))
        if not isinstance(index, ast.Name | ast.Constant):
            return checked
        # The JIT checks the bounds of each read anyway, so asking in this way costs nothing.
        item = ast.Subscript(deepcopy(node.value), deepcopy(index), ast.Load())
        is_inside = ast.Compare(item, [ast.NotEq()], [load("undefined")])
        return ast.IfExp(is_inside, deepcopy(index), checked)

    def _value(self, node: ast.expr) -> Typed:
        return self._typed(*getattr(self, f"_of_{type(node).__name__.lower()}")(node))

    def _typed(self, value: ast.expr, kind: Kind) -> Typed:
        self.kinds_of_nodes[value] = kind
        return value, kind

    def _exact(self, result: ast.expr, kind: Kind) -> Typed:
        """Python's ints have no limit, and no negative zero."""
        self._typed(result, kind)
        return (
            result if kind == FLOAT else call("whole" if kind == INT else "exact", result)
        ), kind

    def _of_constant(self, node: ast.Constant) -> Typed:
        if isinstance(node.value, float):
            return node, FLOAT
        if not isinstance(node.value, int) or node.value > _LARGEST_INT:
            raise self._refusal(
                f"A kernel has only floats and ints below 2**53, not {node.value!r:.40}"
            )
        return node, INT

    def _of_name(self, node: ast.Name) -> Typed:
        kind, read = self._kinds.get(node.id, frozenset({UNBOUND})), load(node.id)
        return (call("bound", read), kind - {UNBOUND}) if UNBOUND in kind else (read, kind)

    def _of_subscript(self, node: ast.Subscript) -> Typed:
        read = ast.Subscript(node.value, self._index(node), ast.Load())
        return read, self._input_kind(ast.unparse(node.value))

    def _of_unaryop(self, node: ast.UnaryOp) -> Typed:
        if isinstance(node.op, ast.Not):
            return ast.UnaryOp(node.op, self._test(node.operand)), INT
        operand, kind = self._value(node.operand)
        return self._exact(ast.UnaryOp(node.op, operand), kind)

    def _of_binop(self, node: ast.BinOp) -> Typed:
        (left, left_kind), (right, right_kind) = self._value(node.left), self._value(node.right)
        kind, operator = of_arithmetic(left_kind, right_kind), node.op
        if isinstance(operator, _BITWISE):
            self._require_int(kind, "An operand of &, |, ^, << or >>")
        if type(operator) in _HELPERS:
            return self._exact(call(_HELPERS[type(operator)], left, right), kind)
        if isinstance(operator, _BITWISE):
            return ast.BinOp(call("int32", left), operator, call("int32", right)), kind
        if isinstance(operator, ast.Div):
            return ast.BinOp(left, operator, call("nonzero", right)), FLOAT
        if isinstance(operator, ast.Pow):
            return call("power", left, right), kind
        return self._exact(ast.BinOp(left, operator, right), kind)

    def _of_compare(self, node: ast.Compare) -> Typed:
        for middle in node.comparators[:-1]:
            # JavaScript works it out twice, which matters if it calls a kernel that writes.
            callees = (
                self._callee(each) for each in ast.walk(middle) if isinstance(each, ast.Call)
            )
            if any(
                each.is_written for callee in callees if callee for each in callee.lowered.inputs
            ):
                raise self._refusal(
                    "Put the kernel's result in a variable before comparing it twice"
                )
        left, *others = (self._value(each)[0] for each in (node.left, *node.comparators))
        return ast.Compare(left, node.ops, others), INT

    def _of_boolop(self, node: ast.BoolOp) -> Typed:
        typed = [self._value(each) for each in node.values]
        values = [value if kind == INT else call("notNaN", value) for value, kind in typed[:-1]]
        return ast.BoolOp(node.op, [*values, typed[-1][0]]), of_choice(*(kind for _, kind in typed))

    def _of_ifexp(self, node: ast.IfExp) -> Typed:
        (body, one), (orelse, other) = self._value(node.body), self._value(node.orelse)
        return ast.IfExp(self._test(node.test), body, orelse), of_choice(one, other)

    def _callee(self, node: ast.Call) -> Any:
        return self.lowered.callees.get(ast.unparse(node.func))

    def _of_call(self, node: ast.Call) -> Typed:
        if self._callee(node) is not None:
            result, kind = self._kernel_call(node)
            return call("bound", result), kind
        name = ast.unparse(node.func)[1:]
        if name == "len":
            return node, INT
        values, kinds = zip(*map(self._value, node.args), strict=True)
        if name in ("min", "max"):
            chosen = values[0]
            for value in values[1:]:
                chosen = call(name, chosen, value)
            return chosen, of_choice(*kinds)
        kind = kinds[0] if name == "abs" else INT if name in INT_FUNCTIONS else FLOAT
        return call(name, *values), kind

    def _kernel_call(self, node: Any) -> Typed:
        callee: Guards = self._callee(node).guards
        values, kinds, arrays = [], {}, {}
        for wanted, argument in zip(callee.lowered.inputs, node.args, strict=True):
            value, kinds[wanted.name] = self._value(argument)
            values.append(value)
            arrays[wanted.name] = ast.unparse(argument)
            if wanted.name in callee.float_arrays:
                self.float_arrays.add(arrays[wanted.name])

        def in_caller(kind: Kind) -> Kind:
            parts = [kinds.get(name, frozenset({name})) for name in kind]
            return FLOAT if kind == FLOAT else of_choice(INT, *parts)

        self._require_int(in_caller(frozenset(callee.needs_int)), "An argument of this kernel")
        self.stores |= {(arrays[array], in_caller(kind)) for array, kind in callee.stores}
        return ast.Call(node.func, values, []), in_caller(of_choice(*callee.returns))


def _joined(one: dict[str, Kind], other: dict[str, Kind]) -> dict[str, Kind]:
    unbound = frozenset({UNBOUND})
    names = one.keys() | other.keys()
    return {name: of_choice(one.get(name, unbound), other.get(name, unbound)) for name in names}
