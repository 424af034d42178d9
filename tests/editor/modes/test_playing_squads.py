"""Squad battles in Play mode, by mouse and keys."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from hexwright.api import Game
from hexwright.editor.art.marks import Chip
from hexwright.engine.bots import make_bot
from hexwright.engine.checks import prepare
from hexwright.engine.play.choices import Choices
from hexwright.engine.play.facts import facts_of
from support.window import button, words

END_ROUND = "No more actions this round"


class LeaveOnHiding(QObject):
    """On a real screen, a widget that is hidden under the pointer is told that the pointer has left."""

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Hide:
            QApplication.sendEvent(watched, QEvent(QEvent.Type.Leave))
        return False


@pytest.mark.parametrize("variants", [[], ["command-points"]])
def test_every_legal_action_is_a_card_a_button_or_a_click(lane, variants):
    hq = {"points": 20, "decks": ["blitz", "artillery", "allied-reserves"]}
    game = Game(prepare(lane(variants=variants, sides__0__headquarters=hq, sides__0__cards=5)), 3)
    bots = {player: make_bot("random", 3, player) for player in game.setup.players}
    while game.decision and game.round < 3:
        choices = Choices(game, facts_of(game))
        offered = {way for ways in choices.cards.values() for way in ways}
        for actor in choices.actors or [-1]:
            choices.selected = actor
            offered.update(choices.buttons(), *choices.spots().values())
        # A pass is made by picking the unit and doing nothing.
        assert {action.verb for action in set(game.legal_actions()) - offered} <= {"fatigue"}
        game.apply(bots[game.to_act].choose(game.view(game.to_act)))
    assert game.round == 3


def test_a_unit_is_picked_from_a_stack_changed_for_another_and_moved(battle, lane):
    game = battle(lane(["D9 squad", "D9 sherman", "J9 mortar-squad"], ["J1 squad"]))
    assert "Round 1 of 5 · Action phase · Americans · 2 actions left" in game.said
    game.keys("Return")
    assert game.play.position == 0, "Enter must not give up the round"
    game.click("D9")
    assert game.menu == ["Act with Rifle squad", "Act with M4A1 Sherman"]
    game.choose("Act with M4A1")
    game.click("J9")
    game.choose("Act with Mortar squad instead")
    assert game.play.position == 1
    game.click("I9")
    game.keys("Return")
    assert [(each.type, each.squad.stance) for each in game.at("I9")] == [("mortar-squad", "fatigued")]
    assert [each.squad.stance for each in game.at("D9")] == ["fresh", "fresh"]
    assert "1 action left" in game.said
    game.hover("I9")
    assert game.look == "Mortar squad: 1 × mortar and 2 × regular; fatigued"


def test_odds_are_shown_before_an_attack_and_follow_its_support(battle, lane):
    game = battle(lane(["D9 squad", "C9 squad"], ["G9 squad"]))
    game.click("D9")
    game.hover("G9")
    # Four dice on 5+ at a squad in the open: 16, 32, 24, 8 and 1 in 81.
    assert game.look.splitlines()[1:] == [
        "Attack: 4 dice on 5+",
        "No defence dice",
        "no effect: 20%",
        "loses 1 figure: 40%",
        "loses 2 figures: 30%",
        "loses 3 figures: 10%",
        "eliminated: 1%",
    ]
    game.click("G9")
    assert "Suppress Rifle squad: 4 dice on 5+\t80% to hit" in game.menu
    game.choose("Fire at Rifle squad: 4 dice")
    game.hover("C9")
    assert "Attack: 6 dice on 5+" in game.look
    game.click("C9")
    assert "joins in" in game.log
    assert [each.squad.stance for each in (*game.at("C9"), *game.at("D9"))] == ["fatigued"] * 2


def test_op_fire_can_be_waved_off_for_a_whole_move_or_turn(battle, lane):
    game = battle(lane(["A9 squad", "B9 squad"], ["H9 german-machine-gun-squad op-fire"]))
    game.click("A9")
    game.click("D9")
    assert game.asked == "axis op-fire"
    assert game.buttons[2:] == ["Wait for a better shot", "Let it go", "Not this turn", "Hold for one hex"]
    assert "Attack: " in game.look
    game.press("Let it go")
    assert game.at("D9")
    game.keys("Ctrl+Z")
    game.press("Not this turn")
    game.press("End its action")
    game.click("B9")
    game.click("E9")
    assert game.at("E9")
    assert "attacks" not in game.log


def test_a_concealed_unit_is_kept_from_the_other_side_until_all_is_revealed(battle, lane):
    game = battle(lane(["A9 squad"], ["J1 tiger concealed"]), bot=True)
    game.hover("J1")
    assert [each.type for each in game.at("J1")] == ["concealed"]
    assert game.look.startswith("Concealed unit")
    assert "tiger" not in words(game.editor.window).lower()
    game.keys("H")
    assert [each.type for each in game.at("J1")] == ["tiger"]


def test_two_people_hand_over_before_a_concealed_unit_is_shown(battle, lane):
    game = battle(lane(["A9 squad"], ["J1 mortar-squad concealed", "I1 squad"]))
    game.press(END_ROUND)
    assert "Hand over to Germans" in game.said
    assert game.at("J1")[0].type == "concealed"
    game.press("Show my units")
    game.click("J1")
    game.press("Do nothing")
    assert game.at("J1")[0].type == "mortar-squad"
    assert "mortar" in game.log
    game.press(END_ROUND)
    assert game.asked == "allies regroup"
    assert game.at("J1")[0].type == "concealed"
    assert "mortar" not in game.log


def test_cards_lie_face_up_points_are_bid_and_objectives_change_hands(battle, lane):
    rules = {"decks": {"own": {"name": "Own", "cards": ["lie-in-wait"]}}}
    hq = {"points": 3, "decks": ["own"]}
    game = battle(
        lane(["E3 squad", "A9 squad"], ["J9 squad"], rules, sides__0__headquarters=hq, sides__0__cards=1)
    )
    game.press("Lie in Wait")
    game.click("A9")
    game.press("No more")
    assert game.at("A9")[0].squad.stance == "op-fire"
    assert "2 CP" in game.said
    assert game.editor.view.scenario.medals[0].control.owner == "axis"
    game.press(END_ROUND)
    game.press(END_ROUND)
    assert "Command phase" in game.said
    assert game.editor.view.scenario.medals[0].control.owner == "allies"
    chips = [mark for mark in game.editor.view.marks("play.results") if isinstance(mark, Chip)]
    assert [(chip.at.label, chip.text) for chip in chips] == [("E3", "+1 victory point")]
    game.press("Bid 2")
    assert "Americans bid 2 CP" in game.log


def test_the_bot_sets_up_the_rest_and_one_step_takes_that_back(battle, lane):
    zone = {"id": "start", "kind": "deployment", "side": "allies", "hexes": "C9 D9 E9"}
    group = {"id": "all", "side": "allies", "arrives": "deploy", "zone": "start", "units": ["squad"] * 3}
    token = {"badge": "bronze-star", "side": "allies"}
    game = battle(lane([], ["J1 squad"], zones=[zone], reinforcements=[group], tokens=[token]))
    game.click("C9")
    game.press("Place this group for me")
    assert game.asked == "allies token"
    game.keys("Ctrl+Z")
    assert len(game.editor.view.scenario.units) == 2
    pressed = button(game.mode.tray, "Set up all the rest for me")
    pressed.installEventFilter(LeaveOnHiding(pressed))
    game.press("Set up all the rest for me")
    assert game.asked == "allies action"
    tokens = [(each.badge, *each.squad.tokens) for each in game.editor.view.scenario.units]
    assert len(tokens) == 4
    assert sum("bronze-star" in each for each in tokens) == 1
