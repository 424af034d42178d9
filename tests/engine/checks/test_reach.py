"""Units and entries that are walled in, and objectives that cannot be reached."""

import pytest

from hexwright.engine.checks import reach
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.catalog import library
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.opening import open_scenario
from support.maps import SIDES

OPEN = [". . . . . . .", ". . . . . .", ". . . . . . .", ". . . . . .", ". . . . . . ."]
RING = [OPEN[0], ". . R R . .", ". . R . R . .", ". . R R . .", OPEN[0]]
PAIR = [OPEN[0], ". . R R R .", ". . R . . R .", ". . R R R .", OPEN[0]]
AROUND = ["C2", "D2", "C3", "E3", "C4", "D4"]
WALLS = [{"type": "wall", "between": f"D3 {place}"} for place in AROUND]
HEDGEHOGS = [{"type": "hedgehog", "at": place} for place in AROUND]
ENTRY = {"id": "in", "kind": "entry", "hexes": "D3"}


def found(rows=RING, inside="armor", outside="infantry", ring="river", **fields):
    units = [{"at": "A5", "side": "allies", "type": outside}, {"at": "G1", "side": "axis", "type": outside}]
    units += [{"at": "D3", "side": "allies", "type": inside}] * bool(inside)
    ground = {"legend": {"R": ring}, "rows": rows}
    data = {"board": {"size": "7x5"}, "sides": SIDES, "map": ground, "units": units, **fields}
    return [(each.code, each.hex.label) for each in reach.problems(assemble(read_scenario(data)))]


def group(**fields):
    return [{"id": "relief", "side": "allies", "zone": "in", "units": ["armor"], **fields}]


def trigger(**effect):
    return {"triggers": {"own": {"when": "round-starts", "do": [effect]}}}


SQUADS = {"ruleset": "squad-battles", "outside": "squad", "inside": "squad"}
WALLED_TANK = {**SQUADS, "inside": "panther", "rows": OPEN, "edges": WALLS}
WADES = {"modifiers": {"wades": {"changes": "may-enter", "to": 1}}}


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"rows": PAIR},
        {"inside": "artillery"},
        {"ring": "void"},
        WALLED_TANK,
        {"rows": OPEN, "edges": WALLS},
        {"rows": OPEN, "obstacles": HEDGEHOGS},
        {"ruleset": "card-battles-expanded"},
        {"ruleset": "card-battles-expanded", "ring": "mountain"},
        {**SQUADS, "ring": "peak", "rules": {"terrain": {"peak": {"height": 2}}}},
        {"rules": trigger(lay="bridge", at="far"), "zones": [{"id": "far", "hexes": "A1"}]},
        {"rules": {"units": {"duck": {"extends": "armor", **WADES}}}},
    ],
)
def test_a_unit_that_is_walled_in(fields):
    assert found(**fields) == [("walled-in", "D3")]


@pytest.mark.parametrize(
    "fields",
    [
        {"obstacles": [{"type": "bridge", "at": "C3"}]},
        {"rows": OPEN, "edges": WALLS, "inside": "infantry"},
        {"inside": "artillery", "obstacles": [{"type": "bunker", "at": "D3"}]},
        {"inside": "artillery", "obstacles": [{"type": "sandbag", "at": "D3"}]},
        {"rows": OPEN, "obstacles": HEDGEHOGS, "rules": {"units": {"infantry": {"clears": ["hedgehog"]}}}},
        {"rows": OPEN, "obstacles": HEDGEHOGS, "rules": trigger(remove="hedgehog", at="all")},
        {"rules": trigger(lay="bridge", at="ford"), "zones": [{"id": "ford", "hexes": "C3"}]},
        {"rules": {"units": {"armor": WADES}}},
        {**WALLED_TANK, "paths": [{"type": "road", "route": "D3 E3"}]},
        {**SQUADS, "ring": "peak", "rules": {"terrain": {"peak": {"height": 1}}}},
    ],
)
def test_a_unit_with_a_way_out_or_no_need_of_one(fields):
    assert found(**fields) == []


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"zones": [ENTRY], "reinforcements": group()}, "walled-in-entry"),
        ({"zones": [{**ENTRY, "hexes": "A3 D3"}], "reinforcements": group()}, "walled-in-entry"),
        ({"zones": [ENTRY]}, "walled-in-entry"),
        ({"zones": [{**ENTRY, "kind": "exit", "side": "axis"}]}, "zone-out-of-reach"),
        ({"medals": [{"at": "D3", "side": "axis", "kind": "exit"}]}, "medal-out-of-reach"),
        (
            {
                "zones": [{**ENTRY, "kind": "area"}],
                "reinforcements": group(zone="", arrives="zone-taken", taken="in"),
            },
            "zone-out-of-reach",
        ),
    ],
)
def test_entries_and_goals_behind_a_river(fields, code):
    assert found(inside="", **fields) == [(code, "D3")]
    assert found(inside="", obstacles=[{"type": "bridge", "at": "C3"}], **fields) == []


def test_no_bundled_scenario_is_warned_of():
    for file in library.bundled_folder("scenario").glob("*.yaml"):
        assert reach.problems(assemble(open_scenario(file).scenario)) == [], file.name


def test_a_published_gun_behind_a_river_is_meant_to_stay(shared_data):
    (file,) = (shared_data / "m44").rglob("8708-*.m44")
    assert reach.problems(assemble(open_scenario(file).scenario)) == []
