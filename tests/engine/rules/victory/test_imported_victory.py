"""The kinds of victory that .m44 files have. Cases 24 to 26 are those of the expansions' rules sheet."""

import json
from dataclasses import replace

import pytest

from hexwright.engine.authoring.m44 import export_m44
from hexwright.engine.core.referee import set_hand
from hexwright.schema.base.data import EMPTY
from hexwright.schema.formats.m44.importing import import_m44
from support.battle import ALLIES, Battle
from support.m44 import hexagon, m44, write_m44

HOME, EAST, BEYOND = (6, 12), (6, 14), (6, 16)
CORNERS = (hexagon(0, 0, unit="infger"), hexagon(8, 24, unit="infus"))
GROUP = ["H3", "I3"]
"""East of home, and beyond, as the files number rows."""


@pytest.fixture
def imported(tmp_path):
    def scenario(*hexagons, options=(), **info):
        info = {"victory_player1": 9, "victory_player2": 9, **info}
        found = import_m44(write_m44(tmp_path, m44(*hexagons, options=dict(options), **info)))
        assert [line for line in found.unenforced if not line.startswith("Note")] == []
        return found

    return scenario


def turn(battle, *moves):
    number, side = battle.game.turns, battle.game.active
    battle.do(set_hand(side, "direct-from-hq")).play("direct-from-hq", *(start for start, _ in moves))
    for start, end in moves:
        battle.move(start, end)
    return battle.end_turn() if battle.game.turns == number and not battle.winner else battle


def tagged(place, name="medal0", group=(), terrain=None, unit=None, **terms):
    tag = {"name": name, "medal": terms, **({"group": list(group)} if group else {})}
    return hexagon(*place, tags=[tag], **{k: v for k, v in (("unit", unit), ("terrain", terrain)) if v})


@pytest.mark.parametrize(("term", "scores"), [("majority", (1, 0)), ("sole_control", (0, 0))])
def test_case_24(imported, term, scores):
    group = tagged(HOME, group=GROUP, unit="infus", **{term: True})
    units = hexagon(*EAST, unit="infus"), hexagon(*BEYOND, unit="infger")
    assert Battle(scenario=imported(group, *units)).scores == scores


def test_sole_control_comes_when_the_last_enemy_leaves(imported):
    group = tagged(HOME, group=GROUP, unit="infus", sole_control=True)
    battle = turn(Battle(scenario=imported(group, hexagon(*BEYOND, unit="infger"))))
    assert turn(battle, (BEYOND, (6, 18))).scores == (1, 0)


def test_case_25(imported):
    scenario = imported(tagged(HOME, unit="infus", last_to_occupy=True), hexagon(4, 12, unit="infger"))
    battle = turn(Battle(scenario=scenario), (HOME, (8, 12)))
    assert battle.scores == (1, 0)
    assert turn(battle, ((4, 12), HOME)).scores == (0, 1)


def test_a_permanent_majority_is_kept(imported):
    group = tagged(HOME, group=GROUP, unit="infus", majority=True, permanent=True)
    battle = turn(Battle(scenario=imported(group, hexagon(4, 14, unit="infger"))), (HOME, (8, 12)))
    assert turn(battle, ((4, 14), EAST)).scores == (1, 0)


@pytest.mark.parametrize(("name", "scores"), [("medal4", (0, 0)), ("medal5", (0, 1)), ("medal9", (0, 1))])
def test_any_other_number_is_for_the_axis(imported, name, scores):
    assert Battle(scenario=imported(tagged(HOME, name, unit="infger"), *CORNERS)).scores == scores


def test_tents_go_when_their_medal_is_won_as_a_turn_starts(imported):
    tents = tagged(HOME, "medal1", terrain="dcamp", turn_start=True, permanent=True)
    battle = turn(Battle(scenario=imported(tents, hexagon(*EAST, unit="infus"), *CORNERS)), (EAST, HOME))

    def terrain():
        return battle.game.ground.tiles[battle.hex(HOME)].layers[0].id

    assert (battle.scores, terrain()) == ((0, 0), "tents")
    assert (turn(battle).scores, terrain()) == ((1, 0), "open")


@pytest.mark.parametrize(
    ("sections", "enemies", "medals"),
    [([0, 1, 2], [(3, 7)], 1), ([0, 1, 2], [(3, 7), (3, 17)], 0), ([0], [(3, 3)], 0), ([0], [(3, 21)], 1)],
)
def test_case_26(imported, sections, enemies, medals):
    option = {"empty_section_medals": {"side": "ALLIES", "sections": sections, "count_for": 1}}
    scenario = imported(CORNERS[1], *(hexagon(*at, unit="infger") for at in enemies), options=option)
    assert Battle(scenario=scenario).scores == (medals, 0)


def test_the_medal_for_an_empty_section_goes_when_an_enemy_comes_back(imported):
    option = {"empty_section_medals": {"side": "ALLIES", "sections": [0], "count_for": "2"}}
    battle = turn(Battle(scenario=imported(CORNERS[1], hexagon(2, 10, unit="infger"), options=option)))
    assert battle.scores == (2, 0)
    assert turn(battle, ((2, 10), (2, 6))).scores == (0, 0)


def at_an_exit(unit):
    return hexagon(0, 12, unit=unit, tags=[{"name": "tag4", "behavior": "EXIT_MARKER", "side": "ALLIES"}])


def leave(battle):
    return battle.do(set_hand(ALLIES, "direct-from-hq")).play("direct-from-hq").choose("exit")


@pytest.mark.parametrize(("unit", "medals"), [("infus", 2), ("tankus", 1)])
def test_infantry_exits_can_count_double(imported, unit, medals):
    scenario = imported(at_an_exit(unit), *CORNERS, options={"infantry_exit_counts_2": True})
    assert leave(Battle(scenario=scenario)).scores == (medals, 0)


def test_a_target_wins_only_once_a_unit_has_left(imported):
    option = {"must_have_unit_exit": {"side": "ALLIES", "min_nbr_units": "1"}}
    held = tagged(HOME, "medal1", unit="infus")
    battle = Battle(scenario=imported(held, at_an_exit("infus"), *CORNERS, options=option, victory_player2=1))
    assert (battle.scores, battle.winner) == ((1, 0), None)
    assert leave(battle).winner == "allies"


def test_a_designers_own_are_written_as_the_files_have_them(imported):
    options = {
        "empty_section_medals": {"side": "AXIS", "count_for": 2, "sections": [0, 2]},
        "must_have_unit_exit": {"side": "AXIS", "min_nbr_units": 3},
        "infantry_exit_counts_2": True,
    }
    terms = [{"sole_control": True, "last_to_occupy": True}, {"permanent": True, "majority": True}]
    medals = (tagged(place, "medal2", **each) for place, each in zip((HOME, EAST), terms, strict=True))
    scenario = imported(*medals, *CORNERS, options=options)
    own = replace(scenario, m44=EMPTY, medals=tuple(replace(each, m44=EMPTY) for each in scenario.medals))
    written = json.loads(export_m44(own).content)
    tags = [tag for each in written["board"]["hexagons"] for tag in each.get("tags", ())]
    assert (written["game_info"]["options"], tags) == (
        options,
        [{"name": "medal2", "medal": t} for t in terms],
    )
