"""The words of the rule language that work only if a part of the rules does its share.

A part lists those that it honours as its `quantities`, `moments` and `verbs`. One is honoured if either the
command system or the combat model lists it, and a rule that uses any other is reported. What is not listed
here is the kernel's, and works under any parts.
"""

from typing import NamedTuple, get_args

from hexwright.schema.model.effects import Quantity


class Words(NamedTuple):
    quantities: frozenset[str]
    moments: frozenset[str]
    verbs: frozenset[str]


COMMAND = Words(
    frozenset({"orders"}),
    frozenset({"card-played", "unit-ordered", "orders-given"}),
    frozenset({"draw", "repeat"}),
)
COMBAT = Words(
    frozenset(get_args(Quantity)) - COMMAND.quantities,
    frozenset(
        {
            *("instead-of-move", "instead-of-battle", "unit-steps"),
            *("unit-attacks", "dice-rolled", "attack-rolled", "attack-resolved", "attack-ends"),
            *("unit-would-lose", "unit-damaged", "flags-rolled", "flags-ignored"),
        }
    ),
    frozenset({"order", "move_to", "retreat", "attack", "attach", "spend", "damage", "strike", "heal"}),
)
