"""The words for cards."""

from hexwright.engine.board.grid import OFF
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.formulas.values import HEXES, NO_UNIT, NUMBER, SIDE, TRUTH, UNIT, Scope, Word
from hexwright.schema.model.board import PARTS
from hexwright.schema.model.effects import Quantity

PLAYED = ".played"
"""The name under which a trigger's scope keeps the card that it is about, as that is being played."""


def _named_by(scope: Scope, card: str, facing: int) -> int:
    setup, mask = scope.game.setup, 0
    for name, count in setup.rules.cards[card].sections.items() if card in setup.rules.cards else ():
        mask |= setup.section(facing, name) if count and name in PARTS else 0
    return mask


def area(scope: Scope, _card: str = "") -> int:
    setup, played = scope.game.setup, scope.played or scope.values.get(PLAYED)
    if played and played.within:
        return setup.section(played.facing, played.within)
    return (played and _named_by(scope, played.origin, played.facing)) or setup.grid.all


def _sections(scope: Scope, card: str) -> int:
    played = scope.played or scope.values.get(PLAYED)
    return _named_by(scope, card, played.facing if played else scope.side) & area(scope)


def _modified(scope: Scope, quantity: Quantity, usual: int, side: int, card: str) -> int:
    modifiers = scope.game.setup.modifiers
    if side < 0 or not modifiers.of[quantity]:
        return usual
    nobody = NO_UNIT.copy()
    nobody.side = side
    return modifiers.apply(scope.game, quantity, usual, nobody, OFF, card=card)


def extra_orders(scope: Scope, side: int, card: str) -> int:
    return _modified(scope, "orders", scope.game.command.extra_orders[side], side, card)


def may_strike(scope: Scope, side: int, card: str) -> int:
    return _modified(scope, "may-strike", 1, side, card)


def _allows(scope: Scope, quantity: Quantity, piece: Piece) -> int:
    modifiers = scope.game.setup.modifiers
    is_asked = modifiers.of[quantity] and piece.hex != OFF
    return modifiers.apply(scope.game, quantity, 1, piece, piece.hex) if is_asked else 1


def may_be_struck(scope: Scope, piece: Piece) -> int:
    return _allows(scope, "may-be-struck", piece)


def may_be_ordered(scope: Scope, piece: Piece) -> int:
    return _allows(scope, "may-be-ordered", piece)


OF_A_CARD = {
    "zone": Word(
        "zone",
        lambda s, c: card.zone if (card := s.game.setup.rules.cards.get(c)) else "",
        "The zone that it names.",
    ),
    "deck": Word(
        "deck",
        lambda s, c: card.deck if (card := s.game.setup.rules.cards.get(c)) else "",
        "The deck that it is in.",
    ),
    "area": Word(
        HEXES,
        area,
        "Where it is being played: what a general has it for, or the sections of the card that is played as it. "
        "Otherwise the whole board.",
    ),
    "sections": Word(
        HEXES, _sections, "The hexes of the sections that it names, within its area. A tactic has none."
    ),
}

FUNCTIONS = {
    "extra_orders": Word(
        NUMBER, extra_orders, "How many more units a side orders with a card than it says.", (SIDE, "card")
    ),
    "may_strike": Word(TRUTH, may_strike, "Whether a side may strike with a card now.", (SIDE, "card")),
    "may_be_struck": Word(
        TRUTH,
        may_be_struck,
        "Whether a card such as Barrage may be aimed at a unit.",
        (UNIT,),
    ),
    "may_heal": Word(
        TRUTH, lambda s, p: _allows(s, "may-heal", p), "Whether a unit may regain figures.", (UNIT,)
    ),
}
