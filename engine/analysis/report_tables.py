"""The tables of a study, as the window, the page and the terminal all show them. No Qt."""

from collections.abc import Callable
from typing import NamedTuple

from hexwright.engine.analysis.alternatives import Outcomes
from hexwright.engine.analysis.batches import Score
from hexwright.engine.analysis.compare import Comparison
from hexwright.engine.analysis.figures import Figures, Pick
from hexwright.engine.analysis.impact import effect_of
from hexwright.engine.analysis.numbers import Number
from hexwright.engine.analysis.stats import Estimate, percent, points, span
from hexwright.engine.analysis.tally import Ending
from hexwright.engine.base.words import counted, plural
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.words import attributive


class Cell(NamedTuple):
    text: str
    value: float | None = None
    """What a number is sorted by."""
    bar: float = 0
    """How much of the cell to fill."""


class Row(NamedTuple):
    side: int
    cells: tuple[Cell, ...]
    hexes: tuple[Hex, ...] = ()


class ReportTable(NamedTuple):
    title: str
    note: str
    headings: tuple[str, ...]
    rows: list[Row]


_NOTHING = Cell("–", -1)


def _share(share: float) -> Cell:
    return Cell(percent(share), share, share)


def _round(number: int) -> Cell:
    return Cell(str(number) if number else "set-up", number)


def _name(text: str) -> Cell:
    return Cell(text[:1].upper() + text[1:])


def units(figures: Figures) -> ReportTable:
    most = max((unit.damage for unit in figures.units), default=0) or 1
    rows, leaving = [], any(unit.exits for unit in figures.units)
    for unit in figures.units:
        numbers = (
            _share(unit.survives),
            Cell(f"{unit.damage:.1f}", unit.damage, unit.damage / most),
            _share(unit.never_ordered),
            _share(unit.never_fires) if unit.is_armed else _NOTHING,
            *[_share(unit.exits)] * leaving,
        )
        cells = (_name(unit.name), Cell(unit.origin), *(numbers if unit.games else [_NOTHING] * len(numbers)))
        rows.append(Row(unit.side, cells, (unit.at,) if unit.at else ()))
    note = (
        "Of the games in which the unit came into play. Damage is enemy figures eliminated in a game. "
        "A unit may fire with no order, in reply or in support."
    )
    headings = ("Unit", "Starts", "Survives", "Damage", "Never ordered", "Never fires", *["Exits"] * leaving)
    return ReportTable("Units", note, headings, rows)


def objectives(figures: Figures) -> ReportTable:
    games, rows = max(1, figures.score.finished), []
    for each in figures.objectives:
        cells = (
            _name(each.name),
            Cell(figures.names[each.side]),
            Cell("at set-up", 1) if each.owned and not each.taken else _share(each.taken / games),
            _round(each.round) if each.taken else _NOTHING,
            _NOTHING if each.is_exit else _share(each.held_at_end / games),
            _share(each.won / each.taken) if each.taken else _NOTHING,
        )
        rows.append(Row(each.side, cells, each.hexes))
    when = figures.round_name
    headings = ("Objective", "For", "Taken", f"Usual {when}", "Held at the end", "Wins if taken")
    return ReportTable("Objectives", f"The {when} is the median one in which it first falls.", headings, rows)


def groups(figures: Figures) -> ReportTable:
    games, rows = max(1, figures.score.finished), []
    for each in figures.groups:
        rounds = map(_round, each.rounds) if each.arrived else [_NOTHING] * 3
        cells = (_name(each.name), Cell(figures.names[each.side]), _share(each.arrived / games), *rounds)
        rows.append(Row(each.side, cells, each.hexes))
    whens = (f"{it} {figures.round_name}" for it in ("Earliest", "Usual", "Latest"))
    headings = ("Group", "For", "Arrives", *whens)
    return ReportTable("Groups", "When each group's first unit comes on to the map.", headings, rows)


def tables(figures: Figures) -> list[ReportTable]:
    return [units(figures), objectives(figures), groups(figures)]


def _tenths(change: float) -> str:
    return f"{change:+.1f}".replace("-", "−") if round(change, 1) else "0"


def _change(change: Estimate, words: Callable[[float], str]) -> Cell:
    return Cell(f"{words(change.value)} ({words(change.low)} to {words(change.high)})", change.value)


def _against(comparison: Comparison | None, is_same: bool = False) -> tuple[Cell, ...]:
    if comparison is None:
        return (_NOTHING,) * 4
    wins, rounds = comparison.scores[1].win_rate(0).value, comparison.mean_rounds[1]
    more = Cell("", 0) if is_same else _change(comparison.difference[0], points)
    longer = Cell("", 0) if is_same else _change(comparison.longer, _tenths)
    return _share(wins), more, Cell(f"{rounds:.1f}", rounds), longer


def _paired(found: Outcomes) -> tuple[str, tuple[str, ...]]:
    """The note and the headings of `_against`."""
    games = min((each.comparison.pairs for each in found.tried if each.comparison), default=0)
    rounds = plural(found.round_name)
    note = f"Each change is from the scenario as it is, with its 95% interval, over {games:,} pairs of games."
    return note, (
        f"{attributive(found.name)} wins",
        "Change, in points",
        rounds.capitalize(),
        f"Change, in {rounds}",
    )


def impact(found: Outcomes) -> ReportTable:
    as_it_is = _against(found.as_it_is if found.as_it_is.pairs else None, is_same=True)
    rows = [Row(0, (Cell("Nothing: as it is"), *as_it_is, Cell("")))]
    rows += [Row(0, (_name(it.title), *_against(it.comparison), Cell(effect_of(it)))) for it in found.tried]
    note, headings = _paired(found)
    return ReportTable(
        "What each rule does", note, ("Switched off", *headings, "The rule, while it is on"), rows
    )


def sweep(number: Number, found: Outcomes, *, in_brief: bool = False) -> ReportTable:
    rows, kept = [], slice(None, None, 2 if in_brief else 1)
    for each in found.tried:
        is_now = int(each.id) == number.value
        cells = (Cell(each.trouble), *[Cell("")] * 3) if each.trouble else _against(each.comparison, is_now)
        rows.append(Row(0, (Cell(each.title + " (now)" * is_now, int(each.id)), *cells[kept])))
    note, headings = _paired(found)
    return ReportTable(number.title, note, ("Value", *headings[kept]), rows)


def outcomes(score: Score, names: tuple[str, str]) -> list[tuple[str, str, str, str]]:
    """Each way that games ended: its name, its rate, the interval and the count."""
    rows = [
        (name, percent(score.win_rate(side).value), span(score.win_rate(side)), f"{score.wins[side]:,}")
        for side, name in enumerate(names)
    ]
    if score.draws:
        rows.append(("Draws", percent(score.draws / score.finished), "", f"{score.draws:,}"))
    apart = (("Unfinished", score.unfinished), ("Broke down", score.failed))
    return rows + [(name, "", "counted apart", f"{count:,}") for name, count in apart if count]


def pick_summary(figures: Figures, pick: Pick) -> str:
    """`Allies 5–3 in 9 turns`."""
    result = pick.result
    who = figures.names[result.winner] if result.winner >= 0 else "Drawn"
    scores = (result.first_score, result.second_score)
    ours, theirs = scores[::-1] if result.winner == 1 else scores
    how = f"{ours}–{theirs}"
    if result.ending == Ending.WIPE_OUT and result.winner >= 0:
        how = f"by a wipe-out, with {counted(abs(result.unit_lead), 'unit')} left,"
    return f"{who} {how} in {counted(result.rounds, figures.round_name)}"
