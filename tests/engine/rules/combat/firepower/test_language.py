"""The rule language in squad battles: moments, verbs, quantities, owners, and our own rules written out."""

import pytest

from hexwright.engine.core.actions import Action
from hexwright.engine.language import shorthand
from hexwright.engine.rules.command.actions.resources import RESOURCES, Held
from hexwright.schema.base.data import thaw
from hexwright.schema.catalog.rulebook import rules_for
from support.squads import Fight, position

RULES = rules_for(position())


def on(when, *do, **more):
    return {"triggers": {"rule": {"when": when, "do": list(do), **more}}}


def changing(quantity, **more):
    return {"modifiers": {"rule": {"changes": quantity, **more}}}


def duel(rules, ours="A5 squad", theirs="D5 squad", ground=None, **more):
    return Fight([ours], [theirs], ground, rules=rules, **more).activate("A5")


def holding(card, rules, *forces, **more):
    rules = rules | {"decks": {"own": {"cards": [card]}}}
    fight = Fight(*forces, rules=rules, **more)
    fight.game.state[RESOURCES[0]] = fight.resources()._replace(hand=(Held(card, "own"),), points=5)
    return fight


@pytest.mark.parametrize(
    ("rules", "dice", "left"),
    [
        ({}, "5 5 5 1 6 1", 2),
        (on("unit-attacks", {"cancel": True}), "5 5 5 1 6 1", 4),
        (on("unit-attacks", {"cancel": True}, **{"if": "suppressive"}), "5 5 5 1 6 1", 2),
        (on("dice-rolled", {"reroll": "dice - some(3, dice)"}), "5 5 5 1 6 6 1", 1),
        (on("dice-rolled", {"add_dice": 1}), "5 5 1 1 5 1 1", 1),
        (on("defence-rolled", {"reroll": "dice"}), "5 5 5 1 1 1 5 5", 3),
        (on("defence-rolled", {"turn_dice": "dice", "to": 6}), "5 5 5 1 1 1", 3),
        (on("unit-would-lose", {"adjust": -1}, **{"if": "cause == dice"}), "5 5 5 1 6 1", 3),
        (on("attack-ends", {"damage": "hits", "on": "target"}), "5 5 1 1 6 1", 2),
        (changing("needs", by=-1), "4 4 4 3 6 1", 2),
        (changing("hits", by=1, **{"if": "face == 6"}), "6 5 1 1 6 1", 2),
        (changing("cover", by=1), "5 5 5 1 6 6 6", 4),
        (changing("saves-on", to=3), "5 5 5 1 3 4", 3),
        (changing("sure-saves", by=1), "5 5 5 1 6 1", 3),
    ],
)
def test_a_rule_changes_fire_at_a_squad_in_woods(rules, dice, left):
    assert duel(rules, ground={"D5": "forest"}).fire("D5", dice).unit("D5").figures == left


def test_a_mortar_attack_can_be_cancelled():
    rules = on("unit-attacks", {"cancel": True}, **{"if": "attack == area"})
    assert not duel(rules, "A5 mortar-squad").take("fire", target=-1, option="normal").happened("shelled")


def test_a_target_replies_with_a_normal_attack():
    fight = duel(on("attack-resolved", {"attack": "unit", "by": "target"}, **{"if": "held"}))
    fight.fire("D5", "5 1 1 1 5 5 1")
    assert (fight.unit("A5").figures, fight.unit("D5").figures, fight.unit("D5").stance) == (2, 3, "fresh")


def assault(rules, dice):
    return duel(rules, theirs="B5 squad").take("assault", dice)


def test_an_assault_has_the_moments_of_an_attack():
    assert not assault(on("unit-attacks", {"cancel": True}), "").happened("attacked")
    assert assault(changing("reply", at_most=1), "1 1 1 1 6 6").unit("A5").figures == 3
    won = "4 4 4 4 1 1 1 1"
    assert assault({}, won).asked == "move-in"
    assert assault(on("attack-resolved", {"cancel": True}), won).asked == "action"
    assert assault(changing("take-ground", at_most=0), won).asked == "action"
    spared = assault(on("unit-would-lose", {"cancel": True}, **{"if": "side == axis"}), won)
    assert (spared.unit("B5").figures, len(spared.happened("assault-lost"))) == (4, 1)


@pytest.mark.parametrize(
    ("rules", "farthest"),
    [
        ({}, "E5"),
        (changing("toll", by=1), "C5"),
        (changing("may-enter", at_most=0, **{"if": "distance(here, a5) == 3"}), "C5"),
        (changing("may-pass", at_most=0, **{"if": "distance(here, a5) == 3"}), "D5"),
        (changing("may-act", at_most=0, **{"if": "action == advance"}), ""),
    ],
)
def test_a_rule_limits_a_move(rules, farthest):
    assert max((at for at in duel(rules, theirs="K1 squad").moves() if at[1:] == "5"), default="") == farthest


def test_a_step_can_end_a_move_and_a_move_can_forbid_fire():
    fight = duel(on("unit-steps", {"cancel": True}, **{"if": "here == c5"}), theirs="F5 squad").move("E5")
    assert (fight.label(fight.active), fight.moves(), bool(fight.options("fire-and-move"))) == (
        "C5",
        set(),
        True,
    )
    rules = changing("may-battle", at_most=0, **{"if": "steps > 1"})
    assert [bool(duel(rules).move(to).options("fire-and-move")) for to in ("B5", "C5")] == [True, False]


def test_a_marker_blocks_sight():
    rules = on("game-starts", {"mark": "dust", "at": "c5"}) | {
        "markers": {"dust": {"per": "hex", "blocks_sight": True}}
    }
    fight = duel(rules)
    assert fight.game.refusal(fight.shot("D5")) == "Sight is blocked by the dust at C5."


@pytest.mark.parametrize(
    ("effect", "after"),
    [
        ({"suppress": 1, "on": "target"}, ("D5", "fresh", 2, 4)),
        ({"rally": 1, "on": "target"}, ("D5", "fresh", 0, 4)),
        ({"fatigue": "target"}, ("D5", "fatigued", 1, 4)),
        ({"move_to": "e5", "on": "target"}, ("E5", "fresh", 1, 4)),
        ({"strike": 2, "on": "target"}, ("D5", "fresh", 1, 3)),
        ({"shoot": 2, "needs": 3, "on": "target"}, ("D5", "fresh", 1, 2)),
        ({"shell": 2, "at": "target"}, ("D5", "fresh", 1, 3)),
    ],
)
def test_a_verb_falls_on_a_pinned_squad(effect, after):
    fight = duel(on("attack-ends", effect), theirs="D5 squad pinned")
    piece = fight.unit("D5")
    fight.fire("D5", "1 1 1 1 4 3")
    assert (fight.label(piece), piece.stance, piece.condition.shaken, piece.figures) == after


def test_the_owner_picks_a_retreat():
    fight = duel(on("attack-ends", {"retreat": 1, "on": "target"})).fire("D5", "1 1 1 1")
    assert {fight.game.grid.label(action.hex) for action in fight.options("retreat")} == {"C4", "D4"}


def test_an_order_in_the_middle_of_an_action_leaves_that_to_go_on():
    rules = on("attack-ends", {"order": 1, "among": "other.fresh and other.hex == b6"})
    fight = Fight(["A5 squad", "B6 squad"], ["D5 squad"], rules=rules).activate("A5")
    fight.take("fire-and-move", "1 1", option="normal").move("E7").done()
    assert fight.label(fight.active) == "A5"
    assert {"C5", "D6"} & fight.moves() == {"C5"}
    fight.done()
    assert (fight.unit("E7").stance, [p for p in fight.game.pieces if p.orders]) == ("fatigued", [])


def dice_of(fight):
    return fight.odds(fight.shot("D5")).dice


MORE = changing("dice", by=1)


def test_figures_traits_and_operations_cards_own_modifiers():
    assert dice_of(duel({"figures": {"elite": MORE}}, "A5 squad elite+elite+regular")) == 5 + 2
    assert dice_of(duel({"figures": {"elite": MORE}})) == 4
    assert dice_of(duel({"traits": {"officer": MORE}}, "A5 command-squad")) == 5 + 1
    assert (
        dice_of(
            duel(
                {"traits": {"tank": changing("dice", by=1, role="target")}},
                theirs="D5 sherman",
                ours="A5 sherman",
            )
        )
        == 8 + 1
    )
    own = {"operations": ["zeal"]}
    assert [dice_of(duel({"operations": {"zeal": MORE}}, hq=hq)) for hq in ((own, {}), ({}, own))] == [5, 4]


def test_an_owners_trigger_fires_for_each_unit_that_has_it_or_once_for_a_side():
    pay = on("turn-starts", {"draw": 1})
    assert (
        Fight(["A5 command-squad", "B5 command-squad"], rules={"figures": {"officer": pay}})
        .resources()
        .points
        == 2
    )
    assert (
        Fight(["A5 squad"], rules={"operations": {"tax": pay}}, hq=({"operations": ["tax"]}, {}))
        .resources()
        .points
        == 1
    )


def test_a_strategy_card_is_a_script_whose_rules_hold_for_the_unit_that_it_orders():
    script = [
        {"pick": "unit", "among": "friends(other.pinned)"},
        {"rally": 1, "on": "picked"},
        {"order": 1, "among": "picked"},
    ]
    rules = {"strategy": {"up": {"cost": 2, "do": script, **MORE}}}
    assert not holding("up", rules, ["A5 squad"]).options("play")
    fight = holding("up", rules, ["A5 squad pinned", "A1 squad"], ["D5 squad"]).take("play")
    assert (dice_of(fight), fight.resources().points) == (5, 3)
    assert dice_of(fight.done().activate("A1")) == 4


def test_a_further_deck_is_played_at_its_moment():
    card = {"deck": "luck", "when": "unit-would-lose", "do": [{"cancel": True}], "count": 2}
    fight = duel({"decks": {"luck": {"hand": 1}}, "cards": {"duck": card}}).fire("D5", "5 5 1 1")
    assert fight.do(Action("play", option="duck")).unit("D5").figures == 4


def written(table, name):
    return thaw(shorthand.as_data(RULES, table, name, ("allies", "axis"), "copy"))


def test_an_ability_written_out_is_the_same():
    rules = written("badges", "flamethrower")
    assert rules["badges"]["copy"]["abilities"] == {"specialization": True, "assault_firepower": 2}
    units = [
        {"at": "A5", "side": "allies", "type": "squad", "badge": "copy"},
        {"at": "B5", "side": "axis", "type": "squad"},
    ]
    fight = Fight(ground={"B5": "forest"}, rules=rules, units=units).activate("A5")
    odds = fight.odds(fight.shot("B5"))
    assert (odds.dice, sum(term.amount for term in odds.defence)) == (6, 0)


def test_strategy_cards_written_out_are_the_same():
    rules = written("strategy", "steady-aim")
    assert rules["strategy"]["copy"].keys() == {"name", "modifiers", "do"}
    fight = holding("copy", rules, ["A5 sherman"], ["D5 tiger", "C5 squad"]).take("play").take("pick")
    assert ({action.target for action in fight.options("fire")}, dice_of(fight)) == (
        {fight.unit("D5").number},
        10,
    )

    fight = holding("copy", written("strategy", "troop-shoot"), ["A5 squad"]).take("play", "2")
    assert fight.resources().hand == (Held("copy", "own", paid=True, tried=1),)

    fight = holding("copy", written("strategy", "spare-tank"), ["A5 squad"]).finish_round("spend").take("buy")
    assert (fight.game.pieces[-1].troops.type, fight.resources().points) == ("sherman", 0)
