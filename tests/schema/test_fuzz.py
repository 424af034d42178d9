"""Any text gives a scenario or a clear refusal, and what is read can be written and read again."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import record_schema, write_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.documents import kind_of
from hexwright.schema.catalog.structure import record_problems, structure_problems
from hexwright.schema.formats.m44.importing import import_m44
from hexwright.schema.model.scenario import Scenario, read_scenario
from hexwright.schema.opening import source_of
from hexwright.schema.storage.source import parse_yaml
from hexwright.schema.storage.writing import to_yaml
from support.fuzzing import EFFORT, places
from support.m44 import busy_m44, write_m44

SCHEMA = record_schema(Scenario)
SCRAPS = [
    *(
        "",
        " ",
        "\n",
        "\t",
        ":",
        ": ",
        "- ",
        "#",
        " #c0ffee",
        "'",
        '"',
        "[",
        "]",
        "{",
        "}",
        ",",
        "|",
        ">",
        "? ",
    ),
    *("&a ", "*a", "<<: ", "!", "null", "true", "NO", "0", "-1", "1e9", "9" * 30, "1.5", "[]", "{}", "[[1]]"),
    *(
        "{a: b}",
        "A1",
        "ZZZ9999",
        "é",
        "\x85",
        "\u2028",
        "\ufeff",
        "\\",
        "\x07",
        "---\n",
        "short",
        "=",
        "\xa0",
    ),
]
JSON_VALUES = [None, True, False, 0, -1, 1.5, 1e99, 10**30, "", " ", "x", "5", "A1", "\ud800", "<<", "a\nb"]
JSON_VALUES += [[], {}, [[]], [None], ["x"], {"item": 1}, {"3": {}}, {"name": "ger"}, {"<<": {"a": 1}}]


def assert_stable(scenario):
    written = source_of(scenario)
    assert read_scenario(written.data) == scenario
    assert source_of(read_scenario(written.data)).text == written.text
    return written


def problems(data):
    found = structure_problems(data, SCHEMA)
    assert record_problems(data, Scenario) == found
    return sorted(problem.message for problem in found)


@pytest.mark.parametrize("seed", range(4))
def test_damaged_yaml(tmp_path, seed):
    chance = random.Random(seed)
    whole = import_m44(write_m44(tmp_path, busy_m44()))
    words = re.findall(r"\w+|.|\n", source_of(whole).text)
    opened = 0
    for _ in range(40 * EFFORT):
        damaged = list(words)
        for _ in range(chance.randint(1, 3)):
            damaged[chance.randrange(len(damaged))] = chance.choice(SCRAPS)
        try:
            source = parse_yaml("".join(damaged))
            kind_of(source, "fuzz")
        except FileError as error:
            assert error.cause.endswith((".", "?"))
            continue
        opened += 1
        scenario = read_scenario(source.data)
        assert problems(assert_stable(scenario).data) == problems(write_record(scenario))
        assert read_scenario(source_of(whole, source).data) == whole
    assert opened > 5


@pytest.mark.parametrize("seed", range(4))
def test_damaged_m44(tmp_path, seed):
    chance = random.Random(seed)
    opened = 0
    for _ in range(40 * EFFORT):
        data = busy_m44()
        holder, key = chance.choice(list(places(data)))
        holder[key] = chance.choice(JSON_VALUES)
        try:
            scenario = import_m44(write_m44(tmp_path, data))
        except FileError:
            continue
        opened += 1
        assert problems(assert_stable(scenario).data) == []
    assert opened > 5


TEXT = st.text() | st.lists(st.sampled_from(SCRAPS), max_size=4).map("".join)
DATA = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**17), 10**17) | TEXT,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=4),
    max_leaves=12,
)


@given(st.dictionaries(TEXT, DATA, min_size=1, max_size=4))
def test_any_data_is_read_back_as_it_was_written(data):
    assert parse_yaml(to_yaml(data)).data == data
    assert parse_yaml(to_yaml(data, inline=True)).data == data


def test_a_file_cut_anywhere_opens_or_is_refused():
    text = library.find("ruleset", "card-battles").read_text("utf-8")
    refused = 0
    for length in range(1, len(text), 97):
        try:
            assert parse_yaml(text[:length]).data
        except FileError as error:
            refused += 1
            assert error.line <= text.count("\n", 0, length) + 1
    assert refused > 10
