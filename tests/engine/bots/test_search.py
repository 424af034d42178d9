import pytest

from hexwright.api import Game
from hexwright.engine.base.chance import Stream
from hexwright.engine.bots import make_bot, search
from hexwright.engine.bots.playing import play
from hexwright.engine.bots.search import squads
from hexwright.engine.checks import prepare
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.opening import open_scenario
from support.battle import Battle


@pytest.fixture(autouse=True)
def few_rollouts(monkeypatch):
    monkeypatch.setattr(search, "ROLLOUTS", 1)


def first_turn(battle):
    game, bot = battle.game, make_bot("search", 1, "allies")
    view, events = game.view("allies"), []
    while game.turns == 1 and game.to_act:
        events += game.apply(bot.choose(view) if game.to_act == "allies" else game.legal_actions()[0])
    return events


def test_it_fires_at_the_unit_that_cannot_retreat():
    # A flag costs a figure on the back row, and nothing one row further forward.
    battle = Battle({(1, 13): "artillery"}, {(0, 12): "infantry", (2, 14): "infantry"})
    (attack, *_) = [event for event in first_turn(battle) if event.kind == "attacked"]
    assert battle.game.grid.hexes[attack.to] == (0, 12)


def test_its_choice_does_not_depend_on_cards_that_it_cannot_see():
    game = Game(open_scenario("sword-beach").scenario, 3)
    twins = [game, *(game.view("allies").guess(Stream(number)) for number in (1, 2))]
    assert len({twin.command.hand(twin, 1 - game.active) for twin in twins}) == 3
    assert len({make_bot("search", 5, "allies").choose(twin.view("allies")) for twin in twins}) == 1


def test_thinking_leaves_the_game_untouched():
    game = Game(open_scenario("sword-beach").scenario, 3)
    before = dict(game.state), game.dice.state, [(piece.hex, piece.figures) for piece in game.pieces]
    make_bot("search", 5, "allies").choose(game.view("allies"))
    assert (game.state, game.dice.state, [(piece.hex, piece.figures) for piece in game.pieces]) == before


@pytest.mark.parametrize("variant", ["attrition", "command-points", "teams", "night"])
def test_it_beats_random_under_a_variant(variant):
    setup = prepare(switch_on(open_scenario("pegasus-bridge").scenario, variant))
    assert play(setup, 2, {"allies": "search", "axis": "random"}).outcome().winner == "allies"


@pytest.mark.parametrize("side", ["allies", "axis"])
def test_it_beats_random_in_a_squad_battle(side, monkeypatch):
    monkeypatch.setattr(squads, "BUDGET", 3000)
    bots = {"allies": "random", "axis": "random", side: "search"}
    assert play(open_scenario("mill-lane").scenario, 1, bots).outcome().winner == side
