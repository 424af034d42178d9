"""Rules that go on without end stop the game, and are named."""

import pytest

from hexwright.engine.core.actions import BrokenRule
from support.house_rules import Sheet

CHAIN = "".join(f"  s{n}: {{do: [{{run: s{n + 1}, for_each: other == G5.unit}}]}}\n" for n in range(10))
LOOPS = {
    "run": "scripts: {loop: {do: [{run: loop}, {run: loop}]}}\ntriggers: {t: {when: unit-ordered, do: [{run: loop}]}}",
    "move_to": """
        triggers:
          loop: {when: unit-enters, do: [{move_to: "line(A3, C3)"}]}
          t: {when: unit-ordered, do: [{move_to: B3}]}
    """,
    "attack": """
        modifiers: {harmless: {changes: hits, at_most: 0}, firm: {changes: pushes, at_most: 0}}
        triggers: {loop: {when: attack-resolved, do: [{attack: target}]}}
    """,
    "extra_turn": "triggers: {loop: {when: turn-ends, do: [{extra_turn: true}]}}",
    "unit-would-lose": "triggers: {loop: {when: unit-would-lose, do: [{damage: 1}]}}",
    "through scripts": f"scripts:\n{CHAIN}  s10: {{do: [{{damage: 1}}]}}\n"
    "triggers: {loop: {when: unit-would-lose, do: [{run: s0}]}}",
    "flags-ignored": """
        units: {infantry: {must_ignore_flags: 1}}
        triggers: {loop: {when: flags-ignored, do: [{retreat: 1}]}}
    """,
    "flags-rolled": "triggers: {loop: {when: flags-rolled, do: [{retreat: 1}]}}",
    "a hidden counter": """
        counters: {n: {seen_by: nobody}}
        triggers: {loop: {when: counter-changes, do: [{change: n}]}, t: {when: unit-ordered, do: [{change: n}]}}
    """,
    "turn_up": """
        decks: {d: {}}
        cards: {loop: {deck: d, do: [{turn_up: d}]}}
        triggers: {t: {when: unit-ordered, do: [{turn_up: d}]}}
    """,
    "order": """
        units: {infantry: {move: 0, dice: []}}
        scripts: {loop: {do: [{order: 1, among: G5.unit, for: axis}, {run: loop}]}}
        triggers: {t: {when: unit-ordered, side: allies, do: [{run: loop}]}}
    """,
}


@pytest.mark.parametrize("loop", LOOPS)
def test_a_loop_stops_and_is_named(loop, monkeypatch):
    if loop not in ("through scripts", "flags-ignored"):
        monkeypatch.setattr("hexwright.engine.language.effects.runaway.FIRINGS_A_TURN", 100)
    battle = Sheet([], "G6 infantry", "G5 infantry", rules=LOOPS[loop])
    with pytest.raises(BrokenRule, match=r"“Loop”.* without end"):
        battle.orders("G6").attack("G6", "G5", "grenade flag")
        for _ in range(60):
            battle.next_turn()
    assert not battle.game.outcome().finished


def test_two_cards_that_repeat_each_other_come_to_an_end():
    rules = "cards: {echo: {count: 2, do: [{repeat: true}, {repeat: true}]}}"
    battle = Sheet([], "G6 infantry", "G5 infantry", rules=rules)
    assert battle.orders("", "echo").orders("", "echo").asking == "allies card"


def test_no_more_markers_than_the_limit():
    rules = "markers: {m: {per: hex}}\ntriggers: {t: {do: [{mark: m, at: hexes(true), by: 999999999}]}}"
    assert len(Sheet([], rules=rules).markers("m")) == 2000
