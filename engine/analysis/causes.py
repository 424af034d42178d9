"""Why a side wins: what it starts with, how its games end, and where its score comes from."""

from collections.abc import Iterator
from math import fsum

from hexwright.engine.analysis.figures import Figures
from hexwright.engine.analysis.naming import the
from hexwright.engine.analysis.stats import mean, percent
from hexwright.engine.analysis.tally import Ending
from hexwright.engine.analysis.verdicts import Finding, favourite
from hexwright.engine.base.words import counted, does
from hexwright.schema.base.problems import quoted

_NOTABLE = 0.1
"""A way of winning is reported only if it has this share of a side's wins."""
_FEWEST_WINS = 10
_CLEAR_EDGE = 1.15
"""A figure that depends on chance counts as an advantage from this multiple of the other side's."""


def out_of_reach(figures: Figures) -> Iterator[Finding]:
    """The victory rule's own warnings, which are the likeliest cause."""
    for problem in figures.setup.victory.problems():
        if problem.severity == "warning":
            yield Finding(problem.code, problem.message, "concern")


def _objectives_held(figures: Figures, side: int) -> float:
    return sum(each.held_at_end for each in figures.objectives if each.side == side) / figures.score.finished


def _units_off(figures: Figures, side: int) -> float:
    return (
        fsum(unit.exits * unit.games for unit in figures.units if unit.side == side) / figures.score.finished
    )


def _edges(figures: Figures, side: int) -> Iterator[str]:
    setup, sides = figures.setup, (side, 1 - side)
    ours, theirs = (sum(piece.side == each for piece in setup.pieces) for each in sides)
    if ours > theirs:
        yield f"{ours} units against {theirs}"
    ours, theirs = (setup.sides[each].cards for each in sides)
    if ours > theirs and setup.command.uses_cards:
        yield f"{ours} cards against {theirs} at the start"
    needs, they_need = map(setup.victory.shown_target, sides)
    if needs and they_need and needs < they_need:
        yield f"only {counted(needs, setup.victory.unit)} to win, against {they_need}"
    held, they_hold = (_objectives_held(figures, each) for each in sides)
    if held - they_hold >= 0.3:
        against = f", against {they_hold:.1f}" * (they_hold >= 0.05)
        yield f"{held:.1f} objectives held at the end of an average game{against}"
    left, they_leave = (_units_off(figures, each) for each in sides)
    if left - they_leave >= 0.3:
        yield f"{left:.1f} units that leave by an exit in an average game"
    lost, they_lose = (figures.losses[each] for each in sides)
    if they_lose > _CLEAR_EDGE * lost:
        yield f"{lost:.1f} figures lost in a game, against {they_lose:.1f}"


def advantages(figures: Figures) -> Iterator[Finding]:
    side = favourite(figures.score)
    if side is None:
        return
    name, edges = the(figures.names[side]), list(_edges(figures, side))
    no_edge = "no edge in units, cards, objectives or losses, so look to the ground and the rules"
    text = f"What favours {name}: {'; '.join(edges)}." if edges else f"{does(name, 'have')} {no_edge}."
    yield Finding("cause", f"{text} Tune looks for the fewest changes that even it out.", "concern")


def _ways_of_winning(figures: Figures, side: int) -> list[tuple[int, Ending, str]]:
    """How often a side won in each way, the commonest first."""
    victory, counts = figures.setup.victory, figures.spread("ending", side)
    words = {
        Ending.TARGET: f"by reaching {counted(victory.shown_target(side) or 0, victory.unit)}",
        Ending.WIPE_OUT: "by clearing the map of enemies",
        Ending.TIME: f"when time runs out after {figures.round_name} {victory.last_round()}",
    }
    ways = [(counts[ending], ending, text) for ending, text in words.items()]
    for (winner, reason), count in figures.rulings.items():
        if winner == side:
            ways.append((count, Ending.RULE, f"with {quoted(reason.removesuffix('.'))}"))
    return sorted(ways, reverse=True)


def endings(figures: Figures) -> Iterator[Finding]:
    """An expected ending, at a target or a fixed length, is reported only beside other endings."""
    victory = figures.setup.victory
    if figures.spread("ending").keys() == {Ending.TIME}:
        return
    for side, wins in enumerate(figures.score.wins):
        ways = [way for way in _ways_of_winning(figures, side) if way[0] >= _NOTABLE * wins]
        if wins < _FEWEST_WINS or all(ending == Ending.TARGET for _, ending, _ in ways):
            continue
        shares = (
            f"{'all' if count == wins else percent(count / wins)} come {words}" for count, _, words in ways
        )
        text = f"Of {wins:,} wins for {the(figures.names[side])}, {', and '.join(shares)}."
        # The victory conditions are then not what decides the game.
        bypassed = ways[0][1] == Ending.WIPE_OUT and (victory.shown_target(side) or figures.objectives)
        yield Finding("ending", text, "concern" if bypassed else "note")


def scoring(figures: Figures) -> Iterator[Finding]:
    """Each side's score, set against what it needs."""
    side, victory = favourite(figures.score), figures.setup.victory
    if side is None or not figures.by_score:
        return

    def account(side: int) -> str:
        scored = mean(figures.spread("second_score" if side else "first_score"))
        target = victory.shown_target(side)
        kills = fsum((1 - u.survives) * u.games for u in figures.units if u.side != side)
        name, of = the(figures.names[side]), f" of {target}" if target else ""
        text = f"{does(name, 'score')} {scored:.1f}{of} {victory.unit}s"
        if kills:
            text += f", with {kills / figures.score.finished:.1f} enemy units eliminated"
        return text

    yield Finding("scoring", f"In an average game {account(side)}; {account(1 - side)}.")
