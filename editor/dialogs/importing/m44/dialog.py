"""The import report: each rule beside the sentence that called for it, and what became of the rest."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QDialog, QDialogButtonBox, QFrame, QMenu, QWidget

from hexwright.editor.dialogs.importing.m44.report import report_of, verdict_on, what_changes
from hexwright.editor.shell.document import Document
from hexwright.editor.widgets.basic import check_box, discard, label, literal, menu_button, push_button, say
from hexwright.editor.widgets.layouts import Grow, column, holding, row, scrolling
from hexwright.schema.base.problems import HexwrightError, quoted
from hexwright.schema.formats.m44.cues import Rule, cues, every_rule
from hexwright.schema.formats.m44.editions import is_outdated
from hexwright.schema.formats.m44.rereading import Reading, mark_as_flavour, switch, with_fuller_rules
from hexwright.schema.model.scenario import Scenario

_LONGEST = 400
_MOST_LIKELY = 5


class ReportDialog(QDialog):
    """It stays open beside the map, and each change is a step that can be undone."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document = document
        self._page, self._body = QWidget(), column(margin=(0, 0, 10, 0))
        self._refusal = label(role="warning")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        title = label(f"How {quoted(document.name)} plays in Hexwright", "subtitle")
        self.setLayout(
            column(title, Grow(scrolling(self._body)), self._refusal, buttons, margin=18, spacing=8)
        )
        self.resize(780, min(700, int(self.screen().availableSize().height() * 0.85)))
        document.changed.connect(self._show)
        self._show()

    def _edit(self, name: str, change: Callable[[Scenario], Scenario], _checked: bool = False) -> None:
        try:
            self._document.edit(name, change(self._document.scenario))
        except HexwrightError as error:
            self._show()
            say(self._refusal, str(error))

    def _switch(self, sentence: str, rule: Rule, on: bool, _checked: bool = False) -> None:
        name = f"Switch {'on' if on else 'off'} {rule.title}"
        self._edit(name, lambda scenario: switch(scenario, sentence, rule, on))

    def _show(self) -> None:
        scenario, page = self._document.scenario, column(spacing=4)
        report = report_of(scenario)
        say(self._refusal, "")
        if is_outdated(scenario):
            self._offer(page, scenario)
        if report.briefing:
            page.addWidget(label("The briefing", "heading"))
            for reading in report.briefing:
                page.addLayout(self._sentence(reading))
                page.addWidget(QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken))
            page.addSpacing(8)
        for heading, entries in report.sections():
            _add_list(page, heading, entries)
        page.addStretch(1)
        discard(self._page)
        self._page = holding(page)
        self._body.addWidget(self._page)
        self._page.show()

    def _offer(self, page: QBoxLayout, scenario: Scenario) -> None:
        try:
            lines = what_changes(scenario, with_fuller_rules(scenario))
        except HexwrightError as error:
            say(self._refusal, str(error))
            return
        about = "An earlier Hexwright imported this scenario. It can have fuller rules now, and your own edits stay."
        use = push_button(
            "Use the Fuller Rules", partial(self._edit, "Use the fuller rules", with_fuller_rules)
        )
        page.addLayout(row(Grow(label(about)), use, spacing=16))
        _add_list(page, "What would change", lines)

    def _sentence(self, reading: Reading) -> QBoxLayout:
        text, is_open = reading.text, reading.state in ("unread", "unplaced")
        controls = column(spacing=4)
        for each in reading.switches:
            box = check_box(each.rule.title, partial(self._switch, text, each.rule, not each.is_on))
            box.setChecked(each.is_on)
            controls.addWidget(box)
        if verdict := verdict_on(reading):
            controls.addWidget(label(verdict, "warning" if is_open else "quiet"))
        if verdict and (is_open or reading.state in ("skipped", "flavour")):
            buttons = row(menu_button("Attach a Rule", partial(self._list_rules, text)))
            if reading.state != "skipped":
                name = "Mark as Flavour" if is_open else "Not Flavour"
                mark = partial(mark_as_flavour, sentence=text, is_flavour=is_open)
                buttons.addWidget(push_button(name, partial(self._edit, name.capitalize(), mark)))
            buttons.addStretch(1)
            controls.addLayout(buttons)
        controls.addStretch(1)
        words = label(text[:_LONGEST] + "…" * (len(text) > _LONGEST), align="top")
        return row(Grow(words), holding(controls, width=330), margin=(0, 4, 0, 0), spacing=16)

    def _list_rules(self, sentence: str, menu: QMenu) -> None:
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        every, stems = sorted(cues(), key=lambda id_: cues()[id_].title), _stems(sentence)
        shared = {id_: len(stems & _stems(cues()[id_].title)) for id_ in every}
        likely = sorted(filter(shared.get, every), key=lambda id_: -shared[id_])[:_MOST_LIKELY]
        if likely:
            self._add_rules(sentence, menu, likely)
            menu.addSeparator()
        self._add_rules(sentence, menu, every)

    def _add_rules(self, sentence: str, menu: QMenu, ids: Iterable[str]) -> None:
        for id_ in ids:
            cue = cues()[id_]
            rules = [rule for rule in every_rule().values() if rule.id == id_]
            within = menu.addMenu(literal(cue.title)) if cue.side else menu
            for rule in rules:
                title = rule.side.capitalize() or "Both sides" if cue.side else literal(cue.title)
                within.addAction(title, partial(self._switch, sentence, rule, True))


def _stems(text: str) -> set[str]:
    """The starts of its longer words, but for those that nearly every rule has."""
    return set(re.findall(r"\b\w{4}", text.lower())) - {"alli", "axis", "play", "rule", "unit"}


def _add_list(page: QBoxLayout, heading: str, entries: Iterable[str]) -> None:
    page.addWidget(label(heading, "heading"))
    lines = [row(label("•", wrap=False, align="top"), Grow(label(entry))) for entry in entries]
    for line in lines or [row(label("Nothing.", "quiet"))]:
        page.addLayout(line)
    page.addSpacing(8)
