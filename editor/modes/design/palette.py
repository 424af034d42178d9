"""The palette: all that can go on the map, by category, with a search box above and a line of rules below."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QEnterEvent, QIcon, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QButtonGroup,
    QFrame,
    QLabel,
    QLayout,
    QListWidgetItem,
    QStackedWidget,
    QToolButton,
    QWidget,
)

from hexwright.editor.modes.design.catalogue import Category, categories, key_for
from hexwright.editor.modes.design.items.base import Item
from hexwright.editor.modes.design.items.troops import UnitItem
from hexwright.editor.modes.design.stamps import Stamp
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.widgets.basic import emphasised, label, list_box, literal, search_box
from hexwright.editor.widgets.layouts import Grow, column, row, scrolling
from hexwright.engine.base.words import sentence

_CELL, _ICON = 38, 34
_ALSO_CALLED = {
    "forest": "woods trees",
    "town": "village city houses buildings",
    "hill": "ridge",
    "hedgerow": "bocage",
    "ocean": "sea water",
    "armor": "armour tanks panzer",
    "artillery": "guns cannon",
    "bunker": "pillbox",
    "medal": "objective victory",
}
"""Other words that people search by."""
_STYLE = """
QToolButton { border: 2px solid transparent; border-radius: 6px; padding: 0; background: transparent; }
QToolButton:hover, QToolButton:focus { border-color: palette(mid); }
QToolButton:checked { border-color: palette(highlight); background: palette(base); }
QToolButton[side="true"] { border-width: 1px; border-radius: 4px; padding: 0 2px; }
"""


class Swatch(QToolButton):
    hovered = Signal(object)

    def __init__(self, item: Item, state: DesignState, key: str) -> None:
        super().__init__()
        self.item = item
        name = item.name(state)
        self.setAccessibleName(name)
        key = f" &nbsp;{key}" if key else ""
        self.setToolTip(f"<b>{escape(name)}</b>{key}<br>{escape(sentence(item.rule(state)))}")
        self.setIcon(item.icon(state))
        self.setIconSize(QSize(_ICON, _ICON))
        self.setFixedSize(_CELL, _CELL)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.hovered.emit(self.item)
        super().enterEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)
        super().leaveEvent(event)


class _Rows(QWidget):
    """Swatches in as many rows as its width needs."""

    def __init__(self, swatches: Sequence[Swatch]) -> None:
        super().__init__()
        self._swatches = swatches
        for swatch in swatches:
            swatch.setParent(self)
        self.setFixedHeight(_CELL)

    def resizeEvent(self, event: QResizeEvent) -> None:
        across = max(1, self.width() // _CELL)
        for index, swatch in enumerate(self._swatches):
            swatch.move(index % across * _CELL, index // across * _CELL)
        self.setFixedHeight(-(-len(self._swatches) // across) * _CELL)


def _plain(text: str = "", *, bold: bool = False) -> QLabel:
    made = label(text, wrap=False)
    made.setFont(emphasised(made.font(), bold, 0.92))
    made.setMinimumWidth(1)
    return made


class Palette(QWidget):
    side_chosen = Signal(str)
    stamp_menu = Signal(object, QPoint)

    def __init__(self, state: DesignState) -> None:
        super().__init__()
        self._state = state
        self._populated_for: object = None
        self._swatches: list[Swatch] = []
        self._found: list[Item] = []
        self.search = search_box("Search the palette", self._find, "Search the palette  ( / )")
        self.search.installEventFilter(self)
        self._scroll = scrolling(column())
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.results = list_box("")
        self.results.setIconSize(QSize(28, 28))
        self.results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.results.itemClicked.connect(self._take_result)
        self.results.currentRowChanged.connect(self._describe_result)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._scroll)
        self._pages.addWidget(self.results)
        self._name, self._rule = _plain(bold=True), _plain()
        self._rule.setWordWrap(True)
        self._rule.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._rule.setFixedHeight(3 * self._rule.fontMetrics().lineSpacing() + 2)
        rule_off = QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken)
        parts = (self.search, self._pages, rule_off, self._name, self._rule)
        self.setLayout(column(*parts, margin=(6, 4, 4, 2), spacing=2))
        self.setMinimumWidth(3 * _CELL)

    def populate(self, stamps: Sequence[Stamp]) -> None:
        """Make the swatches, if anything that they depend on has changed."""
        state, scenario = self._state, self._state.scenario
        looks = tuple((side.id, side.title, side.colour, side.country, side.seat) for side in scenario.sides)
        wanted = (state.rules, looks, scenario.board.face, state.side, [id(stamp) for stamp in stamps])
        if wanted == self._populated_for:
            return
        self._populated_for, self._swatches = wanted, []
        page, layout = QWidget(styleSheet=_STYLE), column(spacing=0)
        page.setLayout(layout)
        for category in [*categories(state), Category("Stamps", list(stamps))]:
            if category.items:
                layout.addSpacing(2)
                layout.addLayout(self._heading(category, page))
                layout.addWidget(_Rows([self._swatch(item) for item in category.items]))
        layout.addStretch()
        position = self._scroll.verticalScrollBar().value()
        # One of its own buttons may be what asked for this.
        if old := self._scroll.takeWidget():
            old.deleteLater()
        self._scroll.setWidget(page)
        self._scroll.verticalScrollBar().setValue(position)
        self._find()
        self.show_choice()

    def _heading(self, category: Category, page: QWidget) -> QLayout:
        line = row(Grow(_plain(category.title, bold=True)), spacing=0)
        sides = {side.id: side.title for side in self._state.scenario.sides} | {"": "Both"}
        group = QButtonGroup(page)
        for side, title in sides.items() if category.sided else ():
            button = QToolButton()
            button.setCheckable(True)
            button.setChecked(side == self._state.side)
            button.setFont(self._rule.font())
            short = button.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, 56)
            button.setText(literal(short))
            button.setToolTip(f"<p>{category.title} for {escape(title if side else 'both sides')} (X)</p>")
            button.setProperty("side", True)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(lambda _=False, side=side: self.side_chosen.emit(side))
            group.addButton(button)
            line.addWidget(button)
        return line

    def _swatch(self, item: Item) -> Swatch:
        swatch = Swatch(item, self._state, key_for(self._state, item))
        swatch.clicked.connect(lambda: self._state.picked.emit(item))
        swatch.hovered.connect(self._describe)
        if isinstance(item, Stamp):
            swatch.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            swatch.customContextMenuRequested.connect(
                lambda point: self.stamp_menu.emit(item, swatch.mapToGlobal(point))
            )
        self._swatches.append(swatch)
        return swatch

    def show_choice(self) -> None:
        for swatch in self._swatches:
            swatch.setChecked(swatch.item == self._state.item)
        self._describe(None)

    def _describe(self, item: Item | None) -> None:
        item = item or self._state.item
        known = item.exists(self._state)
        self._name.setText(item.name(self._state) if known else "")
        self._rule.setText(sentence(item.rule(self._state)) if known else "")

    # Searching

    def _searchable(self) -> list[Item]:
        """Every item, with medals and zones for every side."""
        sides = [*(side.id for side in self._state.scenario.sides), ""]
        shelved = [swatch.item for swatch in self._swatches]
        return list(dict.fromkeys([*shelved, *(item.with_side(side) for item in shelved for side in sides)]))

    def _find(self) -> None:
        words = self.search.text().casefold().split()
        self._pages.setCurrentWidget(self.results if words else self._scroll)
        self._found = []
        self.results.clear()
        if not words:
            return
        ranked = []
        for item in self._searchable():
            name = item.name(self._state)
            own = name.casefold().split()
            side = item.unit.side if isinstance(item, UnitItem) else ""
            also = " ".join(_ALSO_CALLED.get(word, "") for word in own)
            if all(word in f"{name} {item.layer} {side} {also}".casefold() for word in words):
                exact = sum(word in own for word in words)
                starts = sum(any(part.startswith(word) for part in own) for word in words)
                ranked.append(((-starts, -exact, len(own), not item.whole), item, name))
        for _, item, name in sorted(ranked, key=lambda found: found[0]):
            self._found.append(item)
            self.results.addItem(QListWidgetItem(item.icon(self._state), name))
        if not ranked:
            nothing = QListWidgetItem(QIcon(), "Nothing has that name")
            nothing.setFlags(Qt.ItemFlag.NoItemFlags)
            self.results.addItem(nothing)
        self.results.setCurrentRow(0)

    def _result(self) -> Item | None:
        row = self.results.currentRow()
        return self._found[row] if 0 <= row < len(self._found) else None

    def _describe_result(self) -> None:
        self._describe(self._result())

    def _take_result(self) -> None:
        if item := self._result():
            self.search.clear()
            self._state.picked.emit(item)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            QApplication.sendEvent(self.results, event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._take_result()
        elif event.key() == Qt.Key.Key_Escape:
            self.search.clear()
            self._state.view.setFocus()
        else:
            return False
        return True
