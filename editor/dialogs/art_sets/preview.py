"""A scenario's map as an art set would draw it."""

from dataclasses import replace

from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from hexwright.editor.art.thumbnails import thumbnail
from hexwright.editor.shell.document import Document
from hexwright.schema.model.art_sets import ArtSet


class MapPreview(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setAccessibleName("The map, drawn with this art set")
        self.setMinimumSize(320, 220)
        self._scenario, self.rules = document.scenario, document.rules
        self._drawn: QPixmap | None = None

    def show_art(self, art: ArtSet) -> None:
        if art != self.rules.art:
            self.rules, self._drawn = replace(self.rules, art=art), None
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._drawn = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._drawn is None:
            self._drawn = thumbnail(self._scenario, self.size(), self.devicePixelRatioF(), self.rules)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._drawn)
