"""Which units a card lets a side order, and how."""

from typing import TYPE_CHECKING, NamedTuple

from hexwright.engine.board.grid import SECTIONS
from hexwright.engine.board.ground import Ground
from hexwright.engine.command.ordering import Pool, eligible
from hexwright.engine.pieces import Orders, Piece
from hexwright.schema.rules import Card

if TYPE_CHECKING:
    from hexwright.engine.setup import Setup


class Played(NamedTuple):
    """A card as it takes effect. A counter-attack takes over all of this, so it falls on the same hexes."""

    card: str
    facing: int
    """The side whose left and right the card's sections mean."""
    section: int = -1
    """The one section picked, from that side's left."""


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


def falls_back(card: Card, army: list[Piece]) -> bool:
    return card.fallback and not any(
        not card.classes or piece.kind.unit_class in card.classes for piece in army
    )


def pools_of(
    setup: "Setup", ground: Ground, army: list[Piece], enemy: int, played: Played
) -> tuple[Pool, ...]:
    """The orders that a card gives to an army which faces the `enemy` mask."""
    card = setup.rules.cards[played.card]
    if falls_back(card, army):
        return (Pool(1, _among(army, setup.grid.all)),)
    if card.classes:
        army = [piece for piece in army if piece.kind.unit_class in card.classes]
    if card.effect == "dig-in":
        tiles = ground.tiles
        army = [p for p in army if not (tiles[p.hex].no_digging or tiles[p.hex].has(card.obstacle))]
    area = setup.grid.all if played.section < 0 else setup.section(played.facing, played.section)
    if card.where != "anywhere":
        contact = setup.grid.spread(enemy)
        area &= contact if card.where == "next-to-enemy" else ~contact
    pools = [
        Pool(count, _among(army, area & setup.section(played.facing, SECTIONS.index(name))))
        for name, count in card.sections.items()
        if count and name in SECTIONS
    ]
    if card.units or not pools:
        pools.append(Pool(card.units, _among(army, area)))
    if army and (extra := setup.command.extra_orders[army[0].side]):
        pools.append(Pool(extra, eligible(tuple(pools))))
    return tuple(pools)


def _among(army: list[Piece], area: int) -> int:
    units = 0
    for piece in army:
        if area >> piece.hex & 1:
            units |= 1 << piece.number
    return units
