"""Collections, search, filters and the grid of matching scenarios."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QListWidgetItem, QWidget

from hexwright.editor.art.icons import tool_icon
from hexwright.editor.dialogs.library.cards import Cards
from hexwright.editor.dialogs.library.catalogue import BUNDLED, OWN
from hexwright.editor.dialogs.library.model import Filter, ScenarioModel
from hexwright.editor.widgets.basic import combo_box, label, list_box, search_box, tip
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.engine.base.words import counted
from hexwright.schema.model.campaigns import CAMPAIGN
from hexwright.schema.packs.installed import Installed, installed_packs

_FILTERS = {"ruleset": "Any rules", "size": "Any board", "face": "Any ground"}
_COLLECTIONS = {"": "Everything", BUNDLED: "Examples", OWN: "Mine"}
_SIDE_WIDTH = 200
_SHELF = Qt.ItemDataRole.UserRole


class Browser(QWidget):
    changed = Signal()
    """The collection, the selection or what is known of it."""

    def __init__(self, *, campaigns: bool = True) -> None:
        super().__init__()
        self._campaigns = campaigns
        self.scenarios = ScenarioModel(self)
        self.cards = Cards(self.scenarios)
        self.packs: dict[str, Installed] = {}
        self._picked: set[Path] = set()
        self._list = list_box("Collections")
        self._list.setFrameShape(QFrame.Shape.NoFrame)
        self._list.setProperty("role", "sidebar")
        self._list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.search = search_box("Search", self._apply_filter, "Search titles, places, authors and rules")
        self.search.addAction(tool_icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.filters = {field: self._choice(anything) for field, anything in _FILTERS.items()}
        self._order = self._choice("Usual order")
        self._order.addItem("By title", "title")
        self._count = label(role="quiet", wrap=False, align="right")
        self.side, self.middle = column(self._list), column(self.search, spacing=8)
        """Layouts that a dialog may add to."""
        self._arrange()
        self._list.currentRowChanged.connect(self._apply_filter)
        self.search.textChanged.connect(lambda: self.cards.pick(()))
        self.scenarios.modelAboutToBeReset.connect(self._note_picked)
        self.scenarios.modelReset.connect(lambda: self.cards.pick(self._picked))
        self.scenarios.details_loaded.connect(self._catch_up)
        self.cards.selectionModel().selectionChanged.connect(self.changed)
        self._list_collections("")
        self.cards.pick(())

    def _choice(self, first: str) -> QComboBox:
        choice = combo_box(first, items={"": first})
        choice.setMinimumContentsLength(10)
        choice.currentIndexChanged.connect(self._apply_filter)
        return choice

    def _arrange(self) -> None:
        rules, *others = self.filters.values()
        choices = row(Grow(rules, 3), *(Grow(box, 2) for box in (*others, self._order)), self._count)
        self._count.setMinimumWidth(self.fontMetrics().horizontalAdvance("000 scenarios"))
        self.middle.addLayout(choices)
        self.middle.addWidget(self.cards, 1)
        self.setLayout(row(holding(self.side, width=_SIDE_WIDTH), self.middle, spacing=14))

    @property
    def collection(self) -> str:
        return str(self._list.currentItem().data(_SHELF))

    def show_collection(self, collection: str, picked: Collection[Path] = ()) -> None:
        """Reload the library, and show all of one collection."""
        self.search.clear()
        for choice in self.filters.values():
            choice.setCurrentIndex(0)
        self.scenarios.reload()
        self._list_collections(collection)
        self.cards.pick(picked)

    def _list_collections(self, current: str) -> None:
        self.packs = {pack.folder.name: pack for pack in installed_packs()}
        counts = Counter(
            item.collection
            for item in self.scenarios.catalogue.items
            if self._campaigns or item.kind != CAMPAIGN
        )
        counts[""] = counts.total()
        titles = _COLLECTIONS | {id_: pack.manifest.title for id_, pack in self.packs.items()}
        height = self.fontMetrics().height() + 14
        with QSignalBlocker(self._list):
            self._list.clear()
            for position, (collection, title) in enumerate(titles.items()):
                if position == len(_COLLECTIONS):
                    heading = QListWidgetItem("Packs", self._list)
                    heading.setFlags(Qt.ItemFlag.NoItemFlags)
                    heading.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
                    heading.setSizeHint(QSize(0, height + 4))
                item = QListWidgetItem(f"{title}  ({counts[collection]})", self._list)
                item.setData(_SHELF, collection)
                item.setToolTip(tip(title))
                item.setSizeHint(QSize(0, height))
                if collection in ("", current):
                    self._list.setCurrentItem(item)
        self._apply_filter()

    def _note_picked(self) -> None:
        self._picked = {item.path for item in self.cards.picked}

    def _apply_filter(self) -> None:
        facts = tuple((field, value) for field, box in self.filters.items() if (value := box.currentData()))
        self.scenarios.set_filter(
            Filter(
                self.collection, self.search.text(), facts, bool(self._order.currentData()), self._campaigns
            )
        )
        self._catch_up()
        self.cards.viewport().update()

    def _catch_up(self) -> None:
        items = self.scenarios.catalogue.items
        for field, choice in self.filters.items():
            # Only ever added to, since the list may be open.
            known = [choice.itemData(position) for position in range(1, choice.count())]
            for value in {getattr(item.summary, field) for item in items} - {"", *known}:
                known = sorted([*known, value])
                with QSignalBlocker(choice):
                    choice.insertItem(known.index(value) + 1, value, value)
        origins = {OWN: _COLLECTIONS[OWN]} | {id_: pack.manifest.title for id_, pack in self.packs.items()}
        self.cards.origins = {} if self.collection else origins
        kind, *others = {item.kind for item in self.scenarios.shown} or {"scenario"}
        self._count.setText(counted(len(self.scenarios.shown), "item" if others else kind))
        if any(self.collection in ("", item.collection) for item in items):
            self.cards.when_empty = "Nothing here matches. Try fewer words or filters."
        elif self.collection == OWN:
            self.cards.when_empty = (
                "Drop your scenario files here, or choose Add My Scenarios. They stay where they are."
            )
        else:
            self.cards.when_empty = (
                "This pack has no scenarios. Its house rules are among the variants, in Rules mode."
            )
        self.changed.emit()
