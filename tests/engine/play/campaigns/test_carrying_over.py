"""Named units, links, and a campaign in progress."""

from dataclasses import replace

import pytest

from hexwright.engine.analysis.campaigns import play_run
from hexwright.engine.authoring.campaign_text import rules_of
from hexwright.engine.core.actions import Refused
from hexwright.engine.play import match
from hexwright.engine.play.campaigns.files import ProgressFile
from hexwright.engine.play.campaigns.openings import game_of
from hexwright.schema.base.problems import FileError
from support.campaigns import FIELD, choosing, planned, started, won

RANGERS = "units: [{id: rangers, side: allies, type: infantry, name: Rangers}]\n"
TWO = "battles:\n  - {id: one, scenario: field.yaml, next: [two]}\n  - {id: two, scenario: field.yaml%s}\n"
BUSY = (
    RANGERS
    + TWO
    % """, before: [{recruit: artillery, for: axis, at: D1}, {lay: wire, at: D3}, {draw: -2, for: axis},
      {lay: forest, at: G3}, {withdraw: E4.unit}, {mark: shaken, at: C2}, {set: shells, to: 3, for: axis}]"""
    + """
counters: {experience: {per: unit}, shells: {per: side}}
triggers: {learn: {when: after-battle, do: [{change: experience, for_each: survivors}]}}
rules:
  markers: {shaken: {until: round-ends}}
  modifiers: {aim: {changes: dice, by: unit.experience + (side.shells > 0)}}
"""
)


def named(progress, name):
    return [(unit.at.label, unit.figures) for unit in progress.scenario.units if unit.name == name]


def story(progress):
    return "\n".join(line.text for line in progress.story())


def test_a_simulated_battle_starts_as_the_printed_one_does(tmp_path):
    progress = won(started(tmp_path, BUSY), 0, units={"rangers": 2})
    for game in (progress.new_game().game, game_of(progress.plan.fixtures["two"], progress._now.game, 1)):
        label, counters = game.grid.label, game.setup.counters
        units = [
            (label(p.hex), p.figures, counters.get(game, "experience", p.number))
            for a in game.army
            for p in a
        ]
        assert units == [("C4", 2, 1), ("C2", 4, 0), ("E2", 3, 0), ("D1", 2, 0)]
        assert [
            [label(n) for n in game.grid.members(game.ground.having[it])] for it in ("wire", "forest")
        ] == [
            ["D3"],
            ["G3"],
        ]
        assert (len(game.command.hand(game, 1)), counters.get(game, "shells", 1)) == (3, 3)
        assert [label(game.pieces[marker.unit].hex) for marker in game.setup.markers.seen(game, (0,))] == [
            "C2"
        ]


@pytest.mark.parametrize(("rebuilt", "then"), [("", []), (", rebuilt: 2", [("C4", 2)])])
def test_an_eliminated_unit_is_gone_unless_it_is_rebuilt(tmp_path, rebuilt, then):
    heal = "triggers: {rest: {when: after-battle, do: [{heal: 1, for_each: survivors}]}}\n"
    progress = started(tmp_path, RANGERS.replace("}]", rebuilt + "}]") + TWO % "" + heal)
    assert named(won(progress, 1, units={"rangers": 0}), "Rangers") == then
    assert named(won(progress, 1, units={"rangers": 1}), "Rangers") == [("C4", 2)]


@pytest.mark.parametrize(("at", "near"), [("E4", "D4 F4 E3 F3 E5 F5"), ("A5", "A4 B5")])
def test_a_unit_whose_hex_is_taken_or_barred_goes_to_the_nearest(tmp_path, at, near):
    progress = won(started(tmp_path, RANGERS + TWO % f", units: [{{unit: rangers, at: {at}}}]"), 0)
    ((place, _),) = named(progress, "Rangers")
    assert place in near.split()
    assert f"There is no room for Rangers at {at}, so it goes to {place}." in story(progress)


def test_so_does_a_reward(tmp_path):
    text = (TWO % "").replace("[two]", "[{to: two, do: [{recruit: armor, at: A5}]}]")
    progress = won(started(tmp_path, text), 0)
    assert [option.label for option in progress.question.options] == ["A4", "B5"]
    assert story(choosing(progress, "B5")).count("There is no room for the new armor at A5") == 1


def test_survivors_can_be_recalled_for_gold(tmp_path):
    text = """
        keeps_survivors: [allies]
        counters: {gold: {start: 30}}
        battles:
          - {id: one, scenario: field.yaml, next: [two]}
          - {id: two, scenario: pegasus-bridge, units: [{side: allies}],
             before: [{offer: recall, for: allies, for_each: named}]}
        choices:
          recall:
            ask: Recall {unit.name}?
            options:
              - {name: Recall, if: gold >= 20, do: [{change: gold, by: -20}]}
              - {name: Leave, do: [{withdraw: unit}]}
    """
    progress = choosing(won(started(tmp_path, text), 0, units={"rangers": 3, "armor-1": 2}), "Recall")
    assert [(unit.name, unit.figures, unit.at.row) for unit in progress.scenario.units if unit.figures] == [
        ("Rangers", 3, 8)
    ]
    assert [(unit.name, unit.left, unit.fought) for unit in progress.standing.units[:2]] == [
        ("Rangers", 3, True),
        ("Armor 1", 2, False),
    ]


def test_squads_carry_their_losses_and_levels(tmp_path):
    text = """
        keeps_survivors: [allies]
        sides: [{id: allies}, {id: axis}]
        counters: {level: {per: unit}}
        battles:
          - {id: one, scenario: mill-lane, next: [two]}
          - {id: two, scenario: mill-lane, units: [{side: allies}],
             before: [{withdraw: other, for_each: other.side == allies and other not in named}]}
        triggers:
          learn: {when: after-battle, if: winner == allies, do: [{change: level, for_each: other.figures >= 2}]}
          reward: {when: after-battle, if: winner == axis, do: [{score: 5, for: axis}]}
        victory: {score: "side.score + total(other.level, other.side == side)"}
    """
    progress = started(tmp_path, text)
    squads = [unit for unit in progress.standing.units if unit.full > 2]
    progress = won(progress, 0, units={squads[0].id: 1})
    assert progress.points == [len(squads) - 1, 0]
    assert [p.figures for p in progress.new_game().game.pieces if p.name == squads[0].name] == [1]
    assert won(progress, 1).ending.points == (len(squads) - 1, 5)


def test_a_side_with_nobody_left_loses_without_a_fight(tmp_path):
    field = FIELD.replace("  - {at: E4, side: allies, type: armor}\n", "")
    progress = won(started(tmp_path, RANGERS + TWO % "", field=field), 1, (0, 2), units={"rangers": 0})
    assert (progress.ending.winner, progress.ending.points) == (1, (0, 4))


BRANCHES = """
counters: {fuel: {start: 1}}
battles:
  - id: one
    scenario: field.yaml
    next:
      - {winner: allies, margin: 2, to: rout}
      - {if: winner == allies and fuel > 0, chosen_by: winner, name: Pursue, to: rout}
      - {if: winner == allies, chosen_by: winner, name: Rest, to: end}
      - {to: end, do: [{end: win, for: axis}]}
  - {id: rout, name: The rout, scenario: field.yaml, sides: {allies: axis, axis: allies}}
"""


def test_links_go_by_margin_formula_and_choice(tmp_path):
    progress = started(tmp_path, BRANCHES)
    assert won(progress, 0, (2, 0)).battle == "rout"
    narrow = won(progress, 0, (2, 1))
    assert (narrow.question.side, choosing(narrow, "Pursue").battle) == (0, "rout")
    assert choosing(narrow, "Rest").ending.text == "Allies win the campaign, with 2 points to 1."
    assert won(progress, 1, (5, 2)).ending.winner == 1
    assert choosing(narrow, "Rest").undone().question == narrow.question
    assert narrow.undone().battle == "one"
    assert [side.id for side in choosing(narrow, "Pursue").scenario.sides] == ["axis", "allies"]


def test_rules_read_as_sentences(tmp_path):
    said = [
        line.text for line in rules_of(planned(tmp_path, BRANCHES.replace("fuel > 0", "not rout.fought")))
    ]
    assert said[1:5] == [
        "If Allies win by 2 or more, the next battle is The rout.",
        "If the last battle's winner is Allies and The rout has not been fought, and the last battle's winner chooses "
        "it, the next battle is The rout.",
        "If the last battle's winner is Allies, and the last battle's winner chooses it, the campaign ends.",
        "Otherwise, the campaign ends. As it ends: Axis wins the campaign.",
    ]


def test_with_no_appeal_a_bot_weighs_what_each_answer_leaves(tmp_path):
    text = TWO % ", before: [{offer: gift, for: allies}, {pick: unit, for: allies}, {damage: 1, on: picked}]"
    text += "choices: {gift: {options: [{name: Nothing}, {name: A tank, do: [{recruit: armor, at: D5}]},"
    text += " {name: Fewer cards, do: [{draw: -1}]}]}}\n"
    scenario = won(started(tmp_path, text, ("greedy", "")), 0).scenario
    assert [unit.side for unit in scenario.units if unit.figures] == ["axis"]
    assert scenario.units[-1].at.label == "D5"


def test_a_rule_that_never_ends_is_left_out_and_a_loop_is_stopped(tmp_path, monkeypatch):
    text = TWO % ", before: [{run: again}]" + "scripts: {again: {do: [{run: again}]}}\n"
    progress = won(started(tmp_path, text), 0)
    assert progress.is_ready and "“Again” sets itself off without end" in story(progress)
    monkeypatch.setattr("hexwright.engine.play.campaigns.interludes.MOST_FOUGHT", 3)
    loop = "battles: [{id: one, scenario: field.yaml, next: [{if: battles > 9, to: end}, one]}]"
    run = play_run(planned(tmp_path, loop), 1)
    assert (run.winner, len(run.battles)) == (-2, 3)


def test_a_result_that_cannot_be_is_refused(tmp_path):
    progress = started(
        tmp_path, RANGERS + (TWO % "").replace("[two]", "[{winner: allies, to: two}, {winner: axis}]")
    )
    for values, why in (
        ({"winner": 1, "medals": (2, 1)}, "Allies would have won"),
        ({"winner": -1}, "cannot be drawn"),
        ({"winner": 0, "objectives": (3, 0)}, "count among the medals"),
        ({"winner": 0, "units": {"rangers": 5}}, "from 0 to 4 figures"),
    ):
        with pytest.raises(Refused, match=why):
            won(progress, **values)


def test_the_file_keeps_its_battles_and_a_game_that_is_half_played(tmp_path):
    progress = won(started(tmp_path, BUSY, ("greedy", "greedy")), 0, units={"rangers": 3})
    whole, half, file = progress.new_game(), progress.new_game(), ProgressFile(tmp_path / "saved.json")
    match.play_on(whole, lambda: True)
    match.play_on(half, lambda: False)
    file.save(progress, half)
    (tmp_path / "field.yaml").unlink()
    (tmp_path / "trial.yaml").write_text("kind: campaign")
    again, game = ProgressFile(file.path).open()
    assert (len(game), story(again)) == (len(half), story(progress))
    match.play_on(game, lambda: True)
    assert again.result_of(game.game) == progress.result_of(whole.game)


def test_the_file_is_never_written_over_another_programs_and_damage_is_named(tmp_path):
    progress, ours = started(tmp_path, TWO % ""), ProgressFile(tmp_path / "saved.json")
    ours.save(progress)
    theirs = ProgressFile(ours.path)
    theirs.save(won(theirs.open()[0], 0))
    with pytest.raises(FileError, match="Another program"):
        ours.save(replace(progress, seed=2))
    text = ours.path.read_text("utf-8")
    for damaged in (text[:500], text.replace('"medals": [2, 1]', '"medals": [9, 1]')):
        ours.path.write_text(damaged, "utf-8")
        with pytest.raises(FileError, match="damaged"):
            ours.open()


@pytest.mark.parametrize(
    ("start", "kept"), [("{}", []), ("{air: 1}", ["strike"]), ("{radio: 1}", ["strike", "call"])]
)
def test_a_battle_has_only_those_of_the_campaigns_triggers_that_can_fire_in_it(tmp_path, start, kept):
    text = f"""
        sides: [{{id: allies}}, {{id: axis, counters: {start}}}]
        counters: {{air: {{per: side}}, radio: {{per: side}}}}
        battles: [{{id: one, scenario: field.yaml}}]
        rules:
          triggers:
            strike: {{when: turn-starts, if: side.air > 0 and round > 1, do: [{{change: air, by: -1}}]}}
            call: {{when: turn-ends, if: side.radio > 0, do: [{{run: answer}}]}}
          scripts: {{answer: {{do: [{{change: air}}]}}}}
    """
    progress = started(tmp_path, text)
    assert [name for name in progress.new_game().setup.rules.triggers if "carried" not in name] == kept
    assert list(progress.blank_result().counters) == ["air"] * bool(kept)
