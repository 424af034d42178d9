"""Validation: each problem with its severity, its line, its hex and the likely word."""

import pytest

from hexwright.api import Game
from hexwright.engine.checks import validate
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.storage.source import parse_yaml

SOUND = """\
kind: scenario
format: 1
ruleset: card-battles
board: {size: 5x5}
sides:
  - {id: allies, seat: bottom, cards: 4, medals: 2}
  - {id: axis, seat: top, cards: 3, medals: 2}
first: allies
map:
  legend:
    F: forest
    R: river
  rows:
    - ". . . . ."
    - " . F . ."
    - "R R R R R"
    - " . . . ."
    - ". . . . ."
paths:
  - {type: road, route: C5 C4}
edges:
  - {type: wall, between: A5 A4}
obstacles:
  - {at: C3, type: bridge}
units:
  - {at: A1, side: axis, type: artillery}
  - {at: B1, side: axis, type: infantry}
  - {at: B5, side: allies, type: armor}
  - {at: D5, side: allies, type: infantry, badge: resistance}
medals:
  - {at: B2, side: allies}
zones:
  - {id: beachhead, hexes: E5}
reinforcements:
  - {id: relief, side: axis, turn: 2, zone: beachhead, units: [infantry]}
"""


def checked(text):
    source = parse_yaml(text)
    return validate(read_scenario(source.data), source)


def line_with(words, text):
    return next(number for number, line in enumerate(text.splitlines(), 1) if words in line)


def test_a_sound_scenario_has_no_problems():
    assert checked(SOUND) == []


FAULTS = [
    ("at: B5", "at: H9", "error", "off-map", "H9", "off the map"),
    ("at: B5", "at: E4", "error", "off-map", "E4", "off the map"),
    ("at: D5", "at: b5", "error", "stacked", "B5", "on top of another"),
    ("at: B5", "at: b1", "error", "stacked", "B1", "on top of another"),
    ("at: B5", "at: A3", "warning", "barred-terrain", "A3", "river"),
    ("type: armor", "type: armour", "error", "unknown-name", "B5", "Did you mean “armor”?"),
    ("resistance", "resistence", "error", "unknown-name", "D5", "Did you mean “resistance”?"),
    ("F: forest", "F: forrest", "error", "unknown-name", "B2", "Did you mean “forest”?"),
    ("side: axis, type: inf", "side: axes, type: inf", "error", "unknown-name", "B1", "“axis”?"),
    ("B2, side: allies", "B2, side: alies", "error", "unknown-name", "B2", "“allies”?"),
    ("first: allies", "first: allied", "error", "unknown-name", None, "“allies”?"),
    ("type: road", "type: raod", "error", "unknown-name", "C5", "“road”?"),
    ("type: wall", "type: wal", "error", "unknown-name", "A5", "“wall”?"),
    ("zone: beachhead", "zone: beachead", "error", "unknown-name", None, "“beachhead”?"),
    ("[infantry]", "[infantary]", "error", "unknown-name", None, "“infantry”?"),
    ("card-battles", "card-batles", "error", "unknown-name", None, "“card-battles”?"),
    (". F . .", ". X . .", "error", "unknown-symbol", "B2", "“X”"),
    (". F . .", ". F .", "warning", "map-size", "A2", "3 symbols for 4 hexes"),
    ("cards: 4", "cards: 58", "error", "hand-too-large", None, "61 cards"),
    ("cards: 4", "cards: 0", "error", "empty-hand", None, "no cards"),
    ("cards: 3, medals: 2", "cards: 3, medals: 3", "warning", "target-out-of-reach", None, "only 2"),
    ("cards: 4, medals: 2", "cards: 4, medals: 5", "warning", "target-out-of-reach", None, "only 4"),
    ("seat: top", "seat: 'bottom'", "error", "same-seat", None, "One must sit at the top"),
    ("at: B2", "at: A3", "warning", "medal-out-of-reach", "A3", "cannot be reached"),
    ("at: B2", "at: B2 C2, hold: 3", "warning", "medal-out-of-reach", "B2", "3 hexes"),
    ("at: B2", "at: K9", "warning", "off-map", "K9", "off the map"),
    ("type: armor", "type: armor, badge: resistance", "warning", "odd-badge", "B5", "meant for infantry"),
    ("type: armor", "type: armor, figures: 0", "error", "bad-value", "B5", "from 1 to 99"),
    ("type: armor", "type: armor, figurs: 2", "warning", "unknown-key", "B5", "“figures”?"),
    ("B2, side: allies", "B2, kind: permanant", "error", "bad-value", "B2", "“permanent”?"),
    ("route: C5 C4", "route: C5 C1", "warning", "broken-path", "C5", "do not touch"),
    ("A5 A4", "A5 D4", "warning", "broken-edge", "A5", "neighbouring"),
    ("turn: 2", "arrives: zone-taken", "error", "no-zone-to-take", None, "Say which"),
    ("first: allies", "unenforced: [Night rules]", "warning", "not-enforced", None, "Night rules"),
    ("first: allies", "rules: {command: crads}", "error", "plug-in", None, "“cards”?"),
]


@pytest.mark.parametrize(("old", "new", "severity", "code", "place", "words"), FAULTS)
def test_one_fault_is_one_problem(old, new, severity, code, place, words):
    text = SOUND.replace(old, new, 1)
    (problem,) = checked(text)
    assert (problem.severity, problem.code) == (severity, code)
    assert (problem.line, problem.hex and problem.hex.label) == (line_with(new, text), place)
    assert words in problem.message
    if severity == "warning":
        assert Game(read_scenario(parse_yaml(text).data)).legal_actions()


def test_a_medal_beyond_a_river_needs_its_bridge():
    (problem,) = checked(SOUND.replace("type: bridge", "type: wire"))
    assert (problem.severity, problem.code, problem.hex.label) == ("warning", "medal-out-of-reach", "B2")


def test_a_side_with_no_units():
    text = "".join(line for line in SOUND.splitlines(True) if "side: allies, type" not in line)
    (problem,) = checked(text)
    assert (problem.severity, problem.code, problem.line) == (
        "error",
        "no-units",
        line_with("id: allies", text),
    )


def test_a_group_with_nowhere_to_arrive():
    (problem,) = checked(SOUND.replace("hexes: E5", "hexes: E3"))
    assert (problem.severity, problem.code, problem.hex.label) == ("error", "no-entry", "E3")


def test_all_problems_come_at_once_with_errors_first():
    text = SOUND.replace("at: A1", "at: A3").replace("forest", "forrest").replace("at: D5", "at: Z9")
    found = [(problem.code, problem.line) for problem in checked(text)]
    assert found == [("unknown-name", 11), ("off-map", 29), ("barred-terrain", 26)]


@pytest.mark.parametrize(("start", "refuge"), [("at: B5", "A4"), ("at: A1", "A2")])
def test_a_unit_in_the_river_is_offered_its_own_bank(start, refuge):
    (problem,) = checked(SOUND.replace(start, "at: A3"))
    assert (problem.fix.label, problem.fix.value) == (f"Move it to {refuge}", refuge)


def test_the_likely_word_is_offered_as_a_fix():
    (problem,) = checked(SOUND.replace("type: armor", "type: armour"))
    assert (problem.fix.path, problem.fix.value) == (("units", 2, "type"), "armor")
