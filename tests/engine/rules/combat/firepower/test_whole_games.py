"""Whole games: the seams in every combination, random play, and the bundled battles."""

from collections import Counter
from itertools import product

import pytest

from hexwright.api import Game
from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import members
from hexwright.engine.bots.playing import play
from hexwright.engine.checks import prepare
from hexwright.engine.core.actions import Action
from hexwright.engine.core.pieces import PLAIN_ORDERS
from hexwright.engine.play import logs
from hexwright.engine.play.snapshot import snapshot
from hexwright.engine.rules.combat.firepower import acting, moving, op_fire, targeting
from hexwright.engine.text.narration import tell
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.opening import open_scenario
from support.logs import played, written
from support.squads import position

BATTLES = {"symbol-dice": "pegasus-bridge", "firepower": "mill-lane"}
COMMANDS = ("actions", "cards", "command-points", "drawn-order")
VICTORIES = ("attrition", "formula", "medals", "objectives", "points")


@pytest.fixture(scope="module")
def villers():
    return prepare(open_scenario("villers-bocage").scenario)


def with_seams(scenario, **seams):
    for seam, name in seams.items():
        scenario = set_at(scenario, ("rules", seam), {"use": name})
    for side in (0, 1):
        scenario = set_at(scenario, ("sides", side, "cards"), 4)
    return scenario


@pytest.mark.parametrize(("command", "combat", "victory"), list(product(COMMANDS, BATTLES, VICTORIES)))
@pytest.mark.thorough
def test_every_combination_of_seams_plays_to_an_end(command, combat, victory):
    setup = prepare(with_seams(open_scenario(BATTLES[combat]).scenario, command=command, victory=victory))
    for bots in ({}, {"axis": "random"}):
        kinds = Counter()
        game = play(
            setup, 1, bots, lambda _game, _action, events, kinds=kinds: kinds.update(e.kind for e in events)
        )
        assert game.outcome().finished
        assert kinds["attacked"]


def busy_ground():
    """A small field with a little of everything."""
    allies = [
        "C5 command-squad",
        "C5 six-pounder",
        "C5 squad @stanley",
        "C7 truck",
        "C7 squad engineer aboard",
    ]
    allies += [
        "D3 sherman",
        "B4 mortar-squad",
        "D6 squad flamethrower",
        "D7 honey",
        "D4 squad medic regular+elite",
    ]
    axis = [
        "G5 tiger @wittmann heavy",
        "H5 panzer-iv",
        "G4 german-machine-gun-squad concealed",
        "F6 squad anti-tank",
    ]
    axis += ["F6 sdkfz-251", "G7 elite-squad op-fire", "F3 command-squad", "F3 squad regular+regular"]
    ground = {
        "E5": "wire",
        "E4": "minefield",
        "E6": "tank-trap",
        "G4": "town",
        "G7": "hill pillbox",
        "D4": "entrenchment",
    }
    decks = {"points": 30, "decks": ["tank-buster", "blitz", "artillery", "german-reserves"]}
    scenario = position(
        allies,
        axis,
        ground | {"F4": "forest", "E7": "hedgerow"},
        hq=(decks, decks),
        roads=["C7 D7 E7 F7 G7"],
        medals=[{"at": "F5", "control": {"points": 2}}],
        zones=[{"id": "out", "kind": "exit", "hexes": "C7 H5"}],
        reinforcements=[
            {"id": "stick", "side": "axis", "arrives": "paradrop", "turn": 2, "units": ["squad"]}
        ],
    )
    return set_at(set_at(scenario, ("sides", 0, "cards"), 9), ("sides", 1, "cards"), 9)


def check_table(game):
    for place, stack in game.at.items():
        standing = [piece for piece in stack if piece.condition.carrier < 0]
        for side in (0, 1):
            own = [piece.condition.profile.vehicle for piece in standing if piece.side == side]
            assert len(own) <= 3
            assert sum(own) <= 2
        assert len({piece.side for piece in stack}) == 1 or game.decision.kind in ("op-fire", "support")
        for piece in stack:
            profile, shaken, carrier, _ = piece.condition
            assert 0 < piece.figures <= 4
            assert shaken < 3
            assert profile.vehicle or piece.figures == profile.slots
            assert carrier < 0 or game.pieces[carrier].hex == place


@pytest.mark.parametrize(
    ("command", "seed"), [*product(["actions"], range(4)), *product(COMMANDS[1:], range(2))]
)
def test_random_play_keeps_the_rules_and_can_always_be_put_in_words(command, seed):
    game = Game(set_at(busy_ground(), ("rules", "command"), {"use": command}), seed)
    stream, hexes = Stream.named(seed, "test"), members(game.grid.all)
    while decision := game.decision:
        check_table(game)
        legal = game.legal_actions()
        assert len(set(legal)) == len(legal) > 0
        # Picking the verb first gives the rare actions their turn.
        verb = stream.choice(sorted({action.verb for action in legal if action.verb != "done"} or {"done"}))
        action = stream.choice(
            [a for a in legal if a.verb == verb or (a.verb == "done" and not stream.below(4))]
        )
        assert decision.prompt(game)
        assert decision.label(game, action)
        if odds := decision.odds(game, action):
            assert not odds.outcomes or sum(chance for _, chance in odds.outcomes) == pytest.approx(1)
        unit = stream.below(len(game.pieces))
        for wrong in (
            action._replace(unit=unit),
            action._replace(target=unit),
            Action(verb, unit, stream.choice(hexes)),
        ):
            assert bool(game.refusal(wrong)) == (wrong not in legal)
        twin = game.copy() if not stream.below(10) else None
        events = game.apply(action)
        assert twin is None or twin.apply(action) == events
        assert all("{" not in tell(game, event) for event in game.view("allies").seen(events))
    assert game.outcome().finished


def test_villers_bocage_has_its_facts(villers):
    rules, forces = rules_for(villers.scenario), Counter((p.side, p.troops.type) for p in villers.pieces)
    assert [forces[0, "cruiser"], forces[0, "half-track"]] == [8, 2]
    assert [forces[1, kind] for kind in ("tiger", "panther", "observer-tank", "sdkfz-251")] == [6, 1, 2, 3]
    company = next(column for column in villers.arrivals.columns if column.group.id == "first-company")
    men = Counter(name for unit in company.pieces for name in villers.pieces[unit].condition.profile.figures)
    assert men == {"german-machine-gun": 2, "officer": 1, "elite": 4, "regular": 3}
    stats = {
        name: (rules.units[name].move, rules.units[name].stats.armor)
        for name in ("cruiser", "honey", "firefly")
    }
    assert stats == {"cruiser": (7, 4), "honey": (7, 3), "firefly": (6, 4)}
    divisions = {(group.side, group.staging.division) for group in villers.scenario.reinforcements}
    assert (len(divisions), villers.victory.last_round(), Game(villers).scores) == (4, 12, [2, 0])
    assert Game(villers).to_act == "allies"


def test_villers_bocage_replays_from_its_log_whatever_was_played_before(villers, tmp_path):
    game, history = played(villers, 5, tmp_path / "game.json")
    play(villers, 6)
    assert written(history) == written(played(villers, 5)[1])
    replayed = logs.replay(tmp_path / "game.json")
    again = replayed.game
    assert replayed.differs_at is None
    assert (again.round, again.outcome(), snapshot(again).units) == (12, game.outcome(), snapshot(game).units)


@pytest.mark.parametrize(("greedy", "other"), [("allies", "axis"), ("axis", "allies")])
def test_greedy_beats_random_from_either_side(villers, greedy, other):
    assert [play(villers, seed, {other: "random"}).outcome().winner for seed in range(2)] == [greedy] * 2


@pytest.mark.parametrize(("command", "victory"), [("cards", "attrition"), ("command-points", "attrition")])
def test_villers_bocage_under_other_seams(villers, command, victory):
    assert play(with_seams(villers.scenario, command=command, victory=victory), 2).outcome().finished


def test_the_quick_tests_of_range_and_pace_agree_with_the_full_rules(villers):
    shots = 0

    def compare(game, _action, events):
        nonlocal shots
        for piece in game.army[0] + game.army[1] if "round-ended" in [e.kind for e in events] else ():
            for pace in (moving.points, moving.firing_points, acting.assault_ticks):
                assert pace(game, piece, PLAIN_ORDERS) == pace.__wrapped__(game, piece, PLAIN_ORDERS)
            for aim in acting.aims(game, piece, piece.hex, on_the_move=False):
                if found := targeting.shots(game, piece, aim, piece.hex):
                    shots += 1
                    assert targeting.may_reach(game, piece, aim.hex)
                    fresh = [
                        targeting.weigh(game, piece, aim, s.volley, piece.hex, PLAIN_ORDERS) for s in found
                    ]
                    assert found == fresh
                    if piece.stance == "op-fire" and aim.target >= 0:
                        assert op_fire.watched(game, game.pieces[aim.target]) >> aim.hex & 1

    for seed in range(2):
        play(villers, seed, observer=compare)
    assert shots > 200
