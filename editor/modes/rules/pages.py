"""The workbench's pages, and the list that chooses among them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QFrame, QListWidgetItem, QStackedWidget, QWidget

from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.dice_page import DicePage
from hexwright.editor.modes.rules.entries_page import EntriesPage
from hexwright.editor.modes.rules.entry_editor import kind_of
from hexwright.editor.modes.rules.game_page import GamePage
from hexwright.editor.modes.rules.labels import TITLES
from hexwright.editor.modes.rules.page import Page, dot, problem_colour, side_list
from hexwright.editor.modes.rules.rule_form import schema_of
from hexwright.editor.modes.rules.summary_page import SummaryPage
from hexwright.editor.modes.rules.variants_page import VariantsPage
from hexwright.editor.modes.rules.yaml_page import YamlPage
from hexwright.editor.modes.rules.yaml_text import is_draft
from hexwright.editor.widgets.basic import emphasised
from hexwright.editor.widgets.form import finish_typing
from hexwright.editor.widgets.layouts import row
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.records import fields_of
from hexwright.schema.catalog.rulebook import RULE_TABLES, SEAMS, SQUAD_TABLES
from hexwright.schema.model.rules import Rules

_TABLES = {table: kind for table in fields_of(Rules) if (kind := kind_of(table))}
_PAGE_FOR = {
    "die": "die",
    "players": "game",
    **dict.fromkeys(SEAMS, "game"),
    **{name: name for name in _TABLES},
}
_ID = Qt.ItemDataRole.UserRole


class _Tab(NamedTuple):
    section: str
    title: str
    make: Callable[[RulesController], Page]


def _tabs() -> dict[str, _Tab]:
    def tables(section: str, names: list[str]) -> dict[str, _Tab]:
        titles = schema_of(Rules)["properties"]
        return {
            n: _Tab(
                section, TITLES.get(n) or titles[n]["title"], partial(EntriesPage, table=n, kind=_TABLES[n])
            )
            for n in names
        }

    rules = list(
        dict.fromkeys(["triggers", "modifiers", "markers", *(n for n in RULE_TABLES if n != "dice")])
    )
    last = ["decks", "dice", "faces"]
    return {
        "variants": _Tab("The game", "Variants", VariantsPage),
        "game": _Tab("The game", "Ruleset and victory", GamePage),
        "die": _Tab("The game", "Dice and deck", DicePage),
        "summary": _Tab("The game", "Rules in force", SummaryPage),
        **tables("House rules", rules),
        "yaml": _Tab("House rules", "As YAML", YamlPage),
        **tables("Pieces", [*(name for name in _TABLES if name not in rules + last), *last]),
    }


class RulesPages(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller, self._tabs = controller, _tabs()
        self._pages: dict[str, Page] = {}
        self._items: dict[str, QListWidgetItem] = {}
        self._id = "variants"
        self._document: object = None
        self._list = side_list(
            "Pages", self.fontMetrics().horizontalAdvance("Ruleset and victory (0)") + 30, 10
        )
        self._list.setFrameShape(QFrame.Shape.NoFrame)
        self._list.setProperty("role", "tray")
        self._list.setStyleSheet("QListWidget::item { padding: 1px 2px; }")
        section = ""
        for id_, tab in self._tabs.items():
            if tab.section != section:
                section = tab.section
                heading = QListWidgetItem(section.upper(), self._list)
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                heading.setFont(emphasised(heading.font(), scale=0.85))
                heading.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
                heading.setSizeHint(QSize(1, self.fontMetrics().height() * 2 - 10 * (id_ == self._id)))
            self._items[id_] = QListWidgetItem(tab.title, self._list)
            self._items[id_].setData(_ID, id_)
        self._list.currentItemChanged.connect(lambda item: self.show_page(item.data(_ID)))
        self._stack = QStackedWidget()
        self.setLayout(row(self._list, self._stack, margin=8, spacing=8))
        controller.changed.connect(self.refresh)
        controller.sought.connect(self.reveal)

    @property
    def page(self) -> Page:
        """The one in front. Each is made when it is first shown."""
        if self._id not in self._pages:
            self._pages[self._id] = self._tabs[self._id].make(self._controller)
            self._stack.addWidget(self._pages[self._id])
        return self._pages[self._id]

    def show_page(self, page_id: str) -> None:
        finish_typing()
        self._id = page_id
        self.refresh()

    def _locate(self, path: KeyPath) -> tuple[int | None, str, KeyPath]:
        """The layer and the page that hold a place in the scenario, and the rest of its path."""
        stack = self._controller.stack
        match path:
            case ("variants", int(number), "embedded", "rules") if number in self._controller.embedded:
                own = self._controller.embedded[number].rules
                pages = (_PAGE_FOR[key] for key in reversed(list(own)) if key in _PAGE_FOR)
                return number, next(pages, "triggers"), ()
            case ("variants", int(number), "embedded", "rules", key, *rest):
                layer: int | None = number
            case ("rules", key, *rest):
                layer = None
            case ("variants", *rest):
                return stack.number, "variants", tuple(rest)
            case ("unenforced", *_):
                return stack.number, "yaml", ()
            case _:
                return stack.number, "game", ()
        page = _PAGE_FOR.get(str(key), "yaml")
        return layer, page, tuple(rest) if page in _TABLES else (key, *rest)

    def reveal(self, path: KeyPath) -> None:
        layer, self._id, rest = self._locate(path)
        self._controller.work_on(layer)
        self.page.reveal(rest)

    def refresh(self) -> None:
        controller, stack = self._controller, self._controller.stack
        if self._document is not controller.document:
            # Another scenario may have nothing on the page that was open.
            self._document = controller.document
            self._id = "variants" if self._id in _TABLES and not getattr(stack.rules, self._id) else self._id
        places = [
            (problem, self._locate(problem.path))
            for problem in controller.document.problems
            if problem.path[:1] in (("ruleset",), ("rules",), ("variants",)) or is_draft(problem.message)
        ]
        for id_, item in self._items.items():
            own = stack.own.get(id_)
            count = len(own) if isinstance(own, Mapping) else 0
            if id_ == "variants":
                count = sum(use.enabled for use in controller.scenario.variants)
            item.setText(self._tabs[id_].title + f" ({count})" * bool(count))
            here = [
                p
                for p, (layer, page, _) in places
                if (page if layer == stack.number else "variants" * (layer is not None)) == id_
            ]
            item.setIcon(dot(problem_colour(here)))
            # The tables of another kind of game would only be in the way.
            unused = id_ in SQUAD_TABLES and id_ != "decks" and not getattr(stack.rules, id_)
            unused |= id_ == "factions" and not (stack.rules.figures or stack.rules.factions)
            item.setHidden(unused and id_ != self._id)
        with QSignalBlocker(self._list):
            self._list.setCurrentItem(self._items[self._id])
        self._stack.setCurrentWidget(self.page)
        self.page.refresh()
