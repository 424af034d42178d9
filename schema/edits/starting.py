"""A new scenario, with rules that suit its board and sides that suit its rules."""

from hexwright.schema.base.records import changed
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import ruleset_chain
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.board import OVERLORD_LINES, Board
from hexwright.schema.model.scenario import Scenario, Side, blank_scenario

_OF_ANY_PERIOD = (
    Side(id="red", name="Red", seat="bottom", colour="#9c2a22", medals=6),
    Side(id="blue", name="Blue", seat="top", colour="#a9c6e8", medals=6),
)


def ruleset_for(board: Board, ruleset: str) -> str:
    """A board may have a bundled ruleset of its own name, which takes the place of any that it extends."""
    own = library.bundled_files("ruleset").get(str(board.size))
    is_heir = own and any(each.id == ruleset for each in ruleset_chain(str(own)).values())
    return str(board.size) if is_heir else ruleset


def with_ruleset(scenario: Scenario, ruleset: str) -> Scenario:
    """Field generals have two sections each, unless the designer has drawn other lines."""
    scenario = changed(scenario, ruleset=ruleset)
    if scenario.board.sections or not rules_for(scenario).has_generals:
        return scenario
    return changed(scenario, board=changed(scenario.board, sections=six_sections(scenario.board)))


def six_sections(board: Board) -> tuple[int, ...]:
    return OVERLORD_LINES if str(board.size) == "overlord" else board.even_lines(6)


def with_board_rules(scenario: Scenario) -> Scenario:
    """A card battle on the Breakthrough or the Overlord board, under that board's own rules."""
    return with_ruleset(scenario, ruleset_for(scenario.board, scenario.ruleset))


def new_scenario(board: Board, ruleset: str, title: str = "") -> Scenario:
    """The Allies and the Axis fight only where the rules have tanks."""
    blank = with_ruleset(blank_scenario(board, title=title), ruleset)
    if any(kind.unit_class == "armor" for kind in rules_for(blank).units.values()):
        return blank
    return changed(blank, sides=_OF_ANY_PERIOD, first=_OF_ANY_PERIOD[0].id)
