"""Has PScript write one kernel as a JavaScript function."""

from __future__ import annotations

import ast

from pscript import py2js

from bee_web.translation.subset import KernelCode, Simplifier, SubsetError

_NOT_FOR_MAGLEV = "if (new.target) return;"
"""Keeps V8's quick compiler from copying a loop into a caller that runs once a frame.

The loop would stay there for thousands of frames, at a third of the speed that the optimizing
compiler gives it. The quick one copies no function that mentions ``new.target``.
"""


def to_javascript(code: KernelCode) -> str:
    """The kernel as a declaration of a function."""
    definition, file, simplifier = code.definition, code.file, Simplifier(code)
    body, parameters = simplifier.statements(), ", ".join(simplifier.parameters())
    # Without this setting PScript calls a helper for each `+`, `==` and test of truth.
    module = ast.parse(f"def {definition.name}({parameters}):\n    PSCRIPT_OVERLOAD = False")
    module.body[0].body += body  # type: ignore[attr-defined]
    script = str(py2js(ast.unparse(ast.fix_missing_locations(module)), inline_stdlib=False))
    if "_pyfunc_" in script or "_pymeth_" in script:
        raise SubsetError("This would need a helper of PScript's", file, definition.lineno)
    script = script[script.index("(") :].rstrip().removesuffix(";")
    if any(isinstance(node, ast.For | ast.While) for node in ast.walk(module)):
        script = script.replace("{", "{\n    " + _NOT_FOR_MAGLEV, 1)
    return f"function {definition.name}{script}"
