"""Who is ahead in an event, and how it ends."""

from typing import NamedTuple

from hexwright.engine.base.words import counted, listed
from hexwright.engine.core.actions import Outcome
from hexwright.engine.core.game import Game
from hexwright.engine.rules.hosted import roster

KEYS = (
    *("rank", "name", "side", "points"),
    *("from_objectives", "from_figures", "from_hits", "spent", "corrections"),
    *("squads", "status", "bot"),
)
_MOST_NAMED = 4


class Standing(NamedTuple):
    rank: int
    """Players on equal points share one."""
    player: roster.Entrant


def standings(game: Game) -> list[Standing]:
    """Best first. A name that was taken off the roster before it ever had a seat is left out."""
    players = [each for each in roster.entrants(game) if each.status != "out" or each.squads or each.points]
    found: list[Standing] = []
    for place, player in enumerate(sorted(players, key=lambda each: -each.points), 1):
        level = found and found[-1].player.points == player.points
        found.append(Standing(found[-1].rank if level else place, player))
    return found


def as_data(game: Game) -> list[dict[str, str | int | bool | None]]:
    """The standings as plain data, for JSON and CSV."""
    found = []
    for rank, player in standings(game):
        side = game.setup.sides[player.side].id if player.side >= 0 else None
        tallies = (player.objectives, player.figures, player.hits, player.spent, player.corrected)
        values = (rank, player.name, side, player.points, *tallies, player.squads, player.status, player.bot)
        found.append(dict(zip(KEYS, values, strict=True)))
    return found


def winners(game: Game) -> list[roster.Entrant]:
    return [player for rank, player in standings(game) if rank == 1 and player.points > 0]


def headline(game: Game) -> str:
    """`Ann wins the day`."""
    best = [player.name for player in winners(game)]
    if len(best) > _MOST_NAMED:
        return f"{len(best)} players share the day"
    return f"{listed(best)} {'wins' if len(best) == 1 else 'share'} the day" if best else "Nobody has scored"


def final_outcome(game: Game) -> Outcome:
    """The day is a player's. The outcome's winner is the side that has earned more."""
    first, second = game.scores
    ahead = None if first == second else game.setup.sides[second > first].id
    if not roster.is_event(game):
        return Outcome(ahead, f"After round {game.round} it is {max(game.scores)} to {min(game.scores)}.")
    best = winners(game)
    points = f", with {counted(best[0].points, 'point')}{' each' * (len(best) > 1)}" if best else ""
    return Outcome(ahead, f"{headline(game)}{points}, after {counted(game.round, 'turn')}.")
