"""A question that takes over the screen until it is answered."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from bee_web.errors import UsageError
from bee_web.render.drawables.base import Style, flag
from bee_web.render.drawables.text import spoken_words
from bee_web.scene.entity import E, Entity
from bee_web.scene.hooks import hook
from bee_web.timing.future import Future
from bee_web.ui.button import Button
from bee_web.ui.label import Label
from bee_web.ui.layout import Column, Row
from bee_web.ui.parts import Area, Box
from bee_web.ui.placement import Size
from bee_web.ui.scroll import ScrollView
from bee_web.ui.settings import Marked, Plain, captions, words
from bee_web.ui.widget import Widget

if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from bee_web.scene.entity_set import EntityView

_CARD_WIDTH, _SCREEN_MARGIN = 420.0, 16.0


class Dialog(Widget):
    """A modal box. Add it to show it, and await it for the text of the button that was chosen.

    While it is open, nothing else gets a click or a key. Children go between text and buttons.
    """

    role = "dialog"
    _is_modal = True
    _stale = False

    _text: str
    _title: str
    _buttons: tuple[str, ...]
    text: Style[Any] = Marked("", words, "The message.")
    title: Style[Any] = Plain("", words, "The heading.")
    buttons: Style[Sequence[str]] = Style(
        ("OK",), captions, "The answers. The first has the accent and the focus."
    )
    markup: Style[bool] = Marked(False, flag, "Whether its text is markup.")
    dismissible = Style(True, flag, "Whether Escape closes it, with the result None.")

    def __init__(self, text: object = None, **settings: Any) -> None:
        if text is not None:
            settings["text"] = text
        self._answer: Future[Any] = Future()
        super().__init__(**settings)
        self._lift(True)

    @hook
    def on_close(self, result: Any) -> Any:
        """Called with the result once ``close``, a button or Escape has closed it."""

    @property
    def result(self) -> Any:
        """What it was closed with; None until then."""
        return self._answer.result if self._answer.done else None

    def close(self, result: Any = None) -> None:
        """Destroy it, and hand ``result`` to ``on_close`` and to whoever awaits it."""
        if not self._ended:
            self._answer.set_result(result)
            self.destroy()
            self.on_close(result)

    @property
    def children(self) -> EntityView:
        """What was put under the text."""
        return self._body.children

    def add_child(self, child: E, keep_world: bool = False) -> E:
        """Put ``child`` under the text, and return it."""
        self._body.add_child(child, keep_world)
        self._child_changed(child)
        return child

    def remove_child(self, child: Entity) -> None:
        """Let a child go without destroying it."""
        self._body.remove_child(child)

    def __await__(self) -> Generator[Any, None, Any]:
        if self._stage is None and not self._ended:
            raise UsageError("Add the dialog before awaiting it: await game.add(bee.Dialog(...)).")
        return self._answer.__await__()

    def _dismiss(self) -> None:
        if self.dismissible:
            self.close()

    def _own_words(self) -> str:
        return self._title or spoken_words(self._text, markup=self._markup)

    def _build(self) -> None:
        self._backdrop = Box(self)
        self._heading, self._message = Label(bold=True), Label()
        self._body, self._answers = Column(align="stretch", visible=False), Row(justify="end")
        self._answers.padding = (0, 8, 0, 0)
        self._reader = ScrollView(self._message, padding=(0, 0, 12, 0))
        parts = (self._heading, self._reader, self._body, self._answers)
        self._card = super().add_child(Column(*parts, framed=True, align="stretch", pin="center"))
        self._shown_buttons: tuple[str, ...] = ()

    def _moved_home(self) -> None:
        if self._ended:
            self._answer.set_result(None)
        self._restyle()

    def _child_changed(self, child: Entity) -> None:
        self._stale = True
        if self._ui is not None:
            self._ui._stale[self] = None

    def _settle_size(self) -> None:
        if self._stale:
            self._redress()

    def _measure(self) -> Size:
        return self.engine.size if self._ui is not None else (_CARD_WIDTH + 2 * _SCREEN_MARGIN, 0.0)

    def _room(self, axis: int) -> None:
        """It always covers the screen. A given size is the card's."""

    def _dress(self, area: Area) -> None:
        theme = self._theme
        self._backdrop.show(area, theme.backdrop, 0.0)
        self._heading.text, self._heading.visible = self._title, bool(self._title)
        if self._message.markup != self._markup:
            self._message.text, self._message.markup = "", self._markup
        self._message.text, self._reader.visible = self._text, bool(self._text)
        self._heading.font_size, self._message.font_size = 1.35 * self._em, self._em
        if self._buttons != self._shown_buttons:
            self._replace_buttons()
        self._body.visible, self._answers.visible = bool(self.children), bool(self._buttons)
        self._answers._settle_size()
        roomy = max(_CARD_WIDTH, self._answers._wanted[0] + 2 * theme.padding)
        self._card.width = self._given[0] or min(roomy, max(area[2] - 2 * _SCREEN_MARGIN, 0.0))
        self._card.height = self._given[1]
        self._card._settle_size()
        # A message too long for the screen scrolls, so that the buttons stay within reach.
        others = self._card._content[1] - self._reader.height
        room = (self._given[1] or area[3] - 2 * _SCREEN_MARGIN) - others
        self._reader.height = min(self._message.height, max(room, 2 * self._em))
        self._card._settle_size()
        self._stale = False

    def _replace_buttons(self) -> None:
        self._shown_buttons, old = self._buttons, self._answers.children
        had_focus = any(isinstance(button, Button) and button.focused for button in old)
        for button in old:
            button.destroy()
        for at, text in enumerate(self._buttons):
            button = Button(text, secondary=at > 0, on_click=partial(self.close, text))
            if had_focus and not at:
                button.focus()
            self._answers.add_child(button)

    def _describe_state(self) -> dict[str, Any]:
        return {
            "aria-modal": True,
            "aria-description": self._message.accessible_name if self._title else None,
        }
