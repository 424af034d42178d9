"""Keeps what is typed into a text box from being taken for a one-letter shortcut."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

_COMMAND = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)


class TextKeys(QObject):
    """A window's event filter. Qt's boxes claim plain letters, but not those made with AltGr: é would be E."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and not event.modifiers() & _COMMAND
            and event.text()
            and event.text().isprintable()
            and (box := QApplication.focusWidget())
            and box.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        ):
            event.accept()
            return True
        return False
