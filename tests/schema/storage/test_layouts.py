"""Saving changes only what was edited, however the file was typed."""

import random
from dataclasses import replace

import pytest

from hexwright.schema.base.data import freeze
from hexwright.schema.base.hexes import parse_label
from hexwright.schema.model.scenario import Briefing, Label, Medal, Unit
from hexwright.schema.opening import open_scenario, save_scenario

BLOCK = """\
# My first scenario
kind: scenario   # do not change
text:
  en:
    title: 'The Mill'  # working title
    background: |  # from the war diary
      Two lines,
      # and one that only looks like a comment.

mood: grim  # a key of my own
sides:
  - id: allies  # us
    seat: bottom
  # the other lot
  - id: axis
    seat: top
map:
  legend:
    F: forest  # pines
  rows:
    - F F . .  # north
    - . F .

units:
  # first wave
  - at: a1  # on the left
    side: Allies
    type: infantry
    morale: high
  - figures: 2  # worn out
    at: B2
    side: axis
    type: armor
# the end
"""
FLUSH = """\
---
kind: scenario
mood: grim
sides:
- {id: allies}  # us
- {id: axis, seat: top}
units:
# first wave
-   {at: A1, side: allies, type: infantry, morale: high}  # on the left
-
    at: B2  # worn out
    figures: 2
    side: axis
    type: armor
labels: []  # none yet
medals:  # to do
map:
    legend: {F: forest}
    rows: |
        F F . .
         . F .
...
"""
FLOW = """\
kind: scenario # no line break ends this file
mood: grim
sides: [{id: allies}, {id: axis, seat: top}] # both
map: {legend: {F: forest}, rows: ["F F . .", " . F ."]} # small
units: [
  {at: A1, side: allies, type: infantry, morale: high}, # on the left
  {at: B2, side: axis, type: armor, figures: 2}, # worn out
] # all of them"""
ANCHORS = """\
kind: scenario
mood: grim  # Прохоровка 🙂
sides:
  - {id: &us allies}  # us
  - {id: axis, seat: top}
map: {legend: {F: forest}, rows: [F F . ., . F .]}
units:
  - &rifles
    at: A1  # on the left
    side: *us
    type: infantry
    morale: high
  - <<: *rifles
    at: B2
    side: axis  # worn out
    type: armor
    figures: 2
"""
LAYOUTS = {
    "block": BLOCK,
    "windows": BLOCK.replace("\n", "\r\n"),
    "indented": "".join(f"  {line}" for line in BLOCK.splitlines(keepends=True)),
    "flush": FLUSH,
    "flow": FLOW,
    "anchors": ANCHORS,
}


def with_unit(scenario, index, **values):
    units = list(scenario.units)
    units[index] = replace(units[index], **values)
    return replace(scenario, units=tuple(units))


def with_rows(scenario, *rows):
    return replace(scenario, map=replace(scenario.map, rows=tuple(tuple(row.split()) for row in rows)))


GUN = Unit(at=parse_label("C3"), side="axis", type="artillery")
EDITS = {
    "move": lambda s: with_unit(s, 0, at=parse_label("D4")),
    "badge": lambda s: with_unit(s, 0, badge="star"),
    "full strength": lambda s: with_unit(s, 1, figures=None),
    "add last": lambda s: replace(s, units=(*s.units, GUN)),
    "add first": lambda s: replace(s, units=(GUN, *s.units)),
    "twins": lambda s: replace(s, units=(GUN, s.units[0], GUN, *s.units[1:], s.units[0])),
    "paint": lambda s: with_rows(s, "F F F .", ". F ."),
    "add a row": lambda s: with_rows(s, "F F . .", ". F .", "F . . ."),
    "label": lambda s: replace(s, labels=(Label(at=GUN.at, text="Old\nMill: #2"),)),
    "medal": lambda s: replace(s, medals=(Medal(at=(GUN.at,)),)),
    "briefing": lambda s: replace(s, text=freeze({"en": Briefing(title="It's on", background="a\n\n b\n")})),
    "hand": lambda s: replace(s, sides=(replace(s.sides[0], cards=6), s.sides[1])),
}


def edited(tmp_path, text, edit):
    path = tmp_path / "mill.yaml"
    path.write_bytes(text.encode())
    opened = open_scenario(path)
    scenario = edit(opened.scenario)
    saved = save_scenario(scenario, path, opened.source)
    assert open_scenario(path).scenario == scenario
    return opened, saved, path.read_bytes().decode()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_saving_with_no_edit_changes_no_byte(tmp_path, layout):
    assert edited(tmp_path, LAYOUTS[layout], lambda scenario: scenario)[2] == LAYOUTS[layout]


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_comments_and_unknown_keys_survive_an_edit(tmp_path, layout, edit):
    opened, saved, text = edited(tmp_path, LAYOUTS[layout], EDITS[edit])
    assert [comment for comment in opened.source.comments if comment not in text] == []
    assert saved.backup is None
    assert "mood: grim" in text
    assert "morale: high" in text
    assert text.count("\r\n") == (text.count("\n") if layout == "windows" else 0)


def test_moving_a_unit_changes_one_word(tmp_path):
    assert edited(tmp_path, BLOCK, EDITS["move"])[2] == BLOCK.replace("at: a1", "at: D4")


def test_a_comment_stays_with_its_unit_when_the_one_above_goes(tmp_path):
    def edit(scenario):
        return replace(scenario, units=(replace(scenario.units[1], at=parse_label("C2")),))

    _, saved, text = edited(tmp_path, FLUSH, edit)
    assert "at: C2  # worn out" in text
    assert "on the left" not in text
    assert saved.backup.read_text() == FLUSH


def test_a_backup_never_replaces_an_earlier_one(tmp_path):
    (tmp_path / "mill.yaml.bak").write_text("older")
    _, saved, _ = edited(tmp_path, BLOCK, lambda scenario: replace(scenario, units=()))
    assert (saved.backup.name, saved.backup.read_text()) == ("mill.yaml.2.bak", BLOCK)
    assert (tmp_path / "mill.yaml.bak").read_text() == "older"


def test_removing_an_anchored_unit_keeps_the_rest_of_the_file(tmp_path):
    _, _, text = edited(tmp_path, ANCHORS, lambda scenario: replace(scenario, units=scenario.units[1:]))
    assert "# Прохоровка 🙂" in text
    assert "# worn out" in text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_run_of_edits_reopens_as_it_was_saved(tmp_path, layout):
    chance = random.Random(layout)
    text = LAYOUTS[layout]
    for _ in range(8):
        first, second = chance.sample(list(EDITS.values()), 2)
        _, saved, text = edited(tmp_path, text, lambda scenario: first(second(scenario)))  # noqa: B023
        assert "mood: grim" in text
        assert saved.source.comments[0] in LAYOUTS[layout]
