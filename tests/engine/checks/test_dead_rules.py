"""Rules that could do nothing: each either works, or is reported with what to write instead."""

from pathlib import Path

import pytest

from hexwright.engine.checks import validate
from hexwright.engine.checks.rules_files import validate_rules_file
from hexwright.schema.catalog import library
from hexwright.schema.catalog.rulebook import self_contained
from hexwright.schema.opening import open_scenario
from support.battle import position
from support.commands import answer, run
from support.variants import FAR, HERE, NEXT, THREE_OFF, TWO_OFF, Trial, data, write

DEAD = Path(__file__).with_name("dead")
RANGE = DEAD / "range.yaml"


def under(name, *forces, **more):
    return Trial(*forces, variants=[str(DEAD / f"{name}.yaml")], **more)


def found(rules, ruleset="card-battles", **more):
    unit = "squad" if ruleset == "squad-battles" else "infantry"
    scenario = position({HERE: unit}, {FAR: unit}, ruleset=ruleset, rules=data(rules), **more)
    return [problem for problem in validate(scenario) if problem.path[:1] == ("rules",)]


def test_a_reply_obeys_modifiers():
    battle = under("reply-skips-modifiers", {HERE: "infantry"}, {NEXT: "infantry"})
    assert battle.play().attack(HERE, NEXT).rolled == [3]


def test_a_reply_obeys_knacks():
    battle = under("reply-skips-knacks", {HERE: "infantry"}, {NEXT: "infantry"})
    battle.play().attack(HERE, NEXT, "armor armor armor star grenade")
    assert (battle.rolled, battle.figures(HERE)) == ([3, 2], 2)


def test_any_card_takes_wild_faces_and_a_bonus():
    battle = under("card-unused-keys", {HERE: "infantry"}, {NEXT: "infantry"}, hand="probe-centre")
    assert battle.play("probe-centre").attack(HERE, NEXT, "star star armor").figures(NEXT) == 2
    battle = under("card-unused-keys", {HERE: "infantry"}, {NEXT: "infantry"}, hand="barrage")
    assert battle.dice().play("barrage").choose("target", NEXT).rolled == [7]


def test_sight_limits_guns_that_need_none():
    battle = under("sight-on-artillery", {HERE: "artillery"}, {TWO_OFF: "infantry", THREE_OFF: "infantry"})
    assert battle.play().to_battle().options("battle") == {TWO_OFF}


def test_cards_can_order_fewer_units():
    battle = under("fewer-orders", {HERE: "infantry", NEXT: "infantry"}, hand="probe-centre")
    battle.play("probe-centre").choose("order", HERE)
    assert (battle.asking, battle.ordered) == ("allies move", {HERE})


@pytest.mark.parametrize(
    ("name", "lines", "advice"),
    [
        ("card-unknown-key", [7], "use “among”"),
        ("terrain-move-bonus", [7], "a modifier of “move”"),
        ("counter-floor", [13], "Morale never goes below 0. Change the counter's “min”"),
        ("heal-when-destroyed", [7], "use “unit-would-lose”"),
        ("unknown-look", [7], "no picture called “hoplite”"),
        ("tokens-and-concealment", [23, 27], "Only squad battles"),
        ("hidden-warning", [7], "Did you mean “figures”?"),
    ],
)
def test_the_rest_are_problems_with_a_line_and_advice(name, lines, advice):
    problems = answer("validate", DEAD / f"{name}.yaml", status=(0, 1))["files"][0]["problems"]
    assert [problem["line"] for problem in problems] == lines
    assert all(advice in problem["message"] for problem in problems)


def test_the_advice_for_a_last_stand_works():
    rules = "triggers: {a: {when: unit-would-lose, if: amount >= unit.figures, do: [{adjust: -1}]}}"
    battle = Trial({HERE: "infantry"}, {NEXT: "infantry 1/4"}, rules=rules)
    assert (found(rules), battle.play().attack(HERE, NEXT, "grenade").figures(NEXT)) == ([], 1)


@pytest.mark.parametrize(
    "command", ["play --seed 1", "balance --games 1 --jobs 1", "compare --games 1 --jobs 1"], ids=str.split
)
def test_commands_that_play_tell_of_warnings(command):
    name, *options = command.split()
    result = run(name, RANGE, "--variant", DEAD / "hidden-warning.yaml", *options, "--json")
    [warning] = data(result.stdout)["warnings"]
    assert (warning["code"], result.stderr.count(warning["message"])) == ("unknown-key", 1)
    assert "hidden-warning.yaml, line 7" in warning["message"]


def test_a_sound_scenario_has_an_empty_list_of_warnings():
    result = run("play", RANGE, "--seed", 1, "--json")
    assert (data(result.stdout)["warnings"], result.stderr) == ([], "")


def test_info_counts_the_command_cards_alone():
    deck = answer("info", RANGE, "--variant", "combat-cards")["deck"]
    assert (deck["cards"], deck["counts"]["probe-centre"], sum(deck["counts"].values())) == (60, 5, 60)
    assert answer("info", "mill-lane")["deck"] is None


SAY = "do: [{say: hello}]"
IDLE = {
    "cards: {probe-left: {do: [{order: 1}], bonus: 1}}": "cards.probe-left.bonus",
    "cards: {barrage: {move: 2}}": "cards.barrage.move",
    "cards: {air-power: {dice_for: {romans: 1}}}": "",
    "cards: {barrage: {dice_for: {romans: 1}}}": "cards.barrage.dice_for",
    "modifiers: {a: {by: 1, role: target}}": "modifiers.a.role",
    "modifiers: {a: {by: 0}}": "modifiers.a.by",
    "modifiers: {a: {at_least: 0}}": "modifiers.a.at_least",
    "modifiers: {a: {changes: sight, by: -1}}": "modifiers.a.by",
    "modifiers: {a: {changes: sight, by: -1}, b: {changes: sight, to: 3}}": "",
    "modifiers: {a: {changes: reply, at_most: 1}}": "modifiers.a.changes",
    "modifiers: {a: {by: 0, enabled: false}}": "",
    f"triggers: {{a: {{times: 2, {SAY}}}}}": "triggers.a.times",
    "triggers: {a: {do: [{stop: true}, {say: hello}]}}": "triggers.a.do.1",
    "triggers: {a: {when: unit-enters, do: [{heal: -1}]}}": "triggers.a.do.0.heal",
    "triggers: {a: {when: unit-destroyed, do: [{heal: 1, on: attacker}]}}": "",
    "counters: {n: {max: 3}}\ntriggers: {a: {do: [{set: n, to: 4}]}}": "triggers.a.do.0.to",
    "units: {infantry: {triggers: {a: {when: unit-enters}}}}": "units.infantry.triggers.a",
    "badges: {star: {changes: {stats: {armor: 2}}}}": "badges.star.changes.stats",
    "paths: {river: {cover: {infantry: 1}}}": "paths.river.cover",
    "markers: {m: {}}": "markers.m",
    "scripts: {s: {do: [{run: s}]}}": "scripts.s",
    "markers: {m: {}}\nscripts: {s: {do: [{mark: m}]}}\ntriggers: {a: {when: unit-enters, do: [{run: s}]}}": "",
    f"decks: {{d: {{}}}}\ncards: {{c: {{deck: d, {SAY}}}}}": "decks.d",
    f"decks: {{d: {{hand: 1}}}}\ncards: {{c: {{deck: d, {SAY}}}}}": "cards.c",
    f"decks: {{d: {{hand: 1}}}}\ncards: {{c: {{deck: d, when: turn-ends, {SAY}}}}}": "",
    f"decks: {{d: {{}}}}\ncards: {{c: {{deck: d, {SAY}}}}}\ntriggers: {{a: {{do: [{{turn_up: d}}]}}}}": "",
    "command: command-points\ncards: {probe-left: {count: 9}}": "cards.probe-left",
    f"command: command-points\ntriggers: {{a: {{when: card-played, {SAY}}}}}": "triggers.a.when",
    "command: command-points": "",
}


@pytest.mark.parametrize("rules", IDLE)
def test_what_is_idle_is_reported_where_it_is_written(rules):
    places = [
        ".".join(map(str, problem.path[1:])) for problem in found(rules) if problem.severity == "warning"
    ]
    assert places == IDLE[rules].split()


@pytest.mark.parametrize("quantity", ["overrun-move", "flags"])
def test_squads_report_a_quantity_that_they_lack(quantity):
    [problem] = found(f"modifiers: {{a: {{changes: {quantity}, by: 1}}}}", "squad-battles")
    assert (problem.code, problem.path[-1]) == ("not-honoured", "changes")


def test_what_a_bundled_ruleset_carries_is_not_reported_of_a_copy():
    assert validate(self_contained(open_scenario("mill-lane").scenario)) == []


def test_a_variant_for_two_games_may_have_keys_for_each(tmp_path):
    head = "kind: variant\nid: v\nname: V\nrules: {terrain: {forest: {stats: {cover: 3}}}}\n"
    both = write(tmp_path / "both.yaml", head, "applies_to: [card-battles, squad-battles]")
    one = write(tmp_path / "one.yaml", head, "applies_to: [card-battles]")
    assert [len(validate_rules_file(path, "variant")) for path in (both, one)] == [0, 1]


def test_a_parameter_may_switch_a_rule_off(tmp_path):
    text = """
        kind: variant
        id: v
        name: V
        parameters: {dice: {default: 0}, until: {default: 1}}
        rules: {modifiers: {a: {by: $dice, if: round < $until}}}
    """
    assert validate_rules_file(write(tmp_path / "v.yaml", text), "variant") == []


@pytest.mark.parametrize("kind", ["ruleset", "variant"])
def test_what_comes_with_hexwright_has_no_dead_rule(kind):
    files = library.bundled_folder(kind).glob("*.yaml")
    assert [(path.name, each.message) for path in files for each in validate_rules_file(path, kind)] == []


NEVER = [
    "unit is armor and unit is infantry",
    "unit.type == armor and unit.class == infantry",
    "unit.class in [armor, artillery] and unit is infantry",
    "unit is not armor and unit is not infantry and unit is not artillery and unit is armor",
    "round < 1",
    "round > 1 and round < 2",
    "3 < round < 2",
    "unit.figures > 9",
    "unit.lost < 0",
    "unit.side == enemy",
    "unit.side != side",
    "target.side == unit.side",
    "side == allies and enemy == allies",
    "side == allies and unit.side == axis",
    "distance == 0",
    "not distance",
    "side.score > 3 and side.score < 2",
    "unit.terrain == forest and unit.terrain == town",
    "unit.moved and not unit.moved",
    "on(unit, forest) and not on(unit, forest)",
    "unit.figures > target.figures and target.figures > unit.figures",
    "n > 5",
    "round == 2 or n == 6",
    "1 > 2",
]
POSSIBLE = [
    "unit is armor or unit is infantry",
    "unit is armor and target is infantry",
    "unit is infantry and unit is resistance",
    "not (unit is armor and unit is infantry)",
    "round <= 1",
    "round > 1 and round < 3",
    "round / 2 > 1 and round / 2 < 2",
    "unit.figures >= 4",
    "side.figures > 9",
    "side.score < 0",
    "unit.side == allies and target.side == axis",
    "side != active",
    "side == first and side == axis",
    "distance == 1",
    "unit.terrain != forest and unit.terrain != town",
    "unit.terrain == forest and target.terrain == town",
    "on(unit, forest) and on(unit, sandbag)",
    "unit.figures >= target.figures and target.figures >= unit.figures",
    "unit.badge == none",
    "n == 5",
    "false",
    " and ".join(f"(round == {n} or side.score == {n} or n > 0)" for n in range(1, 13)),
]


def test_a_condition_that_can_never_be_true_is_flagged_at_its_field():
    modifiers = "".join(f"  m{n}: {{by: 1, if: '{text}'}}\n" for n, text in enumerate(NEVER + POSSIBLE))
    problems = found(f"counters: {{n: {{max: 5}}}}\nmodifiers:\n{modifiers}")
    assert {(problem.code, problem.path[3]) for problem in problems} == {("never-true", "if")}
    assert [(NEVER + POSSIBLE)[int(problem.path[2][1:])] for problem in problems] == NEVER


@pytest.mark.parametrize(
    "rules",
    [
        f"triggers: {{a: {{if: roll(1) == 1 and roll(1) == 2, {SAY}}}}}",
        f"triggers: {{a: {{when: unit-damaged, if: attacker.side == side, {SAY}}}}}",
        "triggers: {a: {do: [{let: steps, to: 0 - round}, {say: hello, if: steps < 0}]}}",
        "triggers: {a: {when: unit-enters, do: [{run: s, for: enemy}]}}\n"
        "scripts: {s: {do: [{say: hello, if: unit.side == enemy}]}}",
        "badges: {star: {changes: {figures: 10}}}\nmodifiers: {a: {by: 1, if: unit.figures > 9}}",
    ],
)
def test_a_condition_is_judged_in_its_own_setting(rules):
    assert found(rules) == []
