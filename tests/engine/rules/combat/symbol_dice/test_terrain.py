"""Each piece of expansion terrain, against the rules sheet."""

from collections import Counter

import pytest

from hexwright.engine.text.describe import describe_ground
from hexwright.engine.text.narration import tell
from hexwright.schema.catalog.rulebook import rules_for
from support.battle import AXIS, position
from support.expansion import EAST, FAR, HOME, dice, expanded, row_of

NORTH = (5, 13)


@pytest.mark.parametrize(
    ("ground", "infantry", "armor", "flags", "blocks"),
    [
        ("factory", 1, 2, 0, True),
        ("station", 1, 2, 0, True),
        ("church", 1, 2, 1, True),
        ("hill-town", 1, 2, 0, True),
        ("wooded-hill", 1, 2, 0, True),
        ("jungle", 1, 2, 0, True),
        ("ruins", 1, 2, 1, True),
        ("fortress", 1, 2, 3, True),
        ("field-bunker:allies", 1, 2, 1, True),
        ("oasis", 1, 1, 1, True),
        ("trench", 1, 1, 1, False),
        ("mountain", 2, 2, 0, True),
        ("ridge", 1, 1, 0, True),
        ("sea-bluff", 1, 1, 0, True),
        ("seawall:axis", 1, 1, 1, False),
        ("seawall:allies", 0, 0, 0, False),
        ("headquarters", 0, 0, 0, True),
        ("marsh", 0, 0, 0, False),
        ("airfield", 0, 0, 0, False),
        ("frozen-river", 0, 0, 0, False),
    ],
)
def test_cover_flags_and_sight(ground, infantry, armor, flags, blocks):
    top, below = (0, 12), (1, 13)
    battle = expanded(
        {(0, 10): "infantry", below: "armor", (0, 14): "artillery"}, {top: "infantry"}, {top: ground}
    )
    assert [battle.odds(at, top).dice for at in ((0, 10), below, (0, 14))] == [3 - infantry, 3 - armor, 3]
    assert expanded({}, {}, {EAST: ground}).sees(HOME, FAR) != blocks
    # On its own edge, it loses a figure for each of three flags that it cannot ignore.
    battle.play().attack((0, 14), top, "flag flag flag")
    assert battle.figures(top) == 1 + flags


@pytest.mark.parametrize(
    ("ground", "infantry", "armor", "artillery"),
    [
        ("church", "stops silent", "stops silent", "stops"),
        ("ruins", "stops silent", "barred", "barred"),
        ("fortress", "free", "barred", "barred"),
        ("field-bunker", "free", "barred", "barred"),
        ("oasis", "stops", "stops", "stops"),
        ("ridge", "stops", "stops", "stops"),
        ("jungle", "stops", "stops", "stops"),
        ("marsh", "stops", "stops silent", "barred"),
        ("paddy", "stops", "stops silent", "barred"),
        ("trench", "stops", "stops silent", "barred"),
        ("fordable-stream", "stops", "stops", "stops"),
        ("river ford", "stops", "stops", "stops"),
        ("river pontoon", "free", "free", "free"),
        ("minefield:axis", "stops", "stops", "stops"),
        ("frozen-river", "free", "free", "free"),
        ("airfield", "free", "free", "free"),
        ("lake", "barred", "barred", "barred"),
        ("escarpment", "barred", "barred", "barred"),
        ("mountain", "barred", "barred", "barred"),
    ],
)
def test_crossing_a_belt_of_it(ground, infantry, armor, artillery):
    for unit, rule in (("infantry", infantry), ("armor", armor), ("artillery mobile-artillery", artillery)):
        reach = expanded({HOME: unit}, {}, row_of(ground)).reach(HOME)
        assert (NORTH in reach, (4, 12) in reach) == (rule != "barred", rule == "free"), unit
        if rule != "barred" and "artillery" not in unit:
            assert reach[NORTH] == ("silent" not in rule), unit


def test_jungle_allows_a_battle_only_after_one_hex():
    reach = expanded({HOME: "armor"}, {}, {EAST: "jungle", (4, 12): "jungle"}).reach(HOME)
    assert (reach[EAST], reach[4, 12]) == (True, False)


@pytest.mark.parametrize("ground", ["jungle", "fordable-stream"])
def test_it_does_not_prevent_taking_ground(ground):
    battle = expanded({HOME: "infantry"}, {FAR: "infantry 1"}, {EAST: ground})
    assert battle.play().move(HOME, EAST).attack(EAST, FAR, "grenade").asking == "allies take-ground"


@pytest.mark.parametrize(
    ("unit", "moves", "may"), [("armor", False, True), ("armor", True, False), ("infantry", True, True)]
)
def test_armor_takes_ground_into_jungle_only_if_unmoved(unit, moves, may):
    battle = expanded({HOME if moves else EAST: unit}, {FAR: "infantry 1"}, {FAR: "jungle"}).play()
    if moves:
        battle.move(HOME, EAST)
    assert (battle.attack(EAST, FAR, "grenade").asking == "allies take-ground") == may


def test_leaving_a_marsh_is_one_hex_and_silences_armor():
    for unit, may_battle in (("infantry", True), ("armor", False)):
        reach = expanded({HOME: unit}, {}, {HOME: "marsh"}).reach(HOME)
        assert (len(reach), set(reach.values())) == (6, {may_battle})
    assert dice("armor", "infantry", {HOME: "marsh"}) == 3


@pytest.mark.parametrize("marsh", [HOME, EAST])
def test_armor_does_not_overrun_into_or_out_of_a_marsh(marsh):
    battle = expanded({HOME: "armor"}, {EAST: "infantry 1", FAR: "infantry"}, {marsh: "marsh"})
    battle.play().attack(HOME, EAST, "grenade").choose("take-ground")
    assert battle.asking == "axis card"


def test_armor_in_a_trench_neither_battles_nor_ignores_a_flag():
    assert [dice(unit, "infantry", {HOME: "trench"}) for unit in ("infantry", "armor")] == [3, 0]
    battle = expanded({(0, 10): "infantry"}, {(0, 12): "armor"}, {(0, 12): "trench"})
    assert battle.play().attack((0, 10), (0, 12), "flag").figures((0, 12)) == 2


def test_every_unit_battles_out_of_a_ford_at_one_less():
    assert {dice(unit, "infantry", {HOME: "river ford"}) for unit in ("infantry", "armor", "artillery")} == {
        2
    }


def test_a_seawall_stays_when_its_unit_leaves():
    battle = expanded({HOME: "infantry"}, {}, {HOME: "seawall"}).play().move(HOME, EAST)
    assert battle.ground(HOME) == ["open", "seawall"]


def test_two_lake_hexes_block_sight_and_one_does_not():
    assert expanded({}, {}, {EAST: "lake"}).sees(HOME, (6, 18))
    assert not expanded({}, {}, {EAST: "lake", FAR: "lake"}).sees(HOME, (6, 18))
    assert expanded({}, {}, {(5, 11): "lake", (5, 13): "lake"}).sees(HOME, (4, 12))
    assert dice("armor", "infantry", {EAST: "lake", FAR: "lake"}, (6, 18)) == 0


def test_a_wide_river_blocks_only_infantry():
    assert [dice(unit, "infantry", {EAST: "wide-river"}, FAR) for unit in ("infantry", "armor")] == [0, 3]


def test_a_mountain_is_climbed_and_left_by_way_of_a_hill():
    ground = {EAST: "hill", FAR: "mountain", (6, 18): "mountain"}
    assert FAR in expanded({HOME: "infantry"}, {}, ground).reach(HOME)
    assert FAR not in expanded({HOME: "armor"}, {}, ground).reach(HOME)
    assert FAR not in expanded({(5, 17): "infantry"}, {}, ground).reach((5, 17))
    reach = expanded({FAR: "infantry"}, {}, ground).reach(FAR)
    assert {end for end, battles in reach.items() if battles} == {EAST, (6, 18)}


def test_a_mountain_covers_against_all_but_another_and_towers_over_hills():
    assert [dice("infantry", "infantry", {HOME: own, EAST: "mountain"}) for own in ("hill", "mountain")] == [
        1,
        3,
    ]
    assert not expanded({}, {}, {HOME: "hill", EAST: "mountain", FAR: "hill"}).sees(HOME, FAR)
    assert dice("infantry", "infantry", {HOME: "hill", EAST: "wooded-hill"}) == 2


def test_a_gun_on_a_mountain_is_fixed_and_has_a_die_at_seven():
    gun, ground = (6, 0), {(6, 0): "mountain", (6, 2): "hill"}
    battle = expanded({gun: "artillery"}, {(6, 14): "infantry", (4, 16): "infantry"}, ground)
    assert (battle.reach(gun), battle.odds(gun, (6, 14)).dice, battle.odds(gun, (4, 16)).dice) == ({}, 1, 0)
    assert expanded({gun: "artillery"}, {(6, 14): "infantry"}).odds(gun, (6, 14)).dice == 0


def test_a_steep_hill_takes_two_moves_to_climb_and_one_to_leave():
    belt = row_of("steep-hill")
    reach = expanded({HOME: "infantry"}, {}, belt).reach(HOME)
    assert {end: battles for end, battles in reach.items() if end[0] < 6} == {(5, 11): False, NORTH: False}
    assert min(row for row, _ in expanded({HOME: "armor"}, {}, belt).reach(HOME)) == 4
    assert expanded({NORTH: "infantry"}, {}, belt).reach(NORTH)[HOME]


@pytest.mark.parametrize(("kind", "takes_ground"), [("sea-bluff", True), ("cliff", False)])
def test_bluffs_and_cliffs(kind, takes_ground):
    shore = row_of(kind) | row_of("beach", 6)
    assert expanded({HOME: "infantry"}, {}, shore).reach(HOME)[NORTH] is False
    assert expanded({NORTH: "infantry"}, {}, shore).reach(NORTH)[HOME] is False
    assert NORTH not in expanded({HOME: "armor"}, {}, shore).reach(HOME)
    assert expanded({(4, 12): "armor"}, {}, shore).reach((4, 12))[NORTH] is True
    battle = expanded({HOME: "infantry"}, {NORTH: "infantry 1"}, shore).play().attack(HOME, NORTH, "grenade")
    assert (battle.asking == "allies take-ground") == takes_ground


def test_a_retreat_up_a_bluff_is_one_move():
    battle = expanded({(7, 13): "infantry"}, {HOME: "infantry"}, row_of("sea-bluff") | row_of("beach", 6))
    assert battle.play().attack((7, 13), HOME, "flag").options("retreat") == {(5, 11), NORTH}


@pytest.mark.parametrize(("end", "ground", "left"), [(NORTH, "", 3), ((4, 12), "", 3), (NORTH, " bridge", 4)])
def test_thin_ice_rolls_two_dice_at_a_unit_that_enters_or_crosses(end, ground, left):
    battle = expanded({HOME: "infantry"}, {}, row_of("frozen-river" + ground)).play().dice("star grenade")
    assert (battle.move(HOME, end).figures(end), battle.rolled) == (left, [2] * (left < 4))


def test_a_move_goes_round_thin_ice_if_it_can():
    battle = expanded({HOME: "armor"}, {}, {EAST: "frozen-river"}).play().move(HOME, FAR)
    assert battle.rolled == []


def test_thin_ice_takes_a_retreating_unit_and_that_is_a_medal():
    battle = expanded({(7, 13): "infantry"}, {HOME: "infantry 2"}, row_of("frozen-river"))
    battle.play().attack((7, 13), HOME, "flag infantry flag star star").choose("retreat", (4, 12))
    assert (battle.army(AXIS), battle.scores) == ({(0, 0)}, (1, 0))
    assert any("for the frozen river at" in tell(battle.game, event) for event in battle.events)


def test_nine_minefields_have_the_nine_strengths():
    columns = range(0, 18, 2)
    mines = {(5, col + 1): "minefield:axis" for col in columns}
    battle = expanded(
        {(6, col): "infantry" for col in columns},
        {},
        mines,
        hand="infantry-assault",
        seed=3,
        rules={"cards": {"infantry-assault": {"one_section": False}}},
    )
    battle.play("infantry-assault")
    for col in columns:
        battle.dice("grenade flag flag flag").move((6, col), (5, col + 1))
    assert Counter(battle.rolled) == {1: 2, 2: 2, 3: 1, 4: 1}
    assert sorted((len(battle.ground(at)), battle.figures(at)) for at in mines) == [(1, 4)] * 3 + [(2, 3)] * 6


def mined(strength, **hazard):
    return {"obstacles": {"minefield": {"hazard": {"dice": strength, **hazard}}}}


def test_a_minefield_keeps_its_strength():
    battle = expanded(
        {HOME: "infantry", (6, 10): "armor"}, {}, {EAST: "minefield:axis"}, rules=mined([1, 2, 3, 4])
    )
    battle.unit(HOME).figures = 1
    battle.play().dice("infantry").move(HOME, EAST).move((6, 10), EAST)
    first, second = battle.rolled
    assert (first, battle.scores, battle.figures(EAST)) == (second, (0, 1), 3)


def test_a_minefield_spares_its_owner_and_a_retreating_enemy():
    battle = expanded({HOME: "infantry"}, {}, {EAST: "minefield:allies"}, rules=mined([2]))
    assert battle.play().move(HOME, EAST).rolled == []
    battle = expanded({(7, 13): "infantry"}, {HOME: "infantry"}, row_of("minefield:allies"), rules=mined([2]))
    assert battle.play().attack((7, 13), HOME, "flag").choose("retreat", NORTH).rolled == [3]


def test_only_the_first_decoy_is_worth_a_medal():
    mines = {EAST: "minefield:axis", (6, 8): "minefield:axis"}
    battle = expanded({HOME: "infantry", (6, 10): "infantry"}, {}, mines, rules=mined([0], decoy_medals=1))
    assert battle.play().move(HOME, EAST).move((6, 10), (6, 8)).scores == (1, 0)


def test_captured_tents_cost_a_card_until_they_are_retaken():
    tents = (1, 13)
    hand = "direct-from-hq move-out move-out"
    battle = expanded(
        {(2, 12): "infantry 1"}, {(0, 14): "infantry"}, {tents: "headquarters"}, their_hand=hand
    )
    battle.play().move((2, 12), tents).end_turn()
    assert len(battle.hand(AXIS)) == 2
    battle.play("move-out").attack((0, 14), tents, "grenade").choose("take-ground")
    assert len(battle.hand(AXIS)) == 3


def test_ground_can_be_closed_to_one_side():
    rules = {"terrain": {"marsh": {"closed_to": "axis"}}}
    battle = expanded({HOME: "infantry"}, {(4, 12): "infantry"}, row_of("marsh"), rules=rules)
    assert (NORTH in battle.reach(HOME), NORTH in battle.reach((4, 12))) == (True, False)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("cliff", "from beach: infantry only, 2 moves up or down and no taking ground up it"),
        ("frozen-river", "rolls 2 dice at a unit that enters or retreats into it (each star hits)"),
        ("trench", "infantry may ignore 1 flag, armor cannot battle from it"),
        ("fortress", "may ignore all flags"),
        ("lake", "2 hexes of it block sight"),
    ],
)
def test_wording(name, words):
    assert words in describe_ground(rules_for(position(ruleset="card-battles-expanded")).terrain[name])
