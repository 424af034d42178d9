"""The widgets that show figures. Each is refilled in place, so nothing jumps while results come in."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from hexwright.editor.export.report.painting import (
    Inks,
    height_of,
    inks_for,
    paint_key,
    paint_plot,
    paint_wins,
)
from hexwright.editor.export.report.plots import KEY, Plot, Ranges
from hexwright.editor.widgets.basic import tip
from hexwright.engine.analysis.batches import Score
from hexwright.engine.analysis.report_tables import ReportTable, Row
from hexwright.schema.model.scenario import Scenario

_GAP = 14
_WIDEST_NAME = 280
_LONG_CELL = 30


class _SideColoured(QWidget):
    """It paints in the sides' colours, as they suit the theme."""

    def __init__(self) -> None:
        super().__init__()
        self._scenario = Scenario()

    def inks(self) -> Inks:
        return inks_of(self, self._scenario)


def inks_of(widget: QWidget, scenario: Scenario) -> Inks:
    palette = widget.palette()
    brushes = (palette.windowText(), palette.placeholderText(), palette.mid())
    return inks_for(scenario, *(brush.color().name() for brush in brushes))


class WinBar(_SideColoured):
    def __init__(self) -> None:
        super().__init__()
        self._score = Score()
        self.setFixedHeight(30)
        self.setToolTip(tip("The whisker is the 95% interval. The notches mark an even split."))

    def show_score(self, scenario: Scenario, score: Score) -> None:
        self._scenario, self._score = scenario, score
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_wins(painter, self._score, QRectF(self.rect()), self.inks())


class Key(_SideColoured):
    """Each side's colour, and a line on how to read the plots."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(18)
        self.setAccessibleDescription(KEY)

    def show_sides(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        names, area = [side.title for side in self._scenario.sides[:2]], QRectF(self.rect())
        with QPainter(self) as painter:
            paint_key(painter, names, area.adjusted(10, 0, -10, -2), self.inks())


class PlotView(_SideColoured):
    """Plots side by side."""

    def __init__(self, margin: int = 0) -> None:
        super().__init__()
        self.plots: Sequence[Plot] = ()
        self._margin = margin
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_plots(self, scenario: Scenario, plots: Sequence[Plot]) -> None:
        self._scenario, self.plots = scenario, plots
        self.setAccessibleDescription(" ".join(f"{plot.title}: {plot.note}." for plot in plots))
        self.update()

    def show_ranges(self, scenario: Scenario, plot: Ranges | None) -> None:
        """One plot, at just the height that it needs."""
        self.setFixedHeight(height_of(plot) if plot else 0)
        self.show_plots(scenario, [plot] if plot else [])

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect()).adjusted(self._margin, self._margin / 2, -self._margin, -self._margin / 2)
        pitch, inks = (area.width() + _GAP) / max(1, len(self.plots)), self.inks()
        with QPainter(self) as painter:
            for number, plot in enumerate(self.plots):
                cell = QRectF(area.left() + number * pitch, area.top(), pitch - _GAP, area.height())
                paint_plot(painter, plot, cell, inks)


class _WrappingDelegate(QStyledItemDelegate):
    """With the list's own spacing, a line is measured wider than it is drawn, and can lose its last word."""

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return super().sizeHint(option, index) + QSize(0, 4)


class Lines(QListWidget):
    """Sentences that wrap."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWordWrap(True)
        self.setItemDelegate(_WrappingDelegate(self))
        self.setIconSize(QSize(16, 16))
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setMinimumHeight(48)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)

    @property
    def texts(self) -> list[str]:
        return [self.item(number).text() for number in range(self.count())]

    def show_lines(self, lines: Sequence[str], icons: Sequence[QIcon] = ()) -> None:
        while self.count() > len(lines):
            self.takeItem(self.count() - 1)
        for number, line in enumerate(lines):
            if number == self.count():
                self.addItem(QListWidgetItem())
            self.item(number).setText(line)
            if icons:
                self.item(number).setIcon(icons[number])


class _Item(QTreeWidgetItem):
    row: Row

    def __lt__(self, other: QTreeWidgetItem) -> bool:
        assert isinstance(other, _Item)
        column = self.treeWidget().sortColumn()
        mine, theirs = self.row.cells[column], other.row.cells[column]
        return (mine.value or 0, mine.text) < (theirs.value or 0, theirs.text)


class _Bars(QStyledItemDelegate):
    def __init__(self, view: "TableView") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        size = super().sizeHint(option, index) + QSize(_GAP, 4)
        return size.boundedTo(QSize(_WIDEST_NAME, size.height()))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        item = self._view.itemFromIndex(index)
        assert isinstance(item, _Item)
        colour, area = QColor(self._view.inks.of(item.row.side)), QRectF(option.rect).adjusted(0, 2, -8, -2)
        super().paint(painter, option, index)
        if index.column() == 0:
            painter.fillRect(QRectF(area.left() - 9, area.center().y() - 4.5, 6, 9), colour)
        if item.isSelected():
            # Over the highlight, a bar would dim the figure.
            colour = option.palette.highlightedText().color()
            area.setTop(area.bottom() - 1)
        else:
            colour.setAlpha(80)
        area.setWidth(area.width() * item.row.cells[index.column()].bar)
        painter.fillRect(area, colour)


class TableView(QTreeWidget):
    """A click on a heading sorts by it."""

    picked = Signal(object)
    """The hexes of the row that is selected."""

    def __init__(self, fitted: int = 2) -> None:
        """The first so many columns are as wide as their text, and the rest share what is left."""
        super().__init__()
        self._fitted = fitted
        self._items: list[_Item] = []
        self._scenario = Scenario()
        self.setIndentation(14)
        self.setUniformRowHeights(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setItemDelegate(_Bars(self))
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.sortByColumn(-1, Qt.SortOrder.DescendingOrder)
        self.setSortingEnabled(True)
        self.itemSelectionChanged.connect(self._pick)

    @property
    def inks(self) -> Inks:
        return inks_of(self, self._scenario)

    def show_table(self, scenario: Scenario, table: ReportTable) -> None:
        self._scenario = scenario
        self.setAccessibleName(table.title)
        self.header().setToolTip(tip(table.note))
        self.setHeaderLabels(list(table.headings))
        for column in range(self._fitted):
            self.header().setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
        self.setSortingEnabled(False)
        if len(self._items) != len(table.rows):
            self.clear()
            self._items = [_Item(self) for _ in table.rows]
        for item, row in zip(self._items, table.rows, strict=True):
            item.row = row
            for column, cell in enumerate(row.cells):
                item.setText(column, cell.text)
                item.setToolTip(column, tip(cell.text) if len(cell.text) > _LONG_CELL else "")
        self.setSortingEnabled(True)

    def _pick(self) -> None:
        self.picked.emit(
            tuple(p for item in self.selectedItems() if isinstance(item, _Item) for p in item.row.hexes)
        )
