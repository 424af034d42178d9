"""Whether a side is asked something must not give away what it holds."""

import pytest

from hexwright.engine.checks import prepare
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.referee import set_score, supply_dice
from hexwright.engine.play import logs
from hexwright.engine.play.history import History
from hexwright.engine.play.playthrough import PERSON, Playthrough
from hexwright.engine.play.secrecy import Secrecy
from hexwright.engine.play.story import Story
from hexwright.engine.rules.command.cards import deck
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.opening import open_scenario
from support.battle import Battle
from support.logs import played, written
from support.squads import Fight

HERE, NEXT, TWO_OFF = (6, 12), (6, 14), (6, 16)
PEOPLE = {"allies": PERSON, "axis": PERSON}
ATTACK = Action("battle", 0, target=1)


def about_to_attack(ambush_in, defender=NEXT):
    """The Allies attack. Each side has one card in hand, and the only Ambush is in a pile."""
    battle = Battle({HERE: "infantry"}, {defender: "infantry"}).play().to_battle()
    piles = {deck.DECK: ("probe-left",) * 5, deck.DISCARDS: (), **dict.fromkeys(deck.HANDS, ("recon-left",))}
    battle.game.state.update(piles | {ambush_in: (*piles[ambush_in][1:], "ambush")})
    return battle.do(supply_dice("grenade", "star", "star"))


def seated(game, seats=PEOPLE):
    return Playthrough(game.setup, game.seed, seats, History(game))


def seen_by_the_allies(play):
    lines = Story().lines(play, frozenset({0}))
    figures = [(piece.hex, piece.figures) for piece in play.game.army[0]] + play.game.occupied
    return len(play.history), play.game.to_act, Secrecy().must_hand_over(play), lines, figures


def test_two_people_see_the_same_whether_or_not_the_defender_holds_an_ambush(sit_down):
    def screens(pile, answer):
        table = sit_down(about_to_attack(pile), reveal=False)

        def screen():
            return table.said, table.hand, table.log, table.units, len(table.play.history)

        table.click(NEXT)
        before = screen()
        table.press("Show my cards")
        assert table.buttons == [answer] and table.units[NEXT] == 4
        table.press(answer)
        assert table.units[NEXT] == 3
        return before, screen()

    holding = screens(deck.HANDS[1], "Keep the card")
    assert "Hand over to Axis" in holding[0][0]
    assert screens(deck.DECK, "Go on") == holding


@pytest.mark.parametrize(
    ("pile", "defender", "asked"),
    [
        (deck.DECK, NEXT, True),
        (deck.HANDS[0], NEXT, True),
        (deck.DISCARDS, NEXT, False),
        (deck.DECK, TWO_OFF, False),
    ],
)
def test_the_defender_is_asked_only_if_for_all_that_both_know_they_could_ambush(pile, defender, asked):
    play = seated(about_to_attack(pile, defender).game)
    play.apply(ATTACK)
    assert (play.game.pieces[1].figures == 4) == asked


def test_nobody_is_asked_for_show_while_all_is_revealed():
    play = seated(about_to_attack(deck.DECK).game)
    play.revealed = True
    play.apply(ATTACK)
    assert play.game.pieces[1].figures == 3


def test_a_bot_takes_a_step_whether_or_not_it_holds_an_ambush():
    holding, bluffing = (
        seated(about_to_attack(pile).game, {"axis": "random"}) for pile in (deck.HANDS[1], deck.DECK)
    )
    holding.apply(ATTACK)
    bluffing.apply(ATTACK)
    assert bluffing.awaits_bot and seen_by_the_allies(bluffing) == seen_by_the_allies(holding)
    holding.apply(DONE, by_hand=False)
    bluffing.accept(bluffing.thinker()())
    assert seen_by_the_allies(bluffing) == seen_by_the_allies(holding)


def test_a_referee_can_step_in_at_a_stand_in():
    play = seated(about_to_attack(deck.DECK).game)
    play.apply(ATTACK)
    play.apply(set_score(1, 2))
    assert (play.game.pieces[1].figures, play.game.scores, len(written(play.history))) == (3, [0, 2], 3)


def passing_a_marker(*axis):
    """A squad walks from A5 to C5. At L5, a tank has the range to it, and a squad has not."""
    fight = Fight(allies=["A5 squad"], axis=axis, ground={"L5": "forest", "T1": "forest"}).activate("A5")
    play = seated(fight.game)
    play.apply(Action("move", 0, fight.game.grid.number(fight.game.setup.scenario.board.parse("C5"))))
    return play


def test_op_fire_does_not_tell_what_is_under_a_marker():
    tank = passing_a_marker("L5 tiger op-fire concealed", "T1 squad concealed")
    squad = passing_a_marker("L5 squad op-fire concealed", "T1 tiger concealed")
    assert (tank.game.decision.kind, squad.game.decision.kind) == ("op-fire", "stand-in")
    for answer in (DONE, Action("ignore")):
        assert seen_by_the_allies(squad) == seen_by_the_allies(tank)
        tank.apply(answer)
        squad.apply(answer)
    assert squad.game.to_act == "allies" and seen_by_the_allies(squad) == seen_by_the_allies(tank)


def test_nobody_is_asked_about_op_fire_that_no_concealed_unit_could_give():
    assert passing_a_marker("L5 squad op-fire concealed", "T1 squad concealed").game.to_act == "allies"


@pytest.mark.parametrize("axis", [PERSON, "greedy"])
@pytest.mark.parametrize("name", ["raate-road", "pegasus-bridge teams"])
def test_stand_ins_change_no_game_and_no_log(name, axis, tmp_path):
    battle, *variants = name.split()
    scenario = open_scenario(battle).scenario
    setup = prepare(switch_on(scenario, *variants) if variants else scenario)
    _, plain = played(setup, 2)
    play = Playthrough(setup, 2, {p.id: axis if p.side else PERSON for p in setup.players.values()})
    stand_ins, path = 0, tmp_path / "game.json"
    while play.player and stand_ins < 2:
        stand_ins += play.moment.is_stand_in
        if play.moment.is_stand_in:
            logs.GameFile(path).save(play.history)
            resumed = list(Playthrough.resume(logs.GameFile(path).open()).history)
            assert [m.action for m in resumed[: len(play.history)]] == [m.action for m in play.history]
        if play.awaits_bot:
            play.accept(play.thinker()())
        else:
            step = len(written(play.history))
            play.apply(DONE if play.moment.is_stand_in else plain.steps[step].action, by_hand=False)
    steps = written(play.history)
    assert stand_ins and steps == written(plain)[: len(steps)]
