"""The published schemas, and the quick check that spares a tidy file the full one."""

import copy
import random

import pytest
from jsonschema import Draft202012Validator

from hexwright.schema.base.records import record_schema
from hexwright.schema.catalog import library
from hexwright.schema.catalog.documents import KINDS, read_source
from hexwright.schema.catalog.json_schemas import json_schema
from hexwright.schema.catalog.structure import record_problems, structure_problems
from support.commands import run_apart
from support.fuzzing import places


def written_out(schema, definitions):
    if not isinstance(schema, dict):
        return schema
    whole = {key: written_out(value, definitions) for key, value in schema.items()}
    if name := whole.pop("$ref", "").removeprefix("#/$defs/"):
        whole |= {"x-record": name, **written_out(definitions[name], definitions)}
    return whole


@pytest.mark.parametrize("kind", KINDS)
def test_references_lead_to_what_validation_and_forms_use(kind):
    """Two records of one name would share a definition, and fail here."""
    schema = json_schema(kind)
    assert written_out(schema["properties"], schema["$defs"]) == record_schema(KINDS[kind])["properties"]


@pytest.mark.parametrize(
    ("move", "in_variant", "elsewhere"), [(2, True, True), ("$n", True, False), ("n", False, False)]
)
def test_only_a_variant_may_have_a_placeholder(move, in_variant, elsewhere):
    file = {"id": "mud", "name": "Mud", "rules": {"units": {"armor": {"move": move}}}}
    sides = [{"id": "allies"}, {"id": "axis"}]

    def fits(kind, data):
        return Draft202012Validator(json_schema(kind)).is_valid(data)

    assert (
        fits("variant", file)
        == fits("scenario", {"sides": sides, "variants": [{"embedded": file}]})
        == in_variant
    )
    assert fits("ruleset", file) == fits("scenario", {"sides": sides, "rules": file["rules"]}) == elsewhere


@pytest.mark.parametrize(("kind", "name"), [("scenario", "sword-beach"), ("variant", "attrition")])
def test_the_quick_check_finds_what_the_schema_finds(kind, name):
    whole, chance = read_source(library.find(kind, name)).data, random.Random(1)
    schema, faulty = record_schema(KINDS[kind]), 0
    for value in [None, True, 0, -1, 1.5, 10**30, "", "x", "5", "a1", "$n", [], [[]], {}, {"x": 1}] * 3:
        data = copy.deepcopy(whole)
        holder, key = chance.choice(list(places(data)))
        holder[key] = value
        found = structure_problems(data, schema)
        assert record_problems(data, KINDS[kind]) == found
        faulty += bool(found)
    assert faulty > 10


def test_a_sound_file_is_validated_without_loading_jsonschema():
    result = run_apart("validate", "sword-beach", "--variant", "attrition", PYTHONPROFILEIMPORTTIME="1")
    assert "hexwright.schema.catalog.structure" in str(result.stderr)
    assert "jsonschema" not in str(result.stderr)
