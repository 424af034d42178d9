"""Units' plates and groups' captions keep clear of the names round them."""

import pytest

from hexwright.editor.art import geometry, name_plates
from hexwright.editor.art.marks import Arrow, Chip
from hexwright.editor.panels.reinforcement_art import caption, entry_marks
from hexwright.schema.model.scenario import read_scenario
from support.maps import SIDES

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize(
    "pattern",
    [
        "{}/352nd Volksgrenadier Regiment",
        "{}/Fallschirmjägerregiment",
        "707th Tank Battalion Company {}",
        "Panzergrenadierbataillon{}",
        "{}/第一二三四五六七八九十步兵师团",
        "{}/" + "very long " * 99,
    ],
    ids=range(6),
)
def test_plates_keep_within_their_hex_and_tell_units_apart(pattern):
    plates = {name_plates.plate_for(pattern.format(number)) for number in (1, 2, 11, 12)}
    assert len(plates) == 4
    assert max(plate.box.width() for plate in plates) < 2 * geometry.HALF_WIDTH - 2


def test_a_name_is_shortened_only_when_two_lines_will_not_hold_it():
    assert name_plates.plate_for("Rangers").lines == ("Rangers",)
    assert name_plates.plate_for("1st Battalion 110th Rifles").lines == ("1st Battalion", "110th Rifles")


def with_groups(*groups, labels=()):
    groups = [
        {"id": f"g{n}", "side": "axis", "units": ["infantry"], **group} for n, group in enumerate(groups)
    ]
    return read_scenario({"sides": SIDES, "reinforcements": groups, "labels": list(labels)})


def test_a_caption_says_once_when_its_group_comes():
    scenario = with_groups(
        {"name": "Axis: deployment", "arrives": "deploy"},
        {"name": "Guards", "arrives": "deploy"},
        {"name": "Axis: paradrop on turn 2", "arrives": "paradrop", "turn": 2},
        {"name": "Axis: roll 5+ from turn 3", "arrives": "roll", "needs": 5, "turn": 3},
    )
    assert [caption(group, scenario) for group in scenario.reinforcements] == [
        "Axis: deploys 1 of 2",
        "Guards · deploys 2 of 2",
        "Axis: drop, turn 2",
        "Axis: on a 5+",
    ]


def test_a_caption_keeps_off_a_long_place_name_beside_it():
    labels = [{"at": at, "text": "Sankt Vith an der Our"} for at in ("F3", "I3")]
    scenario = with_groups({"name": "Panzer Lehr", "turn": 3}, labels=labels)
    (chip,) = (mark for mark in entry_marks(scenario, None) if isinstance(mark, Chip))
    assert chip.at.label in ("F2", "G2", "E2", "H2")


@pytest.mark.parametrize("names", [(), ("G3", "G4", "G6", "G7")])
def test_no_arrow_strikes_a_caption_through(names):
    scenario = read_scenario(
        {
            "sides": SIDES,
            "zones": [{"id": "gap", "kind": "entry", "hexes": ["F5", "G5", "H5"]}],
            "reinforcements": [{"id": "Tanks", "side": "axis", "zone": "gap", "units": ["armor"]}],
            "labels": [{"at": at, "text": "Sankt Vith an der Our"} for at in names],
        }
    )
    arrows = [mark for mark in entry_marks(scenario, 0) if isinstance(mark, Arrow)]
    assert arrows and all(arrow.start.y() != arrow.end.y() for arrow in arrows)
