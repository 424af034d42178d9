"""What a verdict rests on: the rules that the games left out, and the reasons to doubt it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from hexwright.engine.analysis import naming
from hexwright.engine.analysis.naming import the
from hexwright.engine.analysis.stats import percent, with_span
from hexwright.engine.analysis.tally import Ending
from hexwright.engine.analysis.trials import STRONGER_BOT
from hexwright.engine.analysis.verdicts import TOO_FEW, breakdowns, disagree, verdict
from hexwright.engine.base.words import counted, does

if TYPE_CHECKING:
    from hexwright.engine.analysis.figures import Figures

_FEWEST_WINS = 10


class Caveat(NamedTuple):
    code: str
    text: str


def caveats(figures: "Figures") -> list[Caveat]:
    left_out = (
        Caveat(each.code, f"Not applied in these games: {each.message}") for each in figures.unapplied
    )
    return [*_doubts(figures), *left_out]


def _doubts(figures: "Figures") -> Iterator[Caveat]:
    score, stronger = figures.score, figures.stronger
    wins, wipe_outs = sum(score.wins), sum(figures.spread("ending", side)[Ending.WIPE_OUT] for side in (0, 1))
    if wins >= _FEWEST_WINS and 2 * wipe_outs > wins:
        yield Caveat(
            "wipe-outs",
            f"The verdict is unsure: {percent(wipe_outs / wins)} of the wins come from wiping the enemy out, "
            "and not from the victory conditions.",
        )
    if broken := breakdowns(score):
        yield Caveat("broke-down", f"The verdict is unsure: {broken}")
    if disagree(score, stronger):
        yield Caveat(
            "bots-disagree",
            "The verdict is unsure: the bots disagree on who is favoured. "
            f"With the {STRONGER_BOT} bot {does(the(figures.names[0]), 'win')} {with_span(stronger.win_rate(0))} "
            f"of {naming.games(stronger.finished)}, against {percent(score.win_rate(0).value)} here.",
        )


def headline(figures: "Figures") -> str:
    """The verdict, saying so if it is unsure or leaves rules out."""
    plain = verdict(figures.score, figures.names)
    if not figures.score.finished:
        return plain
    if plain != TOO_FEW and any(_doubts(figures)):
        plain = f"Unsure: {plain[0].lower()}{plain[1:]}"
    return (
        f"{plain}, with {counted(len(figures.unapplied), 'rule')} not applied" if figures.unapplied else plain
    )


def cross_check(figures: "Figures") -> str:
    """Says that the verdict rests on one bot, if it does. Otherwise a finding tells how the check went."""
    is_checked = figures.stronger.finished or figures.trial.bots == (STRONGER_BOT, STRONGER_BOT)
    return "" if is_checked else f"Not checked with the stronger {STRONGER_BOT} bot."
