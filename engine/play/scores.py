"""What a scoreboard says of each side."""

import re

from hexwright.engine.base.words import counted
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.play.tokens import own_counters

_IDLE = re.compile(r"Round: .*|(?!Command points).*: 0( of \d+)?")


def top_first(play: Playthrough) -> list[int]:
    """The sides as they sit round the map."""
    return sorted((0, 1), key=lambda side: play.setup.sides[side].seat != "top")


def score_of(play: Playthrough, side: int) -> str:
    """`2 of 6 medals`."""
    score, target, unit = play.game.scores[side], play.facts.targets[side], play.game.victory.unit
    return f"{score} of {counted(target, unit)}" if target else counted(score, unit)


def status_of(play: Playthrough, side: int, *, is_open: bool) -> list[str]:
    """A line that both sides may read and, if the side's secrets show, one of its own counters."""
    game, facts = play.game, play.facts
    waiting = sum(piece.side == side and piece.status == "waiting" for piece in game.pieces)
    status = {"Units": f"{len(game.army[side])}" + f" (+{waiting} to come)" * bool(waiting)}
    status = {} if play.is_event and not play.setup.pieces else status
    entries = [f"{name}: {text}" for name, text in {**status, **facts.statuses[side]}.items()]
    if facts.phase or play.is_event:
        # There are many, so each stays in one piece, and those that say nothing are left out.
        entries = [each.replace(" ", "\N{NO-BREAK SPACE}") for each in entries if not _IDLE.fullmatch(each)]
    lines = [" · ".join(entries)]
    if is_open and (secrets := own_counters(game, side)):
        lines.append("Secret: " + " · ".join(f"{name}: {text}" for name, text in secrets.items()))
    return lines
