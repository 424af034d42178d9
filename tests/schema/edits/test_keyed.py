import pytest

from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import Fix
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.keyed import apply_fix, remove_at, rename_id, set_at, unused_id
from hexwright.schema.model.scenario import read_scenario

DATA = {
    "sides": [{"id": "allies"}, {"id": "axis", "seat": "top"}],
    "first": "axis",
    "map": {"legend": {"F": "forest"}, "rows": ["F . .", ". F"]},
    "units": [
        {"at": "A1", "side": "axis", "type": "infantry", "mood": "grim"},
        {"at": "B2", "side": "allies", "type": "armor", "figures": "lots"},
        {"at": "C3", "side": "axis", "tpye": "armor"},
    ],
    "obstacles": [{"at": "A1", "type": "bunker", "side": "axis"}],
    "medals": [{"at": "A1", "side": "allies"}, {"at": "C3", "side": "axis"}],
    "zones": [{"id": "road", "side": "axis", "hexes": "A1"}],
    "reinforcements": [{"id": "g", "side": "axis", "zone": "road", "taken": "road", "units": ["armor"]}],
    "mine": {"a": [1, 2]},
}


@pytest.fixture
def scenario():
    return read_scenario(DATA, "some/folder")


def test_setting_a_value_shares_all_else(scenario):
    after = set_at(scenario, ("units", 0, "type"), "artillery")
    assert (after.units[0].type, dict(after.units[0].extra)) == ("artillery", {"mood": "grim"})
    assert after.units[1] is scenario.units[1]
    assert after.map is scenario.map
    assert after.folder == "some/folder"


def test_setting_what_is_there_gives_the_same_scenario(scenario):
    assert set_at(scenario, ("units", 0, "type"), "infantry") is scenario


@pytest.mark.parametrize(
    "path", [("units", 9), ("units", 9, "name"), ("nothing", "here"), ("units", 0, "name")]
)
def test_removing_what_is_not_there_changes_nothing(scenario, path):
    assert remove_at(scenario, path) == scenario


@pytest.mark.parametrize(("value", "figures"), [(2, 2), (None, None)])
def test_an_unreadable_value_can_be_replaced_or_removed(scenario, value, figures):
    unit = set_at(scenario, ("units", 1, "figures"), value).units[1]
    assert (unit.figures, dict(unit.extra)) == (figures, {})


def test_a_bare_word_grows_into_an_entry(scenario):
    after = set_at(scenario, ("reinforcements", 0, "units", 0, "figures"), 2)
    assert write_record(after)["reinforcements"][0]["units"] == [{"type": "armor", "figures": 2}]


def test_missing_mappings_are_made(scenario):
    after = set_at(scenario, ("rules", "badges", "mine", "changes", "move"), 3)
    assert rules_for(after).badges["mine"].changes == {"move": 3}


def test_unknown_keys_can_be_edited(scenario):
    assert write_record(remove_at(scenario, ("mine", "a", 0)))["mine"] == {"a": [2]}
    assert "mine" not in write_record(remove_at(scenario, ("mine",)))


def test_a_fix_can_rename_a_key_or_remove_an_entry(scenario):
    renamed = apply_fix(scenario, Fix("", ("units", 2, "tpye"), rename="type")).units[2]
    assert (renamed.type, dict(renamed.extra)) == ("armor", {})
    removed = apply_fix(scenario, Fix("", ("units", 0)))
    assert removed.units == scenario.units[1:]
    assert removed.units[0] is scenario.units[1]


def test_a_fix_can_rename_a_key_at_the_top():
    after = apply_fix(read_scenario({"frist": "axis"}), Fix("", ("frist",), rename="first"))
    assert (after.first, dict(after.extra)) == ("axis", {})


def test_changing_the_first_row_keeps_every_label(scenario):
    after = set_at(scenario, ("board", "first_row"), "short")
    assert [unit.at for unit in after.units] == [Hex(0, 1), Hex(1, 2), Hex(2, 5)]
    assert set_at(after, ("medals", 0, "at"), "B1").medals[0].at == (Hex(0, 3),)
    assert after.folder == "some/folder"


def test_renaming_a_side_changes_all_that_refers_to_it(scenario):
    after = rename_id(scenario, "side", 1, "The Germans")
    data = write_record(after)
    del data["rules"]
    assert "axis" not in str(data)
    assert str(data).count("the-germans") == 8
    assert after.units[1] is scenario.units[1]


def test_a_renamed_side_keeps_its_own_dice_for_air_power(scenario):
    twice = rename_id(rename_id(scenario, "side", 1, "germans"), "side", 1, "reich")
    dice = rules_for(twice).cards["air-power"].dice_for
    assert dice["reich"] == 1
    assert "germans" not in dice


def test_renaming_a_zone_changes_its_groups(scenario):
    group = rename_id(scenario, "zone", 0, "lane").reinforcements[0]
    assert (group.zone, group.taken) == ("lane", "lane")


def test_renaming_one_of_two_with_the_same_id_leaves_references_to_the_other(scenario):
    twins = set_at(scenario, ("zones", 1), {"id": "road"})
    assert rename_id(twins, "zone", 1, "lane").reinforcements[0].zone == "road"


def test_ids_from_names():
    assert unused_id("2nd Rangers!", set(), "x") == "2nd-rangers"
    assert unused_id("***", {"x", "x-2"}, "x") == "x-3"
