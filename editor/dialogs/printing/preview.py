"""Pages as they will print, one under another."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea

from hexwright.editor.canvas.scrolling import is_trackpad, notches_of, pan_of, pinch_of
from hexwright.editor.export.publish.pages import MM, Page

_GAP, _MUCH = 8 * MM, 100 * MM
_ZOOMS = (0.35, 0.5, 0.7, 1, 1.4, 2, 2.8, 4)
"""Against the size at which a whole page fits."""
_PINCH = 0.35
"""How far fingers spread for one of those steps."""
_DESK, _SHADOW = "#77787a", "#50000000"


class Preview(QAbstractScrollArea):
    """Only the pages in view are drawn, so a long printout shows as soon as a short one."""

    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.pages: list[Page] = []
        self.zoom = 1.0
        self._part_step = 0.0
        self._tops = [_GAP]
        self._message = ""
        self._picture = lru_cache(maxsize=6)(self._draw)
        self.setAccessibleName("Print preview")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().valueChanged.connect(self.moved)

    def show_pages(self, pages: list[Page], message: str = "") -> None:
        """With no pages, the message says why."""
        self.pages, self._message = pages, message
        self._tops = list(accumulate((page.paper.size.height() + _GAP for page in pages), initial=_GAP))
        self._picture.cache_clear()
        self._measure()

    @property
    def _widest(self) -> float:
        return 2 * _GAP + max((page.paper.size.width() for page in self.pages), default=0)

    @property
    def _scale(self) -> float:
        room = self.maximumViewportSize()
        tallest = 2 * _GAP + max((page.paper.size.height() for page in self.pages), default=0)
        return self.zoom * max(0.01, min((room.width() - 1) / self._widest, room.height() / tallest))

    @property
    def page_number(self) -> int:
        """That of the first page with much of it in view, from 0."""
        top = self.verticalScrollBar().value() / self._scale
        return max(0, min(bisect_right(self._tops, top + _MUCH), len(self.pages)) - 1)

    def go_to(self, number: int) -> None:
        if 0 <= number < len(self.pages):
            self.verticalScrollBar().setValue(round((self._tops[number] - _GAP) * self._scale))

    def step_zoom(self, by: int) -> None:
        self.set_zoom(_ZOOMS[max(0, min(_ZOOMS.index(self.zoom) + by, len(_ZOOMS) - 1))])

    def set_zoom(self, zoom: float) -> None:
        down, across = self.verticalScrollBar(), self.horizontalScrollBar()
        top = down.value() * zoom / self.zoom
        self.zoom = zoom
        self._measure()
        down.setValue(round(top))
        across.setValue(across.maximum() // 2)

    def _measure(self) -> None:
        room, scale = self.viewport().size(), self._scale
        # Even the last page can be brought to the top.
        depth = max(self._tops[-1], self._tops[-2] - _GAP + room.height() / scale) if self.pages else 0
        for bar, whole, shown in (
            (self.verticalScrollBar(), depth, room.height()),
            (self.horizontalScrollBar(), self._widest, room.width()),
        ):
            bar.setRange(0, max(0, int(whole * scale) - shown))
            bar.setPageStep(shown)
            bar.setSingleStep(40)
        self.viewport().update()
        self.moved.emit()

    def _draw(self, number: int, scale: float, ratio: float) -> QPixmap:
        page = self.pages[number]
        pixmap = QPixmap((page.paper.size * scale * ratio).toSize())
        pixmap.fill(Qt.GlobalColor.white)
        with QPainter(pixmap) as painter:
            painter.scale(scale * ratio, scale * ratio)
            page.paint(painter)
        pixmap.setDevicePixelRatio(ratio)
        return pixmap

    def paintEvent(self, event: QPaintEvent) -> None:
        port, scale, down = self.viewport(), self._scale, self.verticalScrollBar().value()
        middle = max(port.width(), self._widest * scale) / 2 - self.horizontalScrollBar().value()
        with QPainter(port) as painter:
            painter.fillRect(port.rect(), QColor(_DESK))
            painter.setPen(Qt.GlobalColor.white)
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(port.rect().adjusted(40, 0, -40, 0), flags, self._message)
            for number, page in enumerate(self.pages):
                size = page.paper.size * scale
                x, y = round(middle - size.width() / 2), round(self._tops[number] * scale - down)
                if y < port.height() and y + size.height() > 0:
                    painter.fillRect(QRectF(x + 2, y + 3, size.width(), size.height()), QColor(_SHADOW))
                    painter.drawPixmap(x, y, self._picture(number, scale, port.devicePixelRatioF()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._zoom_gradually(notches_of(event))
        elif is_trackpad(event) and (pixels := pan_of(event)):
            for bar, by in ((self.horizontalScrollBar(), pixels.x()), (self.verticalScrollBar(), pixels.y())):
                bar.setValue(bar.value() - by)
        else:
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and (factor := pinch_of(event)):
            self._zoom_gradually((factor - 1) / _PINCH)
            return True
        return super().viewportEvent(event)

    def _zoom_gradually(self, steps: float) -> None:
        """A gesture comes as dozens of small events, which add up to whole steps."""
        self._part_step = self._part_step + steps
        if whole := int(round(self._part_step, 6)):
            self._part_step -= whole
            self.step_zoom(whole)

    def sizeHint(self) -> QSize:
        return QSize(640, 720)
