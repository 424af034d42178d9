"""A formula, typed with completion or put together from a menu."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QMenu, QToolButton

from hexwright.editor.art.icons import tool_icon
from hexwright.editor.modes.rules.completions import Completions, Phrase, joined
from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.widgets.basic import literal, tip
from hexwright.editor.widgets.fields import Field, Slot
from hexwright.editor.widgets.layouts import holding, row
from hexwright.schema.base.codecs import as_text
from hexwright.schema.base.data import Data, KeyPath


class FormulaField(Field):
    """It takes effect as it is typed, right or wrong: the form then shows what the checks make of it."""

    def __init__(self, controller: RulesController, place: Callable[[], KeyPath], slot: Slot) -> None:
        super().__init__(slot)
        self._controller, self._place = controller, place
        self._completions: Completions | None = None
        self._line = QLineEdit()
        self._line.setAccessibleName(self.schema["title"])
        self._line.textEdited.connect(self._typed)
        self._words = QStringListModel(self._line)
        self._completer = QCompleter(self._words, self._line)
        self._completer.setWidget(self._line)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated.connect(self._complete)
        button = QToolButton()
        button.setIcon(tool_icon("add"))
        button.setAccessibleName("Insert")
        button.setToolTip(tip("Build it from a menu of all that this rule can speak of."))
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setStyleSheet("QToolButton::menu-indicator { image: none; }")
        self._menu = QMenu(button)
        self._menu.aboutToShow.connect(self._open_menu)
        button.setMenu(self._menu)
        self.widget = holding(row(self._line, button, spacing=2))
        self.widget.setFocusProxy(self._line)

    def _completions_here(self) -> Completions:
        self._completions = self._completions or Completions(self._controller.stack.scenario, self._place())
        return self._completions

    def show(self, value: Data, usual: Data = None) -> None:
        text = as_text(value) if isinstance(value, str | int | float) else ""
        self._line.setPlaceholderText(self.schema.get("x-blank", ""))
        if not self._line.hasFocus():
            self._completions = None
        # An emptied field is being typed afresh, so its default must not spring back.
        emptied = self._line.hasFocus() and self._line.isModified() and not self._line.text()
        if text != self._line.text() and not (emptied and value == self.schema.get("default")):
            self._line.setText(text)
            self._line.setCursorPosition(0)

    def _typed(self, text: str) -> None:
        self.commit(text, running=True)
        _, words = self._completions_here().completions(text[: self._line.cursorPosition()])
        self._words.setStringList(words)
        if popup := self._completer.popup():
            if words:
                self._completer.complete()
                popup.setCurrentIndex(self._completer.completionModel().index(0, 0))
            else:
                popup.hide()

    def _complete(self, word: str) -> None:
        before = self._line.text()[: self._line.cursorPosition()]
        start, _ = self._completions_here().completions(before)
        self._rewrite(
            before[: len(before) - len(start)] + word, self._line.text()[len(before) :], running=True
        )

    def _rewrite(self, before: str, after: str, *, running: bool = False) -> None:
        self._line.setText(before + after)
        self._line.setCursorPosition(len(before))
        self.commit(before + after, running=running)

    def _open_menu(self) -> None:
        self._completions = None
        for submenu in self._menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            submenu.deleteLater()
        self._menu.clear()
        self._fill(self._menu, self._completions_here().phrases())
        if self._menu.isEmpty():
            self._menu.addAction("This rule has none to choose from").setEnabled(False)

    def _fill(self, menu: QMenu, phrases: Sequence[Phrase]) -> None:
        if not menu.isEmpty():
            return
        menu.setToolTipsVisible(True)
        for phrase in phrases:
            if phrase.more:
                submenu = menu.addMenu(literal(phrase.title))
                submenu.aboutToShow.connect(partial(self._fill, submenu, phrase.more))
                action = submenu.menuAction()
            else:
                action = menu.addAction(literal(phrase.title), partial(self._insert, phrase.text))
            action.setToolTip(tip("\n".join(filter(None, (phrase.text, phrase.meaning)))))

    def _insert(self, phrase: str) -> None:
        completions, line = self._completions_here(), self._line
        # A cursor that was never moved is at the start, where nobody means to add.
        cut = len(line.text()) if line.hasSelectedText() else line.cursorPosition() or len(line.text())
        before = phrase if completions.takes_one_word else joined(line.text()[:cut], phrase, completions.kind)
        self._rewrite(before, "" if completions.takes_one_word else line.text()[cut:])
        line.setFocus()
        if number := re.search(r"\b1\b", phrase):
            line.setSelection(len(before) - len(phrase) + number.start(), 1)
