"""The palette: all that can go on the map, by category, with a search box above and a line of rules below."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QCursor, QIcon, QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QListWidgetItem, QMenu, QStackedWidget, QWidget

from hexwright.editor.modes.design.catalogue import Category, categories
from hexwright.editor.modes.design.items.base import Item
from hexwright.editor.modes.design.items.troops import UnitItem
from hexwright.editor.modes.design.stamps import Stamp
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.modes.design.swatches import CELL, STYLE, Section
from hexwright.editor.widgets.basic import (
    discard,
    emphasised,
    label,
    list_box,
    literal,
    search_box,
    small_menu,
)
from hexwright.editor.widgets.layouts import Grow, column, row, scrolling
from hexwright.editor.widgets.views import keeping_place
from hexwright.engine.base.words import sentence

_FOLDED, _NAMED = "palette-folded", "palette-names"
_FEWEST_LINES = 3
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
        self._categories: list[Category] = []
        self._sections: dict[str, Section] = {}
        self._found: list[Item] = []
        self.search = search_box("Search the palette", self._find, "Search the palette  ( / )")
        self.search.installEventFilter(self)
        self._box = column(None, spacing=2)
        self._scroll = scrolling(self._box)
        self._scroll.setStyleSheet(STYLE)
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
        rule_off = QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken)
        more = small_menu("☰", "Palette menu", self._fill_menu, "Go to a section, or show names")
        more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        parts = (row(Grow(self.search), more, spacing=2), self._pages, rule_off, self._name, self._rule)
        self.setLayout(column(*parts, margin=(6, 4, 4, 2), spacing=2))
        self.setMinimumWidth(3 * CELL)

    def populate(self, stamps: Sequence[Stamp]) -> None:
        """Bring the swatches up to date, if anything that they depend on has changed."""
        state, scenario = self._state, self._state.scenario
        looks = tuple((side.id, side.title, side.colour, side.country, side.seat) for side in scenario.sides)
        wanted = (state.rules, looks, scenario.board.face, state.side, [id(stamp) for stamp in stamps])
        if wanted == self._populated_for:
            return
        self._populated_for = wanted
        every = [*categories(state), Category("stamps", "Stamps", list(stamps))]
        self._categories = [category for category in every if category.items]
        self._show_sections()
        position = self.results.currentRow()
        with keeping_place(self.results):
            self._find()
            self.results.setCurrentRow(max(0, min(position, len(self._found) - 1)))

    @property
    def _folded(self) -> set[str]:
        return set(map(str, self._state.shell.settings.get(_FOLDED, list[str]())))

    @property
    def _named(self) -> bool:
        return self._state.shell.settings.get(_NAMED, False)

    def _show_sections(self) -> None:
        for gone in self._sections.keys() - {category.id for category in self._categories}:
            self._box.removeWidget(self._sections[gone])
            discard(self._sections.pop(gone))
        for position, category in enumerate(self._categories):
            if category.id not in self._sections:
                self._box.insertWidget(position, self._new_section(category.id))
            section = self._sections[category.id]
            section.show_category(category, folded=category.id in self._folded, named=self._named)
        self.show_choice()

    def _new_section(self, name: str) -> Section:
        section = self._sections[name] = Section(self._state)
        section.picked.connect(self._state.picked)
        section.hovered.connect(self._describe)
        section.side_chosen.connect(self.side_chosen)
        section.fold_asked.connect(lambda: self._fold(self._folded ^ {name}))
        if name == "stamps":
            section.menu_asked.connect(self.stamp_menu)
        return section

    def _fill_menu(self, menu: QMenu) -> None:
        for category in self._categories:
            menu.addAction(literal(category.title), partial(self._go_to, category.id))
        menu.addSeparator()
        names = menu.addAction("Show Names", self._toggle_names)
        names.setCheckable(True)
        names.setChecked(self._named)
        menu.addAction("Fold All", lambda: self._fold(set(self._sections)))
        menu.addAction("Unfold All", lambda: self._fold(set()))

    def _fold(self, folded: set[str]) -> None:
        self._state.shell.settings.set(_FOLDED, sorted(folded))
        self._show_sections()

    def _toggle_names(self) -> None:
        self._state.shell.settings.set(_NAMED, not self._named)
        self._show_sections()

    def _go_to(self, name: str) -> None:
        self.search.clear()
        self._fold(self._folded - {name})
        # A section that has just been unfolded must have its room first. Each pass settles one level.
        for _ in range(3):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._scroll.verticalScrollBar().setValue(self._sections[name].y())

    def show_choice(self) -> None:
        for section in self._sections.values():
            for swatch in section.swatches:
                swatch.setChecked(swatch.item == self._state.item)
        self._describe(None)

    def _describe(self, item: Item | None) -> None:
        item = item or self._state.item
        known = item.exists(self._state)
        self._name.setText(item.name(self._state) if known else "")
        self._rule.setText(text := sentence(item.rule(self._state)) if known else "")
        metrics, box = self._rule.fontMetrics(), QRect(0, 0, self._rule.width(), 0)
        needed = metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, text).height() if self.isVisible() else 0
        room = self.height() // 2
        if self._scroll.underMouse():
            # It must not cover the swatch that it tells of, whose tool tip has the whole rule.
            below = self.height() - self.mapFromGlobal(QCursor.pos()).y()
            room = min(room, below - CELL - self._name.height())
        lines = max(_FEWEST_LINES, min(-(-needed // metrics.lineSpacing()), room // metrics.lineSpacing()))
        self._rule.setFixedHeight(lines * metrics.lineSpacing() + 2)

    # Searching

    def _searchable(self) -> dict[Item, str]:
        """Every item with its category, and with medals and zones for every side."""
        sides = [*(side.id for side in self._state.scenario.sides), ""]
        shelved = {item: category.title for category in self._categories for item in category.items}
        return shelved | {
            other: "" for item in shelved for side in sides if (other := item.with_side(side)) not in shelved
        }

    def _find(self) -> None:
        words = self.search.text().casefold().split()
        self._pages.setCurrentWidget(self.results if words else self._scroll)
        self._found = []
        self.results.clear()
        if not words:
            return
        ranked = []
        for item, title in self._searchable().items():
            name, family = item.name(self._state), item.family(self._state)
            own = name.casefold().split()
            side = item.unit.side if isinstance(item, UnitItem) else ""
            also = " ".join(_ALSO_CALLED.get(word, "") for word in (*own, *family))
            known_as = f"{name} {item.layer} {side} {' '.join(family)} {also}".casefold()
            # What only its category or its rule speaks of comes last.
            is_named = all(word in known_as for word in words)
            about = "" if is_named else f"{known_as} {title} {item.rule(self._state)}".casefold()
            if is_named or all(word in about for word in words):
                exact = sum(word in own for word in words)
                starts = sum(any(part.startswith(word) for part in own) for word in words)
                ranked.append(((not is_named, -starts, -exact, len(own), not item.whole), item, name))
        for _, item, name in sorted(ranked, key=lambda found: found[0]):
            self._found.append(item)
            self.results.addItem(QListWidgetItem(item.icon(self._state), name))
        if not ranked:
            nothing = QListWidgetItem(QIcon(), "Nothing has that name or rule")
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
