"""Two games that differ only in one side's secret look the same to the other side and to its bot."""

import pytest

from hexwright.engine.bots import make_bot
from support.battle import ALLIES, AXIS
from support.house_rules import Sheet

TABLES = """
counters: {plan: {per: side, max: 9, seen_by: owner}, mood: {per: unit, max: 9, seen_by: owner}}
markers:
  trap: {per: hex, seen_by: owner}
  spy: {per: unit, seen_by: owner}
  blank: {per: hex}
  tank: {per: hex, disguise: blank}
  decoy: {per: hex, disguise: blank}
choices: {reply: {options: [{name: A}, {name: B}]}}
"""
NUMBER = "{pick: number, most: 9, secret: true, as: n}"
SECRETS = {
    "a number": (NUMBER, "1", "7"),
    "worked out from one": (f"{NUMBER}, {{let: twice, to: n * 2}}", "1", "7"),
    "a side's counter": (f"{NUMBER}, {{set: plan, to: n}}", "0", "7"),
    "a unit's counter": (
        "{pick: unit, among: friends(), secret: true}, {set: mood, to: 3, on: picked}",
        "Infantry at A9",
        "Infantry at B9",
    ),
    "a marker on a hex": ("{pick: hex, secret: true}, {mark: trap, at: picked}", "C3", "D5"),
    "a marker on a unit": (
        "{pick: unit, secret: true}, {mark: spy, on: picked}",
        "Infantry at A9",
        "Infantry at M1",
    ),
    "a disguise": (
        "{let: both, to: 'line(B3, D3)'}, {pick: hex, among: both, secret: true}, "
        "{mark: tank, at: picked}, {mark: decoy, at: both - picked}",
        "C3",
        "D3",
    ),
    "a roll": ("{ask: Roll}, {roll: 1, secret: true}", "Yes: star", "Yes: flag"),
    "a private note": (f"{NUMBER}, {{say: '{{n}}', secret: true}}", "1", "7"),
}


def after(effects, answer, question):
    battle = Sheet([], rules=f"{TABLES}triggers: {{t: {{side: allies, do: [{effects}, {question}]}}}}")
    answer, _, face = answer.partition(": ")
    battle.game.supplied = (face,)
    return battle.press(answer)


@pytest.mark.parametrize(
    ("secret", "question"),
    [
        *((secret, "{pick: side, for: enemy}") for secret in SECRETS),
        ("a number", "{offer: reply, for: enemy}"),
        ("a number", "{pick: side}"),
    ],
)
def test_the_other_side_learns_nothing(secret, question):
    effects, *answers = SECRETS[secret]
    one, other = (after(effects, answer, question) for answer in answers)
    assert one.known_to(AXIS) == other.known_to(AXIS)
    assert one.log_of(AXIS) == other.log_of(AXIS) and one.log_of(ALLIES) != other.log_of(ALLIES)


def test_the_secret_is_still_there_after_the_other_sides_answer():
    battle = after(
        NUMBER, "7", "{pick: number, most: 2, for: enemy, as: m}, {offer: reply, for: enemy}, {score: n + m}"
    )
    assert battle.press("2").press("B").scores == (9, 0)


def test_a_secret_yes_and_a_secret_no_read_the_same():
    yes, no = (after("{ask: Plot, secret: true}", answer, "{set: plan, to: 1}") for answer in ("Yes", "No"))
    assert (yes.counter("plan", ALLIES), no.counter("plan", ALLIES)) == (1, 0)
    assert yes.known_to(AXIS) == no.known_to(AXIS)


@pytest.mark.parametrize("appeal", ["guess == n", "guess == allies.plan"])
def test_a_bot_cannot_go_by_an_appeal_that_reads_the_secret(appeal):
    def guess(answer):
        question = f"{{pick: number, most: 9, as: guess, for: enemy, appeal: {appeal}}}"
        battle = after(f"{NUMBER}, {{set: plan, to: n}}", answer, question)
        return make_bot("greedy", 0, "axis").choose(battle.game.view("axis"))

    assert guess("1") == guess("7")


def test_a_rule_that_only_tells_one_side_has_no_heading():
    battle = Sheet([], rules="triggers: {t: {do: [{say: Psst, secret: true}]}}")
    assert (battle.log_of(ALLIES)[-2:], battle.log_of(AXIS)[-1]) == (
        ["Turn 1: Allies", "Psst"],
        "Turn 1: Allies",
    )
