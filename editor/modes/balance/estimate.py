"""The live estimate: who would win, worked out again in the background after each edit."""

import os
from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, QTimer

from hexwright.editor.art.icons import tool_icon
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.basic import emphasised, literal, push_button, tip
from hexwright.editor.widgets.runner import Runner
from hexwright.engine.base.words import counted, does
from hexwright.schema.base.problems import errors_in
from hexwright.schema.model.scenario import Scenario

if TYPE_CHECKING:
    from hexwright.engine.analysis.batches import Batch, Score
    from hexwright.engine.analysis.pool import Workers
    from hexwright.engine.analysis.trials import Trial

GAMES = 400
QUIET = 300
"""Milliseconds after a clean check before the games begin. The check itself waits for a pause in the edits."""

_FEWEST = 10
_KEPT = _MOST_NAMED = 8
_NICENESS = 5
_LINGER = 120
_LONGEST_NAME = 18


class _Figure(NamedTuple):
    scenario: Scenario
    text: str
    details: str
    complete: bool


def _figure(scenario: Scenario, score: "Score") -> _Figure:
    from hexwright.engine.analysis import naming
    from hexwright.engine.analysis.stats import percent, with_span
    from hexwright.engine.analysis.trials import Trial

    side = int(score.wins[1] > score.wins[0])
    name, rate = scenario.sides[side].title, score.win_rate(side)
    short = " ".join(name.split())[:_LONGEST_NAME]
    details = (
        f"{does(name, 'win')} {with_span(rate)} of {naming.games(score.finished)} "
        f"with {naming.players(Trial(scenario))}. Bots are not people."
    )
    return _Figure(
        scenario, f"{short} {percent(rate.value)} ± {100 * rate.margin:.0f}", details, score.games >= GAMES
    )


def _figures(
    scenario: Scenario,
    known: "Mapping[Scenario, Score]",
    batches: "dict[Scenario, Batch]",
    workers: "Workers",
) -> Iterator[_Figure]:
    """An edit that does not affect play, or an undo, finds its games among the `known` or the last few `batches`."""
    workers.start()
    from hexwright.engine.analysis.batches import Batch
    from hexwright.engine.analysis.trials import Trial, gameplay_of

    key = gameplay_of(scenario)
    if key in known:
        yield _figure(scenario, known[key])
        return
    earlier = batches.pop(key, None)
    batch = batches[key] = Batch(Trial(scenario)) if earlier is None else earlier
    for old in list(batches)[:-_KEPT]:
        del batches[old]
    for _ in workers.fill({batch: GAMES}):
        score = batch.score
        if score.finished >= _FEWEST:
            yield _figure(scenario, score)
        elif score.games - score.finished >= _FEWEST:
            yield _Figure(scenario, "Games do not finish", "Balance mode says why.", complete=True)
            return


class Estimate(QObject):
    def __init__(self, parent: QObject, shell: Shell) -> None:
        super().__init__(parent)
        self._shell = shell
        self._document: Document | None = None
        self._figures: WeakKeyDictionary[Document, _Figure] = WeakKeyDictionary()
        self._batches: dict[Scenario, Batch] = {}
        self._known: dict[Scenario, Score] = {}
        """Balance mode's figures, by what in a scenario affects play. Jobs read it, so it is only replaced."""
        self.runner = Runner(self, spare_cores=1, niceness=_NICENESS, linger=_LINGER)
        self._timer = QTimer(self, singleShot=True, interval=QUIET)
        self._timer.timeout.connect(self._play)
        self.button = push_button("", partial(shell.switch_mode, "balance"), role="link", focus="none")
        self.button.setIcon(tool_icon("chart"))
        self.button.setAccessibleName("Live estimate")
        self.button.hide()

    @property
    def is_on(self) -> bool:
        return self._shell.settings.get("live-estimate", os.environ.get("HEXWRIGHT_ESTIMATE") != "off")

    def toggle(self) -> None:
        self._shell.settings.set("live-estimate", not self.is_on)
        if not self.is_on:
            self.follow(None)
            self.runner.release_workers()

    def follow(self, document: Document | None) -> None:
        """Estimate this scenario from now on. With None, pause."""
        document = document if self.is_on else None
        if document is self._document:
            return
        if self._document:
            self._document.changed.disconnect(self._edited)
            self._document.problems_changed.disconnect(self._checked)
        self._document = document
        if document:
            document.changed.connect(self._edited)
            document.problems_changed.connect(self._checked)
        self._edited()
        if document and document.scenario.units and document not in self._figures:
            # They load while the scenario has its first check.
            self.runner.start(lambda workers: iter([workers.start()]), lambda _: None, lambda _: None)
        self._checked()

    def learn(self, trial: "Trial", score: "Score") -> None:
        """Take over Balance mode's figure if it is of the same games and more, so that the two agree."""
        from hexwright.engine.analysis.trials import Trial, gameplay_of

        if score.games >= GAMES and score.finished >= _FEWEST and trial == Trial(trial.scenario):
            self._known = dict([*self._known.items(), (gameplay_of(trial.scenario), score)][-_KEPT:])
            for document in self._shell.documents:
                if document.scenario is trial.scenario:
                    self._take(document, _figure(trial.scenario, score))

    def close(self) -> None:
        self.follow(None)
        self.runner.close()

    def _edited(self) -> None:
        self._timer.stop()
        self.runner.stop()
        self._show()

    def _checked(self) -> None:
        document = self._document
        if document and document.problems_are_current and not errors_in(document.problems):
            reading = self._figures.get(document)
            if not (reading and reading.complete and reading.scenario is document.scenario):
                self._timer.start(QUIET if reading else 0)
        self._show()

    def _play(self) -> None:
        if document := self._document:
            scenario = document.scenario

            def ended(failure: str) -> None:
                if failure:
                    self._take(document, _Figure(scenario, "No estimate", failure, complete=True))

            self.runner.start(
                partial(_figures, scenario, self._known, self._batches), partial(self._take, document), ended
            )

    def _take(self, document: Document, reading: _Figure) -> None:
        self._figures[document] = reading
        self._show()

    def _show(self) -> None:
        document = self._document
        self.button.setVisible(document is not None)
        if document is None:
            return
        reading = self._figures.get(document)
        fresh = reading is not None and reading.scenario is document.scenario
        if errors_in(document.problems):
            text, details = "No estimate yet", "Bots can play the scenario once it has no errors."
        elif reading is None:
            text, details = "Estimating…", "Bots are playing the scenario."
        elif fresh:
            from hexwright.engine.analysis.faults import unapplied

            left_out = [f"\nNot applied: {each.message}" for each in unapplied(document.problems)]
            text = reading.text + f" ({counted(len(left_out), 'rule')} not applied)" * bool(left_out)
            details = reading.details + "".join(left_out[:_MOST_NAMED])
        else:
            text, details = f"{reading.text} (out of date)", "This is from before your last change."
        if self.button.text() != literal(text):
            font = emphasised(self.button.font(), fresh)
            font.setItalic(not fresh)
            self.button.setFont(font)
            self.button.setText(literal(text))
        self.button.setToolTip(tip(f"{details}\nClick for Balance mode. The Balance menu switches this off."))
