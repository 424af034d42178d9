"""How many there are of each face on a die, or each card in a deck."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QLabel, QSpinBox, QWidget

from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.page import ChanceBar
from hexwright.editor.widgets.basic import discard, emphasised, icon_button, ignore_wheel, label, tip

_PENCIL = "M4 20 5 15 16 4 20 8 9 19Z M14 6 18 10"


class Tally(QWidget):
    """How many there are of each thing, and so the chance of each."""

    def __init__(
        self,
        change: Callable[[str, int], None],
        edit: Callable[[str], None],
        icon: Callable[[str], QIcon] | None = None,
    ) -> None:
        super().__init__()
        self._change, self._edit, self._icon = change, edit, icon
        self._pictures: dict[str, QLabel] = {}
        self._names: Mapping[str, str] = {}
        self._rows: dict[str, tuple[QLabel, QSpinBox, ChanceBar]] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)

    def _build(self) -> None:
        while item := self._grid.takeAt(0):
            if widget := item.widget():
                discard(widget)
        self._rows = {}
        for number, (key, name) in enumerate(self._names.items()):
            box = QSpinBox(maximum=99)
            box.setObjectName(key)
            box.setAccessibleName(name)
            ignore_wheel(box)
            box.valueChanged.connect(partial(self._change, key))
            self._rows[key] = (label(name), box, ChanceBar())
            self._grid.setColumnStretch(1, 1)
            for place, widget in enumerate(self._rows[key], 1):
                self._grid.addWidget(widget, number, place)
            if self._icon:
                self._pictures[key] = QLabel()
                self._grid.addWidget(self._pictures[key], number, 0)
            self._grid.addWidget(icon_button(_PENCIL, f"Edit {name}", partial(self._edit, key)), number, 4)

    def show_counts(
        self,
        names: Mapping[str, str],
        counts: Mapping[str, int],
        usual: Mapping[str, int],
        fixed: Mapping[str, str],
    ) -> None:
        """`fixed` says why a count cannot be changed."""
        if names != self._names:
            self._names = names
            self._build()
        total = sum(counts.values())
        for key, (name, box, bar) in self._rows.items():
            name.setFont(emphasised(name.font(), counts[key] != usual.get(key, 0)))
            box.setEnabled(key not in fixed)
            box.setToolTip(tip(fixed.get(key, f"Usually {usual.get(key, 0)}")))
            if box.value() != counts[key]:
                with QSignalBlocker(box):
                    box.setValue(counts[key])
            bar.show_chance(counts[key] / total if total else 0)
            if self._icon:
                self._pictures[key].setPixmap(self._icon(key).pixmap(QSize(26, 26), self.devicePixelRatioF()))


class DeckTally(Tally):
    def __init__(self, controller: RulesController) -> None:
        super().__init__(self._set, lambda key: controller.go_to(("cards", key)))
        self._controller = controller
        self.setObjectName("deck")

    def show_deck(self, deck: str) -> None:
        stack = self._controller.stack
        cards = stack.rules.cards_of(deck)
        fixed = {
            key: f"The variant {by.title} decides this."
            for key in cards
            if (by := stack.overriding_variant(("cards", key, "count")))
        }
        counts, before = (
            {key: each.count for key, each in of.items()} for of in (cards, stack.beneath.cards)
        )
        self.show_counts({key: each.name for key, each in cards.items()}, counts, before, fixed)

    def _set(self, key: str, count: int) -> None:
        stack = self._controller.stack
        is_usual = key in stack.beneath.cards and count == stack.beneath.cards[key].count
        step = f"Change the number of {stack.rules.cards[key].name}"
        self._controller.put(step, ("cards", key, "count"), None if is_usual else count, ("deck", key))
