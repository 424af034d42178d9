"""The verdict on whether a scenario is fair, and the `Finding` type."""

from typing import Literal, NamedTuple

from hexwright.engine.analysis.batches import Score
from hexwright.engine.analysis.naming import the
from hexwright.schema.base.hexes import Hex

FAIR = 0.05
"""How far from 50% a scenario may be and still be called even."""
_FEW_FAILED = 0.05
TOO_FEW = "Too few games to tell"


class Finding(NamedTuple):
    code: str
    text: str
    weight: Literal["fault", "concern", "note"] = "note"
    hexes: tuple[Hex, ...] = ()


def _looks_fair(share: float) -> bool:
    """By the whole percentage that is shown, so that `55%` never stands under `Favours`."""
    return abs(round(100 * share) - 50) <= round(100 * FAIR)


def favourite(score: Score) -> int | None:
    """The side that is ahead by more than is fair, and by more than chance."""
    share = score.share(0)
    return None if share.holds(0.5) or _looks_fair(share.value) else int(share.value < 0.5)


def differ(score: Score, other: Score) -> bool:
    """By more than chance."""
    ours, theirs = score.share(0), other.share(0)
    return theirs.high < ours.low or theirs.low > ours.high


def disagree(score: Score, other: Score) -> bool:
    """Whether two sets of games differ on who is favoured, and not only by how much."""
    shares = (each.share(0).value for each in (score, other))
    first, second = (None if _looks_fair(share) else share < 0.5 for share in shares)
    return first != second and differ(score, other)


def breakdowns(*scores: Score) -> str:
    """A sentence, if so many games broke down that the rest are no fair sample."""
    failed, games = sum(score.failed for score in scores), sum(score.games for score in scores)
    if failed <= _FEW_FAILED * games or failed == games:
        return ""
    return f"{failed:,} of {games:,} games broke down, and the rest may be no fair sample."


def verdict(score: Score, names: tuple[str, str]) -> str:
    if not score.finished:
        return "No game has finished"
    share, side = score.share(0), favourite(score)
    if side is not None:
        return f"{'Strongly favours' if abs(share.value - 0.5) > 0.2 else 'Favours'} {the(names[side])}"
    if share.low >= 0.5 - FAIR and share.high <= 0.5 + FAIR:
        return "Even"
    near = _looks_fair(share.value) and share.margin <= 2 * FAIR
    return "Close to even" if near else TOO_FEW
