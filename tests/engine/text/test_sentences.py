"""Rules and events read as plain English."""

import re

import pytest

from hexwright.engine.bots.playing import play
from hexwright.engine.text import describe
from hexwright.engine.text.narration import tell
from hexwright.schema.base.hexes import Hex
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.scenario import Group, Medal, read_scenario
from hexwright.schema.opening import open_scenario
from support.battle import Battle, labels, position

ME, NEXT = (6, 12), (6, 14)
SCENARIO = position({ME: "armor"}, ground={ME: "hill"}, zones=[{"id": "gate", "name": "the gate"}])
RULES = rules_for(SCENARIO)
SLIPS = re.compile(r"[{}_]|  | [,.:]|\.\.|None|\b99\b|\b1 (units|dice|cards|figures|hexes|medals|flags)")


def test_every_card_and_type_is_described_without_a_slip():
    cards = [describe.describe_card(card) for card in RULES.cards.values()]
    tables = (RULES.terrain, RULES.obstacles, RULES.paths, RULES.edges)
    others = [describe.describe_ground(kind) for table in tables for kind in table.values()]
    others += [describe.describe_unit(kind) for kind in RULES.units.values()]
    others += [describe.describe_badge(RULES, badge) for badge in RULES.badges.values()]
    assert len(set(cards)) == len(cards)
    assert [text for text in cards if text[0].islower() or not text.endswith(".")] == []
    assert [text for text in cards + others if not text or SLIPS.search(text)] == []


@pytest.mark.parametrize(
    ("card", "text"),
    [
        ("recon-left", "Order 1 unit on the left. Then draw 2 cards and keep one."),
        ("pincer-move", "Order 2 units on each flank."),
        ("direct-from-hq", "Order any 4 units."),
        (
            "close-assault",
            "Order all infantry and armor units next to an enemy. No movement. "
            "+1 die in battle, but not in an overrun.",
        ),
        (
            "artillery-bombard",
            "Order all artillery units. Each moves 3 or battles twice. "
            "If you have no artillery, order any one unit.",
        ),
    ],
)
def test_cards(card, text):
    assert describe.describe_card(RULES.cards[card]) == text


def test_a_description_follows_the_rules_in_force():
    rules = rules_for(position(rules={"cards": {"firefight": {"units": 1, "bonus": 2}}}))
    text = "Order 1 unit not next to an enemy. No movement. +2 dice in battle."
    assert describe.describe_card(rules.cards["firefight"]) == text


def test_hexes_medals_and_groups():
    assert describe.describe_hex(SCENARIO, RULES, Hex(*ME)) == (
        "G7 · Allied armor: 3 figures; moves 3 and battles; dice 3/3/3 · "
        "Hill · infantry −1, armor −1 from below, blocks sight from below"
    )
    bridges = Medal(at=(Hex(0, 0), Hex(0, 2), Hex(0, 4)), kind="sudden-death", hold=2, side="allies")
    assert describe.describe_medal(SCENARIO, bridges) == "Allies: victory for holding 2 of A1, B1 and C1"
    relief = Group(arrives="roll", turn=2, zone="gate")
    text = "From turn 2, rolls 1 die each turn and arrives at the gate on any 5+"
    assert describe.describe_group(SCENARIO, relief) == text
    by_actions = position(rules={"command": "actions"})
    assert (
        describe.describe_group(by_actions, Group(turn=2)) == "Arrives at the end of round 2 at its own edge"
    )


def story(battle):
    return [line for event in battle.events if (line := tell(battle.game, event))]


def test_a_turn_as_the_log_tells_it():
    sides = [{"id": "allies", "cards": 1}, {"id": "axis", "name": "Germans", "seat": "top", "cards": 1}]
    medals = [{"at": labels(ME), "kind": "permanent", "name": "the crossroads"}]
    armies = {(6, 10): "infantry special-forces"}, {NEXT: "infantry 2"}
    battle = Battle(*armies, {(5, 13): "river", (5, 15): "river"}, sides=sides, medals=medals)
    battle.play().move((6, 10), ME).attack(ME, NEXT, "grenade flag")
    assert [line for line in story(battle)[2:] if not line.startswith("Referee")] == [
        "Turn 1: Allies",
        "Allies play Direct from HQ.",
        "Allied special forces at F7 are ordered.",
        "Allied special forces move from F7 to G7.",
        "Allies gain 1 medal for the crossroads.",
        "Allied special forces at G7 attack German infantry at H7: grenade, flag, star.",
        "German infantry loses 1 figure.",
        "German infantry loses 1 figure because there is no way back.",
        "German infantry at H7 is eliminated.",
        "Allies gain 1 medal for eliminating the infantry.",
        "Germans: no units left. Victory: Allies.",
    ]


def test_each_button_of_a_strike_says_what_it_does():
    game = Battle({ME: "infantry"}, {NEXT: "infantry"}, hand="barrage").play("barrage").game
    assert [game.decision.label(game, action) for action in game.legal_actions()] == [
        "Infantry at H7",
        "Not now",
    ]


def test_a_path_that_can_be_cleared_has_a_button():
    rules = {"paths": {"railway": {"cleared_by": ["infantry"]}}}
    battle = Battle({ME: "infantry"}, {(0, 0): "infantry"}, paths={"railway": [ME, NEXT]}, rules=rules)
    game = battle.play().to_battle().game
    assert game.decision.label(game, game.legal_actions()[0]) == "Clear the railway"


def test_a_whole_game_is_told_without_a_slip():
    lines = set()

    def listen(game, _action, events):
        lines.update(filter(None, (tell(game, event) for event in events)))
        if game.decision:
            lines.add(game.decision.prompt(game))

    play(open_scenario("sword-beach").scenario, 1, None, listen)
    assert len(lines) > 50
    assert [line for line in lines if SLIPS.search(line) or line[0].islower() or "off the map" in line] == []


def test_a_model_keeps_its_capitals_in_the_status_bar():
    units = [
        {"at": "A1", "side": "axis", "type": kind} for kind in ("tiger", "german-machine-gun-squad", "squad")
    ]
    scenario = read_scenario({"ruleset": "squad-battles", "sides": [{"id": "axis"}], "units": units})
    text = describe.describe_hex(scenario, rules_for(scenario), scenario.units[0].at)
    assert all(f"Axis {name}:" in text for name in ("Tiger I", "MG 42 squad", "rifle squad"))
