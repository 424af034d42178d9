"""The words of the rule language that work only if a part of the rules does its share.

A part lists those that it honours as its `quantities`, `moments` and `verbs`. One is honoured if either the
command system or the combat model lists it, and a rule that uses any other is reported. What is not listed
here is the kernel's, and works under any parts.
"""

from typing import NamedTuple, get_args

from hexwright.engine.core import squad_roles
from hexwright.engine.core.seams.part import Part
from hexwright.schema.model.effects import Quantity
from hexwright.schema.model.rules import Rules


class Words(NamedTuple):
    quantities: frozenset[str]
    moments: frozenset[str]
    verbs: frozenset[str]


_CARDS = Words(
    frozenset({"orders", "may-strike", "may-be-struck", "may-be-ordered"}),
    frozenset({"card-played", "before-orders", "unit-ordered", "orders-given"}),
    frozenset({"draw", "repeat"}),
)
_SYMBOL_DICE = Words(
    frozenset(
        {
            *("dice", "cover", "hits", "pushes", "range", "sight", "reply"),
            *("move", "battle-move", "charge", "may-enter", "may-pass", "may-battle", "must-battle"),
            *("flags", "must-ignore", "retreat", "must-retreat", "take-ground", "overrun", "overrun-move"),
            *("may-heal", "may-exit"),
        }
    ),
    frozenset(
        {
            *("instead-of-move", "instead-of-battle", "unit-steps"),
            *("unit-attacks", "dice-rolled", "attack-rolled", "attack-resolved", "attack-ends"),
            *("unit-would-lose", "unit-damaged", "flags-rolled", "flags-ignored"),
        }
    ),
    frozenset({"order", "move_to", "retreat", "attack", "attach", "spend", "damage", "strike", "heal"}),
)
_OF_CARD_BATTLES = {"cards": _CARDS, "symbol-dice": _SYMBOL_DICE}
COMMAND = Words(
    _CARDS.quantities,
    _CARDS.moments | squad_roles.ACTION_MOMENTS,
    _CARDS.verbs | squad_roles.ACTION_VERBS | squad_roles.POINT_VERBS,
)
COMBAT = Words(
    frozenset(get_args(Quantity)) - COMMAND.quantities,
    _SYMBOL_DICE.moments | squad_roles.SQUAD_MOMENTS,
    _SYMBOL_DICE.verbs | squad_roles.SQUAD_VERBS,
)


def home_of(word: str) -> str:
    """The kind of game that a word is for."""
    if any(word in names for names in (*_CARDS, *_SYMBOL_DICE)):
        return "card battles"
    return "command points" if word in squad_roles.POINT_VERBS else "squad battles"


def unhonoured(rules: Rules, command: Part | type[Part], combat: Part | type[Part]) -> Words:
    """The words that neither of the rules' two parts honours."""
    lacking = [one | other for one, other in zip(COMMAND, COMBAT, strict=True)]
    for use, part in ((rules.command.use, command), (rules.combat.use, combat)):
        words = _OF_CARD_BATTLES.get(use) or Words(part.quantities, part.moments, part.verbs)
        lacking = [names.difference(own) for names, own in zip(lacking, words, strict=True)]
    return Words(*lacking)
