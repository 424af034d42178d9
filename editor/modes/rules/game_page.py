"""The ruleset, and the three parts of a game: command, combat and victory."""

from functools import partial

from PySide6.QtWidgets import QWidget

from hexwright.editor.modes.rules import rulesets, sharing
from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.entry_editor import differences
from hexwright.editor.modes.rules.examples_list import ExamplesList
from hexwright.editor.modes.rules.page import Page, card, reflowed
from hexwright.editor.modes.rules.rule_form import RuleForm, briefly, schema_of
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import discard, label, menu_button, push_button, say, selectable
from hexwright.editor.widgets.choices import PickerItem
from hexwright.editor.widgets.form import Edit, SchemaForm
from hexwright.editor.widgets.layouts import Grow, column, holding, row, scrolling
from hexwright.editor.widgets.records import values_of
from hexwright.engine.authoring import ruleset_files, variant_list
from hexwright.engine.authoring.rules_text import Line, rules_in_force
from hexwright.engine.core import plugins
from hexwright.schema.base.data import EMPTY, Data, KeyPath, merged, thaw, value_at
from hexwright.schema.base.problems import FileError, quoted
from hexwright.schema.base.records import Record, read_record
from hexwright.schema.catalog.layers import ruleset_chain
from hexwright.schema.catalog.rulebook import SEAMS
from hexwright.schema.edits.keyed import data_with
from hexwright.schema.edits.starting import with_ruleset
from hexwright.schema.model.rules import Players, Rules
from hexwright.schema.model.scenario import Scenario


def _installed(seam: str) -> dict[str, tuple[str, type[Record] | None]]:
    """Each part that can be chosen, with its title and its settings."""
    found: dict[str, tuple[str, type[Record] | None]] = {}
    for name in plugins.names(seam):
        try:
            part = plugins.load(seam, name)
            found[name] = (getattr(part, "title", name), getattr(part, "Settings", None))
        except plugins.PluginError:
            found[name] = (f"{name} (broken)", None)
    return found


class _Chooser(SchemaForm):
    title_width = RuleForm.title_width


class _Seam(QWidget):
    def __init__(self, controller: RulesController, seam: str) -> None:
        super().__init__()
        self.setObjectName(seam)
        self._controller, self._seam, self._parts = controller, seam, _installed(seam)
        described = schema_of(Rules)["properties"][seam]
        titles = {name: title for name, (title, _) in self._parts.items()}
        use = {"title": described["title"], "enum": list(titles), "x-titles": titles}
        self._chooser = _Chooser({"properties": {"use": use}, "required": ["use"]})
        self._chooser.edited.connect(self._choose)
        self._note, self._trouble = label(role="quiet"), label(role="warning")
        self.sentences = selectable()
        self._form: RuleForm | None = None
        self._kind: type[Record] | None = None
        self._box = column(
            label(described["description"], "heading"), self._chooser, self._note, self._trouble
        )
        self.setLayout(column(self._box, self.sentences, spacing=10))

    @property
    def _inherited(self) -> dict[str, Data]:
        """One part's settings mean nothing to another."""
        stack = self._controller.stack
        beneath, chosen = getattr(stack.beneath, self._seam), getattr(stack.rules, self._seam)
        settings: dict[str, Data] = thaw(beneath.settings if beneath.use == chosen.use else EMPTY)
        return settings

    @property
    def _usual(self) -> dict[str, Data]:
        return values_of(read_record(self._kind or Record, self._inherited))

    @property
    def _own(self) -> dict[str, Data]:
        own = thaw(value_at(self._controller.stack.own, (self._seam, "with")))
        return own if isinstance(own, dict) else {}

    def _place(self) -> KeyPath:
        return (*self._controller.stack.home, self._seam, "with")

    def refresh(self) -> None:
        controller, stack, seam = self._controller, self._controller.stack, self._seam
        chosen, later = getattr(stack.rules, seam).use, stack.overriding_variant((seam, "use"))
        self._chooser.show_values([{"use": chosen}])
        self._chooser.setEnabled(later is None)
        note = f"The variant {later.title} decides this. Its parameters are under Variants." if later else ""
        say(self._note, note)
        faults = controller.problems_under((*stack.home, seam))
        unshown = (fault for fault in faults if fault.path[len(stack.home) + 1 :][:1] != ("with",))
        say(self._trouble, "\n".join(map(briefly, unshown)))
        kind = None if later else self._parts.get(chosen, ("", None))[1]
        if kind is not self._kind:
            if self._form:
                discard(self._form)
            self._kind, self._form = kind, None
            if kind:
                self._form = RuleForm(controller, self._place, kind, overrides=True, explained=True)
                self._form.edited.connect(self._set)
                self._box.addWidget(self._form)
        if self._form:
            notes = {
                key: f"{layer.title} comes later, and has the last word on this."
                for key in self._form.keys
                if (layer := stack.overriding_variant((seam, "with", key)))
            }
            own = {key: merged(self._inherited.get(key), value) for key, value in self._own.items()}
            self._form.show_data(own, self._usual, notes)

    def _choose(self, edit: Edit) -> None:
        same = edit.value == getattr(self._controller.stack.beneath, self._seam).use
        step = f"Use {self._parts[edit.value][0].lower()} for {self._seam}"
        self._controller.put(step, (self._seam,), None if same else {"use": edit.value})

    def _set(self, edit: Edit) -> None:
        key = str(edit.path[0])
        shown = {**self._usual, **merged(self._inherited, self._own)}
        value = data_with(shown, edit.path, edit.value).get(key)
        # A part's own defaults are replaced whole. Only a layer beneath is merged with.
        value = (
            None if value in (None, self._usual.get(key)) else differences(value, self._inherited.get(key))
        )
        self._controller.put(f"Change {edit.title.lower()}", (self._seam, "with", key), value, edit.run)


class GamePage(Page):
    def __init__(self, controller: RulesController) -> None:
        super().__init__(controller)
        self._ruleset = _Chooser(schema_of(Scenario), self._rulesets, ("ruleset",))
        self._ruleset.edited.connect(lambda edit: self._use_ruleset(edit.value))
        self._about, self._trouble = label(role="quiet"), label(role="warning")
        self._worded: object = None
        self._seams = [_Seam(controller, seam) for seam in SEAMS]
        self._players = RuleForm(
            controller, lambda: (*controller.stack.home, "players"), Players, overrides=True
        )
        self._players.edited.connect(self._set_players)
        new = menu_button("New ruleset", partial(rulesets.list_starts, controller))
        choosing = holding(
            row(Grow(self._ruleset), push_button("From a file…", self._browse), new, spacing=4)
        )
        hint = "Write what you have changed on these pages into the ruleset's file, for every scenario that uses it."
        self._keep = push_button(
            "Move my changes into the ruleset", partial(rulesets.keep_changes, controller), hint
        )
        heading = label("The ruleset: the game that everything else changes.", "heading")
        self._examples = ExamplesList(controller)
        first = card(
            heading, choosing, self._about, self._trouble, self._examples, holding(row(self._keep, None))
        )
        last = card(label("Teams: how many people command each side.", "heading"), self._players)
        self._scroll = scrolling(
            column(first, *map(card, self._seams), last, None, margin=(0, 0, 6, 0), spacing=8)
        )
        self.setLayout(column(self._scroll))

    def _rulesets(self, kind: str) -> list[PickerItem]:
        known, name = list(self.controller.choices(kind) or ()), self.controller.scenario.ruleset
        return known + [PickerItem(name, name)] * all(choice.id != name for choice in known)

    def reveal(self, path: KeyPath) -> None:
        self.refresh()
        if path and path[0] in SEAMS:
            self._scroll.ensureWidgetVisible(self._seams[SEAMS.index(str(path[0]))])

    def refresh(self) -> None:
        controller = self.controller
        self._ruleset.show_values([{"ruleset": controller.scenario.ruleset}])
        try:
            file, ruleset = ruleset_chain(controller.scenario.ruleset, controller.scenario.folder).popitem()
        except (FileError, KeyError):
            file, ruleset = None, None
        self._examples.show_examples(ruleset, file)
        self._keep.setVisible(ruleset_files.own_file(controller.scenario) is not None)
        self._keep.setEnabled(bool(controller.scenario.rules))
        say(self._about, reflowed(ruleset.description) if ruleset else "")
        say(self._trouble, "\n".join(problem.message for problem in controller.problems_under(("ruleset",))))
        for seam in self._seams:
            seam.refresh()
        if controller.stack is not self._worded:
            self._worded = controller.stack
            controller.shell.background.submit(
                self, partial(rules_in_force, controller.stack.scenario), self._show_lines
            )
        later = controller.stack.overriding_variant(("players",))
        notes = {self._players.keys[-1]: f"The variant {later.title} decides this."} if later else {}
        self._players.setEnabled(later is None)
        usual = values_of((controller.stack.rules if later else controller.stack.beneath).players)
        self._players.show_data(None if later else controller.stack.own.get("players"), usual, notes)

    def _show_lines(self, lines: list[Line]) -> None:
        for name, seam in zip(SEAMS, self._seams, strict=True):
            say(seam.sentences, "\n".join(f"•  {line.text}" for line in lines if line.path == (name,)))

    def _use_ruleset(self, name: str) -> None:
        self.controller.commit("Change the ruleset", with_ruleset(self.controller.scenario, name))

    def _browse(self) -> None:
        if path := sharing.choose_rules_file(self.controller, "ruleset"):
            with dialogs.reporting(
                self.controller.shell.widget, f"{quoted(path.name)} cannot be used as a ruleset."
            ):
                ruleset_chain(str(path))
                self._use_ruleset(variant_list.reference_to(self.controller.scenario, "ruleset", path))

    def _set_players(self, edit: Edit) -> None:
        value = differences(edit.value, values_of(self.controller.stack.beneath.players)[str(edit.path[0])])
        self.controller.put("Change the teams", ("players", *edit.path), value, edit.run)
