"""A line to type on while a game is being played."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit


class Entry(QLineEdit):
    """Anywhere else in Play, Enter presses the main button. Here it takes what is typed, if anything is."""

    def __init__(self, name: str, hint: str, take: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.returnPressed.connect(take)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                event.accept()
                return True
            if event.key() == Qt.Key.Key_Z and event.modifiers() and not self.text():
                # With nothing typed, Undo is the game's.
                return False
        return super().event(event)
