"""A formula, typed with completion or put together from a menu."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QStringListModel
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QMenu

from hexwright.editor.art.icons import tool_icon
from hexwright.editor.modes.rules.completions import Completions, Phrase, insertion_point, joined
from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.probing import Reading
from hexwright.editor.widgets.basic import label, literal, say, small_menu, tip
from hexwright.editor.widgets.fields import Field, Slot
from hexwright.editor.widgets.layouts import column, holding, row
from hexwright.engine.language.formulas.sets import SETS
from hexwright.engine.language.formulas.values import NUMBER, TRUTH
from hexwright.schema.base.codecs import as_text
from hexwright.schema.base.data import Data, KeyPath

_JOINTS = {TRUTH: "and", NUMBER: "+"}


class _Line(QLineEdit):
    """A formula that runs past the end of its box is repeated in a label."""

    def __init__(self) -> None:
        super().__init__()
        self.whole = label(role="quiet")
        self.whole.hide()
        self.textChanged.connect(self._repeat)

    def _repeat(self) -> None:
        is_cut = self.fontMetrics().horizontalAdvance(self.text()) > self.width() - 12
        say(self.whole, self.text() * (is_cut and self.isVisible()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._repeat()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._repeat()


class FormulaField(Field):
    """It takes effect as it is typed, right or wrong: the form then shows what the checks make of it."""

    def __init__(self, controller: RulesController, place: Callable[[], KeyPath], slot: Slot) -> None:
        super().__init__(slot)
        self._controller, self._place = controller, place
        self._reading: Reading | None = None
        self._line = _Line()
        self._line.setAccessibleName(self.schema["title"])
        self._line.textEdited.connect(self._typed)
        self._words = QStringListModel(self._line)
        self._completer = QCompleter(self._words, self._line)
        self._completer.setWidget(self._line)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated.connect(self._complete)
        hint = "Build it from a menu of all that this rule can speak of."
        button = small_menu(tool_icon("add"), "Insert", self._open_menu, hint)
        self.widget = holding(column(row(self._line, button, spacing=2), self._line.whole, spacing=1))
        self.widget.setFocusProxy(self._line)

    def _completions(self, before: str) -> Completions:
        if self._reading is None:
            self._reading = self._controller.reading_at(self._place())
        return Completions(self._reading, before)

    def show(self, value: Data, usual: Data = None) -> None:
        text = as_text(value) if isinstance(value, str | int | float) else ""
        self._line.setPlaceholderText(self.schema.get("x-blank", ""))
        if not self._line.hasFocus():
            self._reading = None
        # An emptied field is being typed afresh, so its default must not spring back.
        emptied = self._line.hasFocus() and self._line.isModified() and not self._line.text()
        if text != self._line.text() and not (emptied and value == self.schema.get("default")):
            self._line.setText(text)
            self._line.setCursorPosition(0)

    def _typed(self, text: str) -> None:
        self.commit(text, running=True)
        before = text[: self._line.cursorPosition()]
        _, words = self._completions(before).completions(before)
        self._words.setStringList(words)
        if popup := self._completer.popup():
            if words:
                self._completer.complete()
                popup.setCurrentIndex(self._completer.completionModel().index(0, 0))
            else:
                popup.hide()

    def _complete(self, word: str) -> None:
        before = self._line.text()[: self._line.cursorPosition()]
        start, _ = self._completions(before).completions(before)
        self._rewrite(
            before[: len(before) - len(start)] + word, self._line.text()[len(before) :], running=True
        )

    def _rewrite(self, before: str, after: str, *, running: bool = False) -> None:
        self._line.setText(before + after)
        self._line.setCursorPosition(len(before))
        self.commit(before + after, running=running)

    def _open_menu(self, menu: QMenu) -> None:
        self._reading, text = None, self._line.text()
        # A cursor that was never moved is at the start, where nobody means to add.
        cut = insertion_point(text, self._line.cursorPosition() or len(text))
        here = self._completions(text[:cut])
        self._offer(menu, cut, here)
        if not here.loops:
            self._offer_other_kinds(menu)
            self._offer_to_join(menu, text)
            for title, value in self.schema.get("x-offers", {}).items():
                menu.addAction(title, partial(self._insert, 0, "", value))
        if menu.isEmpty():
            menu.addAction("This rule has none to choose from").setEnabled(False)
        menu.addSeparator()
        if here.kind == TRUTH and text[:cut].strip()[-1:] not in ("", "("):
            self._offer(menu.addMenu("Or else"), cut, here, "or")
        if here.loops and not (outside := self._completions("")).takes_one_word:
            self._offer(menu.addMenu("After the brackets"), len(text), outside)
        if parameters := self._controller.stack.parameters_for({"x-formula": here.kind}):
            phrases = [Phrase(title, f"${name}") for name, title in parameters.items()]
            self._fill(menu.addMenu("A parameter"), phrases, partial(self._insert_parameter, cut, here))

    def _offer(self, menu: QMenu, cut: int, completions: Completions, joint: str = "") -> None:
        joint = joint or _JOINTS.get(completions.kind, "")
        self._fill(menu, completions.phrases(), partial(self._insert, cut, joint))

    def _offer_other_kinds(self, menu: QMenu) -> None:
        """Some keys take more than one kind of value, as `for_each` takes a condition or some hexes."""
        for title, kind in self.schema.get("x-also", {}).items():
            if self._reading and (phrases := Completions(self._reading._replace(kind=kind)).phrases()):
                self._fill(menu.addMenu(title), phrases, partial(self._insert, 0, ""))

    def _offer_to_join(self, menu: QMenu, text: str) -> None:
        """Some dice, units or hexes can be put together with others, or lose some."""
        if (reading := self._reading) and (kind := reading.compiler.kind_as_value(text)) in SETS:
            others = Completions(reading._replace(kind=kind))
            menu.addSeparator()
            for title, joint in (("Together with", "+"), ("Other than", "-")):
                self._offer(menu.addMenu(title), len(text), others, joint)

    def _fill(self, menu: QMenu, phrases: Sequence[Phrase], take: Callable[[str], None]) -> None:
        if not menu.isEmpty():
            return
        menu.setToolTipsVisible(True)
        for phrase in phrases:
            if phrase.more:
                submenu = menu.addMenu(literal(phrase.title))
                submenu.aboutToShow.connect(partial(self._fill, submenu, phrase.more, take))
                action = submenu.menuAction()
            else:
                action = menu.addAction(literal(phrase.title), partial(take, phrase.text))
            action.setToolTip(tip("\n".join(filter(None, (phrase.text, phrase.meaning)))))

    def _insert(self, cut: int, joint: str, phrase: str) -> None:
        """With no joint, the phrase is the whole formula. The cursor is left where more is wanted."""
        line = self._line
        before = joined(line.text()[:cut], phrase, joint) if joint else phrase
        start = len(before) - len(phrase)
        self._rewrite(before, line.text()[cut:] if joint else "")
        line.setFocus()
        if brackets := re.search(r"\((true)?\)", phrase):
            line.setCursorPosition(start + brackets.end() - 1)
        elif number := re.search(r"\b1$", phrase) or re.search(r"\b1\b", phrase):
            line.setSelection(start + number.start(), 1)

    def _insert_parameter(self, cut: int, here: Completions, phrase: str) -> None:
        """It takes the place of the number that is selected, or that a condition ends with."""
        line = self._line
        end = line.selectionEnd() if line.selectedText().isdecimal() else cut
        if number := re.search(r"\b[0-9]+$", line.text()[:end]):
            self._rewrite(line.text()[: number.start()] + phrase, line.text()[end:])
        else:
            self._insert(cut, _JOINTS.get(here.kind, ""), phrase)
