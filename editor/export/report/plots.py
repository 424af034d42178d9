"""What each plot shows. `painting` draws them, for the window and the page alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from hexwright.engine.analysis.batches import Score
from hexwright.engine.analysis.figures import Figures
from hexwright.engine.analysis.stats import Estimate, mean, points, quantile
from hexwright.engine.analysis.sweep import Swept
from hexwright.engine.analysis.tally import DRAW
from hexwright.engine.base.words import signed
from hexwright.schema.base.words import attributive

KEY = "Columns are coloured by who won. The grey band is what counts as even."
_MOST_COLUMNS = 24


class Series(NamedTuple):
    side: int
    """It takes this side's colour, or a neutral one."""
    values: Sequence[float]
    goal: float | None = None


@dataclass(frozen=True)
class Columns:
    """Shares of games, stacked by who won."""

    title: str
    note: str
    labels: Sequence[str]
    series: Sequence[Series]


@dataclass(frozen=True)
class Curves:
    title: str
    note: str
    series: Sequence[Series]


@dataclass(frozen=True)
class Ranges:
    """Win rates with their intervals, against the band that counts as even."""

    title: str
    note: str
    rows: Sequence[tuple[str, Estimate]]
    side: int = 0
    band: tuple[float, float] = (0.45, 0.55)


@dataclass(frozen=True)
class Trend:
    """The first side's win rate at each value of a number."""

    title: str
    note: str
    points: Sequence[tuple[int, Estimate | None]]
    now: int
    band: tuple[float, float] = (0.45, 0.55)


Plot: TypeAlias = Columns | Curves | Ranges | Trend


def _columns(
    figures: Figures, title: str, note: str, measure: str, label: Callable[[int], str] = str
) -> Columns:
    """The rarest values at each end are counted in with the last column, so one odd game cannot squash the rest."""
    spread, games = figures.spread(measure), max(1, figures.score.finished)
    low, high = quantile(spread, 0.002), quantile(spread, 0.995)
    width = -(-(high - low + 1) // _MOST_COLUMNS)
    starts = range(low, high + 1, width)
    series = []
    for winner in (0, DRAW, 1):
        values = [0.0] * len(starts)
        for value, count in figures.spread(measure, winner).items():
            values[(max(low, min(value, high)) - low) // width] += count / games
        series.append(Series(winner, values))
    return Columns(title, note, [label(start) for start in starts], series)


def first_move(figures: Figures) -> Ranges:
    swapped, side = figures.swapped, figures.setup.first
    if not swapped:
        note = "The sides take it in turns" if figures.trial.alternate else "Not measured yet"
        return Ranges("Moving first", note, [])
    rows = list(
        zip(("moving first", "moving second"), (s.win_rate(side) for s in swapped.scores), strict=True)
    )
    worth = -swapped.difference[side]
    note = f"{attributive(figures.names[side])} wins: {points(worth.value)} ± {100 * worth.margin:.0f} points"
    return Ranges("Moving first", note, rows, side)


def _final_margin(figures: Figures) -> Columns:
    measure, noun = ("margin", figures.setup.victory.unit) if figures.by_score else ("unit_lead", "unit")
    note = f"{attributive(figures.names[0])} lead, in {noun}s"
    return _columns(figures, "Final margin", note, measure, lambda lead: signed(lead) if lead else "0")


def plots(figures: Figures) -> list[Plot]:
    victory, round_name = figures.setup.victory, figures.round_name
    length, changes = (mean(figures.spread(measure)) for measure in ("rounds", "lead_changes"))
    scores = [Series(side, figures.score_by_round[side], victory.shown_target(side)) for side in (0, 1)]
    targets = ", and the targets" * any(series.goal for series in scores)
    return [
        _columns(figures, "Game length", f"In {round_name}s; mean {length:.1f}", "rounds"),
        _final_margin(figures),
        Curves(f"Score by {round_name}", f"Mean {victory.unit}s{targets}", scores),
        _columns(figures, "Lead changes", f"In a game; mean {changes:.1f}", "lead_changes"),
        first_move(figures),
    ]


def trend(swept: Swept) -> Trend:
    number, found = swept
    rates = [
        (int(it.id), it.comparison.scores[1].win_rate(0) if it.comparison else None) for it in found.tried
    ]
    note = f"{attributive(found.name)} wins, with 95% intervals. The ring is its own value"
    return Trend(number.title, note, rates, number.value)


def win_rates(name: str, scores: Sequence[tuple[str, Score]], side: int) -> Ranges:
    """One side's win rate under some alternatives."""
    rows = [(title, score.win_rate(side)) for title, score in scores if score.finished]
    return Ranges(f"{attributive(name)} wins", "With 95% intervals", rows, side)
