"""A side with a commander, who hands cards to three generals, needs only a command system of its own."""

from dataclasses import dataclass

import pytest

from hexwright import api
from hexwright.engine.base.chance import Stream
from hexwright.engine.bots.playing import play_on
from hexwright.engine.checks import prepare
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.game import Game
from hexwright.engine.core.ordering import NameUnits, Pool
from hexwright.engine.core.players import Player
from hexwright.engine.core.steps import Decision
from hexwright.engine.play.cards import cards_on_show
from hexwright.engine.play.controls import Controls
from hexwright.engine.play.playthrough import PERSON, Playthrough
from hexwright.engine.rules.command.cards import deck
from hexwright.engine.rules.command.cards.system import Cards


@dataclass(slots=True)
class HandOut(Decision):
    kind = "give"
    side: int

    def actions(self, game):
        return [Action("give", option=card) for card in sorted(set(game.command.hand(game, self.side)))]

    def prompt(self, game):
        return "Give the right general a card."

    def carry_out(self, game, action):
        general = game.setup.teams[self.side][-1]
        deck.spend(game, self.side, action.option, deck.HAND.format(general.hand))
        game.push(GiveBack(self.side, general))


@dataclass(slots=True)
class GiveBack(Decision):
    kind = "give-back"
    side: int
    general: Player

    def answerers(self, game):
        return [self.general]

    def actions(self, game):
        return [Action("return", option=card) for card in game.command.hand_of(game, self.general)]

    def prompt(self, game):
        return "Give it back."

    def carry_out(self, game, action):
        game.state[deck.HAND.format(self.general.hand)] = ()
        game.state[deck.HANDS[self.side]] += (action.option,)


class Generals(Cards):
    def team_of(self, side):
        (commander,) = super().team_of(side)
        generals = [
            Player(
                f"{commander.id}-{part}", part, side, self.setup.section(side, part), 2 + 3 * side + number
            )
            for number, part in enumerate(("left", "centre", "right"))
        ]
        return [commander._replace(area=0), *generals]

    def turn(self, game, side):
        super().turn(game, side)
        game.push(HandOut(side))


@pytest.fixture
def setup():
    setup = prepare(api.load("sword-beach"))
    setup.command = setup.parts[0] = Generals(setup, setup.command.settings)
    setup.seat_players()
    return setup


def test_a_general_holds_the_card_and_is_asked_about_it(setup):
    game = Game(setup, 1)
    assert game.to_act == "allies"
    given = game.legal_actions()[0]
    game.apply(given)
    views = {seat: game.view(seat) for seat in ("allies", "allies-left", "allies-right")}
    assert [len(view.hand) for view in views.values()] == [4, 0, 1]
    assert [seat for seat, view in views.items() if view.decision] == ["allies-right"]
    guesses = (game.view("axis").guess(Stream(n)).view("allies-right").hand for n in range(5))
    assert set(guesses) != {(given.option,)}


def test_each_general_orders_their_own_units_and_the_commander_none(setup):
    game, asked = Game(setup, 1), []
    army = sum(1 << piece.number for piece in game.army[game.active])
    game.run(NameUnits(game.active, (Pool(orders=2, units=army),), None, "Any two units."))
    while game.decision.kind == "order":
        asked.append(game.to_act)
        area = setup.players[game.to_act].area
        assert all(area >> game.pieces[action.unit].hex & 1 for action in game.legal_actions()[:-1])
        game.apply(DONE)
    assert asked == ["allies-left", "allies-centre", "allies-right"]


def test_a_person_can_be_one_general_among_bots(setup):
    play = Playthrough(setup, 1, dict.fromkeys(setup.players, "random") | {"allies-right": PERSON})
    play.accept(play.thinker()())
    controls = Controls(play)
    controls.refresh()
    assert [(card.id, card.playable) for card in cards_on_show(controls)] == [
        (play.moment.action.option, True)
    ]


def test_bots_play_every_seat_to_the_end(setup):
    assert play_on(Game(setup, 2)).outcome().finished
