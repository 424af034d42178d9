"""Match play: two games with the sides swapped, so that an uneven scenario still makes a fair contest."""

from collections.abc import Sequence
from typing import NamedTuple

from hexwright.engine.bots.playing import play
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup


class Standing(NamedTuple):
    """One contestant's tally. Medals decide, and then figures."""

    score: int
    figures: int
    """Enemy figures eliminated."""


def side_of(contestant: int, leg: int) -> int:
    """The side that contestant 0 or 1 plays in game 0 or 1."""
    return contestant ^ leg


def standings(games: Sequence[Game]) -> list[Standing]:
    """Both contestants' tallies over the games so far."""
    found = []
    for contestant in (0, 1):
        legs = [(game, side_of(contestant, leg)) for leg, game in enumerate(games)]
        figures = sum(p.full - p.figures for game, side in legs for p in game.pieces if p.side != side)
        found.append(Standing(sum(game.scores[side] for game, side in legs), figures))
    return found


def leader(games: Sequence[Game]) -> int | None:
    """The contestant who is ahead, or None in a tie."""
    first, second = standings(games)
    return None if first == second else int(second > first)


def play_match(setup: Setup, seed: int, bots: Sequence[str]) -> list[Game]:
    """Both games between two bots. The first bot starts with the scenario's first side."""
    return [
        play(
            setup,
            seed + leg,
            {setup.sides[side_of(contestant, leg)].id: bots[contestant] for contestant in (0, 1)},
        )
        for leg in (0, 1)
    ]
