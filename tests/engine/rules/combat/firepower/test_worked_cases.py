"""The twenty worked cases of the rules sheet, by number."""

import pytest

from hexwright.engine.authoring.survey import Survey
from hexwright.engine.core.actions import Action
from hexwright.engine.core.arrivals import chance_by_turn
from hexwright.engine.core.pieces import PLAIN_ORDERS
from hexwright.engine.rules.combat.firepower import moving
from hexwright.engine.rules.command.actions.resources import INITIATIVE, RESOURCES
from hexwright.schema.opening import open_scenario
from support.squads import Fight, figures, position


def along(distance):
    """The hex so far east of A5."""
    return f"{chr(ord('A') + distance)}5"


def odds(allies, axis, ground=None):
    scenario = position([allies], [axis], ground)
    return Survey(scenario).odds(*(scenario.board.parse(words.split()[0]) for words in (allies, axis)))


def exactly(*parts, whole):
    return pytest.approx([part / whole for part in parts], rel=1e-12)


@pytest.mark.parametrize(
    ("ground", "distance", "needs"),
    [
        ("open", 1, 4),
        ("open", 4, 5),
        ("open", 5, 6),
        ("open", 8, 6),
        ("open", 9, 0),
        ("hill", 5, 5),
        ("hill", 10, 6),
    ],
)
def test_1_range_bands(ground, distance, needs):
    attack = odds("A5 squad", f"{along(distance)} squad", {"A5": ground})
    assert (attack.needs, attack.dice) == (needs, 4 if needs else 0)


def test_2_a_mixed_squad_fires_into_woods():
    fight = Fight(["A5 squad officer+elite+elite+regular"], ["D5 squad"], {"D5": "forest"})
    fight.activate("A5").fire("D5", "6 5 5 4 2 1 5 3")
    assert fight.unit("D5").figures == 2
    assert not fight.game.supplied


def test_3_figures_may_hold_fire():
    fight = Fight(["A5 german-machine-gun-squad"], ["F5 squad"]).activate("A5")
    offers = [fight.odds(action) for action in fight.options("fire") if action.option == "normal"]
    assert [(attack.dice, attack.needs) for attack in offers] == [(6, 6), (4, 5)]


def test_4_combined_fire():
    fight = Fight(["E5 elite-squad", "A5 squad regular+regular+regular"], ["G5 squad"]).activate("E5")
    fight.do(fight.shot("G5")).take("support", "1 " * 10)
    (attack,) = fight.happened("attacked")
    assert (len(attack.words), attack.amount) == (10, 6)
    assert [fight.unit(at).stance for at in ("E5", "A5")] == ["fatigued"] * 2
    assert fight.game.command.status(fight.game, 0)["Actions left"] == "2 of 3"


def test_5_an_officer_clears_disruption():
    fight = Fight(["A5 squad"], ["C5 squad officer+elite+regular+regular"])
    fight.activate("A5").fire("C5", "6 6 5 5 6 2", "suppressive")
    assert (fight.unit("C5").condition.shaken, fight.game.supplied) == (2, ())
    assert fight.finish_round().unit("C5").condition.shaken == 0


def test_6_a_pinned_squad_is_routed():
    fight = Fight(["A5 squad"], ["C5 squad pinned"])
    target = fight.unit("C5")
    fight.activate("A5").fire("C5", "5 5 6 1", "suppressive")
    assert target.status == "eliminated"
    assert "Axis rifle squad at C5 is routed." in fight.log


def test_7_firefly_at_tiger():
    fight = Fight(["A5 firefly"], ["G5 tiger"]).activate("A5").fire("G5", "6 6 5 5 5 4 3 2 1 1 6 5 4 2 1")
    assert (fight.happened("damaged")[0].amount, fight.unit("G5").condition.shaken) == (3, 2)
    assert not fight.game.supplied


def test_8_sherman_at_tiger():
    fight = Fight(["A5 sherman"], ["G5 tiger"]).activate("A5").fire("G5", "6 6 5 5 4 3 2 1 6 5 4 3 2 1")
    game, tiger = fight.game, fight.unit("G5")
    assert (fight.happened("damaged")[0].amount, tiger.condition.shaken) == (1, 1)
    assert moving.points(game, tiger, PLAIN_ORDERS) == 4
    assert game.combat.odds(game, fight.unit("A5"), tiger, PLAIN_ORDERS).defence == ((5, "armor"),)


def test_9_a_tank_fires_on_the_move_at_a_building():
    fight = Fight(["A5 sherman"], ["L5 squad"], {"L5": "town"}).activate("A5")
    reach = fight.game.combat.reach(fight.game, fight.active)
    assert [reach.battle >> fight.hex(at) & 1 for at in ("E5", "F5")] == [1, 0]
    attack = fight.move("E5").odds(fight.shot("L5"))
    assert (attack.distance, attack.dice, attack.needs, attack.defence) == (7, 5, 5, ((3, "building"),))


def test_10_an_anti_tank_squad_at_a_truck():
    fight = Fight(["A5 squad anti-tank"], ["D5 truck"])
    truck = fight.unit("D5")
    fight.activate("A5").fire("D5", "6 5 5 4 3 2 1")
    assert (fight.happened("damaged")[0].amount, truck.status, fight.game.supplied) == (3, "eliminated", ())


def test_11_a_machine_gun_keeps_its_op_fire():
    fight = Fight(["A5 squad"], ["F5 squad machine-gun op-fire"]).activate("A5").move("D5")
    fight.take("fire", "5 3 2", option="suppressive")
    mover = fight.unit("B5")
    assert (mover.condition.shaken, mover.stance, fight.unit("F5").stance) == (1, "fatigued", "op-fire")


def test_12_overrun():
    ponds = dict.fromkeys(("A4", "B4", "A6", "B6"), "pond")
    fight = Fight(["A5 panzer-iv"], ["B5 squad", "B5 squad"], {"B5": "entrenchment", **ponds})
    fight.activate("A5").move("C5")
    assert "2 movement points left" in fight.game.decision.prompt(fight.game)
    squads = [fight.unit(f"B5 {n}").condition for n in (0, 1)]
    assert [(each.fortification, each.shaken) for each in squads] == [("entrenchment", 0), ("", 1)]


def test_13_assault():
    fight = Fight(["C5 elite-squad", "C4 squad"], ["D5 squad pinned"], {"D5": "forest"})
    defender = fight.unit("D5")
    fight.activate("C5").take("assault").take("support", "6 6 5 4 3 3 2 2 1 1 5 2 4 1")
    assert (figures(fight.unit("C5")), defender.figures, fight.game.supplied) == (["elite"] * 3, 1, ())
    fight.take("retreat", hex=fight.hex("E5"))
    assert (fight.label(defender), defender.condition.shaken, defender.stance) == ("E5", 2, "fatigued")


@pytest.mark.parametrize(("woods", "clear"), [("C5", True), ("D5", False)])
def test_14_sight_from_a_hill(woods, clear):
    assert odds("A5 squad", "E5 squad", {"A5": "hill", woods: "forest"}).line_of_sight == clear
    assert odds("E5 squad", "A5 squad", {"A5": "hill", woods: "forest"}).line_of_sight == clear


def test_15_a_tied_bid_passes_the_initiative():
    fight = Fight(hq=({"points": 1}, {"points": 2}))
    for side, pool in enumerate((2, 1)):
        fight.game.state[RESOURCES[side]] = fight.resources(side)._replace(pool=pool)
    fight.finish_round(until="spend").take("bid", amount=1).take("bid", amount=2).finish_round()
    assert [fight.resources(side).pool for side in (0, 1)] == [3, 3]
    assert (fight.game.state[INITIATIVE], fight.game.to_act) == (1, "axis")


def test_16_an_observer_calls_artillery():
    fight = Fight(["A5 honey"], hq=({"points": 3}, {}), hand="troop-shoot")
    fight.take("play", "2", unit=fight.unit("A5").number).do(Action("shell", hex=fight.hex("G5")), "3 2 5")
    assert (fight.resources().points, fight.unit("A5").stance) == (1, "fatigued")
    # Direction 1 is north-east, so 3 is south-east.
    assert fight.happened("barrage")[0].to == fight.hex("G6")


@pytest.mark.parametrize(("kind", "stance"), [("squad", "fatigued"), ("command-squad", "fresh")])
def test_17_a_parachute_drop(kind, stance):
    fight = Fight(reinforcements=[{"id": "stick", "side": "allies", "arrives": "paradrop", "units": [kind]}])
    fight.do(Action("drop", hex=fight.hex("G5")), "3 2 5")
    assert fight.unit("I9").stance == stance


def test_18_odds_of_losses():
    assert [chance for _, chance in odds("A5 squad", "D5 squad").outcomes] == exactly(
        16, 32, 24, 8, 1, whole=81
    )


def test_19_odds_of_suppression():
    fight = Fight(["A5 squad"], ["B5 squad"], {"B5": "forest"}).activate("A5")
    results = dict(fight.odds(fight.shot("B5", "suppressive")).outcomes)
    assert list(results) == ["no effect", "pinned", "disrupted", "routed"]
    assert list(results.values()) == exactly(35, 85, 20, 4, whole=144)


def test_20_odds_of_damage():
    results = dict(odds("A5 sherman", "G5 tiger").outcomes)
    assert list(results) == ["no effect", "light damage", "heavy damage", "destroyed"]
    assert list(results.values()) == exactly(3267536, 1262301, 187196, 65936, whole=3**14)


def test_the_chances_of_reinforcements():
    groups = {group.id: group for group in open_scenario("villers-bocage").scenario.reinforcements}
    assert chance_by_turn(groups["first-company"], 2) == exactly(0, 5, whole=9)
    assert chance_by_turn(groups["reserve-troop"], 3) == exactly(0, 0, 19, whole=27)
