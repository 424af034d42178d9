import json
from importlib.resources import files
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest

from hexwright.api import Game
from hexwright.engine.base.chance import Stream
from hexwright.engine.bots import make_bot, search
from hexwright.engine.bots.judging.view import SurveyView
from hexwright.engine.bots.playing import play
from hexwright.engine.bots.search.duels import Duels
from hexwright.engine.bots.search.squads import network
from hexwright.engine.bots.search.squads.description import NAMES, Deed, Goal, Place, Unit
from hexwright.engine.bots.search.squads.description import Battle as Whole
from hexwright.engine.checks import prepare
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.opening import open_scenario
from support.battle import Battle
from support.squads import Fight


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
def test_it_beats_random_in_a_squad_battle(side):
    bots = {"allies": "random", "axis": "random", side: "search"}
    assert play(open_scenario("mill-lane").scenario, 1, bots).outcome().winner == side


def ancients(allies, axis):
    return Battle(allies, axis, ruleset="ancients", hand="two-centre", their_hand="two-left")


def outlook(battle, attacker, target):
    duels = Duels(battle.game.view("allies").widened(SurveyView), lambda *_: 1)
    piece, victim = battle.unit(attacker), battle.unit(target)
    return duels.shot(piece, piece.hex, victim, victim.hex, 1, piece.kind.dice[0]).outlook


@pytest.mark.parametrize(
    ("friends", "enemies", "row", "hitting", "ignores", "room"),
    [
        ({}, {}, 4, {"medium", "swords"}, 0, 4),
        ({(5, 11): "leader"}, {}, 4, {"medium", "swords", "helmet"}, 0, 4),
        ({}, {(4, 10): "auxilia", (4, 14): "auxilia"}, 4, {"medium", "swords"}, 1, 4),
        ({}, {}, 0, {"medium", "swords"}, 0, 0),
    ],
    ids=["alone", "with a leader near", "supported", "on its own edge"],
)
def test_it_knows_how_often_a_target_holds_its_hex(friends, enemies, row, hitting, ignores, room):
    attacker, target = (row + 1, 13), (row, 12)
    battle = ancients({attacker: "medium-infantry", **friends}, {target: "medium-infantry", **enemies})
    held = 0
    for faces in product(("light", "medium", "heavy", "helmet", "swords", "flag"), repeat=4):
        owed = max(0, faces.count("flag") - ignores)
        lost = sum(face in hitting for face in faces) + max(0, owed - room)
        held += lost < 4 and not (owed and room)
    assert outlook(battle, attacker, target).holds[4] == pytest.approx(held / 6**4)


def test_light_troops_do_not_close_with_heavy_infantry():
    battle = ancients({(5, 13): "light-infantry"}, {(4, 12): "heavy-infantry"})
    attacks = [event for event in first_turn(battle) if event.kind == "attacked"]
    assert [battle.game.grid.distance[each.hex][each.to] for each in attacks] in ([], [2])
    assert battle.game.pieces[0].figures == 4


def test_the_network_scores_as_its_weights_say():
    weights = json.loads(files(network.__package__).joinpath("weights.json").read_bytes())
    assert list(weights) == [*NAMES, "bias", "output"]
    random = Random(1)

    def filled(part):
        return part(*(random.choice((0, 1, random.random())) for _ in part._fields))

    choices = [tuple(map(filled, (Whole, Unit, Goal, Place, Deed))) for _ in range(5)]
    choices.append((choices[0][0], Unit(), Goal(), Place(), Deed()))
    hidden = np.array([sum(map(tuple, each), ()) for each in choices]) @ [weights[name] for name in NAMES]
    assert network.scores(choices) == pytest.approx(
        np.maximum(0, hidden + weights["bias"]) @ weights["output"]
    )


def test_its_squads_cannot_tell_what_a_concealed_unit_is():
    def taken(hidden):
        fight = Fight(["D9 squad", "F9 sherman"], [f"E4 {hidden} concealed", "G5 squad"], {"E4": "forest"})
        game, bot, found = fight.game, make_bot("search", 1, "allies"), []
        view = game.view("allies")
        while len(found) < 2:
            found.append(bot.choose(view))
            game.apply(found[-1])
        return found

    assert taken("tiger") == taken("squad")


@pytest.mark.parametrize("name", ["11-depot-formula", "20-lane-trigger", "21-yard-trigger"])
def test_what_it_has_learnt_gives_way_to_a_designers_rules(name):
    setup = prepare(open_scenario(Path(__file__).parents[2] / "fixtures" / "blind" / f"{name}.yaml").scenario)
    assert [play(setup, seed, {"allies": "search"}).outcome().winner for seed in range(6)].count(
        "allies"
    ) >= 5
