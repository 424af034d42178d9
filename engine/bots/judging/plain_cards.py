"""Cards that only give orders, in a form that is much quicker to weigh than their scripts."""

from typing import NamedTuple

from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.effects.orders import Ordering
from hexwright.engine.language.formulas.values import Played
from hexwright.schema.model.board import PARTS
from hexwright.schema.model.rules import Card


class PlainCard(NamedTuple):
    card: Card
    lots: list[tuple[int, int]]
    """Each number of orders, with the mask of where they may go."""
    orders: Orders


def plain_card(game: Game, name: str, side: int, section: str = "") -> PlainCard | None:
    """None if the card has a formula of its own, or if other rules change what it orders."""
    setup, scripts = game.setup, house_rules_of(game.setup).cards
    card, script = setup.rules.cards[name], scripts.compiled[name].script
    if card.do or card.when or card.condition or card.among or card.effect != "order":
        return None
    if card.one_section and (card.sections or not section):
        return None
    if any(setup.command.extra_orders) or setup.modifiers.of["orders"]:
        return None
    if not (script and isinstance(step := script[-1], Ordering)):
        return None
    if scripts.all[name].modifiers:
        return None
    lots = [(count, setup.section(side, part)) for part, count in card.sections.items() if part in PARTS]
    orders = step.orders(scripts.scope_for(game, side, Played(name, side)))._replace(
        source=PLAIN_ORDERS.source
    )
    lots.append((card.units, setup.section(side, section) if card.one_section else -1))
    return PlainCard(card, [lot for lot in lots if lot[0]], orders)
