"""What a game promises whatever the rules: clear refusals, independent copies and secret hands."""

from collections import Counter

import pytest

from hexwright.api import Game
from hexwright.engine.base.chance import Stream
from hexwright.engine.checks import Unplayable
from hexwright.engine.core.actions import Action, Refused
from hexwright.engine.core.referee import supply_dice
from hexwright.engine.text.narration import tell
from support.battle import AXIS, Battle, facts, position

ME, NEXT = (6, 12), (6, 14)
FOOT, TANK, GUN, SPARE = ME, (4, 4), (8, 20), (8, 0)
NEAR, HIDDEN, DUG_IN, DISTANT = (5, 13), (4, 8), (2, 4), (4, 12)


def skirmish(stage):
    allies = {FOOT: "infantry", TANK: "armor", GUN: "artillery", SPARE: "infantry", (8, 12): "infantry"}
    axis = dict.fromkeys([NEAR, HIDDEN, DUG_IN, DISTANT], "infantry")
    ground = {
        TANK: "town",
        (4, 6): "forest",
        DUG_IN: "forest",
        (4, 2): "hedgehog",
        GUN: "bunker",
        (6, 10): "river",
        (6, 16): "hedgerow",
        (7, 5): "beach",
    }
    battle = Battle(allies, axis, ground)
    if stage != "card":
        battle.play().choose("order", FOOT)
    if stage in ("move", "battle"):
        battle.order(TANK, GUN, (8, 12))
    return battle.to_battle() if stage == "battle" else battle


@pytest.mark.parametrize(
    ("stage", "verb", "unit", "where", "rule"),
    [
        ("card", "move", FOOT, NEXT, "starts with a card"),
        ("order", "order", NEAR, None, "only your own"),
        ("order", "order", FOOT, None, "has its orders already"),
        ("order", "move", FOOT, NEXT, "Name all the units"),
        ("move", "move", SPARE, (8, 2), "Only an ordered unit"),
        ("move", "move", FOOT, NEAR, "Another unit"),
        ("move", "move", FOOT, (6, 10), "River.* impassable"),
        ("move", "move", FOOT, (6, 18), "3 hexes away.* can move 2"),
        ("move", "move", FOOT, (6, 16), "only as the first step"),
        ("move", "move", FOOT, (6, 8), "in the way"),
        ("move", "move", TANK, (4, 2), "infantry only"),
        ("move", "move", TANK, (7, 5), "beach is at most 2"),
        ("move", "move", GUN, (8, 22), "fixed in its bunker"),
        ("move", "battle", FOOT, NEAR, "moves come before"),
        ("battle", "move", FOOT, NEXT, "once the battles have begun"),
        ("battle", "battle", SPARE, NEAR, "Only an ordered unit"),
        ("battle", "battle", FOOT, DISTANT, "only adjacent"),
        ("battle", "battle", FOOT, TANK, "its own side"),
        ("battle", "battle", TANK, NEAR, "5 hexes away"),
        ("battle", "battle", TANK, HIDDEN, "blocked by the forest at D5"),
        ("battle", "battle", TANK, DUG_IN, "No dice.* 3 − 2 from town − 2 forest = 0"),
    ],
)
def test_a_refusal_names_the_rule_and_changes_nothing(stage, verb, unit, where, rule):
    battle = skirmish(stage)
    action = Action(verb, battle.unit(unit).number)
    if where:
        aim = {"target": battle.unit(where).number} if verb == "battle" else {"hex": battle.hex(where)}
        action = action._replace(**aim)
    before = facts(battle.game)
    with pytest.raises(Refused, match=rule):
        battle.do(action)
    assert facts(battle.game) == before


@pytest.mark.parametrize("stage", ["card", "order", "move", "battle"])
def test_nonsense_is_refused(stage):
    game = skirmish(stage).game
    for action in (
        Action("dance"),
        Action("move", 99, 5),
        Action("move", 0, 9999),
        Action("battle", 0, -7, -3),
    ):
        assert game.refusal(action).endswith(".")
    assert "“banana”" in game.refusal(supply_dice("banana"))


def test_a_scenario_with_errors_is_not_played():
    with pytest.raises(Unplayable, match=r"Axis.* no units"):
        Game(position({ME: "infantry"}))


def test_a_copy_is_independent_and_has_the_same_future():
    ground = {NEXT: "wire", ME: "sandbag"}
    battle = Battle({ME: "armor"}, {(6, 16): "infantry 2", (0, 0): "armor"}, ground).play()
    original, before = battle.game, facts(battle.game)

    def play_on(game):
        battle.game = game
        battle.move(ME, NEXT).attack(NEXT, (6, 16), "grenade grenade").do(supply_dice())
        stream = Stream(1)
        for _ in range(60):
            if actions := game.legal_actions():
                game.apply(stream.choice(actions))
        return facts(game)

    future = play_on(original.copy())
    assert facts(original) == before != future
    assert play_on(original) == future


def secrets(their_hand, top, seed):
    return Battle(
        {ME: "infantry"}, {NEXT: "infantry"}, their_hand=their_hand, top=top, seed=seed, first="axis"
    )


def test_a_view_shows_only_its_own_cards_and_choices():
    battle = secrets("probe-left barrage", "air-power", 1)
    mine, theirs = battle.game.view("allies"), battle.game.view("axis")
    assert (mine.hand, mine.decision, mine.legal_actions()) == (("direct-from-hq",), None, [])
    events = battle.game.apply(Action("play", option="probe-left"))
    assert "Air Power" in " ".join(tell(battle.game, event) for event in theirs.seen(events))
    assert "air-power" not in repr(mine.seen(events))


@pytest.mark.parametrize("played", ["", "probe-left", "recon-left"])
def test_a_guess_does_not_depend_on_what_is_hidden(played):
    guesses = []
    for seed, hidden, top in [(1, "barrage", "air-power dig-in"), (2, "firefight", "move-out pincer-move")]:
        battle = secrets(f"{played} {hidden}", top, seed).dice("grenade" * (seed == 1))
        game = (battle.play(played) if played else battle).game
        guess = game.view("allies").guess(Stream(7))
        assert guess.view("allies").hand == game.view("allies").hand
        assert len(guess.view("axis").hand) == len(battle.hand(AXIS))
        assert guess.legal_actions()
        guesses.append(facts(guess))
    assert guesses[0] == guesses[1]


def test_a_guess_made_during_an_ambush_can_be_played_on():
    battle = Battle({ME: "infantry"}, {NEXT: "infantry"}, their_hand="ambush barrage").play().attack(ME, NEXT)
    guess = battle.game.view("allies").guess(Stream(7))
    assert "attacked" in [event.kind for event in guess.apply(guess.legal_actions()[0])]


def test_guesses_differ_and_leave_the_game_alone():
    game = secrets("barrage", "", 1).game
    before = facts(game)
    hands = {game.view("allies").guess(Stream.named(seed, "guess")).view("axis").hand for seed in range(20)}
    assert len(hands) > 5
    assert facts(game) == before


def test_the_dice_are_fair():
    game = secrets("barrage", "", 1).game
    counts = Counter(game.roll(12_000, "123456"))
    assert all(1850 < counts[face] < 2150 for face in "123456")


def test_what_a_decision_has_worked_out_is_not_used_once_a_unit_has_moved():
    battle = Battle({(6, 12): "infantry"}, {(0, 0): "infantry"}).play()
    game, step = battle.game, Action("move", 0, battle.game.grid.numbers[5, 13])
    twin = game.copy()
    twin.shift(twin.pieces[1], step.hex)
    assert (step in twin.legal_actions(), step in game.legal_actions()) == (False, True)
    game.shift(game.pieces[1], step.hex)
    assert step not in game.legal_actions()


def test_dice_rolled_together_fall_as_they_would_one_by_one():
    together, singly = Stream(7), Stream(7)
    assert together.choices("123456", 40) == tuple(singly.choice("123456") for _ in range(40))
    assert together.state == singly.state
