"""Fields for text, numbers and switches. Each shows one value, and reports only what the user does to it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QCompleter,
    QDoubleSpinBox,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QWidget,
)

from hexwright.editor.widgets.basic import ignore_wheel
from hexwright.editor.widgets.choices import Choices
from hexwright.editor.widgets.views import keeping_place
from hexwright.schema.base.data import Data, KeyPath, thaw
from hexwright.schema.base.problems import FileError, quoted
from hexwright.schema.storage.source import parse_yaml
from hexwright.schema.storage.writing import to_yaml

MIXED: Any = object()
"""Shown where the things being edited differ."""
MIXED_TEXT = "Mixed"
_NO_LIMIT = 1_000_000
_MOST_LINES = 30


@dataclass(frozen=True)
class Slot:
    """A field's place in its form."""

    schema: Mapping[str, Any]
    required: bool
    choices: Choices
    commit: Callable[[Data, KeyPath, bool], None]
    """Takes the value, its path within the field, and whether it is one of a run, as in typing."""
    show_error: Callable[[str], None]


class Field:
    widget: QWidget
    wide = False
    """Whether it goes under its title rather than beside it."""

    def __init__(self, slot: Slot) -> None:
        self.slot, self.schema = slot, slot.schema

    def show(self, value: Data, usual: Data = None) -> None:
        """Show a value, `MIXED`, or None for none. `usual` is what applies where there is none."""
        raise NotImplementedError

    def commit(self, value: Data, *, running: bool = False) -> None:
        self.slot.commit(value, (), running)


def _set_line(line: QLineEdit, text: str) -> None:
    """After an undo, typing goes on where it was. Any other line shows its beginning."""
    from_end = len(line.text()) - line.cursorPosition()
    line.setText(text)
    line.setCursorPosition(max(0, len(text) - from_end) if line.hasFocus() else 0)


class TextField(Field):
    """Free text takes effect as it is typed, so that none is ever waiting to be saved."""

    widget: QLineEdit

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.widget = QLineEdit()
        self.widget.textEdited.connect(lambda text: self.commit(text, running=True))
        if suggested := self.schema.get("x-suggested"):
            completer = QCompleter(suggested, self.widget)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.activated.connect(lambda text: self.commit(text, running=True))
            self.widget.setCompleter(completer)

    def show(self, value: Data, usual: Data = None) -> None:
        text = "" if value in (MIXED, None) else str(value)
        self.widget.setPlaceholderText(
            MIXED_TEXT if value is MIXED else str(usual or self.schema.get("x-blank", ""))
        )
        if text != self.widget.text():
            _set_line(self.widget, text)


class _Prose(QPlainTextEdit):
    """It grows with its text, since a scroll bar inside a scrolling panel is a nuisance."""

    def __init__(self, fewest_lines: int) -> None:
        super().__init__()
        self._fewest = fewest_lines
        self.setTabChangesFocus(True)
        self.document().contentsChanged.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        layout, block, lines = self.document().documentLayout(), self.document().begin(), 0
        while block.isValid() and lines < _MOST_LINES:
            # A block knows its lines only once it has been measured.
            layout.blockBoundingRect(block)
            lines += block.lineCount()
            block = block.next()
        self.setFixedHeight(
            max(self._fewest, min(lines, _MOST_LINES)) * (self.fontMetrics().height() + 1) + 14
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()


class LongTextField(Field):
    widget: QPlainTextEdit
    wide = True

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.widget = _Prose(self.schema.get("x-lines", 3))
        self.widget.textChanged.connect(lambda: self.commit(self._text(), running=True))

    def _text(self) -> str:
        # The plain-text call would turn the no-break spaces of French punctuation into ordinary ones.
        return re.sub("[\u2028\u2029]", "\n", self.widget.document().toRawText())

    def show(self, value: Data, usual: Data = None) -> None:
        text = "" if value in (MIXED, None) else str(value)
        hint = usual or self.schema.get("description", "")
        self.widget.setPlaceholderText(MIXED_TEXT if value is MIXED else str(hint)[:300])
        if text != self._text():
            with QSignalBlocker(self.widget), keeping_place(self.widget):
                self.widget.setPlainText(text)


class ParsedField(Field):
    """Text that must parse, and so takes effect only when it is finished and right."""

    widget: QLineEdit

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.widget = QLineEdit()
        self.widget.editingFinished.connect(self._finish)

    def text_of(self, value: Data) -> str:
        return str(value)

    def parse(self, text: str) -> Data:
        """The value, or a `ValueError` that says what is wanted."""
        if not text and self.slot.required:
            raise ValueError("cannot be empty.")
        pattern = self.schema.get("pattern", "")
        words = " ".join(re.split(r"[\s,;]+", text))
        for reading in (text, words.upper(), words.lower()):
            if not text or re.search(pattern, reading):
                return reading
        raise ValueError(f"must be {self.schema.get('x-expects', 'in another form')}, not {quoted(text)}.")

    def _finish(self) -> None:
        if self.widget.isModified():
            self.widget.setModified(False)
            try:
                value = self.parse(self.widget.text().strip())
            except ValueError as error:
                self.slot.show_error(str(error))
            else:
                self.commit(value)

    def show(self, value: Data, usual: Data = None) -> None:
        hint = self.schema.get("x-blank", "") if usual is None else self.text_of(usual)
        self.widget.setPlaceholderText(MIXED_TEXT if value is MIXED else hint)
        text = "" if value is MIXED or value is None else self.text_of(value)
        if text != self.widget.text() and not (self.widget.isModified() and self.widget.hasFocus()):
            _set_line(self.widget, text)


class SeriesField(ParsedField):
    """A list of numbers or words on one line: `3, 2, 1`."""

    def text_of(self, value: Data) -> str:
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)

    def parse(self, text: str) -> Data:
        item = self.schema["items"]
        if item["type"] == "string":
            return [word.strip() for word in text.split(",") if word.strip()]
        low, high = item.get("minimum", -_NO_LIMIT), item.get("maximum", _NO_LIMIT)
        whole = item["type"] == "integer"
        try:
            numbers = [int(word) if whole else float(word) for word in re.findall(r"[^\s,;\[\]]+", text)]
            if all(low <= number <= high for number in numbers):
                return numbers
        except ValueError:
            pass
        raise ValueError(f"must be {'whole ' * whole}numbers from {low} to {high}, with commas between.")


class YamlField(ParsedField):
    """Whatever the schema does not describe, as it is written in the file."""

    def text_of(self, value: Data) -> str:
        return to_yaml(thaw(value), inline=True)

    def parse(self, text: str) -> Data:
        try:
            return parse_yaml(text).data if text else None
        except FileError as error:
            raise ValueError(f"cannot be read. {error.cause}") from None


class _Spin(QDoubleSpinBox):
    start: float = 0
    """The number that stepping from a blank starts at."""

    def textFromValue(self, value: float) -> str:
        return f"{value:.10g}".replace(".", self.locale().decimalPoint())

    def is_blank(self) -> bool:
        return bool(self.specialValueText()) and self.value() == self.minimum()

    def stepBy(self, steps: int) -> None:
        if self.is_blank():
            self.setValue(max(self.minimum() + 1, self.start + steps))
        else:
            super().stepBy(steps)

    def stepEnabled(self) -> QDoubleSpinBox.StepEnabledFlag:
        both = self.StepEnabledFlag.StepUpEnabled | self.StepEnabledFlag.StepDownEnabled
        return both if self.is_blank() else super().stepEnabled()

    def _take_emptiness(self) -> None:
        if self.specialValueText() and not self.text().strip():
            self.setValue(self.minimum())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._take_emptiness()
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._take_emptiness()
        elif self.is_blank() and event.text().isdecimal() and self.text() == self.specialValueText():
            # A digit takes the place of the word, wherever the cursor is in it.
            self.selectAll()
        super().keyPressEvent(event)


class NumberField(Field):
    widget: _Spin

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self._whole = self.schema["type"] == "integer"
        self._optional = not slot.required and "default" not in self.schema
        self._low = self.schema.get("minimum", -_NO_LIMIT)
        self.widget = _Spin()
        self.widget.setDecimals(0 if self._whole else 6)
        self.widget.setSingleStep(self.schema.get("multipleOf", 1 if self._whole else 0.1))
        self.widget.setRange(self._low, self.schema.get("maximum", _NO_LIMIT))
        self.widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.widget.setMinimumWidth(56)
        ignore_wheel(self.widget)
        self.widget.valueChanged.connect(self._take)

    def _take(self, number: float) -> None:
        if number >= self._low:
            self.commit(int(number) if self._whole else number, running=True)
        elif self._optional:
            self.commit(None, running=True)

    def show(self, value: Data, usual: Data = None) -> None:
        known = isinstance(value, int | float)
        blank = (
            MIXED_TEXT if value is MIXED else self.schema.get("x-blank", "Usual" if self._optional else " ")
        )
        if value is not MIXED and isinstance(usual, int | float):
            blank = f"Usual ({usual:g})"
        blank = blank if self._optional or not known else ""
        spin = self.widget
        spin.start = usual if isinstance(usual, int | float) else self._low - 1
        # Setting any of these, even to what it is, would disturb a number that is being typed.
        with QSignalBlocker(spin):
            if blank != spin.specialValueText():
                spin.setMinimum(self._low - bool(blank))
                spin.setSpecialValueText(blank)
            if (number := value if known else spin.minimum()) != spin.value():
                spin.setValue(number)


class SwitchField(Field):
    widget: QCheckBox

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.widget = QCheckBox()
        self.widget.clicked.connect(self._take)

    def _take(self) -> None:
        self.widget.setTristate(False)
        self.commit(self.widget.isChecked())

    def show(self, value: Data, usual: Data = None) -> None:
        state = Qt.CheckState.Checked if (usual if value is None else value) else Qt.CheckState.Unchecked
        self.widget.setTristate(value is MIXED)
        self.widget.setCheckState(Qt.CheckState.PartiallyChecked if value is MIXED else state)
