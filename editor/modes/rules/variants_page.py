"""Switching variants on and off, and setting their parameters."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QHideEvent, QPalette
from PySide6.QtWidgets import QBoxLayout, QListWidgetItem, QMenu

from hexwright.editor.modes.rules import sharing
from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.examples_list import ExamplesList
from hexwright.editor.modes.rules.page import Page, problem_colour, reflowed, side_list
from hexwright.editor.modes.rules.parameters import ParametersEditor
from hexwright.editor.modes.rules.rule_form import RuleForm, briefly
from hexwright.editor.modes.rules.script_field import moved
from hexwright.editor.widgets.basic import (
    discard,
    label,
    menu_button,
    push_button,
    say,
    search_box,
    selectable,
    tip,
)
from hexwright.editor.widgets.choices import PickerItem
from hexwright.editor.widgets.form import Edit
from hexwright.editor.widgets.layouts import Grow, column, row, scrolling
from hexwright.editor.widgets.records import RecordForm
from hexwright.engine.authoring import variant_list
from hexwright.engine.authoring.variant_list import Offer
from hexwright.engine.language.formulas import vocabulary
from hexwright.engine.language.formulas.english import noun_for
from hexwright.engine.language.formulas.values import SIDE
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.problems import Problem
from hexwright.schema.base.records import changed
from hexwright.schema.catalog import library
from hexwright.schema.catalog.rulebook import SEAMS
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.edits.variants import embed
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.variants import Variant


class VariantsPage(Page):
    def __init__(self, controller: RulesController) -> None:
        super().__init__(controller)
        self._offers: list[Offer] = []
        self._row = 0
        self._trial = variant_list.Preview()
        self._tried: object = None
        self._document: object = None
        self._library: tuple[object, list[Offer]] = (None, [])
        self._search = search_box("Search the variants", self._filter)
        self._search.setFixedWidth(220)
        self._list = side_list("Variants", 220)
        self._list.currentRowChanged.connect(self._pick)
        self._list.itemChanged.connect(self._tick)
        add = menu_button("Add", self._list_sources)
        hint = "Where two variants change the same thing, the lower one wins."
        self._up, self._down = (
            push_button(t, partial(self._move, by), hint) for t, by in (("Up", -1), ("Down", 1))
        )
        left = column(self._search, self._list, row(add, self._up, self._down, spacing=4), spacing=4)
        self.setLayout(row(left, Grow(scrolling(self._details())), spacing=12))

    def _list_sources(self, menu: QMenu) -> None:
        menu.addAction("From a file…", partial(self._add, sharing.add_file))
        menu.addAction("From the clipboard", partial(self._add, sharing.add_pasted))
        menu.addAction("A new one of my own…", partial(self._add, sharing.add_new))

    def _details(self) -> QBoxLayout:
        self._title, self._origin = label(role="subtitle"), label(role="quiet")
        self._about, self._changes, self._trouble = selectable(), selectable(), label(role="warning")
        self._switch = push_button("", lambda: self._set_on(self._offer, not self._offer.is_on))
        self._embed = push_button(
            "Embed", self._embed_it, "Copy it into the scenario, to edit it or to do without its file."
        )
        self._edit = push_button("Edit its rules", self._edit_it)
        self._save = push_button(
            "Save as a file…", lambda: sharing.save_as_variant(self.controller, self._offer.number)
        )
        self._remove = push_button("Remove", self._remove_it)
        self._naming = RecordForm(Variant, self.controller.choices, ("name", "description"))
        self._naming.edited.connect(self._rename)
        self._form: RuleForm | None = None
        self._form_of: object = None
        self._form_box = column()
        self._parameters_heading = label("Its settings in this scenario", "heading")
        self._changes_heading = label("What it does in this scenario", "heading")
        title = column(self._title, self._origin, spacing=0)
        buttons = row(self._switch, self._embed, self._edit, self._save, self._remove, None, spacing=4)
        about = (self._trouble, self._about, self._naming)
        self._declared, self._examples = ParametersEditor(self.controller), ExamplesList(self.controller)
        settings = (self._parameters_heading, self._form_box)
        details = (*settings, self._changes_heading, self._changes, self._examples, self._declared)
        return column(title, buttons, *about, *details, None, margin=(0, 0, 8, 8), spacing=9)

    @property
    def _offer(self) -> Offer:
        return self._offers[self._row]

    def hideEvent(self, event: QHideEvent) -> None:
        """A variant's file may be changed while the page is away."""
        self._library = (None, [])
        super().hideEvent(event)

    def reveal(self, path: KeyPath) -> None:
        self.refresh()
        if path and isinstance(path[0], int):
            self._pick(path[0])

    def _pick(self, position: int) -> None:
        if 0 <= position < len(self._offers):
            self._row = position
            self.refresh()

    def _filter(self, words: str) -> None:
        found = [row for row, offer in enumerate(self._offers) if offer.has_words(words)]
        named = [row for row in found if words.casefold() in self._offers[row].title.casefold()]
        self._pick(self._row if not words else next(iter(named or found), self._row))

    def _problems(self, offer: Offer) -> list[Problem]:
        if offer.is_on and offer.number is not None:
            return self.controller.problems_under(("variants", offer.number))
        return list(self._trial.objections) if offer.id == self._trial.id else []

    def refresh(self) -> None:
        scenario, was = self.controller.scenario, self._offer.id if self._offers else ""
        if self._document is not self.controller.document:
            self._document, was, self._row = self.controller.document, "", 0
        # Reading the whole library at every keystroke would be slow.
        parts = [getattr(self.controller.document.rules, seam).use for seam in SEAMS]
        if (key := (scenario.ruleset, scenario.folder, parts, library.files_of("variant"))) != self._library[
            0
        ]:
            self._library = key, variant_list.from_library(scenario)
        self._offers = variant_list.offers(scenario, self._library[1])
        ids = [offer.id for offer in self._offers]
        if ids[self._row : self._row + 1] != [was]:
            self._row = ids.index(was) if was in ids else min(self._row, len(ids) - 1)
        with QSignalBlocker(self._list):
            while self._list.count() > len(ids):
                self._list.takeItem(len(ids))
            for position, offer in enumerate(self._offers):
                self._show_item(self._list.item(position) or QListWidgetItem(self._list), offer)
            self._list.setCurrentRow(self._row)
        self._show_offer(self._offer)
        if (scenario, self._offer) != self._tried:
            self._tried = (scenario, self._offer)
            job = partial(variant_list.try_out, scenario, self._offer)
            self.controller.shell.background.submit(self, job, self._take_trial)

    def _take_trial(self, trial: variant_list.Preview) -> None:
        self._trial = trial
        if self.isVisible():
            self.refresh()

    def _show_item(self, item: QListWidgetItem, offer: Offer) -> None:
        problems = self._problems(offer)
        item.setHidden(not offer.has_words(self._search.text()))
        item.setText(offer.title)
        item.setCheckState(Qt.CheckState.Checked if offer.is_on else Qt.CheckState.Unchecked)
        role = QPalette.ColorRole.Text if offer.fits else QPalette.ColorRole.PlaceholderText
        item.setForeground(
            QColor(problem_colour(problems)) if problems and offer.is_on else self.palette().color(role)
        )
        item.setToolTip(tip("\n".join([offer.title, *(problem.message for problem in problems)])))

    def _show_offer(self, offer: Offer) -> None:
        variant, number, embedded = offer.variant, offer.number, offer.use.embedded
        self._title.setText(offer.title)
        self._origin.setText(offer.origin)
        self._switch.setText("Switch off" if offer.is_on else "Switch on")
        self._embed.setVisible(variant is not None and not embedded)
        for widget in (self._edit, self._save, self._naming):
            widget.setVisible(bool(embedded))
        self._remove.setVisible(number is not None and not offer.in_library)
        self._up.setEnabled(bool(number))
        self._down.setEnabled(number is not None and number < len(self.controller.scenario.variants) - 1)
        said = [briefly(p) for p in self._problems(offer) if p.path[2:3] != ("with",)]
        if said and not offer.is_on:
            said.insert(0, "If it were switched on:")
        say(self._trouble, offer.fault or "\n".join(said))
        say(self._about, reflowed(variant.description) if variant and not embedded else "")
        if embedded:
            self._naming.show_records([embedded])
        changes = self._trial.changes if offer.id == self._trial.id else ()
        say(self._changes, "\n".join(f"•  {text}" for text in changes))
        self._changes_heading.setVisible(bool(changes))
        self._parameters_heading.setVisible(bool(variant and variant.parameters))
        self._declared.show_variant(number if embedded else None)
        self._examples.show_offer(offer)
        schema = variant.form() if variant else None
        if schema != self._form_of:
            if self._form:
                discard(self._form)
            self._form_of, self._form = schema, None
            if schema:
                self._form = RuleForm(
                    self.controller,
                    self._place,
                    schema,
                    choices=self._choices,
                    overrides=True,
                    explained=True,
                )
                self._form.setObjectName("parameters")
                self._form.edited.connect(self._set_parameter)
                self._form_box.addWidget(self._form)
        if self._form and variant:
            self._form.show_data(variant.tidy(offer.use.settings), variant.values({}))

    def _place(self) -> KeyPath:
        return ("variants", variant_list.place_of(self.controller.scenario, self._offer), "with")

    def _choices(self, kind: str) -> list[PickerItem] | None:
        """A variant is for any scenario, so it may know a side by when it moves or where it sits."""
        found = self.controller.choices(kind)
        roles = [name for name, word in vocabulary.ALWAYS.items() if word.kind == kind == SIDE]
        by_role = [PickerItem(name, noun_for(name).capitalize()) for name in roles]
        return None if found is None else [*found, *by_role]

    def _tick(self, item: QListWidgetItem) -> None:
        self._row = self._list.row(item)
        self._set_on(self._offer, item.checkState() == Qt.CheckState.Checked)

    def _set_on(self, offer: Offer, on: bool) -> None:
        after = variant_list.switched(self.controller.scenario, offer, on)
        self.controller.commit(f"Switch {'on' if on else 'off'} {offer.title}", after)

    def _listed(self) -> Scenario:
        """The scenario with the picked variant in its list."""
        scenario, offer = self.controller.scenario, self._offer
        return variant_list.switched(scenario, offer, True) if offer.number is None else scenario

    def _set_parameter(self, edit: Edit) -> None:
        offer = self._offer
        usual = offer.variant.values({}).get(str(edit.path[0])) if offer.variant else None
        scenario = set_at(
            self._listed(), (*self._place(), *edit.path), None if edit.value == usual else edit.value
        )
        self.controller.commit(f"Change {offer.title}: {edit.title.lower()}", scenario, edit.run)

    def _rename(self, edit: Edit) -> None:
        scenario = set_at(self.controller.scenario, (*self._place()[:2], "embedded", *edit.path), edit.value)
        self.controller.commit(f"Change the variant's {edit.title.lower()}", scenario, edit.run)

    def _move(self, by: int) -> None:
        scenario = self.controller.scenario
        variants = tuple(moved(list(scenario.variants), self._row, by))
        self.controller.commit(f"Move {self._offer.title}", changed(scenario, variants=variants))

    def _add(self, run: Callable[[RulesController], None]) -> None:
        before = self.controller.scenario.variants
        self._search.clear()
        run(self.controller)
        added = (n for n, use in enumerate(self.controller.scenario.variants) if use not in before)
        self._pick(next(added, self._row))

    def _embed_it(self) -> None:
        number = variant_list.place_of(self.controller.scenario, self._offer)
        self.controller.commit(f"Embed {self._offer.title}", embed(self._listed(), number))

    def _edit_it(self) -> None:
        self.controller.sought.emit((*self._place()[:2], "embedded", "rules"))

    def _remove_it(self) -> None:
        self.controller.commit(
            f"Remove {self._offer.title}", set_at(self.controller.scenario, self._place()[:2], None)
        )
