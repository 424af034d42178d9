"""A study: the batches behind one balance report."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from hexwright.engine.analysis.batches import Batch, Score
from hexwright.engine.analysis.faults import unapplied
from hexwright.engine.analysis.playtests import playtests_of, table_score
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.trials import (
    DEFAULT_BOTS,
    DEFAULT_SEED,
    STRONGER_BOT,
    Bots,
    Trial,
    other_side_first,
)
from hexwright.engine.analysis.written import written_in
from hexwright.engine.checks import problems_of
from hexwright.engine.core.setup import Setup
from hexwright.schema.base.problems import Problem

DEFAULT_GAMES = 1000
STRONGER_GAMES = 40


class Progress(NamedTuple):
    doing: str
    done: int
    total: int


class Study:
    """It can be run again with more games, and goes on from those that it has."""

    def __init__(
        self, setup: Setup, bots: Bots = DEFAULT_BOTS, seed: int = DEFAULT_SEED, *, alternate: bool = False
    ) -> None:
        """Get the `setup` from `checks.prepare`, which refuses a scenario with errors."""
        self.setup = setup
        trial = self.trial = Trial(setup.scenario, bots, seed, alternate)
        self.written = written_in(setup)
        self.batch = Batch(trial, (each.path for each in self.written))
        self.swapped = Batch(replace(trial, scenario=other_side_first(trial.scenario)))
        """The same games with the other side moving first."""
        self.stronger = Batch(replace(trial, bots=(STRONGER_BOT, STRONGER_BOT)))

    @property
    def batches(self) -> tuple[Batch, Batch, Batch]:
        return self.batch, self.swapped, self.stronger

    def take_over(self, earlier: "Study") -> None:
        """Go on from the games of a study whose scenario differs only in what does not affect play."""
        self.batch, self.swapped, self.stronger = earlier.batches

    @cached_property
    def unapplied(self) -> list[Problem]:
        """The rules that the scenario has, and that the engine does not apply."""
        return unapplied(problems_of(self.setup))

    @cached_property
    def at_the_table(self) -> Score:
        return table_score(self.setup.scenario, playtests_of(self.setup.scenario))

    def run(self, workers: Workers, games: int, swapped: int = 0, stronger: int = 0) -> Iterator[Progress]:
        """Play the main batch first, so that the verdict never waits for the rest."""
        stages = [
            ("Playing", self.batch, games),
            ("Trying the other side first", self.swapped, 0 if self.trial.alternate else swapped),
            (f"Checking with the {STRONGER_BOT} bot", self.stronger, stronger),
        ]
        for doing, batch, count in stages:
            if len(batch) < count and not workers.stop.is_set():
                yield Progress(doing, len(batch), count)
                for _ in workers.fill({batch: count}):
                    yield Progress(doing, len(batch), count)
