"""The worked cases of the card-battles rules. The acting unit is the bottom player's, at (6,12)."""

import pytest

from hexwright.schema.base.hexes import Hex
from support.battle import ALLIES, AXIS, Battle

ME = (6, 12)
BEACH = {"face": "beach"}
FAR_OFF = {(0, 24): "infantry"}
AROUND_ME = {(5, 11), (5, 13), (6, 10), (6, 14), (7, 11), (7, 13)}


def dice(kind, target, ground=None, card="direct-from-hq", start=ME):
    """The dice that an attack really rolls, which must be those that the odds promise. 0 if it is barred."""
    battle = Battle({start: kind}, {target: "infantry"}, ground, hand=card).play(card)
    promised = battle.odds(start, target).dice
    if target not in battle.to_battle().options("battle"):
        assert promised == 0
        return 0
    assert battle.attack(start, target).rolled == [promised]
    return promised


def sees(end, ground=None, units=(), start=ME, ruling="classic"):
    """Whether the line is clear, which it must be both ways or neither."""
    friends = dict.fromkeys([start, *units], "infantry")
    battle = Battle(friends, {end: "infantry"}, ground, rules={"combat": {"with": {"hill_sight": ruling}}})
    assert battle.sees(start, end) == battle.sees(end, start)
    return battle.sees(start, end)


def moves(kind, ground=None, start=ME, **more):
    battle = Battle({start: kind}, FAR_OFF, ground, **more).play()
    assert battle.options("move") == battle.reach(start).keys()
    return battle.reach(start)


def flagged(flags, kind="infantry", at=ME, ground=None, friends=(), **more):
    """The bottom player's unit has just had some flags rolled at it from the next hex."""
    enemy = (at[0] - 1, at[1] - 1)
    allies = {at: kind, **dict.fromkeys(friends, "infantry")}
    battle = Battle(allies, {enemy: "infantry"}, ground, first="axis", **more)
    return battle.play().attack(enemy, at, "flag " * flags)


def test_01_distance():
    assert Hex(8, 0).distance(Hex(0, 24)) == 16
    assert Hex(6, 12).distance(Hex(3, 13)) == 3
    assert Battle({(8, 0): "infantry"}, FAR_OFF).odds((8, 0), (0, 24)).distance == 16


@pytest.mark.parametrize(("side", "sections"), [(ALLIES, {"left", "centre"}), (AXIS, {"right", "centre"})])
def test_02_sections_of_a_hex_on_the_line(side, sections):
    def ordered_by(card):
        armies = [{(3, 7): "infantry"}, FAR_OFF][:: 1 if side == ALLIES else -1]
        battle = Battle(*armies, hand=card, their_hand=card, first=("allies", "axis")[side])
        return battle.play(card).ordered == {(3, 7)}

    assert {name for name in ("left", "centre", "right") if ordered_by(f"probe-{name}")} == sections


def test_03_infantry_range():
    assert [dice("infantry", (6, col)) for col in (14, 16, 18, 20)] == [3, 2, 1, 0]
    assert not Battle({ME: "infantry"}, {(6, 20): "infantry"}).odds(ME, (6, 20)).in_range


def test_04_artillery_needs_no_sight_and_minds_no_cover():
    found = [dice("artillery", (6, c), {(6, 2): "town", (6, c): "forest"}, start=(6, 0)) for c in (4, 8, 12)]
    assert found == [3, 2, 1]


def test_05_covers_do_not_add_up():
    assert [dice(kind, (6, 14), {(6, 14): "forest sandbag"}) for kind in ("infantry", "armor")] == [2, 1]


def test_06_a_card_bonus_can_make_an_attack_possible():
    assert dice("infantry", (6, 18), {(6, 18): "town"}) == 0
    assert dice("infantry", (6, 18), {(6, 18): "town"}, "firefight") == 1


def test_07_armor_in_a_town():
    assert dice("armor", (6, 16), {ME: "town"}) == 1
    assert dice("armor", (6, 16), {ME: "town", (6, 16): "forest"}) == 0


def test_08_penalty_and_cover_both_count():
    assert dice("infantry", (6, 14), {ME: "wire", (6, 14): "hill sandbag"}) == 1


def test_09_a_hill_covers_only_from_below():
    assert dice("infantry", (6, 14), {(6, 14): "hill"}) == 2
    assert dice("infantry", (6, 14), {ME: "hill", (6, 14): "hill"}) == 3


def test_10_a_bunker_covers_only_its_owner():
    assert dice("armor", (6, 14), {(6, 14): "bunker:axis"}) == 1
    assert dice("armor", (6, 14), {(6, 14): "bunker:allies"}) == 3


def test_11_artillery_must_fire_at_the_adjacent_enemy():
    battle = Battle({ME: "artillery"}, {(5, 13): "infantry", (6, 16): "infantry"}).play().to_battle()
    assert battle.options("battle") == {(5, 13)}
    assert battle.attack(ME, (5, 13)).rolled == [3]


def test_12_even_if_that_leaves_no_dice():
    enemies = {(6, 14): "infantry", (6, 8): "infantry"}
    battle = Battle({ME: "armor"}, enemies, {ME: "town", (6, 14): "forest"}).play().to_battle()
    assert battle.asking == "axis card"
    assert [battle.odds(ME, enemy).dice for enemy in enemies] == [0, 0]


def test_13_armor_assault_adds_a_die_at_range_1():
    assert [dice("armor", (6, c), {(6, c): "town"}, "armor-assault") for c in (14, 16)] == [2, 1]


def test_14_a_friend_blocks_sight_and_a_river_does_not():
    assert not sees((6, 16), units=[(6, 14)])
    assert sees((6, 16), {(6, 14): "river"})


def test_15_sight_along_an_upright_edge():
    assert sees((4, 12), {(5, 11): "forest"})
    assert not sees((4, 12), {(5, 11): "forest"}, units=[(5, 13)])


def test_16_sight_along_a_slanting_edge():
    assert sees((5, 15), {(6, 14): "town"})
    assert not sees((5, 15), {(6, 14): "town", (5, 13): "town"})


def test_17_sight_between_hexes():
    assert sees((3, 13), {(5, 11): "forest", (4, 14): "forest"})
    assert not sees((3, 13), {(4, 12): "forest"})


def test_18_the_half_hexes_at_the_edge_obstruct():
    assert sees((4, 0), start=(6, 0))
    assert not sees((4, 0), {(5, 1): "forest"}, start=(6, 0))


@pytest.mark.parametrize("ruling", ["classic", "height"])
def test_19_a_hill_hides_the_hill_behind_it(ruling):
    assert not sees((6, 16), {(6, 14): "hill", (6, 16): "hill"}, ruling=ruling)


@pytest.mark.parametrize("ruling", ["classic", "height"])
def test_20_sight_along_a_ridge(ruling):
    ridge = {ME: "hill", (6, 14): "hill", (6, 16): "hill"}
    assert sees((6, 16), ridge, ruling=ruling)
    assert not sees((6, 16), ridge, units=[(6, 14)], ruling=ruling)


def test_21_a_town_between_two_hills():
    ground = {ME: "hill", (6, 14): "town", (6, 16): "hill"}
    assert [sees((6, 16), ground, ruling=ruling) for ruling in ("classic", "height")] == [False, True]


def test_22_two_groups_of_hills():
    ground = {ME: "hill", (6, 16): "hill", (6, 18): "hill"}
    assert [sees((6, 18), ground, ruling=ruling) for ruling in ("classic", "height")] == [False, True]


def test_23_moves_on_open_ground():
    infantry, armor = moves("infantry", start=(4, 12)), moves("armor", start=(4, 12))
    assert (len(infantry), sum(infantry.values())) == (18, 6)
    assert (len(armor), sum(armor.values())) == (36, 36)


def test_24_a_forest_stops_armor():
    found = moves("armor", {(6, 14): "forest"})
    assert found[6, 14] is False
    assert found[6, 16] is True
    assert (6, 18) not in found
    assert (6, 16) not in moves("infantry", {(6, 14): "forest"}), "the way round is 3 steps"


def test_25_hedgerows():
    assert (6, 16) not in moves("infantry", {(6, 16): "hedgerow"})
    assert moves("armor", {ME: "hedgerow"}).keys() == AROUND_ME


def test_26_wading_ashore():
    found = moves("infantry", start=(8, 12), board=BEACH)
    assert found == dict.fromkeys([(7, 11), (7, 13), (8, 10), (8, 14)], False)


def test_27_armor_on_the_beach():
    found = moves("armor", start=(7, 11), board=BEACH)
    assert (5, 11) in found
    assert (4, 12) not in found


def test_28_armor_crushes_wire():
    battle = Battle({ME: "armor"}, {(6, 16): "infantry 1", **FAR_OFF}, {(6, 14): "wire"}).play()
    assert (6, 18) not in moves("armor", {(6, 14): "wire"})
    battle.move(ME, (6, 14))
    assert battle.ground((6, 14)) == ["open"]
    battle.attack((6, 14), (6, 16), "grenade")
    assert (battle.rolled, battle.unit((6, 16)), battle.asking) == ([3], None, "axis card")


def test_29_flags_at_the_edge_of_the_board():
    assert flagged(2, at=(8, 12)).figures((8, 12)) == 2
    assert flagged(2, at=(8, 12), ground={(8, 12): "sandbag"}).figures((8, 12)) == 3


def test_30_a_river_bars_a_retreat_and_a_forest_does_not():
    assert flagged(2, ground={(7, 13): "river"}, friends=[(7, 11)]).figures(ME) == 2
    battle = flagged(2, ground={(7, 13): "forest"}, friends=[(7, 11)])
    assert battle.options("retreat") == {(8, 12), (8, 14)}
    assert battle.choose("retreat", (8, 12)).figures((8, 12)) == 4


def test_31_a_retreat_must_meet_as_many_flags_as_it_can():
    battle = flagged(2, friends=[(8, 10), (8, 12)])
    assert (battle.figures(ME), battle.figures((8, 14))) == (0, 4)


def test_32_no_retreat_into_the_ocean():
    assert flagged(1, board=BEACH).figures(ME) == 3


def test_33_a_gun_in_a_bunker_cannot_retreat():
    bunker = {ME: "bunker:allies"}
    assert flagged(2, "artillery", ground=bunker).figures(ME) == 1
    battle = Battle({ME: "artillery", (8, 0): "armor"}, FAR_OFF, bunker, their_hand="barrage", first="axis")
    battle.play("barrage").dice("flag flag").choose("target", ME)
    assert (battle.unit(ME), battle.scores) == (None, (0, 1))


def test_34_the_resistance_retreats_up_to_three_hexes():
    rows = [row for row, _ in flagged(1, "infantry resistance", at=(4, 12)).options("retreat")]
    assert sorted(rows) == [5] * 2 + [6] * 3 + [7] * 4


def test_35_taking_ground_in_a_hedgerow():
    enemies, hedgerow = {(6, 14): "infantry 1", (6, 16): "infantry"}, {(6, 14): "hedgerow"}
    unmoved = Battle({ME: "armor"}, enemies, hedgerow).play().attack(ME, (6, 14), "grenade")
    assert unmoved.choose("take-ground", (6, 14)).asking == "axis card"
    moved = Battle({(6, 10): "armor"}, enemies, hedgerow).play().move((6, 10), ME)
    assert moved.attack(ME, (6, 14), "grenade").asking == "axis card"
    assert moved.army(ALLIES) == {ME}
