"""Gives a file's function objects their new code, wherever the game holds them."""

from __future__ import annotations

from collections import Counter, defaultdict
from types import CodeType, CoroutineType, FunctionType, GeneratorType
from typing import TYPE_CHECKING

from .errors import NeedsRestartError

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .outline import SetUp

__all__ = ["replace_code"]

_Key = tuple[str, int]
"""A qualified name, and how many functions of that name come before this one in its file."""
_IS_FUNCTION = 0x01
_SUSPENDS = 0x20 | 0x80 | 0x200
"""The flags of a generator, a coroutine and an async generator."""
_LOCALS = ".<locals>."


def replace_code(
    old: CodeType, new: CodeType, objects: Iterable[object], set_up: SetUp
) -> dict[str, list[FunctionType]]:
    """Move the functions among ``objects`` from one version of a module's code to the next.

    Unchanged ones move too, for their line numbers. Returns them all by qualified name.
    """
    before, after = _by_key(old), _by_key(new)
    key_of = {_position(code): key for key, code in before.items()}
    functions: defaultdict[_Key, list[FunctionType]] = defaultdict(list)
    under_way = set()
    for thing in objects:
        if type(thing) is FunctionType:
            is_here = thing.__code__.co_filename == old.co_filename
            if is_here and (found := key_of.get(_position(thing.__code__))):
                functions[found].append(thing)
        elif type(thing) is CoroutineType and thing.cr_frame is not None:
            under_way.add((thing.cr_code.co_filename, thing.cr_code.co_qualname))
        elif type(thing) is GeneratorType and thing.gi_frame is not None:
            under_way.add((thing.gi_code.co_filename, thing.gi_code.co_qualname))

    counts = [Counter(name for name, _ in version) for version in (before, after)]
    for key, code in before.items():
        name = key[0]
        if key in functions and (_LOCALS in name or counts[1][name]):
            # With one lambda more or less, there is no telling which became which.
            if counts[0][name] != counts[1][name]:
                raise NeedsRestartError(f"{_shown(name)} has gained or lost a function")
            if _calling_convention(code) != _calling_convention(after[key]):
                raise NeedsRestartError(f"{_shown(name)} has changed too much")
        if key not in after or _behaviour(code) == _behaviour(after[key]):
            continue
        if (old.co_filename, name) in under_way:
            raise NeedsRestartError(f"{_shown(name)} is part of the way through")
        if not code.co_flags & _IS_FUNCTION or _is_set_up(name, key in functions, set_up):
            raise NeedsRestartError(f"{_shown(name)} sets the game up")

    by_name: dict[str, list[FunctionType]] = {}
    for key in functions.keys() & after.keys():
        by_name.setdefault(key[0], []).extend(functions[key])
        for function in functions[key]:
            function.__code__ = after[key]
    return by_name


def _is_set_up(qualified_name: str, is_alive: bool, set_up: SetUp) -> bool:
    """An inner function that nothing holds any more was only a step of the one around it."""
    names = [part.rpartition(".")[2] for part in qualified_name.split(_LOCALS)]
    if is_alive:
        return names[-1] in set_up.functions
    return names[0] == "<lambda>" or not set_up.functions.isdisjoint(names)


def _by_key(module: CodeType) -> dict[_Key, CodeType]:
    """The functions, and the bodies of those classes that only a function's run can reach."""
    found: dict[_Key, CodeType] = {}
    seen: Counter[str] = Counter()
    for code in _descendants(module):
        name = code.co_qualname
        if not _is_inline(code) and (code.co_flags & _IS_FUNCTION or _LOCALS in name):
            found[name, seen[name]] = code
            seen[name] += 1
    return found


def _descendants(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType) and constant.co_name != "__annotate__":
            yield constant
            yield from _descendants(constant)


def _position(code: CodeType) -> object:
    """Two lambdas on one line differ in their columns."""
    is_lambda = code.co_name == "<lambda>"
    return code.co_qualname, code.co_firstlineno, is_lambda and tuple(code.co_positions())


def _is_inline(code: CodeType) -> bool:
    """Whether the compiler made it, from a comprehension for example."""
    return code.co_name.startswith("<") and code.co_name != "<lambda>"


def _behaviour(code: CodeType) -> object:
    """What a function does, without its line numbers and the bodies of its inner functions."""
    constants = [
        (_is_inline(each) and _behaviour(each)) if isinstance(each, CodeType) else repr(each)
        for each in code.co_consts
    ]
    return code.co_code, constants, code.co_names, code.co_varnames, code.co_argcount


def _calling_convention(code: CodeType) -> object:
    return code.co_freevars, code.co_flags & _SUSPENDS


def _shown(qualified_name: str) -> str:
    return qualified_name.partition(_LOCALS)[0].replace("<lambda>", "a lambda")
