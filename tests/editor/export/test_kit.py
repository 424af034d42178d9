import io
import math
from collections import Counter

import pytest
from pypdf import PdfReader

from hexwright.editor.export.publish.kit import table_kit
from hexwright.editor.export.publish.options import Kit, Options
from hexwright.editor.export.publish.pages import pdf_of
from hexwright.schema.base.problems import HexwrightError
from support.printing import Pdf


def kit_of(scenario, *parts, paper="a4", side="", **choices):
    return Pdf(table_kit(scenario, Options(paper, side=side), Kit(parts, **choices)))


def targets(pdf, number):
    """The middle of each alignment mark, which is 6.4 mm across, and a line's width more."""
    marks = [box for box in pdf.shapes(number) if all(6.5 < box[n + 2] - box[n] < 7.5 for n in (0, 1))]
    return {
        (round((a + c) / 2, 1), round((b + d) / 2, 1)) for a, b, c, d in marks if abs(c - a - d + b) < 0.02
    }


@pytest.mark.parametrize(("paper", "size"), [("a4", 50), ("letter", 38.1)])
def test_hexes_measure_true_in_the_pdf(skirmish, paper, size):
    pdf = kit_of(skirmish(".", size="3x3"), "map", paper=paper, hex_size=size)
    high = size * 2 / math.sqrt(3)
    sizes = [(right - left, bottom - top) for left, top, right, bottom in pdf.shapes(1)]
    assert sum(each == pytest.approx((size, high), abs=0.02) for each in sizes) >= 8
    first, last = pdf.place_of("A1", 1), pdf.place_of("C3", 1)
    assert (last[0] - first[0], last[1] - first[1]) == pytest.approx((2 * size, 1.5 * high), abs=0.1)
    assert pdf.place_of("90", 0)[0] - pdf.place_of("40", 0)[0] == pytest.approx(50, abs=0.1)


def test_pages_overlap_and_their_marks_meet(skirmish):
    scenario = skirmish(".", size="8x5")
    pdf = kit_of(scenario, "map", hex_size=60)
    assert {place.label for place in scenario.board.hexes()} <= set(pdf.text.split())
    assert [text[-15:] for text in pdf.texts[1:4]] == [
        "row 1, column 1",
        "row 1, column 2",
        "row 2, column 1",
    ]
    first = pdf.place_of("A1", 1)
    # H1 is seven hexes to the right of A1, and A5 four rows below it.
    for page, label, axis, distance in ((2, "H1", 0, 7 * 60), (3, "A5", 1, 4 * 30 * math.sqrt(3))):
        shift = first[axis] + distance - pdf.place_of(label, page)[axis]
        # The map takes all of a page but 10 mm at each side and the top, and 16 at the foot.
        assert shift == pytest.approx(pdf.size(1)[axis] - (20, 26)[axis] - 10, abs=0.1)
        moved = [(x + shift * (axis == 0), y + shift * (axis == 1)) for x, y in targets(pdf, page)]
        assert sum(any(math.dist(spot, own) < 0.2 for own in targets(pdf, 1)) for spot in moved) == 3


def test_too_many_pages_are_refused(skirmish):
    with pytest.raises(HexwrightError, match="Choose smaller hexes"):
        kit_of(skirmish(size="40x40"), "map", hex_size=150)


def test_what_moves_is_a_counter_and_is_not_on_the_map(skirmish):
    units = [{"at": "A1", "side": "axis", "type": "infantry", "name": "Guards"}]
    late = [{"id": "relief", "side": "allies", "units": ["armor", "armor"]}]
    obstacles = [{"at": "B1", "type": "wire"}, {"at": "C1", "type": "bunker"}]
    scenario = skirmish(".", units=units, reinforcements=late, obstacles=obstacles)
    counters = kit_of(scenario, "counters")
    assert [counters.text.count(words) for words in ("Guards A1", "Armor relief", "Wire B1", "Bunker")] == [
        1,
        2,
        1,
        0,
    ]
    assert counters.place_of("Armor", 0)[0] + 2 * 28 == pytest.approx(
        counters.place_of("Guards", 0)[0], abs=0.2
    )
    assert "Guards" not in kit_of(scenario, "map", hex_size=20).text
    assert "Guards" in kit_of(scenario, "map", hex_size=20, with_units=True).text


def test_cards_for_what_is_new(skirmish):
    rules = {
        "units": {"sniper": {"name": "Sniper", "figures": 1, "dice": [1, 1, 1, 1, 1]}},
        "terrain": {"quagmire": {"stops": True, "description": "Deep mud. " * 300}},
        "cards": {"dawn": {"name": "Dawn <i>Raid", "count": 3, "units": 2, "bonus": 1}},
    }
    scenario = skirmish(
        "Q F", legend={"Q": "quagmire"}, rules=rules, units=[{"at": "A1", "side": "axis", "type": "sniper"}]
    )
    pdf = kit_of(scenario, "reference", "cards", only_new=True)
    wanted = {
        "Dice 1/1/1/1/1": 1,
        "Quagmire": 1,
        "Dawn <i>Raid": 3,
        "Order any 2 units": 3,
        "Forest": 0,
        "Probe": 0,
    }
    assert {words: pdf.text.count(words) for words in wanted} == wanted
    sizes = Counter((round(c - a), round(d - b)) for a, b, c, d in pdf.shapes(0))
    assert sizes[63, 88] == 5
    assert max(bottom for *_, bottom in pdf.words(0) if bottom < 280) < 10 + 2 * 88
    with pytest.raises(HexwrightError, match="has no new cards to play"):
        kit_of(skirmish(), "cards", only_new=True)


def test_the_whole_deck(skirmish):
    assert kit_of(skirmish(), "cards", paper="letter").text.count("Command card") == 60


def test_dice_tables_give_their_chances(ambush):
    # One die fails 4 times in 6: 1 − 2/3, 1 − 4/9, 1 − 8/27.
    assert "Roll succeeds 33% 33%" in kit_of(ambush, "tables").text
    assert "Arrived by then 33% 56% 70%" in kit_of(ambush, "tables").text


def test_tally_sheets(skirmish):
    scenario = skirmish(variants=["weather"])
    sides, event = kit_of(scenario, "tally"), kit_of(scenario, "tally", players=40)
    assert "Allies 4 medals to win 1 2 3 4" in sides.text
    assert "clear rain mud fog" in sides.text
    assert "Armor C3" in sides.text
    assert [text.count("Player Side 1 2 3") for text in event.texts] == [1, 1]
    lines = [
        box for page in (0, 1) for box in event.shapes(page) if box[0] < 15 and 8.4 < box[3] - box[1] < 9
    ]
    assert len(lines) == 40


def test_a_table_has_a_track_or_marker_for_all_that_the_window_keeps(skirmish, ambush):
    spend = {"when": "attack-rolled", "do": [{"change": "shells", "by": -1}]}
    rules = {
        "counters": {"shells": {"per": "unit", "start": 2}},
        "triggers": {"spend": spend},
        "victory": {"use": "formula", "with": {"last_round": 3}},
    }
    text = kit_of(skirmish(rules=rules, variants=["command-points"]), "tally").text
    assert "Side 1 2 3 Total" in text
    assert "Command points, Allies starts at 8 0 1 2 3 4 5 6 7 8 9 10 Command" in text
    assert text.count("starts at 2 0 1 2 ") == 4
    assert "Shows infantry infantry armor grenade star flag" in text
    text = kit_of(ambush, "counters", "tally").text
    assert "Matilda C3 light heavy lost" in text
    assert [state for state in ("Fatigued", "Op fire", "Pinned", "Heavy damage") if state not in text] == []


def test_an_events_kit(skirmish):
    zones = [
        {"id": "a", "name": "Farm", "kind": "board", "number": 1, "hexes": "A1 B1 C1"},
        {"id": "b", "name": "Marsh", "kind": "board", "number": 1, "hexes": "A3 B3 C3"},
        {"id": "c", "name": "Lane", "kind": "entry", "side": "axis", "hexes": "E1"},
    ]
    variant = {"use": "round-robin", "with": {"seats": 3, "figure_points": 4}}
    event = skirmish(ruleset="squad-battles", variants=[variant], units=[], zones=zones)
    americans, germans, roster, tally = kit_of(event, "tables", "tally").texts
    for words in (
        "1–5 Elite. 83% 6 Officer. At most 1 in a squad. 17%",
        "1 Farm (B1) or Marsh (B3)",
        "Goes NE E SE SW W NW",
        "Bazooka",
        "15 points replace",
    ):
        assert words in americans
    assert "Fills 4 slots; at most 2 in a squad. 8%" in germans
    assert "6 Tiger I, in place of the squad. 17%" in germans
    assert "Entry hexes: Lane (E1)." in germans
    assert "Player Side Slot 1 Slot 2 Slot 3 Slot 4" in roster
    assert "4 points for each enemy figure" in tally
    counters = kit_of(event, "counters", hex_size=25).text
    assert [counters.count(words) for words in ("Seat 3", "Seat 4", "Rally point")] == [3, 0, 3]


def test_a_sides_kit_keeps_the_secrets(ambush):
    parts = ("map", "counters", "reference", "cards", "tables", "tally")
    text = kit_of(ambush, *parts, side="allies", with_units=True, hex_size=25).text
    assert "Matilda" in text
    assert [word for word in ("Panther", "Rudi", "Mortar", "Tiger") if word in text] == []


def test_the_pdf_asks_not_to_be_fitted_to_the_paper(skirmish):
    content = pdf_of(table_kit(skirmish(".", size="3x3"), Options("a4"), Kit(("map",))))
    assert PdfReader(io.BytesIO(content)).viewer_preferences.print_scaling == "/None"
