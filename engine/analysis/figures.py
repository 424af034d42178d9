"""A study's sums turned into figures, by unit, objective and group. They never change once made."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple, get_args

from hexwright.engine.analysis.batches import Batch, Failure, Score
from hexwright.engine.analysis.compare import Comparison
from hexwright.engine.analysis.faults import first_of
from hexwright.engine.analysis.naming import places, unit_name
from hexwright.engine.analysis.stats import mean, quantile
from hexwright.engine.analysis.study import Study
from hexwright.engine.analysis.tally import DRAW, Ending, Heat, Result
from hexwright.engine.analysis.trials import Trial
from hexwright.engine.analysis.written import Written
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.setup import Setup
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import Problem
from hexwright.schema.model.board import PARTS

_LONG_GAME = 0.95
"""The score is plotted up to the round by which this share of games are over."""
_POSSESSIVE = re.compile(r"['’]s ")
_UPSETS = 0.25
"""Above this share of wipe-outs by a side that is behind, the score no longer shows who is winning."""


class UnitFigures(NamedTuple):
    """Shares are of the games in which the unit came into play."""

    side: int
    name: str
    at: Hex | None
    origin: str
    """Its hex, or its group."""
    section: str
    """As its own side sees the board."""
    games: int
    survives: float
    damage: float
    """Enemy figures eliminated in a game."""
    never_ordered: float
    never_fires: float
    cut_down: float
    """Eliminated early, before any order."""
    exits: float
    is_armed: bool
    is_named: bool
    """Whether its name is a proper one, as a leader's is."""


class ObjectiveFigures(NamedTuple):
    side: int
    name: str
    hexes: tuple[Hex, ...]
    taken: int
    """The games in which this side took it."""
    round: int
    """The median, in those games."""
    held_at_end: int
    won: int
    """The share of those games."""
    owned: bool
    """Whether this side starts with it, and so can only take it back."""
    is_exit: bool
    """An exit is taken by leaving through it, and is never held."""


class GroupFigures(NamedTuple):
    side: int
    name: str
    hexes: tuple[Hex, ...]
    arrived: int
    rounds: tuple[int, int, int]
    """The earliest, the median and the latest."""


class Pick(NamedTuple):
    """A game worth watching."""

    title: str
    game: int
    result: Result


@dataclass(frozen=True)
class Figures:
    trial: Trial
    setup: Setup
    score: Score
    results: Counter[Result]
    """Of finished games."""
    score_by_round: tuple[list[float], list[float]]
    """Each side's mean score, from set-up on. A game that is over keeps its last score."""
    losses: tuple[float, float]
    """Figures that each side loses in a game."""
    first_to_score: Counter[bool]
    rulings: Counter[tuple[int, str]]
    by_score: bool
    """Whether the score tells who is winning, and by how much. If not, the units that are left are the better guide."""
    heat: dict[tuple[Heat, int], dict[Hex, float]]
    """Times in a game, by side."""
    units: list[UnitFigures]
    objectives: list[ObjectiveFigures]
    groups: list[GroupFigures]
    picks: list[Pick]
    failures: list[Failure]
    swapped: Comparison | None
    """The scenario against the same with the other side first."""
    stronger: Score
    at_the_table: Score
    unapplied: list[Problem]
    unused: list[Written]
    trial_faults: dict[str, int]

    @property
    def names(self) -> tuple[str, str]:
        return self.setup.sides[0].title, self.setup.sides[1].title

    @property
    def round_name(self) -> str:
        return self.setup.command.round_name

    def spread(self, measure: str, winner: int | None = None) -> Counter[int]:
        """How many games had each value of a field of `Result`: all finished ones, or one side's wins."""
        found: Counter[int] = Counter()
        for result, count in self.results.items():
            if winner in (None, result.winner):
                found[getattr(result, measure)] += count
        return found


def figures_of(study: Study) -> Figures:
    batch, setup = study.batch, study.setup
    score, tally = batch.score, batch.tally
    games = max(1, score.finished)
    last = quantile(batch.spread(lambda result: result.rounds), _LONG_GAME)
    first, second = (
        [total / games for total in accumulate(tally.gains[side, round_] for round_ in range(last + 1))]
        for side in (0, 1)
    )
    heat: dict[tuple[Heat, int], dict[Hex, float]] = {
        (kind, s): {} for kind in get_args(Heat) for s in (0, 1)
    }
    for (kind, side, number), count in tally.heat.items():
        if number != OFF:
            heat[kind, side][setup.grid.hexes[number]] = count / games
    by_score = _is_by_score(batch)
    return Figures(
        trial=study.trial,
        setup=setup,
        score=score,
        results=Counter({result: count for result, count in batch.counts.items() if result.finished}),
        score_by_round=(first, second),
        losses=(tally.losses[0] / games, tally.losses[1] / games),
        first_to_score=tally.first_to_score.copy(),
        rulings=tally.rulings.copy(),
        by_score=by_score,
        heat=heat,
        units=_units(setup, batch),
        objectives=_objectives(setup, batch),
        groups=_groups(setup, batch),
        picks=_picks(batch, attrgetter("margin" if by_score else "unit_lead")),
        failures=batch.failures,
        swapped=Comparison.of(batch, study.swapped) if len(study.swapped) else None,
        stronger=study.stronger.score,
        at_the_table=study.at_the_table,
        unapplied=study.unapplied,
        unused=[each for each in study.written if each.path in batch.unused] if len(batch) else [],
        trial_faults=first_of(*(each.trial_faults for each in study.batches)),
    )


def _is_by_score(batch: Batch) -> bool:
    def is_upset(result: Result) -> bool:
        lead = -result.margin if result.winner else result.margin
        return result.ending == Ending.WIPE_OUT and result.winner != DRAW and lead <= 0

    upsets = batch.spread(is_upset)
    # A score that is never more than one apart cannot tell a close game from a rout.
    widest = max(batch.spread(lambda result: abs(result.margin)), default=0)
    return widest > 1 and upsets[True] <= _UPSETS * upsets.total()


def _units(setup: Setup, batch: Batch) -> list[UnitFigures]:
    unit_counts, found = batch.tally.units, []
    groups = {number: column.group.title for column in setup.arrivals.columns for number in column.pieces}
    for piece in sorted(setup.pieces, key=lambda piece: piece.side):
        number, at = piece.number, setup.grid.hexes.get(piece.hex)
        games = unit_counts["present", number]
        sections = [name for name in PARTS if at and setup.section(piece.side, name) >> piece.hex & 1]
        found.append(
            UnitFigures(
                piece.side,
                unit_name(setup.scenario, setup.rules, setup.sides[piece.side].id, piece.troops),
                at,
                at.label if at else groups.get(number, ""),
                sections[0] if len(sections) == 1 else "",
                games,
                survives=1 - unit_counts["eliminated", number] / max(1, games),
                damage=unit_counts["dealt", number] / max(1, games),
                never_ordered=1 - unit_counts["ordered", number] / max(1, games),
                never_fires=1 - unit_counts["fired", number] / max(1, games),
                cut_down=unit_counts["cut-down", number] / max(1, games),
                exits=unit_counts["exited", number] / max(1, games),
                is_armed=any(piece.kind.dice)
                or piece.kind.stats is not None
                or bool(unit_counts["fired", number]),
                is_named=bool(piece.troops.name)
                and (piece.kind.joins or bool(_POSSESSIVE.search(piece.troops.name))),
            )
        )
    return found


def _objectives(setup: Setup, batch: Batch) -> list[ObjectiveFigures]:
    tally, found = batch.tally, []
    rounds: dict[tuple[int, int], Counter[int]] = {}
    for (number, side, round_), count in tally.falls.items():
        rounds.setdefault((number, side), Counter())[round_] = count
    for number, medal in enumerate(setup.scenario.medals):
        name = medal.name or f"the {'exit' if medal.kind == 'exit' else 'objective'} at {places(medal.at)}"
        for side in (0, 1):
            key, when = (number, side), rounds.get((number, side), Counter())
            if when or medal.side in ("", setup.sides[side].id):
                is_exit = medal.kind == "exit"
                held, won = 0 if is_exit else tally.held_at_end[key], tally.taken_and_won[key]
                owned, usual = number in setup.victory.starts_with(side), quantile(when, 0.5)
                found.append(
                    ObjectiveFigures(side, name, medal.at, when.total(), usual, held, won, owned, is_exit)
                )
    return found


def _groups(setup: Setup, batch: Batch) -> list[GroupFigures]:
    found = []
    for number, column in enumerate(setup.arrivals.columns):
        when = Counter({round_: count for (n, round_), count in batch.tally.arrivals.items() if n == number})
        rounds = (min(when, default=0), quantile(when, 0.5), max(when, default=0))
        hexes = tuple(setup.grid.places(column.entry))
        found.append(GroupFigures(column.side, column.group.title, hexes, when.total(), rounds))
    return found


def _picks(batch: Batch, lead: Callable[[Result], int]) -> list[Pick]:
    finished = [result for result in batch.examples if result.finished]
    if not finished:
        return []
    wins = batch.score.wins
    usual = [result for result in finished if result.winner == int(wins[1] > wins[0])] or finished
    turns, leads = Counter[int](), Counter[int]()
    for result in usual:
        turns[result.turns] += batch.counts[result]
        leads[lead(result)] += batch.counts[result]
    length, middle = mean(turns), quantile(leads, 0.5)

    def is_rout(result: Result) -> bool:
        return result.ending == Ending.WIPE_OUT and abs(result.unit_lead) > 1

    def winners_lead(result: Result) -> int:
        ahead = result.unit_lead if is_rout(result) else lead(result)
        return {0: ahead, 1: -ahead}.get(result.winner, 0)

    chosen = {
        "Typical": min(usual, key=lambda r: (abs(lead(r) - middle), abs(r.turns - length))),
        "Closest": min(
            finished,
            key=lambda r: (r.winner != DRAW, is_rout(r), abs(winners_lead(r)), -r.lead_changes, -r.turns),
        ),
        "Most one-sided": max(finished, key=lambda r: (winners_lead(r), -r.turns)),
    }
    return [Pick(title, batch.examples[result], result) for title, result in chosen.items()]
