"""Paying for a strategy card. What it does is its script."""

from collections.abc import Iterator
from typing import NamedTuple

from hexwright.engine.base.cache import Memo
from hexwright.engine.base.chance import without
from hexwright.engine.base.words import listed
from hexwright.engine.core.actions import Action, Event, new_action, new_event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.steps import Then
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.effects.strategy import StrategyScripts
from hexwright.engine.rules.command.actions.resources import Held, heroes_of, resources_of, update

FREE = 1
"""As the amount of a `play` action: it uses a hero's free play."""
ONE_ACTION = Orders(supported=True)


def activate(game: Game, piece: Piece, orders: Orders = ONE_ACTION) -> None:
    """A unit takes one action, and is fatigued by it."""
    piece.give(orders)
    game.emit(new_event("ordered", piece.side, piece.number, -1, piece.hex))
    game.push(Then(_tire, piece.number))
    game.combat.activate(game, piece.side)


def _tire(game: Game, unit: int) -> None:
    if game.pieces[unit].stance == "fresh":
        game.pieces[unit].stance = "fatigued"


def scripts_of(game: Game) -> StrategyScripts:
    return house_rules_of(game.setup).sources.strategy


class Play(NamedTuple):
    held: Held
    cost: int


def _prices(game: Game, side: int, held: Held) -> Iterator[tuple[Action, int]]:
    """Each way of paying for a card, with what it costs."""
    card, ways = scripts_of(game).all[held.card], [new_action("play", option=held.card)]
    cost = 0 if held.paid else card.cost
    yield ways[0], cost
    for piece in game.army[side] if card.spotter else ():
        cut = piece.stance != "fatigued" and game.combat.spotting(piece)
        if cut and game.combat.visible(game, piece):
            ways.append(new_action("play", piece.number, option=held.card))
            yield ways[-1], max(0, cost - cut)
    if cost:
        free = 0
        for hero in heroes_of(game.setup, side):
            free += hero.free_plays * (hero.deck == held.deck)
        if free and resources_of(game, side).free_used.count(held.deck) < free:
            for action in ways:
                yield new_action("play", action.unit, option=held.card, amount=FREE), 0


def unplayable(game: Game, side: int, held: Held, *, buying: bool = False) -> str:
    """Why a card would do nothing now, whatever it costs."""
    card = game.setup.rules.strategy[held.card]
    if card.is_bought != buying:
        return f"{card.name} is {'played in the action' if buying else 'bought in the command'} phase."
    if held.tried == game.round:
        return f"{card.name} has been tried in this round. Try again in the next."
    if scripts_of(game).is_playable(game, side, held.card):
        return ""
    if card.do or card.condition:
        return f"What {card.name} needs is not so now."
    if card.effect == "artillery":
        return "Artillery needs an unfatigued unit to spot for it."
    return f"No unit can use {card.name} now." + f" It needs: {listed(card.who, 'or')}." * bool(card.who)


def payments(game: Game, side: int, only: str = "") -> Iterator[tuple[Action, Play]]:
    """Each way in which a side can pay for its cards, or `only` one of them. Those paid for come first."""
    own = resources_of(game, side)
    cards = []
    for held in own.hand:
        if only in ("", held.card) and held.tried != game.round and held not in cards:
            cards.append(held)
    if len(cards) > 1:
        cards.sort(key=lambda held: (held.card, not held.paid, held))
    for held in cards:
        for action, cost in _prices(game, side, held):
            if cost <= own.points:
                yield action, Play(held, cost)


def plays(game: Game, side: int, only: str = "") -> dict[Action, Play]:
    """Every card that a side can play as an action, or `only` one of them."""
    found, barred = dict[Action, Play](), Memo[Held, str](lambda held: unplayable(game, side, held))
    for action, way in payments(game, side, only):
        if not barred[way.held]:
            found.setdefault(action, way)
    return found


def can_play_any(game: Game, side: int) -> bool:
    return any(not unplayable(game, side, way.held) for _, way in payments(game, side))


def play(game: Game, side: int, held: Held, cost: int, *, spotter: int = -1, free: bool = False) -> None:
    own, card = resources_of(game, side), game.setup.rules.strategy[held.card]
    free_used = own.free_used + (held.deck,) * free
    update(game, side, points=own.points - cost, hand=without(own.hand, held), free_used=free_used)
    game.emit(Event("played", side, amount=cost, words=(held.card,), text=card.name))
    game.push(Then(scripts_of(game).carry_out, side, held.card, held.deck, spotter))
