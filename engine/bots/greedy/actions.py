"""The greedy bot with actions per turn: which unit acts, and what its command points go on."""

from collections.abc import Callable
from typing import Any

from hexwright.engine.base.chance import Stream
from hexwright.engine.bots.greedy.evaluator import Evaluator
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.pieces import PLAIN_ORDERS
from hexwright.engine.core.view import View
from hexwright.engine.rules.command.actions.phases import Draw, Spend
from hexwright.engine.rules.command.actions.system import TakeAction
from hexwright.engine.rules.command.actions.view import ResourcesView

RESERVE = 3
"""Command points that are kept for cards, and never bid."""


def take_action(evaluator: Evaluator, _decision: TakeAction) -> Action:
    fresh = evaluator.stream.shuffled([piece for piece in evaluator.view.friends if piece.stance == "fresh"])
    best = max(fresh, key=lambda piece: evaluator.order_value(piece, PLAIN_ORDERS), default=None)
    return Action("activate", best.number) if best else DONE


def spend(source: View, decision: Spend, _stream: Stream) -> Action:
    view, cards = source.widened(ResourcesView), source.setup.rules.strategy
    if offers := view.for_sale(decision):
        return Action("buy", option=max(offers, key=lambda card: cards[card].cost))
    own, theirs = view.resources(view.side), view.resources(1 - view.side)
    short = theirs.pool + view.has_initiative - own.pool
    wanted = max((cards[held.card].cost for held in own.hand), default=0)
    return Action("bid", amount=1) if 0 < short <= own.points - max(RESERVE, wanted) else DONE


def draw(source: View, _decision: Draw, stream: Stream) -> Action:
    """Keep something of every deck in hand, and above all men to buy."""
    view, rules = source.widened(ResourcesView), source.setup.rules
    hand = view.resources(view.side).hand

    def want(action: Action) -> float:
        men = any(rules.strategy[card].is_bought for card in rules.decks[action.option].cards)
        in_time = view.round < (view.setup.victory.last_round() or 1000) - 3
        return 1.5 * men * (1 if in_time else -1) - sum(held.deck == action.option for held in hand)

    return max(stream.shuffled(view.legal_actions()), key=want)


TACTICS: dict[str, Callable[[Evaluator, Any], Action]] = {TakeAction.kind: take_action}
WITHOUT_THE_MAP: dict[str, Callable[[View, Any, Stream], Action]] = {Spend.kind: spend, Draw.kind: draw}
