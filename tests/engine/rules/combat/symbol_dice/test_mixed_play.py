"""Any mix of the expansions' pieces and options plays, and can be told."""

import random
from dataclasses import replace

import pytest

from hexwright.engine.bots.playing import play
from hexwright.engine.core import game as kernel
from hexwright.engine.text.narration import tell
from hexwright.schema.catalog.library import files_of
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.m44.pieces import EXPANDED, table
from support.battle import position


def jumble(seed):
    chance, rules = random.Random(seed), rules_for(position(ruleset=EXPANDED))
    hexes = [(row, col) for row in range(6) for col in range(row % 2, 13, 2)]
    ground = {at: chance.choice([*rules.terrain, *rules.obstacles]) for at in chance.sample(hexes, 20)}
    units = [
        (
            at,
            f"{chance.choice(['infantry', 'armor', chance.choice([*rules.units])])} {chance.choice([*rules.badges])}",
        )
        for at in chance.sample(hexes, 14)
    ]
    variants = [row["use"] for row in table("options").values() if row.get("use") in files_of("variant")]
    scenario = position(
        dict(units[:7]),
        dict(units[7:]),
        ground,
        ruleset=EXPANDED,
        board={"size": "7x6"},
        variants=variants[seed % 2 :: 2],
    )
    return replace(scenario, sides=tuple(replace(side, cards=4) for side in scenario.sides))


@pytest.mark.parametrize("seed", range(4))
def test_there_is_always_a_legal_action_and_never_two_units_in_a_hex(seed, monkeypatch):
    monkeypatch.setattr(kernel, "TURN_LIMIT", 40)

    def umpire(game, _action, events):
        places = [piece.hex for army in game.army for piece in army]
        assert len(set(places)) == len(places)
        assert "{" not in "".join(tell(game, event) for event in events)
        if game.outcome() is None:
            action = game.legal_actions()[0]
            assert game.decision.prompt(game) and game.decision.label(game, action)

    assert play(jumble(seed), seed, {"allies": "random", "axis": "greedy"}, umpire).turns > 4
