"""The deck, the section cards and the course of a turn."""

from collections import Counter

import pytest

from hexwright.api import Game
from hexwright.engine.core.actions import Action, Refused
from hexwright.engine.rules.command.cards import deck
from hexwright.schema.model.board import NAMED_SIZES
from support.battle import ALLIES, AXIS, Battle, position

SECTIONS = ("left", "centre", "right")
FAR_OFF = {(0, 24): "infantry"}
# Four units in each section as the board is drawn.
FILES = [[(row, col) for row in (2, 4, 6, 8)] for col in (2, 12, 22)]
LINE = {place: "infantry" for file in FILES for place in file}


def duel(**more):
    return Battle({(8, 0): "infantry"}, FAR_OFF, **more)


def order_all_you_can(battle):
    while battle.asking.endswith(" order"):
        battle.choose("order", min(battle.options("order")))
    return [len(battle.ordered & set(file)) for file in FILES]


def test_the_deck_has_40_section_cards_and_20_tactics():
    by_section = {"recon": (2, 2, 2), "probe": (4, 5, 4), "attack": (3, 4, 3), "assault": (2, 2, 2)}
    sections = {
        f"{name}-{section}": count
        for name, counts in by_section.items()
        for section, count in zip(SECTIONS, counts, strict=True)
    } | {"recon-in-force": 3, "pincer-move": 1, "general-advance": 1}
    pairs = ["direct-from-hq", "move-out", "infantry-assault", "armor-assault", "counter-attack"]
    singles = [
        *("artillery-bombard", "close-assault", "firefight", "dig-in", "behind-enemy-lines"),
        *("medics-and-mechanics", "their-finest-hour", "barrage", "air-power", "ambush"),
    ]
    tactics = dict.fromkeys(pairs, 2) | dict.fromkeys(singles, 1)
    assert (sum(sections.values()), sum(tactics.values())) == (40, 20)
    battle = duel()
    assert Counter([*battle.game.state[deck.DECK], *battle.hand(), *battle.hand(AXIS)]) == sections | tactics


def test_the_die():
    faces = Counter(duel().game.setup.rules.die)
    assert faces == {"infantry": 2, "armor": 1, "grenade": 1, "star": 1, "flag": 1}


def test_each_side_is_dealt_its_hand_and_the_named_side_starts():
    sides = [{"id": "allies", "cards": 6}, {"id": "axis", "seat": "top", "cards": 2}]
    scenario = position({(8, 0): "infantry"}, FAR_OFF, sides=sides, first="axis")
    games = [Game(scenario, seed) for seed in (1, 1, 2)]
    hands = [game.view("allies").hand for game in games]
    assert (games[0].to_act, len(hands[0]), len(games[0].view("axis").hand)) == ("axis", 6, 2)
    assert hands[0] == hands[1] != hands[2]


@pytest.mark.parametrize(("name", "count"), [("recon", 1), ("probe", 2), ("attack", 3), ("assault", 4)])
@pytest.mark.parametrize("section", range(3))
def test_a_section_card_orders_so_many_from_the_players_own_left(name, count, section):
    card, expected = f"{name}-{SECTIONS[section]}", [count * (each == section) for each in range(3)]
    assert order_all_you_can(Battle(LINE, FAR_OFF, hand=card).play(card)) == expected
    assert (
        order_all_you_can(Battle(FAR_OFF, LINE, their_hand=card, first="axis").play(card)) == expected[::-1]
    )


@pytest.mark.parametrize(
    ("card", "counts"),
    [("recon-in-force", [1, 1, 1]), ("pincer-move", [2, 0, 2]), ("general-advance", [2, 2, 2])],
)
def test_cards_for_several_sections(card, counts):
    assert order_all_you_can(Battle(LINE, FAR_OFF, hand=card).play(card)) == counts


@pytest.mark.parametrize(("other", "barred"), [((8, 2), (8, 12)), ((8, 12), (8, 2))])
def test_a_unit_on_a_section_line_fills_one_order_from_either_side(other, barred):
    army = dict.fromkeys([(3, 7), (8, 2), (8, 12), (8, 22)], "infantry")
    battle = Battle(army, FAR_OFF, hand="recon-in-force").play("recon-in-force").choose("order", (3, 7))
    assert battle.options("order") == {other, barred, (8, 22)}
    assert battle.choose("order", other).options("order") == {(8, 22)}


def test_three_units_on_one_line_share_two_orders():
    army = dict.fromkeys([(3, 7), (5, 7), (7, 7)], "infantry")
    battle = Battle(army, FAR_OFF, hand="recon-in-force").play("recon-in-force")
    order_all_you_can(battle)
    assert len(battle.ordered) == 2


@pytest.mark.parametrize(
    ("size", "hexes", "lines"),
    [("standard", 113, (7, 17, 24)), ("breakthrough", 213, (7, 17, 24)), ("overlord", 230, (17, 33, 50))],
)
def test_the_boards_and_their_sections(size, hexes, lines):
    row = [(1, col) for col in range(1, 2 * NAMED_SIZES[size].columns - 2, 2)]
    for section, low, high in zip(SECTIONS, (0, *lines), lines, strict=False):
        card = f"assault-{section}"
        battle = Battle(dict.fromkeys(row, "infantry"), {(8, 0): "infantry"}, board={"size": size}, hand=card)
        assert battle.play(card).ordered == {place for place in row if low <= place[1] <= high}
    assert len(battle.game.grid.hexes) == hexes


def test_spare_orders_lapse_and_only_ordered_units_act():
    battle = Battle(LINE, FAR_OFF, hand="attack-left").play("attack-left", (8, 2))
    assert battle.ordered == {(8, 2)}
    assert not battle.options("move", (6, 2))
    assert not battle.end_turn().ordered


def test_a_card_with_nobody_to_order_is_played_to_no_effect():
    battle = duel(hand="attack-right", top="barrage").play("attack-right")
    assert (battle.asking, battle.hand()) == ("axis card", ["barrage"])


def test_a_unit_moves_once_and_battles_once():
    battle = Battle({(6, 12): "armor", (6, 16): "armor"}, {(3, 13): "infantry"}).play()
    assert not battle.move((6, 12), (5, 13)).options("move", (5, 13))
    battle.attack((5, 13), (3, 13))
    assert battle.asking == "allies battle"
    assert not battle.options("battle", (5, 13))


@pytest.mark.parametrize(
    ("unit", "faces", "left"),
    [
        ("infantry", "infantry infantry armor", 2),
        ("infantry", "grenade star star", 3),
        ("armor", "armor grenade infantry", 1),
        ("armor elite-armor", "armor armor armor", 1),
        ("infantry resistance", "infantry", 2),
        ("infantry special-forces", "infantry", 3),
        ("artillery", "infantry armor star", 2),
        ("artillery", "grenade", 1),
    ],
)
def test_what_hits_what(unit, faces, left):
    battle = Battle({(6, 12): "infantry 1/4"}, {(6, 14): unit}).play().attack((6, 12), (6, 14), faces)
    assert (battle.rolled, battle.figures((6, 14))) == ([3], left)


def test_the_odds_of_an_attack():
    odds = Battle({(6, 12): "infantry"}, {(6, 14): "armor 2"}).odds((6, 12), (6, 14))
    assert odds.expected_hits == pytest.approx(1)
    assert odds.hit_chance == pytest.approx(19 / 27)
    assert odds.kill_chance == pytest.approx(7 / 27)


def test_recon_draws_two_and_keeps_one():
    battle = duel(hand="recon-right firefight", top="barrage dig-in").play("recon-right")
    assert {action.option for action in battle.game.legal_actions()} == {"barrage", "dig-in"}
    assert battle.choose("discard", option="dig-in").hand() == ["barrage", "firefight"]
    assert battle.asking == "axis card"


def test_a_growing_hand():
    battle, sizes = duel(hand="probe-left probe-right", draws=(2, 2), top="attack-left " * 3), []
    for _ in range(4):
        sizes.append((len(battle.idle(2).hand()), len(battle.hand(AXIS))))
    assert sizes == [(3, 1), (4, 1), (4, 1), (4, 1)]


def test_recon_does_not_stunt_a_growing_hand():
    battle = duel(hand="recon-right", draws=(2,), top="barrage dig-in firefight").play("recon-right")
    assert battle.choose("discard", option="dig-in").hand() == ["barrage", "firefight"]


def test_an_empty_deck_is_remade_from_the_shuffled_discards():
    battle = duel()
    while battle.game.state[deck.DECK]:
        battle.idle()
    discards = battle.game.state[deck.DISCARDS]
    assert len(discards) == 58
    remade = battle.idle().game.state[deck.DECK]
    assert len(remade) + len(battle.game.state[deck.DISCARDS]) == 58
    assert len(remade) >= 57
    assert remade[:20] not in (discards[:20], discards[1:21], discards[2:22])


def test_a_card_that_is_not_held_cannot_be_played():
    with pytest.raises(Refused, match="not in your hand"):
        duel().do(Action("play", option="barrage"))


def test_turns_alternate():
    battle = duel().idle(4)
    turns = [(event.side, event.amount) for event in battle.events if event.kind == "turn-started"]
    assert turns == [(ALLIES, 1), (AXIS, 1), (ALLIES, 2), (AXIS, 2), (ALLIES, 3)]
