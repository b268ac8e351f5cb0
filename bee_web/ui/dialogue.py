"""The box in which characters speak."""

from __future__ import annotations

from bisect import bisect_left
from functools import partial
from math import sin
from typing import TYPE_CHECKING, Any, NamedTuple

from bee_web.errors import UsageError, non_negative
from bee_web.geometry.rect import Rect
from bee_web.host import current_host
from bee_web.render.drawables.base import Style, flag
from bee_web.render.drawables.text import spoken_words
from bee_web.scene.hooks import hook
from bee_web.timing.future import Future
from bee_web.ui.button import Button
from bee_web.ui.label import Label
from bee_web.ui.layout import Column, Row
from bee_web.ui.parts import IN_FRONT, Area, Slice, Stroke
from bee_web.ui.placement import Size
from bee_web.ui.scroll import ScrollView
from bee_web.ui.settings import captions, count_up_to, frame_of, one_of, words
from bee_web.ui.widget import Widget

if TYPE_CHECKING:
    from collections.abc import Generator, Iterable

    from bee_web.assets import Frame, Image
    from bee_web.scene.stage import Stage
    from bee_web.ui.protocols import EngineWidgets

_WIDEST, _MARGIN = 40.0, 0.7
"""In font sizes."""
_LINE_HEIGHT = 1.25


class _Answer(Future[str | None]):
    """What ``say`` returns."""

    _was_awaited = False

    def __await__(self) -> Generator[Any, None, str | None]:
        self._was_awaited = True
        return super().__await__()

    @property
    def _is_abandoned(self) -> bool:
        """Whether the coroutine that awaited it was stopped, as by a change of scene."""
        return self._was_awaited and not self._listeners


class _Speech(NamedTuple):
    text: str
    speaker: str
    portrait: Frame | None
    choices: tuple[str, ...]
    answer: _Answer


class DialogueBox(Widget):
    """Types out what a character says: ``await bee.DialogueBox().say("Hello", speaker="Ada")``.

    It shows only while it speaks, and is modal then. A click, Enter, Space or ``pad_a`` finishes
    the page, and then turns it.
    """

    role = "dialog"
    focusable = True
    _is_modal = True
    _cursor = "pointer"

    _speed: float
    _lines: int
    _edge: str
    speed = Style(40.0, non_negative, "Letters a second. At 0 each page appears at once.")
    lines = Style(3, count_up_to(100), "How many lines a page has.")
    edge = Style("bottom", one_of("bottom", "top"), "Where on the screen it is: bottom or top.")
    markup = Style(False, flag, "Whether the text, the speaker and the choices are markup.")

    def __init__(self, **settings: Any) -> None:
        self._speeches: dict[_Speech, Stage | None] = {}
        """In turn, each with the stage on which it is said, once that is known."""
        self._speech: _Speech | None = None
        """The one that the card holds."""
        self._has_turn = False
        self._page_start, self._typed = 0, 0.0
        """In letters of the speech."""
        self._joined: EngineWidgets | None = None
        """The engine that it added itself to."""
        super().__init__(**settings)
        self.visible = False
        self._lift(True)

    @hook
    def on_letter(self) -> Any:
        """Called on each frame that types more letters, for a voice's blip."""

    @property
    def speaking(self) -> bool:
        """Whether it has a speech that has not ended."""
        return bool(self._speeches)

    def say(
        self,
        text: object,
        *,
        speaker: object = None,
        portrait: str | Image | Frame | None = None,
        choices: Iterable[object] = (),
    ) -> Future[str | None]:
        """Show a speech, after any that are waiting. Await it for the choice, or else None.

        A box that is not in the game joins it for as long as it speaks.
        """
        engine = current_host().engine
        if self._ended or engine is None:
            raise UsageError("A dialogue box cannot speak with no Engine, or once it is destroyed.")
        speech = _Speech(
            words(text, "text"),
            "" if speaker is None else words(speaker, "speaker"),
            None if portrait is None else frame_of(portrait, "portrait"),
            captions(choices or (), "choices"),
            _Answer(),
        )
        for each in (speech.text, speech.speaker, *speech.choices):
            spoken_words(each, markup=self._markup)  # Bad markup fails here, and not in a frame.
        self._speeches[speech] = None
        if self._stage is None and self._parent is None and not self._listings:
            self._joined = engine
            engine.add(self)
        self._take_turn()
        return speech.answer

    def close(self) -> None:
        """End every speech, with the result None."""
        self._end([*self._speeches], None)

    def _build(self) -> None:
        self._name = Label(bold=True)
        self._message = Label(live=True, vertical_align="top", visible_characters=0)
        self._window = Widget(clip_children=True, blocks_pointer=False)
        self._window.add_child(self._message)
        self._picture = Widget(blocks_pointer=False)
        self._portrait = Slice(self._picture, 0)
        beside = Column(self._name, self._window, align="start", spacing=2)
        self._choices = Column(align="stretch", spacing=6, padding=5)
        self._chooser = ScrollView(self._choices, padding=0, align="stretch")
        top = Row(self._picture, beside, align="start")
        self._card = Column(top, self._chooser, framed=True, align="stretch", blocks_pointer=False)
        self.add_child(self._card)
        self._prompt = Stroke(self, [(-1, 0), (0, 1), (1, 0)])
        self._prompt.z_order, self._prompt.update = IN_FRONT, self._type  # type: ignore[method-assign]

    def _measure(self) -> Size:
        return self.engine.size if self._ui is not None else (_WIDEST * self._em, 0.0)

    def _room(self, axis: int) -> None:
        """It covers the screen, so that a tap anywhere reaches it. A given width is the card's."""

    def _ring_area(self, area: Area) -> None:
        """The prompt shows that it has the keys."""

    def _moved_home(self) -> None:
        if self._ended:
            self.close()
        self._restyle()

    def _own_words(self) -> str:
        return self._name.accessible_name or "Dialogue"

    def _describe_state(self) -> dict[str, Any]:
        return {"aria-modal": True, "aria-description": self._message.accessible_name}

    def _takes_focus(self) -> bool:
        return not self._choices.children

    def _dress(self, area: Area) -> None:
        if self._speech is None:
            return
        speech, theme, em, card = self._speech, self._theme, self._em, self._card
        for label, text in ((self._name, speech.speaker), (self._message, speech.text)):
            if label.markup != self._markup:
                label.text = ""
            label.markup, label.text, label.font_size = self._markup, text, em
        self._name.visible, self._name.color = bool(speech.speaker), theme.accent
        margin, gap = _MARGIN * em, min(theme.padding, em)
        # The card is centred, so it keeps as far from both sides as a notch takes of either.
        safe = Rect(*area) if self._ui is None else self.engine.safe_area
        across = margin + max(safe.left - area[0], area[0] + area[2] - safe.right)
        down = margin + max(safe.top - area[1], area[1] + area[3] - safe.bottom)
        card.width = width = max(min(self._given[0] or _WIDEST * em, area[2] - 2 * across), 0.0)
        card.pin, card.margin, card.padding = self._edge, (across, down), gap
        page_height = self._lines * _LINE_HEIGHT * em
        side = min(page_height + _LINE_HEIGHT * em * bool(speech.speaker), width / 4)
        self._show_portrait(speech.portrait, side)
        taken = side + theme.spacing if speech.portrait else 0.0
        self._window.width = self._message.width = max(width - 2 * gap - taken, em)
        top, bottom, _ = self._page()
        self._window.height, self._message.y = max(page_height, bottom - top), -top
        # Choices that do not fit the screen scroll.
        self._chooser.visible = bool(self._choices.children)
        others = 2 * (down + gap) + theme.spacing + self._window.height + _LINE_HEIGHT * em
        self._chooser.height = min(self._choices.height, max(area[3] - others, 3 * em))
        card._settle_size()
        self._prompt.color, self._prompt.scale, self._prompt.thickness = theme.accent, em / 3, 0.45

    def _show_portrait(self, frame: Frame | None, side: float) -> None:
        self._picture.visible, self._portrait.image = frame is not None, frame
        if frame is not None:
            scale = side / max(frame.full_width, frame.full_height)
            self._picture.width, self._picture.height = side, frame.full_height * scale
            self._portrait.cover((0, 0, frame.full_width * scale, frame.full_height * scale))

    def _page(self) -> tuple[float, float, int]:
        """The top and bottom of this page within the message, and the letter at which it ends."""
        view = self._message._caption._rich
        assert view is not None
        start = view.letter_ends[min(self._page_start, len(view.letter_ends) - 1)]
        first, *later = [line for line in view.lines if line.end > start] or view.lines[-1:]
        limit = first.top + self._lines * _LINE_HEIGHT * self._em + 1e-6
        last = [first, *(line for line in later if line.bottom <= limit)][-1]
        return first.top, last.bottom, bisect_left(view.letter_ends, last.end)

    def _follow_scenes(self) -> None:
        if self._speeches:
            self._take_turn()

    def _take_turn(self) -> None:
        """Show the first speech that is not waiting under a pushed scene."""
        if abandoned := [each for each in self._speeches if each.answer._is_abandoned]:
            self._end(abandoned, None)
            return
        due = [*self._speeches]
        if self._joined is not None:
            engine: Any = self._joined
            due = [each for each in due if not engine.scenes._is_covered(self._speeches[each])]
            self._move_to_running_scene(due, engine)
        if bool(due) != self._has_turn:
            self.visible = self._has_turn = bool(due)
        if due and due[0] is not self._speech and not self._ended:
            self._begin(due[0])

    def _move_to_running_scene(self, speeches: list[_Speech], engine: Any) -> None:
        """Give the running scene the speeches that are new, or whose own scene has ended."""
        scenes, running = engine.scenes, engine._running_stages[0]
        for speech in speeches:
            if self._speeches[speech] is not running:
                # What is said after asking for a scene is meant for that scene.
                self._speeches[speech] = None if scenes._pending or scenes._waiting else running

    def _begin(self, speech: _Speech) -> None:
        self._speech, self._page_start, self._typed = speech, 0, 0.0
        self._drop_choices()
        self._message.visible_characters, self.visible = 0, True
        self._redress()
        self._type(0.0)
        self.focus()

    def _drop_choices(self) -> None:
        for button in self._choices.children:
            button.destroy()

    def _type(self, dt: float) -> None:
        if self._speech is None or not self._has_turn:
            return
        before = int(self._typed)
        self._type_up_to(self._typed + self._speed * dt if self._speed else self._page()[2])
        if dt and int(self._typed) > before:
            self.on_letter()

    def _type_up_to(self, letters: float) -> None:
        assert self._speech is not None
        end, choices, card, em = self._page()[2], self._speech.choices, self._card, self._em
        self._message.visible_characters = self._typed = min(letters, end)
        is_read = self._typed >= self._message.character_count
        if is_read and choices and not self._choices.children:
            for text in choices:
                choose = partial(self._end, [self._speech], text)
                button = Button(text, markup=self._markup, secondary=True, on_click=choose)
                button.font_size = self._font_size
                self._choices.add_child(button)
            self._redress()
            self._choices.children[0].focus()
        self._prompt.visible = self._typed >= end and not self._choices.children
        if self._prompt.visible:
            bob = sin(self.engine.frame / 10) * em / 12 if self._stage else 0.0
            self._prompt.place(card.x + card.width - em, card.y + card.height - 0.8 * em + bob)

    def _activate(self) -> None:
        if self._speech is None:
            return
        end = self._page()[2]
        if self._typed < end:
            self._type_up_to(end)
        elif end < self._message.character_count:
            self._page_start = end
            self._redress()
        elif not self._speech.choices:
            self._end([self._speech], None)

    def _dismiss(self) -> None:
        self._activate()

    def _end(self, speeches: list[_Speech], choice: str | None) -> None:
        self._speeches = {each: on for each, on in self._speeches.items() if each not in speeches}
        if self._speech in speeches:
            self._speech = None
            self._drop_choices()
        self._take_turn()
        if not self._speeches:
            joined, self._joined = self._joined, None
            if joined is not None and not self._ended:
                joined.remove(self)
        for speech in speeches:
            speech.answer.set_result(choice)
