"""Units' plates and groups' captions keep clear of the names round them."""

from itertools import combinations
from random import Random

import pytest
from PIL import Image, ImageChops
from PySide6.QtGui import QFontDatabase

from hexwright.editor.art import captions, geometry, name_plates, overlay
from hexwright.editor.art.marks import Arrow, Chip
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.sprites import Depth
from hexwright.editor.panels.reinforcement_art import caption, entry_marks
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.scenario import read_scenario
from support.maps import SIDES, draft, picture_of, pixels, sprites_at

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


def crowded(seed):
    random, hexes = Random(seed), [place.label for place in draft().board.hexes()]
    names = ["", "Able", "2/352nd Volksgrenadier Regiment", "Sankt Vith an der Our"]
    return draft(
        ruleset="card-battles-expanded",
        sides=[{**side, "country": "GB"} for side in SIDES],
        units=[
            {"at": at, "side": side, "type": kind, "badge": badge, "name": random.choice(names)}
            for at in random.choices(hexes, k=24)
            for side, kind, badge in [
                random.choice([("axis", "japanese-infantry", "sniper"), ("allies", "armor", "")])
            ]
        ],
        labels=[{"at": at, "text": random.choice(names[1:])} for at in random.sample(hexes, 6)],
        zones=[{"id": f"Landing zone {n}", "hexes": random.choice(hexes)} for n in range(3)],
    )


@pytest.mark.parametrize(("seed", "name_scale"), [(1, 1), (2, 1), (3, 1.4)])
def test_no_name_or_tag_covers_a_unit_or_another(seed, name_scale):
    scenario, sheet = crowded(seed), Sheet(name_scale=name_scale)
    stacks = sheet.stacks(sheet.update(scenario, rules_for(scenario)))
    chips = overlay.stacks([Chip(unit.at, "3 dice · 58%") for unit in scenario.units[:4]], sheet)
    placed = [(at, sprite) for each in (stacks, chips) for at, stack in each.items() for sprite in stack]
    worded = (Depth.ZONE_NAME, Depth.PLACE_NAME, Depth.UNIT_NAME, Depth.CHIP)
    boxes = [captions.covered_by(s).about(geometry.centre(at)) for at, s in placed if s.depth in worded]
    assert len(boxes) >= 13 and not any(one.intersects(other) for one, other in combinations(boxes, 2))

    # The units are judged by their pixels, with their plates and tabs but without their shadows.
    units = Image.new("L", (2400, 2400))
    for at in {unit.at for unit in scenario.units}:
        drawn = picture_of([sprite for sprite in stacks[at] if sprite.depth == Depth.UNIT])
        solid = (
            Image.frombytes("RGBA", (160, 160), pixels(drawn))
            .getchannel("A")
            .point(lambda a: 255 * (a > 250))
        )
        x, y = (round(each) + 720 for each in geometry.centre(at).toTuple())
        assert not ImageChops.multiply(units.crop((x, y, x + 160, y + 160)), solid).getbbox()
        units.paste(solid, (x, y), solid)
    for box in boxes:
        assert not units.crop(box.translated(800, 800).adjusted(1, 1, -1, -1).getCoords()).getbbox()


def test_names_are_placed_alike_however_the_map_came_about():
    edited, fresh, scenario = Sheet(), Sheet(), crowded(2)
    edited.update(crowded(1), rules_for(scenario))
    edited.update(scenario, rules_for(scenario))
    hexes = fresh.update(scenario, rules_for(scenario))
    assert (edited.stacks(hexes), edited.extent()) == (fresh.stacks(hexes), fresh.extent())


@pytest.mark.parametrize(
    ("script", "words"),
    [("Arabic", "العلمين"), ("Hebrew", "ירושלים"), ("Cyrillic", "Прохоровка"), ("Georgian", "თბილისი")],
)
def test_a_name_shows_in_every_script_that_there_is_a_font_for(script, words):
    if not QFontDatabase.families(QFontDatabase.WritingSystem[script]):
        pytest.skip("no font has these letters")

    def drawn(text):
        return pixels(
            picture_of(sprites_at(draft(labels=[{"at": "C3", "text": text}]), "C3", Depth.PLACE_NAME))
        )

    # Blanks, or boxes for missing letters, would be the same in any order.
    assert any(drawn(words)) and drawn(words) != drawn(words[1:] + words[0])
