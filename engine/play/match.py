"""Match play: two games with the sides swapped, so that an uneven scenario still makes a fair contest."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hexwright.engine.base.words import counted
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup


class Standing(NamedTuple):
    """One contestant's tally. Medals decide, and then figures."""

    score: int
    figures: int
    """Enemy figures eliminated."""


def side_of(contestant: int, leg: int) -> int:
    """The side that contestant 0 or 1 sits down with in game 0 or 1."""
    return contestant ^ leg


def standings(games: Sequence[Game]) -> list[Standing]:
    """Both contestants' tallies over the games so far."""
    found = []
    for contestant in (0, 1):
        legs = [(game, game.first_side_of(side_of(contestant, leg))) for leg, game in enumerate(games)]
        figures = sum(p.full - p.figures for game, side in legs for p in game.pieces if p.side != side)
        found.append(Standing(sum(game.scores[side] for game, side in legs), figures))
    return found


def leader(games: Sequence[Game]) -> int | None:
    """The contestant who is ahead, or None in a tie."""
    first, second = standings(games)
    return None if first == second else int(second > first)


def play_match(setup: Setup, seed: int, bots: Sequence[str]) -> list[Game]:
    """Both games between two bots. The first bot starts with the scenario's first side."""
    # It brings validation with it, which is slow to import, and the window needs this module to start.
    from hexwright.engine.bots.playing import play

    legs = ({setup.sides[side_of(each, leg)].id: bots[each] for each in (0, 1)} for leg in (0, 1))
    return [play(setup, seed + leg, seats) for leg, seats in enumerate(legs)]


def swapped(setup: Setup, seats: Mapping[str, str]) -> dict[str, str]:
    """Each seat goes to whoever had the same one opposite, or in a smaller team, the last."""
    return {
        player.id: seats[others[min(number, len(others) - 1)].id]
        for team, others in zip(setup.teams, reversed(setup.teams), strict=True)
        for number, player in enumerate(team)
    }


class Match(NamedTuple):
    """A match that people play, one game at a time."""

    earlier: tuple[Game, ...] = ()
    """The first game, once the second has begun."""

    def names(self, setup: Setup, seats: Mapping[str, str]) -> list[str]:
        """The two contestants, by who now sits where."""
        bots = [seats[setup.teams[side_of(each, len(self.earlier))][0].id] for each in (0, 1)]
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
            sides = [side_of(each, leg) for leg in (0, 1)]
            sides[: len(games)] = [leg.first_side_of(side) for leg, side in zip(games, sides, strict=False)]
            scores = [*(str(leg.scores[side]) for leg, side in zip(games, sides, strict=False)), "–"]
            legs = [f"{setup.sides[side].title} {score}" for side, score in zip(sides, scores, strict=False)]
            rows.append([name, *legs, str(standings(games)[each].score)])
        return rows

    def verdict(self, game: Game, seats: Mapping[str, str]) -> tuple[str, str] | None:
        """How the match ended, as a headline and a line, once it has."""
        if not self.earlier or game.outcome() is None:
            return None
        games, unit = [*self.earlier, game], game.victory.unit
        low, high = sorted(standings(games))
        if (winner := leader(games)) is None:
            return "The match is drawn", f"{counted(high.score, unit)} each, and as many figures eliminated."
        name = self.names(game.setup, seats)[winner]
        margin = f"{counted(high.score, unit)} to {low.score} over both games."
        if high.score == low.score:
            margin = (
                f"{counted(high.score, unit)} each, and {high.figures} figures eliminated to {low.figures}."
            )
        return f"{name} {'win' if name == 'You' else 'wins'} the match", margin
