"""A grid of scenarios, each a card with its map."""

from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import QItemSelectionModel, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPalette, QPen, QResizeEvent
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from hexwright.editor.dialogs.library.catalogue import Item
from hexwright.editor.dialogs.library.model import Index, ScenarioModel
from hexwright.editor.dialogs.library.pictures import PICTURE_SIZE
from hexwright.editor.widgets.basic import emphasised

_NARROWEST = 200
_GAP = 5
_PADDING = 9
_LINES = 3
_ROLE = QPalette.ColorRole
_SELECT = QItemSelectionModel.SelectionFlag


class _Card(QStyledItemDelegate):
    def __init__(self, grid: "Cards", scenarios: ScenarioModel) -> None:
        super().__init__(grid)
        self._grid, self._scenarios = grid, scenarios

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._grid.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        item, grid = self._scenarios.shown[index.row()], self._grid
        summary, colours = item.summary, grid.palette()
        card = option.rect.adjusted(_GAP, _GAP, -_GAP, -_GAP)
        inside = card.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        picked = bool(option.state & QStyle.StateFlag.State_Selected)
        lit = picked or option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus)
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setPen(QPen(colours.color(_ROLE.Highlight if lit else _ROLE.Mid), 3 if picked else 1))
        painter.setBrush(colours.color(_ROLE.ToolTipBase))
        painter.drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        frame = QRect(inside.topLeft(), QSize(inside.width(), _picture_height(inside.width())))
        if picture := self._scenarios.picture(item, grid.devicePixelRatioF()):
            painter.drawPixmap(frame, picture)
        else:
            painter.fillRect(frame, colours.color(_ROLE.Window))
            painter.setPen(colours.color(_ROLE.PlaceholderText))
            painter.drawText(frame, Qt.AlignmentFlag.AlignCenter, "It cannot be read" * bool(summary.fault))
        facts = " · ".join(filter(None, (summary.ruleset, grid.origins.get(item.collection, summary.board))))
        baseline = frame.bottom() + _GAP
        for line, text in enumerate((summary.title, summary.subtitle or summary.sides, facts)):
            font = emphasised(grid.font(), line == 0)
            metrics = QFontMetrics(font)
            baseline += metrics.lineSpacing()
            painter.setFont(font)
            painter.setPen(colours.color(_ROLE.PlaceholderText if line else _ROLE.Text))
            shortened = metrics.elidedText(text, Qt.TextElideMode.ElideRight, inside.width())
            painter.drawText(QPointF(inside.left(), baseline), shortened)
        painter.restore()


def _picture_height(width: int) -> int:
    return width * PICTURE_SIZE.height() // PICTURE_SIZE.width()


class Cards(QListView):
    def __init__(self, scenarios: ScenarioModel) -> None:
        super().__init__(viewMode=QListView.ViewMode.IconMode)
        self._scenarios = scenarios
        self.when_empty = ""
        self.origins: dict[str, str] = {}
        """What a card says of where it is from, by its collection."""
        self.setAccessibleName("Scenarios")
        self.setModel(scenarios)
        self.setItemDelegate(_Card(self, scenarios))
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumWidth(_NARROWEST + 20)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        # The bar keeps its room, or the cards would change size as it came and went.
        bar = self.verticalScrollBar()
        bar.setSingleStep(30)
        bar.setProperty("role", "steady")
        bar.setEnabled(False)
        bar.rangeChanged.connect(self._suit_bar)

    def _suit_bar(self, _low: int, high: int) -> None:
        self.verticalScrollBar().setEnabled(high > 0)

    @property
    def picked(self) -> list[Item]:
        """In the order in which they are shown."""
        rows = sorted(index.row() for index in self.selectionModel().selectedIndexes())
        return [self._scenarios.shown[row] for row in rows]

    def pick(self, paths: Collection[Path]) -> None:
        """Select the scenarios in some files, or else the first."""
        shown = self._scenarios.shown
        rows = [row for row, item in enumerate(shown) if item.path in paths] or [0][: len(shown)]
        self.clearSelection()
        for row in reversed(rows):
            self.selectionModel().setCurrentIndex(self._scenarios.index(row), _SELECT.Select)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Qt wraps a row that would fill the width exactly.
        room = self.viewport().width() - 1
        width = room // max(1, room // _NARROWEST)
        words = _LINES * self.fontMetrics().lineSpacing() + 2 * _GAP
        border = 2 * (_GAP + _PADDING)
        self.setGridSize(QSize(width, _picture_height(width - border) + words + border))
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._scenarios.shown:
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().color(_ROLE.PlaceholderText))
                room = self.viewport().rect().adjusted(40, 0, -40, -60)
                painter.drawText(
                    room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.when_empty
                )
