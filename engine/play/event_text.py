"""What the referee's screen and the scoreboard say of an event."""

from hexwright.engine.base.words import counted, listed
from hexwright.engine.core.display import By
from hexwright.engine.core.game import Game
from hexwright.engine.rules.hosted import roster, standings
from hexwright.engine.rules.hosted.roster import Entrant
from hexwright.engine.rules.hosted.settings import rules_of
from hexwright.engine.rules.hosted.squads import Squad

_PLACES = 3


def turn(game: Game) -> str:
    if game.outcome():
        return f"Ended after {counted(game.round, 'turn')}"
    last = roster.last_turn(game)
    return f"Turn {game.round}{f' of {last}' * bool(last)}" if game.round else "Signing up"


def after_this_turn(game: Game) -> str:
    return "the end" if roster.last_turn(game) == game.round else "a new turn"


def wants_dice(game: Game) -> bool:
    """Whether the face of a real die must be typed in."""
    return game.decision is not None and By.NUMBER in game.decision.display.by


def interval(game: Game) -> str:
    """What is going on while nobody is up."""
    return "Rolling new squads" if wants_dice(game) else "Between turns"


def with_side(game: Game, player: Entrant) -> str:
    return f"{player.name} ({game.setup.sides[player.side].title})" if player.side >= 0 else player.name


def next_up(game: Game) -> str:
    """Who follows the player who is up."""
    later = roster.still_to_go(game)
    return with_side(game, later[0]) if later else after_this_turn(game) * bool(roster.up(game))


def squad(game: Game, player: Entrant) -> str:
    """A player's unit as it is now, or at a real table as it was rolled."""
    if player.squad is None or player.status == "out":
        return "Rolling…" * (player.enlisted and player.status != "out")
    now = player.squad
    if player.status == "seated" and player.unit >= 0 and not now.whole:
        troops = game.combat.troops(game.pieces[player.unit])
        now = Squad(troops.type, troops.squad.figures, troops.badge)
    return rules_of(game).roller(player.side).in_words(now)


def breakdown(player: Entrant) -> str:
    """Where a player's points come from."""
    parts = {
        "Objectives": player.objectives,
        "Figures": player.figures,
        "Vehicle hits": player.hits,
        "Spent": -player.spent,
        "Corrections": player.corrected,
    }
    return ", ".join(f"{name} {amount:+}".replace("-", "−") for name, amount in parts.items() if amount)


def result(game: Game) -> tuple[str, str]:
    """How an event ended, as a headline and the first three places. Players who are level share a line."""
    places: dict[int, list[Entrant]] = {}
    for rank, player in standings.standings(game):
        if rank <= _PLACES and player.points > 0:
            places.setdefault(rank, []).append(player)
    return standings.headline(game), "\n".join(_place(*place) for place in places.items())


def _place(rank: int, level: list[Entrant]) -> str:
    who = listed([player.name for player in level]) if len(level) <= _PLACES else f"{len(level)} players"
    return f"{rank}. {who}: {counted(level[0].points, 'point')}{' each' * (len(level) > 1)}"
