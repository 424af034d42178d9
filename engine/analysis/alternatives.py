"""A scenario beside several alternatives to it, all on the same seeds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from hexwright.engine.analysis.batches import Batch
from hexwright.engine.analysis.compare import Comparison
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.study import Progress, Study
from hexwright.engine.analysis.trials import gameplay_of
from hexwright.engine.analysis.verdicts import breakdowns
from hexwright.engine.checks import Unplayable, prepare
from hexwright.schema.model.scenario import Scenario


class Alternative(NamedTuple):
    id: str
    title: str
    scenario: Scenario


class Tried(NamedTuple):
    id: str
    title: str
    comparison: Comparison | None
    """The scenario against the alternative. None until a pair of their games has finished."""
    trouble: str
    """Why it cannot be played, if it cannot."""


@dataclass(frozen=True)
class Outcomes:
    """What has been found so far. It never changes once made."""

    scenario: Scenario
    round_name: str
    as_it_is: Comparison
    """The scenario against itself, for its rate and length."""
    tried: list[Tried]
    doubt: str = ""
    """What must be said before any conclusion, with a space after it."""

    @property
    def name(self) -> str:
        """Of the side whose win rate is told."""
        return self.as_it_is.names[0]


class Alternatives:
    def __init__(self, study: Study, alternatives: Iterable[Alternative]) -> None:
        """The study's own games are used, and added to."""
        self._study = study
        self._entries: list[tuple[Alternative, Batch | str]] = []
        batches = {gameplay_of(study.setup.scenario): study.batch}
        for each in alternatives:
            try:
                prepare(each.scenario)
            except Unplayable as error:
                self._entries.append((each, error.problems[0].message))
            else:
                batch = Batch(replace(study.trial, scenario=each.scenario))
                self._entries.append((each, batches.setdefault(gameplay_of(each.scenario), batch)))
        self.batches = list(batches.values())

    def run(self, workers: Workers, games: int) -> Iterator[Progress]:
        """All advance together, so a stop leaves a figure for each."""
        for _ in workers.fill(dict.fromkeys(self.batches, games)):
            done = sum(min(games, len(batch)) for batch in self.batches)
            yield Progress("Playing", done, max(1, games * len(self.batches)))

    @property
    def outcomes(self) -> Outcomes:
        setup, base, tried = self._study.setup, self._study.batch, []
        for (id_, title, _), batch in self._entries:
            if isinstance(batch, str):
                tried.append(Tried(id_, title, None, batch))
            else:
                comparison = Comparison.of(base, batch)
                trouble = "No game finished." * bool(len(batch) and not batch.score.finished)
                tried.append(Tried(id_, title, comparison if comparison.pairs else None, trouble))
        broken = breakdowns(*(batch.score for batch in self.batches))
        doubt = broken and f"Unsure: {broken} "
        return Outcomes(setup.scenario, setup.command.round_name, Comparison.of(base, base), tried, doubt)
