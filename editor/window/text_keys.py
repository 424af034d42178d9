"""Tells typing from shortcuts, on every keyboard layout."""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

_CTRL, _ALT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier
_COMMAND = _CTRL | _ALT | Qt.KeyboardModifier.MetaModifier

_OTHER_ALPHABETS = range(0x370, Qt.Key.Key_Escape)
"""Qt's keys from Greek on, short of those that type nothing."""
_PC_KEYS = {
    code: letter
    for first, row in ((16, "QWERTYUIOP[]"), (30, "ASDFGHJKL;'"), (44, "ZXCVBNM,./"))
    for code, letter in enumerate(row, first)
}
_MAC_KEYS = dict(enumerate("ASDFHGZXCV§BQWERYT123465=97-80]OU[IP\rLJ'K;\\,/NM."))


class TextKeys(QObject):
    """A window's event filter."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride and _is_typing(event):
            event.accept()
            return True
        # A press comes this far only if no shortcut or widget wanted it.
        if event.type() == QEvent.Type.KeyPress and (letter := _latin_letter(event)):
            again = QKeyEvent(event.type(), ord(letter), event.modifiers(), "", event.isAutoRepeat())
            return QApplication.sendEvent(QApplication.focusWidget() or watched, again)
        return False


def _is_typing(event: QKeyEvent) -> bool:
    """Qt's boxes claim plain letters, but not those made with AltGr: é would be the shortcut E."""
    held = event.modifiers() & _COMMAND
    # AltGr arrives as Ctrl+Alt on Windows, and a Mac types with Option.
    alt_gr = _ALT if sys.platform == "darwin" else _CTRL | _ALT
    box = QApplication.focusWidget()
    return bool(
        (not held or held == alt_gr)
        and event.text()
        and event.text().isprintable()
        and box
        and box.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    )


def _latin_letter(event: QKeyEvent) -> str | None:
    """For a letter of another alphabet, what an American keyboard has on the same key."""
    if event.key() not in _OTHER_ALPHABETS:
        return None
    return {
        "darwin": _MAC_KEYS.get(event.nativeVirtualKey()),
        "win32": _PC_KEYS.get(event.nativeScanCode()),
    }.get(sys.platform, _PC_KEYS.get(event.nativeScanCode() - 8))
