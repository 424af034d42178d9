"""The rules in force as plain sentences."""

from functools import partial
from html import escape
from itertools import groupby

from PySide6.QtCore import QEvent, QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTextBrowser

from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.page import Page
from hexwright.editor.widgets.basic import check_box, push_button, search_box
from hexwright.editor.widgets.layouts import column, row
from hexwright.editor.widgets.views import keeping_place
from hexwright.engine.authoring.rules_text import Line, rules_in_force

_MARKED = """\
<table width="100%" cellpadding="4" cellspacing="0" style="margin: 2px 0; background: rgba(217, 165, 33, 0.2)">
<tr><td>{text}<br><span style="color: {quiet}">{note}</span></td></tr></table>"""


class SummaryPage(Page):
    def __init__(self, controller: RulesController) -> None:
        super().__init__(controller)
        self._lines: list[Line] = []
        self._asked: tuple[object, bool] = (None, False)
        self.search = search_box("Search the rules", self._show)
        self._only = check_box("Only what differs from the ruleset", self._show)
        self._generated = check_box("Generated sentences, in place of authors' own words", self.refresh)
        self._text = QTextBrowser(openLinks=False)
        self._text.setAccessibleName("The rules in force")
        self._text.document().setDocumentMargin(12)
        self._text.anchorClicked.connect(self._follow)
        copy = push_button(
            "Copy", self._copy, "Copy what is shown, to paste into a briefing or a forum post."
        )
        self.setFocusProxy(self.search)
        self.setLayout(
            column(
                row(self.search, copy, spacing=10),
                row(self._only, self._generated, None, spacing=16),
                self._text,
            )
        )

    def refresh(self) -> None:
        scenario, generated = self.controller.scenario, self._generated.isChecked()
        if scenario is not self._asked[0] or generated != self._asked[1]:
            self._asked = scenario, generated
            job = partial(rules_in_force, scenario, generated=generated)
            self.controller.shell.background.submit(self, job, self._take)

    def _take(self, lines: list[Line]) -> None:
        self._lines = lines
        self._show()

    def _wanted(self) -> list[Line]:
        words = self.search.text().casefold().split()
        return [
            line
            for line in self._lines
            if (line.changed_by or not self._only.isChecked())
            and all(word in f"{line.heading} {line.text} {line.changed_by}".casefold() for word in words)
        ]

    def _show(self) -> None:
        parts = []
        for heading, lines in groupby(self._wanted(), lambda line: line.heading):
            parts += [f"<h3>{escape(heading)}</h3>", *map(self._paragraph, lines)]
        nothing = "No rule has those words." if self.search.text() else "Nothing differs from the ruleset."
        with keeping_place(self._text):
            self._text.setHtml("".join(parts) or f"<p>{nothing}</p>")

    def _paragraph(self, line: Line) -> str:
        palette, text = self.palette(), escape(line.text)
        name, colon, rest = text.partition(": ")
        if len(line.path) > 1 and colon:
            link = f'href="rule:{self._lines.index(line)}" style="text-decoration: none; font-weight: bold"'
            text = f"<a {link}>{name}</a>: {rest}"
        if not line.changed_by:
            return f'<p style="margin: 3px 4px">{text}</p>'
        was = f" Before: {line.before.partition(': ')[2]}" if line.before else ""
        note = escape(f"From {line.changed_by}.{was}")
        return _MARKED.format(text=text, quiet=palette.placeholderText().color().name(), note=note)

    def _follow(self, link: QUrl) -> None:
        self.controller.sought.emit((*self.controller.stack.home, *self._lines[int(link.path())].path))

    def _copy(self) -> None:
        sections = groupby(self._wanted(), lambda line: line.heading)
        text = "\n\n".join(
            "\n".join([heading, *(f"- {line.text}" for line in lines)]) for heading, lines in sections
        )
        QGuiApplication.clipboard().setText(text)
        self.controller.shell.status("Copied the rules that are shown.")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.layout():
            self._show()
        super().changeEvent(event)
