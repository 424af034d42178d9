"""Smoke, breakthroughs, blown bridges, drops, supply trains and the weather, from a file to play and back."""

import json

import pytest

from hexwright.engine.authoring.m44 import export_m44
from hexwright.engine.bots.playing import play
from hexwright.engine.checks import validate
from hexwright.engine.core.actions import Action
from hexwright.engine.core.referee import set_hand
from hexwright.schema.edits.variants import set_parameter, switch_on
from hexwright.schema.formats.m44.importing import import_m44
from support.battle import ALLIES, AXIS, Battle, position
from support.expansion import EAST, FAR, HOME, expanded
from support.m44 import by_hex, hexagon, m44, write_m44
from support.variants import Trial

CORNERS = (hexagon(0, 0, unit="infger"), hexagon(8, 24, unit="infus"))
BRIDGE, OTHER_BRIDGE = (4, 12), (4, 14)
TANKS = {
    "ALLIES": {"nbr_units": 2, "name": "tankus"},
    "AXIS": {"nbr_units": 1, "name": "tank2ger", "badge": "badge4", "behavior": "CANNOT_EXIT"},
}
PARATROOPS = {"side": "ALLIES", "range": 0, "nbr_units": 1, "unit": {"name": "infus"}}


def written(scenario):
    return json.loads(export_m44(scenario).content)


@pytest.fixture
def imported(tmp_path):
    """It has no fault and no caveat, and goes back as it came."""

    def scenario(options, *hexagons, board="STANDARD", rules="", **info):
        data = m44(*CORNERS, *hexagons, options=options, victory_player1=9, victory_player2=9, **info)
        data["board"]["type"] = board
        data["text"]["en"] |= {"rules": rules} if rules else {}
        found = import_m44(write_m44(tmp_path, data))
        assert (
            found.unenforced,
            [p.message for p in validate(found) if p.path[0] in ("variants", "rules")],
        ) == ((), [])
        back = written(found)
        assert (back["game_info"].get("options", {}), by_hex(back)) == (options, by_hex(data))
        assert export_m44(found).lost == ()
        return found

    return scenario


def holding(scenario, hand, theirs="direct-from-hq"):
    return Battle(scenario=scenario).do(set_hand(ALLIES, *hand.split())).do(set_hand(AXIS, *theirs.split()))


def bridge(place, **more):
    return hexagon(*place, terrain="river", rect_terrain={"name": "bridge", "orientation": 1}, **more)


def mined(place, second="", **more):
    entry = bridge(place, **more)
    entry["rect_terrain"] |= {"behavior": "CAN_BE_BLOWN"} | ({"behavior2": second} if second else {})
    return entry


def test_smoke_blocks_sight_through_three_connected_hexes_for_three_turns(imported):
    battle = Battle(scenario=imported({"smoke_screen": {"side": "AXIS"}}))
    assert battle.asking == "axis pick"
    assert battle.choose("pick", EAST).options("pick") == {HOME, FAR, (5, 13), (5, 15), (7, 13), (7, 15)}
    battle.choose("pick", (5, 13)).choose("pick", (7, 13))
    assert (battle.sees(HOME, FAR), battle.sees(HOME, EAST), battle.sees(EAST, (6, 18))) == (
        False,
        True,
        True,
    )
    assert (battle.idle(2).sees(HOME, FAR), battle.idle().sees(HOME, FAR)) == (False, True)


def test_armor_breaks_through_once_for_an_order_each(imported):
    ground = (hexagon(0, 8, terrain="river"), hexagon(0, 12, terrain="woods"), hexagon(1, 15, unit="infger"))
    scenario = imported({"armor_breakthrough_rules": TANKS}, *ground, hexagon(*HOME, unit="infus"))
    battle = holding(scenario, "probe-centre probe-centre").play("probe-centre")
    assert battle.options("pick") == {(0, 10), (0, 12), (0, 14), (0, 16)}
    battle.choose("pick", (0, 12)).choose("pick", (0, 14))
    assert (battle.asking, battle.ordered) == ("allies battle", {(0, 12), (0, 14)})
    assert battle.options("battle", (0, 12)) == set()
    battle.unit((1, 15)).figures = 1
    battle.game.shift(battle.unit((0, 0)), battle.hex((2, 16)))
    battle.attack((0, 14), (1, 15), "grenade").choose("take-ground")
    assert battle.game.active == AXIS
    assert battle.idle().play("probe-centre").asking == "allies order"


@pytest.mark.parametrize(
    ("board", "card", "columns", "most"),
    [
        ("STANDARD", "recon-right", range(18, 25, 2), 1),
        ("BRKTHRU", "recon-right", range(18, 25, 2), 1),
        ("STANDARD", "armor-assault", range(2, 25, 2), 2),
        ("STANDARD", "move-out", (), 0),
        ("STANDARD", "barrage", (), 0),
    ],
)
def test_which_cards_bring_the_armor_on(imported, board, card, columns, most):
    battle = holding(imported({"armor_breakthrough_rules": TANKS}, board=board), card).play(card)
    assert battle.options("pick") - {(0, 16)} == {(0, col) for col in columns} - {(0, 16)}
    while battle.asking == "allies pick":
        battle.do(battle.game.legal_actions()[0])
    assert len(battle.army(ALLIES)) == 1 + most


def test_armor_that_cannot_exit(imported):
    way_out = hexagon(8, 2, tags=[{"name": "tag4", "behavior": "EXIT_MARKER", "side": "AXIS"}])
    scenario = imported({"armor_breakthrough_rules": TANKS}, way_out, hexagon(7, 3, unit="infger"))
    battle = holding(scenario, "barrage", "direct-from-hq direct-from-hq").play("barrage").end_turn()
    battle.play().choose("pick", (8, 4)).end_turn()
    assert battle.figures((8, 4)) == 4
    battle.idle().play()
    assert (battle.options("exit", (8, 4)), battle.options("exit", (7, 3))) == (set(), {(8, 2)})


def test_a_general_with_no_units_can_break_through_in_his_section(imported):
    battle = holding(imported({"armor_breakthrough_rules": TANKS}, board="OVERLORD"), "probe-left")
    battle.do(Action("play", option="probe-left", amount=1))
    assert battle.options("pick") == {(0, 2), (0, 4), (0, 6)}


@pytest.mark.parametrize(("faces", "blown"), [("flag star", True), ("flag grenade", False)])
def test_a_section_card_blows_a_bridge_instead_of_ordering(imported, faces, blown):
    pieces = (mined(BRIDGE, "ONE_MEDAL_IF_BLOWN", unit="tankger"), bridge(OTHER_BRIDGE), mined((4, 2)))
    scenario = imported({"blowbridge_opt2": {"side": "ALLIES"}}, *pieces, hexagon(*HOME, unit="infus"))
    assert holding(scenario, "direct-from-hq").play().asking == "allies move"
    battle = holding(scenario, "probe-centre").play("probe-centre")
    assert battle.options("pick") == {BRIDGE}
    battle.dice(faces).choose("pick", BRIDGE)
    assert (battle.asking, battle.rolled, battle.scores) == ("axis card", [2], (2 * blown, 0))
    assert (battle.ground(BRIDGE)[1:] == ["broken-bridge"], battle.figures(BRIDGE)) == (
        blown,
        3 * (not blown),
    )


@pytest.mark.parametrize(
    ("option", "second"), [({"option": "NEED_NEIGHBOUR_UNIT"}, ""), ({}, "NEED_NEIGHBOUR_UNIT")]
)
def test_a_bridge_that_needs_a_unit_beside_it(imported, option, second):
    pieces = (mined(BRIDGE, second), mined(OTHER_BRIDGE, second), hexagon(5, 11, unit="infus"))
    battle = holding(imported({"blowbridge_opt2": {"side": "ALLIES", **option}}, *pieces), "probe-centre")
    assert battle.play("probe-centre").options("pick") == {BRIDGE}
    assert battle.done().asking == "allies move"


def test_a_designers_options_go_to_a_file_and_back(tmp_path):
    scenario = position(
        {HOME: "infantry"}, {FAR: "infantry"}, {BRIDGE: "river bridge"}, ruleset="card-battles-expanded"
    )
    names = (
        "smoke-screen",
        "armor-breakthrough",
        "bridge-demolition",
        "supply-train",
        "thick-fog",
        "general-winter",
    )
    for name in names:
        scenario = switch_on(scenario, name)
    scenario = set_parameter(scenario, "bridge-demolition", "medals", "true")
    scenario = set_parameter(scenario, "armor-breakthrough", "badge", "elite-armor")
    data = written(scenario)
    assert data["game_info"]["options"] == {
        "smoke_screen": {"side": "ALLIES"},
        "armor_breakthrough_rules": {"ALLIES": {"name": "tank2us", "nbr_units": 2}},
        "blowbridge_opt2": {"side": "AXIS"},
        "supply_train_rules": {"side": "ALLIES", "unit": {"name": "infus"}},
    }
    tile = by_hex(data)[BRIDGE]["rect_terrain"]
    assert (tile["behavior"], tile["behavior2"]) == ("CAN_BE_BLOWN", "ONE_MEDAL_IF_BLOWN")
    back = import_m44(write_m44(tmp_path, data))
    assert ({use.id for use in back.variants}, back.unenforced) == (set(names), ())


@pytest.mark.parametrize(
    ("sentence", "variant"),
    [
        ("Smoke Screen rules are in effect (Actions 21).", "smoke-screen"),
        ("Armor Breakthrough rules are in effect for the Axis player.", "armor-breakthrough"),
        ("Blowing Up Bridges rules are in effect (Actions 2).", "bridge-demolition"),
        ("Fog rules are in effect.", "thick-fog"),
        ("General Winter rules are in effect.", "general-winter"),
        ("Flooded fields rules are in effect (Terrain 23).", "flooded-fields"),
        ("Winter Weather rules are in effect (Actions 26).", "winter-weather"),
    ],
)
def test_a_briefing_gives_the_rule(imported, sentence, variant):
    assert [use.id for use in imported({}, bridge(BRIDGE), rules=sentence).variants] == [variant]


@pytest.mark.parametrize(("place", "left"), [(EAST, 2), (FAR, 3)])
def test_in_fog_only_grenades_hit_at_a_distance(place, left):
    battle = Trial(axis={place: "infantry"}, variants=["thick-fog"])
    assert battle.play().attack(HOME, place, "infantry grenade").figures(place) == left


def test_general_winter_takes_a_figure_for_each_grenade():
    battle = Trial(axis={EAST: "infantry 1", FAR: "armor", (0, 0): "armor"}, variants=["general-winter"])
    battle.roll("grenade", "grenade").idle().choose("pick", EAST).choose("pick", FAR)
    assert (battle.asking, battle.scores, battle.figures(FAR)) == ("axis card", (1, 0), 2)


def test_flooded_fields_spare_roads_and_tiles():
    road = {"road": [(2, col) for col in range(2, 14, 2)]}
    units = {HOME: "armor", (2, 2): "armor", (4, 20): "infantry"}
    battle = Trial(units, None, {EAST: "hill", FAR: "hill"}, paths=road, variants=["flooded-fields"])
    assert list(battle.reach(HOME).values()) == [False] * 6
    assert list(battle.reach((4, 20)).values()) == [True] * 6
    reach = battle.reach((2, 2))
    assert (reach[2, 10], reach[3, 3], (3, 5) in reach) == (True, False, False)


def test_all_minefields_share_one_pool_of_strengths():
    battle = expanded(
        {HOME: "infantry", (4, 12): "infantry"},
        ground={EAST: "minefield:axis", (4, 14): "prize-minefield:axis"},
    )
    battle.play().dice().move(HOME, EAST).move((4, 12), (4, 14))
    assert [len(left) for key, left in battle.game.state.items() if key.startswith("bag.")] == [7]


def test_winter_weather_slows_all_armor():
    battle = Trial({HOME: "armor"}, {(2, 12): "armor"}, variants=["winter-weather"])
    assert [max(col for _, col in battle.reach(place)) for place in (HOME, (2, 12))] == [16, 16]


@pytest.mark.parametrize(
    ("unit", "asked"), [("armor", "allies press-on"), ("infantry cavalry", "allies battle")]
)
def test_in_the_desert_cavalry_does_not_press_on(unit, asked):
    battle = expanded({HOME: unit}, {EAST: "infantry 1", FAR: "infantry"}, variants=["desert"])
    assert battle.play().attack(HOME, EAST, "grenade").choose("take-ground").asking == asked


@pytest.mark.parametrize(("units", "drops", "groups"), [(2, 3, [2, 2, 2]), ([1, 3, 5], 2, [1, 3])])
def test_there_are_as_many_drops_as_the_file_says(imported, units, drops, groups):
    scenario = imported({"airdrop": PARATROOPS | {"nbr_units": units, "nbr_drops": drops, "option2": "G5"}})
    assert [len(group.units) for group in scenario.reinforcements] == groups


def test_idle_paratroops_take_no_orders_and_spring_no_ambush(imported):
    idle = {"name": "infus", "behavior": "CANNOT_BE_ACTIVATED_TILL_TURN", "turn": 2}
    scenario = imported({"airdrop": PARATROOPS | {"unit": idle}}, hexagon(*EAST, unit="infger"))
    battle = Battle(scenario=scenario).choose("drop", HOME)
    battle.do(set_hand(ALLIES, "direct-from-hq", "ambush", "move-out")).do(set_hand(AXIS, "direct-from-hq"))
    assert battle.play().ordered == {(8, 24)}
    assert battle.end_turn().play().attack(EAST, HOME).asking == "allies card"
    assert battle.play("move-out").ordered == {HOME, (8, 24)}


def test_the_second_airdrop_waits_for_daylight(imported):
    assert Battle(scenario=imported({"airdrop2": PARATROOPS})).asking == "allies drop"
    battle = Battle(scenario=imported({"airdrop2": PARATROOPS, "night_visibility_rules": True}))
    battle.game.setup.counters.put(battle.game, "visibility", 0, 1)
    assert battle.dice().idle(2).asking == "allies card"
    assert battle.idle(2).choose("drop", HOME).idle(2).army(ALLIES) == {HOME, (8, 24)}


@pytest.mark.parametrize(("has_wagon", "units"), [(True, 2), (False, 1)])
def test_each_car_of_a_supply_train_unloads_once(imported, has_wagon, units):
    cars = {10: "loco"} | ({8: "wagon"} if has_wagon else {})
    track = [
        hexagon(6, col, terrain={"name": "station" if col == 14 else "rail", "orientation": 1})
        | ({"rect_terrain": {"name": cars[col], "orientation": 1}} if col in cars else {})
        for col in range(6, 20, 2)
    ]
    option = {"supply_train_rules": {"side": "ALLIES", "unit": {"name": "inf2us"}}}
    battle = (
        holding(imported(option, *track), "direct-from-hq direct-from-hq move-out").play().move((6, 10), EAST)
    )
    assert ((5, 11) in battle.options("pick"), HOME in battle.options("pick")) == (has_wagon, not has_wagon)
    for place in [(5, 15), (7, 15)][:units]:
        battle.choose("pick", place)
    assert (len(battle.army(ALLIES)), battle.unit((5, 15)).troops.badge) == (2 + units, "special-forces")
    assert (5, 15) not in battle.ordered


def test_the_bots_use_them(imported):
    options = {
        "smoke_screen": {"side": "ALLIES"},
        "armor_breakthrough_rules": TANKS,
        "blowbridge_opt2": {"side": "AXIS"},
    }
    scenario, seen = (
        imported(options, mined(BRIDGE, "ONE_MEDAL_IF_BLOWN"), hexagon(*HOME, unit="infus")),
        set(),
    )

    def watch(game, *_):
        seen.update((event.kind, event.text.split(" at ")[0]) for event in game.events)

    game = play(scenario, 1, observer=watch)
    assert game.outcome().finished
    assert {("marked", "Smoke screen"), ("moved", "arrive"), ("rolled", "the bridge")} <= seen
