"""Records read leniently, lose nothing, and are checked against their own schema."""

import pytest

from hexwright.schema.base.hexes import NOWHERE
from hexwright.schema.base.records import changed, read_record, write_record
from hexwright.schema.catalog.structure import record_problems
from hexwright.schema.model.scenario import Group, Scenario, Side, Unit, read_scenario
from hexwright.schema.storage.source import parse_yaml


def test_loose_values_are_written_in_the_tidy_form():
    unit = read_record(
        Unit, {"type": " Heavy Tank", "figures": "3.0", "at": "g5", "side": "AXIS", "name": 21}
    )
    assert write_record(unit) == {
        "at": "G5",
        "side": "axis",
        "type": "heavy-tank",
        "figures": 3,
        "name": "21",
    }


def test_an_id_is_the_same_however_its_accents_are_stored():
    assert read_record(Side, {"id": "Arme\u0301e"}).id == "arm\xe9e"


def test_the_name_of_a_rules_file_keeps_its_case_and_spaces():
    assert read_scenario({"ruleset": "House/My Rules.yaml"}).ruleset == "House/My Rules.yaml"


@pytest.mark.parametrize("figures", [0, 100, 2.5, "many", "nan", True, [3], {"a": 1}], ids=str)
def test_an_unreadable_value_is_kept_until_its_field_is_changed(figures):
    unit = read_record(Unit, {"at": "nowhere", "figures": figures, "mood": "grim"})
    assert (unit.at, unit.figures) == (NOWHERE, None)
    assert write_record(unit) == {"at": "nowhere", "figures": figures, "mood": "grim"}
    assert write_record(changed(unit, figures=None)) == {"at": "nowhere", "mood": "grim"}


def test_an_entry_that_is_no_mapping_is_kept_whole():
    assert write_record(read_record(Side, ["allies"])) == ["allies"]


def test_a_bare_word_stands_for_a_unit_of_that_type():
    group = read_record(Group, {"units": ["armor", {"type": "Infantry"}, {"type": "armor", "figures": 2}]})
    assert write_record(group)["units"] == ["armor", "infantry", {"type": "armor", "figures": 2}]


def test_changes_to_the_rules_keep_a_default_that_was_given():
    scenario = read_scenario({"rules": {"terrain": {"forest": {"stops": "No"}}}})
    assert write_record(scenario)["rules"] == {"terrain": {"forest": {"stops": False}}}


@pytest.mark.parametrize(
    ("line", "severity", "message"),
    [
        ("unit: []", "warning", "Unknown key “unit” in the file. Did you mean “units”?"),
        ("board: {face: dessert}", "error", "“face” of “board” cannot be “dessert”. Did you mean “desert”?"),
        ("units: [{at: A1, side: a}]", "error", "“type” is missing from entry 1 of “units”."),
        ("medals: [{at: A1 5B}]", "error", "must be hexes such as G5 H5 G6, not “5B”."),
        ("medals: [{at: A1, worth: 0}]", "error", "must be a whole number from 1 to 20, not “0”."),
        ("zones: {id: a}", "error", "“zones” must be a list, not a mapping."),
    ],
)
def test_a_mistake_is_named_with_its_line(line, severity, message):
    source = parse_yaml(f"kind: scenario\nsides: [{{id: a}}]\n\n{line}\n")
    (problem,) = record_problems(write_record(read_scenario(source.data)), Scenario)
    assert (problem.severity, source.line_of(problem.path)) == (severity, 4)
    assert message in problem.message
