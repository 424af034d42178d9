"""The examples of a variant are played, and what goes wrong is said with its line."""

import pytest

from hexwright.engine.checks import examples
from hexwright.schema.model.scenario import read_scenario

VARIANT = """\
kind: variant
id: mine
name: Mine
parameters: {extra: {default: 1}}
rules:
  counters: {luck: {per: side, start: 3}, turns: {}}
  markers: {dug-in: {per: unit}}
  modifiers: {steady: {if: unit.dug_in, by: $extra}}
  triggers: {count: {when: turn-starts, do: [{change: turns}]}, gift: {when: game-starts, do: [{score: 2, for: axis}]}}
examples:
  - name: It
    units: [{at: C5, side: allies, type: infantry}, {at: D5, side: axis, type: infantry, lost: 1}]
    hands: {allies: [direct-from-hq], axis: [probe-left]}
"""
ATTACK = "do: [play direct-from-hq, order C5, battle C5 D5]"


@pytest.fixture
def problems(tmp_path):
    def of(*lines):
        path = tmp_path / "mine.yaml"
        path.write_text(VARIANT + "".join(f"    {line}\n" for line in lines), "utf-8")
        return [
            (each.line, each.message.removeprefix("Example “It”: "))
            for each in examples.problems_in_file(path, "variant")
        ]

    return of


@pytest.mark.parametrize(
    "lines",
    [
        [
            "markers: [{marker: dug-in, of: c5}]",
            "with: {extra: 2}",
            "ground: {D5: Forest}",
            ATTACK,
            "expect: [dice_rolled == 4]",
        ],
        [
            "dice: [infantry, grenade, star]",
            ATTACK,
            "expect: [D5.unit.figures == 1]",
            "refused: [battle C5 D5]",
        ],
        ["counters: [{counter: luck, of: axis, value: 1}]", "expect: [axis.luck == 1 and allies.luck == 3]"],
        ["side: axis", "round: 3", "expect: [active == axis, round == 3, turns == 1, axis.score == 0]"],
        ["begins: game", "expect: [axis.score == 2]"],
        ["do: [Play Direct from HQ, Done moving]", "refused: [move C5 C6]"],
    ],
)
def test_an_example_that_holds_is_no_problem(problems, lines):
    assert problems(*lines) == []


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        (
            ["expect:", "- true", "- D5.unit.figures == 2"],
            16,
            "Expected “D5.unit.figures == 2”, but D5.unit.figures is 3.",
        ),
        (["expect: [D5.unit.figurs]"], 14, "Did you mean “figures”?"),
        (["expect: [true]", "do: [play direct-from-hq, move C5 K5]"], 15, "Infantry can move 2"),
        (["expect: [true]", "do: [dance]"], 15, "“play direct-from-hq”"),
        (["refused: [play direct-from-hq]"], 14, "to be refused, but it is allowed"),
        (["expect: [true]", "ground: {C5: forrest}"], 15, "Did you mean “forest”?"),
        (["expect: [true]", "ground: {Z99: forest}"], 15, "no hex “Z99”"),
        (["expect: [true]", "markers: [{marker: dug-in, of: A1}]"], 15, "no unit at “A1”"),
        (["expect: [true]", "counters: [{counter: luck}]"], 15, "Say which side"),
        (["expect: [true]", "dice: [moon]"], 15, "No die has the face “moon”"),
        (["expect: [true]", "with: {extra: lots}"], 15, "lots"),
        ([], 11, "It expects nothing"),
    ],
)
def test_a_failure_names_its_line_and_cause(problems, lines, line, words):
    ((found, message),) = problems(*lines)
    assert (found, words in message) == (line, True), message


def test_examples_stop_when_their_time_is_up(problems, monkeypatch):
    monkeypatch.setattr(examples, "SECONDS", -1)
    assert "take more than" in problems("expect: [1 < 2]")[0][1]


def test_a_scenario_is_warned_of_its_variants_failing_example(problems, tmp_path):
    problems("expect: [false]")
    (problem,) = examples.problems_in_scenario(read_scenario({"variants": ["mine.yaml"]}, str(tmp_path)))
    assert (problem.severity, problem.elsewhere.line) == ("warning", 14)
