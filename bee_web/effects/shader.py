"""An effect that is written in GLSL."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, NamedTuple, Self
from weakref import WeakKeyDictionary

from bee_web.assets import Image, current_assets
from bee_web.effects.effect import Effect
from bee_web.errors import Site, number, unknown, user_site, warn_once
from bee_web.geometry.vector import Vec2
from bee_web.host import Host, current_host
from bee_web.render.color_channels import channels

if TYPE_CHECKING:
    from bee_web.scene.effect_list import EffectList

MAX_LENGTH = 100_000
_GIVEN = {
    "uv": "in vec2",
    "color": "out vec4",
    "image": "uniform sampler2D",
    "size": "uniform vec2",
    "time": "uniform float",
}
"""What every shader has, by name."""
_TYPES = {1: "float", 2: "vec2", 3: "vec3", 4: "vec4"}
_COMMENT = re.compile(r"//.*|/\*(?s:.*?)(?:\*/|\Z)")
_DECLARATION = re.compile(r"(?:^|(?<=[;}]))[ \t]*(?:uniform|in|out)\s([^;(){}]*);", re.MULTILINE)
_ONLY_IN_CODE = re.compile(r"[{;\n]")
_MESSAGE = re.compile(r"ERROR: \d+:(\d+): (.*)")
_first_sites: WeakKeyDictionary[Host, Site] = WeakKeyDictionary()
"""Where each game made its first shader. One warning stands for them all."""


class ShaderError(SyntaxError):
    """A shader does not compile. ``filename``, ``lineno`` and ``text`` are of the line at fault."""


class Uniform(NamedTuple):
    """One value that a game gives its shader."""

    written: Any
    """What it reads back as. It is never a list, since a change in place would not be sent."""
    type: str
    value: list[float] | Image


class Shader(Effect):
    """A fragment shader in GLSL ES 3.00, as text or as the name of a file of any ending.

    Its ``main`` sets ``color`` from ``texture(image, uv)``, ``size`` and ``time``. Each keyword is
    a uniform and an attribute: a number, two to four numbers, a CSS colour or an ``Image``.
    """

    _kind = "shader"
    _program, _is_timed = "", False
    """Defaults, since a shader is sent to the page even if its ``__init__`` raised."""

    def __init__(self, glsl: str, **uniforms: Any) -> None:
        if not isinstance(glsl, str):
            raise TypeError(f"Shader needs GLSL text, or the name of a file of it, not {glsl!r}.")
        self._uniforms: dict[str, Uniform] = {}
        _first_sites.setdefault(current_host(), user_site())
        super().__init__(enabled=uniforms.pop("enabled", True))
        is_file = _ONLY_IN_CODE.search(glsl) is None
        source = current_assets().read_text(glsl) if is_file else glsl
        if len(source) > MAX_LENGTH:
            raise ValueError(
                f"A shader has at most {MAX_LENGTH:,} characters, not {len(source):,}."
            )
        if not re.search(r"\bmain\b", source):
            what = repr(glsl) if is_file else "this text"
            raise ValueError(f"A shader needs a `void main() {{ ... }}`, and {what} has none.")
        for name, value in uniforms.items():
            if name in _GIVEN or name.startswith("_") or hasattr(self, name):
                raise ValueError(f"A uniform cannot be called {name!r}, which Shader uses itself.")
            self._uniforms[name] = _uniform(value, name)
        self._is_timed = re.search(r"\btime\b", source) is not None
        self._program = self._with_declarations(source)
        if self._bridge is not None and (log := self._bridge.compile(self._program)):
            raise _error_in(source, log, current_assets().resolve(glsl) if is_file else None)
        if self._bridge is not None and not self._bridge.hasShaders():
            _warn_of_skipping("this browser has no WebGL2")

    def __copy__(self) -> Self:
        twin = super().__copy__()
        twin._uniforms = dict(self._uniforms)
        return twin

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._uniforms]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._uniforms:
            raise AttributeError(unknown("uniform", name, self._uniforms))
        return self._uniforms[name].written

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_") or hasattr(type(self), name):
            super().__setattr__(name, value)
            return
        getattr(self, name)
        old, new = self._uniforms[name], _uniform(value, name)
        if new.type != old.type:
            raise TypeError(f"The uniform {name} is a {old.type}, so it cannot be {value!r}.")
        self._uniforms[name] = new
        self._resend()

    def _follow(self, changed: EffectList) -> None:
        super()._follow(changed)
        stage = getattr(changed._owner, "_stage", None)
        is_offered = self._bridge is None or self._bridge.hasShaders()
        if is_offered and stage and stage.is_open and stage.engine.canvas.renderer == "canvas":
            _warn_of_skipping("the engine's renderer is 'canvas'")

    def _with_declarations(self, source: str) -> str:
        """The whole program: it declares what ``source`` does not, and keeps its line numbers."""
        declared = set(re.findall(r"\w+", " ".join(_DECLARATION.findall(_COMMENT.sub("", source)))))
        wanted = _GIVEN | {name: f"uniform {each.type}" for name, each in self._uniforms.items()}
        lines = [f"{kind} {name};" for name, kind in wanted.items() if name not in declared]
        source = re.sub(r"#version.*", "", source, count=1)
        return "\n".join(["#version 300 es", "precision highp float;", *lines, "#line 1", source])

    def _values(self) -> dict[str, Any]:
        values = {name: each.value for name, each in self._uniforms.items()}
        images = {name: each.handle for name, each in values.items() if isinstance(each, Image)}
        return {
            "program": self._program,
            "uniforms": values | images,
            "images": list(images.values()),
            "isTimed": self._is_timed,
        }


def _warn_of_skipping(reason: str) -> None:
    warn_once(f"Shaders are skipped, since {reason}.", _first_sites.get(current_host()))


def _uniform(written: Any, name: str) -> Uniform:
    if isinstance(written, Image):
        return Uniform(written, "sampler2D", written)
    if isinstance(written, str) and written in current_host().file_names():
        raise TypeError(f"Give the uniform {name} an Image: engine.assets.image({written!r}).")
    if isinstance(written, str):
        return Uniform(written, "vec4", [part / 255 for part in channels(written, name)])
    if not isinstance(written, tuple | list):
        return Uniform(written, "float", [number(written, name)])
    if len(written) not in _TYPES:
        raise ValueError(f"The uniform {name} takes up to four numbers, not {len(written)}.")
    parts = [number(part, name) for part in written]
    return Uniform(Vec2(*parts) if len(parts) == 2 else tuple(parts), _TYPES[len(parts)], parts)


def _error_in(source: str, log: str, file: str | None) -> ShaderError:
    """Points at the line in the shader's file, or in the Python file that holds its text."""
    import linecache
    import os

    found, lines = _MESSAGE.search(log), source.split("\n")
    if found is None:
        return ShaderError(f"The shader does not compile: {log.strip()}")
    message = f"The shader does not compile: {found[2].strip()}"
    line = min(max(int(found[1]), 1), len(lines))
    text, python_file = lines[line - 1], user_site()[0]
    if file is not None:
        return ShaderError(message, (os.path.abspath(file), line, None, text))
    before, is_there, _ = "".join(linecache.getlines(python_file)).partition(source)
    if is_there:
        return ShaderError(message, (python_file, before.count("\n") + line, None, text))
    return ShaderError(message, ("<shader>", line, None, text))
