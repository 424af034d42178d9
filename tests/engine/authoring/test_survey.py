"""Questions about a scenario as it is set up, which any draft must be able to answer."""

import random

import pytest

from hexwright.engine.authoring.survey import Survey
from hexwright.engine.bots.playing import play
from hexwright.engine.checks import validate
from hexwright.engine.core import game as kernel
from hexwright.engine.text import describe
from hexwright.schema.base.hexes import Hex, disc
from hexwright.schema.base.problems import HexwrightError, errors_in
from hexwright.schema.base.records import write_record
from hexwright.schema.model.scenario import Medal, Troops, read_scenario
from support.battle import position
from support.boards import random_scenario

ME, NEXT, BEYOND = Hex(6, 12), Hex(6, 14), Hex(6, 16)


def test_sight_names_its_blocker():
    survey = Survey(position(ground={NEXT: "forest"}))
    assert survey.sight(ME, BEYOND) == (False, [NEXT], "Sight is blocked by the forest at H7.")
    assert {place for place in disc(ME, 2) if place not in survey.visible_from(ME)} == {ME, BEYOND}


def test_reach_and_odds():
    survey = Survey(position({ME: "artillery"}, {NEXT: "infantry"}))
    assert survey.reach(ME) == dict.fromkeys(set(ME.neighbours()) - {NEXT}, False)
    assert (survey.reach(BEYOND), survey.odds(NEXT, ME).dice) == ({}, 3)
    with pytest.raises(HexwrightError, match="no unit at I7"):
        survey.odds(ME, BEYOND)
    with pytest.raises(HexwrightError, match="off the map"):
        survey.sight(ME, Hex(20, 0))


def test_firepower_adds_up_a_sides_dice():
    fire = Survey(position({ME: "infantry", (4, 14): "armor"}, ground={NEXT: "forest"})).firepower("allies")
    assert [fire.get(place) for place in (NEXT, BEYOND, (8, 10), (0, 0))] == [2 + 1, 3, 2, None]


def test_turns_to_a_medal():
    army = {(6, 0): "infantry", (4, 0): "armor", (8, 0): "artillery", ME: "infantry"}
    turns = Survey(position(army)).turns_to(Medal(at=(ME,)), "allies")
    assert turns == {(6, 0): 3, (4, 0): 3, (8, 0): 7, ME: 0}
    assert Survey(position(army, ground={NEXT: "river"})).turns_to(Medal(at=(NEXT,)), "allies") == {}


def test_what_bars_a_unit_and_what_each_side_needs():
    survey = Survey(position(ground={ME: "hedgehog", NEXT: "bunker"}, targets=(4, 6)))
    assert survey.barred(Troops(type="armor"), ME) == "Hedgehog is closed to armor."
    assert not survey.barred(Troops(type="infantry"), ME)
    assert not survey.barred(Troops(type="artillery"), NEXT)
    assert survey.targets() == {"allies": 4, "axis": 6}


JUNK = [
    None,
    "",
    "banana",
    "allies",
    "A1",
    "Z99 A1",
    "void",
    0,
    1,
    -1,
    99,
    1e99,
    True,
    [],
    [[]],
    [0],
    {},
    {"x": 1},
]
RULES = {
    "combat": {"use": "symbol-dice", "with": {"hill_sight": "height"}},
    "die": ["infantry", "armor", "grenade", "star", "flag"],
    "units": {"infantry": {"move": 2, "dice": [3, 2], "class": "infantry"}, "scout": {"extends": "infantry"}},
    "badges": {"resistance": {"changes": {"figures": 2, "hit_by": ["star"], "class": "infantry"}}},
    "terrain": {"hill": {"height": 1, "cover": {"armor": 1}, "leave_limit": 2, "move_limit": 3}},
    "paths": {"road": {"move_bonus": 1, "cleared_by": ["infantry"]}},
    "cards": {"probe-left": {"sections": {"left": 2}, "effect": "order"}},
}


def slots(data):
    """Every place in some data that holds a value."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from slots(value)


def mangled(seed):
    chance = random.Random(seed)
    data = write_record(random_scenario(seed, "4x4", rules=RULES))
    for _ in range(chance.choice([1, 1, 2, 6])):
        holder, key = chance.choice([*slots(data), *((data, key) for key in data)])
        if chance.random() < 0.2:
            del holder[key]
        else:
            holder[key] = chance.choice(
                [junk.copy() if junk and isinstance(junk, dict | list) else junk for junk in JUNK]
            )
    return read_scenario(data)


def ask_everything(draft):
    survey = Survey(draft)
    hexes = [place for place in disc(Hex(2, 2), 1) if draft.on_map(place)]
    units = [unit.at for unit in draft.units if survey.has_unit(unit.at)]
    survey.targets()
    for unit in draft.units:
        survey.reach(unit.at), survey.visible_from(unit.at), survey.barred(unit, unit.at)
        describe.describe_hex(draft, survey.setup.rules, unit.at)
    for one, other in zip(units, units[1:] + units[:1], strict=True):
        survey.odds(one, other)
    for place in hexes:
        survey.sight(hexes[0], place)
    for side in [*(side.id for side in draft.sides), "nobody"]:
        survey.firepower(side)
        for medal in draft.medals:
            survey.turns_to(medal, side), describe.describe_medal(draft, medal)
    for group in draft.reinforcements:
        describe.describe_group(draft, group)


@pytest.mark.parametrize("batch", range(3))
def test_any_draft_can_be_checked_and_surveyed_and_if_sound_played(batch, monkeypatch):
    monkeypatch.setattr(kernel, "TURN_LIMIT", 10)
    for seed in range(20 * batch, 20 * batch + 20):
        draft = mangled(seed)
        problems = validate(draft)
        assert all(problem.message for problem in problems)
        ask_everything(draft)
        assert errors_in(problems) or play(draft, seed).outcome()
