"""Modifiers, counters, tables and choices."""

from collections import Counter
from fractions import Fraction

import pytest

from hexwright.engine.authoring.survey import Survey
from hexwright.engine.bots import make_bot
from hexwright.engine.core.referee import set_counter
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model import tables
from hexwright.schema.model.effects import Row, Table
from support.battle import ALLIES, AXIS, facts, position
from support.variants import FAR, HERE, NEXT, THREE_OFF, TWO_OFF, Field, Trial, data


def modified(*modifiers, allies=None, axis=None, ground=None):
    rules = {"modifiers": {f"rule-{n}": data(text) for n, text in enumerate(modifiers)}}
    return Trial(allies, axis or {TWO_OFF: "infantry"}, ground, rules=rules)


@pytest.mark.parametrize(
    ("modifiers", "dice"),
    [
        (["{by: 1}"], 3),
        (["{by: -5}"], 0),
        (["{by: distance, if: target.side == axis}"], 4),
        (["{by: 1, if: unit.class == armor}"], 2),
        (["{at_most: 1}"], 1),
        (["{at_most: 3}", "{by: 4}"], 3),
        (["{by: 1, enabled: false}"], 2),
        (["{by: 999999}"], 60),
        (["{changes: range, at_most: 1}"], 0),
        (["{changes: sight, at_most: 1}"], 0),
        (["{changes: sight, at_most: 1, if: target.terrain == forest}"], 2),
    ],
)
def test_the_dice_of_an_attack_at_two_hexes(modifiers, dice):
    battle = modified(*modifiers)
    assert battle.odds(HERE, TWO_OFF).dice == dice
    if dice:
        assert battle.play().attack(HERE, TWO_OFF).rolled == [dice]


def test_a_longer_range_has_the_dice_of_the_longest():
    battle = modified("{changes: range, by: 1}", axis={(6, 20): "infantry", (6, 2): "infantry"})
    assert (battle.odds(HERE, (6, 20)).dice, battle.odds(HERE, (6, 2)).dice) == (1, 0)


def test_sight_can_go_through_anything():
    assert modified(ground={NEXT: "town"}).odds(HERE, TWO_OFF).dice == 0
    assert (
        modified("{changes: sight, sees_through: true}", ground={NEXT: "town"}).odds(HERE, TWO_OFF).dice == 2
    )


@pytest.mark.parametrize(
    ("modifier", "unit", "move", "and_battle"),
    [
        ("{changes: move, by: 1}", "infantry", 3, 1),
        ("{changes: move, by: 1}", "armor", 4, 4),
        ("{changes: move, at_most: 1}", "armor", 1, 1),
        ("{changes: battle-move, by: 1}", "infantry", 2, 2),
        ("{changes: battle-move, at_most: 1}", "armor", 3, 1),
    ],
)
def test_how_far_a_unit_moves(modifier, unit, move, and_battle):
    reach = modified(modifier, allies={HERE: unit}, axis={FAR: "infantry"}).reach(HERE)
    steps = {Hex(*HERE).distance(place): battles for place, battles in reach.items()}
    assert (max(steps), max(step for step in steps if steps[step])) == (move, and_battle)


def test_flags_can_be_ignored():
    assert TWO_OFF in modified("{changes: flags, by: 1}").play().attack(HERE, TWO_OFF, "flag").options(
        "retreat"
    )
    battle = modified("{changes: flags, at_most: 0}", ground={TWO_OFF: "sandbag"})
    assert TWO_OFF not in battle.play().attack(HERE, TWO_OFF, "flag").options("retreat")


def test_a_unit_can_be_made_to_hit_back():
    battle = modified("{changes: reply, by: 2, if: target.class == infantry}", axis={NEXT: "armor"})
    assert (battle.play().attack(HERE, NEXT, "star star star infantry").rolled, battle.figures(HERE)) == (
        [3, 2],
        3,
    )


def test_armor_can_be_let_move_before_its_overrun():
    axis = {NEXT: "infantry 1", FAR: "infantry"}
    battle = modified("{changes: overrun-move, by: 1}", allies={HERE: "armor"}, axis=axis)
    battle.play().attack(HERE, NEXT, "grenade")
    assert TWO_OFF in battle.do(battle.game.legal_actions()[0]).options("press-on")


def test_what_the_engine_remembers_does_not_outlast_a_modifiers_condition():
    rules = "{counters: {mud: {}}, modifiers: {a: {by: mud}, b: {changes: move, by: -mud}}}"
    battle = Trial(axis={TWO_OFF: "infantry"}, rules=rules)
    for mud, dice, hexes in [(0, 2, 17), (1, 3, 6), (0, 2, 17)]:
        battle.do(set_counter("mud", mud))
        assert (battle.odds(HERE, TWO_OFF).dice, len(battle.reach(HERE))) == (dice, hexes)


def test_the_editors_odds_are_those_of_round_1_before_any_card_is_dealt():
    rules = data("modifiers: {dawn: {by: 1, if: round == 1 and side.cards < 9}}")
    assert (
        Survey(position({HERE: "infantry"}, {NEXT: "armor"}, rules=rules)).odds(Hex(*HERE), Hex(*NEXT)).dice
        == 4
    )


def counting(counter, by):
    return Trial(rules=f"{{counters: {{n: {counter}}}, triggers: {{t: {{do: [{{change: n, by: {by}}}]}}}}}}")


@pytest.mark.parametrize(
    ("counter", "by", "values"),
    [
        ("{start: 2}", 1, [3, 4, 5, 6]),
        ("{max: 3}", 2, [2, 3, 3, 3]),
        ("{start: 2}", -1, [1, 0, 0, 0]),
        ("{min: -3}", -2, [-2, -3, -3, -3]),
        ("{per: side}", 1, [1, 1, 2, 2]),
        ("{reset: turn, start: 4}", 1, [5, 5, 5, 5]),
        ("{reset: round}", 1, [1, 2, 1, 2]),
        ("{}", 1.9, [1, 2, 3, 4]),
    ],
)
def test_a_counter_over_four_turns(counter, by, values):
    battle = counting(counter, by)
    assert [battle.counter("n"), *(battle.idle().counter("n") for _ in range(3))] == values


def test_counters_are_shown_by_their_labels():
    rules = "counters: {mood: {per: side, min: -1, labels: [low, fair]}, ammo: {per: unit, start: 2}}"
    game = Trial(rules=rules).do(set_counter("mood", -1, AXIS)).do(set_counter("ammo", 1, 0)).game
    assert [house_rules_of(game.setup).status(game, side) for side in (ALLIES, AXIS)] == [
        {"Mood": "fair", "Ammo": "G7 1"},
        {"Mood": "low"},
    ]


def rolling(rows, faces, times=1, **keys):
    """What is said by a table's rows. Each row gives its own name and the total."""
    rows = [
        {"do": [{"say": f"{name}{{rolled}}"}], **data(row)} for name, row in zip("abc", rows, strict=False)
    ]
    trigger = {"when": "card-played", "do": [{"roll_on": "t"}] * times}
    return (
        Trial(rules={"tables": {"t": {"rows": rows, **keys}}, "triggers": {"t": trigger}})
        .roll(*faces)
        .play()
        .notes
    )


def test_a_roll_picks_its_row():
    assert rolling(["roll: 1", "roll: 2–4", "roll: 5+"], [1, 2, 4, 6], 4) == ["a1", "b2", "b4", "c6"]
    assert rolling(["roll: 2, 20", "roll: 3 to 19"], [10, 10, 9, 1], 2, dice=2, die=10) == ["a20", "b10"]


def test_a_total_past_the_end_of_a_table_takes_the_end_row():
    assert rolling(["roll: 1-3", "roll: 4+"], [1, 2, 6], 3, plus=2) == ["a3", "b4", "b8"]
    assert rolling(["roll: 1-3", "roll: 4-6"], [1], plus="-round - 1") == ["a-1"]


def test_rows_that_roll_again():
    assert rolling(["{roll: 1, limit: 1}", "roll: 2-6"], [1, 1, 1, 2], 2) == ["a1", "b2"]
    assert rolling(["{roll: 1, if: round > 1}", "roll: 2-6"], [1, 3]) == ["b3"]
    assert rolling(["roll: 1-5", "{roll: 6, reroll: true}"], [6, 6, 2]) == ["b6", "b6", "a2"]
    assert rolling(["{roll: 1-6, limit: 1}"], [4], 3) == ["a4"]


def test_a_long_chain_of_rolls_ends_before_the_next_effect_starts():
    assert rolling(["roll: 1-5", "{roll: 6, reroll: true}"], [6] * 500 + [2, 3], 2) == ["b6"] * 500 + [
        "a2",
        "a3",
    ]


def test_a_tables_chances():
    table = Table(dice=3, die=4, rows=(Row(roll="3, 12"), Row(roll="4-7"), Row(roll="7+")))
    totals = Counter(a + b + c for a in range(1, 5) for b in range(1, 5) for c in range(1, 5))
    ways = [2, sum(totals[n] for n in range(4, 8)), sum(totals[n] for n in range(8, 12))]
    assert tables.chances(table) == [Fraction(count, 64) for count in ways]


CHOICE = """
    choices:
      fate:
        ask: "{unit} has {unit.figures}. Well?"
        options:
          - {name: Bleed, do: [{damage: 1}]}
          - {name: Dig, appeal: 2, do: [{lay: sandbag}]}
          - {name: Never, if: round > 5, appeal: 9}
    triggers:
      first: {when: unit-ordered, do: [{offer: fate, for: WHO}, {say: "then {unit.figures}"}]}
      second: {when: unit-ordered, do: [{say: "last {unit.figures}"}]}
"""


def test_a_choice_holds_up_the_rest_of_its_rule_and_the_later_triggers():
    battle = Trial(rules=CHOICE.replace("WHO", "enemy")).play()
    assert (battle.asking, battle.buttons, battle.notes) == ("axis choose", ["Bleed", "Dig"], [])
    assert battle.game.decision.prompt(battle.game) == "Infantry at G7 has 4. Well?"
    assert (battle.press("Bleed").notes, battle.asking) == (["then 3", "last 3"], "allies move")


def test_the_bot_and_the_fixed_rule_take_the_most_appealing_option():
    battle = Trial(rules=CHOICE.replace("WHO", "side")).play()
    assert (
        battle.do(make_bot("greedy", 0, "allies").choose(battle.game.view("allies"))).ground(HERE)[-1]
        == "sandbag"
    )
    field = Field(rules=CHOICE.replace("WHO", "enemy")).declare("march", HERE)
    assert (field.asking, field.ground(HERE)) == ("allies move", ["open", "sandbag"])


def test_an_option_can_be_offered_for_each_unit():
    rules = """
        choices: {snipe: {options: [{name: "Hit {other}", for_each: other.side == enemy, do: [{damage: 1}]}]}}
        triggers: {t: {when: card-played, do: [{offer: snipe}]}}
    """
    battle = Trial(axis={FAR: "armor", THREE_OFF: "infantry"}, rules=rules).play()
    assert battle.buttons == ["Hit Armor at A1", "Hit Infantry at J7"]
    assert (battle.choose("choose", THREE_OFF).figures(THREE_OFF), battle.figures(FAR)) == (3, 3)


def test_copies_of_a_game_in_mid_choice_are_independent():
    rules = CHOICE.replace("for: WHO", "for_each: other.side == side").replace(
        "when:", "once: per-game, when:"
    )
    battle = Trial({HERE: "infantry", NEXT: "armor"}, rules=rules).play()
    original, before = battle.game, facts(battle.game)
    battle.game = original.copy()
    assert (battle.press("Bleed").press("Bleed").figures(HERE), battle.figures(NEXT)) == (3, 2)
    assert (battle.notes, facts(original)) == (["then 3", "last 3"], before)
    twin, later, battle.game = battle.game, facts(battle.game), original
    assert (battle.press("Dig").press("Bleed").figures(HERE), battle.ground(HERE)[-1]) == (4, "sandbag")
    assert facts(twin) == later


def test_copies_of_a_game_in_mid_event_are_independent():
    field = Field(axis={TWO_OFF: "infantry"}).event(4, 1)
    original, before = field.game, facts(field.game)
    field.game = original.copy()
    field.apply("enemy-march").choose("mislead", TWO_OFF).move(TWO_OFF, NEXT)
    assert facts(original) == before
