"""What reports call sides, units and bots."""

from collections.abc import Iterable

from hexwright.engine.analysis.trials import Trial
from hexwright.engine.base.words import is_plural, listed, lowered
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.words import attributive
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario, Troops

NOT_PEOPLE = (
    "Bots are not people: they do not plan far ahead, bluff or learn a scenario. "
    "Take these figures as a guide to what to try at the table."
)
TIME_LIMITS = {"rounds": "round", "last_round": "round", "turns": "turn"}
"""The settings in which victory rules keep a time limit, each with what it counts."""
_MOST_HEXES = 8


def the(name: str) -> str:
    """A side within a sentence: `the Allies`, `the Axis`, but `France`."""
    bare = name.lower().startswith("the ") or not (is_plural(name) or name == "Axis")
    return name if bare else f"the {name}"


def unit_name(scenario: Scenario, rules: Rules, side_id: str, troops: Troops) -> str:
    """`Allied infantry`, or the unit's own name."""
    kind = lowered(unit_type_of(rules, troops).name)
    return troops.name or f"{attributive(scenario.side_title(side_id))} {kind}"


def places(hexes: Iterable[Hex]) -> str:
    labels = [place.label for place in sorted(hexes)]
    more = len(labels) - _MOST_HEXES
    return listed([*labels[:_MOST_HEXES], f"{more} more"] if more > 1 else labels)


def players(trial: Trial) -> str:
    """`the greedy bot on both sides`."""
    if trial.bots[0] == trial.bots[1]:
        return f"the {trial.bots[0]} bot on both sides"
    seats = zip(trial.bots, trial.scenario.sides, strict=True)
    return listed(f"the {bot} bot as {side.title}" for bot, side in seats)


def games(count: int, noun: str = "game") -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
