"""Keys as people spell them."""

import pytest

from hexwright.engine.checks import validate
from hexwright.schema.base.records import record_schema
from hexwright.schema.base.spelling import plain
from hexwright.schema.catalog.documents import KINDS
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.opening import source_of
from hexwright.schema.storage.source import parse_yaml

TIDY = """\
kind: scenario
text:
  en:
    special_rules: None  # so far
about: {licence: CC0}  # ask first
sides:
  - id: allies
    colour: olive  # as painted
  - {id: axis, seat: top}
units: [{at: A1, side: axis, type: armor}, {at: A9, side: allies, type: armor}]
rules:
  units:
    armor:
      move_and_battle: 1  # mud
"""
TYPED = (
    TIDY.replace("special_rules", "Special Rules")
    .replace("licence", "license")
    .replace("colour", "color")
    .replace("move_and_battle", "move-and-battle")
    .replace("sides", "Sides")
)


def test_other_spellings_are_the_same_scenario_and_stay_as_typed_through_an_edit():
    source = parse_yaml(TYPED)
    scenario = read_scenario(source.data)
    assert scenario == read_scenario(parse_yaml(TIDY).data)
    edits = {
        ("text", "en", "special_rules"): ("None", "Fog"),
        ("about", "licence"): ("CC0", "MIT"),
        ("sides", 0, "colour"): ("olive", "tan"),
        ("rules", "units", "armor", "move_and_battle"): ("1  # mud", "2  # mud"),
    }
    for path, (old, new) in edits.items():
        edited = set_at(scenario, path, new.split()[0])
        assert source_of(edited, source).text == TYPED.replace(old, new)


def test_a_problem_under_another_spelling_has_its_line():
    source = parse_yaml(TYPED.replace("1  # mud", "far"))
    (problem,) = [each for each in validate(read_scenario(source.data), source) if each.severity == "error"]
    assert problem.line == 14


@pytest.mark.parametrize("colour", ["tan", "''"])
def test_a_field_given_both_ways_is_read_as_it_is_documented_and_the_other_is_pointed_out(colour):
    scenario = read_scenario(parse_yaml(TYPED.replace("# as painted", f"\n    colour: {colour}")).data)
    assert scenario.sides[0].colour == colour.strip("'")
    assert read_scenario(source_of(scenario).data) == scenario
    assert any("Unknown key “color”" in problem.message for problem in validate(scenario))


@pytest.mark.parametrize("kind", KINDS)
def test_no_two_keys_of_a_record_differ_only_in_spelling(kind):
    def check(schema):
        keys = schema.get("properties", {})
        assert len(set(map(plain, keys))) == len(keys)
        for inner in (*keys.values(), schema.get("items"), schema.get("additionalProperties")):
            if isinstance(inner, dict):
                check(inner)

    check(record_schema(KINDS[kind]))
