from dataclasses import replace

import pytest

from hexwright.engine.analysis.changes import changes
from hexwright.schema.catalog import library
from hexwright.schema.opening import open_scenario
from support.analysis import infantry, skirmish

ROWS = ["F F . . . . .", ". . . . . .", ". . . . . . .", ". . . . . .", ". . . . . . ."]
ARMIES = infantry("allies", "C4 D4 E4") + infantry("axis", "B2 C2 D2 E2")


@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        ({}, []),
        ({"needs": (2, 5)}, ["Axis needs 5 medals to win instead of 2"]),
        ({"allies": "B5 C4 D4 E4"}, ["Allied infantry moved from B4 to B5"]),
        ({"axis": "B2 C2"}, ["Axis infantry at D2 and E2 removed"]),
        (
            {"units": ARMIES + infantry("allies", "B4", figures=3)},
            ["Allied infantry at B4: figures 3 instead of 2"],
        ),
        ({"map": {"legend": {"F": "forest"}, "rows": ROWS}}, ["Forest instead of open ground at A1 and B1"]),
        ({"obstacles": [{"at": "C3", "type": "wire"}]}, ["Wire added at C3"]),
        ({"paths": [{"type": "road", "route": "A3 B3"}]}, ["Road added at A3 and B3"]),
        ({"medals": [{"at": "D3"}]}, ["The objective at D3 added"]),
        ({"variants": ["attrition"]}, ["The variant “Attrition victory” is switched on"]),
        (
            {"rules": {"units": {"armor": {"move": 2}}}},
            ["Scenario rules: units, armor, move 2 instead of the usual"],
        ),
        ({"text": {"en": {"title": "Skirmish", "notes": "Hm."}}}, ["Briefing: design notes changed"]),
        ({"allies": "E4 D4 C4 B4"}, ["Only the order of entries, or details that are not shown on the map"]),
    ],
)
def test_a_change_in_words(edit, lines):
    assert changes(skirmish(), skirmish(**edit)) == lines


def test_a_changed_rule_is_told_by_its_sentences():
    def with_rule(**rule):
        variant = {"id": "own", "name": "Own", "rules": {"modifiers": {"uphill": rule}} if rule else {}}
        return skirmish(variants=[{"embedded": variant}])

    assert changes(with_rule(), with_rule(by=1)) == ["“Uphill” is added: The attacker rolls 1 more die."]
    assert changes(with_rule(by=1), with_rule(by=-2)) == [
        "“Uphill” now reads: The attacker rolls 2 fewer dice. It was: The attacker rolls 1 more die."
    ]


def test_any_two_scenarios_can_be_compared_even_broken_drafts():
    drafts = [open_scenario(name).scenario for name in library.files_of("scenario")]
    drafts += [
        replace(skirmish(), sides=()),
        skirmish(variants=["nonesuch"], medals=[{}], units=[{"at": "?"}]),
    ]
    for before, after in zip(drafts, drafts[1:] + drafts[:1], strict=True):
        assert len(changes(before, after)) > 1
        assert len(changes(after, before)) > 1
