"""The rarer ground and troops. The numbered cases are the rules sheet's."""

from dataclasses import replace

import pytest

from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.scenario import blank_scenario
from support.battle import AXIS, Battle, labels, position
from support.expansion import EAST, FAR, HOME, dice, expanded, row_of

EXPANDED = "card-battles-expanded"
JAPANESE = "japanese-infantry"
WEST, NORTH = (6, 10), (5, 13)


def offers(battle):
    return [
        battle.game.decision.label(battle.game, a) for a in battle.game.legal_actions() if a.verb == "use"
    ]


def use(battle):
    return battle.do(next(action for action in battle.game.legal_actions() if action.verb == "use"))


def test_every_rule_of_the_ruleset_makes_sense_and_none_is_in_play_without_its_piece():
    setup = assemble(position({HOME: "infantry"}, {EAST: "armor"}, ruleset=EXPANDED))
    sources = house_rules_of(setup).sources
    assert not sources.live and not setup.modifiers.any
    assert all(map(sources.compiled, sources.all)) and not setup.faults


def test_a_piece_that_only_a_rule_brings_has_its_rules():
    rules = {"triggers": {"hide": {"when": "game-starts", "do": [{"lay": "camouflage", "at": labels(FAR)}]}}}
    assert dice("armor", "infantry", at=FAR, rules=rules) == 0


def test_a_mistake_in_a_type_that_is_not_on_the_map_is_still_found():
    rules = {"terrain": {"bog": {"modifiers": {"slow": {"changes": "move", "by": "nonsense"}}}}}
    assert assemble(position(rules=rules)).faults


def test_each_piece_has_a_picture():
    rules = rules_for(blank_scenario(ruleset=EXPANDED))
    tables = (rules.terrain, rules.obstacles, rules.units, rules.badges)
    assert all(kind.look not in ("", "unknown") for table in tables for kind in table.values())


@pytest.mark.parametrize(
    ("ground", "by_infantry", "by_armor", "blocks", "stops", "battles", "takes_armor", "flags"),
    [
        *((name, 2, 1, True, True, False, True, 0) for name in ("barracks", "lighthouse", "power-plant")),
        ("prison-camp", 2, 1, True, True, False, True, 1),
        ("castle", 2, 1, True, True, False, True, 1),
        ("radar-station", 2, 1, True, True, True, True, 1),
        *((name, 3, 3, True, False, True, True, 0) for name in ("depot", "hospital", "tents")),
        ("cemetery", 3, 3, False, False, True, True, 1),
        *((name, 3, 3, False, False, True, True, 0) for name in ("high-ground", "pier", "broken-bridge")),
        ("dam", 3, 3, True, False, True, False, 1),
        ("ravine", 3, 3, False, False, True, False, 1),
        ("roadblock", 2, 2, False, True, True, False, 1),
        ("abatis", 2, 2, False, True, True, False, 1),
        ("dragons-teeth", 3, 3, False, True, True, False, 0),
    ],
)
def test_plain_ground_and_cases_14_and_15(
    ground, by_infantry, by_armor, blocks, stops, battles, takes_armor, flags
):
    held = expanded({HOME: "infantry", FAR: "armor"}, {EAST: "infantry"}, {EAST: ground})
    assert (held.odds(HOME, EAST).dice, held.odds(FAR, EAST).dice) == (by_infantry, by_armor)
    assert held.game.ground.tiles[held.hex(EAST)].flags_of(AXIS, "infantry") == flags
    empty = expanded({HOME: "infantry", (7, 15): "armor"}, None, {EAST: ground})
    assert (empty.sees(HOME, FAR), FAR in empty.reach(HOME)) == (not blocks, not stops)
    assert (empty.reach(HOME)[EAST], EAST in empty.reach((7, 15))) == (battles, takes_armor)


def test_an_escarpment_is_no_hill():
    battle = expanded({HOME: "infantry"}, None, {HOME: "hill", EAST: "escarpment", FAR: "hill"})
    assert EAST not in battle.reach(HOME) and not battle.sees(HOME, FAR)


def test_a_pier_is_left_for_the_ocean_but_not_entered_from_it():
    ground = {HOME: "ocean", EAST: "pier"}
    assert EAST not in expanded({HOME: "artillery"}, None, ground).reach(HOME)
    assert HOME in expanded({EAST: "infantry"}, None, ground).reach(EAST)


@pytest.mark.parametrize(("cave", "at_germans"), [("cave", 1), ("mountain-cave", 0)])
def test_case_16_caves_cover_the_japanese(cave, at_germans):
    assert dice("infantry", JAPANESE, {EAST: cave}) == 1
    assert dice("infantry", JAPANESE, {HOME: "hill", EAST: cave}) == 1
    assert dice("infantry", JAPANESE, {FAR: cave}, at=FAR) == 0
    assert dice("infantry", "infantry", {FAR: cave}, at=FAR) == at_germans
    assert dice("artillery", JAPANESE, {EAST: cave}) == 3


def test_the_japanese_in_a_cave_ignore_every_flag():
    battle = expanded({HOME: "artillery"}, {EAST: JAPANESE}, {EAST: "cave"})
    assert battle.play().attack(HOME, EAST, "flag flag flag").figures(EAST) == 4


def test_the_japanese_go_from_cave_to_cave_and_battle():
    battle = expanded({HOME: JAPANESE}, {(2, 4): "infantry"}, {HOME: "cave", (2, 2): "mountain-cave"}).play()
    assert use(battle).unit((2, 2)) and battle.to_battle().options("battle") == {(2, 4)}


@pytest.mark.parametrize(
    ("cave", "faces", "left"),
    [
        ("cave", "flag flag star", "hill"),
        ("cave", "flag flag flag", "cave"),
        ("mountain-cave", "star", "mountain"),
    ],
)
def test_a_star_seals_a_cave(cave, faces, left):
    battle = expanded({HOME: "infantry"}, None, {HOME: cave}).play().to_battle()
    assert use(battle.dice(faces)).ground(HOME) == [left] and battle.rolled == [3]


def test_no_cave_is_sealed_next_to_an_enemy():
    assert not offers(expanded({HOME: "infantry"}, {EAST: JAPANESE}, {HOME: "cave"}).play().to_battle())


@pytest.mark.parametrize("kind", ["wadi", "gully"])
def test_case_17_a_wadi_is_fought_over_at_close_range(kind):
    assert dice("infantry", "infantry", {EAST: kind}) == dice("armor", "infantry", {EAST: kind}) == 2
    assert dice("infantry", "infantry", {FAR: kind}, at=FAR) == 0
    assert dice("infantry", "infantry", {HOME: "wadi", FAR: kind}, at=FAR) == 2
    assert dice("artillery", "infantry", {FAR: kind}, at=FAR) == 3
    assert [dice("armor", "infantry", {HOME: kind}, at=at) for at in (EAST, FAR)] == [3, 0]


def test_a_wadi_is_entered_and_left_by_its_ends_in_retreat_too():
    wadi = {"ground": dict.fromkeys((HOME, EAST), "wadi"), "paths": {"wadi": (HOME, EAST)}}
    assert {*expanded({HOME: "artillery"}, **wadi).reach(HOME)} == {WEST, EAST}
    assert {HOME, EAST}.isdisjoint(expanded({NORTH: "artillery"}, **wadi).reach(NORTH))
    battle = expanded({WEST: "infantry"}, {HOME: "infantry"}, **wadi)
    assert battle.play().attack(WEST, HOME, "flag").figures(HOME) == 3


def test_a_long_bridge_is_entered_by_its_ends():
    ground = {**row_of("river", 6), HOME: "river long-bridge", NORTH: "long-bridge"}
    assert {*expanded({HOME: "artillery"}, None, ground).reach(HOME)} == {NORTH, (7, 11)}
    scenario = position(
        {HOME: "artillery"},
        {(0, 0): "infantry"},
        ruleset=EXPANDED,
        obstacles=[{"at": labels(HOME), "type": "long-bridge", "ends": ["NW"]}],
    )
    assert {*Battle(scenario=scenario).reach(HOME)} == {(5, 11), (7, 13)}


@pytest.mark.parametrize(
    ("bridge", "enters", "goes_on"),
    [
        ("rope-bridge", True, True),
        ("pontoon", True, True),
        ("rail-bridge", True, False),
        ("broken-bridge", False, False),
    ],
)
def test_armor_and_bridges(bridge, enters, goes_on):
    reach = expanded({HOME: "armor"}, None, {**row_of("river"), NORTH: f"river {bridge}"}).reach(HOME)
    assert (NORTH in reach, (4, 14) in reach) == (enters, goes_on)


def test_a_level_crossing_is_road_for_a_unit_on_the_road():
    paths = {"road": (HOME, EAST, FAR, (6, 18), (6, 20)), "railway": ((7, 13), EAST, (5, 15))}
    assert (6, 20) in expanded({HOME: "armor"}, paths=paths).reach(HOME)


def test_engineers_remove_a_roadblock_instead_of_battling():
    battle = expanded({HOME: "infantry engineers"}, None, {HOME: "roadblock"}).play().to_battle()
    assert battle.choose("clear").ground(HOME) == ["open"]


def test_case_18_camouflage_hides_from_all_but_close_assault():
    assert [dice("armor", "infantry", {at: "camouflage"}, at=at) for at in (EAST, FAR)] == [3, 0]
    battle = expanded(
        {HOME: "armor"}, {FAR: "infantry", (2, 2): "armor"}, {FAR: "camouflage"}, hand="barrage"
    )
    assert battle.play("barrage").options("target") == {(0, 0), (2, 2)}


def test_camouflage_is_lost_by_moving_or_battling():
    def hidden():
        return expanded({HOME: "infantry"}, {FAR: "infantry"}, {HOME: "camouflage"}).play()

    assert hidden().move(HOME, WEST).ground(HOME) == hidden().attack(HOME, FAR).ground(HOME) == ["open"]
    assert "camouflage" in hidden().end_turn().ground(HOME)


@pytest.mark.parametrize(("ground", "rolled"), [("healing-oasis", 3), ("hospital", 6)])
def test_infantry_recovers_instead_of_moving_and_battling(ground, rolled):
    battle = expanded(
        {HOME: "infantry 1/4"}, {FAR: "infantry"}, {HOME: ground}, hand="direct-from-hq barrage ambush"
    )
    use(battle.play().dice("infantry star armor flag flag grenade"))
    assert (battle.figures(HOME), battle.rolled) == (3, [rolled])
    assert not battle.unit(HOME).battles and not battle.unit(HOME).may_move


@pytest.mark.parametrize(
    ("unit", "ground", "enemy"),
    [
        ("infantry 1/4", "oasis", FAR),
        ("armor 1/3", "hospital", FAR),
        ("infantry", "hospital", FAR),
        ("infantry 1/4", "hospital", EAST),
    ],
)
def test_who_cannot_recover(unit, ground, enemy):
    assert not offers(expanded({HOME: unit}, {enemy: "infantry"}, {HOME: ground}).play())


def test_case_19_cavalry():
    assert [dice("infantry cavalry", "infantry", {at: "forest"}, at=at) for at in (EAST, FAR)] == [1, 0]
    battle = (
        expanded({(6, 6): "infantry cavalry"}, {EAST: "infantry 1", FAR: "infantry"})
        .play()
        .move((6, 6), HOME)
    )
    assert battle.attack(HOME, EAST, "grenade").choose("take-ground").options("battle") == {FAR}


@pytest.mark.parametrize("ground", ["forest", "castle"])
def test_case_20_ski_troops_battle_on_entering(ground):
    battle = expanded({(6, 6): "infantry ski-troops"}, {EAST: "infantry"}, {HOME: ground})
    assert battle.play().move((6, 6), HOME).attack(HOME, EAST).rolled == [3] and battle.figures(HOME) == 3


def test_the_resistance_battles_on_entering_any_terrain_but_the_ocean():
    reach = expanded(
        {HOME: "infantry resistance"}, None, {EAST: "ruins", WEST: "castle", NORTH: "ocean"}
    ).reach(HOME)
    assert (reach[EAST], reach[WEST], reach[NORTH]) == (True, True, False)


@pytest.mark.parametrize(("start", "left"), [(HOME, 2), (WEST, 3)])
def test_case_21_a_machine_gun_hits_on_stars_if_unmoved(start, left):
    battle = expanded({start: "infantry machine-gun"}, {EAST: "infantry"}).play()
    battle = battle if start == HOME else battle.move(start, HOME)
    assert battle.attack(HOME, EAST, "star infantry armor").figures(EAST) == left


@pytest.mark.parametrize("badge", ["early-machine-gun", "early-mortar", "early-anti-tank", "sniper"])
def test_japanese_early_weapons_and_snipers_do_not_charge(badge):
    battle = expanded({HOME: f"{JAPANESE} {badge}"}, {FAR: "infantry"})
    assert (battle.unit(HOME).kind.charge, battle.reach(HOME)[EAST]) == (0, badge == "sniper")


def test_a_japanese_sniper_has_no_bonus():
    assert dice(f"{JAPANESE} sniper", "infantry") == 1
    battle = expanded({HOME: "armor"}, {EAST: f"{JAPANESE} sniper"}).play().attack(HOME, EAST, "flag")
    assert battle.asking == "axis retreat"


def test_wittmann_has_a_die_more_until_he_moves():
    battle = expanded({HOME: "armor wittmann"}, {FAR: "infantry"}).play()
    assert (battle.odds(HOME, FAR).dice, battle.move(HOME, EAST).odds(EAST, FAR).dice) == (4, 3)


def test_case_22_infantry_in_a_boat():
    assert dice("infantry", "infantry", {HOME: "river boat"}) == 2
    battle = expanded({HOME: "infantry"}, {EAST: "infantry"}, {EAST: "river boat"})
    assert battle.play().attack(HOME, EAST, "flag flag").figures(EAST) == 2


def test_boats_stop_on_the_river_and_are_lost_on_landing():
    battle = expanded({HOME: "infantry", FAR: "infantry"}, None, {**row_of("river"), HOME: "boat"})
    assert {end for end in battle.reach(HOME) if end[0] < 6} == {(5, 9), (5, 11), NORTH, (5, 15)}
    assert all(row > 5 for row, _ in battle.reach(FAR))
    battle = expanded(
        {HOME: "infantry"},
        None,
        {**row_of("river"), HOME: "boat"},
        hand="direct-from-hq direct-from-hq",
        their_hand="assault-left",
    )
    assert battle.play().move(HOME, NORTH).ground(NORTH) == ["river", "boat"]
    assert {(5, 17), (3, 13)} <= {*battle.end_turn().idle().play().reach(NORTH)}
    assert battle.move(NORTH, (4, 14)).ground((4, 14)) == ["open"] and battle.ground(NORTH) == ["river"]


def test_a_landing_craft_moves_two_at_sea_and_is_gone_on_landing():
    sea = {**row_of("ocean", 7), **row_of("ocean", 8), (8, 12): "ocean landing-craft"}
    battle = expanded({(8, 12): "armor"}, None, sea).play()
    reach = battle.reach((8, 12))
    assert (reach[8, 16], (8, 18) in reach, NORTH in reach) == (False, False, False)
    assert battle.move((8, 12), HOME).ground(HOME) == ["open"] and battle.ground((8, 12)) == ["ocean"]


def test_a_destroyer_is_no_target_for_a_sniper_and_is_never_healed():
    assert dice("infantry sniper", "destroyer", {EAST: "ocean"}) == 0
    units = {HOME: "destroyer 1/3", FAR: "infantry 1/4", (7, 1): "armor 1/3"}
    battle = expanded(units, None, {HOME: "ocean"}, hand="medics-and-mechanics").play("medics-and-mechanics")
    assert battle.options("heal") == {FAR, (7, 1)}


def test_trucks_move_two_and_do_not_battle():
    battle = expanded({HOME: "truck"}, {EAST: "infantry"})
    assert battle.odds(HOME, EAST).dice == 0 and (6, 8) in battle.reach(HOME)
    assert (
        expanded({HOME: "truck"}, variants=[{"use": "unsure-pieces", "with": {"trucks": 1}}])
        .reach(HOME)
        .get((6, 8))
        is None
    )


TRACK = {"railway": [(6, col) for col in range(2, 24, 2)]}


def wagons(battle):
    return battle.places(battle.game.ground.towed)


@pytest.mark.parametrize(("end", "wagon"), [((6, 18), FAR), (EAST, HOME), (WEST, (6, 8)), ((6, 6), (6, 4))])
def test_a_train_moves_three_along_the_track_with_its_wagon(end, wagon):
    battle = expanded(
        {HOME: "locomotive", (5, 9): "infantry"}, None, {WEST: "towed-wagon"}, paths=TRACK
    ).play()
    assert {*battle.reach(HOME)} == {(6, col) for col in (6, 8, 10, 14, 16, 18)}
    assert WEST not in battle.reach((5, 9))
    assert wagons(battle.move(HOME, end)) == {wagon}


def test_a_train_does_not_jump_to_a_track_beside_its_own():
    one, other = (
        position({HOME: "locomotive"}, {(0, 0): "infantry"}, ruleset=EXPANDED, paths={"railway": route})
        for route in ((HOME, EAST), (NORTH, (5, 15)))
    )
    scenario = replace(one, paths=one.paths + other.paths)
    assert {*Battle(scenario=scenario).reach(HOME)} == {EAST}


def test_a_train_loses_its_wagon_at_the_third_hit_and_is_one_medal():
    battle = expanded(
        {NORTH: "armor", (7, 13): "armor"}, {HOME: "locomotive"}, {WEST: "towed-wagon"}, paths=TRACK
    ).play()
    assert not wagons(battle.attack(NORTH, HOME, "grenade grenade grenade")) and battle.scores == (0, 0)
    assert battle.attack((7, 13), HOME, "armor grenade").scores == (1, 0)


def test_a_wagon_goes_with_a_train_that_is_destroyed_at_once():
    battle = expanded({NORTH: "armor"}, {HOME: "locomotive 2/4"}, {WEST: "towed-wagon"}, paths=TRACK).play()
    assert not wagons(battle.attack(NORTH, HOME, "grenade grenade"))


def test_a_train_ignores_a_flag_and_retreats_backwards():
    battle = expanded({NORTH: "armor"}, {HOME: "locomotive"}, {EAST: "towed-wagon"}, paths=TRACK).play()
    assert battle.attack(NORTH, HOME, "flag flag").options("retreat") == {EAST, FAR}
    assert wagons(battle.choose("retreat", FAR)) == {(6, 18)}


def test_italian_artillery_may_ignore_a_flag():
    def retreats(unit):
        battle = expanded({HOME: "armor"}, {EAST: unit}, variants=["italian-army"])
        return battle.play().attack(HOME, EAST, "flag").options("retreat")

    assert (EAST in retreats("artillery italians"), EAST in retreats("infantry elite-italians")) == (
        True,
        False,
    )
    assert min(retreats("infantry elite-italians"))[0] == 3


def test_the_unsure_pieces_are_settings():
    variants = [{"use": "unsure-pieces", "with": {"gully": "open", "abatis": "dragons-teeth"}}]
    assert dice("infantry", "infantry", {FAR: "gully abatis"}, at=FAR, variants=variants) == 2


def test_a_unit_with_no_way_back_is_said_to_be_hit_by_flags_too():
    battle = Battle({(8, 12): "infantry", HOME: "infantry"}, {EAST: "infantry"})
    game, units = battle.game, (battle.unit((8, 12)), battle.unit(HOME))
    # One face in six is a flag.
    assert [game.combat.cornered(game, unit, unit.hex) for unit in units] == [pytest.approx(1 / 6), 0]
