"""Which part of a hex the pointer is on."""

from hexwright.editor.art import counters, geometry
from hexwright.editor.canvas.tool import Pointer
from hexwright.schema.catalog.rulebook import rules_for, unit_type_of
from hexwright.schema.edits.edges import Border, Corner, corners
from hexwright.schema.edits.entries import indices_at
from hexwright.schema.model.scenario import Scenario

_CORNER_REACH = 0.45 * geometry.RADIUS
_SIDE_REACH = 0.3 * geometry.RADIUS


def is_well_inside(pointer: Pointer) -> bool:
    """False in the tips of a hex, which a drag clips on its way between two others."""
    return geometry.length(pointer.point - geometry.centre(pointer.hex)) <= 0.9 * geometry.HALF_WIDTH


def unit_under(scenario: Scenario, pointer: Pointer) -> int:
    """The place in the scenario's list of the unit that is nearest the pointer. Its hex must have one."""
    here = indices_at(scenario, "units", pointer.hex)
    rules = rules_for(scenario)
    leader = counters.leader_among([unit_type_of(rules, scenario.units[index]).joins for index in here])
    return here[counters.nearest(len(here), pointer.point - geometry.centre(pointer.hex), leader)]


def nearest_border(pointer: Pointer) -> Border:
    return frozenset((pointer.hex, pointer.hex.step(pointer.side)))


def border_near(pointer: Pointer) -> Border | None:
    """The side that the pointer is on, if it is not further in."""
    outward = geometry.polar(60 * pointer.side, 1)
    depth = pointer.point.dotProduct(pointer.point - geometry.centre(pointer.hex), outward)
    return nearest_border(pointer) if depth >= geometry.HALF_WIDTH - _SIDE_REACH else None


def nearest_corner(pointer: Pointer) -> tuple[Corner, bool]:
    """The nearest corner, and whether the pointer is on it."""
    gaps = [geometry.length(pointer.point - point) for point in geometry.corners(pointer.hex)]
    return corners(pointer.hex)[gaps.index(min(gaps))], min(gaps) <= _CORNER_REACH
