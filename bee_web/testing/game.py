"""A game under test."""

from __future__ import annotations

import json
import textwrap
import time
from typing import TYPE_CHECKING, Any, TypeVar

from bee_web.errors import UsageError, callback, choice, non_negative, number, positive
from bee_web.testing.probe import arrivals_among

if TYPE_CHECKING:
    from collections.abc import Callable

    from PIL.Image import Image
    from playwright.sync_api import Page

    from bee_web.engine import Engine
    from bee_web.geometry.vector import Pair, Vec2
    from bee_web.recording import RecordedFrame
    from bee_web.scene.entity import Entity
    from bee_web.testing.firewall import Firewall
    from bee_web.testing.page import GamePage
    from bee_web.testing.probe import Probe
    from bee_web.testing.screenshots import Screenshots
    from bee_web.testing.web import Web

    Target = str | Entity | Pair

__all__ = ["Game"]

T = TypeVar("T")
_BUTTONS = ("left", "middle", "right")
_DOWNLOAD_SECONDS = 60


class _NoPageError(UsageError, AttributeError):
    """Also an ``AttributeError``, so that ``hasattr(game, "page")`` tells the hosts apart."""


class Game:
    """A game whose time stands still until the test moves it. The ``game`` fixture is one."""

    def __init__(
        self, probe: Probe, page: GamePage | None = None, firewall: Firewall | None = None
    ) -> None:
        self._firewall = firewall
        self._probe = probe
        self._page = page
        self._screenshots: Screenshots | None = None
        self._recorded: list[RecordedFrame] | None = None
        self._next_recorded = 0
        self._pointer: Pair = (0.0, 0.0)
        self.dt = 1 / 60
        """The length of each frame, in seconds."""

    @property
    def engine(self) -> Engine:
        """The engine on which the game called ``run``."""
        return self._probe.engine

    @property
    def main(self) -> Any:
        """``main.py`` as a module: ``game.main.score``."""
        return self._probe.main

    @property
    def page(self) -> Page:
        """Playwright's page, in a browser."""
        __tracebackhide__ = True
        return self._need_a_browser("game.page", _NoPageError).page

    @property
    def scene_name(self) -> str | None:
        """The name of the running scene's class; None while there is no scene."""
        return self._probe.scene_name()

    @property
    def played(self) -> list[str]:
        """The names of the sounds played so far, oldest first."""
        return list(self._probe.played())

    @property
    def saves(self) -> dict[str, Any]:
        """A copy of what is stored: what the game would find if it started again now."""
        saves: dict[str, Any] = json.loads(self._probe.saves())
        return saves

    @property
    def web(self) -> Web:
        """The stand-in for the servers that the game calls, which the test gives their replies."""
        return self._probe.web

    def allow_network(self, url: str) -> None:
        """Let a game in a browser really reach the addresses that match, where ``*`` is any text.

        While a real request or WebSocket is under way, frames run no faster than real time.
        """
        __tracebackhide__ = True
        self._need_a_browser("allow_network")
        assert self._firewall is not None
        self._firewall.allow(url)
        self.web._allow(url)

    def evaluate(self, code: str) -> Any:
        """Run Python in ``main.py``'s namespace, and return the value of its last expression."""
        __tracebackhide__ = True
        return self._probe.evaluate(textwrap.dedent(code))

    def step(self, frames: int = 1) -> None:
        """Run whole frames."""
        __tracebackhide__ = True
        may_wait = isinstance(frames, int) and self._firewall and self._firewall.allowed
        while may_wait and frames > 0 and self.web._has_real_calls:
            # Or else the game's time-outs would pass before a server had a chance to answer.
            self.page.wait_for_timeout(self.dt * 1000)
            self._probe.step(1, self.dt)
            frames -= 1
        self._probe.step(frames, self.dt)

    def run_for(self, seconds: float) -> None:
        """Run the nearest whole number of frames to ``seconds``."""
        __tracebackhide__ = True
        self.step(self._frames_in(seconds, "seconds"))

    def run_until(self, condition: Callable[[], T], *, within: float = 10) -> T:
        """Run frames until ``condition()`` is true, and return its value.

        The test fails if that takes more than ``within`` seconds of frames.
        """
        __tracebackhide__ = True
        callback(condition, "run_until")
        frames = self._frames_in(within, "within")
        for _ in range(frames):
            if value := condition():
                return value
            self.step()
        if value := condition():
            return value
        raise AssertionError(
            f"The condition was still {value!r} after {within:g} s ({frames} frames)."
        )

    def replay(self, frames: int | None = None) -> None:
        """Play some more frames of the recording that the game was loaded with, or all."""
        __tracebackhide__ = True
        if self._recorded is None:
            raise UsageError("There is nothing to replay. Use load_game(recording='file.json').")
        start = self._next_recorded
        if self.engine.frame != start:
            raise UsageError("The game has run frames of its own, so the recording no longer fits.")
        left = len(self._recorded) - start
        if frames is not None and not (isinstance(frames, int) and 0 <= frames <= left):
            raise ValueError(f"The recording has {left} frames left, not {frames!r}.")
        self._next_recorded += left if frames is None else frames
        self._probe.replay(json.dumps(self._recorded[start : self._next_recorded]))

    def press(self, *keys: str) -> None:
        """Put keys, buttons or actions down, from the next frame until ``release``."""
        self._probe.set_keys(keys, True)

    def release(self, *keys: str) -> None:
        """Let keys, buttons or actions go, from the next frame on."""
        self._probe.set_keys(keys, False)

    def tap(self, *keys: str) -> None:
        """Run one frame with the keys down, and one with them up."""
        __tracebackhide__ = True
        self.hold(*keys, seconds=self.dt)
        self.step()

    def hold(self, *keys: str, seconds: float) -> None:
        """Run for ``seconds`` with the keys down. They are up from the next frame on."""
        __tracebackhide__ = True
        frames = self._frames_in(seconds, "seconds")
        self.press(*keys)
        self.step(frames)
        self.release(*keys)

    def on_screen(self, world_point: Pair) -> Vec2:
        """Where a world point shows, as a target: ``game.click(game.on_screen((900, 40)))``."""
        __tracebackhide__ = True
        self._take_places()
        return self._probe.on_screen(world_point)

    def point_at(self, target: Target) -> None:
        """Move the mouse to a name, an entity or a screen point, and run one frame."""
        __tracebackhide__ = True
        self._point("move", self._locate(target, to_press=False))

    def click(self, target: Target, *, button: str = "left", touch: bool = False) -> None:
        """Click, or touch, an entity, its name, a widget's words, or a screen point.

        It takes a frame to move there, one to press and one to let go.
        """
        __tracebackhide__ = True
        point = self._locate(target)
        self.drag(point, point, frames=0, button=button, touch=touch)

    def drag(
        self,
        start: Target,
        end: Target,
        *,
        frames: int = 10,
        button: str = "left",
        touch: bool = False,
    ) -> None:
        """Press at ``start``, move to ``end`` over some frames, and let go."""
        __tracebackhide__ = True
        index = _BUTTONS.index(choice(button, "button", _BUTTONS))
        origin, goal = self._locate(start), self._locate(end, to_press=False)
        if not touch:
            self._point("move", origin)
        self._point("down", origin, index, touch)
        for frame in range(1, frames + 1):
            self._point("move", origin + (goal - origin) * (frame / frames), index, touch)
        self._point("up", goal, index, touch)

    def scroll(self, dy: float, dx: float = 0) -> None:
        """Turn the wheel by some pixels where the mouse is, and run one frame."""
        __tracebackhide__ = True
        x, y = self._pointer
        self.post({"type": "wheel", "dx": number(dx, "dx"), "dy": number(dy, "dy"), "x": x, "y": y})
        self.step()

    def type_text(self, text: str) -> None:
        """Add text to the text field that has the focus, and run one frame."""
        __tracebackhide__ = True
        self._probe.type_text(text)
        self.step()

    def post(self, event: dict[str, Any]) -> None:
        """Queue any page event for the next frame, such as ``{"type": "blur"}``."""
        if not isinstance(event, dict) or not isinstance(event.get("type"), str):
            raise TypeError(f'An event is a dict with a "type", not {event!r}.')
        self._probe.host.post(event)

    def find(self, what: str | type | None = None, *, tag: str | None = None, **equal: Any) -> Any:
        """The first entity that ``find_all`` gives. Raises ``LookupError`` if there is none."""
        __tracebackhide__ = True
        return self._probe.find(what, tag, equal)

    def find_all(
        self, what: str | type | None = None, *, tag: str | None = None, **equal: Any
    ) -> list[Any]:
        """The entities with a name, a class or a class's name, a tag, and attributes' values."""
        return list(self._probe.find_all(what, tag, equal))

    def drawn(self) -> list[Any]:
        """The entities that the last frame drew, back to front."""
        self._need_a_frame("drawn")
        return list(self._probe.drawn())

    def texts(self) -> list[str]:
        """The ``text`` of each entity that the last frame drew, without any markup."""
        self._need_a_frame("texts")
        return list(self._probe.texts())

    def snapshot(self) -> list[tuple[str, str | None, float, float, float]]:
        """Each entity's class, name, world x and y and rotation, to a thousandth.

        A swarm is followed by its members, as ``"Swarm[0]"`` and so on.
        """
        return list(self._probe.snapshot())

    def screenshot(self) -> Image:
        """The last frame as a Pillow image of the game's size, in a browser."""
        __tracebackhide__ = True
        page = self._need_a_browser("A screenshot")
        self._need_a_frame("screenshot")
        return page.screenshot()

    def assert_screenshot(self, name: str, *, tolerance: float = 0, threshold: int = 16) -> None:
        """Compare the last frame with ``screenshots/TEST_FILE/NAME.png``, in a browser.

        A pixel differs if red, green or blue is off by more than ``threshold`` out of 255.
        ``tolerance`` is the share of the pixels that may differ.
        """
        __tracebackhide__ = True
        if self._screenshots is None:
            raise UsageError("assert_screenshot needs a game from the game or load_game fixture.")
        self._screenshots.check(self.screenshot(), name, tolerance, threshold)

    def _cue(self, frames: list[RecordedFrame]) -> None:
        self._recorded, self._next_recorded = frames, self.engine.frame
        files = arrivals_among(event for _, events in frames for event in events)
        for name in self._probe.hold_back(tuple(files)) if files else ():
            # A replay's frames run at once, with no time between them for a download.
            deadline = time.monotonic() + _DOWNLOAD_SECONDS
            while self._page is not None and not self._probe.has_arrived(name):
                if time.monotonic() > deadline:
                    raise TimeoutError(f"The browser could not load {name!r} for the replay.")
                self.page.wait_for_timeout(10)

    def _need_a_browser(self, what: str, error: type[UsageError] = UsageError) -> GamePage:
        __tracebackhide__ = True
        if self._page is None:
            raise error(f"{what} needs a browser. Add @pytest.mark.bee_host('browser').")
        return self._page

    def _frames_in(self, seconds: float, name: str) -> int:
        return round(non_negative(seconds, name) / positive(self.dt, "dt"))

    def _need_a_frame(self, method: str) -> None:
        if not self.engine.frame:
            raise UsageError(f"Nothing has been drawn yet. Call game.step() before {method}().")

    def _locate(self, target: Target, *, to_press: bool = True) -> Vec2:
        __tracebackhide__ = True
        self._take_places()
        return self._probe.point_of(target, to_press)

    def _take_places(self) -> None:
        __tracebackhide__ = True
        if not self.engine.frame:
            self.step()  # Widgets and the camera take their places in a frame.

    def _point(self, phase: str, at: Vec2, button: int = 0, touch: bool = False) -> None:
        __tracebackhide__ = True
        self._pointer = at
        device = {"id": 2, "kind": "touch"} if touch else {"id": 1, "kind": "mouse"}
        self.post(
            {"type": "pointer", "phase": phase, "button": button, "x": at.x, "y": at.y, **device}
        )
        self.step()
