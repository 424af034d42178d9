"""A bot that looks ahead.

It weighs each move against what every enemy could do in reply. Before it commits to a card, it
plays its best few on to its next turn, each in several games made up to fit what it knows. Its budget is a
count of those trials, never a time, so it plays the same on every machine.
"""

from math import fsum

from hexwright.engine.base.chance import Stream
from hexwright.engine.bots.greedy import Greedy
from hexwright.engine.bots.greedy.attack_values import DAMAGE, KILL, attack_value_table, weight_of
from hexwright.engine.bots.greedy.cards import card_merits
from hexwright.engine.bots.greedy.evaluator import GOAL
from hexwright.engine.bots.search.squads import Scout
from hexwright.engine.bots.search.threats import FINISH, ThreatEvaluator
from hexwright.engine.core.actions import Action, BrokenRule, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.view import View
from hexwright.engine.rules.command.cards.system import PlayCard

CANDIDATES = 4
GUESSES = 12
HORIZON = 3
"""Turns in a trial: its own, the reply, and its next."""
MARGIN = 0.45
"""A card that looks this much worse than the best is not tried."""
TRUST = 0.45
"""The weight of first impressions beside the trials, which are few and so noisy."""
LONGEST_TRIAL = 300
"""Actions after which a trial is judged as it stands."""


class _Farsighted(Greedy):
    evaluator_kind = ThreatEvaluator


class Search(_Farsighted):
    commander_kind = Scout

    def choose(self, view: View) -> Action:
        decision = view.decision
        if not isinstance(decision, PlayCard):
            return super().choose(view)
        merits = card_merits(ThreatEvaluator(view, self.stream), decision)
        ranked = sorted(merits, key=merits.__getitem__, reverse=True)[:CANDIDATES]
        totals = {
            action: TRUST * merits[action] for action in ranked if merits[action] > merits[ranked[0]] - MARGIN
        }
        for _ in range(GUESSES if len(totals) > 1 else 0):
            # Every candidate meets the same guessed hand and the same dice.
            guess, luck = view.guess(self.stream), self.stream.below(2**32)
            for action in totals:
                totals[action] += _trial(guess.copy(), view.side, action, luck) / GUESSES
        return max(totals, key=totals.__getitem__)


def _trial(game: Game, side: int, action: Action, luck: int) -> float:
    """What a side gains from an action over the next few turns.

    Each roll counts as what it was worth on average, not as it fell. That takes most of the luck out, so
    that a handful of trials tell two cards apart.
    """
    ends, gain = game.turns + HORIZON, 0.0
    seats: dict[str, tuple[Greedy, View]] = {}
    for _ in range(LONGEST_TRIAL):
        figures = [piece.figures for piece in game.pieces]
        try:
            gain += fsum(_worth(game, event, figures, side) for event in game.apply(action))
            if (player := game.to_act) is None or game.turns >= ends:
                break
            if player not in seats:
                view = game.view(player)
                kind = _Farsighted if view.side == side and game.turns == ends - HORIZON else Greedy
                seats[player] = kind(Stream.named(luck, player)), view
            bot, view = seats[player]
            action = bot.choose(view)
        except BrokenRule:
            break
    return gain


def _worth(game: Game, event: Event, figures: list[int], side: int) -> float:
    """What an event is worth to a side. `figures` are the units' strengths before it."""
    value = 0.0
    if event.kind in ("attacked", "struck"):
        target = game.pieces[event.target]
        weight = weight_of(game.victory.worth(target))
        table = attack_value_table(
            game.combat.hit_chance(target), figures[event.target], target.full, weight, KILL + FINISH
        )
        value = table[len(event.words)]
    elif event.kind == "objective":
        value = GOAL * game.setup.scenario.medals[event.amount].worth * (1 if event.text == "taken" else -1)
    elif event.kind == "exited":
        value = GOAL
    elif event.kind == "restored" or (event.kind == "damaged" and event.text):
        value = DAMAGE * event.amount / game.pieces[event.unit].full * (1 if event.kind == "restored" else -1)
    return value if event.side == side else -value
