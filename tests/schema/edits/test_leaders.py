"""A hex holds one unit and one leader of the same side, however they get there."""

from dataclasses import replace

import pytest

from hexwright.engine.checks import validate
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits import clips, motion, pieces
from hexwright.schema.edits.starting import new_scenario
from hexwright.schema.model.board import Board
from hexwright.schema.model.scenario import Unit

BLANK = new_scenario(Board(), "ancients")
RULES = rules_for(BLANK)
HERE, THERE = BLANK.board.parse("C3"), BLANK.board.parse("E3")
TYPES = {"u": "auxilia", "w": "warriors", "l": "leader"}


def units(letters, place):
    """Small letters are red, and capitals blue."""
    return tuple(
        Unit(at=place, side="red" if c.islower() else "blue", type=TYPES[c.lower()]) for c in letters
    )


def field(here, there=""):
    return replace(BLANK, units=units(here, HERE) + units(there, THERE))


def on(scenario, place):
    found = (next(c for c in "uwlUWL" if units(c, place) == (it,)) for it in scenario.units if it.at == place)
    return "".join(sorted(found))


@pytest.mark.parametrize(
    ("before", "new", "after"),
    [
        ("u", "l", "lu"),
        ("l", "u", "lu"),
        ("u", "w", "w"),
        ("l", "l", "l"),
        ("ul", "w", "lw"),
        ("lu", "l", "lu"),
        ("u", "L", "L"),
        ("ul", "W", "W"),
    ],
)
def test_placing_and_pasting(before, new, after):
    (unit,) = units(new, HERE)
    assert on(pieces.place_unit(field(before), unit), HERE) == after
    assert on(clips.paste(field(before), RULES, clips.copy(field(new), [HERE])).scenario, HERE) == after
    fits = len(after) > len(before)
    assert pieces.has_room(field(before), unit) == fits
    assert len(pieces.place_units(field(before), [unit]).units) == len(before) + fits


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("l", "u"), ("", "lu")),
        (("lu", ""), ("u", "l")),
        (("ul", ""), ("", "lu")),
        (("u", "wl"), ("w", "lu")),
        (("ul", "l"), ("l", "lu")),
        (("ul", "WL"), ("LW", "lu")),
        (("lu", "W"), ("lu", "W")),
    ],
)
def test_moving_the_first_takes_its_leader_and_loses_nobody(before, after):
    moved = pieces.move_unit(field(*before), 0, THERE)
    assert (on(moved, HERE), on(moved, THERE)) == after


@pytest.mark.parametrize(("here", "there", "after"), [("ul", "w", "lu"), ("l", "w", "lw"), ("l", "W", "l")])
def test_sliding_a_selection(here, there, after):
    moved = clips.move(field(here, there), RULES, [HERE], motion.shift(HERE, THERE))
    assert on(moved.scenario, THERE) == after
    assert bool(moved.lost) == (after != "lw")


@pytest.mark.parametrize(
    ("stack", "extra"), [("ul", 0), ("lu", 0), ("uw", 1), ("ll", 1), ("uL", 1), ("ulw", 1)]
)
def test_validation(stack, extra):
    problems = [problem for problem in validate(field(stack, "U")) if problem.code != "target-out-of-reach"]
    assert [problem.code for problem in problems] == ["stacked"] * extra
    assert all("one unit, and one leader of the same side" in problem.message for problem in problems)


@pytest.mark.parametrize(("ruleset", "sides"), [("ancients", "red blue"), ("squad-battles", "allies axis")])
def test_a_new_scenario_has_sides_of_its_period(ruleset, sides):
    scenario = new_scenario(Board(), ruleset)
    assert [side.id for side in scenario.sides] == sides.split() and scenario.side(scenario.first)
