"""The panel that says whose move it is and what they are asked, with a button for each answer."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QPushButton, QSpinBox, QWidget

from hexwright.editor.art.dice import picture_of
from hexwright.editor.art.icons import die_icon
from hexwright.editor.widgets.basic import discard, icon_button, label, push_button, say
from hexwright.editor.widgets.layouts import column, row, scrolling
from hexwright.engine.core.actions import Action
from hexwright.engine.play.controls import Answer, Question
from hexwright.engine.play.dice_tray import Die
from hexwright.schema.model.rules import Rules

_GAP, _DIE = 4, 32
_DIE_SHEET = """
QToolButton { border: 2px solid transparent; border-radius: 8px; padding: 1px; }
QToolButton:hover { border-color: #d9a521; }
QToolButton:checked { border-color: #8a6408; background: #f2c13d; }
"""


def _looks(question: Question) -> object:
    return [(answer.text, answer.primary) for answer in question.answers], question.dice, question.numbers


class Asking(QWidget):
    pointed = Signal(object)
    """The action of the button under the pointer, or None."""
    die_clicked = Signal(object)
    number_given = Signal(object)
    """The action that has the number."""

    def __init__(self) -> None:
        super().__init__()
        self.question = Question("")
        self._heading, self._text, self._advice = label(role="heading"), label(), label(role="quiet")
        self._text.setStyleSheet(f"font-size: {self.font().pointSizeF() * 1.15:.1f}pt")
        self._buttons: list[QPushButton] = []
        self._pickers: list[QWidget] = []
        """Dice, or a box for a number. They come before the buttons."""
        self._grid = column(spacing=_GAP)
        self._rows: list[QBoxLayout] = []
        words = scrolling(column(self._heading, self._text, self._advice, None, spacing=3))
        words.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        words.setMinimumHeight(40)
        self.setLayout(column(words, self._grid, spacing=4))
        self.setMinimumWidth(290)

    def ask(self, question: Question, rules: Rules) -> None:
        before, self.question = self.question, question
        say(self._heading, question.heading)
        say(self._text, question.text)
        say(self._advice, question.advice)
        # A button that stays must not be swapped under a click, as a bot's steps go by.
        if _looks(before) != _looks(question):
            # Hiding the button under the pointer sends it a last event, when it has no answer any more.
            old, self._buttons = self._buttons, []
            for widget in (*old, *self._pickers):
                discard(widget)
            self._pickers = [
                *(self._die(die, rules) for die in question.dice),
                *self._number(question.numbers),
            ]
            self._buttons = [self._button(index, answer) for index, answer in enumerate(question.answers)]
            self._arrange()
            for widget in (*self._pickers, *self._buttons):
                widget.show()

    def _die(self, die: Die, rules: Rules) -> QWidget:
        name = picture_of(rules, die.face).name
        button = icon_button(die_icon(die.face, rules), name, lambda: self.die_clicked.emit(die), _DIE)
        button.setCheckable(True)
        button.setChecked(die.is_picked)
        button.setEnabled(die.action is not None)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setCursor(Qt.CursorShape.PointingHandCursor)
        button.setStyleSheet(_DIE_SHEET)
        return button

    def _number(self, actions: tuple[Action, ...]) -> list[QWidget]:
        if not actions:
            return []
        box = QSpinBox(minimum=actions[0].amount, maximum=actions[-1].amount)
        box.setAccessibleName("Number")
        box.setMinimumWidth(80)

        def give() -> None:
            self.number_given.emit(actions[0]._replace(amount=box.value()))

        box.lineEdit().returnPressed.connect(give)
        box.installEventFilter(self)
        return [box, push_button("Pick", give, role="primary", focus="tab")]

    def _button(self, index: int, answer: Answer) -> QPushButton:
        key = "Enter" if answer.primary else str(index + 1) if self.question.numbered and index < 9 else ""
        hint = f"{answer.text}\nKey: {key}" if key else answer.text
        role = "primary" if answer.primary else "large"
        button = push_button(
            answer.text, lambda: self.question.answers[index].run(), hint, role=role, focus="tab"
        )
        button.setStyleSheet("QPushButton { padding: 5px 10px; }")
        button.setMinimumWidth(40)
        button.installEventFilter(self)
        return button

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(watched, QSpinBox):
            # Anywhere else in Play, Enter presses the main button.
            event.accept()
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave) and watched in self._buttons:
            answer = self.question.answers[self._buttons.index(watched)]
            self.pointed.emit(answer.action if event.type() == QEvent.Type.Enter else None)
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Rows of buttons, each as full as there is room for: more rows would take height from the map."""
        widgets = [*self._pickers, *self._buttons]
        widths = [max(each.sizeHint().width(), each.minimumWidth()) + _GAP for each in widgets]
        for line in self._rows:
            while line.count():
                line.takeAt(0)
        number = used = 0
        for button, width in zip(widgets, widths, strict=True):
            if used and used + width > self.width():
                number, used = number + 1, 0
            if number == len(self._rows):
                self._rows.append(row(spacing=_GAP))
                self._grid.addLayout(self._rows[-1])
            self._rows[number].addWidget(button, 0, Qt.AlignmentFlag.AlignLeft)
            used += width
        for line in self._rows[: number + 1] if widgets else ():
            line.addStretch(1)
