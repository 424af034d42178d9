"""The log on screen. Its lines go in as text, never as markup."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QImage,
    QMouseEvent,
    QPainter,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PySide6.QtWidgets import QTextEdit

from hexwright.editor.art import dice, ink
from hexwright.editor.widgets.basic import tip
from hexwright.engine.play.story import Line
from hexwright.schema.model.rules import Rules

_DIE = 22


class Logbook(QTextEdit):
    step_chosen = Signal(int)
    why_asked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Line] = []
        self._colours: tuple[str, ...] = ()
        self._dice: dict[tuple[dice.Picture, bool], str] = {}
        self.rules: Rules | None = None
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAccessibleName("Log")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setToolTip(
            "Double-click a line to see the game at that step.\nRight-click it to ask why rules did or did not fire."
        )
        self._following = True
        bar = self.verticalScrollBar()
        bar.valueChanged.connect(self._scrolled)
        bar.rangeChanged.connect(self._grown)

    def _scrolled(self, value: int) -> None:
        self._following = value == self.verticalScrollBar().maximum()

    def _grown(self, low: int, high: int) -> None:
        if self._following:
            self.verticalScrollBar().setValue(high)

    def show_lines(self, lines: list[Line], colours: tuple[str, ...]) -> None:
        """Rewrite only from the first line that differs. `colours` are the sides'."""
        old = self._lines if colours == self._colours else []
        pairs = enumerate(zip(old, lines, strict=False))
        kept = next((n for n, (was, now) in pairs if was != now), min(len(old), len(lines)))
        self._lines, self._colours = lines, colours
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        if kept:
            cursor.setPosition(self.document().findBlockByNumber(kept - 1).position())
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        for number in range(kept, len(lines)):
            if number:
                cursor.insertBlock()
            self._write(cursor, lines[number])
        cursor.endEditBlock()

    def _write(self, cursor: QTextCursor, line: Line) -> None:
        block, letters = QTextBlockFormat(), QTextCharFormat()
        block.setTopMargin(2)
        if line.tone in ("turn", "strong", "medal"):
            letters.setFontWeight(QFont.Weight.Bold)
        if line.tone == "quiet":
            letters.setForeground(self.palette().placeholderText())
        if line.tone in ("turn", "medal"):
            colour = self._colours[line.side] if line.tone == "turn" else "#f2d27a"
            block.setBackground(QColor(colour))
            block.setTopMargin(9 if line.tone == "turn" else 3)
            letters.setForeground(QColor(ink.legible_on(colour)))
        cursor.setBlockFormat(block)
        # One line is one block, whatever a name holds.
        cursor.insertText(" " * (line.tone in ("turn", "medal")) + ink.printable(line.text), letters)
        if line.dice:
            cursor.insertText("\N{LINE SEPARATOR}")
        for die in line.dice:
            picture = QTextImageFormat()
            picture.setName(self._picture_of((dice.picture_of(self.rules, die[0]), die[1])))
            picture.setWidth(_DIE + 2)
            picture.setHeight(_DIE + 2)
            picture.setToolTip(tip(die[0]))
            cursor.insertImage(picture)

    def _picture_of(self, die: tuple[dice.Picture, bool]) -> str:
        if die not in self._dice:
            name = self._dice[die] = f"die:{len(self._dice)}"
            ratio = self.devicePixelRatioF()
            side = round((_DIE + 2) * ratio)
            image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
            image.fill(Qt.GlobalColor.transparent)
            with QPainter(image) as painter:
                ink.sharpen(painter)
                with ink.moved(painter, QPointF(side / 2, side / 2), scale=_DIE * ratio / (dice.SIZE + 2)):
                    dice.paint_die(painter, *die)
            self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        return self._dice[die]

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._lines:
            self.step_chosen.emit(self._step_at(event.position().toPoint()))

    def _step_at(self, point: QPoint) -> int:
        return self._lines[self.cursorForPosition(point).blockNumber()].step

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self._lines:
            step, first = self._step_at(event.pos()), menu.actions()[0]
            menu.insertAction(
                first, menu.addAction("Why? The Rules in This Step", lambda: self.why_asked.emit(step))
            )
            menu.insertSeparator(first)
        menu.popup(event.globalPos())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._lines:
            lines, self._lines = self._lines, []
            self.show_lines(lines, self._colours)
