"""What a batch plays: a scenario, a bot for each side, and a run of seeds."""

from dataclasses import dataclass, replace

from hexwright.engine.bots import DEFAULT_BOT
from hexwright.schema.base.data import EMPTY
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.rulebook import self_contained
from hexwright.schema.model.scenario import About, Scenario

MAX_GAMES = 1_000_000
DEFAULT_SEED = 1
STRONGER_BOT = "search"

Bots = tuple[str, str]
"""A bot's name for each side, in the scenario's order."""
DEFAULT_BOTS: Bots = (DEFAULT_BOT, DEFAULT_BOT)


def gameplay_of(scenario: Scenario) -> Scenario:
    """All that decides how a scenario plays, its rules included. Two that are equal give the same games."""
    bare = replace(self_contained(scenario), text=EMPTY, about=About(), labels=(), unenforced=())
    return replace(bare, m44=EMPTY, locks=(), versions=())


def first_side(scenario: Scenario) -> int:
    ids = [side.id for side in scenario.sides]
    return ids.index(scenario.first) if scenario.first in ids else int(scenario.sides[0].seat == "top")


def other_side_first(scenario: Scenario) -> Scenario:
    return changed(scenario, first=scenario.sides[1 - first_side(scenario)].id)


@dataclass(frozen=True)
class Trial:
    scenario: Scenario
    bots: Bots = DEFAULT_BOTS
    seed: int = DEFAULT_SEED
    alternate: bool = False
    """Whether the other side moves first in every second game."""
    offset: int = 0
    """Games of this seed to pass over, so as to get ones that no earlier batch has seen."""

    def seed_of(self, index: int) -> int:
        """A game's own seed, which `play` takes too. No two batch seeds share one."""
        return self.seed * MAX_GAMES + self.offset + index

    def is_swapped(self, index: int) -> bool:
        return self.alternate and index % 2 == 1

    def scenario_of(self, index: int) -> Scenario:
        return other_side_first(self.scenario) if self.is_swapped(index) else self.scenario

    @property
    def bots_by_side(self) -> dict[str, str]:
        return {side.id: bot for side, bot in zip(self.scenario.sides, self.bots, strict=True)}
