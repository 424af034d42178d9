"""The panel that says whose move it is and what they are asked, with a button for each answer."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QPushButton, QWidget

from hexwright.editor.widgets.basic import discard, label, push_button, say
from hexwright.editor.widgets.layouts import column, row, scrolling
from hexwright.engine.play.controls import Answer, Question

_GAP = 4


class Asking(QWidget):
    pointed = Signal(object)
    """The action of the button under the pointer, or None."""

    def __init__(self) -> None:
        super().__init__()
        self.question = Question("")
        self._heading, self._text, self._advice = label(role="heading"), label(), label(role="quiet")
        self._text.setStyleSheet(f"font-size: {self.font().pointSizeF() * 1.15:.1f}pt")
        self._buttons: list[QPushButton] = []
        self._grid = column(spacing=_GAP)
        self._rows: list[QBoxLayout] = []
        words = scrolling(column(self._heading, self._text, self._advice, None, spacing=3))
        words.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        words.setMinimumHeight(40)
        self.setLayout(column(words, self._grid, spacing=4))
        self.setMinimumWidth(290)

    def ask(self, question: Question) -> None:
        before, self.question = self.question, question
        say(self._heading, question.heading)
        say(self._text, question.text)
        say(self._advice, question.advice)
        # A button that stays must not be swapped under a click, as a bot's steps go by.
        if [(a.text, a.primary) for a in before.answers] != [(a.text, a.primary) for a in question.answers]:
            # Hiding the button under the pointer sends it a last event, when it has no answer any more.
            old, self._buttons = self._buttons, []
            for button in old:
                discard(button)
            self._buttons = [self._button(index, answer) for index, answer in enumerate(question.answers)]
            self._arrange()
            for button in self._buttons:
                button.show()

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
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave) and watched in self._buttons:
            answer = self.question.answers[self._buttons.index(watched)]
            self.pointed.emit(answer.action if event.type() == QEvent.Type.Enter else None)
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Rows of buttons, each as full as there is room for: more rows would take height from the map."""
        widths = [button.sizeHint().width() + _GAP for button in self._buttons]
        for line in self._rows:
            while line.count():
                line.takeAt(0)
        number = used = 0
        for button, width in zip(self._buttons, widths, strict=True):
            if used and used + width > self.width():
                number, used = number + 1, 0
            if number == len(self._rows):
                self._rows.append(row(spacing=_GAP))
                self._grid.addLayout(self._rows[-1])
            self._rows[number].addWidget(button, 0, Qt.AlignmentFlag.AlignLeft)
            used += width
        for line in self._rows[: number + 1] if self._buttons else ():
            line.addStretch(1)
