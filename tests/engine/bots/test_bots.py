"""The greedy bot beats chance, and does the plainly right thing in small positions."""

import pytest

from hexwright.engine.bots import make_bot
from hexwright.engine.bots.playing import play
from hexwright.engine.checks import prepare
from hexwright.engine.core.plugins import PluginError
from support.battle import ALLIES, AXIS, Battle, labels, position

ME, NEXT = (6, 12), (6, 14)
FAR_OFF = {(0, 24): "infantry"}


def turned(things):
    return {(8 - row, 24 - col): thing for (row, col), thing in things.items()}


def even_map(seats=("bottom", "top")):
    """The same from either seat: half of it, and that half turned about the middle."""
    army = {(7, col): "infantry" for col in (3, 9, 15, 21)} | {(8, 6): "armor", (8, 18): "armor"}
    army[8, 12] = "artillery"
    ground = {(5, 5): "forest", (6, 14): "town", (5, 19): "hill", (4, 8): "hedgerow"}
    sides = [
        {"id": side, "seat": seat, "cards": 5, "medals": 4}
        for side, seat in zip(("allies", "axis"), seats, strict=True)
    ]
    armies = (army if seat == "bottom" else turned(army) for seat in seats)
    return position(*armies, ground | turned(ground), sides=sides, first="allies")


@pytest.mark.parametrize(("side", "other"), [("allies", "axis"), ("axis", "allies")])
def test_greedy_beats_random_from_either_seat(side, other):
    setup = prepare(even_map())
    winners = [play(setup, seed, {side: "greedy", other: "random"}).outcome().winner for seed in range(100)]
    assert winners.count(side) >= 95


def test_greedy_plays_the_same_game_from_either_seat():
    """Otherwise its ties would favour one edge of the board, and so would every verdict."""

    def ending(seats, seed):
        game = play(setups[seats], seed)
        left = {tuple(game.grid.hexes[p.hex]): (p.number, p.figures) for p in game.army[0] + game.army[1]}
        return game.turns, game.scores, left if seats[0] == "bottom" else turned(left)

    setups = {seats: prepare(even_map(seats)) for seats in [("bottom", "top"), ("top", "bottom")]}
    for seed in range(40):
        assert ending(("bottom", "top"), seed) == ending(("top", "bottom"), seed), seed


def test_an_unknown_bot_is_named_with_the_likely_one():
    with pytest.raises(PluginError, match="Did you mean “greedy”"):
        make_bot("gready", 0, "allies")


def greedy_turn(battle):
    """Let the bot make every choice until the turn is over. Every die misses."""
    game, turn = battle.dice().game, battle.game.turns
    bots = {side: (make_bot("greedy", 0, side), game.view(side)) for side in ("allies", "axis")}
    while game.to_act and game.turns == turn:
        bot, view = bots[game.to_act]
        battle.do(bot.choose(view))
    return battle


def attacked(battle):
    return [battle.game.grid.hexes[e.to] for e in battle.events if e.kind in ("attacked", "struck")]


def played(battle, side=ALLIES):
    return [event.words[0] for event in battle.events if event.kind == "played" and event.side == side]


@pytest.mark.parametrize("hill", [(5, 11), (5, 13)])
def test_it_attacks_from_cover(hill):
    battle = greedy_turn(Battle({ME: "infantry"}, {(4, 12): "infantry"}, {hill: "hill"}))
    assert (battle.army(ALLIES), attacked(battle)) == ({hill}, [(4, 12)])


def test_it_does_not_leave_a_town_to_close_with_stronger_enemies():
    enemies = {(4, 12): "armor", (4, 14): "armor", (4, 10): "infantry"}
    assert greedy_turn(Battle({ME: "infantry"}, enemies, {ME: "town"})).army(ALLIES) == {ME}


@pytest.mark.parametrize(("weak", "strong"), [((5, 11), (5, 13)), ((5, 13), (5, 11))])
def test_it_finishes_a_weak_unit(weak, strong):
    assert attacked(greedy_turn(Battle({ME: "infantry"}, {weak: "infantry 1/4", strong: "infantry"}))) == [
        weak
    ]


@pytest.mark.parametrize("kind", ["temporary", "permanent", "majority", "exit", "sudden-death"])
def test_it_takes_a_medal(kind):
    medals = [{"at": labels((7, 9)), "kind": kind, "side": "allies"}]
    battle = Battle({ME: "armor"}, {(3, 13): "infantry"}, medals=medals, targets=(1, 1))
    assert greedy_turn(battle).winner == "allies"


def test_it_keeps_a_medal():
    battle = Battle({ME: "infantry"}, {(2, 12): "infantry"}, medals=[{"at": labels(ME)}])
    assert greedy_turn(battle).scores == (1, 0)


def test_it_walks_round_a_river_to_a_distant_medal():
    river = {(4, col): "river" for col in range(0, 25, 2)} | {(4, 20): "river bridge"}
    medals = [{"at": labels((2, 12)), "side": "allies"}]
    scenario = position(
        {ME: "armor"}, {(0, 0): "artillery"}, river | {(0, 0): "bunker"}, medals=medals, targets=(1, 9)
    )
    assert play(scenario, 0, {"axis": "random"}).outcome().winner == "allies"


FRONT = {ME: "infantry", (6, 10): "infantry"}
FOES = {(5, 11): "infantry", (5, 13): "infantry"}


@pytest.mark.parametrize(
    ("best", "others", "allies", "axis"),
    [
        ("probe-centre", "attack-left assault-right recon-centre", FRONT, FOES),
        ("close-assault", "probe-centre firefight", FRONT, FOES),
        ("armor-assault", "probe-centre move-out", dict.fromkeys(FRONT, "armor"), FOES),
        ("artillery-bombard", "probe-centre armor-assault", dict.fromkeys(FRONT, "artillery"), FOES),
        ("firefight", "close-assault probe-left", FRONT, {(4, 12): "infantry"}),
        ("infantry-assault", "probe-centre firefight", FRONT, {(3, 11): "infantry"}),
        ("barrage", "probe-centre dig-in", FRONT, {(0, 0): "infantry 1/4"}),
        ("air-power", "probe-centre barrage", FRONT, {(0, col): "infantry 2/4" for col in (0, 2, 4, 6)}),
        ("medics-and-mechanics", "probe-left probe-right recon-left", {ME: "infantry 1/4"}, FAR_OFF),
        ("probe-centre", "medics-and-mechanics counter-attack ambush", FRONT, FAR_OFF),
    ],
)
def test_it_plays_the_card_that_suits(best, others, allies, axis):
    assert played(greedy_turn(Battle(allies, axis, hand=f"{others} {best}"))) == [best]


def test_its_air_power_strikes_the_whole_chain():
    chain = [(2, col) for col in (4, 6, 8, 10)]
    battle = Battle(FRONT, dict.fromkeys([(0, 0), *chain], "infantry"), hand="air-power")
    assert sorted(attacked(greedy_turn(battle))) == chain


def test_it_counter_attacks_a_good_card():
    battle = Battle(FRONT, FOES, hand="counter-attack probe-left", their_hand="close-assault", first="axis")
    assert played(greedy_turn(battle.play("close-assault").end_turn())) == ["counter-attack"]


def test_it_springs_an_ambush():
    assert played(greedy_turn(Battle(FRONT, FOES, their_hand="ambush")), AXIS) == ["ambush"]


def test_it_keeps_the_better_card_of_a_recon():
    battle = Battle(FRONT, FOES, hand="recon-left", top="probe-right attack-centre")
    assert greedy_turn(battle).hand() == ["attack-centre"]
