"""Mistakes in rules are found with their lines, and those that only play can show name their rule."""

import pytest

from hexwright.engine.core.actions import BrokenRule
from hexwright.schema.base.problems import FileError
from support.commands import answer, run
from support.variants import HERE, NEXT, SCENARIO, Trial, problems_in, write

MISTAKES = {
    "Unknown name “rond”. Did you mean “round”?": """
        triggers:
          late:
            if: rond > 3  # here
    """,
    "Unknown name “unti”": """
        modifiers:
          weak: {by: -1, if: unti.figures < 2}  # here
    """,
    "“a” extends “b” extends “a”": """
        units:
          b: {extends: a}
          a: {extends: b}  # here
    """,
    "Did you mean “armor”?": """
        units:
          tiger: {extends: armour}  # here
    """,
    "no roll reaches the row for 7-12: a roll of d6 gives 1 to 6": """
        tables:
          squad:
            rows:
              - roll: 1-6
              - roll: 7-12  # here
    """,
    "an earlier row takes all its rolls": """
        tables:
          squad:
            rows:
              - roll: 1+
              - roll: 3  # here
    """,
    "no row covers a roll of 7, 12": """
        tables:
          squad:
            dice: 2
            rows:  # here
              - roll: 2-6
              - roll: 8-11
    """,
    "“6-1” is not a roll": """
        tables:
          squad: {rows: [{roll: 6-1}]}  # here
    """,
    "too large": """
        modifiers:
          big: {by: 9 ** 9 ** 9}  # here
    """,
    "is text, where a number is needed": """
        modifiers:
          big: {by: "'a' * 99999999999"}  # here
    """,
    "A unit has no “__class__”": """
        triggers:
          t:
            when: unit-enters
            do:
              - say: "{unit.__class__}"  # here
    """,
    "cannot use “roll”": """
        modifiers:
          luck: {by: roll(1)}  # here
    """,
    "do not pair up. Between { and }, YAML ends a value at a comma": """
        modifiers:
          crowd: {by: 1, if: near(unit, side, 1)}  # here
    """,
    "There is no counter called “amo”": """
        counters: {ammo: {per: side}}
        triggers:
          t: {when: round-starts, do: [{change: amo}]}  # here
    """,
    "A counter cannot be called “round”": """
        counters:
          round: {}  # here
    """,
    "starts at 5, outside its 0 to 3": """
        counters:
          fuel: {start: 5, max: 3}  # here
    """,
    "“damage” needs a unit": """
        triggers:
          t: {do: [{damage: 1}]}  # here
    """,
    "“score” needs a side": """
        triggers:
          t: {when: round-ends, do: [{score: 1}]}  # here
    """,
    "does draw and score at once": """
        triggers:
          t: {do: [{score: 1, draw: 1}]}  # here
    """,
    "“set” needs “to”": """
        counters: {fuel: {}}
        triggers:
          t: {do: [{set: fuel}]}  # here
    """,
    "there is no unit when a round ends": """
        triggers:
          t: {when: round-ends, once: per-unit}  # here
    """,
    "Did you mean “unit-destroyed”?": """
        triggers:
          t: {when: unit-destroyd}  # here
    """,
    "changes nothing": """
        modifiers:
          idle: {if: round > 1}  # here
    """,
    "goes only with “changes: sight”": """
        modifiers:
          eyes: {sees_through: true}  # here
    """,
    "There is no victory rule called “glory”": """
        victory: glory  # here
    """,
    "divides by zero": """
        victory:
          use: attrition
          with: {target: total / (own - own)}  # here
    """,
}
HEAD = "kind: variant\nid: mine\nname: Mine\n"


def indented(rules, spaces):
    return "".join(" " * spaces + line[8:] + "\n" for line in rules.strip("\n").rstrip().split("\n"))


def marked_line(path):
    return next(n for n, line in enumerate(path.read_text("utf-8").split("\n"), 1) if "# here" in line)


def errors(path):
    problems = answer("validate", path, status=1)["files"][0]["problems"]
    return [(problem["line"], problem["message"]) for problem in problems if problem["severity"] == "error"]


@pytest.mark.parametrize("words", MISTAKES)
def test_a_mistake_in_a_variant_file_is_found_once_with_its_line(tmp_path, words):
    path = write(tmp_path / "mine.yaml", HEAD, "rules:\n" + indented(MISTAKES[words], 2))
    [(line, message)] = errors(path)
    assert (line, words in message) == (marked_line(path), True), message


@pytest.mark.parametrize("words", list(MISTAKES)[:7])
def test_a_scenario_says_where_the_mistake_is_whoever_holds_the_rule(tmp_path, words):
    rules = MISTAKES[words]
    own = write(tmp_path / "own.yaml", SCENARIO, "rules:\n" + indented(rules, 2))
    inside = "variants:\n  - embedded:\n      id: mine\n      name: Mine\n      rules:\n" + indented(rules, 8)
    for path in (own, write(tmp_path / "embedded.yaml", SCENARIO, inside)):
        [(line, message)] = errors(path)
        assert (line, words in message) == (marked_line(path), True), message
    file = write(tmp_path / "mine.yaml", HEAD, "rules:\n" + indented(rules, 2))
    [(line, message)] = errors(write(tmp_path / "user.yaml", SCENARIO, "variants: [mine.yaml]"))
    assert (line, message.startswith(f"In mine.yaml, line {marked_line(file)}: ")) == (7, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("variants:\n- use: night\n  with:\n    dice: 11  # here", "from 1 to 10, not “11”"),
        (
            "variants:\n- use: command-points\n  with: {great_captain: atacker}  # here",
            "Did you mean “attacker”?",
        ),
        ("variants:\n- attrition\n- atrition  # here", "Did you mean “attrition”?"),
        ("variants:\n- lost.yaml  # here", "no such variant file beside the scenario"),
        ("variants:\n- {use: night, with: {roller: alies}}  # here", "Did you mean “allies”?"),
    ],
)
def test_a_mistake_in_using_a_variant(tmp_path, text, words):
    path = write(tmp_path / "s.yaml", SCENARIO, text)
    [(line, message)] = errors(path)
    assert (line, words in message) == (marked_line(path), True), message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("parameters:\n  n:\n    max: 3\n    default: 4  # here", "from 0 to 3, not “4”"),
        ("parameters: {bonus: {default: 1}}\nrules:\n  modifiers:\n    m: {by: $bonsu}  # here", "“bonus”?"),
        ("parameters: {n: {default: 50}}\nrules:\n  units:\n    armor: {move: $n}  # here", "from 0 to 20"),
    ],
)
def test_a_mistake_in_a_parameter(tmp_path, text, words):
    path = write(tmp_path / "mine.yaml", HEAD, text)
    [(line, message)] = errors(path)
    assert (line, words in message) == (marked_line(path), True), message


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (
            "{say: Hold fast, old chums}",
            "“old chums” in entry 1 of “do” of “t”. It is kept, and has no effect. Between { and }",
        ),
        ("{damage: 1, for: enemy}", "“for” has no effect on “damage”, which takes “wild”, “on”"),
    ],
)
def test_what_would_be_misread_in_silence_is_a_warning(tmp_path, effect, words):
    path = write(
        tmp_path / "s.yaml", SCENARIO, f"rules:\n  triggers:\n    t: {{when: unit-enters, do: [{effect}]}}"
    )
    [problem] = problems_in(path)
    assert (problem.severity, problem.line, words in problem.message) == ("warning", 9, True), problem.message


@pytest.mark.parametrize(
    "rule",
    [
        "{by: 1, if: near(unit, side, 1) > near(target, side, 2)}",
        "{by: 1, if: unit.terrain in [forest, town]}",
        "{name: Help for {unit}}",
    ],
)
def test_a_formula_that_yaml_cannot_hold_in_curly_brackets_is_explained(tmp_path, rule):
    with pytest.raises(FileError, match=r"line 9: .*etween \{ and \}.*quotation marks"):
        problems_in(write(tmp_path / "s.yaml", SCENARIO, f"rules:\n  modifiers:\n    m: {rule}\n"))


RUNAWAYS = {
    "rules “Ping” and “Pong” set each other off": """
        counters: {a: {}, b: {}}
        triggers:
          start: {when: card-played, do: [{change: a}]}
          ping: {when: counter-changes, if: counter == a, do: [{change: b}]}
          pong: {when: counter-changes, if: counter == b, do: [{change: a}]}
    """,
    "rule “Again” sets itself off": """
        tables: {again: {rows: [{roll: 1-6, do: [{roll_on: again}, {roll_on: again}]}]}}
        triggers: {start: {when: card-played, do: [{roll_on: again}]}}
    """,
    "rule “Reroll” sets itself off": """
        tables: {reroll: {rows: [{roll: 1-6, reroll: true}]}}
        triggers: {start: {when: card-played, do: [{roll_on: reroll}]}}
    """,
    "rule “Each” sets itself off": """
        tables: {each: {rows: [{roll: 1-6, do: [{roll_on: each, for_each: true}]}]}}
        triggers: {start: {when: card-played, do: [{roll_on: each}]}}
    """,
    "rule “Ask” sets itself off": """
        choices: {ask: {options: [{do: [{offer: ask}]}]}}
        triggers: {start: {when: card-played, do: [{offer: ask}]}}
    """,
    "rules “Ask” and “Luck” set each other off": """
        choices: {ask: {options: [{do: [{roll_on: luck}]}]}}
        tables: {luck: {rows: [{roll: 1-6, do: [{offer: ask}]}]}}
        triggers: {start: {when: card-played, do: [{offer: ask}]}}
    """,
    "rule “Undying” sets itself off": """
        triggers:
          start: {when: unit-ordered, do: [{damage: 1}]}
          undying: {when: unit-damaged, do: [{heal: 1}, {damage: 1}]}
    """,
}


@pytest.mark.parametrize("words", RUNAWAYS)
def test_rules_that_never_end_stop_the_game_by_name(words):
    battle = Trial(rules=RUNAWAYS[words])
    with pytest.raises(BrokenRule) as error:
        battle.play()
    assert sorted(words.split()) == sorted(str(error.value).split()[1 : len(words.split()) + 1])
    assert (battle.game.outcome(), battle.game.legal_actions()) == ((None, str(error.value), False), [])


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("1 / side.score", "divides by zero"),
        ("round % side.score", "divides by zero"),
        ("side.score ** -1", "divides by zero"),
        ("(round + 8) ** 99", "makes a number that is too large"),
        ("ceil(round / 1e-300 / 1e-300 - round / 1e-300 / 1e-300)", "makes a number that is too large"),
    ],
)
def test_a_sum_that_cannot_be_done_in_play_names_its_rule(formula, words):
    with pytest.raises(BrokenRule, match=f"The rule “Spoils” {words}"):
        Trial(rules={"triggers": {"spoils": {"when": "card-played", "do": [{"score": formula}]}}}).play()
    with pytest.raises(BrokenRule, match=f"The rule “Odds” {words}"):
        Trial(axis={NEXT: "armor"}, rules={"modifiers": {"odds": {"by": formula}}}).play().attack(HERE, NEXT)


@pytest.mark.parametrize("command", [["play", "--seed", "1"], ["odds", "C3", "C1"]])
def test_a_command_reports_a_broken_rule(tmp_path, command):
    path = write(tmp_path / "s.yaml", SCENARIO, "rules: {modifiers: {odds: {by: 1 / side.score}}}")
    assert "The rule “Odds” divides by zero" in run(command[0], path, *command[1:], status=1).stderr
