"""The briefing, for the players: how to win, what is special, who is still to come, and the history."""

from collections.abc import Iterable, Iterator
from functools import partial
from html import escape

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QTextBrowser

from hexwright.editor.widgets.background import Background
from hexwright.editor.widgets.views import keeping_place
from hexwright.engine.base.words import counted, sentence
from hexwright.engine.core.setup import Setup
from hexwright.engine.text.describe import describe_group, describe_medal
from hexwright.schema.base.hexes import labels
from hexwright.schema.model.scenario import NOTE

_MOST_HEXES = 6


class Briefing(QTextBrowser):
    def __init__(self, background: Background) -> None:
        super().__init__()
        self._background = background
        self._wanted: tuple[Setup, bool] | None = None
        self._asked: object = None
        self.setAccessibleName("Briefing")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(10)

    def follow(self, setup: Setup, *, revealed: bool) -> None:
        if self._wanted and self._wanted[0] is not setup:
            self.clear()
        self._wanted = setup, revealed
        self._catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        if self._wanted and self._wanted != self._asked and self.isVisible():
            asked = self._asked = self._wanted
            self._background.submit(self, partial(_page, *asked), partial(self._take, asked))

    def _take(self, asked: object, page: str) -> None:
        if asked == self._wanted:
            with keeping_place(self):
                self.setHtml(page)


def _prose(text: str) -> Iterator[str]:
    from hexwright.editor.export.publish.prose import paragraphs

    for each in paragraphs(text):
        runs = (
            f"{'<b>' * run.bold}{'<i>' * run.italic}{escape(run.text)}{'</i>' * run.italic}{'</b>' * run.bold}"
            for run in each.runs
        )
        yield f"{escape(each.marker)} {''.join(runs) or escape(each.text)}"


def _led(lines: Iterable[str]) -> Iterator[str]:
    """With the name that starts a line in bold."""
    for line in lines:
        name, colon, rest = escape(line).partition(": ")
        name = name[:1].upper() + name[1:]
        yield f"<b>{name}:</b> {rest}" if colon and len(name) < 50 else escape(line)


def _page(setup: Setup, revealed: bool) -> str:
    """A group's units may be concealed, and the design notes may give a trap away, so neither is told."""
    from hexwright.engine.authoring.rules_text import rules_in_force

    scenario = setup.scenario
    text, lines = scenario.briefing, rules_in_force(scenario)
    victory = [line.text for line in lines if line.path == ("victory",)]
    medals = [
        f"{medal.name or labels(medal.at[:_MOST_HEXES])}: {sentence(describe_medal(scenario, medal))}"
        for medal in scenario.medals
    ]
    special = [line.text for line in lines if line.changed_by and line.path != ("victory",)]
    by_hand = [rule for rule in scenario.unenforced if not rule.startswith(NOTE)]
    groups = [
        f"{group.title} ({scenario.side_title(group.side)}, {counted(len(group.units), 'unit')}): "
        f"{describe_group(scenario, group)}."
        for group in scenario.reinforcements
    ]
    sections = {
        "Victory": [*_prose(text.victory), *_led(victory + medals)],
        "Special rules": [*_prose(text.special_rules), *_led(special)],
        "Not applied in this game": list(map(escape, by_hand)),
        "Reinforcements": list(_led(groups)),
        "Set-up": list(_prose(text.setup)),
        "Background": list(_prose(text.background)),
        "Design notes": list(_prose(text.notes * revealed)),
    }
    parts = [f"<h3>{escape(scenario.title)}</h3>", f"<p>{escape(text.subtitle)}</p>" * bool(text.subtitle)]
    for heading, found in sections.items():
        parts += [f'<h4 style="margin: 14px 0 0 0">{heading}</h4>'] * bool(found)
        parts += [f'<p style="margin: 5px 0 0 0">{each}</p>' for each in found]
    return "".join(parts)
