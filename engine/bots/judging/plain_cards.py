"""Cards that only give orders, in a form that is much quicker to weigh than their scripts."""

from typing import NamedTuple

from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.effects.orders import Ordering, areas_for
from hexwright.engine.language.formulas.values import Played
from hexwright.schema.model.board import PARTS
from hexwright.schema.model.rules import Card


class PlainCard(NamedTuple):
    card: Card
    lots: list[tuple[int, int]]
    """Each number of orders, with the mask of where they may go."""
    orders: Orders
    within: int
    """The mask of where its player commands."""


class CardTraits(NamedTuple):
    """What is asked of each card in hand in every turn."""

    played: Played
    plain: PlainCard | None
    repeats: bool
    sections: int


def plain_card(game: Game, played: Played) -> PlainCard | None:
    """None if the card has a formula of its own, or if other rules change what it orders."""
    setup, scripts, side = game.setup, house_rules_of(game.setup).cards, played.facing
    card, script = setup.rules.cards[played.card], scripts.compiled[played.card].script
    if card.do or card.when or card.condition or card.among or card.effect != "order":
        return None
    if card.one_section and (card.sections or not played.section):
        return None
    if any(setup.command.extra_orders) or setup.modifiers.of["orders"]:
        return None
    script = script[:-1] if card.on_the_move else script
    if not (script and isinstance(step := script[-1], Ordering)):
        return None
    if scripts.all[played.card].modifiers:
        return None
    lots = [
        (count, area)
        for part, count in card.sections.items()
        for area in (areas_for(setup, played, part) if part in PARTS else ())
    ]
    orders = step.orders(scripts.scope_for(game, side, played))._replace(source=PLAIN_ORDERS.source)
    within = setup.section(side, played.within) if played.within else -1
    lots.append((card.units, setup.section(side, played.section) if card.one_section else within))
    return PlainCard(card, [lot for lot in lots if lot[0]], orders, within)
