"""A new scenario, with sides that suit its ruleset."""

from hexwright.schema.base.records import changed
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.board import Board
from hexwright.schema.model.scenario import Scenario, Side, blank_scenario

_OF_ANY_PERIOD = (
    Side(id="red", name="Red", seat="bottom", colour="#9c2a22", medals=6),
    Side(id="blue", name="Blue", seat="top", colour="#a9c6e8", medals=6),
)


def new_scenario(board: Board, ruleset: str, title: str = "") -> Scenario:
    """The Allies and the Axis fight only where the rules have tanks."""
    blank = blank_scenario(board, ruleset, title)
    if any(kind.unit_class == "armor" for kind in rules_for(blank).units.values()):
        return blank
    return changed(blank, sides=_OF_ANY_PERIOD, first=_OF_ANY_PERIOD[0].id)
