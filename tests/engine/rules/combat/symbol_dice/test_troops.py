"""Each expansion unit and badge, against the rules sheet."""

import pytest

from hexwright.engine.text.describe import describe_badge
from hexwright.schema.catalog.rulebook import rules_for
from support.battle import position
from support.expansion import EAST, FAR, HOME, dice, expanded

BEACH = {"face": "beach"}


def dice_by_range(unit, ground=None, **more):
    start = (6, 0)
    battles = (expanded({start: unit}, {(6, 2 * n): "infantry"}, ground, **more) for n in range(1, 10))
    return [count for n, battle in enumerate(battles, 1) if (count := battle.odds(start, (6, 2 * n)).dice)]


@pytest.mark.parametrize(
    ("unit", "figures", "move", "move_and_battle", "by_range"),
    [
        ("infantry engineers", 4, 2, 1, [3, 2, 1]),
        ("japanese-infantry", 4, 2, 1, [4, 2, 1]),
        ("infantry anti-tank", 4, 2, 1, [3, 2, 1]),
        ("infantry early-anti-tank", 4, 2, 0, [3, 2, 1]),
        ("infantry mortar", 4, 2, 1, [3, 2, 1, 1]),
        ("infantry early-mortar", 4, 2, 0, [3, 2, 1]),
        ("infantry sniper", 1, 2, 2, [1] * 5),
        ("artillery mobile-artillery", 2, 2, 1, [3, 3, 2, 2, 1, 1]),
        ("artillery heavy-anti-tank", 2, 1, 0, [2, 2, 2, 2]),
        ("artillery big-gun", 2, 1, 0, [3, 3, 2, 2, 1, 1, 1, 1]),
        ("armor flame-tank", 3, 3, 3, [3, 3, 3]),
        ("armor tiger", 1, 3, 3, [3, 3, 3]),
    ],
)
def test_figures_moves_and_dice(unit, figures, move, move_and_battle, by_range):
    battle = expanded({(4, 12): unit})
    reach = battle.reach((4, 12))
    assert battle.figures((4, 12)) == figures
    assert [reach[4, 12 + 2 * n] for n in range(1, 5) if (4, 12 + 2 * n) in reach] == [
        n <= move_and_battle for n in range(1, move + 1)
    ]
    assert dice_by_range(unit) == by_range


@pytest.mark.parametrize(
    ("unit", "close", "far"),
    [("infantry engineers", 3, 1), ("armor flame-tank", 2, 1), ("infantry sniper", 1, 1)],
)
def test_cover_against_it(unit, close, far):
    assert [dice(unit, "infantry", {at: "town"}, at) for at in (EAST, FAR)] == [close, far]


def test_engineers_battle_and_clear_wire_together():
    battle = (
        expanded({HOME: "infantry engineers"}, {EAST: "infantry"}, {HOME: "wire"}).play().attack(HOME, EAST)
    )
    assert (battle.rolled, battle.ground(HOME)) == ([2], ["open"])


@pytest.mark.parametrize(("start", "cleared"), [(HOME, True), ((6, 10), False)])
def test_engineers_clear_mines_if_they_could_battle(start, cleared):
    rules = {"obstacles": {"minefield": {"hazard": {"dice": [2]}}}}
    battle = expanded({start: "infantry engineers"}, {FAR: "infantry"}, {EAST: "minefield:axis"}, rules=rules)
    battle.play().dice().move(start, EAST).to_battle()
    assert (battle.ground(EAST) == ["open"], battle.rolled, battle.asking) == (
        cleared,
        [2] * (not cleared),
        "axis card",
    )


def test_engineers_standing_on_mines_may_clear_them():
    battle = expanded({HOME: "infantry engineers"}, {}, {HOME: "minefield:axis"}).play().to_battle()
    assert battle.choose("clear").ground(HOME) == ["open"]


def test_japanese_infantry_has_its_extra_die_only_at_full_strength():
    assert dice("japanese-infantry 3/4", "infantry") == 3
    assert dice("japanese-infantry engineers", "infantry", {EAST: "town"}) == 4


@pytest.mark.parametrize(
    ("ground", "flags", "row"), [("open", 1, 4), ("open", 2, 3), ("sandbag", 2, 4), ("church", 3, 3)]
)
def test_japanese_infantry_must_ignore_flags(ground, flags, row):
    battle = expanded({(5, 13): "artillery"}, {(4, 12): "japanese-infantry"}, {(4, 12): ground})
    battle.play().attack((5, 13), (4, 12), "flag " * flags)
    assert {end[0] for end in battle.options("retreat")} == ({row} if row < 4 else set())
    assert battle.figures((4, 12)) == 4


def test_japanese_infantry_may_move_two_but_then_only_close_assault():
    battle = expanded(
        {HOME: "japanese-infantry", (5, 19): "infantry"}, {(6, 18): "infantry 1", (4, 16): "infantry"}
    )
    assert (battle.reach(HOME)[FAR], battle.reach(HOME)[6, 8]) == (True, False)
    battle.play().move(HOME, FAR).to_battle()
    assert battle.options("battle", FAR) == {(6, 18)}
    battle.attack((5, 19), (6, 18), "grenade").finish("take-ground")
    assert battle.asking == "axis card"


@pytest.mark.parametrize(
    ("unit", "target", "moves", "hits"),
    [
        ("infantry anti-tank", "armor", False, 1),
        ("infantry anti-tank", "armor", True, 0),
        ("infantry anti-tank", "infantry", False, 0),
        ("artillery heavy-anti-tank", "armor", False, 1),
        ("artillery heavy-anti-tank", "infantry", False, 0),
        ("infantry sniper", "infantry", True, 1),
    ],
)
def test_when_a_star_hits(unit, target, moves, hits):
    battle = expanded({HOME if moves else EAST: unit}, {FAR: target}).play()
    if moves:
        battle.move(HOME, EAST)
    odds, before = battle.odds(EAST, FAR), battle.figures(FAR)
    assert odds.expected_hits == pytest.approx(odds.dice * ((3 if target == "infantry" else 2) + hits) / 6)
    miss = "armor" if target == "infantry" else "infantry"
    assert before - battle.attack(EAST, FAR, f"star {miss} {miss}").figures(FAR) == hits


@pytest.mark.parametrize("badge", ["anti-tank", "early-anti-tank", "mortar", "early-mortar"])
def test_heavy_weapons_take_no_ground(badge):
    battle = expanded({HOME: f"infantry {badge}"}, {EAST: "infantry 1"}).play().attack(HOME, EAST, "grenade")
    assert battle.asking == "axis card"


def test_an_unmoved_mortar_ignores_sight_and_cover():
    ground = {EAST: "forest", FAR: "town"}
    assert dice("infantry mortar", "infantry", ground, FAR) == 2
    battle = expanded({(6, 10): "infantry mortar"}, {FAR: "infantry"}, ground).play().move((6, 10), HOME)
    assert battle.odds(HOME, FAR).dice == 0


def test_a_heavy_anti_tank_gun_needs_sight():
    assert dice("artillery heavy-anti-tank", "armor", {EAST: "forest"}, FAR) == 0


def test_a_sniper_battles_on_entering_any_cover_but_never_at_armor():
    ground = {FAR: "church", (6, 8): "jungle", (4, 12): "ruins"}
    assert all(expanded({HOME: "infantry sniper"}, {}, ground).reach(HOME)[at] for at in ground)
    odds = expanded({HOME: "infantry sniper"}, {FAR: "armor"}).odds(HOME, FAR)
    assert (odds.dice, odds.refusal) == (0, "Rifle only: Sniper cannot make this attack.")


def test_a_sniper_falls_only_to_a_grenade_runs_far_and_gives_no_medal():
    def attacked(faces):
        return expanded({HOME: "infantry"}, {EAST: "infantry sniper"}).play().attack(HOME, EAST, faces)

    assert {row for row, _ in attacked("infantry infantry flag").options("retreat")} == {5, 4, 3}
    assert (attacked("grenade").figures(EAST), attacked("grenade").scores) == (0, (0, 0))


@pytest.mark.parametrize(
    ("faces", "left", "rolled"),
    [("armor grenade star armor flag", 1, [3, 2]), ("armor star star grenade", 0, [3, 1]), ("star", 1, [3])],
)
def test_hits_on_a_tiger_are_rolled_again_and_only_a_grenade_kills(faces, left, rolled):
    battle = expanded({HOME: "armor"}, {FAR: "armor tiger"})
    assert battle.odds(HOME, FAR).kill_chance == pytest.approx(1 - (1 - 2 / 6 / 6) ** 3)
    assert (battle.play().attack(HOME, FAR, faces).figures(FAR), battle.rolled) == (left, rolled)


def test_a_big_gun_gains_a_die_on_a_unit_that_it_has_hit_until_either_moves():
    for mover, turn in ((FAR, "axis"), (HOME, "allies")):
        battle = expanded({HOME: "artillery big-gun"}, {FAR: "infantry"}, top="probe-centre")
        battle.play().attack(HOME, FAR, "infantry")
        assert battle.odds(HOME, FAR).working == "3 + 1 Ranged in = 4"
        if turn == "axis":
            assert battle.play().move(mover, EAST).odds(HOME, EAST).dice == 3
        else:
            assert battle.idle().play("probe-centre").move(mover, EAST).odds(EAST, FAR).dice == 3


def test_a_big_gun_marks_three_units_at_most_and_none_that_it_misses():
    targets = [(4, 8), (4, 10), (4, 12), (4, 14), (4, 16)]
    rules = {"cards": {"direct-from-hq": {"battles": 5}}}
    battle = expanded({HOME: "artillery big-gun"}, dict.fromkeys(targets, "infantry"), rules=rules).play()
    for target in targets:
        battle.attack(HOME, target, "infantry" * (target != (4, 16)))
    assert [battle.odds(HOME, target).dice for target in targets] == [2, 4, 4, 4, 2]


def test_a_destroyer_sails_two_and_battles_but_keeps_off_the_beach():
    battle = expanded(
        {(8, 12): "destroyer"}, {(0, 12): "infantry", (5, 11): "infantry"}, {(3, 13): "forest"}, board=BEACH
    )
    assert battle.reach((8, 12)) == dict.fromkeys([(8, 8), (8, 10), (8, 14), (8, 16)], True)
    assert [battle.odds((8, 12), at).dice for at in ((5, 11), (0, 12))] == [2, 1]
    battle.play().move((8, 12), (8, 8)).attack((8, 8), (5, 11), "infantry")
    assert (battle.figures((8, 8)), battle.odds((8, 8), (5, 11)).dice) == (3, 3)


def test_a_destroyer_is_hit_as_a_gun_is_and_may_ignore_a_flag():
    battle = expanded({(8, 12): "destroyer"}, {(6, 12): "armor"}, board=BEACH).idle()
    assert battle.play().attack((6, 12), (8, 12), "grenade armor flag").figures((8, 12)) == 2


def test_a_train_keeps_to_the_railway():
    battle = expanded({HOME: "locomotive"}, paths={"railway": [(6, col) for col in range(8, 22, 2)]})
    assert set(battle.reach(HOME)) == {(6, 8), (6, 10), EAST, FAR, (6, 18)}


def test_wording():
    rules = rules_for(position(ruleset="card-battles-expanded"))
    assert (
        describe_badge(rules, rules.badges["anti-tank"])
        == "for infantry: a star hits against armor if unmoved; does not take ground"
    )
    assert describe_badge(rules, rules.badges["flame-tank"]) == "for armor: cover is at most 1 at range 1"
