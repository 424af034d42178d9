"""Each mistake is one problem, at its line."""

import pytest

from hexwright.engine.play.campaigns.checks import validate
from hexwright.schema.campaign_files import open_campaign
from hexwright.schema.catalog import library
from hexwright.schema.edits import campaigns as edits
from hexwright.schema.model.campaigns import Link
from hexwright.schema.opening import open_scenario
from support.campaigns import FIELD, write

ONE = "battles:\n  - id: one\n    scenario: field.yaml\n"
TWO = "  - id: two\n    scenario: field.yaml\n"


def problems(folder, text, field=FIELD):
    opened = open_campaign(write(folder, text, field))
    return validate(opened.campaign, opened.source)


@pytest.mark.parametrize(
    ("text", "code", "line", "words"),
    [
        (ONE.replace("field.yaml", "gone.m44"), "no-scenario", 6, "no file “gone.m44”"),
        (ONE.replace("field.yaml", "sword-bech"), "no-scenario", 6, "Did you mean “sword-beach”?"),
        (ONE.replace("field.yaml", "trial.yaml"), "no-scenario", 6, "a campaign, not a scenario"),
        (ONE + TWO, "unreachable", 7, "cannot be reached"),
        (ONE + "    next: [two]\n" + TWO + "    next: [one]\n", "endless", 7, "no way out"),
        (ONE + "    next: [{winner: allies}]\n", "result-uncovered", 7, "a win for Axis."),
        (ONE + "    next: [{winner: axis}, {margin: 2}]\n", "result-uncovered", 7, "a win for Allies by 1"),
        (ONE + "    next: [{if: margin > 1}, {winner: axis}]\n", "result-uncovered", 7, "Allies by 1"),
        (ONE + "    next: [end, {winner: axis}]\n", "link-unused", 7, "never taken"),
        (ONE + "    next: [tow]\n" + TWO, "unknown-name", 7, "Did you mean “two”?"),
        (ONE + "    next: [{winner: germans}]\n", "unknown-name", 7, "no side called “germans”"),
        (
            ONE.replace("field.yaml", "lindenfurt"),
            "sides-differ",
            6,
            "sides: {allies: electorate, axis: duchy}",
        ),
        (ONE + "    next: [{if: marign > 1}, end]\n", "bad-formula", 7, "Did you mean “margin”?"),
        (
            ONE + "    after:\n      - {say: Hello}\n      - {recruit: armor}\n",
            "bad-effect",
            9,
            "needs a board",
        ),
        (ONE + "    before: [{order: 2, for: axis}]\n", "bad-effect", 7, "only during a battle"),
        (ONE + "    before: [{recruit: armour, for: axis, at: A1}]\n", "unknown-name", 7, "“armor”"),
        (ONE + "    after: [{score: 1, for: axis, if: G5.empty}]\n", "bad-formula", 7, "g5"),
        (ONE + "    rules: {modifiers: {x: {changes: dice, by: fule}}}\n", "bad-formula", 7, "fule"),
        (ONE + "    units: [{side: allies, at: Z99}]\n", "bad-formula", 7, "no hex “Z99”"),
        (ONE + "units: [{id: a, side: allies, type: armor}]\n", "unit-unused", 7, "in no battle"),
        (ONE + "units: [{id: rangers, side: allies, type: tank}]\n", "unknown-name", 7, "“tank”"),
        (ONE + "counters:\n  wins: {per: side}\n", "reserved-name", 8, "“wins”"),
        (ONE + "tables: {t: {rows: [{roll: 1-6}]}}\n", "unused", 7, "No rule uses"),
        (ONE + ONE[9:], "repeated-id", 7, "Two battles"),
        ("battles: 3\n", "bad-value", 4, "must be"),
    ],
)
def test_a_mistake(tmp_path, text, code, line, words):
    found = problems(tmp_path, text)
    assert [(each.code, each.line) for each in found] == [(code, line)]
    assert words in found[0].message


def test_a_battle_that_can_be_drawn_needs_a_link_for_that(tmp_path):
    timed = FIELD + "rules: {victory: {with: {last_round: 3}}}\n"
    text = ONE + "    next: [{winner: allies}, {winner: axis}]\n"
    assert ["no link covers a draw" in each.message for each in problems(tmp_path, text, timed)] == [True]
    assert problems(tmp_path, text) == []


def test_conditions_that_cover_everything_between_them_are_sound(tmp_path):
    assert (
        problems(tmp_path, ONE + "    next: [{if: fuel > 2}, {if: fuel <= 2}]\ncounters: {fuel: {}}\n") == []
    )


@pytest.mark.parametrize("name", library.bundled_files("campaign"))
def test_a_bundled_campaign_has_no_problems(name):
    opened = open_campaign(name)
    assert validate(opened.campaign, opened.source) == []


def test_edits_build_a_sound_campaign(tmp_path):
    campaign = edits.new_campaign("Mine", str(tmp_path))
    for name in ("pegasus-bridge", "sword-beach", "lindenfurt"):
        campaign = edits.add_battle(campaign, name, open_scenario(name).scenario)
    first, second, third = (battle.id for battle in campaign.battles)
    campaign = edits.add_link(edits.add_link(campaign, first, second), first, third)
    assert [(link.winner, link.to) for link in campaign.battles[0].links] == [
        ("allies", second),
        ("axis", third),
    ]
    campaign = edits.with_battle(
        campaign, second, links=(Link(condition=f"{first}.margin > 1", to=third), Link())
    )
    campaign = edits.renamed(
        edits.renamed(campaign, "battle", first, "The bridges"), "battle", third, "River"
    )
    assert campaign.battles[1].links[0] == Link(condition="the-bridges.margin > 1", to="river")
    assert edits.laid_out(campaign) == {"the-bridges": (0, 0), second: (1, 0), "river": (2, 0)}
    assert validate(campaign) == validate(edits.remove_battle(campaign, "river")) == []
