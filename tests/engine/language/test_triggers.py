"""Every moment and verb, and the conditions on a trigger."""

import pytest

from support.battle import ALLIES, AXIS, labels
from support.variants import FAR, HERE, NEXT, THREE_OFF, TWO_OFF, Field, Trial, data, zone

EXIT = (8, 12)
SAYINGS = {
    "before-deal": ("{first.cards}", ["0"]),
    "game-starts": ("{round}", ["1"]),
    "round-starts": ("{round}", ["1", "2"]),
    "round-ends": ("{round}", ["1"]),
    "turn-starts": ("{side} {enemy}", ["Allies Axis", "Axis Allies", "Allies Axis"]),
    "turn-ends": ("{side}", ["Allies", "Axis"]),
    "card-played": ("{side} {card}", ["Allies General Advance", "Axis Probe left"]),
    "unit-ordered": ("{unit}", ["Armor at G7", "Artillery at G9"]),
    "orders-given": ("{side} {count(other.ordered)}", ["Allies 2", "Axis 1"]),
    "unit-steps": ("{here} {how} {stopping}", ["H7 move yes", "I6 retreat yes"]),
    "dice-rolled": ("{dice} {target.figures}", ["infantry, infantry, flag 4"]),
    "unit-would-lose": ("{side} {amount} {cause} {unit.figures}", ["Axis 2 dice 4"]),
    "flags-rolled": ("{amount} {unit} {unit.figures}", ["1 Infantry at I7 2"]),
    "attack-resolved": ("{hits} {held} {target} {attack}", ["2 no Infantry at I6 ordered"]),
    "attack-ends": ("{unit} {showing(flag)} {distance}", ["Armor at H7 1 1"]),
    "unit-enters": ("{unit}", ["Armor at H7", "Infantry at I6"]),
    "unit-retreats": ("{side} {unit}", ["Axis Infantry at I6"]),
    "unit-attacks": ("{unit}>{target} {distance} {target.figures}", ["Armor at H7>Infantry at I7 1 4"]),
    "attack-rolled": ("{showing(infantry)} {showing(flag)} {target.figures}", ["2 1 2"]),
    "unit-damaged": ("{side} {amount} {attacker} {distance}", ["Axis 2 Armor at H7 1"]),
    "unit-exits": ("{unit} {side.exited}", ["Artillery at G9 1"]),
    "medal-taken": ("{side}", ["Allies"]),
    "side-scores": ("{side} {amount}", ["Allies 2"]),
    "counter-changes": ("{counter} {amount}", ["turns 3", "turns 3"]),
}


def saying(moment, text):
    return {"when": moment, "do": [{"say": text}]}


@pytest.mark.parametrize("moment", SAYINGS)
def test_a_moment_in_one_round(moment):
    text, expected = SAYINGS[moment]
    tick = {"when": "turn-ends", "do": [{"change": "turns", "by": 3}]}
    battle = Trial(
        {HERE: "armor", EXIT: "artillery"},
        {TWO_OFF: "infantry"},
        {(5, 15): "river"},
        rules={"counters": {"turns": {}}, "triggers": {"tick": tick, "test": saying(moment, text)}},
        zones=[zone("road", EXIT, kind="exit")],
        medals=[{"at": labels(NEXT), "worth": 2}],
        hand="general-advance",
        their_hand="probe-left" if moment != "unit-ordered" else "probe-right",
    )
    battle.play("general-advance").move(HERE, NEXT).choose("exit", EXIT).attack(
        NEXT, TWO_OFF, "infantry infantry flag"
    )
    assert battle.end_turn().idle().notes == expected


def test_the_moments_of_a_loss():
    triggers = {
        "dead": saying("unit-destroyed", "{unit} by {attacker} at {distance}"),
        "lost": saying("medal-lost", "{side} lost it"),
    }
    axis = {TWO_OFF: "infantry 1", FAR: "infantry"}
    battle = Trial(axis=axis, rules={"triggers": triggers}, medals=[{"at": labels(TWO_OFF)}])
    battle.play().attack(HERE, TWO_OFF, "grenade")
    assert battle.notes == ["Infantry at I7 by Infantry at G7 at 2", "Axis lost it"]


def test_a_unit_that_arrives_also_enters():
    triggers = {moment: saying(moment, moment + " {unit}") for moment in ("unit-arrives", "unit-enters")}
    battle = Trial(
        rules={"triggers": triggers}, reinforcements=[{"id": "g", "side": "allies", "units": ["armor"]}]
    )
    battle.choose("place", EXIT).play().move(HERE, NEXT)
    assert battle.notes == [
        "unit-arrives Armor at G9",
        "unit-enters Armor at G9",
        "unit-enters Infantry at H7",
    ]


@pytest.mark.parametrize(("moment", "then"), [("instead-of-move", "battle"), ("instead-of-battle", "card")])
def test_an_action_is_a_button_that_costs_the_move_or_the_battle(moment, then):
    battle = Trial(axis={NEXT: "armor"}, rules={"triggers": {"wave": saying(moment, "{unit}")}}).play()
    (battle if then == "battle" else battle.done()).press("Wave")
    assert (battle.notes, battle.asking.split()[1]) == (["Infantry at G7"], then)


def test_a_rule_about_an_attacker_does_nothing_when_there_was_none():
    rules = """
        tables: {luck: {rows: [{roll: 1-6, do: [{score: enemy.score + 1}]}]}}
        triggers:
          blame:
            when: unit-damaged
            do:
              - {score: 1, for: attacker.side}
              - {damage: 1, on: attacker}
              - {roll_on: luck, for: attacker.side}
              - say: "{attacker} {attacker.side} {attacker.side.units} {near(unit, attacker.side, 30)}"
    """
    battle = Trial(axis={FAR: "infantry", NEXT: "armor"}, rules=rules, hand="barrage").dice("grenade")
    battle.play("barrage").choose("target", FAR)
    assert (battle.notes, battle.scores, battle.figures(HERE)) == (["nobody nobody 0 0"], (0, 0), 4)


def after(effects, **more):
    """The battle once a damaged Allied unit has stepped to NEXT, and that has set off some effects."""
    rules = data(f"""
        counters: {{day: {{}}, fuel: {{per: side, start: 5}}, ammo: {{per: unit}}}}
        tables: {{luck: {{rows: [{{roll: 1-6, do: [{{say: "{{side}} {{unit}}"}}]}}]}}}}
        scripts: {{twice: {{do: [{{score: 2}}, {{stop: true}}, {{score: 5}}]}}}}
        choices: {{fate: {{options: [{{name: A}}, {{name: B}}]}}}}
        triggers: {{test: {{when: unit-enters, once: per-game, do: [{effects}]}}}}
    """)
    battle = Trial(
        {HERE: "infantry 2/4", (8, 0): "armor"},
        {TWO_OFF: "armor", FAR: "infantry"},
        {(5, 13): "forest", (7, 13): "wire", (0, 2): "wire"},
        rules=rules,
        zones=[zone("corner", FAR, (0, 2))],
        reinforcements=[{"id": "late", "side": "axis", "arrives": "called", "units": ["armor"]}],
        **more,
    )
    return battle.play().dice("armor infantry").move(HERE, NEXT)


EFFECTS = [
    ("{score: 2}, {score: -1, for: enemy}", lambda b: b.scores, (2, -1)),
    ("{change: day}, {change: day, by: day + 1}", lambda b: b.counter("day"), 3),
    (
        "{change: fuel, by: -2, for: axis}",
        lambda b: (b.counter("fuel", ALLIES), b.counter("fuel", AXIS)),
        (5, 3),
    ),
    ("{set: ammo, to: unit.lost}", lambda b: (b.counter("ammo", NEXT), b.counter("ammo", FAR)), (2, 0)),
    ("{roll_on: luck, for: enemy}", lambda b: b.notes, ["Axis Infantry at H7"]),
    ("{draw: 2}, {draw: -1, for: enemy}", lambda b: (len(b.hand(ALLIES)), len(b.hand(AXIS))), (2, 0)),
    ("{damage: 1}", lambda b: b.figures(NEXT), 1),
    ("{damage: 9}", lambda b: (b.figures(NEXT), b.scores), (0, (0, 1))),
    ("{damage: -1}, {heal: -1}", lambda b: b.figures(NEXT), 2),
    ("{strike: 2}", lambda b: (b.rolled, b.figures(NEXT)), ([2], 1)),
    ("{heal: 9}", lambda b: b.figures(NEXT), 4),
    ("{give_badge: special-forces}", lambda b: b.unit(NEXT).kind.move_and_battle, 2),
    ("{bring_on: late}", lambda b: b.asking, "axis place"),
    ("{lay: town}, {lay: sandbag}", lambda b: b.ground(NEXT), ["town", "sandbag"]),
    (
        "{lay: town, at: corner, empty: true}",
        lambda b: (b.ground(FAR), b.ground((0, 2))),
        (["open"], ["town", "wire"]),
    ),
    (
        "{lay: town, around: 1, where: forest}",
        lambda b: (b.ground(NEXT), b.ground((5, 13))),
        (["open"], ["town"]),
    ),
    (
        "{remove: wire, around: 1}",
        lambda b: (b.ground((7, 13)), b.ground((0, 2))),
        (["open"], ["open", "wire"]),
    ),
    ("{offer: fate, for: enemy}", lambda b: (b.asking, b.buttons), ("axis choose", ["A", "B"])),
    ('{say: "{unit.figures / 4}, {unit.moved}, {unit.terrain}"}', lambda b: b.notes, ["0.5, yes, open"]),
    ("{let: n, to: unit.lost * 3}, {score: n}", lambda b: b.scores, (6, 0)),
    ("{let: n, to: 5, if: round > 1}, {score: n + 1}", lambda b: b.scores, (1, 0)),
    (
        "{roll: 2, as: faces}, {damage: faces}, {say: '{faces}'}",
        lambda b: (b.figures(NEXT), b.notes),
        (1, ["armor, infantry"]),
    ),
    ("{run: twice, for: enemy}, {score: 1}", lambda b: b.scores, (1, 2)),
    ("{stop: true, if: unit.lost}, {score: 1}", lambda b: b.scores, (0, 0)),
    ("{move_to: A9}, {score: 1}", lambda b: (b.figures(NEXT), b.scores), (2, (0, 0))),
    ("{move_to: corner}", lambda b: b.army(ALLIES), {(8, 0), (0, 2)}),
    ("{retreat: 1}", lambda b: b.options("retreat"), {(7, 13), (7, 15)}),
    ("{attack: I7.unit, with: {bonus: 1}}", lambda b: (b.rolled, b.figures(TWO_OFF)), ([4], 2)),
    ("{attack: unit, by: I7.unit}", lambda b: b.figures(NEXT), 1),
    ("{spend: battle}", lambda b: b.unit(NEXT).battles, 0),
    ("{withdraw: unit}", lambda b: (b.army(ALLIES), b.scores), ({(8, 0)}, (0, 0))),
    ("{recruit: armor, at: corner, for: enemy}", lambda b: (b.figures((0, 2)), len(b.army(AXIS))), (3, 3)),
    ("{extra_turn: true}", lambda b: b.end_turn().asking, "allies card"),
    ("{swap_sides: true}", lambda b: b.game.first_side_of(ALLIES), AXIS),
    ("{pick: number, least: 2, most: 4}, {score: picked}", lambda b: b.press("3").scores, (3, 0)),
    ("{pick: side, for: enemy}, {score: 1, for: picked}", lambda b: b.press("Axis").scores, (0, 1)),
    ("{pick: unit, among: other.lost > 5}, {score: 1}", lambda b: b.scores, (0, 0)),
    (
        "{pick: hexes, among: corner, least: 0}, {score: picked}",
        lambda b: b.press("A1").press("B1").scores,
        (2, 0),
    ),
    ("{ask: Go on}, {score: 1}", lambda b: [b.game.copy().scores, b.press("Yes").scores], [[0, 0], (1, 0)]),
    ("{ask: Go on}, {score: 1}", lambda b: b.press("No").scores, (0, 0)),
    ("{lay: town, for_each: corner}", lambda b: b.ground(FAR), ["town"]),
    ("{end: win}, {score: 1}", lambda b: (b.winner, b.scores), ("allies", (0, 0))),
    ("{end: lose}", lambda b: b.winner, "axis"),
    ("{end: draw}", lambda b: b.game.outcome(), (None, "Test ends the game.", True)),
    ("{score: 1, if: unit.lost > 2}, {score: 2, if: unit.lost == 2}", lambda b: b.scores, (2, 0)),
    (
        "{damage: 1, for_each: other.side == enemy}",
        lambda b: [b.figures(place) for place in (NEXT, TWO_OFF, FAR)],
        [2, 2, 3],
    ),
    ("{score: other.figures, for: other.side, for_each: other.class == armor}", lambda b: b.scores, (3, 3)),
]


@pytest.mark.parametrize(("effects", "look", "expected"), EFFECTS, ids=[case[0] for case in EFFECTS])
def test_an_effect(effects, look, expected):
    assert look(after(effects)) == expected


def test_drawing_gives_points_where_there_are_no_cards():
    assert Field(rules="triggers: {t: {when: game-starts, do: [{draw: 2, for: second}]}}").points == (8, 7)


@pytest.mark.parametrize(
    ("keys", "firings"),
    [
        ({}, 8),
        ({"once": "per-game"}, 1),
        ({"once": "per-side"}, 2),
        ({"once": "per-unit"}, 4),
        ({"once": "per-turn"}, 4),
        ({"once": "per-round"}, 2),
        ({"once": "per-side", "times": 3}, 5),
        ({"once": "per-unit-round"}, 8),
        ({"side": "allies if round == 1 else axis"}, 4),
        ({"side": "axis"}, 2),
        ({"zone": "camp"}, 4),
        ({"if": "round == 2", "once": "per-unit"}, 4),
        ({"if": "unit.class == armor"}, 2),
        ({"enabled": False}, 0),
    ],
)
def test_how_often_a_trigger_fires_in_two_rounds(keys, firings):
    allies = {HERE: "infantry", NEXT: "armor", TWO_OFF: "infantry"}
    battle = Trial(
        allies,
        {(0, 12): "infantry"},
        rules={"triggers": {"test": saying("unit-ordered", "Now") | keys}},
        zones=[zone("camp", HERE, NEXT)],
        hand="assault-centre assault-centre",
        their_hand="attack-centre attack-centre",
    )
    for card in ["assault-centre", "attack-centre"] * 2:
        battle.play(card).end_turn()
    assert len(battle.notes) == firings


def test_a_side_can_be_given_to_a_moment_that_has_none():
    assert Trial(rules="triggers: {t: {when: round-starts, side: axis, do: [{score: 1}]}}").idle(
        2
    ).scores == (0, 2)


def test_triggers_fire_in_the_order_in_which_they_are_written():
    for order in ("ab", "ba"):
        triggers = {name: saying("game-starts", name) for name in order}
        assert Trial(rules={"triggers": triggers}).notes == list(order)
        variant = {"id": "v", "name": "V", "rules": {"triggers": triggers}}
        assert Trial(variants=[{"embedded": variant}]).notes == list(order)


def test_a_trigger_can_stop_an_attack_before_it_is_rolled():
    rules = "triggers: {t: {when: unit-attacks, do: [{damage: 9, on: target}]}}"
    battle = Trial(axis={THREE_OFF: "infantry", FAR: "armor"}, rules=rules).play().attack(HERE, THREE_OFF)
    assert (battle.rolled, battle.scores) == ([], (1, 0))
