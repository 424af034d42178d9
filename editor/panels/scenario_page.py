"""The inspector's page for the scenario as a whole."""

from functools import partial

from hexwright.editor.art.icons import side_colour
from hexwright.editor.panels.decks import HeadquartersForm, TokensSection
from hexwright.editor.panels.relevance import show_in_use
from hexwright.editor.shell.panel import Panel, step_name
from hexwright.editor.widgets.basic import discard, icon_button, label, push_button
from hexwright.editor.widgets.form import Edit
from hexwright.editor.widgets.layouts import column, holding, row
from hexwright.editor.widgets.records import RecordForm
from hexwright.engine.authoring.renaming import rename
from hexwright.engine.rules.victory.control import ControlSettings
from hexwright.schema.base.problems import quoted
from hexwright.schema.base.records import changed
from hexwright.schema.edits.keyed import remove_at, set_at, unused_id
from hexwright.schema.model.features import has_headquarters, has_objectives
from hexwright.schema.model.nations import NATIONS
from hexwright.schema.model.scenario import Briefing, Scenario, Side
from hexwright.schema.model.squads import Headquarters

_SIDE_KEYS = ("name", "medals", "cards", "draws", "colour", "seat", "country", "id")
_SIDE_PATCHES: dict[str, dict[str, object]] = {
    "country": {"x-suggested": list(NATIONS.values()), "x-blank": "Such as Poland"},
    "cards": {"title": "Cards in hand"},
    "draws": {"x-blank": "1 card a turn"},
    "seat": {"title": "Sits at"},
    "id": {"title": "Short name"},
}
_OPPOSITE = {"top": "bottom", "bottom": "top"}


class ScenarioPage:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._shown: object = None
        self._board = label(role="quiet", wrap=False)
        self._title = RecordForm(Briefing, keys=("title",))
        self._title.edited.connect(lambda edit: panel.apply(("text", panel.scenario.language), edit))
        patches = {
            "first": {"title": "Moves first", "x-blank": "The side at the bottom"},
            "art": {"x-blank": "Illustrated"},
        }
        self._form = RecordForm(Scenario, panel.choices, ("first", "ruleset", "art"), patches)
        self._form.edited.connect(partial(panel.apply, ()))
        self._length = RecordForm(ControlSettings, keys=("rounds",))
        self._length.edited.connect(partial(panel.apply, ("rules", "victory", "with")))
        self._sides: list[_SideSection] = []
        self._side_box = column(spacing=0)
        self._add = push_button("Add a side", self._add_side)
        heading = row(label("Scenario", "heading", wrap=False), None, self._board)
        self._board.setMinimumWidth(1)
        self._tokens = TokensSection(panel)
        parts = (
            heading,
            self._title,
            self._form,
            self._length,
            self._side_box,
            row(self._add, None),
            self._tokens.widget,
        )
        self.layout = column(*parts, None, margin=10, spacing=5)

    def refresh(self) -> None:
        scenario = self._panel.scenario
        referred = (
            self._panel.document.rules,
            scenario.art,
            scenario.tokens,
            scenario.zones,
            scenario.reinforcements,
        )
        state = (scenario.text, scenario.board, scenario.sides, scenario.first, scenario.ruleset, referred)
        if state == self._shown:
            return
        self._shown = state
        board = scenario.board
        self._board.setText(f"{board.columns} × {board.rows}, {board.face}")
        self._title.show_records([scenario.briefing])
        self._form.show_records([scenario])
        rules = self._panel.document.rules
        self._length.setVisible(has_objectives(rules))
        self._length.show_values([rules.victory.settings])
        while len(self._sides) > len(scenario.sides):
            discard(self._sides.pop().widget)
        while len(self._sides) < len(scenario.sides):
            self._sides.append(_SideSection(self._panel, len(self._sides)))
            self._side_box.addWidget(self._sides[-1].widget)
        for section in self._sides:
            section.refresh()
        self._tokens.refresh()
        self._add.setVisible(len(scenario.sides) < 2)

    def _add_side(self) -> None:
        sides = self._panel.scenario.sides
        taken = {side.id for side in sides}
        side_id = unused_id("axis" if "allies" in taken else "allies", taken, "side")
        side = Side(id=side_id, seat="top" if sides and sides[0].seat == "bottom" else "bottom")
        self._panel.commit("Add a side", changed(self._panel.scenario, sides=(*sides, side)))


class _SideSection:
    def __init__(self, panel: Panel, position: int) -> None:
        self._panel, self._position = panel, position
        self._heading = label(role="heading")
        self._remove = icon_button("delete", "Remove this side", self._remove_side)
        self._form = RecordForm(Side, panel.choices, _SIDE_KEYS, _SIDE_PATCHES)
        self._form.setObjectName(f"side-{position}")
        self._form.edited.connect(self._take)
        self._staff: HeadquartersForm | None = None
        self._box = column(row(self._heading, self._remove), self._form, spacing=5)
        self.widget = holding(self._box)
        self.widget.setContentsMargins(0, 10, 0, 0)

    def refresh(self) -> None:
        scenario = self._panel.scenario
        side = scenario.sides[self._position]
        self._heading.setText(side.title)
        self._remove.setVisible(len(scenario.sides) > 2)
        usual = side_colour(remove_at(scenario, ("sides", self._position, "colour")), side.id)
        document = self._panel.document
        show_in_use(self._form, document, [side], {"colour": usual.name()})
        self._form.retitle("cards", "Starting cards" if has_headquarters(document.rules) else "Cards in hand")
        is_staffed = has_headquarters(document.rules) or document.rules.operations
        if self._staff is None and (is_staffed or side.hq != Headquarters()):
            self._staff = HeadquartersForm(self._panel, self._position)
            self._box.addWidget(self._staff)
        if self._staff:
            self._staff.setVisible(
                show_in_use(self._staff, document, [side.hq], document.rules.command.settings)
            )

    def _remove_side(self) -> None:
        self._panel.commit("Remove a side", remove_at(self._panel.scenario, ("sides", self._position)))

    def _take(self, edit: Edit) -> None:
        before, position = self._panel.scenario, self._position
        side = before.sides[position]
        if edit.path == ("id",):
            after = rename(before, "side", position, edit.value)
            if after != before and before.side(after.sides[position].id):
                self.refresh()
                self._form.show_error("id", f"must differ from the other side's, {quoted(edit.value)}.")
                return
        else:
            after = set_at(before, ("sides", position, *edit.path), edit.value)
        if edit.path == ("seat",) and len(before.sides) == 2:
            after = set_at(after, ("sides", 1 - position, "seat"), _OPPOSITE[edit.value])
        self._panel.commit(
            step_name(edit, "a side" if edit.path == ("name",) else side.title), after, edit.run
        )
        self.refresh()
