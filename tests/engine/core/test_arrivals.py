"""Reinforcements, paradrops and free deployment."""

import pytest

from hexwright.engine.core.arrivals import chance_by_turn
from hexwright.engine.core.referee import supply_dice
from hexwright.schema.base.hexes import Hex, disc
from hexwright.schema.model.scenario import Group
from support.battle import ALLIES, AXIS, Battle, labels

ME, GATE, POSTERN = (6, 12), (8, 0), (8, 2)
FAR_OFF = {(0, 24): "infantry"}


def expecting(*units, entry=(GATE, POSTERN), allies=None, axis=FAR_OFF, more=None, **group):
    zones = [{"id": "bridge", "hexes": labels((6, 14), (6, 16))}]
    if entry:
        zones.append({"id": "gate", "hexes": labels(*entry)})
        group["zone"] = "gate"
    groups = [{"id": "relief", "side": "allies", "units": list(units), **group}]
    allies = {ME: "armor"} if allies is None else allies
    return Battle(allies, axis, zones=zones, reinforcements=groups, top="general-advance", **more or {})


def test_a_group_arrives_as_its_turn_starts_and_can_be_ordered():
    battle = expecting("armor", {"type": "infantry", "badge": "resistance"}, turn=2)
    assert battle.idle().asking == "axis card"
    assert battle.idle().options("place") == {GATE, POSTERN}
    assert battle.choose("place", POSTERN).options("place") == {GATE}
    battle.choose("place", GATE)
    assert (battle.unit(POSTERN).kind.unit_class, battle.figures(GATE)) == ("armor", 3)
    assert battle.play("general-advance").ordered == {ME, GATE, POSTERN}


@pytest.mark.parametrize(("side", "row"), [("allies", 8), ("axis", 0)])
def test_with_no_zone_a_group_enters_at_its_own_edge(side, row):
    battle = expecting("infantry", entry=(), side=side, axis={(2, 2): "armor"}, more={"first": side})
    assert battle.options("place") == {(row, col) for col in range(0, 25, 2)}


def test_a_unit_is_placed_only_where_it_could_stand():
    assert expecting("armor", more={"ground": {GATE: "hedgehog"}}).options("place") == {POSTERN}


def test_units_wait_while_their_entry_is_blocked():
    battle = expecting("infantry", "armor", entry=[GATE], axis={GATE: "armor"})
    assert battle.asking == "allies card"
    battle.idle().play().move(GATE, (5, 1)).finish("battle").choose("place", GATE)
    assert (battle.asking, battle.army(ALLIES)) == ("allies card", {ME, GATE})
    assert [event.amount for event in battle.events if event.kind == "blocked"] == [2, 1]
    battle.play("general-advance").move(GATE, POSTERN).end_turn().idle().choose("place", GATE)
    assert battle.unit(GATE).kind.unit_class == "armor"


def test_a_group_rolls_from_its_turn_until_any_die_is_high_enough():
    battle = expecting("infantry", arrives="roll", turn=2, dice=2, needs=5)
    battle.do(supply_dice("4", "1", "2", "5"))
    assert (battle.idle(2).asking, battle.rolled) == ("allies card", [2])
    assert (battle.idle(2).asking, battle.rolled) == ("allies place", [2, 2])
    assert battle.choose("place", GATE).idle(2).rolled == [2, 2]


def test_a_roll_of_no_dice_grows_with_the_turn():
    battle = expecting("infantry", arrives="roll", turn=2, dice=0).do(supply_dice(*"11111"))
    assert battle.idle(4).rolled == [2, 3]


def test_a_group_that_has_rolled_does_not_roll_again_while_it_waits():
    battle = expecting("infantry", arrives="roll", needs=1, entry=[ME])
    assert battle.idle(4).rolled == [1]


@pytest.mark.parametrize(("enemy", "asking"), [((0, 24), "allies place"), ((6, 16), "allies card")])
def test_a_group_comes_once_its_side_has_a_zone_to_itself(enemy, asking):
    battle = expecting("infantry", arrives="zone-taken", taken="bridge", axis={enemy: "infantry"})
    assert battle.asking == "allies card"
    assert battle.play().move(ME, (6, 14)).finish("battle").idle().asking == asking


def test_a_called_group_never_comes_by_itself():
    assert expecting("infantry", arrives="called").idle(6).army(ALLIES) == {ME}


def test_free_deployment_comes_before_the_first_turn_whoever_starts():
    battle = expecting("infantry", "armor", arrives="deploy", allies={}, more={"first": "axis"})
    assert (battle.game.turns, battle.options("place")) == (0, {GATE, POSTERN})
    assert battle.choose("place", GATE).choose("place", POSTERN).asking == "axis card"


def test_what_cannot_be_deployed_arrives_later():
    battle = expecting("infantry", "armor", arrives="deploy", entry=[GATE]).choose("place", GATE)
    assert battle.play().move(GATE, POSTERN).end_turn().idle().options("place") == {GATE}


def test_a_paradrop_lands_within_its_scatter_before_the_first_turn():
    aim, landed = Hex(4, 12), set()
    for seed in range(25):
        more = {"seed": seed, "first": "axis"}
        battle = expecting("infantry", arrives="paradrop", scatter=2, entry=[aim], allies={}, more=more)
        assert (battle.game.turns, battle.options("drop")) == (0, {aim})
        landed |= battle.choose("drop", aim).army(ALLIES)
    assert landed <= set(disc(aim, 2))
    assert max(map(aim.distance, landed)) == 2
    assert len(landed) > 8


@pytest.mark.parametrize("aim", [ME, (0, 24), (4, 4)])
def test_a_paratrooper_that_lands_on_a_unit_or_a_river_is_lost_for_no_medal(aim):
    battle = expecting(
        "infantry", arrives="paradrop", scatter=0, entry=(), more={"ground": {(4, 4): "river"}}
    )
    assert len(battle.options("drop")) == 113
    battle.choose("drop", aim)
    assert (battle.army(ALLIES), battle.army(AXIS), battle.scores) == ({ME}, {(0, 24)}, (0, 0))
    assert battle.idle(2).asking == "allies card"


def test_a_later_paradrop_waits_for_its_turn_and_takes_a_medal():
    more = {"medals": [{"at": labels(GATE), "side": "allies"}]}
    battle = expecting("infantry", arrives="paradrop", scatter=0, turn=2, more=more)
    assert battle.idle(2).choose("drop", GATE).scores == (1, 0)


def test_a_side_whose_only_drop_is_lost_has_lost():
    battle = expecting("infantry", arrives="paradrop", scatter=0, entry=[(0, 24)], allies={})
    assert battle.choose("drop").winner == "axis"


@pytest.mark.parametrize(
    ("group", "chances"),
    [
        (Group(arrives="turn", turn=3), [0, 0, 1]),
        (Group(arrives="paradrop", turn=2), [0, 1, 1]),
        (Group(arrives="deploy", turn=3), [1, 1, 1]),
        (Group(arrives="roll", needs=5), [1 / 3, 5 / 9, 19 / 27]),
        (Group(arrives="roll", needs=6, dice=2, turn=2), [0, 11 / 36, 671 / 1296]),
        (Group(arrives="roll", needs=4, dice=0), [1 / 2, 7 / 8, 63 / 64]),
        (Group(arrives="roll", needs=1), [1, 1, 1]),
    ],
)
def test_the_chance_of_arriving_by_each_turn(group, chances):
    assert chance_by_turn(group, 3) == pytest.approx(chances)
