"""The faces of the battle die, the hands, and the make-up of the deck."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QLabel, QSpinBox, QWidget

from hexwright.editor.art.icons import die_icon
from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.entry_editor import differences
from hexwright.editor.modes.rules.page import ChanceBar, Page, card
from hexwright.editor.widgets.basic import discard, emphasised, ignore_wheel, label, push_button, say, tip
from hexwright.editor.widgets.choices import in_words
from hexwright.editor.widgets.form import Edit
from hexwright.editor.widgets.layouts import Grow, column, holding, row, scrolling
from hexwright.editor.widgets.records import RecordForm
from hexwright.engine.base.words import counted
from hexwright.schema.edits.keyed import set_at, unused_id
from hexwright.schema.model.scenario import Side

_HAND = {"cards": {"title": "Cards in hand"}, "draws": {"x-blank": "1 card a turn"}}


class _Tally(QWidget):
    """How many there are of each thing, and so the chance of each."""

    def __init__(
        self, change: Callable[[str, int], None], icon: Callable[[str], QIcon] | None = None
    ) -> None:
        super().__init__()
        self._change, self._icon = change, icon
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
                picture = QLabel()
                picture.setPixmap(self._icon(key).pixmap(QSize(26, 26), self.devicePixelRatioF()))
                self._grid.addWidget(picture, number, 0)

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


class DicePage(Page):
    def __init__(self, controller: RulesController) -> None:
        super().__init__(controller)
        self._faces, self._cards = _Tally(self._set_face, die_icon), _Tally(self._set_card)
        self._faces.setObjectName("die")
        self._cards.setObjectName("deck")
        self._die_heading, self._deck_heading = label(role="heading"), label(role="heading")
        self._trouble = label(role="warning")
        self._add = push_button("Add a face…", self._add_face, "Then say, under Units, whom it hits.")
        self._hands = [
            (label(role="heading"), RecordForm(Side, keys=tuple(_HAND), patches=_HAND)) for _ in (0, 1)
        ]
        for number, (_, form) in enumerate(self._hands):
            form.setObjectName(f"hand-{number}")
            form.edited.connect(partial(self._set_hand, number))
        die = card(self._die_heading, self._faces, self._trouble, holding(row(self._add, None)))
        self._hand_cards = [card(*hand) for hand in self._hands]
        self._deck = card(self._deck_heading, self._cards)
        left, right = column(die, *self._hand_cards, None, spacing=8), column(self._deck, None)
        self.setLayout(column(scrolling(row(Grow(left), Grow(right), margin=(0, 0, 6, 0), spacing=8))))

    def refresh(self) -> None:
        controller, stack = self.controller, self.controller.stack
        die, usual = Counter(stack.rules.die), Counter(stack.beneath.die)
        later = stack.overriding_variant(("die",))
        names = {face: in_words(face) for face in (*usual, *die)}
        fixed = dict.fromkeys(names, f"The variant {later.title} decides this.") if later else {}
        self._faces.show_counts(names, die, usual, fixed)
        self._add.setEnabled(later is None)
        self._die_heading.setText(f"The battle die: {counted(die.total(), 'face')}")
        faults = [p for p in controller.document.problems if "die" in p.path or "die face" in p.message]
        say(self._trouble, "\n".join(dict.fromkeys(problem.message for problem in faults)))
        sides, cards = controller.scenario.sides, stack.rules.cards
        for number, (heading, form) in enumerate(self._hands):
            self._hand_cards[number].setVisible(number < len(sides))
            if number < len(sides):
                heading.setText(f"The hand of {sides[number].title}")
                form.show_records([sides[number]])
        self._deck.setVisible(bool(cards))
        counts = {key: each.count for key, each in cards.items()}
        self._deck_heading.setText(f"The deck: {counted(sum(counts.values()), 'card')}")
        fixed = {
            key: f"The variant {by.title} decides this."
            for key in cards
            if (by := stack.overriding_variant(("cards", key, "count")))
        }
        before = {key: each.count for key, each in stack.beneath.cards.items()}
        self._cards.show_counts({key: each.name for key, each in cards.items()}, counts, before, fixed)

    def _set_face(self, face: str, count: int) -> None:
        stack = self.controller.stack
        die = Counter(stack.rules.die)
        die[face] = count
        faces = None if die == Counter(stack.beneath.die) else list(die.elements())
        self.controller.put("Change the die", ("die",), faces, ("die", face))

    def _add_face(self) -> None:
        if name := (self.controller.shell.ask("Add a face", "What does the face show?") or "").strip():
            face = unused_id(name, set(), "face")
            self._set_face(face, self.controller.stack.rules.die.count(face) + 1)

    def _set_card(self, key: str, count: int) -> None:
        stack = self.controller.stack
        usual = stack.beneath.cards[key].count if key in stack.beneath.cards else None
        step = f"Change the number of {stack.rules.cards[key].name}"
        self.controller.put(step, ("cards", key, "count"), differences(count, usual), ("deck", key))

    def _set_hand(self, number: int, edit: Edit) -> None:
        scenario = set_at(self.controller.scenario, ("sides", number, *edit.path), edit.value)
        self.controller.commit(f"Change the hand of {scenario.sides[number].title}", scenario, edit.run)
