"""The inspector's page for what is selected. A section edits all the selected things of its kind at once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from hexwright.editor.art.sprites import Layer
from hexwright.editor.panels.badges import make_badge
from hexwright.editor.panels.relevance import show_in_use, troops_choices, without_idle
from hexwright.editor.panels.squad_builder import SquadBuilder
from hexwright.editor.panels.stack_strip import StackStrip
from hexwright.editor.shell.document import Document, Selection
from hexwright.editor.shell.panel import Panel, step_name
from hexwright.editor.widgets.basic import icon_button, label, push_button, say
from hexwright.editor.widgets.choices import PickerItem
from hexwright.editor.widgets.form import Edit, SchemaForm
from hexwright.editor.widgets.layouts import column, holding, row
from hexwright.editor.widgets.records import RecordForm, values_of
from hexwright.engine.authoring.renaming import rename
from hexwright.engine.authoring.rules_text import context_for
from hexwright.engine.base.words import counted, sentence
from hexwright.engine.text import describe
from hexwright.schema.base.codecs import Context
from hexwright.schema.base.data import EMPTY, Data
from hexwright.schema.base.problems import quoted
from hexwright.schema.base.records import Record
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.edits.entries import EntryList, hexes_of, indices_at, removed, with_entries
from hexwright.schema.edits.keyed import context_of, set_at
from hexwright.schema.edits.objectives import zone_kinds
from hexwright.schema.edits.squads import with_usual_figures
from hexwright.schema.edits.stacking import Stacking
from hexwright.schema.edits.terrain import paint
from hexwright.schema.model.board import VOID
from hexwright.schema.model.features import has_objectives, has_squads
from hexwright.schema.model.nations import NATIONS
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Edge, Label, Medal, Obstacle, Scenario, Troops, Unit, Zone
from hexwright.schema.model.squads import Control, Fielding

T = TypeVar("T", bound=Troops)
TROOPS_PATCHES: dict[str, dict[str, object]] = {
    "country": {"x-suggested": list(NATIONS.values()), "x-blank": "That of its side"},
    "figures": {"title": "Strength"},
    "medals": {"title": "Medals if lost"},
    "value": {"title": "Points"},
}
_EITHER = {"x-blank": "Either side"}
_CONTROL_KEYS = ("role", "owner", "points", "score")
_CONTROL_PATCHES = {
    "owner": {"title": "Held at first by", "x-blank": "Nobody"},
    "points": {"title": "CP a round"},
    "score": {"title": "VP a round"},
}
_ONE_AT_A_TIME = ("id", "at", "hexes")


def usual_for(rules: Rules, troops: Sequence[Troops]) -> dict[str, Data]:
    """The strength and worth that some units' types give them, where they all agree."""
    kinds = [
        values_of(kind, ("figures", "medals", "value")) for kind in {unit_type_of(rules, t) for t in troops}
    ]
    return {key: value for key, value in kinds[0].items() if all(kind.get(key) == value for kind in kinds)}


def edited_troops(troops: T, edit: Edit, context: Context | None = None) -> T:
    """A squad that is given another type gets that type's figures."""
    after = set_at(troops, edit.path, edit.value, context)
    return with_usual_figures(after) if after.type != troops.type else after


def _unit_rule(document: Document, unit: Unit) -> str:
    kind = unit_type_of(document.rules, unit)
    if kind.stats and unit.squad.figures:
        kind = replace(kind, stats=replace(kind.stats, figures=unit.squad.figures))
    kind = replace(kind, figures=unit.figures or kind.figures)
    return sentence(describe.describe_unit(kind, context_for(document.rules, document.scenario)))


def _ground_rule(document: Document, table: str, name: str) -> str:
    kind = getattr(document.rules, table).get(name)
    return (
        sentence(describe.describe_ground(kind, context_for(document.rules, document.scenario)))
        if kind
        else ""
    )


@dataclass(frozen=True)
class _Kind:
    table: EntryList
    noun: str
    layer: Layer
    record: type[Record]
    keys: tuple[str, ...]
    patches: Mapping[str, Mapping[str, Any]] = EMPTY
    rule: Callable[[Document, Any], str] = lambda document, thing: ""


_KINDS = (
    _Kind(
        "units",
        "unit",
        Layer.UNITS,
        Unit,
        ("type", "side", "badge", "figures", "name", "country", "medals", "value"),
        TROOPS_PATCHES,
        _unit_rule,
    ),
    _Kind(
        "medals",
        "medal",
        Layer.MEDALS,
        Medal,
        ("kind", "side", "worth", "hold", "enemy", "shared", "counted", "until_taken", "razes", "name", "at"),
        {
            "side": {"title": "Won by", **_EITHER},
            "enemy": {"x-titles": {"fewer": "Fewer than its own", "none": "None: sole control"}},
            "until_taken": {"title": "Kept until taken"},
            "razes": {"title": "Razes its hex"},
            "shared": {"x-blank": "Both have it"},
            "counted": {
                "x-titles": {"turn-start": "At the start of a turn", "turn-end": "At the end of a turn"}
            },
        },
        lambda document, medal: sentence(describe.describe_medal(document.scenario, medal)),
    ),
    _Kind(
        "obstacles",
        "obstacle",
        Layer.OBSTACLES,
        Obstacle,
        ("type", "side", "ends"),
        {"side": {"x-blank": "Whoever starts in it"}, "ends": {"x-blank": "As the map suggests"}},
        lambda document, obstacle: _ground_rule(document, "obstacles", obstacle.type),
    ),
    _Kind(
        "zones",
        "zone",
        Layer.ZONES,
        Zone,
        ("name", "kind", "number", "side", "hexes", "id"),
        {"side": _EITHER, "id": {"title": "Short name"}, "number": {"x-blank": "None"}},
    ),
    _Kind("labels", "place name", Layer.PLACE_NAMES, Label, ("text",), {"text": {"x-lines": 2}}),
    _Kind(
        "edges",
        "hex edge",
        Layer.EDGES,
        Edge,
        ("type",),
        rule=lambda document, edge: _ground_rule(document, "edges", edge.type),
    ),
)


class SelectionPage:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._heading = label(role="heading", wrap=False)
        terrain = {"type": "string", "x-refers": "terrain"}
        schema = {"properties": {"terrain": terrain}, "required": ["terrain"]}
        self._terrain = SchemaForm(schema, panel.choices)
        self._terrain.edited.connect(self._paint)
        self._rule = label(role="quiet")
        back = icon_button("close", "Select nothing", lambda: panel.document.select(Selection()))
        self._sections = [_Section(panel, kind) for kind in _KINDS]
        top, sections = row(self._heading, None, back), (section.widget for section in self._sections)
        self.layout = column(top, self._terrain, self._rule, *sections, None, margin=10, spacing=5)

    def refresh(self) -> None:
        document = self._panel.document
        hexes, scenario = document.selection.hexes, document.scenario
        one = f"Hex {next(iter(hexes)).label}" if len(hexes) == 1 else counted(len(hexes), "hex")
        self._heading.setText(one if hexes else "Selection")
        # Two kinds are enough to make it mixed, and thousands of hexes may be selected.
        kinds = (kind for kind in map(scenario.terrain_at, hexes) if kind != VOID)
        first = next(kinds, "")
        terrains = {first, next((kind for kind in kinds if kind != first), first)} - {""}
        self._terrain.setVisible(bool(terrains))
        self._terrain.setEnabled(Layer.TERRAIN not in document.locked)
        if terrains:
            self._terrain.show_values([{"terrain": terrain} for terrain in terrains])
        say(self._rule, _ground_rule(document, "terrain", terrains.pop()) if len(terrains) == 1 else "")
        for section in self._sections:
            section.refresh()

    def _paint(self, edit: Edit) -> None:
        document = self._panel.document
        painted = paint(document.scenario, document.rules, document.selection.hexes, edit.value)
        self._panel.commit(step_name(edit), painted)


class _Section:
    def __init__(self, panel: Panel, kind: _Kind) -> None:
        self._panel, self._kind = panel, kind
        self._heading, self._rule = label(role="heading", wrap=False), label(role="quiet")
        self._form: RecordForm | None = None
        self._control: RecordForm | None = None
        self._things: list[Any] = []
        self._squads: tuple[StackStrip, SquadBuilder] | None = None
        remove = icon_button("delete", f"Remove the selected {kind.noun}s", self._remove)
        heading = row(self._heading, None, remove)
        if kind.table == "units":
            heading.insertWidget(2, push_button("New badge…", self._make_badge, role="link"))
        self._box = column(heading, self._rule, spacing=5)
        self.widget: QWidget = holding(self._box)
        self.widget.setObjectName(kind.table)
        self.widget.setContentsMargins(0, 8, 0, 0)

    def _positions(self) -> list[int]:
        selection, table = self._panel.document.selection, self._kind.table
        found = [
            position
            for position, thing in enumerate(getattr(self._panel.scenario, table))
            if not selection.hexes.isdisjoint(hexes_of(thing))
        ]
        return [selection.entry[1]] if selection.entry and selection.entry[0] == table else found

    def refresh(self) -> None:
        document, kind = self._panel.document, self._kind
        things = self._things = [getattr(document.scenario, kind.table)[at] for at in self._positions()]
        self.widget.setVisible(bool(things))
        if not things:
            return
        if self._form is None:
            self._form = RecordForm(kind.record, self._choices, kind.keys, self._patches())
            self._form.edited.connect(self._take)
            self._box.insertWidget(1, self._form)
        locked = kind.layer in document.locked
        self.widget.setEnabled(not locked)
        noun = "objective" if kind.table == "medals" and has_objectives(document.rules) else kind.noun
        name = noun.capitalize() if len(things) == 1 else counted(len(things), noun)
        self._heading.setText(f"{name} (locked)" if locked else name)
        if kind.table == "units":
            self._show_squads(things)
        elif kind.table == "medals":
            self._show_control(things)
        usual = usual_for(document.rules, things) if kind.table == "units" else EMPTY
        show_in_use(self._form, document, things, usual, hidden=_ONE_AT_A_TIME * (len(things) > 1))
        rule = kind.rule(document, things[0])
        say(self._rule, rule if all(kind.rule(document, thing) == rule for thing in things[1:]) else "")

    def _choices(self, kind: str) -> Sequence[PickerItem] | None:
        return troops_choices(self._panel, self._things if self._kind.table == "units" else (), kind)

    def _patches(self) -> Mapping[str, Mapping[str, Any]]:
        def kinds() -> list[str]:
            offered = zone_kinds(self._panel.document.rules)
            return list(dict.fromkeys([*offered, *(zone.kind for zone in self._things)]))

        return {
            **self._kind.patches,
            **({"kind": {"x-offered": kinds}} if self._kind.table == "zones" else {}),
        }

    def _show_control(self, medals: Sequence[Medal]) -> None:
        if self._control is None:
            self._control = RecordForm(Control, self._panel.choices, _CONTROL_KEYS, _CONTROL_PATCHES)
            self._control.setObjectName("control")
            self._control.edited.connect(lambda edit: self._take(replace(edit, path=("control", *edit.path))))
            self._box.insertWidget(2, self._control)
        controls = [medal.control for medal in medals]
        self._control.setVisible(show_in_use(self._control, self._panel.document, controls))

    def _show_squads(self, units: Sequence[Unit]) -> None:
        """The stack and the builder, where the rules or the units need them."""
        document = self._panel.document
        is_needed = has_squads(document.rules) or Stacking(document.rules).has_leaders
        if self._squads is None and (is_needed or any(unit.squad != Fielding() for unit in units)):
            self._squads = StackStrip(self._panel), SquadBuilder(self._panel)
            self._squads[1].edited.connect(
                lambda name, change, run: self._panel.commit(name, self._changed(change), run)
            )
            self._box.insertWidget(1, self._squads[0])
            self._box.insertWidget(3, self._squads[1])
        if self._squads:
            places = {unit.at for unit in units}
            self._squads[0].show_stack(
                indices_at(document.scenario, "units", units[0].at) if len(places) == 1 else ()
            )
            self._squads[1].show_troops(units)

    def _edited(self, edit: Edit) -> Scenario:
        context = context_of(self._panel.scenario)
        if self._kind.table == "units":
            return self._changed(lambda unit: edited_troops(unit, edit, context))
        if edit.path == ("kind",):
            document = self._panel.document
            return self._changed(
                lambda each: without_idle(document, each, set_at(each, edit.path, edit.value))
            )
        return self._changed(lambda thing: set_at(thing, edit.path, edit.value, context))

    def _changed(self, change: Callable[[Any], Any]) -> Scenario:
        scenario, chosen = self._panel.scenario, set(self._positions())
        things = (
            change(thing) if position in chosen else thing
            for position, thing in enumerate(getattr(scenario, self._kind.table))
        )
        return with_entries(scenario, self._kind.table, things)

    def _take(self, edit: Edit) -> None:
        before, positions = self._panel.scenario, self._positions()
        name = step_name(edit, counted(len(positions), self._kind.noun))
        if edit.path == ("id",) and self._form:
            after = rename(before, "zone", positions[0], edit.value)
            if after != before and before.zone(after.zones[positions[0]].id):
                self.refresh()
                self._form.show_error("id", f"cannot be {quoted(edit.value)}: another zone has that.")
                return
        else:
            after = self._edited(edit)
        if edit.path[0] in _ONE_AT_A_TIME:
            # Stay on it, though its hexes may no longer be the selected ones.
            self._panel.document.select(
                Selection(self._panel.document.selection.hexes, (self._kind.table, positions[0]))
            )
        self._panel.commit(name, after, edit.run)

    def _remove(self) -> None:
        document, positions = self._panel.document, self._positions()
        after = removed(document.scenario, self._kind.table, set(positions))
        name = f"Remove {counted(len(positions), self._kind.noun)}"
        document.edit(name, after, selection=Selection(document.selection.hexes))

    def _make_badge(self) -> None:
        step = object()
        if badge := make_badge(self._panel.shell, self._panel.document, step):
            self._panel.commit("Make a badge", self._edited(Edit(("badge",), badge, "Badge")), step)
