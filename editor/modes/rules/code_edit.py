"""A text box for YAML: numbered lines, coloured keys, kept indents and marked faults."""

import re
from collections.abc import Mapping

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

_INDENT = "  "
_LONGEST_COLOURED = 400


class _Colours(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        palette, key = QGuiApplication.palette(), QTextCharFormat()
        key.setForeground(palette.link())
        key.setFontWeight(QFont.Weight.Bold)
        for match in re.finditer(r"(?:^[\s-]*|[{,]\s*)(\w[\w-]*):(?=\s|$)", text[:_LONGEST_COLOURED]):
            self.setFormat(match.start(1), len(match[1]), key)
        if comment := re.search(r"(^|\s)#(\s|$)", text):
            self.setFormat(comment.start(), len(text), palette.color(QPalette.ColorRole.PlaceholderText))


class _Margin(QWidget):
    def __init__(self, edit: "CodeEdit") -> None:
        super().__init__(edit)
        self._edit = edit

    def paintEvent(self, event: QPaintEvent) -> None:
        edit, palette = self._edit, self.palette()
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), palette.window())
            block = edit.firstVisibleBlock()
            while block.isValid():
                top = round(edit.blockBoundingGeometry(block).translated(edit.contentOffset()).top())
                if top > self.height():
                    break
                line = block.blockNumber() + 1
                box = QRect(0, top, self.width(), edit.fontMetrics().height())
                if line in edit.marked:
                    painter.fillRect(box, QColor(edit.marked[line]))
                painter.setPen(QColor("white") if line in edit.marked else palette.placeholderText().color())
                painter.drawText(box.adjusted(0, 0, -5, 0), Qt.AlignmentFlag.AlignRight, str(line))
                block = block.next()


class CodeEdit(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.marked: Mapping[int, str] = {}
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF() + 0.5)
        self.setFont(font)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self._colours, self._margin = _Colours(self.document()), _Margin(self)
        self._margin.setFont(font)
        self.setViewportMargins(self.fontMetrics().horizontalAdvance("0000") + 6, 0, 0, 0)
        self.updateRequest.connect(lambda *_: self._margin.update())

    def mark(self, lines: Mapping[int, str]) -> None:
        """Underline some lines, counted from 1, each in its colour."""
        self.marked = {min(line, self.blockCount()): colour for line, colour in lines.items()}
        selections = []
        for line, colour in self.marked.items():
            block = self.document().findBlockByNumber(line - 1)
            cursor, look = QTextCursor(block), QTextCharFormat()
            cursor.setPosition(block.position() + len(block.text()) - len(block.text().lstrip()))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            look.setUnderlineColor(QColor(colour))
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = cursor, look
            selections.append(selection)
        self.setExtraSelections(selections)
        self._margin.update()

    def go_to(self, line: int) -> None:
        cursor = QTextCursor(self.document().findBlockByNumber(min(line, self.blockCount()) - 1))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        self.setTextCursor(cursor)
        self.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        inside = self.contentsRect()
        self._margin.setGeometry(inside.left(), inside.top(), self.viewportMargins().left(), inside.height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # Once its own typing is undone, Undo is the window's.
            keys, text = QKeySequence.StandardKey, self.document()
            for key, available in ((keys.Undo, text.isUndoAvailable()), (keys.Redo, text.isRedoAvailable())):
                if event.matches(key) and not available:
                    return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        if event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self._indent(cursor, outwards=event.key() == Qt.Key.Key_Backtab)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            before = cursor.block().text()[: cursor.positionInBlock()]
            depth = len(before) - len(before.lstrip(" ")) + len(_INDENT) * before.rstrip().endswith(":")
            self.insertPlainText("\n" + " " * depth)
            self.ensureCursorVisible()
        else:
            super().keyPressEvent(event)

    def _indent(self, cursor: QTextCursor, *, outwards: bool) -> None:
        """YAML has no tabs."""
        first, last = (self.document().findBlock(p) for p in (cursor.selectionStart(), cursor.selectionEnd()))
        cursor.beginEditBlock()
        for number in range(first.blockNumber(), last.blockNumber() + 1):
            start = QTextCursor(self.document().findBlockByNumber(number))
            if not outwards:
                start.insertText(_INDENT)
            for _ in _INDENT * outwards:
                if start.block().text().startswith(" "):
                    start.deleteChar()
        cursor.endEditBlock()
