"""Playing a plan on for a few turns, to see what comes of it."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum

from hexwright.engine.base.chance import Stream, chance_of_at_least
from hexwright.engine.bots.greedy import Greedy
from hexwright.engine.bots.judging.interests import kind_of
from hexwright.engine.bots.judging.judge import ALIVE, FIGURES, MEDAL, WIN
from hexwright.engine.bots.judging.survey import Survey, survey_of
from hexwright.engine.core.actions import Action, BrokenRule, Event
from hexwright.engine.core.game import Game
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


def rollout(game: Game, side: int, plan: Sequence[Action], luck: int) -> float:
    """What a side gains. Each roll counts as what it was worth on average, so a handful tell two plans apart."""
    survey, ends, gain = survey_of(game.setup), game.turns + HORIZON, 0.0
    seats: dict[str, tuple[Greedy, View]] = {}
    ahead, standing = list(reversed(plan)), _judged(survey, game, side)
    for _ in range(LONGEST):
        if (player := game.to_act) is None or game.turns >= ends:
            break
        if player not in seats:
            seats[player] = _Quick(Stream.named(luck, player)), game.view(player)
        (bot, view), turn = seats[player], game.turns
        weight, figures, scores = (
            FADING if turn == ends - 1 else 1,
            [p.figures for p in game.pieces],
            [*game.scores],
        )
        try:
            if ahead and view.side == side and game.refusal(ahead[-1]):
                ahead.clear()
            events = game.apply(ahead.pop() if ahead and view.side == side else bot.choose(view))
        except BrokenRule as error:
            game.setup.troubles.add(str(error))
            break
        gain -= weight * fsum(_luck(survey, game, events, figures, scores, side))
        if game.turns != turn or game.outcome():
            before, standing = standing, _judged(survey, game, side)
            gain += weight * (standing - before)
    return gain


def _judged(survey: Survey, game: Game, side: int) -> float:
    value, outcome = survey.judge(game, side), game.outcome()
    if outcome and outcome.winner is not None:
        value -= (WIN - VICTORY) * (1 if outcome.winner == game.setup.sides[side].id else -1)
    return value


def _luck(
    survey: Survey, game: Game, events: list[Event], figures: list[int], scores: list[int], side: int
) -> list[float]:
    """By how much each roll fell better for a side than it does on average."""
    found = []
    for index, event in enumerate(events):
        if event.kind in ("attacked", "struck") and event.target < len(figures):
            target, left = game.pieces[event.target], figures[event.target]
            chance, after = game.combat.hit_chance(target), events[index + 1 : index + 2]
            if survey.has_exchanges and event.unit >= 0:
                far = min(2, game.grid.distance[event.hex][event.to])
                exchange = survey.exchanges[kind_of(game.pieces[event.unit]), kind_of(target), far]
                chance = exchange.chance if exchange else chance
            hits = sum(
                e.amount for e in after if e.kind == "damaged" and e.unit == event.target and not e.text
            )
            worth, goal = game.victory.worth(target), game.victory.target(event.side)
            share = worth / survey.judge.usual
            kill = (
                ALIVE
                + (MEDAL - FIGURES) * share
                + VICTORY * bool(goal and scores[event.side] + worth >= goal)
            )
            chances = _chances(left, len(event.words), chance)
            luck = FIGURES * (1 + share) * (hits - chances[0]) / target.full + kill * (
                (hits >= left) - chances[1]
            )
            found.append(luck if event.side == side else -luck)
            figures[event.target] -= hits
    return found


@lru_cache(maxsize=4096)
def _chances(figures: int, dice: int, chance: float) -> tuple[float, float]:
    """The figures that a unit loses on average, and the chance that it loses all."""
    each = [chance_of_at_least(count, dice, min(1, chance)) for count in range(1, figures + 1)]
    return fsum(each), fsum(each[-1:])
