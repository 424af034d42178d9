"""The squad builder: a squad's slots and specialization, and the state that any unit starts in."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from hexwright.editor.art.icons import figure_icon
from hexwright.editor.panels.relevance import show_in_use, troops_choices
from hexwright.editor.shell.panel import Panel, step_name
from hexwright.editor.widgets.basic import discard, label, literal, say, tip
from hexwright.editor.widgets.choices import PickerItem
from hexwright.editor.widgets.form import Edit, SchemaForm
from hexwright.editor.widgets.layouts import column, holding, row
from hexwright.editor.widgets.records import RecordForm
from hexwright.engine.base.words import sentence
from hexwright.engine.text.describe_squads import describe_figure
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.edits import squads
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Troops
from hexwright.schema.model.squads import Fielding, slots_filled

_STATE = ("division", "concealed", "aboard", "stance", "shaken", "fortification", "tokens")
_PATCHES: dict[str, dict[str, object]] = {
    "aboard": {"title": "Riding"},
    "stance": {"title": "Starts", "x-titles": {"op-fire": "In op-fire mode"}},
    "shaken": {
        "title": "Harm",
        "enum": [0, 1, 2],
        "x-titles": {0: "None", 1: "Pinned, or light damage", 2: "Disrupted, or heavy damage"},
    },
    "fortification": {"title": "Dug into", "x-blank": "The best free one", "x-refers": "fortification"},
    "tokens": {"title": "More badges"},
}
_SPECIALIZATION = {"properties": {"specialization": {"type": "string", "x-refers": "specialization"}}}
_NOT_BOTH = "A squad cannot have both a heavy weapon and a specialization."


class SquadBuilder(QWidget):
    edited = Signal(str, object, object)
    """The step's name, a function from a unit to what it becomes, and the run of typing that it is part of."""

    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self._panel = panel
        self._shown: object = None
        self._troops: Sequence[Troops] = ()
        self.slots: list[QToolButton] = []
        self._row = row(spacing=3)
        self._specialization = SchemaForm(_SPECIALIZATION, self._choices)
        self._specialization.edited.connect(self._specialize)
        self._note = label(role="quiet")
        self._squad = holding(column(self._row, self._specialization, self._note, spacing=5))
        self._state = RecordForm(Fielding, self._choices, _STATE, _PATCHES)
        self._state.edited.connect(self._take)
        self.setLayout(column(self._squad, self._state, spacing=5))

    @property
    def _rules(self) -> Rules:
        return self._panel.document.rules

    def _choices(self, kind: str) -> Sequence[PickerItem] | None:
        rules = self._rules
        if kind == "specialization":
            special = squads.specializations(rules)
            return [each for each in self._panel.choices("badge") or () if each.id in special]
        if kind == "fortification":
            forts = [name for name, obstacle in rules.obstacles.items() if obstacle.stats.fortification]
            return [each for each in self._panel.choices("obstacle") or () if each.id in forts]
        return troops_choices(self._panel, self._troops, kind)

    def show_troops(self, troops: Sequence[Troops]) -> None:
        """It hides itself if it has nothing to set. Squads that are alike are built together."""
        rules, self._troops = self._rules, troops
        if not troops:
            self.hide()
            return
        makes = {(squads.figures_of(rules, each), unit_type_of(rules, each).figures) for each in troops}
        all_squads = all(figures for figures, _ in makes)
        is_unset = not any(each.squad.aboard or each.squad.fortification for each in troops)
        hidden = ("aboard", "fortification") * (is_unset and not all_squads)
        states = [each.squad for each in troops]
        self.setVisible(show_in_use(self._state, self._panel.document, states, hidden=hidden))
        self._squad.setVisible(all_squads and len(makes) == 1)
        if all_squads and len(makes) == 1:
            figures, room = makes.pop()
            special = {squads.specialization_of(rules, each) for each in troops}
            heavy = any(rules.figures[name].heavy_weapon for name in figures if name in rules.figures)
            self._specialization.show_values([{"specialization": name} for name in special])
            self._specialization.setEnabled(any(special) or not heavy)
            say(self._note, _NOT_BOTH * heavy)
            self._show_slots(figures, room, any(special))

    def _show_slots(self, figures: tuple[str, ...], room: int, specialized: bool) -> None:
        rules = self._rules
        if self._shown == (state := (figures, room, specialized, rules)):
            return
        self._shown = state
        focused = [position for position, button in enumerate(self.slots) if button.hasFocus()]
        old = self.slots
        empty = [""] * max(0, room - slots_filled(figures, rules.figures))
        self.slots = [
            self._slot(position, name, specialized) for position, name in enumerate((*figures, *empty))
        ]
        for button, name in zip(self.slots, (*figures, *empty), strict=True):
            self._row.addWidget(button, slots_filled((name,), rules.figures))
            button.show()
        for position in focused if self.slots else ():
            self.slots[min(position, len(self.slots) - 1)].setFocus()
        for button in old:
            discard(button)

    def _slot(self, position: int, name: str, specialized: bool) -> QToolButton:
        rules, button = self._rules, QToolButton()
        figure = rules.figures.get(name)
        title = figure.name if figure else name or "Empty"
        button.setText(literal(title))
        button.setAccessibleName(f"Slot {position + 1}: {title}")
        button.setToolTip(
            tip(f"{title}\n{sentence(describe_figure(figure))}" if figure else "Click to fill it.")
        )
        button.setIcon(figure_icon(rules, name))
        button.setIconSize(QSize(36, 36))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.setStyleSheet(
            "QToolButton { border: 1px solid palette(mid); border-radius: 5px; padding: 2px; }"
        )
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu = QMenu(button)
        menu.setToolTipsVisible(True)
        for each, kind in rules.figures.items():
            entry = menu.addAction(
                figure_icon(rules, each), literal(kind.name), partial(self._fill, position, each)
            )
            entry.setEnabled(not (specialized and kind.heavy_weapon))
            entry.setToolTip(tip(sentence(describe_figure(kind)) if entry.isEnabled() else _NOT_BOTH))
        if name:
            menu.addSeparator()
            menu.addAction("Empty", partial(self._fill, position, ""))
        button.setMenu(menu)
        return button

    def _fill(self, position: int, figure: str) -> None:
        change = partial(squads.with_figure, self._rules, position=position, figure=figure)
        self.edited.emit("Change a squad's figures", change, None)

    def _specialize(self, edit: Edit) -> None:
        self.edited.emit(
            step_name(edit), partial(squads.with_specialization, self._rules, name=edit.value or ""), None
        )

    def _take(self, edit: Edit) -> None:
        self.edited.emit(
            step_name(edit), partial(set_at, path=("squad", *edit.path), value=edit.value), edit.run
        )
