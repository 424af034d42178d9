"""Match play: two games with the sides swapped, so that an uneven scenario still makes a fair contest."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from hexwright.engine.base.words import counted
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.play.history import History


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


def first_game(setup: Setup, seed: int, bots: Sequence[str]) -> History:
    """The start of a match between two bots. The first sits down with the scenario's first side."""
    history = History(Game(setup, seed))
    history.earlier = ()
    seat_bots(history, bots)
    return history


def second_game(first: History) -> History:
    history = History(Game(first.setup, first.seed + 1))
    history.earlier, history.seats = (first,), swapped(first.setup, first.seats)
    return history


def seat_bots(history: History, bots: Sequence[str]) -> None:
    """Give each contestant's seats to a bot."""
    teams, leg = history.setup.teams, len(history.earlier or ())
    history.seats = {player.id: bots[each] for each in (0, 1) for player in teams[side_of(each, leg)]}


def contestants(history: History) -> list[str]:
    """Each one's bot, or nothing for a person."""
    teams, leg = history.setup.teams, len(history.earlier or ())
    return [history.seats.get(teams[side_of(each, leg)][0].id, "") for each in (0, 1)]


class _Stopped(Exception):
    """The only way out of the bots' loop."""


def play_on(history: History, goes_on: Callable[[], bool]) -> None:
    """Let the seated bots play. After each turn, `goes_on` may stop them.

    They first play the saved steps again, to have the plans and the luck that they would have had with no break.
    """
    # It brings validation with it, which is slow to import, and the window needs this module to start.
    from hexwright.engine.bots import playing

    setup = history.setup
    bots = {side.id: history.seats[team[0].id] for side, team in zip(setup.sides, setup.teams, strict=True)}
    saved = deque(step.action for step in history.steps[1:])

    def follow(game: Game, action: Action | None, events: list[Event]) -> None:
        if saved:
            if action != saved[0]:
                raise _Stopped
            saved.popleft()
            return
        turns = history.game.turns
        history.follow(game, action, events)
        if game.turns > max(1, turns) and not game.outcome() and not goes_on():
            raise _Stopped

    with suppress(_Stopped):
        playing.play_on(Game(setup, history.seed), bots, follow)
    if saved:
        # Somebody else took those steps.
        saved.clear()
        with suppress(_Stopped):
            playing.play_on(history.game.copy(), bots, follow)


def swapped(setup: Setup, seats: Mapping[str, str]) -> dict[str, str]:
    """Each seat goes to whoever had the same one opposite, or in a smaller team, the last."""
    return {
        player.id: seats[others[min(number, len(others) - 1)].id]
        for team, others in zip(setup.teams, reversed(setup.teams), strict=True)
        for number, player in enumerate(team)
    }


class Match(NamedTuple):
    """A match as it stands, beside the game that is being played."""

    earlier: tuple[Game, ...] = ()
    """The first game, once the second has begun."""

    @classmethod
    def of(cls, history: History) -> "Match | None":
        return None if history.earlier is None else cls(tuple(each.game for each in history.earlier))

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
