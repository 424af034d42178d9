"""Renamed keys, and the way from an older format to the present one, tried with a made-up format 0."""

import base64
import json
import zlib

import pytest

from hexwright.engine.checks import validate
from hexwright.schema.base import migrations
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.edits.versions import scenario_of
from hexwright.schema.opening import open_scenario, save_scenario
from hexwright.schema.storage.source import parse_yaml
from support.commands import run
from support.packs import build

OLD = """\
kind: scenario
format: 0
# The club's favourite
ruleset: old-rules.yaml
variants:
  - old-variant.yaml
  - embedded: {id: inner, name: Inner, rules: {troops: {artillery: {figures: 7}}}}
board: {size: 5x3}
sides:
  - {id: allies, seat: bottom, cards: 4, medals: 1}
  - {id: axis, seat: top, cards: 4, medals: 1}
starts: axis
units:
  - {at: A3, side: allies, type: infantry}  # Baker Company
  - {at: A1, side: axis, type: infantry}
rules:
  troops: {infantry: {move: 5}}
"""


def renamed(old, new):
    def change(data):
        if old in data:
            data[new] = data.pop(old)

    return change


@pytest.fixture
def old(tmp_path, monkeypatch):
    step = migrations.Step({"scenario": renamed("starts", "first")}, renamed("troops", "units"))
    monkeypatch.setitem(migrations.STEPS, 0, step)
    head = "format: 0\nid: old\nname: Old\n"
    (tmp_path / "old-rules.yaml").write_text(
        f"kind: ruleset\n{head}extends: card-battles\nrules: {{troops: {{armor: {{figures: 5}}}}}}"
    )
    (tmp_path / "old-variant.yaml").write_text(
        f"kind: variant\n{head}rules: {{troops: {{armor: {{move: 6}}}}}}"
    )
    (tmp_path / "old.yaml").write_text(OLD)
    return tmp_path / "old.yaml"


def test_every_format_but_the_newest_has_its_step():
    assert sorted(migrations.STEPS) == list(range(1, migrations.FORMAT))


def test_an_old_scenario_opens_whole_with_its_old_rules_files(old):
    opened = open_scenario(old)
    units = rules_for(opened.scenario).units
    assert opened.scenario.first == "axis"
    assert (units["infantry"].move, units["artillery"].figures) == (5, 7)
    assert (units["armor"].figures, units["armor"].move) == (5, 6)
    assert validate(opened.scenario, opened.source) == []


def test_it_is_left_as_it_is_until_it_is_edited_and_then_keeps_its_comments(old):
    opened = open_scenario(old)
    save_scenario(opened.scenario, old, opened.source)
    assert old.read_text() == OLD
    edited = set_at(opened.scenario, ("units", 1, "at"), "B1")
    assert save_scenario(edited, old, opened.source).backup is None
    text = old.read_text()
    assert "format: 1" in text and "starts" not in text and "troops" not in text
    assert "# The club's favourite" in text and "# Baker Company" in text
    assert open_scenario(old).scenario == edited


def test_a_version_kept_in_the_old_format_is_upgraded_too(old):
    snapshot = base64.b64encode(zlib.compress(json.dumps({"format": 0, "starts": "axis"}).encode())).decode()
    old.write_text(f"kind: scenario\nformat: 1\nversions:\n  - {{name: First, snapshot: '{snapshot}'}}\n")
    assert scenario_of(open_scenario(old).scenario, 0).first == "axis"


@pytest.mark.parametrize("broken", [{"rules": 3}, {"variants": "x"}, {"variants": [1, {"embedded": []}]}])
def test_a_broken_old_draft_is_kept(old, broken):
    data = {"format": 0, **broken}
    assert migrations.upgraded("scenario", data) == {"format": 1, **broken}
    assert data["format"] == 0


OLD_KEYS = """\
kind: scenario
format: 1
ruleset: club.yaml
variants:
  - heavy.yaml
  - embedded: {id: inner, name: Inner, rules: {figures: {officer: {V-Infantry: {firepower: 7}}}}}
board: {size: 5x3}
sides:
  - id: allies
    hq:  # Battalion
      points: 4
  - {id: axis, seat: top, HQ: {points: 9}}
rules:
  counters: {hq: {start: 1}, headquarters: {start: 2}}
  figures:
    regular:
      v_infantry: {firepower: 2}  # Garands
"""


@pytest.fixture
def old_keys(tmp_path):
    head = "id: old\nname: Old\nrules: "
    ruleset = "{units: {half-track: {stats: {v_vehicles: {firepower: 11}}}}}"
    (tmp_path / "club.yaml").write_text(f"kind: ruleset\nextends: squad-battles\n{head}{ruleset}")
    (tmp_path / "heavy.yaml").write_text(
        f"kind: variant\n{head}{{figures: {{regular: {{v_vehicles: {{range: 8}}}}}}}}"
    )
    (tmp_path / "old.yaml").write_text(OLD_KEYS)
    return tmp_path / "old.yaml"


def assert_whole(scenario):
    rules = write_record(rules_for(scenario))
    assert [side["headquarters"]["points"] for side in write_record(scenario)["sides"]] == [4, 9]
    assert rules["figures"]["officer"]["against_squads"]["firepower"] == 7
    assert rules["figures"]["regular"]["against_squads"]["firepower"] == 2
    assert rules["figures"]["regular"]["against_vehicles"]["range"] == 8
    assert rules["units"]["half-track"]["stats"]["against_vehicles"]["firepower"] == 11
    assert [rules["counters"][name]["start"] for name in ("hq", "headquarters")] == [1, 2]
    assert [problem for problem in validate(scenario) if problem.code == "unknown-key"] == []


def test_renamed_keys_are_read_in_a_scenario_and_all_its_rules(old_keys):
    assert_whole(open_scenario(old_keys).scenario)


def test_renamed_keys_are_read_in_a_kept_version(old_keys):
    snapshot = base64.b64encode(zlib.compress(json.dumps(parse_yaml(OLD_KEYS).data).encode())).decode()
    old_keys.write_text(f"kind: scenario\nversions:\n  - {{name: First, snapshot: '{snapshot}'}}\n")
    assert_whole(scenario_of(open_scenario(old_keys).scenario, 0))


def test_renamed_keys_are_read_in_a_pack(old_keys):
    units = "units: [{at: A1, side: axis, type: squad}, {at: A3, side: allies, type: squad}]\n"
    old_keys.write_text(OLD_KEYS + units)
    run("pack", "install", build(old_keys.parent, old_keys))
    installed = open_scenario("old")
    assert installed.installed and "v_infantry" in installed.source.text
    assert_whole(installed.scenario)


def test_a_value_under_a_renamed_key_has_its_line_and_is_edited_in_place(old_keys):
    opened = open_scenario(old_keys)
    points = ("sides", 0, "headquarters", "points")
    assert opened.source.line_of(points) == 11
    edited = set_at(opened.scenario, points, 5)
    edited = set_at(edited, ("rules", "figures", "regular", "against_squads", "firepower"), 3)
    assert save_scenario(edited, old_keys, opened.source).backup is None
    assert old_keys.read_text() == OLD_KEYS.replace("points: 4", "points: 5").replace("power: 2", "power: 3")
