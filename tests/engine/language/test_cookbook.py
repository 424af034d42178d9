"""Every recipe of the cookbook is sound, and does what the page says."""

import pytest

from hexwright.engine.authoring.rules_text import rules_in_force
from hexwright.engine.bots import make_bot
from hexwright.engine.bots.playing import play
from hexwright.engine.checks.rules_files import validate_rules_file
from hexwright.engine.core import referee
from support.battle import ALLIES, AXIS, position
from support.manual import blocks
from support.variants import FAR, HERE, NEXT, THREE_OFF, TWO_OFF, Trial, write, zone

RECIPES = {block.heading: block.text for block in blocks("cookbook", "yaml")}
RESERVE = [{"id": "reserve", "side": "axis", "arrives": "called", "units": ["armor"]}]
CROSSROADS = [zone("crossroads", HERE, NEXT)]


def a_new_unit(trial):
    battle = trial({HERE: "heavy-tank"}, {(6, 20): "heavy-tank 1", FAR: "infantry"})
    assert (len(battle.reach(HERE)), battle.figures(HERE)) == (18, 3)
    assert (battle.play().attack(HERE, (6, 20), "armor").rolled, battle.scores) == ([2], (2, 0))


def new_terrain(trial):
    battle = trial(
        {HERE: "armor", (5, 13): "infantry"}, {TWO_OFF: "infantry"}, {NEXT: "swamp", TWO_OFF: "swamp"}
    )
    assert (NEXT in battle.reach(HERE), battle.reach((5, 13))[NEXT], battle.odds(HERE, TWO_OFF).dice) == (
        False,
        False,
        3,
    )


def a_new_card(trial):
    battle = trial(axis={NEXT: "armor"}, hand="big-push")
    assert battle.play("big-push").attack(HERE, NEXT).rolled == [4]
    fresh = trial(scenario=battle.scenario)
    assert (len(fresh.hand(ALLIES)), len(fresh.hand(AXIS))) == (1, 2)
    assert "only 0" in fresh.game.refusal(referee.set_hand(ALLIES, "air-power"))


def deadlier_dice(trial):
    assert trial(axis={NEXT: "artillery"}).odds(HERE, NEXT).expected_hits == pytest.approx(3 * 2 / 6)


def worn_down_units(trial):
    battle = trial({HERE: "infantry 2/4", TWO_OFF: "armor 1/3"}, {NEXT: "infantry"})
    assert [battle.odds(*pair).dice for pair in ((HERE, NEXT), (TWO_OFF, NEXT), (NEXT, HERE))] == [2, 3, 3]


def high_ground(trial):
    battle = trial(axis={(6, 20): "infantry"}, ground={HERE: "hill"})
    assert (battle.odds(HERE, (6, 20)).dice, battle.odds((6, 20), HERE).in_range) == (1, False)


def supply_lines(trial):
    pincer = {NEXT: "infantry", (6, 10): "infantry"}
    battle = trial({HERE: "armor"}, pincer)
    assert (battle.odds(HERE, NEXT).dice, len(battle.reach(HERE))) == (2, 4)
    assert trial({HERE: "armor", (7, 13): "armor"}, pincer).odds(HERE, NEXT).dice == 3
    assert trial({HERE: "armor"}, {NEXT: "infantry"}).odds(HERE, NEXT).dice == 3
    river = {(7, col): "river" for col in range(1, 24, 2)}
    assert len(trial(ground=river).reach(HERE)) == 4
    assert len(trial(ground=river | {(7, 1): "river bridge"}).reach(HERE)) > 4


def zones_of_control(trial):
    reach = trial({HERE: "armor"}, {(5, 15): "infantry"}).reach(HERE)
    assert (NEXT in reach, THREE_OFF in reach, (6, 6) in reach) == (True, False, True)


def leaders(trial):
    for place, stays in (((5, 15), True), (FAR, False)):
        battle = trial(axis={NEXT: "infantry", place: "armor leader"}).play().attack(HERE, NEXT, "flag")
        assert ("Stand firm" in battle.buttons) == stays


def exploding_dice(trial):
    battle = trial(axis={NEXT: "infantry 9"}).play()
    assert battle.attack(HERE, NEXT, "grenade grenade star grenade armor infantry").figures(NEXT) == 5
    assert battle.rolled[-1] == 6


def opportunity_fire(trial):
    battle = trial({HERE: "armor"}, {(3, 15): "armor"}).play().dice("armor").move(HERE, THREE_OFF)
    assert (battle.asking, battle.unit(NEXT).side) == ("axis pick", ALLIES)
    battle.press("Not now").press("Armor at H4")
    assert (battle.rolled, battle.figures(THREE_OFF), battle.asking) == ([2], 2, "allies battle")


def morale_checks(trial):
    for roll, asked in ((3, "axis card"), (4, "axis retreat")):
        battle = trial(axis={NEXT: "infantry"}).play().done().roll("grenade", "star", "star", roll)
        assert battle.choose("battle", NEXT).asking == asked


def hidden_set_up(trial):
    battle = trial(ground={THREE_OFF: "forest", (0, 2): "forest"}).press("J7")
    battle.do(referee.set_hand(ALLIES, "probe-centre"))
    assert (battle.unit(THREE_OFF), battle.game.setup.markers.seen(battle.game, (ALLIES,))) == (None, [])
    assert battle.play("probe-centre").move(HERE, NEXT).unit(THREE_OFF).side == AXIS


def stratagems(trial):
    battle = trial(axis={NEXT: "infantry"})
    battle.game.state |= {"deck.stratagems.hand.0": ("volley",), "deck.stratagems.hand.1": ("feint",)}
    battle.play().attack(HERE, NEXT)
    assert battle.game.copy().apply(battle.game.legal_actions()[0])[-1].kind == "turn-started"
    assert battle.done().press("Play Volley").rolled[-1] == 5


def minefields(trial):
    battle = trial({HERE: "armor"}, ground={NEXT: "mines"})
    assert THREE_OFF not in battle.reach(HERE)
    battle.play().dice("armor").move(HERE, NEXT)
    assert (battle.rolled, battle.figures(NEXT), battle.ground(NEXT)) == ([2], 2, ["open"])


def veterans(trial):
    battle = trial(axis={TWO_OFF: "infantry 1", (4, 12): "infantry"}).play().attack(HERE, TWO_OFF, "grenade")
    assert HERE in battle.play().attack((4, 12), HERE, "flag").options("retreat")


def field_hospital(trial):
    places = [FAR, (0, 8), TWO_OFF]
    battle = trial(axis=dict.fromkeys(places, "infantry 2/4"), ground={FAR: "town", TWO_OFF: "town"}).idle()
    assert [battle.figures(place) for place in places] == [3, 2, 2]


def call_up_the_reserve(trial):
    battle = trial(axis=dict.fromkeys([FAR, (0, 2), (0, 4)], "infantry"), reinforcements=RESERVE)
    assert battle.do(referee.set_figures(1, 0)).idle().asking == "axis card"
    assert battle.do(referee.set_figures(2, 0)).idle(2).asking == "axis place"


def ammunition(trial):
    battle = trial({HERE: "artillery"}, {THREE_OFF: "infantry"})
    for _ in range(3):
        battle.do(referee.set_hand(ALLIES, "probe-centre")).play("probe-centre").attack(
            HERE, THREE_OFF
        ).idle()
    assert (battle.rolled, battle.odds(HERE, THREE_OFF).dice, battle.odds(THREE_OFF, HERE).dice) == (
        [2] * 3,
        0,
        1,
    )


def pinned_down(trial):
    battle = trial(axis={TWO_OFF: "armor"}).play().attack(HERE, TWO_OFF, "flag").choose("retreat", (5, 15))
    assert (battle.asking, battle.odds((5, 15), HERE).dice) == ("axis card", 0)
    assert battle.idle().odds((5, 15), HERE).dice == 3


def army_morale(trial):
    battle = trial(axis={FAR: "armor", (0, 2): "infantry", (0, 4): "infantry", (0, 6): "infantry"})
    assert [battle.do(referee.set_figures(n, 0)).counter("morale", AXIS) for n in (1, 2, 3)] == [2, 1, 0]
    assert battle.winner == "allies"


def fortunes_of_war(trial):
    battle = trial().roll(6, 6, 6, 6, 5, 6).idle()
    assert battle.scores == (0, 0)
    assert (battle.idle(2).scores, len(battle.hand(AXIS))) == ((1, 0), 2)


def dig_in(trial):
    battle = trial({HERE: "infantry", NEXT: "infantry"}, top="probe-centre").play()
    battle.press("Dig in").press("Not now")
    assert (battle.ground(HERE), battle.ground(NEXT)) == (["open", "sandbag"], ["open"])
    battle.move(HERE, (5, 11)).end_turn().idle().play("probe-centre")
    assert battle.game.decision.prompt(battle.game) == "Does Infantry at H7 dig in?"


def off_board_artillery(trial):
    battle = trial(axis={FAR: "armor", THREE_OFF: "infantry", (4, 12): "armor"})
    assert battle.buttons == ["Hold fire", "Shell Infantry at J7", "Shell Armor at G5"]
    battle.dice("infantry").choose("choose", THREE_OFF)
    assert (battle.rolled, battle.figures(THREE_OFF)) == ([3], 3)
    battle.idle(2).dice("infantry").do(make_bot("greedy", 0, "allies").choose(battle.game.view("allies")))
    assert (battle.figures(THREE_OFF), battle.idle(2).asking) == (2, "allies card")


def points_for_ground(trial):
    assert trial(zones=CROSSROADS).idle(3).scores == (2, 0)
    assert trial(axis={NEXT: "armor"}, zones=CROSSROADS).idle(3).scores == (0, 0)


def hold_until_nightfall(trial):
    assert trial().do(referee.set_round(8)).idle().winner is None
    assert trial().do(referee.set_round(8)).idle(2).winner == "axis"
    assert trial().do(referee.set_round(8)).do(referee.set_score(ALLIES, 1)).idle(2).winner == "allies"


def test_there_are_a_dozen_recipes_at_least_and_one_to_a_heading():
    assert len(blocks("cookbook")) == len(RECIPES) >= 12


@pytest.mark.parametrize("heading", RECIPES)
def test_a_recipe(tmp_path, heading):
    path = write(tmp_path / "recipe.yaml", RECIPES[heading])
    assert validate_rules_file(path, "variant") == []
    check = globals()[heading.lower().replace(" ", "_").replace("-", "_")]
    check(lambda *forces, **more: Trial(*forces, variants=[str(path)], **more))


def test_all_the_recipes_play_together_and_can_be_put_into_words(tmp_path):
    paths = [str(write(tmp_path / f"{n}.yaml", text)) for n, text in enumerate(RECIPES.values())]
    scenario = position(
        {HERE: "infantry", (7, 11): "heavy-tank", (8, 12): "artillery", (7, 15): "infantry"},
        {(3, 13): "infantry", (2, 12): "armor", (2, 16): "infantry", (3, 9): "infantry"},
        {(5, 13): "mines", (4, 12): "swamp", (3, 13): "hill", (7, 15): "town"},
        variants=paths,
        zones=CROSSROADS,
        reinforcements=RESERVE,
    )
    assert all(play(scenario, seed).outcome().finished for seed in range(3))
    assert len({line.changed_by for line in rules_in_force(scenario) if line.changed_by}) == len(RECIPES)
