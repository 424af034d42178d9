"""A match as the window keeps it: two games, with the sides swapped for the second. No Qt."""

from collections.abc import Mapping
from typing import NamedTuple

from hexwright.engine.base.words import counted
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.play import match


def swapped(setup: Setup, seats: Mapping[str, str]) -> dict[str, str]:
    """Each seat goes to whoever had the same one opposite, or in a smaller team, the last."""
    return {
        player.id: seats[others[min(number, len(others) - 1)].id]
        for team, others in zip(setup.teams, reversed(setup.teams), strict=True)
        for number, player in enumerate(team)
    }


class Match(NamedTuple):
    earlier: tuple[Game, ...] = ()
    """The first game, once the second has begun."""

    def names(self, setup: Setup, seats: Mapping[str, str]) -> list[str]:
        """The two contestants, by who now sits where."""
        bots = [seats[setup.teams[match.side_of(each, len(self.earlier))][0].id] for each in (0, 1)]
        if bots[0] == bots[1]:
            return [f"{'Bot' if bots[0] else 'Player'} {number}" for number in (1, 2)]
        return [(f"The {bot} bot" if all(bots) else "The bot") if bot else "You" for bot in bots]

    def awaits_second(self, game: Game) -> bool:
        return not self.earlier and game.outcome() is not None

    def table(self, game: Game, seats: Mapping[str, str]) -> list[list[str]]:
        """For each contestant: their name, their side and score in each game, and their total."""
        games, setup = [*self.earlier, game], game.setup
        rows = []
        for each, name in enumerate(self.names(setup, seats)):
            sides = [match.side_of(each, leg) for leg in (0, 1)]
            scores = [*(str(leg.scores[side]) for leg, side in zip(games, sides, strict=False)), "–"]
            legs = [f"{setup.sides[side].title} {score}" for side, score in zip(sides, scores, strict=False)]
            rows.append([name, *legs, str(match.standings(games)[each].score)])
        return rows

    def verdict(self, game: Game, seats: Mapping[str, str]) -> tuple[str, str] | None:
        """How the match ended, as a headline and a line, once it has."""
        if not self.earlier or game.outcome() is None:
            return None
        games, unit = [*self.earlier, game], game.victory.unit
        low, high = sorted(match.standings(games))
        if (winner := match.leader(games)) is None:
            return "The match is drawn", f"{counted(high.score, unit)} each, and as many figures eliminated."
        name = self.names(game.setup, seats)[winner]
        margin = f"{counted(high.score, unit)} to {low.score} over both games."
        if high.score == low.score:
            margin = (
                f"{counted(high.score, unit)} each, and {high.figures} figures eliminated to {low.figures}."
            )
        return f"{name} {'win' if name == 'You' else 'wins'} the match", margin
