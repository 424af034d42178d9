"""Playing a plan on for a few turns, to see what comes of it."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import fsum
from typing import Any

from hexwright.engine.base.chance import Stream, chance_of_at_least
from hexwright.engine.board.grid import OFF
from hexwright.engine.bots.greedy import Greedy
from hexwright.engine.bots.judging.judge import ALIVE, FIGURES, MEDAL, WIN
from hexwright.engine.bots.judging.survey import Survey, survey_of
from hexwright.engine.core.actions import Action, BrokenRule, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.view import View

HORIZON = 3
"""Turns in a rollout: its own, the reply, and its next."""
FADING = 0.8
"""What the last of those counts for. It is the least sure, and goes unanswered."""
LONGEST = 300
"""Actions after which a rollout is judged as it stands."""
VICTORY = 1.5
"""What a win in a rollout counts for. Any more would drown all else in luck."""


class _Quick(Greedy):
    tries = False


class _Rollout(Game):
    """A game that keeps count of how much better each roll has fallen for a side than it does on average."""

    side: int
    luck: float

    def emit(self, event: Event) -> None:
        if event.kind in ("attacked", "struck") and (target := self.pieces[event.target]).hex != OFF:
            self.luck += _luck(self, event, target) * (1 if event.side == self.side else -1)
        super().emit(event)


def rollout(start: Game, side: int, plan: Sequence[Action], luck: int) -> float:
    """What a side gains. Each roll counts as what it was worth on average, so a handful tell two plans apart."""
    game: Any = start.copy()
    game.__class__, game.side, game.luck = _Rollout, side, 0
    survey, ends, gain = survey_of(game.setup), game.turns + HORIZON, 0.0
    seats: dict[str, tuple[Greedy, View]] = {}
    attacks = Counter[tuple[int, int]]()
    ahead, standing = list(reversed(plan)), _judged(survey, game, side)
    for _ in range(LONGEST):
        if (player := game.to_act) is None or game.turns >= ends:
            break
        if player not in seats:
            seats[player] = _Quick(Stream.named(luck, player)), game.view(player)
        (bot, view), turn = seats[player], game.turns
        try:
            if ahead and view.side == side and game.refusal(ahead[-1]):
                ahead.clear()
            action = ahead.pop() if ahead and view.side == side else bot.choose(view)
            if action.verb == "battle":
                # A unit meets the same dice whatever went before, so that luck does not tell plans apart.
                attacks[turn, action.unit] += 1
                game.dice = Stream.named(luck, f"{turn} {action.unit} {attacks[turn, action.unit]}")
            game.apply(action)
        except BrokenRule as error:
            game.setup.troubles.add(str(error))
            break
        if game.turns != turn or game.outcome():
            before, standing = standing, _judged(survey, game, side) - game.luck
            gain += (FADING if turn == ends - 1 else 1) * (standing - before)
    return gain


def _judged(survey: Survey, game: Game, side: int) -> float:
    value, outcome = survey.judge(game, side), game.outcome()
    if outcome and outcome.winner is not None:
        value -= (WIN - VICTORY) * (1 if outcome.winner == game.setup.sides[side].id else -1)
    return value


def _luck(game: Game, roll: Event, target: Piece) -> float:
    """For the side that has just rolled, before the dice take effect."""
    die, hitting = game.setup.rules.die, set(target.kind.hit_by)
    if roll.unit >= 0:
        piece = game.pieces[roll.unit]
        faces = game.combat.faces(game, piece, roll.hex, target, target.hex)
        die, hitting = game.setup.rules.faces_of(piece.kind.die), {face for face in faces if faces[face][0]}
    if not set(roll.words) <= set(die):
        return 0
    hits, chance = (
        sum(map(hitting.__contains__, roll.words)),
        sum(map(hitting.__contains__, die)) / max(1, len(die)),
    )
    worth, goal = game.victory.worth(target), game.victory.target(roll.side)
    share = worth / survey_of(game.setup).judge.usual
    kill = ALIVE + (MEDAL - FIGURES) * share + VICTORY * bool(goal and game.scores[roll.side] + worth >= goal)
    usual, deadly = _chances(target.figures, len(roll.words), chance)
    lost = min(hits, target.figures)
    return FIGURES * (1 + share) * (lost - usual) / target.full + kill * ((lost == target.figures) - deadly)


@lru_cache(maxsize=4096)
def _chances(figures: int, dice: int, chance: float) -> tuple[float, float]:
    """The figures that a unit loses on average, and the chance that it loses all."""
    each = [chance_of_at_least(count, dice, min(1, chance)) for count in range(1, figures + 1)]
    return fsum(each), fsum(each[-1:])
