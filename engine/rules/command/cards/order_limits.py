"""Which units a card lets a side order, and how."""

from typing import TYPE_CHECKING, NamedTuple, cast

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.grid import members
from hexwright.engine.board.ground import Ground
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.setup import Setup
from hexwright.engine.rules.command.ordering import Pool
from hexwright.engine.text.describe import describe_card
from hexwright.schema.model.board import PARTS
from hexwright.schema.model.rules import Card

if TYPE_CHECKING:
    from hexwright.engine.rules.command.cards.system import Cards


class Played(NamedTuple):
    """A card as it takes effect. A counter-attack takes over all of this, so it falls on the same hexes."""

    card: str
    facing: int
    """The side whose left and right the card's sections mean."""
    section: str = ""
    """The one section picked, as that side names it."""


def orders_of(card: Card) -> Orders:
    if card.effect == "dig-in":
        return Orders(card.name, move=0, battles=0)
    return Orders(
        card.name,
        card.move,
        card.move_and_battle,
        card.battles,
        card.bonus,
        card.bonus_close_only,
        card.bonus_on_overrun,
        card.ignores_terrain,
        card.move_after,
    )


class OrderLimits:
    """The orders that a card gives, as it is played. One is worked out once, and serves every game."""

    def __init__(self, setup: Setup, played: Played, extra_orders: tuple[int, ...]) -> None:
        card = self.card = setup.rules.cards[played.card]
        self.orders = orders_of(card)
        self.wording: Memo[bool, str] = Memo(lambda mirrored: describe_card(card, mirrored=mirrored))
        """What may be ordered, by whether the side that plays it faces the other way."""
        self._grid, self._extra = setup.grid, extra_orders
        area = setup.section(played.facing, played.section) if played.section else setup.grid.all
        areas = [
            (count, area & setup.section(played.facing, name))
            for name, count in card.sections.items()
            if count and name in PARTS
        ]
        if card.units or not areas:
            areas.append((card.units, area))
        # A set is quicker to look in than a mask. None is the whole board.
        self._areas = [(count, None if at == setup.grid.all else set(members(at))) for count, at in areas]

    def falls_back(self, army: list[Piece]) -> bool:
        """Whether it orders any one unit instead, for want of those that it is for."""
        if not self.card.fallback:
            return False
        classes = self.card.classes
        for piece in army:
            if not classes or piece.kind.unit_class in classes:
                return False
        return True

    def shares(self, ground: Ground, army: list[Piece], enemy: int) -> list[tuple[int, list[Piece]]]:
        """Each lot of orders for an army that faces the `enemy` mask, with the units that can take them."""
        card = self.card
        if card.fallback and self.falls_back(army):
            return [(1, army)]
        if card.classes:
            army = [piece for piece in army if piece.kind.unit_class in card.classes]
        if card.effect == "dig-in":
            tiles = ground.tiles
            army = [p for p in army if not (tiles[p.hex].no_digging or tiles[p.hex].has(card.obstacle))]
        if card.where != "anywhere":
            contact, wanted = self._grid.spread(enemy), card.where == "next-to-enemy"
            army = [piece for piece in army if contact >> piece.hex & 1 == wanted]
        shares = []
        for count, area in self._areas:
            shares.append((count, army if area is None else [p for p in army if p.hex in area]))
        if army and (extra := self._extra[army[0].side]):
            shares.append((extra, [p for p in army if any(count and p in units for count, units in shares)]))
        return shares

    def pools(self, ground: Ground, army: list[Piece], enemy: int) -> tuple[Pool, ...]:
        shares = self.shares(ground, army, enemy)
        return tuple([Pool(count, sum([1 << piece.number for piece in units])) for count, units in shares])


def limits_of(setup: Setup, played: Played) -> OrderLimits:
    return cast("Cards", setup.command).order_limits[played]
